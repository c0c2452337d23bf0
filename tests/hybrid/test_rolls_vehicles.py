"""The hybrid's rolls for vehicles, by hand and a die at a time."""

from fractions import Fraction as F

import pytest

from hybrid.plays import d3_on, hit, hits_of_a_d6, holds
from mathhammer_rules.hybrid import rolls
from worked_rolls import (
    Worked,
    always,
    each,
    two,
)


def table(on_1, on_2_to_5, on_6):
    return lambda die: {1: on_1, 6: on_6}.get(die(6), on_2_to_5)(die)


def ram(dice, wounds):
    return lambda die: hit(4, 3)(die) and min(wounds, sum(die(6) for _ in range(dice)))


def thunderblitz(light, heavy):
    return table(always(0), hits_of_a_d6(light), lambda die: each(die, two(die), heavy))


def stomps(count, models, wounds, lost_to_a_hit):
    one = table(always(0), lambda die: each(die, models, lost_to_a_hit), always(models * wounds))
    return lambda die: each(die, count or die(3), one)


def death_blast(titanic):
    def play(die):
        face = die(6)
        return die(6) + 3 if face == 1 else die(6) + 6 if face < titanic else two(die) + 6

    return play


HULL = {"strength": 8, "toughness": 8, "save": 3, "wounds": 10}
VEHICLES = [
    Worked("Death or Glory", {1: F(3, 6) * F(2, 6)}, hit(4, 3), **HULL),
    *(
        Worked(
            "Thunderblitz",
            {12: F(1, 6) * F(1, 36) * F(7 - heavy, 6) ** 12},
            thunderblitz(hit(light), hit(heavy)),
            toughness=toughness,
        )
        for toughness, light, heavy in ((6, 4, 3), (10, 5, 4))
    ),
    Worked(
        "Stomp attack",
        {1: F(4, 6) * F(3, 6), 2: F(1, 6)},
        stomps(1, 1, 2, hit(4)),
        models=1,
        wounds=2,
        toughness=6,
        stomps=1,
    ),
    Worked("Transport", {2: F(1, 36)}, lambda die: (die(6) == 1) + (die(6) == 1), models=2),
    Worked("Transport", {1: F(3, 6)}, lambda die: die(6) <= 3, zooming=True),
    Worked(
        "Transport",
        {0: F(3, 6) ** 2, 6: (F(3, 6) * F(1, 3)) ** 2},
        lambda die: d3_on(3)(die) + d3_on(3)(die),
        models=2,
        super_heavy=True,
    ),
    Worked("Tank Shock", {1: F(5, 6)}, holds(7, 2), leadership=7, models_lost=2),
    Worked("Tank Shock", {0: 1}, always(0), leadership=10, falling_back=True),
    Worked(
        "Death or Glory",
        {3: F(3, 6) * F(1, 3)},
        lambda die: hit(4)(die) and die(3),
        **HULL,
        ap=-4,
        damage="D3",
    ),
    Worked("Ram", {6: F(3, 6) * F(2, 6) * F(1, 6)}, ram(1, 10), **HULL),
    Worked(
        "Ram",
        {10: F(1, 6) + F(4, 6) * F(3, 6) * F(2, 6) * F(6, 36)},
        table(ram(1, 10), ram(2, 10), always(10)),
        **HULL,
        thunderblitz=True,
    ),
    # Strength 10 is Instant Death to Toughness 4, and denies Feel No Pain.
    Worked(
        "Thunderblitz",
        {12: F(1, 6) * F(1, 36) * (F(5, 6) * F(5, 6)) ** 12},
        thunderblitz(hit(3, 4, 5), hit(2, 6)),
        toughness=4,
        save=2,
        feel_no_pain=5,
    ),
    Worked(
        "Thunderblitz",
        {12: F(1, 6) * F(1, 36) * (F(5, 6) * F(3, 6)) ** 12},
        thunderblitz(hit(3, 6), hit(2, 4)),
        toughness=4,
        save=2,
        old_ap=False,
    ),
    Worked("Stomp", {1: F(1, 6), 2: F(4, 6), 6: F(1, 6)}, table(*map(always, (1, 2, 6)))),
    Worked(
        "Stomp attack",
        {12: F(1, 3) * F(1, 6) ** 3},
        stomps(None, 2, 2, hit(3, 5)),
        models=2,
        wounds=2,
        toughness=4,
        save=3,
    ),
    Worked(
        "Stomp attack",
        {3: F(1, 6) + F(4, 6) * F(5, 6)},
        stomps(1, 1, 3, lambda die: 3 * hit(2)(die)),
        models=1,
        wounds=3,
        toughness=3,
        stomps=1,
    ),
    Worked("Catastrophic Damage", {4: F(1, 36), 18: F(3, 6) * F(1, 36)}, death_blast(4)),
    Worked("Catastrophic Damage", {18: F(4, 6) * F(1, 36)}, death_blast(3), titanic="3+"),
    Worked("Invincible Behemoth", {1: F(1, 3), 3: F(1, 3)}, lambda die: die(3)),
]


@pytest.mark.parametrize("worked", VEHICLES, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)
