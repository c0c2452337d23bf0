"""Mixed units, leaders, damaged targets, and several units attacking in turn."""

import pytest

from mathhammer import InputError
from modern_shots import (
    HIT,
    WOUND,
    binomial,
    either,
    fight,
    leader,
    model,
    on,
    says,
    squad,
    staged,
    sure,
    sure_critical,
    unit,
    weapon,
)

GUARD = model(wounds=1)
FLAMER = weapon("Torrent")


def test_groups_take_attacks_in_the_order_listed_each_on_its_own_save():
    result = fight(sure(count=2), squad(model(wounds=1, save=3), model(wounds=1, save=6)))
    first, second = 1 - on(3), 1 - on(6)
    assert result.models_slain == {
        0: (1 - first) ** 2,
        1: first * (1 - second) + (1 - first) * first,
        2: first * second,
    }
    assert says(result, "take attacks in the order listed")


def test_a_mixed_unit_is_wounded_against_its_highest_toughness():
    result = fight(FLAMER, squad(model(toughness=3), model(toughness=5)))
    assert result.wounds_lost == either(on(5))
    assert says(result, "mixed Toughness")


def test_toughness_holds_when_the_toughest_model_dies():
    target = squad(model(toughness=5, wounds=1), model(toughness=3, wounds=1))
    assert fight(unit(sure(), FLAMER), target).chance_destroyed == on(5)
    assert fight([sure(), FLAMER], target).chance_destroyed == on(3)


def test_a_models_own_bonus_counts_towards_the_highest_toughness():
    assert fight(FLAMER, squad(model(), model("+1 Toughness"))).wounds_lost == either(on(5))


def test_the_wounded_model_of_a_group_goes_first():
    result = fight(sure(damage=2, count=2), model(count=2, wounds=3, wounds_lost=2))
    assert result.models_slain == {1: 1}
    assert result.wounds_lost == {1 + 2: 1}


def test_a_wounded_model_listed_late_is_pointed_out():
    result = fight(sure(), squad(model(wounds=2), model(wounds=2, wounds_lost=1)))
    assert result.models_slain == {0: 1}
    assert says(result, "A wounded model is not listed first")


def test_a_model_cannot_have_lost_all_its_wounds():
    with pytest.raises(InputError, match="wounds_lost"):
        fight(sure(), model(wounds=2, wounds_lost=2))


@pytest.mark.parametrize("captain", [leader(wounds=1), model("Leader", wounds=1)])
def test_a_leader_takes_attacks_last_wherever_it_is_listed(captain):
    result = fight(weapon("Torrent", attacks=2), squad(captain, GUARD))
    assert result.events == {"leader_slain": WOUND**2, "leader_1_slain": WOUND**2}
    assert says(result, "with leaders last")


def test_the_leader_rule_on_a_led_unit_leaves_its_bodyguard_a_bodyguard():
    target = squad(leader(wounds=1, toughness=8), GUARD, rules=["Leader"])
    result = fight(FLAMER, target)
    assert result.models_slain == either(WOUND)
    assert result.events == {"leader_slain": 0, "leader_1_slain": 0}


def test_a_character_that_is_not_attached_has_no_protection():
    result = fight(sure("Precision"), squad(model(wounds=1, keywords=["Character"]), model()))
    assert result.models_slain == {1: 1}
    assert result.events == {}
    assert says(result, "Precision changes nothing")


def test_leftover_attacks_meet_the_bodyguards_toughness_and_the_leaders_save():
    target = squad(GUARD, leader(toughness=8, save=3, wounds=1))
    assert fight(unit(sure(), FLAMER), target).events["leader_slain"] == WOUND * (1 - on(3))


def test_the_next_unit_meets_the_leaders_own_toughness():
    result = fight([FLAMER, FLAMER], squad(GUARD, leader(toughness=8, wounds=1)))
    assert result.models_slain == {
        0: (1 - WOUND) ** 2,
        1: WOUND * (1 - on(6)) + (1 - WOUND) * WOUND,
        2: WOUND * on(6),
    }
    assert says(result, "Units attack in the order listed")


def test_precision_wounds_against_the_bodyguard_and_is_saved_by_the_leader():
    target = squad(model(toughness=3), leader(toughness=8, save=3, wounds=1))
    result = fight(weapon("Precision"), target)
    assert result.events["leader_slain"] == HIT * on(3) * (1 - on(3))
    assert says(result, "Precision attacks go to the leaders")


def test_precision_turns_to_the_bodyguard_once_the_leader_is_slain():
    result = fight(sure("Precision", count=2), squad(model(), leader(wounds=1)))
    assert (result.models_slain, result.wounds_lost) == ({1: 1}, {2: 1})


def test_other_attacks_pass_over_a_leader_wounded_by_precision():
    result = fight(unit(sure("Precision"), sure()), squad(model(), leader(wounds=2)))
    assert result.events["leader_slain"] == 0


@pytest.mark.parametrize("rule", ["Devastating Wounds", "Mortal Wounds 1 on Critical Wound"])
def test_the_mortal_wounds_of_a_precision_attack_go_to_the_leader(rule):
    result = fight(sure_critical("Precision", rule), squad(model(), leader(wounds=1, save=2)))
    assert result.events["leader_slain"] == 1


def test_precision_may_need_a_critical_wound():
    attack = weapon("Precision (on critical wound)")
    assert fight(attack, squad(model(), leader(wounds=1))).events["leader_slain"] == HIT * on(6)


def test_epic_challenge_is_precision_in_melee():
    target = squad(model(), leader(wounds=1))
    assert fight(sure("Epic Challenge", melee=True), target).events["leader_slain"] == 1
    assert fight(sure("Epic Challenge"), target).events["leader_slain"] == 0


@pytest.mark.parametrize("leaders", [[leader(wounds=1)] * 2, [leader(wounds=1, count=2)]])
def test_each_leader_has_an_event(leaders):
    result = fight(weapon("Torrent", "Precision", attacks=2), squad(model(), *leaders))
    assert result.events == {
        "leader_slain": 1 - (1 - WOUND) ** 2,
        "leader_1_slain": 1 - (1 - WOUND) ** 2,
        "leader_2_slain": WOUND**2,
    }


def test_a_unit_has_the_keywords_of_its_leader():
    target = squad(model(), leader(keywords=["Psyker"]))
    assert fight(weapon("Anti-Psyker 2+"), target).wounds_lost == either(HIT * on(2))
    assert fight(weapon("Anti-Character 3+"), target).wounds_lost == either(HIT * on(3))


def test_a_keyword_outlives_its_bearer_until_the_next_unit():
    target = squad(GUARD, leader(wounds=1, keywords=["Psyker"]))
    sniper, anti = sure("Precision"), weapon("Torrent", "Anti-Psyker 2+")
    assert fight(unit(sniper, anti), target).chance_destroyed == on(2)
    assert fight([sniper, anti], target).chance_destroyed == WOUND


def test_an_ability_while_leading_lasts_until_the_unit_has_finished():
    target = squad(GUARD, leader(wounds=1), rules=["Feel No Pain 4+ (target led)"])
    sniper, felt = sure("Precision"), 1 - on(4)
    assert fight(unit(sniper, sure()), target).chance_destroyed == felt * felt
    assert fight([sniper, sure()], target).chance_destroyed == felt


def test_blast_is_counted_again_for_the_next_unit():
    result = staged([FLAMER, weapon("Torrent", "Blast")], model(count=5, wounds=1))
    assert result.hits == {1 + 1: WOUND, 1 + 2: 1 - WOUND}


def test_stealth_begins_when_the_models_without_it_are_gone():
    target = squad(GUARD, leader("Stealth", wounds=1))
    assert fight(unit(sure(), weapon()), target).chance_destroyed == HIT * WOUND
    assert fight([sure(), weapon()], target).chance_destroyed == on(4) * WOUND


def test_a_units_rules_and_situation_are_its_own():
    first = unit(weapon("Heavy"), rules=["+1 to Wound"], situation={"stationary": True})
    assert fight([first, weapon("Heavy")]).wounds_lost[2] == on(2) * on(3) * HIT * WOUND


def test_attacks_left_when_the_target_is_gone_are_dropped():
    result = fight([weapon("Torrent", attacks=2), FLAMER], GUARD)
    assert result.models_slain == either(1 - binomial(3, WOUND)[0])


def test_the_leader_rule_on_a_target_makes_it_a_character():
    result = fight(weapon("Torrent", "Anti-Character 2+"), squad(rules=["Leader"]))
    assert result.wounds_lost[1] == on(2)


def test_a_models_wounds_stop_at_one():
    assert fight(sure(damage=3), model("-5 Wounds", wounds=2)).wounds_lost == {1: 1}


@pytest.mark.parametrize(("phase", "lost"), [("melee", 1), ("shooting", 2)])
def test_a_unit_with_no_weapons_is_in_the_phase_that_it_gives(phase, lost):
    rules = ["Mortal Wounds 1 (melee)", "Mortal Wounds 2 (ranged)"]
    assert fight(unit(rules=rules, phase=phase)).wounds_lost == {lost: 1}
