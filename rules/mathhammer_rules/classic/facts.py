"""What is known about an attack, for rules' conditions to test."""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from mathhammer.effects.clauses import Clause
from mathhammer.effects.rules import Listed
from mathhammer.probability.weights import gathered
from mathhammer_rules.classic.schema import Model, Situation
from mathhammer_rules.classic.terms import NO_DIE, NO_SAVE, Test

ENOUGH = -1
"""The weapons of a vehicle that never runs out of them."""


class Radiation(IntEnum):
    """Rad-phage takes a point of Toughness from a model that it has wounded."""

    NONE = auto()
    PENDING = auto()  # until the weapon has finished
    FELT = auto()


class Body(NamedTuple):
    """One model's condition. The most hurt sorts first."""

    wounds: int  # or Hull Points
    shields: int = 0
    irradiated: Radiation = Radiation.NONE
    immobilised: bool = False
    weapons: int = ENOUGH  # left to lose

    def settled(self) -> "Body":
        """As it is once a weapon has finished."""
        pending = self.irradiated is Radiation.PENDING
        return self._replace(irradiated=Radiation.FELT) if pending else self


class Group(NamedTuple):
    """Like models, with the rules that their unit types bring."""

    model: Model
    fresh: Body
    keywords: frozenset[str]
    rules: tuple[Listed, ...]
    clauses: tuple[Clause, ...]
    marks: frozenset[str] = frozenset()  # that its unit starts with
    goes_last: bool = False

    @property
    def at_start(self) -> Body:
        """Its first model, which may have been hurt before."""
        wounds = self.fresh.wounds - self.model.wounds_lost
        return self.fresh._replace(wounds=wounds, immobilised=self.model.immobilised)


class Standing(NamedTuple):
    """The target as a weapon, or an Initiative step, finds it. Its numbers are the majority's."""

    living: tuple[int, ...]  # the groups with a model left
    keywords: frozenset[str]  # of any model
    shared_keywords: frozenset[str]  # of every model
    toughness: int  # 0 for vehicles with armour
    weapon_skill: int | None
    initiative: int | None
    save: int
    immobilised: bool
    marks: frozenset[Hashable] = frozenset()  # those of them that a weapon sees


class Facts(NamedTuple):
    situation: Situation
    melee: bool
    target: Standing
    tags: frozenset[str] = frozenset()
    snap: bool = False
    strength: int = 0
    zone: int = 0  # of a marker, from the middle outwards
    hit_die: int = NO_DIE
    wound_die: int = NO_DIE
    model: frozenset[str] = frozenset()  # the keywords of the one that is allocated the wound
    instant_death: bool = False
    immobilised: bool = False
    facing: str = "front"
    attacker: frozenset[str] = frozenset()  # its keywords
    printed_skill: int = 0
    skill: int = 0  # after modifiers, and before Snap Shots or Fear
    force: bool = False  # its bearer passed a check
    precise: bool = False
    marks: frozenset[str | Test] = frozenset()  # those on the target that a wound sees


def standing(
    groups: Sequence[Group],
    alive: Sequence[tuple[int, Body, int]],
    *,
    challenge: bool,
    marks: frozenset[Hashable] = frozenset(),
) -> Standing:
    """`alive` has a group, a condition and the number of models in it, in the order listed."""
    living = tuple(dict.fromkeys(group for group, _, _ in alive))
    keywords = [groups[index].keywords for index in living]
    duel = [entry for entry in alive if challenge and groups[entry[0]].model.character][:1]
    models = [(groups[group].model, body, count) for group, body, count in duel or alive]
    on_foot = ((toughness(model, body), n) for model, body, n in models if model.armour is None)
    return Standing(
        living,
        frozenset().union(*keywords),
        frozenset.intersection(*keywords),
        toughness=_majority(on_foot) or 0,
        weapon_skill=_majority((model.weapon_skill, n) for model, _, n in models),
        initiative=_majority((model.initiative, n) for model, _, n in models),
        save=_majority((model.save or NO_SAVE, n) for model, _, n in models) or NO_SAVE,
        immobilised=all(body.immobilised for _, body, _ in models),
        marks=marks,
    )


def toughness(model: Model, body: Body) -> int:
    return max(1, (model.toughness or 0) - (body.irradiated is Radiation.FELT))


def _majority(values: Iterable[tuple[int | None, int]]) -> int | None:
    """The commonest value, and the highest of a tie."""
    counts = gathered((value, count) for value, count in values if value is not None)
    return max(counts, key=lambda value: (counts[value], value), default=None)
