"""Devastating Wounds, mortal wounds that spill, and Hazardous."""

from fractions import Fraction

import pytest

from mathhammer import InputError
from modern_shots import (
    HIT,
    SIXTH,
    WOUND,
    binomial,
    duel,
    either,
    evenly,
    fight,
    harms,
    leader,
    model,
    on,
    says,
    squad,
    sure,
    sure_critical,
    unit,
    weapon,
)


def devastating(*rules, **fields):
    return sure_critical("Devastating Wounds", *rules, **fields)


def losses(*weapons, **fields):
    return fight(unit(*weapons, **fields)).attacker_models_slain


def test_a_devastating_wound_allows_no_save_of_any_kind():
    chance = harms("Devastating Wounds", save=2, invulnerable=2)
    assert chance == HIT * (SIXTH + 2 * SIXTH * (1 - on(2)))


def test_a_devastating_wound_does_not_spill():
    assert fight(devastating(damage=3), model(count=3, wounds=1)).models_slain == {1: 1}


def test_a_devastating_wound_waits_for_the_units_other_weapons():
    result = fight(unit(devastating(damage=3), sure()), model(count=2, wounds=3))
    assert result.wounds_lost == {1 + 2: 1}


def test_a_devastating_wound_does_not_wait_for_the_next_unit():
    result = fight([devastating(damage=3), sure()], model(count=2, wounds=3))
    assert result.wounds_lost == {3 + 1: 1}


def test_a_devastating_wound_waits_for_its_own_weapons_later_attacks():
    target = squad(model(wounds=1), model(wounds=1, save=2))
    # A 4 or 5 slays the first model, so that the held wound meets the armoured one.
    assert fight(devastating(attacks=2), target).chance_destroyed == WOUND


def test_held_wounds_land_in_the_order_of_their_weapons():
    small, large, target = devastating(), devastating(damage=3), model(count=2, wounds=3)
    assert fight(unit(small, large), target).wounds_lost == {1 + 2: 1}
    assert fight(unit(large, small), target).wounds_lost == {3 + 1: 1}


def test_devastating_wounds_land_before_those_that_spill():
    both = devastating("Mortal Wounds 1 on Critical Wound", damage=3)
    result = fight(both, model(count=2, wounds=3))
    assert result.wounds_lost == {3 + 1: 1}
    assert says(result, "Devastating Wounds land before")


def test_damage_modifiers_change_devastating_wounds():
    assert fight(devastating(damage=3), model("-1 Damage")).wounds_lost == {2: 1}
    assert fight(devastating(damage=5), model("Half Damage")).wounds_lost == {3: 1}
    assert fight(devastating("Melta 2"), half_range=True).wounds_lost == {3: 1}


def test_a_held_wound_is_modified_by_the_model_that_it_meets():
    target = squad(model(wounds=1), model("-1 Damage"))
    assert fight(unit(devastating(damage=3), sure()), target).wounds_lost == {1 + 2: 1}


def test_devastating_wounds_are_mortal_for_feel_no_pain():
    result = fight(devastating(damage=2), model("Feel No Pain 5+ (mortal wounds)"))
    assert result.wounds_lost == binomial(2, 1 - on(5))


def test_mortal_wounds_in_addition_land_even_if_the_attack_is_saved():
    result = fight(sure_critical("Mortal Wounds 2 on Critical Wound"), model(save=3))
    assert result.wounds_lost == {2: on(3), 3: 1 - on(3)}


def test_mortal_wounds_in_addition_spill():
    result = fight(sure_critical("Mortal Wounds D3 on Critical Wound"), model(count=5, wounds=1))
    assert result.models_slain == evenly(2, 3, 4)


def test_mortal_wounds_in_addition_land_last():
    attacker = unit(sure_critical("Mortal Wounds 1 on Critical Wound"), sure(damage=3))
    assert fight(attacker, model(count=2, wounds=3)).wounds_lost == {1 + 2 + 1: 1}


def test_damage_modifiers_leave_mortal_wounds_in_addition():
    result = fight(sure_critical("Mortal Wounds 4 on Critical Wound"), model("Set Damage to 0"))
    assert result.wounds_lost == {4: 1}


def test_mortal_wounds_on_a_critical_hit_need_no_wound_roll():
    lost = duel("Mortal Wounds 2 on Critical Hit").wounds_lost
    assert (lost[1], lost[2], lost[3]) == (3 * SIXTH * WOUND, SIXTH * (1 - WOUND), SIXTH * WOUND)


def test_spilling_wounds_meet_each_models_own_feel_no_pain():
    target = squad(model(wounds=1), leader("Feel No Pain 4+", wounds=1))
    assert fight(unit(rules=["Mortal Wounds 3"]), target).chance_destroyed == 1 - on(4) ** 2


def test_a_units_own_mortal_wounds_come_before_its_attacks():
    result = fight(unit(sure(damage=3), rules=["Mortal Wounds 1"]), model(count=2, wounds=3))
    assert result.wounds_lost == {1 + 2: 1}
    assert says(result, "land before their unit's attacks")


def test_a_pool_of_dice_deals_a_mortal_wound_for_each_success_up_to_its_cap():
    free = fight(unit(rules=["Mortal Wounds (3 dice, each 5+)"])).wounds_lost
    capped = fight(unit(rules=["Mortal Wounds (3 dice, each 4+, at most 2)"])).wounds_lost
    assert free == binomial(3, on(5))
    assert capped == {0: Fraction(1, 8), 1: Fraction(3, 8), 2: Fraction(3 + 1, 8)}


@pytest.mark.parametrize(
    ("rule", "by_face"),
    [
        ("Mortal Wounds (on 4+ deal 2)", (0, 0, 0, 2, 2, 2)),
        ("Mortal Wounds (on 2+ deal 1, on 6+ deal 3)", (0, 1, 1, 1, 1, 3)),
        ("Mortal Wounds (on 1 deal 1, on 2+ deal 2, on 5+ deal 4)", (1, 2, 2, 2, 4, 4)),
    ],
)
def test_a_table_of_mortal_wounds_is_read_by_one_die(rule, by_face):
    assert fight(unit(rules=[rule])).wounds_lost == evenly(*by_face)


def test_hazardous_is_one_test_for_each_weapon_and_not_each_attack():
    result = fight(weapon("Hazardous", count=2, attacks=3))
    assert result.attacker_models_slain == binomial(2, SIXTH)
    assert result.wounds_lost == binomial(6, HIT * WOUND)
    assert says(result, "one-wound bearer")


def test_only_a_hazardous_attacker_reports_losses():
    assert "attacker_models_slain" in fight(weapon("Hazardous")).to_dict()["distributions"]
    assert "attacker_models_slain" not in fight(weapon()).to_dict()["distributions"]


def test_a_failed_test_is_three_mortal_wounds_and_no_sure_death():
    assert losses(weapon("Hazardous"), models=[{"wounds": 3}]) == either(SIXTH)
    assert losses(weapon("Hazardous"), models=[{"wounds": 4}]) == {0: 1}
    assert losses(weapon("Hazardous"), models=[{"wounds": 4, "wounds_lost": 1}]) == either(SIXTH)


def test_a_failed_test_does_not_spill():
    bearers = [{"count": 5, "wounds": 1}]
    assert losses(weapon("Hazardous", count=2), models=bearers) == binomial(2, SIXTH)


def test_a_second_failure_goes_to_the_wounded_bearer():
    bearers = [{"count": 2, "wounds": 4}]
    assert losses(weapon("Hazardous", count=2), models=bearers) == either(SIXTH**2)


def test_a_model_with_two_hazardous_weapons_dies_once():
    chance = 1 - (1 - SIXTH) ** 2
    assert losses(weapon("Hazardous", count=2), models=[{"wounds": 2}]) == either(chance)


def test_copies_with_no_bearer_go_one_to_a_model_with_characters_last():
    models = [{"wounds": 5, "character": True}, {"wounds": 2}, {"count": 2, "wounds": 2}]
    assert losses(weapon("Hazardous", count=3), models=models) == binomial(3, SIXTH)


def test_only_a_bearer_suffers():
    models = [{"name": "Trooper", "count": 4, "wounds": 1}, {"name": "Walker", "wounds": 4}]
    assert losses(weapon("Hazardous", bearer="Walker"), models=models) == {0: 1}
    unnamed = fight(unit(weapon("Hazardous"), models=models))
    assert unnamed.attacker_models_slain == either(SIXTH)
    assert says(unnamed, "names no `bearer`")


@pytest.mark.parametrize(("wounds_lost", "slain"), [(0, 1 - (1 - SIXTH) ** 2), (1, 0)])
def test_a_character_suffers_last_unless_it_is_wounded(wounds_lost, slain):
    captain = {"name": "Captain", "wounds": 9, "wounds_lost": wounds_lost, "character": True}
    weapons = weapon("Hazardous", bearer="Captain"), weapon("Hazardous", bearer="Trooper")
    assert losses(*weapons, models=[captain, {"name": "Trooper", "wounds": 1}])[1] == slain


def test_a_bearer_must_be_one_of_the_attackers_models():
    with pytest.raises(InputError, match="Trooper"):
        losses(weapon("Hazardous", bearer="Troper"), models=[{"name": "Trooper", "wounds": 1}])


def test_feel_no_pain_is_rolled_for_each_of_the_three_wounds():
    slain = losses(weapon("Hazardous"), rules=["Feel No Pain 5+"])
    assert slain == either(SIXTH * (1 - on(5) ** 3))


def test_a_psychic_weapons_failed_test_is_a_psychic_attack():
    bearers = [{"wounds": 3, "rules": ["Feel No Pain 4+ (psychic)"]}]
    assert losses(weapon("Hazardous", "Psychic"), models=bearers)[1] == SIXTH * (1 - on(4)) ** 3
    assert losses(weapon("Hazardous"), models=bearers)[1] == SIXTH


def test_hazardous_tests_may_be_rolled_again():
    assert losses(weapon("Hazardous", "Re-roll Hazardous", count=2)) == binomial(2, SIXTH**2)
    once = losses(weapon("Hazardous", count=2), rules=["Command Re-roll (hazardous)"])
    assert once[2] == SIXTH**3


def test_tests_are_owed_when_the_target_is_already_gone():
    result = fight(unit(sure(), weapon("Hazardous")), model(wounds=1))
    assert result.attacker_models_slain == either(SIXTH)


def test_the_losses_of_several_units_add_up():
    result = fight([weapon("Hazardous"), weapon("Hazardous")])
    assert result.attacker_models_slain == binomial(2, SIXTH)
    assert says(result, "Every unit takes its Hazardous tests")


def test_a_weapon_that_does_not_attack_takes_no_test():
    assert losses(weapon(), weapon("Hazardous", melee=True)) == {0: 1}


def test_a_copy_with_no_bearer_passes_over_a_model_that_has_its_hands_full():
    models = [{"name": "Gunner", "wounds": 1}, {"count": 2, "wounds": 1}]
    guns = unit(weapon("Hazardous", count=2, bearer="Gunner"), weapon("Hazardous"), models=models)
    none, one = binomial(3, SIXTH)[0], binomial(3, SIXTH)[1]
    assert fight(guns).attacker_models_slain == {0: none, 1: one, 2: 1 - none - one}
