"""The abilities in square brackets, and the number of attacks."""

from fractions import Fraction

import pytest

from modern_shots import (
    HIT,
    SIXTH,
    WOUND,
    binomial,
    dealt,
    duel,
    evenly,
    fight,
    harms,
    leader,
    model,
    on,
    says,
    squad,
    staged,
    unit,
    weapon,
)

ORDINARY_HIT = 3 * SIXTH  # 3 to 5
UNSEEN = {"indirect": True}


def attacks_made(*rules, target=None, granted=(), given=None, **fields):
    """Every attack of a Torrent weapon hits, so that its hits count them."""
    attacker = unit(weapon("Torrent", *rules, **fields), rules=granted)
    return staged(attacker, target, **(given or {})).hits


def test_each_weapon_rolls_its_own_attacks():
    assert attacks_made(attacks="D3", count=2) == evenly(2, 3, 3, 4, 4, 4, 5, 5, 6)


def test_added_attacks_are_for_each_weapon_and_add_up():
    assert attacks_made("+1 Attacks", granted=["+1 Attacks"], count=2) == {2 * 3: 1}


def test_a_weapon_keeps_at_least_one_attack():
    assert attacks_made(attacks="D3", target=model("-1 Attacks")) == evenly(1, 1, 2)


def test_a_penalty_to_attacks_takes_from_those_that_blast_adds():
    target = model("-1 Attacks", count=10, wounds=1)
    assert attacks_made("Blast", target=target) == {1 + 2 - 1: 1}


def test_an_extra_attacks_weapon_gains_only_from_its_own_rules():
    sword = weapon("Torrent", melee=True)
    tail = weapon("Torrent", "Extra Attacks", melee=True)
    assert staged(unit(sword, tail, rules=["+2 Attacks"])).hits == {3 + 1: 1}
    assert attacks_made("Extra Attacks", "+1 Attacks", melee=True) == {2: 1}


def test_rapid_fire_adds_to_each_weapon_at_half_range():
    assert attacks_made("Rapid Fire 2", count=2) == {2: 1}
    assert attacks_made("Rapid Fire 2", count=2, given={"half_range": True}) == {2 * 3: 1}


def test_random_rapid_fire_is_rolled_for_each_weapon():
    made = attacks_made("Rapid Fire D3", count=2, given={"half_range": True})
    assert made == evenly(4, 5, 5, 6, 6, 6, 7, 7, 8)


@pytest.mark.parametrize(("models", "more"), [(4, 0), (5, 1), (9, 1), (10, 2)])
def test_blast_adds_to_each_weapon_for_every_five_models(models, more):
    assert attacks_made("Blast", count=2, target=model(count=models)) == {2 * (1 + more): 1}


def test_blast_counts_leaders():
    assert attacks_made("Blast", target=squad(model(count=4), leader())) == {2: 1}


def test_blast_keeps_its_count_as_models_die():
    blast = weapon("Torrent", "Blast")
    result = fight(unit(blast, blast), model(count=5, wounds=1))
    assert result.models_slain == binomial(2 + 2, WOUND)


@pytest.mark.parametrize(
    "engaged", [{"given": {"target_engaged": True}}, {"against": ["Big Guns Never Tire"]}]
)
def test_blast_cannot_fire_at_an_engaged_unit(engaged):
    result = duel("Blast", **engaged)
    assert result.wounds_lost == {0: 1}
    assert says(result, "cannot fire at an engaged unit")


def test_a_lethal_hit_needs_no_wound_roll():
    assert harms("Lethal Hits", strength=3) == SIXTH + ORDINARY_HIT * on(5)


def test_a_lethal_hit_is_no_critical_wound_and_can_lower_the_damage():
    rules = ("Anti-Vehicle 2+", "Devastating Wounds")
    tank = {"save": 2, "keywords": ["Vehicle"]}
    without, lethal = HIT * on(2), SIXTH * (1 - on(2)) + ORDINARY_HIT * on(2)
    assert harms(*rules, **tank) == without
    assert harms(*rules, "Lethal Hits", **tank) == lethal < without


def test_sustained_hits_come_together():
    hits = staged(weapon("Sustained Hits 2")).hits
    assert hits == {0: 2 * SIXTH, 1: ORDINARY_HIT, 3: SIXTH}


def test_random_sustained_hits_are_rolled_for_each_critical():
    hits = staged(weapon("Sustained Hits D3", attacks=2)).hits
    assert hits[8] == (SIXTH * Fraction(1, 3)) ** 2


def test_only_the_original_hit_is_lethal():
    lost = duel("Sustained Hits 1", "Lethal Hits", strength=3).wounds_lost
    assert lost[2] == SIXTH * on(5)
    assert lost[1] == SIXTH * (1 - on(5)) + ORDINARY_HIT * on(5)


def test_torrent_hits_with_no_roll_and_needs_no_skill():
    assert harms("Torrent", skill="N/A") == WOUND


def test_torrent_gains_and_loses_nothing_by_the_hit_roll():
    lost = duel("Torrent", "Sustained Hits 2", "Lethal Hits", against=["Stealth"]).wounds_lost
    assert lost == {0: 1 - WOUND, 1: WOUND}


def test_anti_needs_its_keyword():
    assert harms("Anti-Vehicle 2+", keywords=["Vehicle"]) == HIT * on(2)
    assert harms("Anti-Vehicle 2+", keywords=["Infantry"]) == HIT * WOUND


def test_anti_does_not_spoil_an_easier_roll():
    assert harms("Anti-Vehicle 5+", strength=8, keywords=["Vehicle"]) == HIT * on(2)


def test_the_lowest_anti_that_applies_is_used():
    rules = ("Anti-Vehicle 5+", "Anti-Fly 3+", "Anti-Monster 2+")
    assert harms(*rules, toughness=9, keywords=["Vehicle", "Fly"]) == HIT * on(3)


def test_anti_makes_more_wounds_devastating():
    chance = harms("Anti-Infantry 5+", "Devastating Wounds", save=2, keywords=["Infantry"])
    assert chance == HIT * (on(5) + SIXTH * (1 - on(2)))


def test_twin_linked_rolls_a_failed_wound_again():
    assert harms("Twin-linked", strength=3) == HIT * (on(5) + (1 - on(5)) * on(5))


def test_heavy_needs_the_unit_to_be_stationary():
    assert harms("Heavy") == HIT * WOUND
    assert harms("Heavy", given={"stationary": True}) == on(2) * WOUND


def test_lance_needs_a_charge():
    assert harms("Lance", melee=True) == HIT * WOUND
    assert harms("Lance", melee=True, given={"charged": True}) == HIT * on(3)


def test_melta_needs_half_range():
    assert dealt("Melta 2", damage="D3") == evenly(1, 2, 3)
    assert dealt("Melta 2", damage="D3", given={"half_range": True}) == evenly(3, 4, 5)


def test_conversion_makes_four_up_critical_beyond_its_distance():
    rules = ('Conversion 18"', "Lethal Hits")
    assert harms(*rules, given={"distance": 18}) == SIXTH + ORDINARY_HIT * WOUND
    assert harms(*rules, given={"distance": 19}) == on(4) + SIXTH * WOUND


def test_conversion_must_hit_anyway_unlike_its_variant():
    far = {"skill": 5, "given": {"distance": 13}}
    assert harms("Conversion", "Lethal Hits", **far) == on(5)
    assert harms('Critical Hits 4+ (beyond 12")', "Lethal Hits", **far) == on(4)


def test_indirect_fire_costs_nothing_at_a_visible_target():
    assert harms("Indirect Fire", save=4) == HIT * WOUND * (1 - on(4))


def test_indirect_fire_is_minus_one_and_gives_cover():
    assert harms("Indirect Fire", skill=4, save=4, given=UNSEEN) == on(5) * WOUND * (1 - on(3))


def test_indirect_fire_misses_on_one_to_three_whatever_the_skill():
    assert harms("Indirect Fire", skill=2, given=UNSEEN) == on(4) * WOUND


def test_indirect_fire_misses_on_one_to_three_even_if_critical():
    result = duel("Indirect Fire", "Critical Hits 2+", given=UNSEEN)
    assert result.wounds_lost[1] == on(4) * WOUND
    assert says(result, "even one that would be critical")


def test_torrent_cannot_fire_indirectly():
    result = duel("Torrent", "Indirect Fire", given=UNSEEN)
    assert result.wounds_lost == {0: 1}
    assert says(result, "cannot see")


def test_a_weapon_without_indirect_fire_is_said_to_see_its_target():
    result = duel(given=UNSEEN)
    assert result.wounds_lost[1] == HIT * WOUND
    assert says(result, "is taken to see the target")


def test_a_unit_grants_its_abilities_to_every_weapon():
    result = fight(unit(weapon(), weapon(skill=6), rules=["Lethal Hits"]))
    assert result.wounds_lost[2] == (SIXTH + ORDINARY_HIT * WOUND) * SIXTH


def test_of_two_copies_of_an_ability_the_best_counts():
    close = {"half_range": True}
    assert max(staged(unit(weapon("Sustained Hits 1"), rules=["Sustained Hits 2"])).hits) == 1 + 2
    assert attacks_made("Rapid Fire 2", granted=["Rapid Fire 1"], given=close) == {1 + 2: 1}
    assert dealt("Melta 2", "Melta D6", given=close) == evenly(2, 3, 4, 5, 6, 7)


def test_of_two_copies_with_one_mean_the_first_listed_counts():
    assert dealt("Melta 2", "Melta D3", given={"half_range": True}) == {3: 1}
    assert dealt("Melta D3", "Melta 2", given={"half_range": True}) == evenly(2, 3, 4)


def test_a_copy_whose_condition_fails_does_not_hide_a_lesser_one():
    assert dealt("Melta 4 (charged)", "Melta 1", given={"half_range": True}) == {2: 1}


def test_heavy_twice_is_once_but_adds_to_a_plain_modifier():
    details = {"skill": 4, "against": ["-1 to Hit"], "given": {"stationary": True}}
    assert harms("Heavy", granted=["Heavy"], **details) == on(4) * WOUND
    assert harms("Heavy", granted=["+1 to Hit"], **details) == on(3) * WOUND
