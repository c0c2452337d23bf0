"""Saving throws: armour, AP, cover and invulnerable saves."""

import pytest

from modern_shots import (
    HIT,
    SIXTH,
    WOUND,
    duel,
    fight,
    harms,
    model,
    on,
    saves,
    says,
    squad,
    sure,
)

COVER = {"cover": True}


@pytest.mark.parametrize(("save", "ap", "needs"), [(2, 0, 2), (3, -1, 4), (3, -3, 6), ("5+", 0, 5)])
def test_ap_is_taken_from_the_armour_roll(save, ap, needs):
    assert saves(save=save, ap=ap) == on(needs)


def test_a_save_that_needs_seven_always_fails():
    assert saves(save=3, ap=-4) == saves(save=7) == saves(save="-") == 0


def test_a_natural_one_never_saves():
    assert saves(save=2, against=["+1 to Saves"]) == on(2)


def test_a_positive_ap_is_read_as_its_negative_and_noted():
    result = duel(save=3, ap=2)
    assert result.wounds_lost[1] == HIT * WOUND * (1 - on(5))
    assert says(result, "read as -2")


def test_the_better_of_armour_and_invulnerable_is_used():
    assert saves(save=2, invulnerable=4, ap=-1) == on(3)
    assert saves(save=2, invulnerable=4, ap=-3) == on(4)


def test_an_invulnerable_save_ignores_ap_and_cover():
    assert saves(ap=-6, against=["Invulnerable Save 5+"], given=COVER) == on(5)


def test_the_best_of_several_invulnerable_saves_is_used():
    assert saves(invulnerable=5, against=["Invulnerable 6+", "Invulnerable 4+"]) == on(4)
    assert saves(invulnerable=4, against=["Invulnerable 6+"]) == on(4)


def test_an_invulnerable_save_may_be_against_shots_only():
    against = ["Invulnerable Save 5+ (ranged)"]
    assert saves(against=against) == on(5)
    assert saves(against=against, melee=True) == 0


@pytest.mark.parametrize(
    ("save", "ap", "needs"), [(3, 0, 3), (3, -1, 3), (2, -2, 3), (4, 0, 3), (5, -1, 5), (7, 0, 6)]
)
def test_cover_is_plus_one_but_for_good_armour_against_no_ap(save, ap, needs):
    assert saves(save=save, ap=ap, given=COVER) == on(needs)
    assert saves(save=save, ap=ap, against=["Benefit of Cover"]) == on(needs)


def test_the_exception_to_cover_reads_the_modified_characteristics():
    assert saves(save=3, ap=-1, against=["Worsen AP (1)"], given=COVER) == on(3)
    assert saves(save=4, against=["Improve Save (1)"], given=COVER) == on(3)


def test_cover_is_no_help_in_melee_or_with_no_save():
    assert saves(save=4, melee=True, given=COVER) == on(4)
    assert saves(given=COVER) == 0


def test_cover_never_counts_twice():
    against = ["Benefit of Cover", "Smokescreen", "Go to Ground"]
    assert saves(save=3, ap=-2, against=against, given=COVER) == on(4)


def test_ignores_cover_removes_it_from_every_source_but_leaves_stealth():
    chance = harms("Ignores Cover", save=4, against=["Smokescreen"], given=COVER)
    assert chance == on(4) * WOUND * (1 - on(4))


def test_cover_may_be_held_by_one_group_only():
    target = squad(model(save=5, wounds=1), model("Cover", save=5, wounds=1))
    assert fight(sure(count=2), target).chance_destroyed == (1 - on(5)) * (1 - on(4))


def test_a_bonus_to_saves_shares_the_cap_with_cover():
    assert saves(save=5, against=["+1 to Saves"], given=COVER) == on(4)


def test_the_cap_on_a_save_applies_after_ap():
    result = duel(make=sure, save=4, ap=-1, against=["+1 to Saves"], given=COVER)
    assert result.wounds_lost[0] == on(3)  # 1 + 1 - 1
    assert says(result, "applies after AP")


def test_penalties_to_a_save_have_no_cap():
    assert saves("-2 to Saves", save=2, ap=-1) == on(5)


def test_a_bonus_to_armour_leaves_the_invulnerable_save_and_says_so():
    result = duel(make=sure, invulnerable=5, against=["+1 to Saves"])
    assert result.wounds_lost[0] == on(5)
    assert says(result, "for armour only")


def test_an_invulnerable_save_gains_one_at_most():
    assert saves(invulnerable=5, against=["+2 to Invulnerable Saves"]) == on(4)


def test_ap_is_improved_and_worsened():
    assert saves("Improve AP (1)", "Improve AP by 1", save=2, ap=-1) == on(5)
    assert saves(save=3, ap=-2, against=["Worsen AP (1)"]) == on(4)


def test_worsened_ap_stops_at_zero_after_summing():
    assert saves(save=4, against=["Worsen AP (1)"]) == on(4)
    assert saves("Improve AP (1)", save=4, against=["Worsen AP (1)"]) == on(4)


def test_ap_is_set_before_it_is_modified():
    assert saves("Set AP to -3", save=2, ap=-1, against=["Worsen AP (1)"]) == on(4)


def test_worsened_ap_can_be_ignored():
    assert saves("Ignore AP Modifiers", save=3, ap=-2, against=["Worsen AP (1)"]) == on(5)


def test_a_critical_wound_may_have_better_ap():
    ordinary = 2 * SIXTH * (1 - on(3))
    improved = harms("Improve AP (2) (on critical wound)", save=3)
    assert improved == HIT * (ordinary + SIXTH * (1 - on(5)))
    assert harms("Set AP to -4 (on critical wound)", save=3) == HIT * (ordinary + SIXTH)


def test_the_save_characteristic_is_set_and_then_modified():
    assert saves(save=5, against=["Set Save to 3+"]) == on(3)
    assert saves("Worsen Save (1)", save=5, against=["Set Save to 3+"]) == on(4)


def test_the_save_characteristic_is_outside_the_cap_and_two_up_at_best():
    assert saves(save=6, against=["Improve Save (2)"], given=COVER) == on(3)
    assert saves(save=2, ap=-1, against=["Improve Save (1)"]) == on(3)


def test_a_save_of_none_cannot_be_modified():
    assert saves(against=["Improve Save (2)", "+1 to Saves"]) == 0


def test_saves_are_rolled_again_if_they_are_ones_or_if_they_fail():
    fails = 1 - on(5)
    ones, failures = 3 * SIXTH + SIXTH * fails, fails * fails
    assert harms(save=5, against=["Re-roll Saves (1s)"]) == HIT * WOUND * ones
    assert harms(save=5, against=["Re-roll Saves (failed)"]) == HIT * WOUND * failures
