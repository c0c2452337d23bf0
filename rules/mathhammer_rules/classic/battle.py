"""A scenario made ready to play: who attacks with what, under which rules."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from mathhammer.effects.aspects import Side
from mathhammer.effects.clauses import Clause, InForce
from mathhammer.effects.rules import Holder, held
from mathhammer.errors import InputError, Place
from mathhammer.scenario.loadout import loadout
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.arming import Armoury
from mathhammer_rules.classic.attack import Attack, declared
from mathhammer_rules.classic.facts import Body, Facts, Group, Standing, standing
from mathhammer_rules.classic.forces import Forces
from mathhammer_rules.classic.muster import muster, parts, typed
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.schema import Attacker, Situation, Spec
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import Tag

_BOUND_GRAIN = 10**9  # the bound is rounded up, to read as a short decimal
_MOST_WOUNDS = 6
_TESTED_AGAINST = (
    (a.PSYCHIC_CHECK, "leadership"),
    (a.COUNTERS, "leadership"),
    (a.WILL_CHECK, "willpower"),
)


class Unit(NamedTuple):
    attacker: Attacker
    steps: list[list[Attack]]  # each weapon alone in shooting, and each Initiative step in melee
    facts: Facts
    forces: Forces  # of the whole unit, for the tests that it forces
    groups: list[Group]  # its own models, if it gives them
    notes: list[str]
    core: Sequence[Clause]

    @property
    def attacks(self) -> list[Attack]:
        return [attack for step in self.steps for attack in step]

    @property
    def leadership(self) -> int | None:
        return self.best("leadership")

    def best(self, characteristic: str) -> int | None:
        holders = (self.attacker, *(group.model for group in self.groups))
        given = (getattr(holder, characteristic) for holder in holders)
        return max((value for value in given if value is not None), default=None)

    def checks_against(self, rules: InForce, facts: Facts) -> int:
        """The number for a weapon's Psychic or Willpower check."""
        key = "willpower" if rules.has(a.WILL_CHECK, facts) else "leadership"
        return (self.best(key) or 0) - sum(rules.values(a.CHECK_PENALTY, facts))


@dataclass(frozen=True)
class Battle:
    spec: Spec
    style: Style
    groups: list[Group]
    units: list[Unit]

    @property
    def vehicles(self) -> bool:
        return self.groups[0].model.armour is not None

    @property
    def in_one_phase(self) -> bool:
        return len({unit.facts.melee for unit in self.units}) == 1

    @property
    def tests_morale(self) -> bool:
        together = self.style.nerve.shooting_adds_up or self.units[0].facts.melee
        single = self.in_one_phase and (together or len(self.units) == 1)
        return not self.vehicles and (single or self.style.nerve.once_a_turn)

    def standing(
        self, unit: Unit, alive: Sequence[tuple[int, Body, int]], marks: frozenset[Hashable]
    ) -> Standing:
        challenge = unit.facts.melee and bool(unit.facts.situation.challenge)
        return standing(self.groups, alive, challenge=challenge, marks=marks)

    def error_bound(self) -> Fraction:
        attacks = (attack for unit in self.units for attack in unit.attacks)
        error = sum((attack.error for attack in attacks), Fraction(0))
        return min(Fraction(1), Fraction(ceil(error * _BOUND_GRAIN), _BOUND_GRAIN))


def prepare(spec: Spec, style: Style) -> Battle:
    target = spec.target
    groups = muster(target.models, target.rules, target.keywords, style, ("target",))
    for index, group in enumerate(groups):
        if group.model.armour is None and group.model.toughness is None:
            raise InputError("is missing", place=("target", "models", index, "toughness"))
    _check_situation(spec.situation, style, ())
    defending = [*style.core, *held(target.rules, Holder.TARGET, Side.DEFENCE)]
    units = [
        _unit(spec, attacker, spec.place_of(position), style, defending, groups)
        for position, attacker in enumerate(spec.units)
    ]
    return Battle(spec, style, groups, units)


def _unit(
    spec: Spec,
    attacker: Attacker,
    place: Place,
    style: Style,
    defending: list[Clause],
    groups: list[Group],
) -> Unit:
    armed, notes = loadout(attacker)
    if not armed:
        raise InputError("should list at least one weapon", place=(*place, "weapons"))
    _check_situation(attacker.situation, style, place)
    own = muster(attacker.models, attacker.rules, attacker.keywords, style, place)
    keywords = [*attacker.keywords, *(word for group in own for word in group.keywords)]
    rules = [*attacker.rules, *typed(attacker.rules, keywords, style)]
    attacking = held(rules, Holder.ATTACKER, Side.OFFENCE)
    situation = (spec.situation or style.no_situation).overridden(attacker.situation)
    melee = armed[0].weapon.melee
    alive = [(i, body, n) for i, group in enumerate(groups) for body, n in _at_start(group) if n]
    target = standing(groups, alive, challenge=melee and bool(situation.challenge))
    keys = frozenset(map(name_key, parts(keywords)))
    armoury = Armoury(
        spec, style, groups, target, situation, keys, attacking, defending, own, notes
    )
    for _, weapon, at in armed:
        _check_situation(weapon.situation, style, (*place, *at))
    attacks = armoury.attacks(armed, place)
    # Rules such as Shell Shock stand on a weapon, and bear on a test for the whole unit.
    of_weapons = [clause for _, weapon, _ in armed for clause in armoury.own(weapon)]
    forces = Forces([*attacking, *of_weapons], defending, groups)
    facts = declared(forces, Facts(situation, melee, target, attacker=keys))
    unit = Unit(attacker, _in_steps(attacks, melee), facts, forces, own, notes, style.core)
    for aspect, key in _TESTED_AGAINST:
        if any(x.rules.has(aspect, x.facts) for x in attacks) and unit.best(key) is None:
            raise InputError(f"is missing, and {aspect.name} needs it", place=(*place, key))
    _check_backfires(unit, place)
    _check_firers(attacks, place)
    return unit


def _check_backfires(unit: Unit, place: Place) -> None:
    """Each firer's fate is worked out alone, so no other roll may bear on its backfires."""
    for attack in unit.attacks:
        rules, facts = attack.rules, attack.facts
        if rules.has(a.OVERHEATS, facts):
            shared = (a.WILL_CHECK, a.COUNTERS, a.FRIGHTENS_TARGET, a.FRIGHTENS_ATTACKER)
            others = [aspect.name for aspect in shared if rules.has(aspect, facts)]
            if any(clause.use for clause in rules.clauses(a.REROLL_WOUNDS, facts)):
                others.append("a single re-roll for hits or wounds")
            if others:
                cause = f"the backfires of {attack.label} cannot be worked out with {others[0]}"
                raise InputError(cause, place=place)


def _check_firers(attacks: Sequence[Attack], place: Place) -> None:
    """A firer's death can end its shots only where nothing else bears on when it dies."""
    hot = [attack for attack in attacks if attack.rules.has(a.OVERHEATS, attack.facts)]
    for attack in (x for x in hot if Reading.SLAIN_FIRER_STOPS in x.facts.tags):
        copies = sum(other.weapon.count for other in hot if other.bearer is attack.bearer)
        alike = attack.bearer is None or (
            not attack.bearer.model.wounds_lost
            and attack.bearer.model.count >= copies
            and attack.bearer.fresh.wounds <= _MOST_WOUNDS
        )
        checks = any(x.rules.mentions(a.PSYCHIC_CHECK) for x in attacks)
        if not alike or checks or Tag.VEHICLE_FIRER in attack.facts.tags:
            raise InputError(
                f"`Reading ({Reading.SLAIN_FIRER_STOPS})` needs an unhurt firer on foot for each "
                f"weapon, with {_MOST_WOUNDS} Wounds at most and no Psychic check",
                place=place,
            )


def _at_start(group: Group) -> list[tuple[Body, int]]:
    return [(group.at_start, 1), (group.fresh, group.model.count - 1)]


def _in_steps(attacks: Sequence[Attack], melee: bool) -> list[list[Attack]]:
    steps: list[list[Attack]] = []
    for attack in attacks:
        if melee and steps and steps[-1][-1].initiative == attack.initiative:
            steps[-1].append(attack)
        else:
            steps.append([attack])
    return steps


def _check_situation(situation: Situation | None, style: Style, place: Place) -> None:
    for key in style.foreign_keys if situation else ():
        if getattr(situation, key) is not None:
            raise InputError("is not part of this game", place=(*place, "situation", key))
