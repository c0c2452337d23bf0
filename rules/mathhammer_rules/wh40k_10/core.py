"""The core rules, core abilities and core Stratagems that bear on an attack."""

from mathhammer.effects.aspects import Bundle, Effects, Side, attacking, defending, when
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rules import Holder, inert, rule
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Faces
from mathhammer_rules.modern.core import invulnerable_save
from mathhammer_rules.modern.rerolls import Commanded, commanded
from mathhammer_rules.modern.schema import Situation
from mathhammer_rules.modern.style import NO_LIMIT, Style

STYLE = Style(
    no_situation=Situation.model_construct(),
    pools=False,
    worst_skill=NO_LIMIT,
    best_save_modifier=1,
    halves_last=False,
    zero_damage_is_final=False,
    hazard_fails_up_to=1,
    blast_adds_dice=False,
    leaders_split_off=True,
)

ALWAYS_IN_FORCE = tuple(
    inert(f"Always in force: {summary}.", name, kind="attack")
    for summary, name in (
        ("a natural 1 misses, and a natural 6 is a critical hit", "Hit Roll"),
        ("Strength against Toughness; a natural 6 is critical", "Wound Roll"),
        ("the better of armour, after AP, and invulnerable", "Saving Throw"),
        ("they allow no save, and land after other damage", "Mortal Wounds"),
        ("a bodyguard shields its leaders, and lends its Toughness", "Attached Units"),
    )
)


@rule("Benefit of Cover", "Cover", side=Side.DEFENCE)
def benefit_of_cover() -> Effects:
    """+1 to armour saves against shooting, except for a Save of 3+ or better against AP 0."""
    return when(c.RANGED, a.COVER(True))


@rule("Stealth", side=Side.DEFENCE)
def stealth() -> Effects:
    """-1 to hit with ranged attacks, if every model has it."""
    return when(c.RANGED, a.HIT_MODIFIER(-1))


def _engaged(who: str) -> Effects:
    return Bundle(when(c.RANGED, when(~c.PISTOL, a.HIT_MODIFIER(-1))), ability=f"{who} engaged")


@rule(
    "Big Guns Never Tire", side=Side.EITHER, holders=(Holder.WEAPON, Holder.ATTACKER, Holder.TARGET)
)
def big_guns_never_tire() -> Effects:
    """Shots by or at its holder, an engaged Monster or Vehicle, are -1 to hit. Pistols are not."""
    return (
        attacking(_engaged("attacker"), a.SITUATION("attacker_engaged")),
        defending(_engaged("target"), a.SITUATION("target_engaged")),
    )


@rule("Plunging Fire", side=Side.OFFENCE)
def plunging_fire() -> Effects:
    """Shots from high in a ruin have AP one better."""
    return when(c.RANGED, a.AP(+1))


@rule("Fire Overwatch", "Overwatch", side=Side.OFFENCE)
def fire_overwatch() -> Effects:
    """Shots hit only on a natural 6, which is critical. Re-rolls and Torrent still work."""
    return when(c.RANGED, a.OVERWATCH(True), a.SITUATION("overwatch"))


@rule(
    "Command Re-roll ({roll})",
    "Command Re-roll",
    side=Side.EITHER,
    holders=(Holder.ATTACKER, Holder.TARGET),
)
def command_reroll(roll: Commanded = "any") -> Effects:
    """One re-roll. With `any`: of Attacks, a hit, a wound or Damage, or of the target's save."""
    return commanded(roll, Faces.FAILED)


@rule("Go to Ground", side=Side.DEFENCE)
def go_to_ground() -> Effects:
    """Cover, and a 6+ invulnerable save."""
    return benefit_of_cover(), invulnerable_save(6)


@rule("Smokescreen", side=Side.DEFENCE)
def smokescreen() -> Effects:
    """Cover and Stealth."""
    return benefit_of_cover(), stealth()


FROM_THE_SITUATION = {
    "cover": flattened(benefit_of_cover()),
    "overwatch": flattened(fire_overwatch()),
    "attacker_engaged": flattened(_engaged("attacker")),
    "target_engaged": flattened(_engaged("target")),
}
