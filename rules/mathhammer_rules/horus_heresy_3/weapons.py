"""The rules of hitting, wounding and penetrating."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Bundle, Effects, Side, when
from mathhammer.effects.parameters import Needs, Number, choice, number
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.values import Foe, Inches
from mathhammer_rules.classic.terms import ONE, FollowUp, Strike, Tag, Test

Drained = Annotated[
    str, choice({x: x for x in ("T", "S", "I", "A", "M")} | {"Toughness": "T", "Strength": "S"})
]
Face = Annotated[int, number(1, 6, "1", "2")]

PHAGE_TOUGHNESS = "phage_t"
PHAGE_DUE = Test(PHAGE_TOUGHNESS, each_unit=True)
"""The target's mark until the unit has finished, which a later Initiative step already sees."""
CRITICAL = a.SKIP_WOUND_ROLL(6), Bundle(a.DAMAGE(ONE), ability="a Critical Hit")
_ON_FOOT = ~c.VEHICLE
_GROUPS = when(
    _ON_FOOT, NOTE("A weapon's unchanged wounds land first, and then the others by rising Damage.")
)
_ONE_DIE = when(
    c.has("Blast"),
    NOTE("A Blast's Hit Test counts for each model covered; a scattered one sets off no rule."),
)
CRITICAL_NOTES = (
    _GROUPS,
    _ONE_DIE,
    when(
        c.VEHICLE,
        NOTE("A Critical Hit still rolls to penetrate, and adds its Damage after any doubling."),
    ),
)


@rule("Critical Hit ({needs})", "Critical Hits ({needs})", side=Side.OFFENCE)
def critical_hit(needs: Needs) -> Effects:
    """A hit with a natural X+ has +1 Damage, and wounds as if with a 6."""
    return when(c.hit_die(needs), CRITICAL), CRITICAL_NOTES


@rule("Rending ({needs})", side=Side.OFFENCE)
def rending(needs: Needs) -> Effects:
    """A hit with a natural X+ wounds as if with a 6. It does nothing to a vehicle."""
    return when(c.hit_die(needs), a.SKIP_WOUND_ROLL(6)), when(_ON_FOOT, _ONE_DIE)


@rule("Breaching ({needs})", side=Side.OFFENCE)
def breaching(needs: Needs) -> Effects:
    """A wound with a natural X+ has AP 2."""
    return when(c.wound_die(needs), a.AP_AT_WORST(2)), _GROUPS


@rule("Shred ({needs})", side=Side.OFFENCE)
def shred(needs: Needs) -> Effects:
    """A wound with a natural X+ has +1 Damage. It does nothing to a vehicle."""
    return when(c.wound_die(needs), a.DAMAGE(ONE)), _GROUPS


@rule("Poisoned ({needs})", side=Side.OFFENCE)
def poisoned(needs: Needs) -> Effects:
    """A natural X+ wounds whatever the Toughness; against Walkers and Automata, only a 6."""
    machine = c.target_is("Walker", "Automata")
    poisons = c.any_of(c.all_of(~machine, c.wound_die(needs)), c.wound_die(6))
    note = NOTE("Poisoned reads the natural die, which is rolled even where no wound is possible.")
    return when(poisons, a.WOUNDS_ANYWAY(True)), when(_ON_FOOT, note)


@rule("Hatred ({foe})", side=Side.OFFENCE, holders=ANYWHERE)
def hatred(foe: Foe) -> Effects:
    """+1 to wound in melee against that Type or Trait."""
    return when(c.MELEE, fighting.against(foe, Bundle(a.WOUND_MODIFIER(1), ability="Hatred")))


@rule("Precision ({needs})", side=Side.OFFENCE, holders=ANYWHERE)
def precision(needs: Needs) -> Effects:
    """The attacker allocates a hit with a natural X+. Never with Snap Shots, a marker,
    Barrage or Reaping Blow."""
    either = fighting.precise_on(needs, melee=True), fighting.precise_on(needs, melee=False)
    return when(c.all_of(~c.has("Reaping Blow"), ~c.has(Tag.BARRAGE)), either)


@rule("Reaping Blow ({attacks})", side=Side.OFFENCE, holders=ANYWHERE)
def reaping_blow(attacks: Number) -> Effects:
    """+X Attacks if `outnumbered`, and not in a `challenge`."""
    reaps = c.all_of(c.MELEE, c.OUTNUMBERED, ~c.CHALLENGE)
    return when(reaps, a.ATTACKS(Dice((), attacks))), when(c.MELEE, a.TAG("Reaping Blow"))


@rule("Deflagrate ({strength})", side=Side.OFFENCE)
def deflagrate(strength: Number) -> Effects:
    """Each unsaved wound then scores a hit at Strength X, with Damage 1, no AP and no rules."""
    more = a.FOLLOW_UP(FollowUp("unsaved", Strike("Deflagrate", ONE, strength)))
    return when(_ON_FOOT, more), a.TAG("Deflagrate")


@rule("Phage ({characteristic})", side=Side.OFFENCE)
def phage(characteristic: Drained) -> Effects:
    """After an attack with an unsaved wound, the unit has 1 less of that characteristic. Later
    attackers and Initiative steps find the lower Toughness."""
    drained = Test(f"phage_{characteristic.lower()}", each_unit=True)
    return when(_ON_FOOT, a.TEST_ON_UNSAVED(drained))


@rule("Armourbane", side=Side.OFFENCE)
def armourbane() -> Effects:
    """A total equal to the armour penetrates."""
    return a.EQUAL_PENETRATES(True)


@rule("Armour-breaker ({needs})", side=Side.OFFENCE)
def armour_breaker(needs: Needs) -> Effects:
    """A Penetrating Hit has +1 Damage on a further X+."""
    note = NOTE("Armour-breaker is rolled as each Penetrating Hit lands, and forms no later group.")
    return a.EXTRA_COST_ON(needs), when(c.VEHICLE, note)


@rule("Melta ({inches})", side=Side.OFFENCE)
def melta(inches: Inches) -> Effects:
    """At a `distance` of X or less from a vehicle: Armourbane, and double Damage."""
    return when(c.VEHICLE, when(c.within(inches), armourbane(), a.DOUBLE_DAMAGE(True)))


@rule("Shield-breaker ({shields})", side=Side.OFFENCE)
def shield_breaker(shields: Number) -> Effects:
    """A hit that collapses a Void Shield takes down X of them."""
    return a.SHIELDS_LOST(shields)


@rule("Skyfire", side=Side.OFFENCE)
def skyfire() -> Effects:
    """Fires at a Flyer with no Snap Shots, unless the attacker has a Status."""
    return a.TAG(Tag.SKYFIRE)


@rule("Firestorm", side=Side.OFFENCE, holders=ANYWHERE)
def firestorm() -> Effects:
    """Its `volley` is not Snap Shots."""
    return a.TAG("Firestorm")


@rule("Overload ({face})", side=Side.OFFENCE, kind="roll")
def overload(face: Face) -> Effects:
    """A natural Hit Test of X or less is also a hit on the firer, with the weapon's profile. With
    no Hit Test a die is rolled for each shot."""
    effects = a.OVERHEATS(6), a.OVERHEATS_UP_TO(face), a.OVERHEAT_IS_A_HIT(True)
    note = NOTE("An Overload's hit on the firer does not Deflagrate.")
    return effects, a.OVERHEAT_STILL_FIRES(True), when(c.has("Deflagrate"), note)
