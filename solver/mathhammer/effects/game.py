"""What a game supplies. Games are found through the `mathhammer.games` entry point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.procedures import Procedure
from mathhammer.effects.rulebook import Rulebook
from mathhammer.effects.rules import Rule
from mathhammer.effects.steps import Plan
from mathhammer.probability.weights import Weights

Battle = TypeVar("Battle")


class Solver(NamedTuple, Generic[Battle]):
    """One way to get a scenario's distributions."""

    outcomes: Callable[[Battle], Weights[Outcome]]
    """To be asked about one event at a time: how a plan's `records` go together is not kept."""
    measure: Callable[[Battle, str], Weights[int]]
    attacker_losses: Callable[[Battle], Weights[int] | None]


@dataclass(frozen=True, eq=False, repr=False)
class Game(Generic[Battle]):
    """One game. A `Battle` is its own view of a scenario."""

    id: str
    title: str
    schema: Any
    """A pydantic model of the scenario, built on `mathhammer.scenario.schema.Spec`."""
    prepare: Callable[[Any], Battle]
    """Makes the checks that span several fields, and gathers the rules that bear on each weapon."""
    rulebook: Rulebook
    procedures: Sequence[Procedure]
    plan: Callable[[Battle], Plan]
    attacker_losses: Callable[[Battle], Sequence[Plan]]
    """A plan for each attacking unit that can lose models, with that unit as the target."""
    assumptions: Callable[[Battle], Sequence[str]]
    events: Callable[[Battle], Mapping[str, str]]
    """The events that this scenario reports, each with a label for people."""
    standard_targets: Mapping[str, Mapping[str, Any]]
    weapon_shorthand: Mapping[str, str]
    """A datasheet's abbreviations, such as `S`, with the fields that they stand for."""
    model_shorthand: Mapping[str, str]
    error_bound: Callable[[Battle], Fraction] = lambda battle: Fraction(0)
    """How far any chance may be off, where a continuous quantity had to be rounded."""
    packages: tuple[str, ...] = ()
    """Where its optional parts are looked for: its own package, then its family's."""
    base: "Game[Battle] | None" = None
    """The game that it is derived from."""
    remake: "Callable[[], Game[Battle]] | None" = None
    """If no package installs it: something that pickles, and gives it again in another process."""

    def __repr__(self) -> str:
        return f"<Game {self.id}: {self.title}>"

    @property
    def origin(self) -> str:
        """The id of the game whose datasheets it uses: its own, unless it is derived."""
        return self.base.origin if self.base else self.id

    def with_rules(self, *rules: Rule) -> "Game[Battle]":
        """The same game, whose scenarios may list these rules too."""
        return replace(self, rulebook=self.rulebook.changed(added=rules))

    def part(self, name: str) -> ModuleType | None:
        """A module that one feature needs of a game, such as `catalogue`; imported when used."""
        for package in self.packages:
            if find_spec(f"{package}.{name}"):
                return import_module(f"{package}.{name}")
        return None
