"""The hybrid's rolls for harm outside an attack, by hand and a die at a time."""

from fractions import Fraction as F

import pytest

from hybrid.plays import d3_on, hit, hits_of_a_d6, unfelt_on_5
from mathhammer_rules.hybrid import rolls
from worked_rolls import (
    Worked,
    always,
    each,
)


def blaze(turns, one_hit):
    def play(die):
        wounds = 0
        for _ in range(turns):
            if die.settled("goes out", lambda d: d(6) <= 3):
                break
            wounds += each(die, die(3), one_hit)
        return wounds

    return play


def drift(die):
    first, second = die(6), die(6)
    return 0 if first == second else first + second


DAMAGE = [
    *(
        Worked("Hazardous", {3: F(1, 6) * F(1, 3)}, d3_on(1), **{bearer: True})
        for bearer in ("character", "monster")
    ),
    *(
        Worked(
            "No Escape",
            {6: F(1, 6) * (F(3, 6) * F(needs - 1, 6)) ** 6},
            hits_of_a_d6(hit(4, needs)),
            strength=4,
            toughness=4,
            save=4,
            ap=ap,
        )
        for ap, needs in (("-", 4), (-2, 6), (-3, 7), (-4, 7))
    ),
    Worked(
        "Dangerous Terrain",
        {1: F(1, 6) * F(2, 6)},
        lambda die: die(6) == 1 and die(6) < 3,
        save=3,
        invulnerable=5,
    ),
    Worked("Dangerous Terrain", {0: 1}, always(0), move_through_cover=True),
    Worked("Lingering Death", {2: F(1, 36)}, lambda die: (die(6) == 1) + (die(6) == 1), models=2),
    Worked(
        "Hazardous",
        {0: F(25, 36), 2: F(1, 36)},
        lambda die: (die(6) == 1) + (die(6) == 1),
        weapons=2,
        feel_no_pain=5,
    ),
    Worked(
        "Hazardous",
        {6: (F(1, 6) * F(1, 3) * F(4, 6) ** 3) ** 2},
        lambda die: each(die, d3_on(1)(die) + d3_on(1)(die), unfelt_on_5),
        weapons=2,
        vehicle=True,
        feel_no_pain=5,
    ),
    Worked(
        "Soul Blaze",
        {6: (F(3, 6) * F(1, 3) * (F(3, 6) * F(3, 6)) ** 3) ** 2},
        blaze(2, hit(4, 4)),
        toughness=4,
        save=3,
        turns=2,
    ),
    # Unlike in 7th edition, Strength 4 wounds Toughness 7 on a 5, and anything on a 6.
    Worked("Soul Blaze", {3: F(1, 6) * F(2, 6) ** 3}, blaze(1, hit(5)), toughness=7, save=6),
    Worked("Soul Blaze", {3: F(1, 6) * F(1, 6) ** 3}, blaze(1, hit(6)), toughness=8),
    Worked(
        "Soul Blaze", {3: F(1, 6) * F(5, 6) ** 3}, blaze(1, hit(2)), toughness=2, feel_no_pain=5
    ),
    Worked(
        "Soul Blaze",
        {3: F(1, 6) * (F(5, 6) * F(4, 6)) ** 3},
        blaze(1, hit(2, 5)),
        toughness=2,
        feel_no_pain=5,
        instant_death=False,
    ),
    Worked(
        "No Escape",
        {6: F(1, 6) * (F(4, 6) * F(3, 6)) ** 6},
        hits_of_a_d6(hit(3, 4)),
        strength=5,
        toughness=4,
        ap=-2,
        save=3,
        invulnerable=4,
    ),
    Worked(
        "Vortex",
        {0: F(1, 6), 2: F(5, 6) ** 2},
        lambda die: next((turn for turn in range(2) if not drift(die)), 2),
        turns=2,
    ),
    Worked("Vortex drift", {0: F(6, 36), 2: 0, 6: F(4, 36), 7: F(6, 36)}, drift),
    Worked("Warp Mutation", {1: F(5, 6)}, lambda die: die(6) >= 2),
    Worked("It Will Not Die", {1: F(2, 6)}, lambda die: die(6) >= 5),
]


@pytest.mark.parametrize("worked", DAMAGE, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)
