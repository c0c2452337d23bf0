"""A Vehicle's Toughness on each side, which the rules leave over from Armour Values."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.parameters import number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.fields import FACINGS
from mathhammer_rules.classic.terms import Moment, Tag
from mathhammer_rules.hybrid.shooting import FROM_THE_SIDE

_TOUGHEST = 100
Toughness = Annotated[int, number(1, _TOUGHEST, "3", "5", "9")]

_ALWAYS_FRONT = c.any_of(
    c.all_of(c.MELEE, c.target_is("Chariot")),
    c.all_of(
        c.has(Tag.CHARGE_IMPACT), c.target_is("Walker"), ~c.target_is("Immobilised", "Immobilized")
    ),
)


def _facing(facts: Facts) -> str:
    if Tag.BARRAGE in facts.tags or FROM_THE_SIDE in facts.tags:
        return "side"
    return "front" if _ALWAYS_FRONT.holds(facts) else facts.situation.facing or "front"


def _struck_on(facing: str) -> Condition:
    return Condition("", Moment.AIM, lambda facts: _facing(facts) == facing)


@rule("Facings ({front}/{side}/{rear})", side=Side.DEFENCE)
def facings(front: Toughness, side: Toughness, rear: Toughness) -> Effects:
    """A Vehicle's Toughness at the front, side and rear, in place of its unit's `toughness`. A
    Barrage or a Vector Strike hits the side; a blow on a Chariot, or Hammer of Wrath on a Walker,
    the front; and all else the situation's `facing`."""
    caps = (
        when(_struck_on(facing), a.TOUGHNESS_AT_MOST(toughness), NOTE(_told(facing, toughness)))
        for facing, toughness in zip(FACINGS, (front, side, rear), strict=True)
    )
    # Raised past every cap, the Toughness is the lowest cap: the facing's, or a Lance's.
    return a.KEYWORD("Vehicle"), a.TOUGHNESS(_TOUGHEST), *caps


def _told(facing: str, toughness: int) -> str:
    return f"Hits on the {facing} are against Toughness {toughness}."
