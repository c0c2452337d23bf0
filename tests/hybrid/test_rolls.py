"""What holds for every dice procedure of the hybrid rules."""

import pytest

from declared_values import BONUS, COUNT, ON, SAVE, Value, check_rolls
from hybrid.test_rolls_damage import DAMAGE
from hybrid.test_rolls_morale import MORALE
from hybrid.test_rolls_movement import MOVEMENT
from hybrid.test_rolls_psychic import PSYCHIC
from hybrid.test_rolls_vehicles import HULL, VEHICLES
from mathhammer.errors import InputError
from mathhammer_rules.hybrid import GAME, rolls
from shots import needs_shared
from worked_rolls import (
    check_coverage,
    check_odd_values,
    roll,
    sheet_rolls,
)

WORKED = MORALE + MOVEMENT + PSYCHIC + DAMAGE + VEHICLES


def test_every_roll_is_worked_and_has_its_own_name():
    check_coverage(rolls, WORKED)


def test_each_value_has_its_range_and_its_usual_setting():
    counts = ("kills", "models", "models_left", "weapons", "wounds")
    values = {
        **dict.fromkeys(counts, COUNT),
        **dict.fromkeys(("instant_death", "old_ap", "six_fails"), ON),
        **dict.fromkeys(("strength", "toughness"), Value(1, 40)),
        **dict.fromkeys(("characteristic", "initiative"), Value(0, 20)),
        "enemy_initiative": Value(1, 20),
        ("Sweeping Advance", "initiative"): Value(1, 20),
        ("Crusader", "initiative"): Value(1, 20),
        "leadership": Value(1, 10),
        ("Battle-shock", "leadership"): Value(2, 12),
        "models_lost": Value(0, 100, 0),
        "starting_strength": Value(1, 200),
        "wounds_lost": Value(1, 100, 100),
        "ap": Value(-6, 0, 0),
        "skill": SAVE,
        "cost": Value(2, 24),
        "total": Value(1, 24),
        # The caster is of Level 1, and whoever denies is no Psyker.
        "mastery_level": BONUS,
        "enemy_mastery_level": Value(0, 10, 1),
        ("Psyker", "mastery_level"): Value(0, 10, 1),
        ("Psyker", "enemy_mastery_level"): BONUS,
        "needs": Value(2, 6, 5),
        "stomps": Value(1, 3),
        "titanic": Value(2, 6, 4),
    }
    check_rolls("hybrid", values)


def test_odd_values_give_a_result_or_an_input_error():
    check_odd_values(rolls, WORKED)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("Morale", {"leadership": 7}, "models_lost: is missing"),
        ("Ram", HULL | {"ap": 2}, "ap: should be from -6 to 0"),
        ("Scatter", {"skill": 1}, r"skill: should be a roll from 2\+ to 6\+"),
        (
            "Combat Attrition",
            {"leadership": 7, "models_lost": 3, "models_left": 5, "starting_strength": 7},
            "starting_strength: should be at least 8",
        ),
    ],
)
def test_bad_values_are_explained(name, values, message):
    with pytest.raises(InputError, match=message):
        roll(rolls, name, **values)


@needs_shared
def test_every_roll_of_the_sheet_can_be_listed():
    names = [name for row in sheet_rolls("hybrid") for name in row.split(", ")]
    assert len(names) == 24
    for name in [*names, "It Will Not Die (5+)", "Tank"]:
        assert GAME.rulebook.read(name.replace("(N)", "(2)")).rule.kind == "roll"
