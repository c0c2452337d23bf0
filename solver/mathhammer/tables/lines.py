"""Reading a table's rows and columns."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, get_args

from pydantic import BaseModel

from mathhammer.armies.points import read_points
from mathhammer.errors import InputError, TooLargeError, printable
from mathhammer.places import under
from mathhammer.scenario.fields import text
from mathhammer.scenario.fighter import written
from mathhammer.scenario.schema import Profiles, keyed
from mathhammer.scenario.size import check_size
from mathhammer.tables import limits, sweeps
from mathhammer.tables.job import Line
from mathhammer.tables.parts import Checker, listed
from mathhammer.tables.sources import Sources
from mathhammer.text import name_key

_EVERY_STANDARD = ("standard", "standardtargets", "allstandardtargets")
_NOT_SWEPT = ("name", "abilities", "situation")


class Axis:
    """Reads the entries of `rows`, whose `side` is `attacker`, or of `columns`."""

    def __init__(self, checker: Checker, sources: Sources, side: str) -> None:
        self._checker, self._sources, self._side = checker, sources, side
        self._within = "weapons" if side == "attacker" else "models"

    def read(self, entries: object) -> list[Line]:
        lines: list[Line] = []
        given = listed(entries)
        for position, entry in enumerate(given):
            with under() if entry is entries else under(position):  # a lone entry is in no list
                for line in self._lines(entry):
                    lines.append(line)
                    check_count(len(lines))
        if not lines:
            raise InputError("is missing" if entries is None else "should list at least one")
        unnamed = [f"{self._side.capitalize()} {n}" for n in range(1, len(lines) + 1)]
        names = distinct([line.name or name for line, name in zip(lines, unnamed, strict=True)])
        return [line._replace(name=name) for line, name in zip(lines, names, strict=True)]

    def _lines(self, entry: object) -> Iterator[Line]:
        if isinstance(entry, str):
            yield from self._named(entry)
            return
        data = keyed(entry)
        with under("points"):
            points = read_points(data.pop("points", None)) or None
        sweep = data.pop("sweep", None)
        for unit in self._sources.units(data, self._side):
            cost = (
                points or read_points(unit.points) or None
            )  # what is free has no figure per point
            try:
                if sweep is None:
                    yield self._line(unit.data, cost)
                else:
                    yield from self._swept(unit.data, sweep, cost)
            except InputError as error:
                if not unit.one_of_many or sweep is not None or data.keys() & error.place[:1]:
                    raise
                yield Line(unit.data["name"], (), cost, str(error))

    def _named(self, name: str) -> Iterator[Line]:
        """A standard target, or all of them, or else a unit of the table's source."""
        if self._side == "attacker":
            yield from self._lines({"unit": name})
        elif name_key(name) in _EVERY_STANDARD:
            for standard in self._checker.game.standard_targets:
                yield from self._lines({"standard": standard})
        else:
            try:
                line = self._line({"standard": name}, None)
            except InputError:
                if not self._sources.has_default:
                    raise
                yield from self._lines({"unit": name})
            else:
                count = f"{line.parts[0].models[0].count} " * name.strip()[:1].isdigit()
                yield line._replace(name=count + line.name)

    def _line(self, data: dict[str, Any], points: Fraction | None) -> Line:
        if self._side == "attacker" and "attackers" in data:
            return self._in_turn(data, points)
        part = self._checker.check(self._side, data)
        first, *others = getattr(part, self._within) or [part]
        return Line(part.name or ("" if others else first.name), (part,), points)

    def _in_turn(self, data: dict[str, Any], points: Fraction | None) -> Line:
        check_size(data)
        for key in data.keys() - {"name", "attackers"}:
            raise InputError("belongs to one of the `attackers`", place=(key,))
        lines: list[Line] = []
        for position, unit in enumerate(listed(data["attackers"])):
            with under("attackers", position):
                lines += self._lines(keyed(unit))
        if not lines:
            raise InputError("should list at least one", place=("attackers",))
        with under("name"):
            name = text(data.get("name") or "") or " + ".join(x.name for x in lines if x.name)
        if points is None and all(line.points for line in lines):
            points = Fraction(sum(line.points or 0 for line in lines))
        problem = next((line.problem for line in lines if line.problem), "")
        return Line(name, tuple(part for line in lines for part in line.parts), points, problem)

    def _swept(
        self, data: dict[str, Any], sweep: object, points: Fraction | None
    ) -> Iterator[Line]:
        check_size(data)
        with suppress(InputError):  # it may lack the field that is swept
            data = written(self._checker.check(self._side, data))
        item = _item_class(self._checker.section(self._side).model_fields[self._within].annotation)
        fields = [key for key in item.model_fields if key not in _NOT_SWEPT]
        known = list(fields)
        if self._side == "attacker":
            known += self._checker.section("situation").model_fields
        with under("sweep"):
            settings = list(sweeps.settings(sweep, known))
        for label, setting in settings:
            # The points were for the count that was written.
            cost = None if "count" in setting else points
            try:
                line = self._line(sweeps.with_setting(data, setting, self._within, fields), cost)
            except InputError as error:
                for key in setting.keys() & error.place[-2:]:
                    error.place = ("sweep", key)
                raise
            yield line._replace(name=f"{line.name}, {label}" if line.name else label)


def check_count(lines: int) -> None:
    if lines > limits.LINES:
        raise TooLargeError(f"is past the limit of {limits.LINES:,} entries")


def _item_class(annotation: Any) -> Any:
    """The class of a weapon or a model, within the type of a list of them."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return None if issubclass(annotation, Profiles) else annotation
    return next(filter(None, map(_item_class, get_args(annotation))), None)


def distinct(names: list[str]) -> list[str]:
    """The names, fit to print, and numbered where they repeat.

    >>> distinct(["Boyz", "Boyz", "Boyz #2"])
    ['Boyz', 'Boyz #3', 'Boyz #2']
    """
    names = [printable(name) for name in names]
    taken, last_number, result = set(names), dict[str, int](), []
    for name in names:
        unique = name
        while name in last_number and unique in taken:
            last_number[name] += 1
            unique = f"{name} #{last_number[name]}"
        last_number.setdefault(name, 1)
        taken.add(unique)
        result.append(unique)
    return result
