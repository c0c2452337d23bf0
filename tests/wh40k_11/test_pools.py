"""Pools, allocation groups, sorted saves and mortal wounds."""

from fractions import Fraction

import pytest

from mathhammer import solve
from modern_shots import (
    HIT,
    SIXTH,
    binomial,
    either,
    leader,
    model,
    on,
    rerolled,
    says,
    scenario,
    squad,
    sure,
    sure_critical,
    unit,
    weapon,
)
from pooled_shots import fight, wounding

ARMOURED, BARE = model(save=2, wounds=1), model(save=6, wounds=1)


def aimed(*rules, face=5, **fields):
    """A weapon that is sure to hit and to wound, and is no Torrent."""
    stored = ("Substitute One Hit Roll with 5", f"Substitute One Wound Roll with {face}")
    return weapon(*stored, *rules, **fields)


def test_the_first_group_takes_the_lowest_save():
    # Any 1 kills the first. The second then has the higher die, and lives if that is a 6.
    slain = {0: Fraction(25, 36), 1: Fraction(2, 36), 2: Fraction(11 - 2, 36)}
    assert fight(sure(count=2), squad(ARMOURED, BARE)).models_slain == slain
    in_tenth = solve(scenario(sure(count=2), squad(ARMOURED, BARE))).models_slain
    assert in_tenth == {0: Fraction(25, 36), 1: SIXTH, 2: Fraction(5, 36)}


def test_a_leader_behind_a_bodyguard_takes_the_highest_save():
    result = fight(sure(count=2), squad(leader(save=4, wounds=1), model(wounds=1)))
    assert result.events["leader_slain"] == Fraction(3, 6) ** 2  # both dice are below 4


def test_identical_weapons_are_one_pool():
    result = fight(unit(sure(), sure("Rapid Fire 1", "Anti-Vehicle 2+")), squad(ARMOURED, BARE))
    assert result.chance_destroyed == Fraction(9, 36)
    assert says(result, "one pool")


def test_weapons_that_differ_are_pools_of_their_own():
    result = fight(unit(sure(), sure(strength=5)), squad(ARMOURED, BARE))
    assert result.chance_destroyed == SIXTH * Fraction(5, 6)


def test_shooters_that_face_cover_are_a_pool_of_their_own():
    shooters = unit(aimed(), aimed(situation={"cover": True}))
    assert fight(shooters, squad(ARMOURED, BARE)).chance_destroyed == SIXTH * Fraction(5, 6)


def test_a_pool_takes_the_place_of_its_first_weapon():
    # 1, 1 and then 2 is two models of two wounds; 1, 2 and then 1 would be one and a half.
    result = fight(unit(sure(), sure(damage=2), sure()), model(count=3, wounds=2))
    assert result.wounds_lost == {4: 1}


def test_toughness_is_read_for_each_pool():
    target = squad(model(toughness=8, wounds=1), leader(toughness=2))
    result = fight(unit(sure_critical(), weapon("Torrent")), target)
    assert result.wounds_lost == {1: SIXTH, 2: on(2)}


def test_keywords_are_read_for_each_pool():
    target = squad(model(wounds=1, keywords=["Psyker"]), model())
    result = fight(unit(sure(), weapon("Torrent", "Anti-Psyker 2+")), target)
    assert result.wounds_lost == {1: 1 - on(4), 2: on(4)}


@pytest.mark.parametrize("earlier", [[], [sure()]])
def test_blast_counts_the_models_as_declared(earlier):
    target = model(count=5 + len(earlier), wounds=1)
    assert fight([*earlier, unit(sure(), wounding("Blast"))], target).hits == {3 + len(earlier): 1}


def test_a_rule_for_a_led_unit_lasts_until_the_attacker_has_finished():
    target = squad(model(count=2, wounds=1), leader(), rules=["-1 to Wound (target led)"])
    result = fight([sure(), unit(sure(), weapon("Torrent"))], target)
    assert result.wounds_lost[3] == on(5)


def test_a_leader_left_alone_keeps_the_units_starting_strength():
    target = squad(model(count=2, wounds=1), leader())
    finisher = weapon("Torrent", "+1 to Wound (target below half strength)")
    assert fight([sure(count=2), finisher], target).wounds_lost[3] == on(3)  # one model of three


def test_a_bodyguard_left_alone_keeps_the_units_starting_strength():
    target = squad(model(count=2), leader(wounds=1))
    finisher = weapon("Torrent", "+1 to Wound (target below starting strength)")
    assert fight([aimed("Precision"), finisher], target).wounds_lost[2] == on(3)


def test_the_group_with_a_wounded_model_goes_first_and_stays_first():
    target = squad(model(wounds=1), model(count=2, wounds=3, wounds_lost=2))
    result = fight(sure(count=2), target)
    assert (result.models_slain, result.wounds_lost) == ({1: 1}, {2: 1})


def test_models_of_equal_wounds_and_saves_are_one_group():
    target = squad(model(wounds=1), model(wounds=5), model("Feel No Pain 5+", wounds=1))
    assert fight(sure(count=2), target).models_slain == {1: on(5), 2: 1 - on(5)}


@pytest.mark.parametrize(
    "first", [model("Support", wounds=1), model(wounds=1, keywords=["Character"])]
)
def test_a_character_goes_last_in_any_unit(first):
    assert fight(sure(), squad(first, model())).models_slain == {0: 1}


def test_a_wounded_character_goes_before_another():
    target = squad(leader(wounds=5), leader(wounds=5, wounds_lost=4))
    assert fight(sure(), target).events["leader_2_slain"] == 1


def test_precision_gives_a_character_the_lowest_save():
    result = fight(aimed("Precision", count=2), squad(model(), leader(save=2, wounds=1)))
    assert result.events["leader_slain"] == 1 - on(2) ** 2


@pytest.mark.parametrize("rules", [[], ["Devastating Wounds"]])
def test_precision_picks_one_character_for_a_pool(rules):
    target = squad(model(), leader(count=2, wounds=1))
    result = fight(aimed("Precision", *rules, face=6, count=2), target)
    assert (result.models_slain, result.wounds_lost) == ({1: 1}, {2: 1})


def test_a_torrent_weapon_cannot_have_precision():
    result = fight(sure("Precision"), squad(model(), leader(wounds=1)))
    assert result.models_slain == {0: 1}
    assert says(result, "cannot have it")


def test_attacks_that_a_critical_alters_follow_the_others():
    # Three wounds are lost to one hit of 1 and then one of 2, but only two the other way about.
    result = fight(wounding("+1 Damage (on critical wound)", attacks=2), model(count=2, wounds=2))
    ordinary, critical = Fraction(4, 6), SIXTH
    assert result.wounds_lost[3] == 0
    assert result.wounds_lost[2] == ordinary**2 + 2 * critical * (ordinary + SIXTH)


def test_saves_are_rerolled_as_the_first_group_would():
    target = squad(ARMOURED, BARE, rules=["Re-roll Saves (failed)"])
    one, middle = Fraction(1, 36), 4 * Fraction(7, 36)  # only 1s are rolled again
    result = fight(sure(count=2), target)
    assert result.chance_destroyed == one**2 + 2 * one * middle
    assert result.models_slain[0] == rerolled(on(2)) ** 2


def test_devastating_wounds_land_before_the_next_pool():
    weapons = unit(sure_critical("Devastating Wounds"), sure(damage=2))
    assert fight(weapons, model(count=2, wounds=2)).wounds_lost == {2: 1}  # 1 and then 2


def test_devastating_wounds_land_after_their_own_pool():
    # One of each: the ordinary wound meets the first model's save, and may be wasted on it.
    result = fight(wounding("Devastating Wounds", attacks=2), squad(ARMOURED, model(wounds=1)))
    unsaved, critical = Fraction(4, 6) * SIXTH, SIXTH
    both_ordinary = Fraction(4, 6) ** 2 * (1 - on(2) ** 2)
    assert result.chance_destroyed == critical**2 + 2 * unsaved * critical + both_ordinary


def test_each_mortal_wound_seeks_a_wounded_model_and_spares_characters():
    target = squad(
        leader(wounds=2, wounds_lost=1), model(wounds=1), model(count=2, wounds=3, wounds_lost=2)
    )
    result = fight(unit(rules=["Mortal Wounds 2"]), target)
    assert result.models_slain == {2: 1}
    assert result.events["leader_slain"] == 0


def test_a_hazard_roll_fails_on_one_or_two_and_costs_infantry_one_wound():
    result = fight(unit(weapon("Hazardous", count=2), models=[{"count": 5, "wounds": 2}]))
    assert result.attacker_models_slain == either(Fraction(2, 6) ** 2)
    assert fight(weapon("Hazardous", count=2)).attacker_models_slain == binomial(2, Fraction(1, 3))


def test_a_hazard_roll_costs_vehicles_three_wounds_that_spill():
    walkers = unit(weapon("Hazardous"), models=[{"count": 5, "wounds": 1}], keywords=["Vehicle"])
    assert fight(walkers).attacker_models_slain == either(Fraction(2, 6), 3)


def test_hazards_need_not_fall_on_the_bearer():
    models = [{"name": "Captain", "wounds": 1, "character": True}, {"wounds": 2}]
    result = fight(unit(weapon("Hazardous", bearer="Captain"), models=models))
    assert result.attacker_models_slain == {0: 1}
    assert result.hits == either(HIT)


def test_a_vehicle_that_lists_no_models_still_takes_three_wounds_from_a_hazard():
    tanks = unit(weapon("Hazardous", count=2), keywords=["Vehicle"])  # with two one-wound bearers
    assert fight(tanks).attacker_models_slain == either(1 - Fraction(4, 6) ** 2, 2)
