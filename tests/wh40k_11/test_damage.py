"""Saves, and the order of the modifiers to Damage."""

from fractions import Fraction

import pytest

from modern_shots import SIXTH, either, model, on, says, squad, sure, sure_critical, unit
from pooled_shots import dealt, duel, fight, saves

CLOSE = {"half_range": True}
ALLOCATED = "Reading (Devastating Wounds are allocated)"


def devastated(*against, rules=()):
    rules = ("Devastating Wounds", *rules)
    return duel(*rules, make=sure_critical, damage=4, against=against, given=CLOSE)


def test_melta_is_added_before_halving():
    assert dealt("Melta 2", damage=5, against=["Half Damage"], given=CLOSE) == {4: 1}  # 7 / 2


def test_damage_is_multiplied_added_to_divided_and_then_subtracted_from():
    lost = dealt("Double Damage", "+3 Damage", damage=3, against=["-1 Damage", "Half Damage"])
    assert lost == {4: 1}  # (3 * 2 + 3) / 2 - 1, rounded up


def test_damage_that_is_set_to_zero_is_final():
    assert dealt("Melta 2", against=["Set Damage to 0"], given=CLOSE) == {0: 1}
    assert dealt("Melta 2", against=["Negate One Attack"], given=CLOSE) == {0: 1}
    assert dealt("Melta 2", damage=5, against=["Set Damage to 1"], given=CLOSE) == {3: 1}


def test_an_attack_is_negated_with_the_saves_in_view():
    target = squad(model(save=4), rules=["Negate One Attack (on allocation)"])
    assert fight(sure(count=2), target).wounds_lost == either(Fraction(1, 2) ** 2)


@pytest.mark.parametrize(
    ("rule", "reduced"),
    [
        ("-1 Damage", 3),
        ("Half Damage", 2),
        ("Set Damage to 1", 1),
        ("Negate One Attack (on allocation)", 0),
    ],
)
def test_devastating_wounds_are_not_allocated_unless_so_read(rule, reduced):
    assert devastated(rule).wounds_lost == {4: 1}
    assert says(devastated(rule), ALLOCATED)
    assert devastated(rule, ALLOCATED).wounds_lost == {reduced: 1}


def test_melta_and_rules_against_attacks_change_devastating_wounds():
    assert devastated("-1 Damage (against attacks)", rules=["Melta 2"]).wounds_lost == {
        4 + 2 - 1: 1
    }


def test_modifiers_to_a_save_have_no_cap_but_a_one_fails():
    assert saves(save=5, against=["+2 to Saves"]) == on(3)
    assert saves(invulnerable=5, against=["+2 to Invulnerable Saves"]) == on(3)
    assert saves(save=2, against=["+2 to Saves"]) == on(2)


def test_a_plus_always_improves():
    assert saves("+1 AP", ap=-2, save=2) == on(5)
    assert saves("-1 Sv", save=3) == on(4)


def test_command_reroll_takes_one_die_of_several():
    lost = dealt(granted=["Command Re-roll (damage)"], damage="2D6")
    assert lost[2] == Fraction(1, 36) * SIXTH  # only a double 1 keeps a 1
    assert lost[12] == Fraction(1, 36)  # no total below 7 holds a 6
    assert lost[11] == Fraction(2, 36) + Fraction(2, 36) * SIXTH  # 5 and 6, or 5 and 1 and a 6


def test_each_copy_keeps_its_own_damage_reroll_when_saves_are_sorted():
    guns = unit(sure("Re-roll Damage (single)", count=2, damage="D2"))
    result = fight(guns, squad(model(), model(save=2)))
    assert result.wounds_lost[4] == Fraction(3, 4) ** 2


@pytest.mark.parametrize(("rule", "lost"), [("+1 Damage", 5), ("+D3 Damage", 7), ("-2 Damage", 4)])
def test_a_target_may_add_to_devastating_wounds_but_not_take_from_them(rule, lost):
    assert max(devastated(rule).wounds_lost) == lost
