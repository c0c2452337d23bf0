"""Leadership tests, and the rules that change them."""

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain
from mathhammer_rules.classic.rolls import Leadership, leadership_test
from mathhammer_rules.rolling import Flag, Modifier

_HIGHEST_LEADERSHIP = 10


def _modified(leadership: int, modifier: int, stubborn: bool = False) -> int:
    return min(_HIGHEST_LEADERSHIP, leadership + (max(0, modifier) if stubborn else modifier))


@procedure("Leadership test", "Leadership")
def plain_test(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if 2D6 is at most the unit's best Leadership, which the modifier cannot lift past 10
    (recalled, not checked)."""
    return leadership_test(_modified(leadership, modifier), reroll)


@procedure("Morale", "Morale check", "Morale test")
def morale(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if the unit passes a Leadership test and holds. A combat lost by two Wounds is a modifier
    of -2, and a double 1 always passes (both recalled, not checked)."""
    if fearless:
        return certain(1)
    return leadership_test(_modified(leadership, modifier, stubborn), reroll, morale=True)


@procedure("Pinning", "Pinning test")
def pinning(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit with an unsaved wound passes a Leadership test, and need not Go to Ground."""
    if fearless:
        return certain(1)
    return leadership_test(_modified(leadership, modifier, stubborn), reroll)


@procedure("Regroup", "Regroup test")
def regroup(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    below_quarter: Flag = False,
    know_no_fear: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test and stops falling back. A double 1 always passes, and
    nothing else does for a unit `below_quarter` strength with no Independent Character."""
    if fearless or know_no_fear:
        return certain(1)
    highest = 0 if below_quarter else _modified(leadership, modifier)
    return leadership_test(highest, reroll, morale=True)


@procedure("Fear", "Fear test")
def fear(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    know_no_fear: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test. A failure leaves it at WS 1 for the round."""
    if fearless or know_no_fear:
        return certain(1)
    return leadership_test(_modified(leadership, modifier), reroll)


@procedure("Stubborn")
def stubborn_morale(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if a Morale check is passed with every penalty ignored. So it is for Pinning."""
    return morale.function(leadership, modifier, reroll, stubborn=True)


@procedure("And They Shall Know No Fear", "Know No Fear", "ATSKNF")
def knows_no_fear() -> Weights[int]:
    """Always 1: Fear and Regroup tests are passed with no roll, though Morale is not. The unit
    fights on if a Sweeping Advance catches it."""
    return certain(1)
