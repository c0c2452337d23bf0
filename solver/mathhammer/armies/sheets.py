"""A unit as any source prints it, and the `Reader` with which a game says what that means."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Any, NamedTuple, Protocol

Unit = dict[str, Any]
Row = Mapping[str, str]


class Profile(NamedTuple):
    """A stat line. Its columns' names are in lower case."""

    name: str
    kind: str
    values: Row


class Role(IntEnum):
    MODEL = auto()
    WEAPON = auto()
    PROSE = auto()


class Ability(NamedTuple):
    name: str
    text: str = ""
    is_rule: bool = False
    """It names a rule of the game or the army, and is not printed on this sheet alone."""


class Gear(NamedTuple):
    """A piece of wargear, with the number that all of its holders have between them."""

    name: str
    count: int  # type: ignore[assignment]
    weapons: tuple[Profile, ...] = ()
    abilities: tuple[Ability, ...] = ()
    points: float = 0
    standard: bool | None = None
    """Whether the unit must have it, or something in its place; None where the source is silent."""
    within: str = ""
    """The wargear that it is part of, as a missile is of a launcher."""
    is_model: bool = False
    """It is a model's own entry, which holds profiles for each of its weapons."""


@dataclass(eq=False)
class Troop:
    """Like models."""

    name: str
    count: int
    line: Profile
    gear: list[Gear] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    options: list[Gear] = field(default_factory=list)


@dataclass(eq=False)
class Sheet:
    """Its `gear`, `abilities` and `options` are those given to the unit and not to a model."""

    name: str
    points: float | None = None
    keywords: list[str] = field(default_factory=list)
    troops: list[Troop] = field(default_factory=list)
    gear: list[Gear] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    options: list[Gear] = field(default_factory=list)
    army_rules: list[str] = field(default_factory=list)
    """The names of the rules of its whole army, which are never applied."""
    preferred: list[str] = field(default_factory=list)
    """The weapons and profiles that the user asked for, which are used before others."""
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def carried(self) -> Iterator[Gear]:
        yield from self.gear
        for troop in self.troops:
            yield from troop.gear

    def armoury(self) -> Iterator[Gear]:
        """All that it carries or may take."""
        yield from self.carried()
        yield from self.options
        for troop in self.troops:
            yield from troop.options


class Order(NamedTuple):
    """How the user wants a unit: its number of models, and wargear by name and number."""

    size: int | None = None
    loadout: tuple[tuple[str, int | None], ...] = ()


class Listing(NamedTuple):
    """A unit that a source offers."""

    name: str
    catalogue: str
    sheet: Callable[[Order], Sheet]


class Reader(Protocol):
    """What a game's `catalogue` part holds as `READER`."""

    @property
    def systems(self) -> Sequence[str]:
        """The ids of its game system in BattleScribe's files."""

    @property
    def repository(self) -> str:
        """Its data's repository on GitHub, as `owner/name`."""

    @property
    def units_nest(self) -> bool:
        """Whether a unit's entry may hold other units, such as its transport."""

    def role(self, columns: frozenset[str]) -> Role:
        """What a profile with these columns describes."""

    def keywords(self, cell: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The rules that a weapon's keywords name, and the keywords that name none."""

    def unit(self, sheet: Sheet, leaders: Sequence[Sheet]) -> Unit:
        """Its `attacker`, `target`, `options` and `problems`."""

    def export(self, tables: Callable[[str], Sequence[Row]], names: set[str]) -> Iterator[Listing]:
        """The units in a folder of tables with these names; none, if it is not this game's."""

    def claims(self, fields: set[str]) -> bool:
        """Whether a spreadsheet with these fields is this game's, where no game is given."""
