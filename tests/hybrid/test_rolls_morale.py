"""The hybrid's rolls for Morale and other tests of nerve, by hand and a die at a time."""

from fractions import Fraction as F

import pytest

from hybrid.plays import holds, initiative, unfelt_on_5
from mathhammer_rules.hybrid import rolls
from worked_rolls import (
    Worked,
    always,
    at_most,
    each,
    rerolled,
    twice,
    two,
)


def fleeing(leadership, lost, others, flee_on):
    def play(die):
        if holds(leadership, lost)(die):
            return 0
        return 1 + sum(die(6) <= flee_on for _ in range(others))

    return play


MORALE = [
    Worked("Morale", {1: F(1, 6)}, holds(7, 6), leadership=7, models_lost=6),
    Worked(
        "Combat Attrition",
        {1: F(2, 6)},
        fleeing(7, 3, others=0, flee_on=2),
        leadership=7,
        models_lost=3,
        models_left=1,
        starting_strength=3 + 1,
    ),
    Worked("Soulfright", {1: F(1, 36)}, lambda die: two(die) == 12, leadership=9, modifier=2),
    Worked("Regroup", {1: F(21, 36)}, at_most(7), leadership=9, modifier=-2),
    Worked("Morale", {1: F(4, 6)}, holds(7, 3), leadership=7, models_lost=3),
    Worked("Morale", {1: F(1, 6)}, holds(7, 9), leadership=7, models_lost=9),
    Worked(
        "Morale",
        {1: rerolled(F(2, 6))},
        twice(holds(5, 3)),
        leadership=7,
        models_lost=3,
        modifier=-2,
        reroll=True,
    ),
    Worked("Morale", {1: 1}, always(1), leadership=2, models_lost=9, fearless=True),
    Worked("Stubborn", {1: F(4, 6)}, holds(7, 3), leadership=7, models_lost=3, modifier=-2),
    Worked("Stubborn", {1: F(5, 6)}, holds(8, 3), leadership=7, models_lost=3, modifier=1),
    # One of five flees, and four of eight is not below half.
    Worked(
        "Combat Attrition",
        {0: F(4, 6), 1: F(2, 6) * F(5, 6) ** 4, 5: F(2, 6) * F(1, 6) ** 4},
        fleeing(7, 3, others=4, flee_on=1),
        leadership=7,
        models_lost=3,
        models_left=5,
    ),
    Worked(
        "Combat Attrition",
        {1: F(2, 6) * F(4, 6) ** 4},
        fleeing(7, 3, others=4, flee_on=2),
        leadership=7,
        models_lost=3,
        models_left=5,
        starting_strength=9,
    ),
    Worked("Battle-shock", {1: F(36 - 10, 36)}, lambda die: two(die) >= 6, leadership="6+"),
    Worked(
        "Desperate Escape Tests",
        {2: F(2, 6) ** 2},
        lambda die: (die(6) <= 2) + (die(6) <= 2),
        models=2,
    ),
    Worked("Leadership test", {1: F(26, 36)}, at_most(8), leadership=8),
    Worked(
        "Leadership test",
        {1: F(36 - 15, 36)},
        lambda die: two(die) + 1 >= 8,
        leadership=8,
        modifier=1,
        roll_high=True,
    ),
    Worked("Pinning", {1: F(15, 36)}, at_most(6), leadership=8, modifier=-2),
    Worked("Pinning", {1: F(26, 36)}, at_most(8), leadership=8, modifier=-2, stubborn=True),
    Worked("Pinning", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Pinning", {1: 1}, always(1), leadership=2, fearless=True),
    Worked("Fear", {1: rerolled(F(21, 36))}, twice(at_most(7)), leadership=7, reroll=True),
    Worked("Fear", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Fear", {1: 1}, always(1), leadership=2, know_no_fear=True),
    Worked("Regroup", {1: F(30, 36)}, at_most(9), leadership=9),
    Worked("Regroup", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Regroup", {1: F(1, 36)}, at_most(2), leadership=9, below_quarter=True),
    Worked("Regroup", {1: 1}, always(1), leadership=2, know_no_fear=True),
    Worked(
        "Soulfright",
        {0: F(26, 36), 1: F(4, 36), 4: F(1, 36)},
        lambda die: max(0, two(die) - 8),
        leadership=8,
    ),
    Worked(
        "Soulfright",
        {3: F(1, 36) * F(4, 6) ** 3},
        lambda die: each(die, max(0, 5 - two(die)), unfelt_on_5),
        leadership=5,
        roll_high=True,
        feel_no_pain=5,
    ),
    Worked("Soulfright", {0: 1}, always(0), leadership=2, fearless=True),
    Worked("Fearless", {1: 1}, always(1)),
    Worked("And They Shall Know No Fear", {1: 1}, always(1)),
    Worked("Characteristic test", {1: F(5, 6)}, initiative(9), characteristic=9),
    Worked("Characteristic test", {1: 1}, always(1), characteristic=6, six_fails=False),
    Worked("Initiative test", {1: F(4, 6)}, initiative(4), initiative=4),
    Worked("Blind", {1: rerolled(F(2, 6))}, twice(initiative(2)), initiative=2, reroll=True),
    Worked("Glorious Intervention", {1: F(5, 6)}, initiative(6), initiative=6),
]


@pytest.mark.parametrize("worked", MORALE, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)
