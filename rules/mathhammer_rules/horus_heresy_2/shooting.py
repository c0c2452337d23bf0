"""The rules that bear on whether a weapon fires, and on its hit roll."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.parameters import Needs, Number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default
from mathhammer_rules.classic.rules import fighting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.terms import NO_DIE, ONE, Tag


@rule("Gets Hot", side=Side.OFFENCE)
def gets_hot() -> Effects:
    """A hit roll of 1 wounds the firer at the weapon's AP, or glances a vehicle on a further 1
    or 2. With no hit roll, a D6 is rolled first and a 1 also loses the shot."""
    return when(c.RANGED, a.OVERHEATS(2)), when(c.MELEE, NOTE("Gets Hot does nothing in melee."))


@rule("Force", side=Side.OFFENCE)
def force() -> Effects:
    """A Psychic check first: a pass doubles Strength, and a failure brings Perils of the Warp."""
    default = (
        "Each bearer of a Force weapon takes the check, and a pass doubles the final Strength."
    )
    return a.PSYCHIC_CHECK(True), a.TAG(Tag.PSYCHIC), by_default(default, Reading.FORCE_MODEL)


@rule("Psychic Focus", side=Side.OFFENCE)
def psychic_focus() -> Effects:
    """A Psychic check first: a failure brings Perils of the Warp, and the weapon makes no
    attacks."""
    return a.PSYCHIC_CHECK(False), a.TAG(Tag.PSYCHIC)


@rule("Guided Fire", side=Side.OFFENCE, kind="none")
def guided_fire() -> Effects:
    """Needs no line of sight, and so hits side armour."""
    note = NOTE("Guided Fire hits side armour, whatever the `facing`.")
    return when(c.RANGED, a.FACING("side"), when(c.VEHICLE, note))


@rule("Sniper", side=Side.OFFENCE)
def sniper() -> Effects:
    """Every hit is a Precision Shot, unless it is a Snap Shot or has a marker."""
    return fighting.precise_on(NO_DIE, melee=False)


@rule("Precision Shots ({needs})", side=Side.OFFENCE, holders=ANYWHERE)
def precision_shots(needs: Needs) -> Effects:
    """The attacker allocates a shot whose hit roll is X+, unless it is a Snap Shot."""
    return fighting.precise_on(needs, melee=False)


@rule("Strafing Run ({bonus})", side=Side.OFFENCE, holders=ANYWHERE)
def strafing_run(bonus: Number) -> Effects:
    """+X BS against all but Flyers."""
    return when(c.all_of(c.RANGED, ~c.target_is("Flyer")), a.SKILL(bonus))


@rule("Fury of the Legion", side=Side.OFFENCE, holders=ANYWHERE)
def fury_of_the_legion() -> Effects:
    """One more shot unless it `moved`. On an attacker, that is for its Rapid Fire weapons."""
    bolters = c.on_a_model_only_if(c.has(Tag.RAPID_FIRE))
    return when(bolters, when(c.all_of(c.RANGED, ~c.MOVED), a.ATTACKS(ONE)))


@rule("Firing Protocols ({weapons})", side=Side.OFFENCE, holders=ANYWHERE)
def firing_protocols(weapons: Number) -> Effects:
    """A model may fire X different weapons."""
    return NOTE(f"Every weapon listed fires; Firing Protocols allows each model {weapons}.")
