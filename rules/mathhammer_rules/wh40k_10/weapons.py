"""Weapon abilities. Listed on an attacker, each is granted to all of its weapons."""

from mathhammer.effects.aspects import Effects, Side, when
from mathhammer.effects.parameters import Amount
from mathhammer.effects.rules import rule
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Tag


@rule("Blast", side=Side.OFFENCE)
def blast() -> Effects:
    """One more attack per weapon for each full five models that the target has when declared."""
    barred = a.BARRED("Blast weapons cannot fire at an engaged unit")
    return a.ATTACKS_PER_FIVE_MODELS(1), when(c.TARGET_ENGAGED, when(c.RANGED, barred))


@rule("Devastating Wounds", side=Side.OFFENCE)
def devastating_wounds() -> Effects:
    """A critical wound skips the save and lands last, as mortal wounds that stay on one model."""
    return when(c.CRITICAL_WOUND, a.DAMAGE_AS_MORTALS(True))


@rule("Extra Attacks", side=Side.OFFENCE)
def extra_attacks() -> Effects:
    """Used beside another melee weapon. Only its own rules can change its number of attacks."""
    return a.TAG(Tag.EXTRA_ATTACKS)


@rule("Hazardous", side=Side.OFFENCE, kind="roll")
def hazardous() -> Effects:
    """Afterwards, a D6 per weapon: a 1 costs a bearer 3 mortal wounds that do not spill."""
    return a.HAZARD(3)


@rule("Heavy", side=Side.OFFENCE)
def heavy() -> Effects:
    """+1 to hit when `stationary`."""
    return when(c.STATIONARY, a.HIT_MODIFIER(+1))


@rule("Ignores Cover", side=Side.OFFENCE)
def ignores_cover() -> Effects:
    """The target gets no cover, from any source. Stealth is not cover."""
    return a.DENY_COVER(True)


@rule("Indirect Fire", side=Side.OFFENCE)
def indirect_fire() -> Effects:
    """When `indirect`: -1 to hit, a natural 1 to 3 misses, and the target has cover."""
    unseen = (a.HIT_MODIFIER(-1), a.ALWAYS_MISS_UP_TO(3), a.COVER(True))
    return when(c.INDIRECT, when(c.RANGED, unseen))


@rule("Lethal Hits", side=Side.OFFENCE)
def lethal_hits() -> Effects:
    """A critical hit wounds with no roll, so that the wound is never critical."""
    return when(c.CRITICAL_HIT, a.SKIP_WOUND_ROLL(True))


@rule("Melta {extra}", side=Side.OFFENCE)
def melta(extra: Amount) -> Effects:
    """X more Damage at `half_range`, added after any halving."""
    return when(c.HALF_RANGE, a.DAMAGE(extra))


@rule("Pistol", side=Side.OFFENCE, kind="none")
def pistol() -> Effects:
    """May fire while engaged, and is spared the penalties of Big Guns Never Tire."""
    return a.TAG(Tag.PISTOL)


@rule("Precision", side=Side.OFFENCE)
def precision() -> Effects:
    """Its wounds go to the leaders first, against the bodyguard's Toughness and their own saves."""
    return a.LEADERS_FIRST(True)


@rule("Psychic", "Psychic Weapons and Abilities", side=Side.OFFENCE)
def psychic() -> Effects:
    """Meets the `psychic` condition of other rules, as does its Hazardous test."""
    return a.TAG(Tag.PSYCHIC)


@rule("Rapid Fire {extra}", side=Side.OFFENCE)
def rapid_fire(extra: Amount) -> Effects:
    """X more attacks per weapon at `half_range`."""
    return when(c.HALF_RANGE, a.ATTACKS(extra))


@rule("Torrent", side=Side.OFFENCE)
def torrent() -> Effects:
    """Every attack hits with no roll, so that none is critical."""
    barred = a.BARRED("Torrent weapons cannot fire at a unit that they cannot see")
    return a.SKIP_HIT_ROLL(True), when(c.INDIRECT, when(c.RANGED, barred))
