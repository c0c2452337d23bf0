"""The weapon abilities that differ from 10th edition's."""

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.parameters import Amount, Keywords, Needs, Number
from mathhammer.effects.rules import inert, rule
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Moment, Tag
from mathhammer_rules.wh40k_11.choices import LETHAL_HITS_DECLINED
from mathhammer_rules.wh40k_11.conditions import MONSTERS_OR_VEHICLES, SPOTTED, STEADY
from mathhammer_rules.wh40k_11.core import COVER

_BRACED = Condition(
    "stationary or steady", Moment.DECLARE, lambda f: c.STATIONARY.holds(f) or STEADY.holds(f)
)
_GUIDED = Condition(
    "stationary and spotted", Moment.DECLARE, lambda f: c.STATIONARY.holds(f) and SPOTTED.holds(f)
)

EXTRA_ATTACKS = inert(
    "Used beside another melee weapon: list both. Its Attacks are modified like any other's.",
    "Extra Attacks",
    kind="attack",
)


@rule("Anti-non-{keywords} {needs}", side=Side.OFFENCE)
def anti_non(keywords: Keywords, needs: Needs) -> Effects:
    """Against a unit with none of the keywords, a natural wound roll of X+ is critical."""
    return when(~c.versus(keywords), a.CRITICAL_WOUND_ON(needs))


@rule("Blast {extra}", "Blast", side=Side.OFFENCE)
def blast(extra: Number = 1) -> Effects:
    """X more attacks per weapon (1 if left out) for each full five target models when declared."""
    barred = a.BARRED("Blast weapons cannot fire at an engaged unit")
    return a.ATTACKS_PER_FIVE_MODELS(extra), when(c.TARGET_ENGAGED, when(c.RANGED, barred))


@rule("Cleave {extra}", side=Side.OFFENCE)
def cleave(extra: Number) -> Effects:
    """In melee, X more attacks per weapon for each full five target models when declared."""
    return when(c.MELEE, a.ATTACKS_PER_FIVE_MODELS(extra))


@rule("Close-quarters", "Pistol", side=Side.OFFENCE, kind="none")
def close_quarters() -> Effects:
    """May fire while engaged, with no penalty at a unit that its own is engaged with."""
    return a.TAG(Tag.PISTOL)


@rule("Devastating Wounds", side=Side.OFFENCE)
def devastating_wounds() -> Effects:
    """A critical wound skips the save, and lands after its pool as mortal wounds on one model."""
    return when(c.CRITICAL_WOUND, a.DAMAGE_AS_MORTALS(True))


@rule("Hazardous", side=Side.OFFENCE, kind="roll")
def hazardous() -> Effects:
    """Afterwards, a D6 per weapon: a 1 or 2 costs its unit a mortal wound, or 3 if its models are
    all Monsters or Vehicles."""
    return a.HAZARD(1), when(MONSTERS_OR_VEHICLES, a.HAZARD(3))


@rule("Heavy", side=Side.OFFENCE)
def heavy() -> Effects:
    """+1 to hit with shots when `stationary` or `steady`, unless the attacker is engaged."""
    return when(c.RANGED, when(_BRACED, when(~c.ATTACKER_ENGAGED, a.HIT_MODIFIER(+1))))


@rule("Ignores Cover", side=Side.OFFENCE)
def ignores_cover() -> Effects:
    """The target gets no cover, from any source, Stealth among them."""
    return a.DENY_OBSCURED(True)


@rule("Indirect Fire", side=Side.OFFENCE)
def indirect_fire() -> Effects:
    """When `indirect`: the target has cover, no hit is re-rolled, and a natural 1 to 5 misses.
    Only 1 to 3 does if also `stationary` and `spotted`."""
    misses = (a.ALWAYS_MISS_UP_TO(3), when(~_GUIDED, a.ALWAYS_MISS_UP_TO(5)))
    return when(c.INDIRECT, COVER, when(c.RANGED, misses, a.NO_HIT_REROLLS(True)))


@rule("Lethal Hits", side=Side.OFFENCE)
def lethal_hits() -> Effects:
    """A critical hit wounds with no roll, unless `Decline Lethal Hits` is listed too."""
    return when(c.CRITICAL_HIT, when(~LETHAL_HITS_DECLINED, a.SKIP_WOUND_ROLL(True)))


@rule("Melta {extra}", side=Side.OFFENCE)
def melta(extra: Amount) -> Effects:
    """X more Damage at `half_range`, added before any halving."""
    return when(c.HALF_RANGE, a.DAMAGE(extra))


@rule("Precision", side=Side.OFFENCE)
def precision() -> Effects:
    """One Character goes first for the pool, and so takes its lowest saves."""
    return a.LEADERS_FIRST(True)


@rule("Psychic", "Psychic Weapons and Abilities", side=Side.OFFENCE)
def psychic() -> Effects:
    """Ignores cover, and penalties to skill and the hit roll. It meets the condition `psychic`."""
    ignored = (a.SKILL, a.OBSCURED, a.HIT_MODIFIER)
    return a.TAG(Tag.PSYCHIC), [a.IGNORE_PENALTIES(aspect) for aspect in ignored]


@rule("Rapid Fire {extra}", side=Side.OFFENCE)
def rapid_fire(extra: Amount) -> Effects:
    """X more attacks per weapon at `half_range`, on top of its modified Attacks."""
    return when(c.HALF_RANGE, a.ATTACK_DICE(extra))


@rule("Torrent", side=Side.OFFENCE)
def torrent() -> Effects:
    """Every attack hits with no roll. The weapon can have neither Precision nor Indirect Fire."""
    return (
        a.SKIP_HIT_ROLL(True),
        a.IGNORE_PENALTIES(a.LEADERS_FIRST),
        when(c.INDIRECT, NOTE("A Torrent weapon cannot fire indirectly, so it sees the target.")),
    )
