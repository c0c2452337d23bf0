"""The rules that add to a weapon's characteristic, or double it."""

from collections.abc import Mapping
from typing import Annotated

from mathhammer.effects.aspects import NOTE, Bundle, Condition, Effects, Side, when
from mathhammer.effects.parameters import choice
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.terms import ONE, Moment
from mathhammer_rules.horus_heresy_3.statuses import HAS_STATUS

_SPELLINGS = {
    "FP": ("Firepower", "A", "AM", "Attacks"),
    "S": ("RS", "SM", "Strength", "Ranged Strength"),
    "AP": (),
    "D": ("Damage",),
    "I": ("IM", "Initiative"),
    "R": ("Range",),
}
_NAMED = choice({word: name for name, others in _SPELLINGS.items() for word in (name, *others)})
Characteristic = Annotated[str, _NAMED]
Another = Annotated[str | None, _NAMED]

_RANGE = NOTE("A longer Range changes no odds here.")
_ONE_MORE: dict[str, Effects] = {
    "FP": a.ATTACKS(ONE),
    "S": a.STRENGTH(1),
    "AP": a.BETTER_AP(1),
    "D": a.DAMAGE(ONE),
    "I": a.INITIATIVE(1),
    "R": _RANGE,
}
_DOUBLED: dict[str, Effects] = {
    "FP": a.DOUBLE_ATTACKS(True),
    "S": a.DOUBLE_STRENGTH(True),
    "AP": a.AP_AT_WORST(2),
    "D": a.DOUBLE_DAMAGE(True),
    "I": NOTE("A doubled Initiative changes no odds here; weapons strike in the order listed."),
    "R": _RANGE,
}
_STATIONARY = c.all_of(c.RANGED, ~c.MOVED, ~HAS_STATUS)
_MAY_HAVE_MOVED = Condition("", Moment.DECLARE, lambda facts: facts.situation.moved is None)


def _for_one_or_two(name: str) -> tuple[str, ...]:
    values = "{first}", "{first} & {second}", "{first} and {second}"
    return tuple(f"{name} ({value})" for value in values)


def _each(name: str, changes: Mapping[str, Effects], *named: str | None) -> Effects:
    """Each is an ability of its own, so that `Heavy (FP)` adds nothing to `Heavy (FP & D)`."""
    return [Bundle(changes[each], ability=(name, each)) for each in named if each]


def _if_stationary(effects: Effects) -> Effects:
    note = NOTE("The attacker is stationary, as the situation has no `moved`.")
    return when(_STATIONARY, effects, when(_MAY_HAVE_MOVED, note))


@rule(*_for_one_or_two("Heavy"), side=Side.OFFENCE)
def heavy(first: Characteristic, second: Another = None) -> Effects:
    """+1 to each characteristic named, or AP one step better, unless it `moved` or has a Status."""
    return _if_stationary(_each("Heavy", _ONE_MORE, first, second))


@rule(*_for_one_or_two("Ordnance"), side=Side.OFFENCE)
def ordnance(first: Characteristic, second: Another = None) -> Effects:
    """Each characteristic named is doubled, or AP is 2, unless it `moved` or has a Status."""
    return _if_stationary(_each("Ordnance", _DOUBLED, first, second))


@rule(*_for_one_or_two("Impact"), side=Side.OFFENCE, holders=ANYWHERE)
def impact(first: Characteristic, second: Another = None) -> Effects:
    """+1 to each characteristic named in melee, if it `charged` and is not `disordered`."""
    return when(c.ORDERLY_CHARGE, _each("Impact", _ONE_MORE, first, second))


@rule(*_for_one_or_two("Force"), side=Side.OFFENCE)
def force(first: Characteristic, second: Another = None) -> Effects:
    """A passed Willpower Check doubles each characteristic named, or makes AP 2. After a double 1
    or 6 the bearer takes 13 wounds less its Willpower, with only invulnerable saves."""
    note = NOTE("Each bearer takes its Force check. Perils have Damage 1, and follow its attacks.")
    return a.WILL_CHECK(True), when(c.FORCED, _each("Force", _DOUBLED, first, second)), note


@rule("Fury of the Legion", side=Side.OFFENCE, holders=ANYWHERE)
def fury_of_the_legion() -> Effects:
    """Heavy (FP), for the weapon that lists it or, on an attacker, for those that list Bolter."""
    others = NOTE("Fury of the Legion on the attacker holds only for weapons that list Bolter.")
    bolter = c.has("Bolter")
    return (
        when(c.on_a_model_only_if(bolter), heavy("FP")),
        when(c.only_on_a_model(c.all_of(c.RANGED, ~bolter)), others),
    )


@rule("Bolter", side=Side.OFFENCE, holders=WEAPON)
def bolter() -> Effects:
    """The weapon gains from its attacker's Fury of the Legion."""
    return a.TAG("Bolter")
