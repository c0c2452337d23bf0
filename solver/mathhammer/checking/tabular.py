"""Telling what the columns of a table of samples hold."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from mathhammer.checking.columns import (
    Column,
    Given,
    mean_of,
    raw_outcomes,
    tabulated,
    with_trials,
)
from mathhammer.checking.evidence import Evidence, Kind
from mathhammer.checking.headings import Heading, Role, heading, measure_named, numbers_trials
from mathhammer.checking.numbers import trials_of
from mathhammer.errors import InputError, quoted

Found: TypeAlias = dict[str | None, Evidence]
"""Evidence by measure, or under None where the samples do not say what they are of."""

FIGURES = (Role.COUNT, Role.CHANCE, Role.PERCENT, Role.RUNNING)  # the most telling first


class Table(NamedTuple):
    """Each column's name and cells, with the line of each row."""

    columns: Sequence[tuple[str, Sequence[object]]]
    lines: Sequence[int] | None = None
    trials: int | None = None
    """As a title or a comment states them."""

    @classmethod
    def of_records(cls, records: Sequence[Any]) -> "Table":
        for position, record in enumerate(records):
            if not isinstance(record, Mapping) or record.keys() != records[0].keys():
                raise InputError("should have the same keys as the first", place=(position,))
        return cls([(str(key), [record[key] for record in records]) for key in records[0]])

    @property
    def rows(self) -> int:
        return len(self.columns[0][1]) if self.columns else 0

    def column(self, index: int) -> Column:
        return Column(self.columns[index][1], self.lines)

    def parted_by(self, index: int, read: Callable[[object], str]) -> dict[str, "Table"]:
        """A table for each value of one column, without that column."""
        rows: dict[str, list[int]] = {}
        for row, value in enumerate(self.column(index).read(read)):
            rows.setdefault(value, []).append(row)
        if not rows:
            raise InputError("holds no samples")
        rest = [column for position, column in enumerate(self.columns) if position != index]
        return {
            value: Table(
                [(name, [cells[row] for row in kept]) for name, cells in rest],
                self.lines and [self.lines[row] for row in kept],
                self.trials,
            )
            for value, kept in rows.items()
        }


def preference(own: Heading) -> tuple[int, bool]:
    order = (Role.OUTCOME, *FIGURES, Role.UNKNOWN)
    return order.index(own.role) if own.role in order else len(order), own.kind is not Kind.EXACTLY


def distinct(found: Found) -> Found:
    if None in found and len(found) > 1:
        raise InputError("some of the samples are named for a measure, and some are not")
    return found


def from_table(table: Table, named: Heading, given: Given) -> Found:
    headings = [heading(name) for name, _ in table.columns]
    roles = [own.role for own in headings]
    if Role.MEASURE in roles:
        parts = table.parted_by(roles.index(Role.MEASURE), measure_named).items()
        return {m: _lone(from_table(part, Heading(named.role, m), given)) for m, part in parts}
    if Role.TRIALS in roles and _counts_each_outcome(table, roles, at := roles.index(Role.TRIALS)):
        headings[at] = headings[at]._replace(role=Role.COUNT)
    else:
        given = _with_stated_trials(table, roles, given)
    numbered = any(numbers_trials(name) for name, _ in table.columns)
    if numbered and Role.OUTCOME not in roles:
        headings = [_of_one_trial(own) for own in headings]
    columns = [(own, table.column(index)) for index, own in enumerate(headings)]
    figures = sorted((c for c in columns if c[0].role in FIGURES), key=lambda c: preference(c[0]))
    outcomes = [c for c in columns if c[0].role is Role.OUTCOME]
    unknown = [c for c in columns if c[0].role is Role.UNKNOWN]
    means = [c for c in columns if c[0].role is Role.MEAN]
    if figures and (outcomes or unknown):
        return _from_figures(_outcome_column(outcomes, unknown), figures, named, given)
    if means and table.rows == 1:
        mean = partial(mean_of, given=given)
        return _each([(own.measure or named.measure, c.read(mean)[0]) for own, c in means])
    measured = [c for c in outcomes if c[0].measure]
    if measured and measured == outcomes[1:] and _all_differ(outcomes[0][1]):
        return _from_figures(outcomes[0], measured, named, given)  # histograms side by side
    if len(columns) == 2 and roles[1] is Role.UNKNOWN and _all_differ(columns[0][1]):
        if any(name for name, _ in table.columns):
            raise InputError(
                f"{quoted(table.columns[1][0])} may hold counts, chances or outcomes; name it "
                "`count`, `probability`, `percent` or `outcome`"
            )
        return _from_figures(columns[0], columns[1:], named, given)
    raw = measured or outcomes or (unknown if len(columns) == 1 else [])
    if not raw:
        raise InputError(
            "no column is known to hold outcomes; give a header such as `outcome,count`, or "
            "name a measure such as `models_slain`"
        )
    alone = len(raw) == 1 < len(columns) and raw[0] is columns[0]
    if alone and not numbered and table.rows > 1 and _all_differ(raw[0][1]):
        raise InputError(
            "each outcome is listed once, but no column is known to hold its count; name one "
            "`count`, `probability` or `percent`"
        )
    return _each(
        [
            (own.measure or named.measure, with_trials(raw_outcomes(c.cells, c.lines), given))
            for own, c in raw
        ]
    )


def _with_stated_trials(table: Table, roles: list[Role], given: Given) -> Given:
    """Those of a column that is the same in every row, or else of the title if they are needed."""
    if Role.TRIALS in roles:
        column = table.column(roles.index(Role.TRIALS))
        if len(set(map(str, column.cells))) == 1:
            return given.of_trials(column.read(trials_of)[0])
    elif Role.COUNT not in roles and not {*FIGURES, Role.MEAN}.isdisjoint(roles):
        return given._replace(trials=given.trials or table.trials)
    return given


def _counts_each_outcome(table: Table, roles: list[Role], index: int) -> bool:
    """Whether a column such as `n` holds the trials of each outcome, and not of them all."""
    if table.rows < 2 or roles[0] is Role.MEAN:
        return False
    if len(roles) == 2:
        return index == 1
    varies = len(set(map(str, table.columns[index][1]))) > 1
    listed = Role.OUTCOME in roles and _all_differ(table.column(roles.index(Role.OUTCOME)))
    return varies and listed and roles.count(Role.OUTCOME) == 1 and Role.COUNT not in roles


def _of_one_trial(own: Heading) -> Heading:
    """Beside a trial's number, `kill count` is an outcome."""
    return own._replace(role=Role.OUTCOME) if own.role is Role.COUNT and own.measure else own


def _outcome_column(
    outcomes: list[tuple[Heading, Column]], unknown: list[tuple[Heading, Column]]
) -> tuple[Heading, Column]:
    candidates = outcomes or unknown
    if len(candidates) > 1:
        raise InputError("several columns may hold the outcomes; name just one `outcome`")
    return candidates[0]


def _from_figures(
    outcomes: tuple[Heading, Column],
    figures: list[tuple[Heading, Column]],
    named: Heading,
    given: Given,
) -> Found:
    best: dict[str | None, Heading] = {}
    found: Found = {}
    for own, column in figures:
        measure = own.measure or outcomes[0].measure or named.measure
        if best.get(measure) == own:
            raise InputError("two columns hold the same kind of figure; keep one")
        if measure not in best:
            best[measure] = own
            said = own if own.role in FIGURES else named
            found[measure] = tabulated(outcomes[1], column, said, given)
    return distinct(found)


def _all_differ(column: Column) -> bool:
    seen: set[str] = set()
    for cell in map(str, column.cells):
        if cell in seen:
            return False
        seen.add(cell)
    return True


def _each(pairs: list[tuple[str | None, Evidence]]) -> Found:
    if len(dict(pairs)) < len(pairs):
        raise InputError("two columns hold the same measure; keep one")
    return distinct(dict(pairs))


def _lone(found: Found) -> Evidence:
    if len(found) > 1:
        raise InputError("names measures both in a column and in its header")
    return next(iter(found.values()))
