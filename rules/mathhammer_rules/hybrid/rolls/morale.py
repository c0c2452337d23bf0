"""Morale, and the tests against Leadership and Initiative."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import whole
from mathhammer_rules.classic import recalled
from mathhammer_rules.classic import rolls as classic
from mathhammer_rules.classic.rolls import Leadership, leadership_test
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import (
    D6,
    TWO_D6,
    Count,
    Flag,
    Modifier,
    Save,
    passing,
    showing,
    unsaved,
)
from mathhammer_rules.wh40k_7.rolls import morale as seventh
from mathhammer_rules.wh40k_10 import rolls as tenth

Losses = Annotated[int, lambda value: whole(value, 0, 100)]
StartingStrength = Annotated[int | None, lambda value: whole(value, 1, 200)]


def at_most(leadership: int, roll_high: bool) -> int:
    """The most that 2D6 may show. To reach a number is as likely as to stay within 14 less it."""
    return 14 - leadership if roll_high else leadership


@procedure("Morale", "Morale check", "Morale test")
def morale(
    leadership: Leadership,
    models_lost: Losses,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """1 if a D6 and the `models_lost` this turn come to no more than Leadership, to which the
    modifier is added. A natural 1 always passes, as does a `fearless` unit or a Zealot's."""
    if fearless:
        return certain(1)
    highest = leadership + (max(0, modifier) if stubborn else modifier)
    return passing(D6, lambda face: face == 1 or face + models_lost <= highest, reroll)


@procedure("Combat Attrition", "Attrition")
def combat_attrition(
    leadership: Leadership,
    models_lost: Losses,
    models_left: Count,
    starting_strength: StartingStrength = None,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
) -> Weights[int]:
    """The models that flee: none if Morale is passed. Otherwise one does, and then each other on a
    1, or on a 1 or 2 if those others are below half the `starting_strength`. Unless given, that is
    the `models_left` and the `models_lost` this turn."""
    at_turn_start, others = models_left + models_lost, models_left - 1
    if starting_strength is not None and starting_strength < at_turn_start:
        cause = f"should be at least {at_turn_start}, the models left and lost"
        raise InputError(cause, place=("starting_strength",))
    below_half = 2 * others < (starting_strength or at_turn_start)
    fleeing = mapped(showing(others, 2 if below_half else 1), lambda more: 1 + more)
    test = morale.function(leadership, models_lost, modifier, reroll, stubborn, fearless)
    return followed_by(test, lambda passed: certain(0) if passed else fleeing)


@procedure("Stubborn")
def stubborn_morale(
    leadership: Leadership, models_lost: Losses, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if Morale is passed with every penalty to Leadership ignored. The `models_lost` still
    count. Pinning takes `stubborn` too."""
    return morale.function(leadership, models_lost, modifier, reroll, stubborn=True)


battle_shock = restated(
    tenth.battle_shock,
    summary="1 if a unit below half strength passes: 2D6 and the modifier reach its `leadership`. "
    "Here a low Leadership is good, unlike in every other test, so give the number to reach.",
)
desperate_escape = tenth.desperate_escape


@procedure("Leadership test", "Leadership")
def plain_test(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False, roll_high: Flag = False
) -> Weights[int]:
    """1 if 2D6 is at most the unit's best Leadership. This is 7th edition's test, and unconfirmed:
    with `roll_high`, 2D6 must reach Leadership instead. Either way a positive modifier helps."""
    return leadership_test(at_most(leadership, roll_high) + modifier, reroll)


@procedure("Pinning", "Pinning test")
def pinning(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    stubborn: Flag = False,
    fearless: Flag = False,
    roll_high: Flag = False,
) -> Weights[int]:
    """1 if a unit with an unsaved wound passes a Leadership test (unconfirmed; `roll_high` turns it
    round), and need not Go to Ground."""
    felt = max(0, modifier) if stubborn else modifier
    return certain(1) if fearless else plain_test.function(leadership, felt, reroll, roll_high)


@procedure("Fear", "Fear test")
def fear(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    know_no_fear: Flag = False,
    fearless: Flag = False,
    roll_high: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test (unconfirmed; `roll_high` turns it round). After a
    failure it hits only on a 6 for the round."""
    immune = fearless or know_no_fear
    return certain(1) if immune else plain_test.function(leadership, modifier, reroll, roll_high)


@procedure("Soulfright")
def soulfright(
    leadership: Leadership,
    modifier: Modifier = 0,
    feel_no_pain: Save = None,
    know_no_fear: Flag = False,
    fearless: Flag = False,
    roll_high: Flag = False,
) -> Weights[int]:
    """The mortal wounds on a unit that was hit: one for each point by which it fails a Leadership
    test (unconfirmed; `roll_high` turns it round)."""
    if fearless or know_no_fear:
        return certain(0)
    highest = at_most(leadership, roll_high) + modifier
    return unsaved(mapped(TWO_D6, lambda total: max(0, total - highest)), feel_no_pain)


@procedure("Regroup", "Regroup test")
def regroup(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    below_quarter: Flag = False,
    know_no_fear: Flag = False,
    fearless: Flag = False,
    roll_high: Flag = False,
) -> Weights[int]:
    """1 if a unit passes a Leadership test (unconfirmed; `roll_high` turns it round) and stops
    falling back. The best double always passes, and nothing else does for a unit `below_quarter`
    strength with no Independent Character."""
    if fearless or know_no_fear:
        return certain(1)
    highest = 0 if below_quarter else at_most(leadership, roll_high) + modifier
    return leadership_test(highest, reroll, morale=True)


always_passes = classic.always_passes
knows_no_fear = seventh.knows_no_fear

blind = restated(
    recalled.initiative_test,
    "Blind",
    summary="1 if a unit that was hit passes an Initiative test. After a failure it hits only on a "
    "6 until its next turn ends. That a 6 always fails is unconfirmed: see `six_fails`.",
)
glorious_intervention = restated(
    recalled.initiative_test,
    "Glorious Intervention",
    summary="1 if a character passes an Initiative test, and takes a friend's place in a "
    "challenge. That a 6 always fails is unconfirmed: see `six_fails`.",
)
