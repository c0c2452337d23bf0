"""The rules that protect a unit."""

from typing import Annotated

from mathhammer.effects.aspects import Bundle, Effects, Side, when
from mathhammer.effects.parameters import KEYWORDS, Needs
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules import defending as shared

Terrain = Annotated[tuple[str, ...] | None, KEYWORDS]

STEALTHY = Bundle(a.COVER_BONUS(1), ability="Stealth")
_ARMOURED = c.model_is("Vehicle", "Building")


@rule("Feel No Pain ({needs})", "Feel No Pain", side=Side.DEFENCE)
def feel_no_pain(needs: Needs = 5) -> Effects:
    """On X+ an unsaved wound counts as saved, unless it is Instant Death or a Destroyer's."""
    works = c.any_of(~_ARMOURED, reads(Reading.VEHICLES_FEEL))
    note = by_default("Feel No Pain does nothing for a vehicle.", Reading.VEHICLES_FEEL)
    return when(c.all_of(~c.INSTANT_DEATH, works), a.MITIGATION(needs)), when(c.VEHICLE, note)


@rule("Reanimation Protocols ({needs})", "Reanimation Protocols", side=Side.DEFENCE)
def reanimation_protocols(needs: Needs = 5) -> Effects:
    """As Feel No Pain, and in its place, at 4+ at best. Against Instant Death it is one worse."""
    usual = when(~c.INSTANT_DEATH, a.MITIGATION(max(4, needs)))
    return when(~_ARMOURED, usual, when(c.INSTANT_DEATH, a.MITIGATION(max(4, needs + 1))))


@rule("Stealth ({terrain})", "Stealth", side=Side.DEFENCE)
def stealth(terrain: Terrain = None) -> Effects:
    """Its unit's cover save is one better, and 6+ in the open; only in that `terrain`, if named."""
    return when(c.in_terrain(terrain), STEALTHY) if terrain else STEALTHY


@rule("Shrouded", side=Side.DEFENCE)
def shrouded() -> Effects:
    """Its unit's cover save is two better, and 5+ in the open. It adds to Stealth."""
    return a.COVER_BONUS(2)


@rule("Jink", side=Side.DEFENCE)
def jink() -> Effects:
    """A 4+ cover save while the situation has `jink`."""
    return when(c.flag("jink"), a.JINK(4))


@rule("Skilled Rider", side=Side.DEFENCE)
def skilled_rider() -> Effects:
    """Its unit's Jink save is one better."""
    return a.JINK_BONUS(1)


@rule("Swarms", "Swarm", side=Side.DEFENCE)
def swarms() -> Effects:
    """An unsaved wound from a Blast or Template costs two Wounds, unless it is Instant Death."""
    order = by_default(
        "A Swarm rolls Feel No Pain before its wound is doubled.", Reading.SWARMS_FEEL_TWICE
    )
    return shared.swarm_effects(), when(c.MARKER, order)


@rule("Independent Character", side=Side.DEFENCE)
def independent_character() -> Effects:
    """A character whose Look Out, Sir succeeds on 2+."""
    return a.KEYWORD("Independent Character"), when(
        ~reads(Reading.NO_LOOK_OUT_SIR), a.LOOK_OUT_SIR(2)
    )


@rule("Armoured Ceramite", side=Side.DEFENCE)
def armoured_ceramite() -> Effects:
    """Melta gains no extra die against it."""
    return a.NO_MELTA_DICE(True)


@rule("Mighty Bulwark", side=Side.DEFENCE)
def mighty_bulwark() -> Effects:
    """-1 to a building's damage die."""
    return when(c.model_is("Building"), a.DAMAGE_MODIFIER(-1))
