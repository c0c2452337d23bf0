"""The hybrid's rolls for psychic powers, by hand and a die at a time."""

from fractions import Fraction as F

import pytest

from hybrid.plays import hit
from mathhammer_rules.hybrid import rolls
from worked_rolls import (
    Worked,
    at_most,
    each,
    two,
)


def manifests(cost, deny_bonus):
    return lambda die: (total := two(die)) >= cost and two(die) + deny_bonus <= total


def perils(passes, wounds):
    def play(die):
        face = die(6)
        if face == 1:
            return 1 if passes(die) else wounds
        return 1 if face <= 4 or not passes(die) else 0

    return play


def dragged(passes, one_hit):
    return lambda die: each(die, die(6), one_hit) if die(6) == 1 and not passes(die) else 0


def nine_or_more(die):
    return two(die) >= 9


PSYCHIC = [
    # Only a double 6 reaches 13 with +1, and nothing beats it.
    Worked("Psyker", {1: F(1, 36)}, lambda die: two(die) == 12, cost=13, modifier=1),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(3, 36) * F(1, 6) * F(3, 6) ** 6},
        dragged(at_most(10), hit(4)),
        leadership=10,
        toughness=6,
    ),
    Worked("Psychic test", {1: F(21, 36)}, lambda die: two(die) >= 7, cost=7),
    Worked("Psychic test", {1: F(15, 36)}, lambda die: two(die) - 1 >= 7, cost="7+", modifier=-1),
    Worked("Force", {1: F(5, 6)}, lambda die: two(die) >= 5),
    # For each total from 5 to 12, its throws times the throws that do not beat it.
    Worked(
        "Force",
        {1: F(4 * 10 + 5 * 15 + 6 * 21 + 5 * 26 + 4 * 30 + 3 * 33 + 2 * 35 + 36, 36 * 36)},
        manifests(5, 0),
        deny=True,
    ),
    Worked("Psyker", {1: F(2 * 35 + 36, 36 * 36)}, manifests(11, 0), cost=11),
    Worked(
        "Psyker",
        {1: F(2 * 26 + 30, 36 * 36)},
        manifests(11, 3),
        cost=11,
        enemy_mastery_level=2,
        adamantium_will=True,
    ),
    Worked("Deny the Witch", {1: F(15, 36)}, lambda die: two(die) > 7, total=7),
    Worked("Deny the Witch", {1: F(21, 36)}, lambda die: two(die) > 6, total=7, mastery_level=1),
    Worked("Deny the Witch", {1: F(26, 36)}, lambda die: two(die) > 5, total=7, mastery_level=2),
    Worked("Adamantium Will", {1: F(21, 36)}, lambda die: two(die) + 1 > 7, total=7),
    Worked("Risk of Perils", {1: F(2, 36)}, lambda die: (die(6), die(6)) in ((1, 1), (6, 6))),
    Worked(
        "Perils of the Warp",
        {0: F(2, 6) * F(26, 36), 3: F(1, 6) * F(10, 36)},
        perils(at_most(8), 3),
        leadership=8,
        wounds=3,
    ),
    Worked(
        "Psy-Shock",
        {0: F(2, 6) * F(10, 36), 2: F(1, 6) * F(26, 36)},
        perils(nine_or_more, 2),
        leadership=9,
        wounds=2,
        roll_high=True,
    ),
    Worked("Psychic Pilot", {12: F(1, 6) * F(3, 36)}, perils(at_most(10), 12), wounds=12),
    Worked(
        "Brotherhood of Psykers/Sorcerers",
        {1: F(1, 5) * (1 - F(2, 6) * F(10, 36))},
        lambda die: die(5) == 1 and perils(nine_or_more, 1)(die),
        leadership=9,
        models=5,
        roll_high=True,
    ),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(10, 36) * F(1, 6) * F(4, 6) ** 6},
        dragged(at_most(8), hit(3)),
        leadership=8,
        toughness=4,
        save=2,
    ),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(26, 36) * F(1, 6) * (F(4, 6) * F(2, 6)) ** 6},
        dragged(nine_or_more, hit(3, 3)),
        leadership=9,
        toughness=4,
        save=2,
        old_ap=False,
        roll_high=True,
    ),
]


@pytest.mark.parametrize("worked", PSYCHIC, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)
