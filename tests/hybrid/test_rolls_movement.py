"""The hybrid's rolls for movement and scatter, by hand and a die at a time."""

from fractions import Fraction as F

import pytest

from hybrid.plays import initiative
from mathhammer_rules.hybrid import rolls
from worked_rolls import (
    Worked,
    rerolled,
    twice,
    two,
)


def fleet_charge(die):
    """Needs 9: the higher die is kept if it is a 4 or more."""
    first, second = die(6), die(6)
    kept = max(first, second)
    return first + second >= 9 or (kept if kept >= 4 else die(6)) + die(6) >= 9


def scatter(hit_faces, dice, less):
    return lambda die: 0 if die(6) <= hit_faces else max(0, sum(die(6) for _ in range(dice)) - less)


def best_of_three(die):
    return max(die(6), die(6), die(6))


MOVEMENT = [
    Worked("Charge", {1: F(21, 36)}, lambda die: two(die) >= 7, distance=7),
    Worked(
        "Charge", {1: F(10, 36)}, lambda die: two(die) - 2 >= 7, distance=7, difficult_terrain=True
    ),
    # Of the 26 failures, the higher die is a 6 in 4, a 5 in 6, a 4 in 7, and lower in 9.
    Worked(
        "Fleet",
        {1: (10 + 4 * F(4, 6) + 6 * F(3, 6) + 7 * F(2, 6) + 9 * F(10, 36)) / 36},
        fleet_charge,
        distance=9,
    ),
    Worked("Run", {6: F(11, 36)}, lambda die: max(die(6), die(6)), crusader=True),
    Worked(
        "Run",
        {1: F(3, 6) * F(1, 6)},
        lambda die: face if (face := die(6)) > 3 else die(6),
        fleet=True,
    ),
    Worked(
        "Sweeping Advance",
        {1: F(21, 36)},
        lambda die: die(6) >= die(6),
        initiative=4,
        enemy_initiative=4,
    ),
    Worked(
        "Crusader",
        {1: F(26 + 30 + 33, 3 * 36)},
        lambda die: die(6) + die(3) >= die(6),
        initiative=4,
        enemy_initiative=4,
    ),
    Worked("Consolidate", {6: F(1, 6)}, lambda die: die(6)),
    Worked("Difficult Terrain", {6: F(11, 36)}, lambda die: max(die(6), die(6))),
    Worked(
        "Difficult Terrain",
        {2: F(1, 216), 12: F(216 - 125, 216)},
        lambda die: 2 * best_of_three(die),
        super_heavy_walker=True,
    ),
    Worked("Move Through Cover", {6: F(216 - 125, 216)}, best_of_three),
    Worked(
        "Hit & Run",
        {0: F(1, 6), 18: F(5, 6) * F(1, 216)},
        lambda die: two(die) + die(6) if initiative(7)(die) else 0,
        initiative=7,
    ),
    Worked("Hit & Run", {0: 0}, lambda die: two(die) + die(6), initiative=7, six_fails=False),
    Worked("Deep Strike", {0: F(2, 6), 7: F(4, 6) * F(6, 36)}, scatter(2, 2, 0)),
    Worked(
        "Deep Strike",
        {1: F(3, 6) + F(3, 6) * F(6, 36)},
        lambda die: scatter(3, 2, 0)(die) <= 4,
        distance=4,
        hit_faces=3,
    ),
    Worked(
        "Deep Strike Mishap",
        {1: F(1, 6), 2: F(2, 6), 4: F(3, 6)},
        lambda die: (1, 2, 2, 4, 4, 4)[die(6) - 1],
    ),
    Worked("Outflank", {1: F(4, 6)}, lambda die: die(6) not in (3, 4)),
    Worked("Acute Senses", {1: rerolled(F(4, 6))}, twice(lambda die: die(6) not in (3, 4))),
    Worked("Night Fighting", {1: F(3, 6)}, lambda die: die(6) >= 4),
    Worked("Scatter", {0: F(2, 6) + F(4, 6) * F(6, 36)}, scatter(2, 2, 4), skill="3+"),
    Worked("Scatter", {0: F(2, 6), 12: F(4, 6) * F(1, 36)}, scatter(2, 2, 0)),
    Worked("Scatter", {0: F(3, 6)}, scatter(0, 1, 3), skill=4, missile_lock=True, hit_faces=0),
]


@pytest.mark.parametrize("worked", MOVEMENT, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)
