"""A table that has been read and checked, but not yet worked out."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

from mathhammer.effects.game import Game
from mathhammer.effects.sharing import Sharing
from mathhammer.errors import InputError
from mathhammer.games import is_installed, portable
from mathhammer.scenario.fighter import written
from mathhammer.scenario.measures import Measure
from mathhammer.scenario.schema import HOUSE_RULES
from mathhammer.tables.parts import AttackerChange, Checker, TargetChange
from mathhammer.version import __version__

_FEWEST_STRIPS = 64  # where there are the columns for it, so that a few rows keep all cores busy
_CELLS_A_STRIP = 64
_MARKS: WeakKeyDictionary[Game[Any], str] = WeakKeyDictionary()


class Line(NamedTuple):
    """A row, whose `parts` attack in turn, or a column, whose one part is the target."""

    name: str
    parts: tuple[Any, ...]
    points: Fraction | None = None
    problem: str = ""  # why a catalogue's unit cannot be used; it then has no parts

    def mapped(self, change: Callable[[Any], Any]) -> "Line":
        return self._replace(parts=tuple(map(change, self.parts)))

    def ignored(self) -> list[str]:
        """Its abilities that are not modelled."""
        holders = []
        for part in self.parts:
            holders += [part, *part.models, *(part.profiles() if hasattr(part, "weapons") else ())]
        return list(dict.fromkeys(name for holder in holders for name in holder.abilities))


class Variant(NamedTuple):
    name: str
    situation: Any  # the table's own, with the variant's over it
    attacker: AttackerChange
    target: TargetChange


class Strip(NamedTuple):
    """The cells of one row in one band of columns, each in every variant."""

    number: int
    row: int
    band: int


@dataclass(frozen=True)
class Job:
    game: Game[Any]
    setting: dict[str, Any]
    """The keys of a scenario that give its game and house rules."""
    title: str
    description: str
    rows: list[Line]
    columns: list[Line]
    variants: list[Variant]
    measures: list[Measure]
    warnings: list[str]
    """What was left out of the table, or amiss in its sources."""
    file: str | None = None
    spreads: tuple[str, ...] = ()
    """The quantities whose whole distributions are kept."""
    inputs: tuple[str, ...] = ()
    """The files that it was read from, which no output may replace."""
    _profiles: dict[tuple[str, int], str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def axes(self) -> tuple[Sequence[Line | Variant], ...]:
        return self.rows, self.columns, self.variants

    @property
    def cells(self) -> int:
        return len(self.rows) * len(self.columns) * len(self.variants)

    @property
    def figures(self) -> int:
        return self.cells * len(self.measures)

    @cached_property
    def bands(self) -> list[list[int]]:
        """The columns in groups, with those together that share the most work."""
        sharing, count = self.sharing(), len(self.columns)
        near = [
            sharing.neighbourhood(*x.parts) if sharing and x.parts else [] for x in self.columns
        ]
        order = sorted(range(count), key=near.__getitem__)
        widest = min(count * len(self.rows) // _FEWEST_STRIPS, _CELLS_A_STRIP // len(self.variants))
        bands = -(-count // max(1, widest))
        return [order[count * n // bands : count * (n + 1) // bands] for n in range(bands)]

    def strips_of(self, row: int) -> list[Strip]:
        return [Strip(row * len(self.bands) + n, row, n) for n in range(len(self.bands))]

    def cells_in(self, strip: Strip) -> int:
        return len(self.bands[strip.band]) * len(self.variants)

    def spec(self, row: int | None, column: int | None, variant: int) -> Any:
        """A cell's scenario, from parts that are checked already. One side may be left out."""
        _, situation, attacker, target = self.variants[variant]
        given = {"situation": situation}
        if row is not None:
            units = tuple(_changed(unit, attacker) for unit in _parts(self.rows[row]))
            given |= {"attacker": units[0]} if len(units) == 1 else {"attackers": units}
        if column is not None:
            given["target"] = _changed(_parts(self.columns[column])[0], target)
        return self._blank.model_copy(update=given)

    @cached_property
    def _blank(self) -> Any:
        return self.game.schema.model_construct()

    def sharing(self) -> Sharing | None:
        part = self.game.part("sharing")
        sharing: Sharing | None = part.sharing(self.game) if part else None
        return sharing

    def profiles(self, row: int, column: int, variant: int) -> tuple[str, str, int]:
        """Equal for cells that differ only in what their units are called."""
        return self._profile("rows", row), self._profile("columns", column), variant

    def _profile(self, axis: str, position: int) -> str:
        if (axis, position) not in self._profiles:
            line = getattr(self, axis)[position]
            parts = [_unnamed(written(part)) for part in line.parts]
            self._profiles[axis, position] = json.dumps(parts)
        return self._profiles[axis, position]

    def fingerprint(self) -> str:
        """Equal for jobs whose cells are sure to be the same."""
        rows, columns, variants = self._plain()
        lines = [(line.parts, line.problem) for line in (*rows, *columns)]
        measures = [measure._replace(per_points=0).name for measure in self.measures]
        # A game that was derived in this process may be declared again, with other rules.
        declared = not is_installed(self.game.id) and _MARKS.setdefault(self.game, uuid4().hex)
        game = __version__, self.setting, declared
        said = [game, self.bands, lines, variants, measures, self.spreads]
        return hashlib.sha256(json.dumps(said, default=str).encode()).hexdigest()

    def _plain(self) -> tuple[list[Line], list[Line], list[tuple[Any, ...]]]:
        rows, columns = (
            [line.mapped(written) for line in lines] for lines in (self.rows, self.columns)
        )
        variants = [(name, *map(written, parts)) for name, *parts in self.variants]
        return rows, columns, variants

    def __reduce__(self) -> tuple[Any, ...]:
        keys = ("title", "description", "measures", "warnings", "spreads", "file", "inputs")
        rest = {key: getattr(self, key) for key in keys}
        return _rebuilt, (portable(self.game), self.setting, *self._plain(), rest)


def _rebuilt(
    game: Callable[[], Game[Any]],
    setting: dict[str, Any],
    rows: list[Line],
    columns: list[Line],
    variants: list[tuple[Any, ...]],
    rest: dict[str, Any],
) -> Job:
    checker = Checker(game(), setting.get(HOUSE_RULES))

    def checked(lines: list[Line], section: str) -> list[Line]:
        return [line.mapped(partial(checker.check, section)) for line in lines]

    sections = ("situation", AttackerChange, TargetChange)
    return Job(
        checker.game,
        setting,
        rows=checked(rows, "attacker"),
        columns=checked(columns, "target"),
        variants=[Variant(name, *map(checker.check, sections, parts)) for name, *parts in variants],
        **rest,
    )


def _parts(line: Line) -> tuple[Any, ...]:
    if line.problem:
        raise InputError(line.problem)
    return line.parts


def _changed(part: Any, change: Any) -> Any:
    update = {"rules": part.rules + change.rules} if change.rules else {}
    if phase := getattr(change, "phase", None):
        update["phase"] = phase
    return part.model_copy(update=update) if update else part


def _unnamed(part: dict[str, Any]) -> dict[str, Any]:
    """Without the names that no rule can see. Those that `bearer` and `profile` pick from stay."""

    def bare(holder: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in holder.items() if key not in ("name", "abilities")}

    within = "weapons" if "weapons" in part else "models"
    return bare(part) | {within: [bare(holder) for holder in part.get(within, ())]}
