"""Blasts, templates and lines."""

from fractions import Fraction

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.markers import LINE
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.terms import D3, D6, Marker, Tag
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_7 import markers as seventh

BLAST_OR_TEMPLATE = c.all_of(c.MARKER, ~c.has(LINE))
_BARRAGE = "A Blast whose markers land touching the first, and scatter in full if `indirect`."
_WALL_OF_DEATH = c.all_of(c.RANGED, c.OVERWATCH)

SHARED = (
    *shooting.BLASTS,
    shooting.apocalyptic_barrage,
    seventh.WALL_OF_DEATH,
    reworded(shooting.barrage, summary=_BARRAGE),
    reworded(
        shooting.mega_blast,
        summary="Three zones, each with its own Strength and AP, written `10/7/5` and `-4/-2/0`.",
    ),
)


def _template(size: tuple[Fraction, Fraction]) -> Effects:
    return (
        shooting.template_of(size),
        when(_WALL_OF_DEATH, a.HITS_IN_PLACE_OF_MARKER(D3), a.ONE_ATTACK(True)),
        when(c.all_of(c.SNAP, ~c.OVERWATCH), a.BARRED("a Template snaps only in `overwatch`")),
        when(c.target_is("Open-topped"), NOTE("The hits on passengers are the roll `No Escape`.")),
    )


@rule("Template", side=Side.OFFENCE, holders=WEAPON)
def template() -> Effects:
    """A hit on each model covered, with Ignores Cover. In `overwatch`, D3 hits for each weapon."""
    return _template(shooting.TEMPLATE)


@rule("Hellstorm Weapons", "Hellstorm", side=Side.OFFENCE, holders=WEAPON)
def hellstorm() -> Effects:
    """A Template of twice the length."""
    return _template(shooting.HELLSTORM)


@rule("Crawling Fire", side=Side.OFFENCE, holders=WEAPON)
def crawling_fire() -> Effects:
    """Its Blast marker may be moved 2 inches, to cover more models."""
    return when(~c.has(Tag.TEMPLATE), a.MARKER_REACH(2))


@rule("Skyburst", side=Side.OFFENCE, holders=WEAPON)
def skyburst() -> Effects:
    """A Blast, which is Large if the weapon's `count` is six or more."""
    return shooting.blast_of(3), a.MASSED_MARKER((6, Marker("blast", (Fraction(5),))))


@rule("Line of Effect", side=Side.OFFENCE, holders=WEAPON)
def line_of_effect() -> Effects:
    """A hit on each of the `models_covered` by an 18 inch line."""
    aimed = when(c.SNAP, a.BARRED("a line cannot be a Snap Shot"))
    return shooting.marker(LINE, 18), a.TAG(LINE), aimed


@rule("Dragon's Breath", side=Side.OFFENCE, holders=WEAPON)
def dragons_breath() -> Effects:
    """Its Template scores D6 hits in `overwatch`, in place of D3."""
    idle = NOTE("Dragon's Breath does nothing for a weapon that does not list Template.")
    return (
        when(c.all_of(_WALL_OF_DEATH, c.has(Tag.TEMPLATE)), a.HITS_IN_PLACE_OF_MARKER(D6)),
        when(~c.has(Tag.TEMPLATE), idle),
    )
