"""Templates, and the rules that move a marker."""

from fractions import Fraction

from mathhammer.effects.aspects import Condition, Effects, Side, when
from mathhammer.effects.rules import inert, rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.rules.values import Inches
from mathhammer_rules.classic.terms import D3, D6, Moment

_BEYOND_THE_WALL = Condition(
    "", Moment.DECLARE, lambda f: f.situation.distance is not None and f.situation.distance > 8
)


def _template(size: tuple[Fraction, Fraction], hits: Dice) -> Effects:
    too_far = c.all_of(_BEYOND_THE_WALL, ~c.OVERWATCH)
    barred = a.BARRED("a Template snaps only within 8 inches, or at a unit that is charging it")
    wall = a.HITS_IN_PLACE_OF_MARKER(hits), when(too_far, barred)
    return shooting.template_of(size), when(c.SNAP, wall)


@rule("Template", "Template Weapons", side=Side.OFFENCE, holders=WEAPON)
def template() -> Effects:
    """A hit on each model covered, with Ignores Cover and Wall of Death."""
    return _template(shooting.TEMPLATE, D3)


@rule("Hellstorm", "Hellstorm Weapons", side=Side.OFFENCE, holders=WEAPON)
def hellstorm() -> Effects:
    """A Template of twice the length, whose Wall of Death scores D6 hits."""
    return _template(shooting.HELLSTORM, D6)


@rule('Torrent ({inches}")', side=Side.OFFENCE, holders=WEAPON)
def torrent(inches: Inches) -> Effects:
    """A Template that may start up to X inches from the firer."""
    return template(), a.MARKER_REACH(inches)


@rule("Crawling Fire", side=Side.OFFENCE, holders=WEAPON)
def crawling_fire() -> Effects:
    """Its marker may be moved 2 inches, to cover more of a formation."""
    return a.MARKER_REACH(2)


WALL_OF_DEATH = inert(
    "In force for every Template: as a Snap Shot it scores D3 hits. At a `distance` over 8 "
    "inches it scores none, except in `overwatch`.",
    "Wall of Death",
    kind="attack",
)
