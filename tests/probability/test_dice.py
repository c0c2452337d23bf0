"""Dice expressions: what they are read as, and what they roll."""

from fractions import Fraction

import pytest

from mathhammer import InputError, TooLargeError, limits
from mathhammer.probability.dice import Dice


@pytest.mark.parametrize(
    ("given", "usual", "highest", "mean"),
    [
        (1, "1", 1, 1),
        ("1", "1", 1, 1),
        (1.0, "1", 1, 1),
        ("+4", "4", 4, 4),
        ("1d2", "D2", 2, Fraction(3, 2)),
        ("D6 + D6", "2D6", 12, 7),
        ("D3+2D6+1", "2D6+D3+1", 16, 10),
        ("1+D3+2", "D3+3", 6, 5),
        ("D3-2", "D3-2", 1, 0),
    ],
)
def test_an_expression_has_a_usual_spelling_a_highest_total_and_a_mean(given, usual, highest, mean):
    dice = Dice.read(given)
    assert (str(dice), dice.highest, dice.mean) == (usual, highest, mean)
    assert Dice.read(dice) == Dice.read(usual) == dice


@pytest.mark.parametrize(
    ("given", "weights"),
    [
        (3, {3: 1}),
        ("2D2+1", {3: 1, 4: 2, 5: 1}),
        ("D6-3", {0: 3, 1: 1, 2: 1, 3: 1}),  # a total is never below 0
    ],
)
def test_the_weights_count_the_faces(given, weights):
    assert Dice.read(given).weights() == weights


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *((nothing, "should be at least 1") for nothing in (0, "0", 0.0, -1, "-1", "D3-3")),
        *((dice, "a count of at least 1, and at least 2 sides") for dice in ("0D6+1", "D1")),
        *((odd, "should be a number or dice") for odd in ("D", "D6-D3", "1 2", 1.5, None, True)),
    ],
)
def test_what_cannot_be_rolled_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        Dice.read(given)


@pytest.mark.parametrize("spelling", [int, str, float, lambda total: f"D6+{total - 6}"])
def test_a_total_may_reach_the_limit_but_not_pass_it(spelling):
    assert Dice.read(spelling(limits.NUMBER)).highest == limits.NUMBER
    with pytest.raises(TooLargeError):
        Dice.read(spelling(limits.NUMBER + 1))
