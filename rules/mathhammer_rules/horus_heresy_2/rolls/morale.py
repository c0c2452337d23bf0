"""Leadership tests, and the rules that change them."""

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain
from mathhammer_rules.classic.rolls import Leadership, Rating, leadership_test
from mathhammer_rules.rolling import Flag, Modifier


def _felt(modifier: int, penalty: int, fear: int, stubborn: bool, inexorable: bool) -> int:
    """The change to Leadership in a Morale check or a Pinning test."""
    if stubborn:
        return 0 if inexorable else max(0, modifier)
    return -fear if inexorable else modifier - penalty - fear


@procedure("Leadership test", "Leadership")
def plain_test(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if 2D6 is at most the unit's best Leadership, to which the modifier is added."""
    return leadership_test(leadership + modifier, reroll)


@procedure("Morale", "Morale check", "Morale test")
def morale(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    stubborn: Flag = False,
    inexorable: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if the unit passes a Leadership test and holds. A combat lost by two Wounds is a modifier
    of -2, and a double 1 always passes (both recalled, not checked)."""
    if fearless:
        return certain(1)
    change = _felt(modifier, 0, fear, stubborn, inexorable)
    return leadership_test(leadership + change, reroll, morale=True)


@procedure("Pinning", "Pinning test")
def pinning(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    shell_shock: Rating = 0,
    stubborn: Flag = False,
    inexorable: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit with an unsaved wound passes a Leadership test, and so is not Pinned."""
    if fearless:
        return certain(1)
    change = _felt(modifier, shell_shock, fear, stubborn, inexorable)
    return leadership_test(leadership + change, reroll)


@procedure("Regroup", "Regroup test")
def regroup(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test and stops falling back. Stubborn is no help."""
    return certain(1) if fearless else leadership_test(leadership + modifier - fear, reroll)


@procedure("Hold the Line")
def hold_the_line(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fear: Rating = 0,
    stubborn: Flag = False,
    inexorable: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if the reacting unit passes a Morale check, which makes the charge at it Disordered
    (recalled, not checked)."""
    return morale.function(leadership, modifier, reroll, fear, stubborn, inexorable, fearless)


@procedure("Psychic check", "Psychic test")
def psychic_check(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if the Psyker passes a Leadership test. A failure usually brings Perils of the Warp."""
    return leadership_test(leadership + modifier, reroll)


@procedure("Concussive")
def concussive(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if a unit that was wounded, saved or not, passes a Leadership test and keeps its Weapon
    Skill. Stubborn and Fearless are no help."""
    return leadership_test(leadership + modifier, reroll)


@procedure("Fear")
def afraid(
    leadership: Leadership, fear: Rating = 1, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if a Morale check is passed with Leadership lowered by the highest `fear` within 12 inches
    (1 unless given). Pinning and Regroup take `fear` too."""
    return morale.function(leadership, modifier, reroll, fear=fear)


@procedure("Shell Shock")
def shell_shocked(
    leadership: Leadership, shell_shock: Rating = 1, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if a Pinning test is passed with Leadership lowered by `shell_shock` (1 unless given)."""
    return pinning.function(leadership, modifier, reroll, shell_shock=shell_shock)


@procedure("Stubborn")
def stubborn_morale(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if a Morale check is passed with every penalty ignored, Fear too. So it is for Pinning."""
    return morale.function(leadership, modifier, reroll, fear, stubborn=True)


@procedure("Inexorable")
def inexorable_morale(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, fear: Rating = 0
) -> Weights[int]:
    """1 if a Morale check is passed with every modifier ignored but `fear`, under which go those of
    the Corrupted and Anathema sub-types. So it is for Pinning."""
    return morale.function(leadership, modifier, reroll, fear, inexorable=True)
