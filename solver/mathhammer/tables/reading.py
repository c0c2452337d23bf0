"""Reading a table file, or a mapping of the same shape. docs/tables.md describes it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, product
from pathlib import Path
from typing import Any, TypeAlias

from mathhammer.errors import InputError, TooLargeError, printable, quoted, unknown
from mathhammer.games import find_game, game_ids
from mathhammer.places import under
from mathhammer.scenario.fields import text
from mathhammer.scenario.fighter import written
from mathhammer.scenario.formats import check_format
from mathhammer.scenario.measures import DEFAULT, Measure, read_measure
from mathhammer.scenario.reading import read_document
from mathhammer.scenario.schema import FORMAT, keyed
from mathhammer.tables import limits, sweeps
from mathhammer.tables.circumstances import situation_words
from mathhammer.tables.job import Job, Variant
from mathhammer.tables.lines import Axis, check_count, distinct
from mathhammer.tables.parts import AttackerChange, Checker, TargetChange, listed
from mathhammer.tables.sources import Sources

TableSpec: TypeAlias = Mapping[str, Any] | str | os.PathLike[str]

_KEYS = (
    *("format", "game", "house_rules", "source", "title", "description"),
    *("rows", "columns", "variants", "situation", "measures"),
)
_VARIANT_KEYS = ("name", "situation", "attacker", "target", "sweep")
_DESCRIPTION_LENGTH = 5_000


def read_job(spec: TableSpec) -> Job:
    if isinstance(spec, Mapping):
        return _job(spec, Path())
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"a table is a mapping or a file's path, not {quoted(spec)}")
    document = read_document(os.fsdecode(spec))
    with document.locating_errors():
        job = _job(document.data, Path(document.file).parent)
    return replace(job, file=document.file, inputs=(os.path.abspath(document.file), *job.inputs))


def _job(data: object, folder: Path) -> Job:
    body = keyed(data)
    check_format(body.get("format", FORMAT), FORMAT)
    _check_keys(body, _KEYS)
    if body.get("game") is None:
        raise InputError(f"is missing; choose from {', '.join(game_ids())}", place=("game",))
    with under("game"):
        game = find_game(body["game"])
    checker = Checker(game, body.get("house_rules"))
    with under("title"):
        title = printable(text(body.get("title") or ""))
    with under("description"):
        description = _paragraph(body.get("description") or "")
    with under("situation"):
        situation = checker.check("situation", body.get("situation") or {})
    with under("measures"):
        measures = _measures(body.get("measures"))
    with under("variants"):
        variants = _variants(checker, situation, body.get("variants"))
    _check_size_early(body, len(variants) * len(measures))
    sources = Sources(game, folder, body.get("source"))
    with under("columns"):
        columns = Axis(checker, sources, "target").read(body.get("columns"))
    with under("rows"):
        rows = Axis(checker, sources, "attacker").read(body.get("rows"))
    lines = rows, columns, variants, measures
    job = Job(game, checker.setting, title, description, *lines, sources.warnings)
    job = replace(job, inputs=tuple(sorted(sources.files)))
    if job.figures > limits.FIGURES:
        raise TooLargeError(f"has {job.figures:,} figures, past the limit of {limits.FIGURES:,}")
    with under("measures"):
        _check_points(job)
        _check_events(job)
    return job


def _check_size_early(body: dict[str, Any], figures: int) -> None:
    """Before the seconds that checking a vast table's lines takes. `figures` is a cell's."""
    for axis in ("columns", "rows"):
        if not isinstance(entries := body.get(axis), Iterator):  # which can be read only once
            with under(axis):
                check_count(lines := sweeps.fewest_lines(listed(entries)))
            figures *= lines
    if figures > limits.FIGURES:
        raise TooLargeError(
            f"has {figures:,} figures or more, past the limit of {limits.FIGURES:,}"
        )


def _check_keys(body: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in body:
        if key not in known:
            raise InputError(unknown("key", key, known), place=(key,))


def _paragraph(value: object) -> str:
    if not isinstance(value, str):
        return text(value)
    if len(value) > _DESCRIPTION_LENGTH:
        raise TooLargeError(f"is longer than the limit of {_DESCRIPTION_LENGTH:,} characters")
    return printable(" ".join(value.split()))


def _measures(given: object) -> list[Measure]:
    names = given.split(",") if isinstance(given, str) else listed(given) or DEFAULT
    if len(names) > limits.MEASURES:
        raise TooLargeError(f"has more than the limit of {limits.MEASURES} items")
    measures = []
    for position, name in enumerate(names):
        with under(position):
            measures.append(read_measure(name))
    return list(dict.fromkeys(measures))


def _variants(checker: Checker, situation: Any, given: object) -> list[Variant]:
    variants: list[Variant] = []
    for position, entry in enumerate(listed(given)):
        with under(position):
            for data in _variants_in(checker, entry):
                variants.append(_variant(checker, situation, data))
                if len(variants) > limits.VARIANTS:
                    raise TooLargeError(f"is past the limit of {limits.VARIANTS} variants")
    if not variants:
        return [_variant(checker, situation, {})._replace(name="")]
    names = distinct([variant.name for variant in variants])
    return [variant._replace(name=name) for variant, name in zip(variants, names, strict=True)]


def _variants_in(checker: Checker, entry: object) -> Iterator[dict[str, Any]]:
    """An entry is a mapping, which may sweep the situation, or the name of one of its flags."""
    if isinstance(entry, str):
        yield {"situation": {entry: True}}
        return
    data = keyed(entry)
    _check_keys(data, _VARIANT_KEYS)
    if data.get("sweep") is None:
        yield data
        return
    with under("sweep"):
        settings = list(sweeps.settings(data["sweep"], checker.section("situation").model_fields))
    for label, setting in settings:
        name = f"{text(data['name'])}, {label}" if data.get("name") else label
        yield sweeps.with_setting(data, setting, "", ()) | {"name": name}


def _variant(checker: Checker, common: Any, data: dict[str, Any]) -> Variant:
    parts = []
    sections = {"situation": "situation", "attacker": AttackerChange, "target": TargetChange}
    for key, section in sections.items():
        with under(key):
            parts.append(checker.check(section, data.get(key) or {}))
    situation, attacker, target = parts
    words = situation_words(written(situation))
    words += [*listed(attacker.phase), *(rule.text for rule in attacker.rules + target.rules)]
    with under("name"):
        name = text(data.get("name") or "") or ", ".join(words) or "as listed"
    return Variant(name, common.overridden(situation), attacker, target)


def _check_points(job: Job) -> None:
    """A row without points has no figure per point, but some row must have them."""
    for position, measure in enumerate(job.measures):
        if measure.per_points and not any(row.points for row in job.rows):
            raise InputError("needs the rows to give their `points`", place=(position,))


def _check_events(job: Job) -> None:
    """An event that no cell reports is misspelt. In a cell that lacks it, its chance is 0."""
    wanted = {measure.event: i for i, measure in enumerate(job.measures) if measure.event}
    rows, columns, variants = (range(len(x)) for x in (job.rows, job.columns, job.variants))
    sample = chain(product(rows[:10], columns, variants), product(rows, columns[:10], variants))
    known: dict[str, str] = {}
    for cell in sample:
        if wanted.keys() <= known.keys():
            return
        with suppress(InputError):
            known |= job.game.events(job.game.prepare(job.spec(*cell)))
    for event, position in wanted.items():
        if event not in known:
            choices = [*DEFAULT, *(f"chance {name}" for name in known)]
            cause = f"no cell has such an event: {unknown('measure', f'chance {event}', choices)}"
            raise InputError(cause, place=(position,))
