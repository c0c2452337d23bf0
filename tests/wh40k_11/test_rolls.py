"""The dice procedures of `roll`."""

from fractions import Fraction

import pytest

from mathhammer import InputError, roll
from modern_shots import SIXTH, binomial, either, rerolled

THIRD = Fraction(1, 3)


def rolled(name, **values):
    return roll("wh40k-11", name, **values)


def reaches(needs):
    return Fraction(sum(6 - abs(total - 7) for total in range(needs, 13)), 36)


def test_a_leadership_roll_is_passed_on_the_leadership_or_more():
    assert rolled("Leadership roll", leadership="7+", modifier=-1) == either(reaches(8))


def test_battle_shock_is_owed_at_exactly_half_strength_and_while_it_lasts():
    unit = {"leadership": 7, "starting_strength": 10}
    assert rolled("Battle-shock", left=5, **unit) == either(Fraction(21, 36))
    assert rolled("Battle-shock", left=6, **unit) == {1: 1}
    assert rolled("Battle-shock", left=6, battle_shocked=True, **unit) == either(Fraction(21, 36))
    with pytest.raises(InputError, match="give both"):
        rolled("Battle-shock", **unit)


def test_a_charge_must_cover_the_whole_gap():
    assert rolled("Charge", distance=7) == either(reaches(7))
    assert rolled("Charge", distance="8.1", reroll=True) == either(rerolled(Fraction(5, 18)))


def test_a_charge_roll_is_twelve_at_most():
    assert rolled("Charge", modifier=2)[12] == reaches(10)
    assert rolled("Charge", distance=13, modifier=2) == {0: 1}


def test_into_the_fray_is_six_at_most():
    assert rolled("Heroic Intervention", distance=7) == either(reaches(7))
    assert rolled("Heroic Intervention", into_the_fray=True)[6] == reaches(6)


def test_a_hazard_roll_fails_on_one_or_two():
    assert rolled("Hazardous", weapons=3) == binomial(3, THIRD)
    assert rolled("Hazardous", monster_or_vehicle=True) == either(THIRD, 3)
    assert rolled("Hazardous", reroll=True, feel_no_pain=4) == either(THIRD**2 / 2)


@pytest.mark.parametrize("name", ["Desperate Escape", "Combat Disembark", "Emergency Disembark"])
def test_escaping_is_a_hazard_roll_for_each_model(name):
    assert rolled(name, models=4) == binomial(4, THIRD)


def test_explosives_are_six_dice():
    assert rolled("Explosives") == binomial(6, Fraction(1, 2))


def test_crushing_impact_harms_both_sides_by_six_at_most():
    assert rolled("Crushing Impact", toughness=7)[6] == 7 * THIRD**6 * (1 - THIRD) + THIRD**7
    assert rolled("Crushing Impact", toughness=5, own=True) == binomial(5, SIXTH)


def test_a_leadership_roll_has_no_modifier_unless_it_is_given():
    assert rolled("Leadership roll", leadership=7) == either(reaches(7))


def test_a_modified_charge_roll_never_goes_below_one():
    assert rolled("Charge", modifier=-2)[1] == 1 - reaches(4)
