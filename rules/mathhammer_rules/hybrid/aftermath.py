"""What a hit or an unsaved wound brings later: more hits, tests and marks."""

from fractions import Fraction

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.rules import rule
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules.shooting import PLACED
from mathhammer_rules.classic.terms import (
    D6,
    ONE,
    FollowUp,
    Marker,
    Peril,
    Strike,
    Tag,
    Test,
)
from mathhammer_rules.hybrid.conditions import VEHICLE

LUMINATED = Test("luminated")
UNAFRAID = "Unafraid"


@rule("Deflagrate", side=Side.OFFENCE)
def deflagrate() -> Effects:
    """Each unsaved wound then scores a hit at S6, AP -1 and Damage 1, with no rules."""
    note = NOTE("Deflagrate counts all the mortal wounds of a Destroyer's hit as one wound.")
    hits = a.FOLLOW_UP(FollowUp("unsaved", Strike("Deflagrate", ONE, 6, -1)))
    return hits, when(c.has(Tag.DESTROYER), note)


@rule("Bio-cataclysm", side=Side.OFFENCE)
def bio_cataclysm() -> Effects:
    """Each model that it slays, but for a Vehicle, then hits the `models_covered` by a 5 inch
    marker at S5, AP -2 and Damage 1, with Ignores Cover."""
    marker = a.MARKER(Marker("blast", (Fraction(5),))), a.TAG(Tag.MARKER), PLACED
    burst = Strike("Bio-cataclysm", ONE, 5, -2, effects=(marker, a.TAG(Tag.IGNORES_COVER)))
    note = NOTE(
        "Bio-cataclysm's hits follow the weapon's, and those that they slay do not burst. Every "
        "burst covers as many models, wherever its victim stood."
    )
    return when(~VEHICLE, a.FOLLOW_UP(FollowUp("slain", burst)), note)


@rule("Psy-Shock", side=Side.OFFENCE)
def psy_shock() -> Effects:
    """A Psyker that survives an unsaved wound suffers Perils of the Warp. If that removes it, its
    unit takes D6 hits at S6 and AP -5."""
    perils = Peril(passed=(1, 1, 1, 1, 0, 0), failed=(None, 1, 1, 1, 1, 1))
    backlash = FollowUp("perils", Strike("Perils of the Warp", D6, 6, -5))
    note = NOTE(
        "Psy-Shock brings Perils for each unsaved wound that a Psyker survives, on that model even "
        "in a Brotherhood. Their AP1 is read as -5."
    )
    pilot = c.model_is("Psychic Pilot")
    return (
        when(pilot, a.PERIL(perils._replace(leadership=10))),
        when(c.all_of(c.model_is("Psyker"), ~pilot), a.PERIL(perils)),
        when(c.target_is("Psyker"), a.FOLLOW_UP(backlash), note),
    )


@rule("Soulfright", side=Side.OFFENCE)
def soulfright() -> Effects:
    """A unit that its shots hit takes one Leadership test at the end of the phase, and a mortal
    wound for each point by which it fails. Models that are Fearless or know no fear take none."""
    dread = Test("soulfright_test", wounds_by_margin=True, spares=name_key(UNAFRAID))
    return when(c.all_of(c.RANGED, ~c.every_model_is(UNAFRAID)), a.TEST_ON_HIT(dread))


@rule("Luminagen", side=Side.OFFENCE)
def luminagen() -> Effects:
    """After an unsaved wound, the unit's cover saves are one worse against later weapons. That
    is the event `luminated`."""
    note = NOTE("Luminagen worsens cover against the weapons that follow, and not its own.")
    return a.TEST_ON_UNSAVED(LUMINATED), when(c.RANGED, note)


@rule("Soul-leech", side=Side.OFFENCE)
def soul_leech() -> Effects:
    """The bearer regains a Wound for each unsaved wound. The event `soul_leeched` is at least
    one, from a unit that has a model left."""
    note = NOTE(
        "Soul-leech gives back a lost Wound for each of its `unsaved_wounds`. `soul_leeched` "
        "leaves out the attacks that destroy the target."
    )
    return a.TEST_ON_UNSAVED(Test("soul_leeched")), note


@rule("Concussive", side=Side.OFFENCE)
def concussive() -> Effects:
    """A model that it wounds strikes last. The event `concussed` is an unsaved wound from it."""
    return a.TEST_ON_UNSAVED(Test("concussed"))


@rule("Soul Blaze", side=Side.OFFENCE, kind="roll")
def soul_blaze() -> Effects:
    """An unsaved wound sets the unit ablaze. What the flames then do is a roll of its own."""
    return a.TEST_ON_UNSAVED(Test("set_ablaze"))
