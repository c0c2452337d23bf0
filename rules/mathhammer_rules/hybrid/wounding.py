"""The rules that bear on the wound roll, and on Damage."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.parameters import Needs
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.terms import (
    D3,
    D6,
    ONE,
    TWO,
    Faces,
    worsens_saves_by,
)
from mathhammer_rules.hybrid.conditions import VEHICLE
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_7 import wounding as seventh
from mathhammer_rules.wh40k_7.shooting import precision_shots

_SIX = c.wound_die(6)
_FAILURES_AGAIN = a.REROLL_WOUNDS(Faces.FAILED)
MORTAL = NOTE(
    "Mortal wounds land after their weapon's other wounds, and pass from model to model. "
    "For other rules each is an unsaved wound, but none is Instant Death or doubled."
)

SHARED = (
    seventh.force,
    reworded(
        fighting.instant_death,
        summary="An unsaved wound slays any model but a Vehicle, and denies Feel no Pain.",
    ),
)


def _ap_on_a_six(steps: int) -> Effects:
    return when(_SIX, a.AP_AT_WORST(worsens_saves_by(steps)))


def _guns_too(name: str) -> Effects:
    note = NOTE(
        f"The attacker's {name} holds for its guns too. For a model's own rule, which is for melee "
        "only, add `(melee)` to it."
    )
    return c.on_a_unit(when(c.RANGED, note))


def _devastating_on(needs: int) -> Effects:
    return when(c.wound_die(needs), a.DAMAGE_IS_MORTAL(True)), MORTAL


@rule("Devastating Wounds", "Devastating Wound", side=Side.OFFENCE)
def devastating_wounds() -> Effects:
    """A wound roll of 6 deals its Damage as mortal wounds."""
    return _devastating_on(6)


@rule("Rending", side=Side.OFFENCE, holders=ANYWHERE)
def rending() -> Effects:
    """A wound roll of 6 also deals a mortal wound, whether or not the wound is saved."""
    return when(_SIX, a.MORTAL_WOUNDS(ONE)), MORTAL


@rule("Fatal Precision", side=Side.OFFENCE)
def fatal_precision() -> Effects:
    """Precision Strikes on a hit roll of 4+, and Devastating Wounds on a wound roll of 4+."""
    note = NOTE("Fatal Precision's 4+ holds for both of its rules, and the roll must succeed.")
    return fighting.precise_on(4, melee=True), _devastating_on(4), note


@rule("Lethal Precision", side=Side.OFFENCE)
def lethal_precision() -> Effects:
    """Precision Strikes on a hit roll of 4+, and Devastating Wounds."""
    return fighting.precise_on(4, melee=True), _devastating_on(6)


@rule("Impact", side=Side.OFFENCE)
def impact() -> Effects:
    """At a `distance` of 12 or less: S9, at least AP -4 and Damage 2, and Devastating Wounds."""
    profile = a.SET_STRENGTH(9), a.AP_AT_WORST(worsens_saves_by(4)), a.DAMAGE_AT_LEAST(TWO)
    return when(c.RANGED, when(c.within(12), profile, _devastating_on(6)))


@rule("Bladestorm", side=Side.OFFENCE)
def bladestorm() -> Effects:
    """A shot's wound roll of 6 has AP -4."""
    return when(c.RANGED, _ap_on_a_six(4), NOTE("Bladestorm's AP 4 is read as -4."))


@rule("Monofilament", side=Side.OFFENCE)
def monofilament() -> Effects:
    """Wounds against `initiative` in place of Toughness. A wound roll of 6 has AP -3."""
    note = NOTE("Monofilament's AP2 is read as -3, as its author later wrote it.")
    return a.WOUND_AGAINST("initiative"), _ap_on_a_six(3), note


@rule("Sniper", side=Side.OFFENCE, holders=ANYWHERE)
def sniper() -> Effects:
    """Its shots wound on 4+, with AP -4 on a 6. A hit roll of 6 is a Precision Shot."""
    note = NOTE("Sniper wounds on 4+ even where the chart would be better.")
    return when(c.RANGED, a.WOUNDS_EXACTLY_ON(4), _ap_on_a_six(4), note), precision_shots()


@rule("Neural Shock", side=Side.OFFENCE)
def neural_shock() -> Effects:
    """Wounds any unit but a Vehicle on 4+."""
    note = NOTE("Neural Shock wounds on 4+ even where the chart would be better.")
    return when(~VEHICLE, a.WOUNDS_EXACTLY_ON(4), note)


@rule("Fleshbane", side=Side.OFFENCE, holders=ANYWHERE)
def fleshbane() -> Effects:
    """Wounds any unit but a Vehicle on 2+."""
    return when(~VEHICLE, a.WOUNDS_AT_WORST_ON(2), _guns_too("Fleshbane"))


@rule("Poisoned ({needs})", "Poisoned", side=Side.OFFENCE, holders=ANYWHERE)
def poisoned(needs: Needs = 4) -> Effects:
    """Wounds any unit but a Vehicle on X+, or by the chart if better. In melee, Strength above
    Toughness rolls failures again."""
    return when(
        ~VEHICLE,
        a.WOUNDS_AT_WORST_ON(needs),
        when(c.all_of(c.MELEE, c.STRONGER), _FAILURES_AGAIN),
        _guns_too("Poisoned"),
    )


@rule("Graviton", side=Side.OFFENCE)
def graviton() -> Effects:
    """Its shots wound on the majority armour save, or on 6."""
    return when(c.RANGED, a.WOUND_AGAINST("save"))


@rule("Entropic Strike", side=Side.OFFENCE, holders=ANYWHERE)
def entropic_strike() -> Effects:
    """A wound roll of 6 always wounds, as it does for any weapon."""
    return when(_SIX, a.WOUNDS_ANYWAY(True))


@rule("Shred", side=Side.OFFENCE, holders=ANYWHERE)
def shred() -> Effects:
    """Failed wound rolls are rolled again."""
    return _FAILURES_AGAIN, _guns_too("Shred")


@rule("Monster Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def monster_hunter() -> Effects:
    """Failed wounds are rolled again on a unit with a Monster."""
    return when(c.target_is("Monster"), _FAILURES_AGAIN)


@rule("Sunder", side=Side.OFFENCE)
def sunder() -> Effects:
    """Failed wounds are rolled again on a Vehicle or a Monster."""
    return when(c.target_is("Vehicle", "Monster"), _FAILURES_AGAIN)


@rule("Tank Hunters", "Tank Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def tank_hunters() -> Effects:
    """Against a Vehicle, failed wounds are rolled again and it has +D3 Damage."""
    return when(VEHICLE, _FAILURES_AGAIN, a.DAMAGE(D3))


@rule("Armourbane", side=Side.OFFENCE, holders=ANYWHERE)
def armourbane() -> Effects:
    """+D6 Damage against a Vehicle."""
    return when(VEHICLE, a.DAMAGE(D6), _guns_too("Armourbane"))


@rule("Melta", side=Side.OFFENCE)
def melta() -> Effects:
    """+D6 Damage against a Vehicle at `half_range`."""
    return when(c.all_of(c.RANGED, c.HALF_RANGE, VEHICLE), a.DAMAGE(D6))


@rule("Moonsilver", side=Side.OFFENCE)
def moonsilver() -> Effects:
    """An unsaved wound has twice the Damage against a Daemon or a Psyker."""
    note = NOTE("Moonsilver's two wounds are read as one save, and twice the Damage.")
    prey = "Daemon", "Psyker"
    return when(c.model_is(*prey), a.DOUBLE_LOSS(True)), when(c.target_is(*prey), note)


@rule("Molecular Realignment Field", side=Side.OFFENCE)
def molecular_realignment_field() -> Effects:
    """Passed invulnerable saves are rolled again."""
    return a.REROLL_INVULNERABLE(Faces.PASSED)


@rule("Wrath of Angels", side=Side.OFFENCE)
def wrath_of_angels() -> Effects:
    """A wound roll of 6 adds a second wound, which has no die of its own and is saved apart."""
    return when(_SIX, a.EXTRA_WOUNDS(1))


@rule("Murderous Strike", side=Side.OFFENCE)
def murderous_strike() -> Effects:
    """A wound roll of 6 has Instant Death."""
    return when(_SIX, a.MURDEROUS(True))


LIKE_MURDEROUS_STRIKE = (
    reworded(murderous_strike, "Decapitating Blow", "Decapiting Blow"),
    reworded(murderous_strike, "Pulverise"),
)
