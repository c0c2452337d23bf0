"""Statuses: the rules that give one, force a Check against one, or say that a unit has one."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, when
from mathhammer.effects.parameters import Number, choice, number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.terms import Test
from mathhammer_rules.horus_heresy_3.weapons import breaching

_OF_A_VEHICLE = ("Pinned", "Stunned", "Suppressed")
Shocked = Annotated[str, choice({name: name for name in _OF_A_VEHICLE})]
Status = Annotated[str, choice({name: name for name in (*_OF_A_VEHICLE, "Routed")})]
Selected = Annotated[str, choice({name: name for name in ("Breaching", "Panic", "Suppressive")})]
Penalty = Annotated[int, number(0, 10, "0", "1", "2")]

HAS_STATUS = c.any_of(c.flag("attacker_status"), c.has("Status"))
_SHOT_ON_FOOT = c.all_of(c.RANGED, ~c.VEHICLE)


def _check(name: str, against: str, penalty: int) -> Test:
    return Test(f"{name}_test", f"{name}_failed", against, penalty, each_unit=True)


@rule("Status ({status})", side=Side.EITHER)
def status(status: Status) -> Effects:
    """The unit already has this Status. A Glancing Hit which repeats it costs a Hull Point. On an
    attacker it is `attacker_status`, with Snap Shots if Suppressed or Routed."""
    snaps = a.SNAP(True) if status in ("Suppressed", "Routed") else ()
    lasts = () if status == "Routed" else a.STATUS(status.lower())
    return attacking(a.TAG("Status"), snaps), defending(lasts)


@rule("Fear ({penalty})", side=Side.EITHER, kind="roll")
def fear(penalty: Number) -> Effects:
    """The other side takes its Checks at -X."""
    note = NOTE("The two units are taken to be within the 12 inches that Fear reaches.")
    return attacking(a.PENALTY(penalty)), defending(a.CHECK_PENALTY(penalty)), note


@rule("Panic ({penalty})", side=Side.OFFENCE, kind="roll")
def panic(penalty: Penalty) -> Effects:
    """A unit that its shots wound, saved or not, takes a Leadership Check at -X or is Routed."""
    return when(_SHOT_ON_FOOT, a.TEST_ON_WOUND(_check("panic", "leadership", penalty)))


@rule("Pinning ({penalty})", side=Side.OFFENCE, kind="roll")
def pinning(penalty: Penalty) -> Effects:
    """A unit that its shots wound, saved or not, takes a Cool Check at -X or is Pinned."""
    return when(_SHOT_ON_FOOT, a.TEST_ON_WOUND(_check("pinning", "cool", penalty)))


@rule("Stun ({penalty})", side=Side.OFFENCE, kind="roll")
def stun(penalty: Penalty) -> Effects:
    """A unit that its shots hit takes a Cool Check at -X or is Stunned."""
    return when(_SHOT_ON_FOOT, a.TEST_ON_HIT(_check("stun", "cool", penalty)))


@rule("Suppressive ({penalty})", side=Side.OFFENCE, kind="roll")
def suppressive(penalty: Penalty) -> Effects:
    """A unit that its shots hit takes a Cool Check at -X or is Suppressed."""
    return when(_SHOT_ON_FOOT, a.TEST_ON_HIT(_check("suppressive", "cool", penalty)))


@rule("Shock ({status})", side=Side.OFFENCE, kind="roll")
def shock(status: Shocked) -> Effects:
    """A hit with a natural 5 or 6 gives a Vehicle or Walker that Status, at no Hull Point."""
    note = NOTE(
        "Shock needs a hit, and gives its Status after the unit's Glancing Hits are rolled."
    )
    shocked = when(c.hit_die(5), a.TEST_ON_HIT(Test(status.lower(), each_unit=True)))
    return when(c.target_is("Vehicle", "Walker"), shocked, note)


@rule("Shot Selector ({chosen})", "Shot Selector", side=Side.OFFENCE)
def shot_selector(chosen: Selected = "Breaching") -> Effects:
    """One of Breaching (4+), Panic (1) and Suppressive (2); the first, if none is named."""
    options = {"Breaching": breaching(4), "Panic": panic(1), "Suppressive": suppressive(2)}
    return options[chosen], NOTE(f"Shot Selector gives {chosen}; name another in its brackets.")
