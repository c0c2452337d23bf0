"""Corners of a hit on a vehicle: what is counted, and what a wreck can still suffer."""

import pytest

import seventh_shots as seventh
import third_shots as third
from heresy_shots import (
    HALF,
    SIXTH,
    THIRD,
    events,
    fight,
    gun,
    harms,
    lost,
    model,
    shell,
    stage,
    tank,
    unit,
)
from modern_shots import binomial, either, on


def test_a_flare_shield_takes_strength_away():
    assert harms(shell(strength=8), tank("Flare Shield")) == on(4)


def test_damage_counts_the_hull_points_that_each_hit_costs():
    assert stage("damage", shell(strength=4, hits=2), tank()) == binomial(2, SIXTH)


@pytest.mark.parametrize(
    ("rules", "unsaved"), [(["Void Shields (1)"], 0), (["Invulnerable Save (4+)"], HALF)]
)
def test_a_penetrating_hit_that_is_stopped_still_counts_as_a_wound(rules, unsaved):
    hit = third.flame(strength=10)
    assert third.stage("wounds", hit, tank(*rules)) == {1: 1}
    assert third.stage("unsaved_wounds", hit, tank(*rules))[1] == unsaved


def test_a_shield_breaker_takes_no_more_shields_than_there_are():
    hits = third.flame("Shield-breaker (2)", strength=10, hits=2)
    assert third.lost(hits, tank("Void Shields (1)")) == {1: 1}


def test_a_vehicle_that_takes_less_damage_still_loses_a_hull_point():
    def cost(damage):
        return third.lost(third.flame(strength=10, damage=damage), tank("Eternal Warrior (1)"))

    assert (cost(1), cost(3)) == ({1: 1}, {2: 1})


def test_exoshock_follows_a_penetrating_hit_and_never_a_glance():
    # At Strength 5, a 5 glances and a 6 penetrates.
    shock = shell("Exoshock (6+)", strength=5)
    assert stage("wounds", shock, tank()) == {0: 4 * SIXTH, 1: THIRD - SIXTH**2, 2: SIXTH**2}


def test_a_vehicle_that_has_exploded_stays_so_under_a_second_hit():
    shock = shell("Exoshock (2+)", strength=10, ap=1)
    result = events(shock, tank(hull_points=3))
    explodes = THIRD + 2 * THIRD * on(2) * THIRD
    assert result["explodes"] == explodes
    assert result["wrecked"] == SIXTH * on(2) * SIXTH  # Immobilised twice is the third point


def test_only_the_first_of_two_hits_has_the_weapons_own_rules():
    assert events(shell("Exoshock (6+)", "Wrecker", strength=10), tank())["explodes"] == SIXTH


def test_a_cargo_is_safe_while_its_condition_is_unmet():
    assert lost(shell(strength=4), tank("Deadly Cargo (melee)")) == either(SIXTH)


def test_the_rending_total_may_just_equal_its_number():
    # Only a 6 or more adds a D3, and only then can Strength 4 reach Armour 11.
    rending = shell("Rending (6+)", "Reading (Rending looks at the total)")
    assert harms(rending, tank(armour=11)) == SIXTH


def test_a_gauss_six_on_either_of_two_dice_glances():
    assert (
        seventh.harms(shell("Gauss", "Armourbane", strength=1), tank(armour=14)) == 1 - on(2) ** 2
    )


def test_the_better_of_two_penetration_dice_is_kept():
    assert harms(shell("Ordnance 1"), tank()) == 1 - on(2) ** 2


def test_each_row_of_the_damage_table_has_its_faces():
    result = events(shell(strength=10, ap=2), tank())
    rows = ("crew_shaken", "crew_stunned", "weapon_destroyed", "immobilised", "explodes")
    assert [result[row] for row in rows] == [THIRD, SIXTH, SIXTH, SIXTH, SIXTH]


def test_a_vehicle_loses_only_the_weapons_that_it_has():
    assert events(shell(strength=10), tank(weapons=0))["immobilised"] == THIRD
    # Of two hits, either is a 6, or both are 5s and the second finds no weapon.
    twice = shell(strength=10, hits=2)
    assert events(twice, tank(weapons=1))["immobilised"] == 1 - on(2) ** 2 + SIXTH**2
    assert events(shell(strength=10, hits=3), tank())["immobilised"] == 1 - on(2) ** 3


@pytest.mark.parametrize(
    ("play", "next_weapon", "next_unit"), [(events, THIRD, 0), (seventh.events, 0, 0)]
)
def test_a_wreck_can_explode_until_the_unit_or_else_the_weapon_has_finished(
    play, next_weapon, next_unit
):
    wrecks, melta, frail = shell(strength=10), shell(strength=10, ap=1), tank(hull_points=1)
    assert play(unit(wrecks, melta), frail)["explodes"] == next_weapon
    assert play([unit(wrecks), unit(melta)], frail)["explodes"] == next_unit
    assert play(melta | {"models_covered": 2}, frail)["explodes"] == 1 - (2 * THIRD) ** 2


def test_perils_glance_a_vehicle_and_never_roll_on_its_table():
    # Leadership 9 fails one time in six, and then only a D3 of 3 takes three Hull Points.
    psyker = unit(gun("Force"), leadership=9, models=[tank(hull_points=3)])
    assert fight(psyker).attacker_models_slain == either(SIXTH * THIRD)


@pytest.mark.parametrize(
    ("bearer", "willpower", "slain"),
    [
        (tank(hull_points=2), 11, 2),
        (model(wounds=2), 12, 0),
        (model(wounds=1), 12, 2),
        (model(wounds=1), 14, 0),
    ],
)
def test_perils_cost_thirteen_less_the_willpower_on_two_throws(bearer, willpower, slain):
    psyker = unit(gun("Force (FP)"), willpower=willpower, models=[bearer])
    assert third.fight(psyker).attacker_models_slain[1] == slain * SIXTH**2


def test_a_psyker_that_survives_its_perils_can_still_overheat():
    # It needs all three Wounds: a D3 of 3, or a D3 of 2 and then a 1 to hit.
    psyker = unit(gun("Force", "Gets Hot"), leadership=9, models=[model(wounds=3)])
    assert fight(psyker).attacker_models_slain == either(SIXTH * (THIRD + THIRD * SIXTH))


def test_a_mega_blast_overheats_at_the_ap_of_its_middle():
    blast = gun(
        "Apocalyptic Mega-blast", "Gets Hot", strength="9/7/5", ap="2/4/6", models_covered=[1, 0, 0]
    )
    firer = unit(blast, models=[model(wounds=1, save=2)])
    assert fight(firer).attacker_models_slain == either(SIXTH)


def test_only_the_first_vehicle_of_a_squadron_starts_immobilised():
    pair = seventh.squad(seventh.tank(count=2, hull_points=2))
    # Each 6 costs a Hull Point and immobilises. The second wrecks the first vehicle, and the third
    # finds one that can still move, and so costs it only one.
    assert seventh.lost(seventh.shell("Graviton", models_covered=3), pair)[3] == SIXTH**3
