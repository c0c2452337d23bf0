"""Damage: its modifiers, overkill, and Feel No Pain."""

from fractions import Fraction

import pytest

from modern_shots import (
    binomial,
    dealt,
    duel,
    either,
    evenly,
    fight,
    model,
    on,
    says,
    squad,
    sure,
    sure_critical,
    unit,
)

CLOSE = {"half_range": True}


def test_random_damage_is_rolled_for_each_attack():
    assert dealt(damage="D6+1") == evenly(2, 3, 4, 5, 6, 7)
    assert dealt(damage="D3", count=2) == evenly(2, 3, 3, 4, 4, 4, 5, 5, 6)


def test_damage_is_lost_model_by_model():
    result = fight(sure(count=3, damage=2), model(count=3, wounds=3))
    assert result.models_slain == {1: 1}
    assert result.wounds_lost == {2 + 1 + 2: 1}


def test_the_order_of_weapons_matters():
    light, heavy, target = sure(), sure(damage=3), model(count=2, wounds=3)
    assert fight(unit(light, heavy), target).wounds_lost == {1 + 2: 1}
    result = fight(unit(heavy, light), target)
    assert result.wounds_lost == {3 + 1: 1}
    assert says(result, "weapons are resolved in the order listed")


def test_additions_to_damage_add_up():
    assert dealt("+1 Damage", "+1 Damage", damage=2) == {4: 1}
    assert dealt("+D3 Damage") == evenly(2, 3, 4)


def test_minus_one_damage_stops_at_one():
    assert dealt(damage="D3", against=["-1 Damage"]) == evenly(1, 1, 2)
    assert dealt(damage=4, against=["-1 Damage", "-1 Damage"]) == {2: 1}


def test_halving_rounds_up_and_takes_the_printed_bonus_with_it():
    assert dealt(damage="D6+1", against=["Half Damage"]) == evenly(1, 2, 2, 3, 3, 4)


def test_halving_comes_before_melta():
    assert dealt("Melta 2", damage=5, against=["Half Damage"], given=CLOSE) == {5: 1}  # 2.5 + 2


def test_halving_comes_before_subtracting():
    assert dealt(damage=6, against=["-1 Damage", "Half Damage"]) == {3 - 1: 1}


def test_two_halvings_both_apply():
    result = duel(make=sure, damage=9, against=["Half Damage", "Half Damage"])
    assert result.wounds_lost == {3: 1}  # 2.25
    assert says(result, "rounded once")


def test_damage_is_rounded_once_at_the_end():
    assert dealt("Double Damage", damage=3, against=["Half Damage"]) == {3: 1}


def test_doubling_comes_before_adding():
    assert dealt("+1 Damage", "Double Damage", damage=2) == {2 * 2 + 1: 1}


def test_damage_is_set_to_one_before_melta():
    assert dealt("Melta 2", damage="D6", against=["Set Damage to 1"], given=CLOSE) == {3: 1}


def test_damage_set_to_zero_stays_there_unless_added_to():
    against = ["Set Damage to 0", "-1 Damage"]
    assert dealt(damage=3, against=against) == {0: 1}
    assert dealt("Melta 2", damage=3, against=["Set Damage to 0"], given=CLOSE) == {2: 1}


def test_the_attacker_wins_where_both_sides_set_damage():
    assert dealt("Set Damage to 3", against=["Set Damage to 1"]) == {3: 1}
    assert fight(sure("Set Damage to 3"), model("Set Damage to 1")).wounds_lost == {3: 1}
    assert dealt("Set Damage to 3 (melee)", damage=2, against=["Set Damage to 1"]) == {1: 1}


@pytest.mark.parametrize(
    "rule", ["-1 Damage", "Half Damage", "Set Damage to 2", "Negate One Attack (on allocation)"]
)
def test_what_lowers_damage_can_be_ignored(rule):
    assert dealt("Ignore Modifiers (Damage)", "+1 Damage", damage=4, against=[rule]) == {5: 1}


def test_negating_on_allocation_is_spent_even_if_the_attack_is_saved():
    lost = dealt(count=2, save=4, against=["Negate One Attack (on allocation)"])
    assert lost == either(1 - on(4))  # only the second can harm


@pytest.mark.parametrize("rule", ["Negate One Attack (on failed save)", "Destined by Fate"])
def test_negating_on_a_failed_save_waits_for_the_first_failure(rule):
    result = duel(make=sure, count=2, save=4, against=[rule])
    assert result.wounds_lost == either((1 - on(4)) ** 2)
    assert says(result, "first failed save")


def test_a_negated_attack_keeps_its_melta():
    assert dealt("Melta 2", damage=6, against=["Negate One Attack"], given=CLOSE) == {2: 1}


def test_only_negating_on_allocation_stops_a_devastating_wound():
    devastating = sure_critical("Devastating Wounds", damage=2)
    result = fight(devastating, model("Destined by Fate"))
    assert result.wounds_lost == {2: 1}
    assert says(result, "Devastating Wounds fail no save")
    assert fight(devastating, model("Negate One Attack (on allocation)")).wounds_lost == {0: 1}


def test_each_model_has_its_own_negation_and_a_target_has_one():
    each = model("Negate One Attack", count=2, wounds=1)
    shared = squad(model(count=2, wounds=1), rules=["Negate One Attack"])
    assert fight(sure(count=3), each).models_slain == {1: 1}
    assert fight(sure(count=3), shared).models_slain == {2: 1}


def test_feel_no_pain_is_rolled_for_each_point():
    assert dealt(damage=3, against=["Feel No Pain 5+"]) == binomial(3, 1 - on(5))


def test_feel_no_pain_is_rolled_before_overkill_is_cut():
    assert dealt(damage=3, wounds=1, against=["Feel No Pain 5+"]) == either(1 - on(5) ** 3)


def test_only_the_best_feel_no_pain_is_rolled():
    target = squad(model("Feel No Pain 4+"), rules=["Feel No Pain 6+"])
    assert fight(sure(), target).wounds_lost == either(1 - on(4))


def test_feel_no_pain_comes_after_damage_is_reduced():
    lost = dealt(damage=3, against=["Feel No Pain 4+", "-1 Damage"])
    assert lost == binomial(2, Fraction(1, 2))


@pytest.mark.parametrize("rule", ["Feel No Pain 4+ (mortal wounds)", "Arcane Genetic Alchemy"])
def test_the_best_feel_no_pain_that_applies_is_used_for_each_point(rule):
    both = sure_critical("Mortal Wounds 1 on Critical Wound")
    ordinary, mortal = 1 - on(6), 1 - on(4)
    assert fight(both, model(rule, "Feel No Pain 6+")).wounds_lost[2] == ordinary * mortal


def test_feel_no_pain_may_be_against_psychic_attacks_only():
    against = ["Feel No Pain 4+ (psychic)"]
    assert dealt("Psychic", against=against) == either(1 - on(4))
    assert dealt(against=against) == {1: 1}


def test_more_wounds_take_more_to_slay():
    result = fight(sure(count=3), model("+1 Wounds", count=3, wounds=1))
    assert result.models_slain == {1: 1}
    assert result.wounds_lost == {3: 1}


@pytest.mark.parametrize("needs", [2, 6])
def test_feel_no_pain_runs_from_two_up_to_six_up(needs):
    assert dealt(against=[f"Feel No Pain {needs}+"]) == {0: on(needs), 1: 1 - on(needs)}


def test_rolled_damage_is_at_least_one_before_it_is_modified():
    assert dealt(damage="D3-1") == evenly(1, 1, 2)
    assert dealt("+1 Damage", damage="D3-1") == evenly(2, 2, 3)


@pytest.mark.parametrize(("value", "lost"), [(1, 3), (2, 3), (4, 4)])
def test_an_attacker_ignores_its_own_setting_of_damage_only_if_that_is_lower(value, lost):
    assert dealt(f"Set Damage to {value}", "Ignore Modifiers (Damage)", damage=3) == {lost: 1}


@pytest.mark.parametrize(("rules", "damage"), [([], "D2"), (["+D2 Damage"], 1)])
def test_damage_with_any_die_in_it_is_of_no_one_number(rules, damage):
    shields = ["Invulnerable Save 2+ (vs Damage 1)", "Invulnerable Save 2+ (vs Damage 2)"]
    assert 0 not in dealt(*rules, damage=damage, against=shields)
