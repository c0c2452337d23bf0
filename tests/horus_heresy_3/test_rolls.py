"""Every dice procedure of Heresy 3rd edition, worked by hand and played a die at a time."""

from fractions import Fraction as F

import pytest

from declared_values import BONUS, COUNT, Value, check_rolls
from mathhammer.errors import InputError
from mathhammer_rules.horus_heresy_3 import rolls
from worked_rolls import (
    Worked,
    always,
    check_coverage,
    check_odd_values,
    each,
    played,
    rerolled,
    roll,
    rulebook,
    twice,
    two,
)


def check(number):
    def play(die):
        dice = die(6), die(6)
        return dice == (1, 1) or (dice != (6, 6) and sum(dice) <= number)

    return play


def focus(lead):
    """A tie is rolled again, so the Focus Roll is one of the throws that do not tie."""
    throws = [(ours, theirs) for ours in range(1, 7) for theirs in range(1, 7)]
    margins = [lead + ours - theirs for ours, theirs in throws if lead + ours != theirs]
    return lambda die: margins[die(len(margins)) - 1] > 0


CHECKS = [
    Worked("Test", {1: F(2, 6)}, lambda die: die(6) - 1 >= 4, needs="4+", modifier=-1),
    Worked("Test", {1: F(5, 6)}, lambda die: die(6) != 1, needs=2, modifier=3),
    Worked("Test", {0: 1}, lambda die: die(6) - 1 >= 6, needs=6, modifier=-1),
    Worked("Medic", {1: F(3, 6)}, lambda die: die(6) >= 4, needs=4),
    Worked("Check", {1: F(26, 36)}, check(8), characteristic=8),
    Worked("Check", {1: F(35, 36)}, check(12), characteristic=12),
    Worked("Check", {1: F(1, 36)}, check(1), characteristic=7, modifier=-6),
    Worked("Check", {1: rerolled(F(21, 36))}, twice(check(7)), characteristic=7, reroll=True),
    Worked("Fear", {1: F(21, 36)}, check(7), characteristic=8),
    Worked("Leadership Check", {1: F(15, 36)}, check(6), leadership=8, fear=2),
    Worked("Panic", {1: F(21, 36)}, check(7), leadership=8, modifier=-1),
    Worked("Combat result", {1: F(10, 36)}, check(5), leadership=8, lost_by=2, fear=1),
    Worked("Aflame", {1: F(10, 36)}, check(5), leadership=8, lost_by=2),
    Worked("Cool Check", {1: F(21, 36)}, check(7), cool=7),
    Worked("Pinning", {1: F(15, 36)}, check(6), cool=7, modifier=-2, heavy=True),
    Worked("Stun", {1: F(15, 36)}, check(6), cool=7, modifier=-1),
    Worked("Suppressive", {1: F(6, 36)}, check(4), cool=7, modifier=-2, fear=1),
    Worked("Failed Charge", {1: F(26, 36)}, check(8), cool=8),
    Worked("Heavy Sub-Type", {1: F(30, 36)}, check(9), cool=8),
    Worked("Willpower Check", {1: F(30, 36)}, check(9), willpower=9),
    Worked("Force", {1: F(33, 36)}, check(10), willpower=10),
    Worked("Focus Roll", {1: F(15, 30)}, focus(0), initiative=5, enemy_initiative=5),
    # Two behind: 6 throws win, 4 tie and 26 lose.
    Worked(
        "Focus Roll",
        {1: F(6, 6 + 26)},
        focus(-2),
        initiative=6,
        enemy_initiative=5,
        modifier=-1,
        enemy_duellists_edge=1,
        enemy_modifier=1,
    ),
    Worked("Focus Roll", {1: 1}, focus(5), initiative=6, enemy_initiative=1),
    Worked("Duellist's Edge", {1: F(21, 21 + 10)}, focus(1), initiative=5, enemy_initiative=5),
]


def charge(bonus):
    return lambda die: max(die(6), die(6)) + bonus


MOVEMENT = [
    # At -3 a higher die of 3 or less adds nothing to the set-up move.
    Worked("Charge", {3: F(9, 36)}, lambda die: 3 + max(0, charge(-3)(die)), modifier=-3),
    Worked("Charge", {3 + 1: F(1, 36), 3 + 6: F(11, 36)}, charge(3)),
    Worked("Charge", {1: 1 - F(4, 6) ** 2}, lambda die: charge(3)(die) >= 7.5, distance=7.5),
    Worked("Charge", {6: F(11, 36)}, charge(0), disordered=True),
    Worked(
        "Charge",
        {1: rerolled(F(11, 36))},
        twice(lambda die: charge(3)(die) >= 9),
        distance=9,
        reroll=True,
    ),
    *(
        Worked("Charge", {set_up + 6: F(11, 36)}, charge(set_up), move=total - 4, initiative=4)
        for set_up, totals in enumerate([(5, 6), (7, 9), (10, 11), (12, 13), (14, 19), (20, 30)], 1)
        for total in totals
    ),
    Worked("Fast", {3 + 6 + 2: F(11, 36)}, charge(3 + 2), fast=2),
    Worked("Rush", {7 + 4 + 2: 1}, always(13), move=7, initiative=4, fast=2),
    Worked("Scatter", {0: 0, 6: F(1, 6)}, lambda die: die(6)),
    Worked("Scatter", {1: F(2, 6)}, lambda die: die(6) <= 2, distance=2),
    Worked(
        "Barrage",
        {0: F(2, 6), 7: F(4, 6) * F(6, 36)},
        lambda die: 0 if die(6) <= 2 else two(die),
        barrage=2,
    ),
    Worked("Barrage", {0: F(1, 6)}, lambda die: 0 if die(6) == 1 else die(6), hit_faces=1),
]


def risk(die):
    first, second = die(6), die(6)
    return 0 if first != second else 2 if first in (1, 6) else 1


def fails_a_4(die):
    return die(6) < 4


def explosion_wound(die):
    """Strength 8 against Toughness 7, a 3+ save and Feel No Pain (5+)."""
    return die(6) >= 3 and die(6) < 3 and die(6) < 5


DAMAGE = [
    Worked("Perils of the Warp", {13 - 12: 1}, always(1), willpower=12, doubled=1),
    Worked("Perils of the Warp", {0: 1}, always(0), willpower=14, doubled=1),
    Worked(
        "Dangerous Terrain Test",
        {2: (F(1, 6) * F(3, 6)) ** 2},
        lambda die: sum(die(6) == 1 and fails_a_4(die) for _ in range(2)),
        models=2,
        invulnerable=4,
    ),
    Worked("Move Through Cover", {0: 1}, always(0), models=10),
    Worked("Risk of Perils", {0: F(30, 36), 1: F(4, 36), 2: F(2, 36)}, risk),
    Worked(
        "Perils of the Warp",
        {0: F(4, 6), 13 - 9: F(2, 6)},
        lambda die: 4 if die(6) in (1, 6) else 0,
        willpower=9,
    ),
    Worked(
        "Perils of the Warp",
        {3: F(3, 6) ** 3},
        lambda die: each(die, 3, fails_a_4),
        willpower=10,
        invulnerable=4,
        doubled=6,
    ),
    Worked("Perils of the Warp", {0: 1}, always(0), willpower=7, doubled=3),
    Worked(
        "Overload",
        {2: F(2, 6) ** 2},
        lambda die: (die(6) <= 2) + (die(6) <= 2),
        dice=2,
        overload=2,
    ),
    Worked("Shock", {1: 1 - F(4, 6) ** 2}, lambda die: max(die(6), die(6)) >= 5, dice=2),
    Worked(
        "Explodes", {0: F(4, 6), 5: F(2, 6)}, lambda d: 5 * (d(6) >= 5), needs="5+", hull_points=5
    ),
    Worked(
        "Explodes",
        {3: F(1, 6) * (F(4, 6) * F(2, 6) * F(4, 6)) ** 3},
        lambda die: each(die, 3, explosion_wound) if die(6) == 6 else 0,
        needs=6,
        hull_points=3,
        toughness=7,
        save=3,
        invulnerable=5,
        feel_no_pain=5,
    ),
    Worked("Repair Test", {1: F(1, 6)}, lambda die: die(6) == 6),
    Worked(
        "Auto-Repair",
        {0: F(1, 8), 1: F(3, 8), 2: F(3 + 1, 8)},
        lambda die: min(2, sum(die(6) >= 4 for _ in range(3))),
        needs="4+",
        turns=3,
        statuses=2,
    ),
]

WORKED = CHECKS + MOVEMENT + DAMAGE


@pytest.mark.parametrize("worked", WORKED, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)


def test_every_roll_is_worked_and_has_its_own_name():
    check_coverage(rolls, WORKED)


def test_each_value_has_its_range_and_its_usual_setting():
    checked = ("characteristic", "cool", "leadership", "willpower")
    of_its_rule = ("Aflame", "aflame"), ("Fast", "fast"), ("Fear", "fear")
    values = {
        **dict.fromkeys((*checked, "initiative", "enemy_initiative", "toughness"), Value(1, 20)),
        **dict.fromkeys(("barrage", "dice", "hull_points", "lost_by", "models"), COUNT),
        **dict.fromkeys(("aflame", "fast", "fear"), BONUS),
        **dict.fromkeys(("duellists_edge", "enemy_duellists_edge"), BONUS),
        **dict.fromkeys((*of_its_rule, ("Duellist's Edge", "duellists_edge")), Value(0, 10, 1)),
        **dict.fromkeys((("Charge", "initiative"), ("Fast", "initiative")), Value(0, 10, 4)),
        "move": Value(1, 100, 7),
        "enemy_modifier": Value(-12, 12, 0),
        "needs": Value(2, 6, 6),
        "doubled": Value(1, 6),
        "overload": Value(1, 6, 1),
        "statuses": Value(1, 3, 1),
    }
    check_rolls("horus-heresy-3", values)


def test_odd_values_give_a_result_or_an_input_error():
    check_odd_values(rolls, WORKED)


@pytest.mark.parametrize("initiative", range(1, 13))
def test_a_tied_focus_roll_starts_afresh(initiative):
    margin = played(lambda die: initiative + die(6) - (6 + die(6)))
    wins = roll(rolls, "Focus Roll", initiative=initiative, enemy_initiative=6)[1]
    assert wins == margin.at_least(1) + margin[0] * wins


@pytest.mark.parametrize("save", ["save", "invulnerable", "feel_no_pain"])
def test_a_save_against_an_explosion_needs_a_toughness(save):
    with pytest.raises(InputError, match="toughness: is missing"):
        roll(rolls, "Explodes", needs=6, hull_points=4, **{save: 3})


@pytest.mark.parametrize(
    ("printed", "procedure"),
    [
        ("Auto-repair (4+)", "Auto-Repair"),
        ("Explodes (6+)", "Explodes"),
        ("Duellist\u2019s Edge (2)", "Duellist's Edge"),
    ],
)
def test_a_listed_roll_is_read_and_said_to_be_left_out(printed, procedure):
    listed = rulebook(rolls).read(printed)
    assert [clause.value.split(" is a roll")[0] for clause in listed.clauses] == [procedure]
