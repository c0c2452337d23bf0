"""Armour penetration, Hull Points and the damage table."""

from fractions import Fraction

import pytest

from heresy_shots import (
    DAMAGE_TABLE,
    HALF,
    HIT,
    SIXTH,
    THIRD,
    at_most,
    blade,
    events,
    fight,
    glances_and_penetrates,
    gun,
    harms,
    lost,
    shell,
    tank,
    unit,
)
from modern_shots import either, evenly, on, rerolled


def ram(*rules, **fields):
    """Hits that are sure to penetrate a plain `tank`."""
    return shell(*rules, strength=10, **fields)


def test_equalling_the_armour_glances_and_beating_it_penetrates():
    assert glances_and_penetrates(shell(strength=8), tank(armour=12)) == (SIXTH, on(5))


@pytest.mark.parametrize(("facing", "needs"), [("front", 6), ("side", 4), ("rear", 2)])
def test_each_facing_has_its_armour(facing, needs):
    assert harms(shell(strength=8), tank(armour="14/12/10"), facing=facing) == on(needs)


def test_the_front_is_struck_unless_the_shot_needs_no_sight():
    target = tank(armour="14/12/10")
    assert harms(shell(strength=8), target) == on(6)
    assert harms(shell("Barrage", strength=8), target) == on(4)
    assert harms(shell("Guided Fire", strength=8), target, facing="rear") == on(4)


@pytest.mark.parametrize(
    ("ap", "faces"),
    [(None, (3, 1, 1, 1, 0)), (3, (3, 1, 1, 1, 0)), (2, (2, 1, 1, 1, 1)), (1, (1, 1, 1, 1, 2))],
)
def test_the_damage_table_gains_one_for_ap_two_and_two_for_ap_one(ap, faces):
    found = events(ram(ap=ap), tank())
    assert [found[name] for name in DAMAGE_TABLE] == [n * SIXTH for n in faces]


def test_an_explosion_costs_every_hull_point():
    assert lost(ram(ap=2), tank()) == {1: 1 - SIXTH, 9: SIXTH}


def test_wrecker_adds_one_on_the_table():
    assert events(ram("Wrecker", ap=3), tank())["explodes"] == SIXTH


def test_a_slow_vehicle_takes_the_lower_of_two_dice():
    assert events(ram(ap=1), tank("Slow"))["explodes"] == on(5) ** 2


@pytest.mark.parametrize("rule", ["Rending (2+)", "Breaching (2+)"])
def test_rending_and_breaching_leave_the_ap_as_printed(rule):
    assert events(ram(rule), tank())["explodes"] == 0
    assert events(ram(rule, ap=1), tank())["explodes"] == on(5)


def test_a_second_immobilised_costs_another_hull_point():
    assert lost(ram(hits=2), tank()) == {2: 1 - SIXTH**2, 3: SIXTH**2}
    assert lost(ram(), tank(immobilised=True)) == {1: 1 - SIXTH, 2: SIXTH}


def test_with_no_weapon_left_to_lose_a_vehicle_is_immobilised():
    assert events(ram(), tank(weapons=0))["immobilised"] == 2 * SIXTH
    any_six, two_fives = 1 - (1 - SIXTH) ** 2, SIXTH**2
    assert events(ram(hits=2), tank(weapons=1))["immobilised"] == any_six + two_fives


def test_hits_roll_on_the_table_after_the_last_hull_point():
    found = events(ram(hits=2, ap=2), tank(hull_points=1))
    assert (found["explodes"], found["wrecked"]) == (1 - (1 - SIXTH) ** 2, (1 - SIXTH) ** 2)


def test_a_wreck_can_explode_until_its_attacker_has_fired_every_weapon():
    weapon, target = ram(ap=2), tank(hull_points=1)
    assert events(unit(weapon, weapon), target)["explodes"] == 1 - (1 - SIXTH) ** 2
    assert events([weapon, weapon], target)["explodes"] == SIXTH


def test_a_squadron_takes_hits_one_vehicle_at_a_time():
    result = fight(ram(hits=2, ap=2), tank(hull_points=2, count=2))
    assert result.wounds_lost == {2: 1 - SIXTH, 3: SIXTH * (1 - SIXTH), 4: SIXTH**2}
    assert result.models_slain == {1: 1 - SIXTH**2, 2: SIXTH**2}


@pytest.mark.parametrize("kind", ["Super-heavy", "Knight", "Titan"])
def test_a_super_heavy_ignores_the_table_but_for_d3_more_hull_points(kind):
    result = fight(ram(ap=1), tank(keywords=[kind]))
    assert result.wounds_lost == {1: 1 - on(5), 2: on(5) / 3, 3: on(5) / 3, 4: on(5) / 3}
    assert result.events["immobilised"] == result.events["crew_shaken"] == 0


def test_a_building_loses_hull_points_and_reports_its_die():
    result = fight(ram(ap=1), tank("Building"))
    assert result.wounds_lost == {1: 1}
    assert [result.events[f"building_damage_{die}"] for die in range(3, 9)] == [SIXTH] * 6


def test_a_save_cancels_the_whole_hit():
    assert events(ram(ap=2), tank(), cover="5+")["explodes"] == (1 - on(5)) * SIXTH
    assert harms(ram(), tank(invulnerable="4+")) == HALF


def test_a_vehicle_may_be_shrouded_even_from_night_vision_but_feels_no_pain():
    assert harms(ram("Night Vision"), tank("Shrouded (4+)")) == HALF
    assert harms(ram(), tank("Feel No Pain (4+)")) == 1


def test_rending_adds_a_d3_to_a_penetration_die():
    found = glances_and_penetrates(shell("Rending (6+)", strength=6), tank(armour=13))
    assert found == (SIXTH * THIRD, SIXTH * 2 * THIRD) == (Fraction(1, 18), Fraction(1, 9))


def test_each_rending_die_adds_a_d3_unless_read_as_one():
    rules, target = ("Armourbane", "Rending (6+)"), tank(armour=16)
    assert harms(shell(*rules, strength=1), target) == SIXTH**2 * (1 - THIRD**2)
    assert (
        harms(shell(*rules, "Reading (Rending adds one D3)", strength=1), target)
        == SIXTH**2 * THIRD
    )


def test_rending_may_be_read_to_look_at_the_total():
    weapon = shell("Armourbane", "Rending (6+)", "Reading (Rending looks at the total)", strength=1)
    eight, nine, more = Fraction(5, 36), Fraction(4, 36), Fraction(6, 36)
    assert harms(weapon, tank(armour=12)) == eight * THIRD + nine * 2 * THIRD + more


def test_armourbane_rolls_two_dice():
    found = glances_and_penetrates(shell("Armourbane", strength=8), tank(armour=14))
    assert found == (at_most(6) - at_most(5), 1 - at_most(6)) == (Fraction(5, 36), Fraction(7, 12))


def test_each_form_of_armourbane_has_its_condition_and_they_do_not_add():
    target, two_dice = tank(armour=14), 1 - at_most(5)
    assert harms(shell("Armourbane (Melta)", strength=8), target) == SIXTH
    assert harms(shell("Armourbane (Melta)", strength=8), target, half_range=True) == two_dice
    assert harms(shell("Armourbane (Melee)", strength=8), target) == SIXTH
    assert harms(blade("Armourbane (Melee)", strength=8), target) == two_dice
    assert harms(blade("Armourbane (Ranged)", strength=8), target) == SIXTH
    both = shell("Armourbane (Melta)", "Armourbane (Ranged)", strength=8)
    assert harms(both, target) == harms(both, target, half_range=True) == two_dice


def test_sunder_rerolls_a_failure_and_keeps_a_glance():
    each = SIXTH + Fraction(4, 6) * SIXTH
    assert each == Fraction(5, 18)
    assert glances_and_penetrates(shell("Sunder", strength=9), tank(armour=14)) == (each, each)


def test_sunder_may_gamble_a_glance():
    weapon = shell("Sunder", "Reading (glances are re-rolled)", strength=9)
    assert glances_and_penetrates(weapon, tank(armour=14)) == ((1 - SIXTH) * SIXTH, rerolled(SIXTH))


def test_ordnance_takes_the_better_of_two_dice():
    assert harms(shell("Ordnance 1", strength=8), tank(armour=14)) == 1 - (1 - SIXTH) ** 2


def test_lance_counts_armour_as_twelve_at_most():
    assert harms(shell("Lance", strength=8), tank(armour=14)) == on(4)
    assert harms(shell("Lance", strength=8), tank(armour=11)) == on(3)


def test_a_destroyer_keeps_two_of_three_dice_and_costs_d3():
    sixes = SIXTH**3 + 3 * SIXTH**2 * (1 - SIXTH)
    found = lost(shell("Destroyer", strength=2), tank(armour=14))
    assert found == {0: 1 - sixes, 1: sixes / 3, 2: sixes / 3, 3: sixes / 3}


def test_graviton_collapse_penetrates_with_four_dice_alone():
    fourteen = Fraction(146, 6**4)  # the middle total, with as many above it as below
    found = glances_and_penetrates(shell("Graviton Collapse", strength=None), tank(armour=14))
    assert found == (fourteen, (1 - fourteen) / 2)


def test_haywire_ignores_armour_and_cover():
    weapon = shell("Haywire", strength=1)
    assert glances_and_penetrates(weapon, tank(armour=14), cover="2+") == (4 * SIXTH, SIXTH)
    assert glances_and_penetrates(weapon, tank(invulnerable="4+")) == (4 * SIXTH * HALF, SIXTH)
    assert glances_and_penetrates(weapon, tank("Shrouded (4+)")) == (4 * SIXTH * HALF, SIXTH)


def test_haywire_keeps_its_ap_bonus_unless_read_otherwise():
    assert events(shell("Haywire", ap=1), tank())["explodes"] == SIXTH * on(5)
    assert (
        events(shell("Haywire", "Reading (Haywire has no AP bonus)", ap=1), tank())["explodes"] == 0
    )


def test_disruption_glances_in_place_of_the_penetration_roll():
    assert glances_and_penetrates(gun("Disruption (5+)", strength=10), tank()) == (
        on(5),
        HIT - on(5),
    )


def test_exoshock_adds_one_penetrating_hit():
    found = lost(ram("Exoshock (4+)"), tank())
    assert found == {1: HALF, 2: HALF * (1 - SIXTH**2), 3: HALF * SIXTH**2}
    assert lost(ram("Exoshock"), tank())[1] == 1 - SIXTH


def test_exoshock_has_no_cover_save_and_follows_a_saved_hit_only_by_a_reading():
    found = lost(ram("Exoshock (4+)"), tank(), cover="4+")
    assert (found[0], found.at_least(2)) == (HALF, HALF * HALF)
    eager = ram("Exoshock (4+)", "Reading (Exoshock follows saved hits)")
    assert lost(eager, tank(), cover="4+")[0] == HALF * HALF


def test_the_exoshock_hit_has_no_special_rules():
    assert events(ram("Exoshock (2+)", "Wrecker"), tank())["explodes"] == SIXTH


def test_deadly_cargo_explodes_on_a_six_if_the_vehicle_survives():
    assert events(ram(), tank("Deadly Cargo"))["explodes"] == SIXTH
    assert events(ram(), tank("Deadly Cargo", hull_points=1))["explodes"] == 0


def test_a_flare_shield_weakens_shots_at_the_front():
    target = tank("Flare Shield", armour=12)
    assert harms(gun(strength=8), target) == HIT * on(5)
    assert harms(shell(strength=8), target) == on(6)
    assert harms(shell(strength=8), target, facing="side") == on(4)
    assert harms(shell("Barrage", strength=8), target) == on(4)
    assert harms(ram("Destroyer"), target) == 1


def test_void_shields_take_shots_at_armour_twelve_until_they_drop():
    assert lost(ram(hits=2), tank("Void Shields (1)")) == either(on(2))
    assert lost(ram(hits=3), tank("Void Shields (2)")) == either(on(2) ** 2)
    assert lost(blade(strength=10), tank("Void Shields (1)")) == {1: 1}


def test_any_destroyer_hit_drops_a_void_shield():
    assert lost(shell("Destroyer", strength=9, hits=2), tank("Void Shields (1)")) == evenly(1, 2, 3)
