"""Samples in any of their shapes, from Python or from a file, as evidence for each measure."""

import os
from collections.abc import ItemsView, Iterable, Mapping, Sequence, Set
from typing import Any

from mathhammer.checking.columns import (
    Column,
    Given,
    mean_of,
    raw_outcomes,
    tabulated,
    with_trials,
)
from mathhammer.checking.evidence import MEASURES, Evidence, Mean
from mathhammer.checking.headings import Heading, Role, heading, measure_named
from mathhammer.checking.numbers import share_of, trials_of
from mathhammer.checking.sample_files import read_file
from mathhammer.checking.tabular import FIGURES, Found, Table, distinct, from_table, preference
from mathhammer.checking.text_tables import may_be_trials
from mathhammer.errors import InputError, quoted

_UNNAMED = Heading(Role.UNKNOWN)
_WRAPPERS = ("distributions", "stages", "data")
_DEEPEST = 5


def read_samples(samples: object, of: str | None, given: Given) -> dict[str, Evidence]:
    """`of` picks one of several measures, or says what a lone one is."""
    wanted = None if of is None else measure_named(of)
    file = None
    try:
        if isinstance(samples, str | os.PathLike):
            path = os.fsdecode(samples)
            file = "standard input" if path == "-" else path
            samples = read_file(path)
        return _chosen(_found(samples, _UNNAMED, given, 0), wanted)
    except InputError as error:
        error.file = file
        if file is None:
            error.place = ("samples", *error.place)
        raise


def _chosen(found: Found, wanted: str | None) -> dict[str, Evidence]:
    if len(found) == 1:
        ((measure, evidence),) = found.items()
        return {wanted or measure or "models_slain": evidence}
    if wanted is not None and wanted not in found:
        raise InputError(f"holds {', '.join(filter(None, found))}, but not {wanted}")
    return {m: found[m] for m in MEASURES if m in found and wanted in (m, None)}


def _found(data: Any, named: Heading, given: Given, depth: int) -> Found:
    if depth > _DEEPEST:
        raise InputError("is nested too deeply")
    data = _plain(data)
    if isinstance(data, Table):
        return from_table(data, named, given)
    if isinstance(data, Mapping):
        if any(isinstance(key, str) and not any(map(str.isdigit, key)) for key in data):
            return _from_names(data, named, given, depth)
        outcomes, figures = Column(list(data)), Column(list(data.values()))
        return {named.measure: tabulated(outcomes, figures, named, given)}
    if isinstance(data, str | bytes | Set) or not isinstance(data, Iterable):
        raise InputError(
            f"should be a sequence of outcomes, or a mapping from outcome to count, not "
            f"{quoted(data)}"
        )
    if isinstance(data, Sequence) and data:
        if isinstance(data[0], Mapping):
            return from_table(Table.of_records(data), named, given)
        if all(isinstance(row, list | tuple) and len(row) == 1 for row in data):
            return _found([row[0] for row in data], named, given, depth + 1)
        if isinstance(data[0], list | tuple):
            return {named.measure: _from_pairs(data, named, given)}
        if named.role in FIGURES:
            return {named.measure: tabulated(Column(range(len(data))), Column(data), named, given)}
    return {named.measure: with_trials(raw_outcomes(data), given)}


def _plain(data: Any) -> Any:
    """numpy's and pandas' containers as Python's own, without importing either."""
    if isinstance(data, ItemsView):
        return list(data)
    library = type(data).__module__.partition(".")[0]
    if library == "pandas" and hasattr(data, "columns"):
        frame = data.reset_index() if data.index.name else data
        return Table([(str(name), column.tolist()) for name, column in frame.items()])
    if library == "pandas" and hasattr(data, "index") and (name := _name_of_figures(data)):
        return Table([(data.index.name or "outcome", list(data.index)), (name, list(data))])
    return data.tolist() if library in ("numpy", "pandas") and hasattr(data, "tolist") else data


def _name_of_figures(series: Any) -> str | None:
    """None for a Series of outcomes, as one named `kill_count` is unless its index says not."""
    own, by_outcome = heading(series.name), heading(series.index.name).measure is not None
    if own.role in FIGURES and (by_outcome or own.role is not Role.COUNT or not own.measure):
        return str(series.name)
    grouped = by_outcome and series.name is None and series.index.is_unique
    return "count" if grouped else None


def _from_pairs(pairs: Sequence[Any], named: Heading, given: Given) -> Evidence:
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise InputError("each item should be an outcome, or an outcome and its count")
    outcomes, figures = zip(*pairs, strict=True)
    return tabulated(Column(outcomes), Column(figures), named, given)


def _from_names(data: Mapping[Any, Any], named: Heading, given: Given, depth: int) -> Found:
    """A mapping whose keys say what their values are. Those that say nothing are passed over."""
    if "chance_destroyed" in data and "distributions" in data:  # a result document
        named = named._replace(role=Role.CHANCE)
    entries = {key: (heading(key), _plain(value)) for key, value in data.items()}
    for key, (own, value) in entries.items():
        if _is_scalar(value) and value is not None:
            try:
                named, given = _told(key, own, value, named, given)
            except InputError as error:
                error.place = (str(key),)
                raise
    lists = {key: own for key, (own, value) in entries.items() if isinstance(value, list | tuple)}
    roles = {own.role for own in lists.values()}
    if Role.OUTCOME in roles and not roles.isdisjoint(FIGURES):
        columns = [(key, entries[key][1]) for key in lists]
        if len({len(cells) for _, cells in columns}) == 1:
            return from_table(Table(columns), named, given)
    found: Found = {}
    for key, (own, value) in sorted(entries.items(), key=lambda entry: preference(entry[1][0])):
        measure = own.measure or named.measure
        try:
            _refuse_if_ambiguous(own, value, found.get(measure), given)
            if own.role is Role.MEAN and _is_scalar(value) and measure not in found:
                more: Found = {measure: mean_of(value, given)}
            elif not _is_scalar(value) and (
                own.role in (Role.OUTCOME, *FIGURES) or key in _WRAPPERS
            ):
                inner = own if own.role in FIGURES else named
                inner = inner._replace(measure=measure)
                more = {} if measure in found else _found(value, inner, given, depth + 1)
            else:
                continue
        except InputError as error:
            error.place = (str(key), *error.place)
            raise
        found = more | found
    if not found:
        raise InputError(
            f"none of its keys, such as {quoted(next(iter(data)))}, names samples; use an outcome, "
            "`samples`, `counts`, `probabilities`, `mean`, or a measure such as `models_slain`"
        )
    return distinct(found)


def _refuse_if_ambiguous(own: Heading, value: Any, earlier: Evidence | None, given: Given) -> None:
    if own.role is Role.MEAN and _is_scalar(value) and isinstance(earlier, Mean):
        raise InputError("is a second mean of the same measure; keep the simulator's alone")
    counts = own.role is Role.COUNT and own.measure and earlier is None and isinstance(value, list)
    if counts and may_be_trials(value) and given.trials in (None, len(value)):
        raise InputError(
            f"may be a histogram or an outcome for each trial; name it `{own.measure}` for "
            "outcomes, or give a mapping from outcome to count"
        )


def _is_scalar(value: object) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


def _told(
    key: str, own: Heading, value: Any, named: Heading, given: Given
) -> tuple[Heading, Given]:
    """What one key says of all the figures beside it."""
    if own.role is Role.TRIALS or key == "samples":
        return named, given.of_trials(trials_of(value))
    if own.role is Role.TOLERANCE and given.tolerance is None:
        return named, given._replace(tolerance=share_of(value, "tolerance"))
    if own.role is Role.MEASURE or key == "of":
        return named._replace(measure=measure_named(value)), given
    return named, given
