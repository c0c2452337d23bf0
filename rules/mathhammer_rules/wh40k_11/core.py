"""The core rules, core abilities and core Stratagems that differ from 10th edition's."""

from mathhammer.effects.aspects import (
    Bundle,
    Condition,
    Effects,
    Side,
    attacking,
    defending,
    when,
)
from mathhammer.effects.clauses import flattened
from mathhammer.effects.parameters import Number
from mathhammer.effects.rules import Holder, inert, rule
from mathhammer_rules.modern import abilities
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Faces, Moment
from mathhammer_rules.modern.rerolls import Commanded, commanded
from mathhammer_rules.modern.style import NO_LIMIT, Style
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_11.choices import OVERWATCH_CRITICALS
from mathhammer_rules.wh40k_11.conditions import wounds_left
from mathhammer_rules.wh40k_11.schema import Situation

STYLE = Style(
    no_situation=Situation.model_construct(),
    pools=True,
    worst_skill=6,
    best_save_modifier=NO_LIMIT,
    halves_last=True,
    zero_damage_is_final=True,
    hazard_fails_up_to=2,
    blast_adds_dice=True,
    leaders_split_off=False,
)

ALWAYS_IN_FORCE = tuple(
    inert(f"Always in force: {summary}.", *names, kind="attack")
    for summary, *names in (
        ("a natural 1 misses, and a natural 6 is a critical hit", "Hit Roll"),
        ("Strength against the Toughness that each pool finds", "Wound Roll"),
        ("a pool's save dice are placed from the lowest up", "Save Roll", "Saving Throw"),
        ("they allow no save, and land after their pool's other damage", "Mortal Wounds"),
        ("a bodyguard shields its leaders, and lends its Toughness", "Attached Units"),
    )
)

COVER = when(c.RANGED, Bundle(a.OBSCURED(True), ability="cover"))
_UNITS = (Holder.WEAPON, Holder.ATTACKER, Holder.TARGET)
_POINT_BLANK = Condition(
    "close quarters",
    Moment.PROFILE,
    lambda f: all(test.holds(f) for test in (c.PISTOL, c.ATTACKER_ENGAGED, c.TARGET_ENGAGED)),
)


@rule("Benefit of Cover", "Cover", side=Side.DEFENCE)
def benefit_of_cover() -> Effects:
    """If every model has it, BS is one worse, 6+ at worst. This is outside the cap on modifiers."""
    return COVER


@rule("Stealth", side=Side.DEFENCE)
def stealth() -> Effects:
    """If every model has it, the unit has cover."""
    return COVER


@rule("Smokescreen", side=Side.DEFENCE)
def smokescreen() -> Effects:
    """The unit has cover."""
    return COVER


@rule("Support", side=Side.DEFENCE)
def support() -> Effects:
    """The model is attached as a leader is, as with `character: true`."""
    return a.LEADER(True)


@rule("Damaged {wounds}", side=Side.EITHER, holders=_UNITS)
def damaged(wounds: Number) -> Effects:
    """-1 to hit for an attacker whose one model has X wounds left, or fewer."""
    return attacking(when(wounds_left(wounds), a.HIT_MODIFIER(-1)))


@rule("Plunging Fire", side=Side.OFFENCE)
def plunging_fire() -> Effects:
    """Shots from a height have BS one better, except at Aircraft."""
    grounded = (~c.versus(("Aircraft",)))._replace(text="not vs Aircraft", doubt=None)
    flying = Condition(
        "Aircraft", Moment.DECLARE, lambda f: any("aircraft" in words for words in f.own.keywords)
    )
    return when(c.RANGED, when(grounded, when(~flying, a.SKILL(+1))))


def _engaged(who: str) -> Effects:
    return Bundle(when(c.RANGED, when(~_POINT_BLANK, a.HIT_MODIFIER(-1))), ability=f"{who} engaged")


@rule("Close-quarters shooting", "Big Guns Never Tire", side=Side.EITHER, holders=_UNITS)
def close_quarters_shooting() -> Effects:
    """Shots by or at its holder, an engaged Monster or Vehicle, are -1 to hit. A Close-quarters
    weapon is spared if both units are engaged."""
    return (
        attacking(_engaged("attacker"), a.SITUATION("attacker_engaged")),
        defending(_engaged("target"), a.SITUATION("target_engaged")),
    )


@rule("Shooting at an engaged Monster or Vehicle", side=Side.EITHER, holders=_UNITS)
def shooting_at_the_engaged() -> Effects:
    """-1 to hit, as with `target_engaged`. An engaged unit's Close-quarters weapons are spared."""
    return _engaged("target"), a.SITUATION("target_engaged")


@rule("Fire Overwatch", "Overwatch", "Snap Shooting", side=Side.OFFENCE)
def fire_overwatch() -> Effects:
    """Shots hit only on a natural 6, which is not critical, with no re-rolls. Torrent works."""
    return when(
        c.RANGED,
        a.OVERWATCH(True),
        a.SITUATION("overwatch"),
        a.NO_HIT_REROLLS(True),
        when(~OVERWATCH_CRITICALS, a.NO_CRITICAL_SIXES(True)),
    )


overwatch_hits = reworded(abilities.overwatch_hits, summary="In Overwatch a natural X+ hits.")


@rule(
    "Command Re-roll ({roll})",
    "Command Re-roll",
    side=Side.EITHER,
    holders=(Holder.ATTACKER, Holder.TARGET),
)
def command_reroll(roll: Commanded = "any") -> Effects:
    """One die is rolled again: of several, the lowest. With `any`: for Attacks, a hit, a wound or
    Damage, or for the target's save."""
    return commanded(roll, Faces.ONE_DIE)


FROM_THE_SITUATION = {
    "cover": flattened(benefit_of_cover()),
    "overwatch": flattened(fire_overwatch()),
    "attacker_engaged": flattened(_engaged("attacker")),
    "target_engaged": flattened(_engaged("target")),
}
