"""Templates."""

from fractions import Fraction

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.rules import inert, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.terms import D3


def _template(size: tuple[Fraction, Fraction]) -> Effects:
    wall = c.any_of(c.OVERWATCH, c.flag("snap"))
    return (
        shooting.template_of(size),
        when(c.all_of(c.SNAP, wall), a.HITS_IN_PLACE_OF_MARKER(D3), a.ONE_ATTACK(True)),
        when(c.all_of(c.SNAP, ~wall), a.BARRED("a Template snaps only in Overwatch")),
        when(c.target_is("Open-topped"), NOTE("The D6 hits on any passengers are another attack.")),
    )


@rule("Template", side=Side.OFFENCE, holders=WEAPON)
def template() -> Effects:
    """A hit on each model covered, with Ignores Cover. In `overwatch`, D3 hits for each weapon."""
    return _template(shooting.TEMPLATE)


@rule("Hellstorm", side=Side.OFFENCE, holders=WEAPON)
def hellstorm() -> Effects:
    """A Template of twice the length."""
    return _template(shooting.HELLSTORM)


@rule("Torrent", side=Side.OFFENCE, holders=WEAPON)
def torrent() -> Effects:
    """A Template that may start up to 12 inches from the firer."""
    return template(), a.MARKER_REACH(12)


WALL_OF_DEATH = inert(
    "In force for every Template: in Overwatch it scores D3 hits.", "Wall of Death", kind="attack"
)
