"""Rules as datasheets print and combine them."""

from fractions import Fraction as F

import pytest

from classic_shots import at_most, squad
from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, tank
from mathhammer import InputError, solve
from modern_shots import binomial, either, on, says, unit
from third_shots import events, fight, flame, harms, hits, lost, scenario

LED = squad(model(), model("Command", wounds=1))


@pytest.mark.parametrize("outnumbered", [False, True])
def test_a_weapon_with_reaping_blow_is_never_precise(outnumbered):
    scythe = blade("Precision (4+)", "Reaping Blow (1)")
    assert events(scythe, LED, outnumbered=outnumbered)["leader_slain"] == 0
    assert events(blade("Precision (4+)"), LED)["leader_slain"] == HALF * WOUND


def test_a_barrage_is_never_precise_even_with_no_marker():
    assert events(gun("Precision (4+)", "Barrage (1)"), LED)["leader_slain"] == 0


def test_phage_counts_from_the_next_initiative_step():
    first = blade("Phage (T)", initiative=4)
    assert lost(unit(first, blade(initiative=4)))[2] == (HALF * WOUND) ** 2
    assert lost(unit(first, blade(initiative=3)))[2] == HALF * WOUND * HALF * on(3)
    assert lost(unit(gun("Phage (T)"), gun()))[2] == (HIT * WOUND) ** 2


def test_phage_lowers_toughness_once():
    one, two = unit(blade("Phage (T)")), unit(blade("Phage (T)", initiative=4), blade(initiative=3))
    assert lost([one, two])[3] == HALF * WOUND * (HALF * on(3)) ** 2


@pytest.mark.parametrize(
    ("status", "needs"), [("Pinned", 3), ("Stunned", 3), ("Suppressed", 5), ("Routed", 5)]
)
def test_an_attacker_lists_its_status(status, needs):
    assert hits(unit(gun("Heavy (FP)"), rules=[f"Status ({status})"])) == either(on(needs))


def test_a_listed_status_cancels_skyfire():
    assert hits(unit(gun("Skyfire"), rules=["Status (Pinned)"]), tank("Flyer")) == either(on(5))


def test_snap_shots_that_never_hit_still_scatter_and_overload():
    shell = gun("Blast (3)", "+3 to Hit", skill=1, models_covered=2, models_covered_on_a_miss=1)
    assert hits(shell, snap=True) == {1: 1}
    firer = unit(gun("Overload (1)", skill=1), models=[model(wounds=1)])
    assert fight(firer, snap=True).attacker_models_slain == either(SIXTH * WOUND)


def test_overload_counts_in_melee():
    bearer = unit(blade("Overload (1)"), models=[model(wounds=1)])
    assert fight(bearer).attacker_models_slain == either(SIXTH * WOUND)


def test_a_blast_snaps_at_a_flyer():
    shell = gun('Blast (3")', models_covered=1)
    assert hits(shell, tank("Flyer")) == either(on(5))
    assert says(fight(shell, tank("Flyer")), "may hit a Flyer")


def test_overwatch_replaces_the_volley():
    assert hits(gun(), volley=True, overwatch=True) == either(HIT)


def test_only_a_knight_is_struck_at_its_weapon_skill():
    assert hits(blade(), tank("Knight", weapon_skill=4)) == either(HALF)
    assert hits(blade(), tank(weapon_skill=4)) == either(on(2))
    assert says(fight(blade(), tank(weapon_skill=4)), "unless it lists `Knight`")


def test_stationary_and_moved_are_one_fact():
    assert hits(gun("Heavy (FP)", situation={"stationary": True}), moved=True) == binomial(2, HIT)
    assert hits(gun("Heavy (FP)", situation={"moved": False}), stationary=False) == binomial(2, HIT)
    assert hits(gun("-1 to Hit (moved)"), stationary=False) == either(HALF)
    assert not says(fight(gun("Heavy (FP)"), moved=False), "is stationary")
    with pytest.raises(InputError, match="contradicts"):
        fight(gun(), moved=True, stationary=True)


def test_a_condition_on_another_games_situation_is_refused():
    with pytest.raises(InputError, match="half range"):
        fight(gun("+1 to Hit (half range)"))


def test_the_heavy_keyword_is_the_sub_type():
    result = fight(flame("Stun (0)"), model(keywords=["Infantry (Heavy)"], cool=7))
    assert result.events["stun_failed"] == 1 - at_most(8)
    assert not says(result, "brings no rule")


def test_types_as_rosters_spell_them():
    target = squad(model("Command Sub-Type", wounds=1), model(), rules=["Infantry Type"])
    result = fight(blade("Hatred (Infantry)"), target)
    assert result.wounds_lost == either(HALF * on(3))
    assert result.events["leader_slain"] == 0


def test_rarer_values_that_datasheets_print():
    assert harms(gun("Ordnance (R)", "Phage (M)", "Duelist's Edge (1)")) == HIT * WOUND
    assert lost(gun("Critical Hits (5+)"))[2] == F(2, 6)
    assert hits(gun("Template (Hellstorm)", attacks=2, models_covered=3)) == {6: 1}


def test_a_barrage_of_no_dice_stays_where_it_is_put():
    target = squad(model(), formation={"base": 1})
    assert solve(scenario(gun("Blast (3)", "Barrage (0)"), target, indirect=True)).hits == {1: 1}
