"""Each rule at the edge of what sets it off, and the standard targets."""

import pytest

from classic_shots import at_most, squad
from declared_values import check_rule, standard_target
from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, tank
from mathhammer import InputError, solve
from modern_shots import binomial, either, on, unit
from third_shots import events, flame, harms, hits, lost, scenario

GAME = "horus-heresy-3"


@pytest.mark.parametrize(
    ("template", "lowest", "highest"),
    [("Blast ({})", 1, 20), ("Barrage ({})", 0, 6), ("Overload ({})", 1, 6), ("Stun ({})", 0, 10)],
)
def test_a_rules_value_has_a_range(template, lowest, highest):
    check_rule(GAME, template, lowest, highest)


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        ("guardsman", (20, 3, 1, "4+", 6, None)),
        ("marine", (10, 4, 1, "3+", 7, None)),
        ("veteran", (10, 4, 2, "3+", 7, None)),
        ("terminator", (5, 5, 2, "2+", 7, None)),
        ("dreadnought", (1, 7, 6, "2+", 10, None)),
        ("light vehicle", (1, None, None, None, None, 5)),
        ("heavy vehicle", (1, None, None, None, None, 8)),
    ],
)
def test_the_standard_targets(name, profile):
    keys = "count", "toughness", "wounds", "save", "cool", "hull_points"
    assert standard_target(GAME, name, *keys) == profile


@pytest.mark.parametrize("skill", [5, 6, 10])
def test_a_high_weapon_skill_is_never_critical_or_certain(skill):
    assert lost(blade(skill=skill), model(weapon_skill=skill)) == either(HALF * WOUND)


def test_ballistic_skill_5_is_not_critical_and_9_can_miss():
    assert lost(gun(skill=5)) == either(on(2) * WOUND)
    assert lost(gun(skill=9))[0] == SIXTH + SIXTH * (1 - WOUND)


def test_ballistic_skill_10_counts_as_a_natural_six():
    assert events(gun("Shock (Pinned)", skill=10, strength=1), tank())["pinned"] == 1
    led = squad(model(), model("Command", wounds=1))
    assert events(gun("Precision (6+)", skill=10), led)["leader_slain"] == 1


def test_no_bonus_helps_snap_shots_at_ballistic_skill_1():
    assert hits(gun("+100 to Hit", skill=1), snap=True) == {0: 1}


def test_heavy_and_ordnance_are_for_shots_and_impact_for_blows():
    assert lost(blade("Heavy (D)", "Ordnance (D)")) == either(HALF * WOUND)
    assert lost(gun("Impact (D)"), charged=True) == either(HIT * WOUND)


def test_heavy_improves_ap_by_one_step_and_ordnance_makes_it_2():
    assert harms(flame("Heavy (AP)", ap=4), model(save=2)) == WOUND * SIXTH
    assert harms(flame("Heavy (AP)", "Ordnance (AP)"), model(save=2)) == WOUND


def strikes_with(rule, initiative, **situation):
    """Whether a weapon of Initiative 4 shares a step with another, which Phage then cannot help."""
    first = blade("Phage (T)", *rule, initiative=4, situation=situation)
    both = lost(unit(first, blade(initiative=initiative)))[2]
    return {(HALF * WOUND) ** 2: True, HALF * WOUND * HALF * on(3): False}[both]


def test_impact_adds_one_to_initiative_and_a_status_makes_it_1():
    assert strikes_with(["Impact (I)"], 5, charged=True)
    assert strikes_with([], 1, attacker_status=True)
    assert not strikes_with([], 1)


@pytest.mark.parametrize("rule", ["Rending (6+)", "Critical Hit (6+)"])
def test_an_automatic_wound_sets_off_what_needs_a_six(rule):
    assert harms(gun(rule, "Breaching (6+)", skill=1), model(save=2)) == SIXTH


def test_poison_needs_a_six_against_a_machine_only():
    assert harms(flame("Poisoned (6+)"), model(toughness=9)) == SIXTH
    assert harms(flame("Poisoned (2+)"), model(toughness=9)) == on(2)


def test_reaping_blow_is_for_melee_and_leaves_shots_precise():
    assert hits(gun("Reaping Blow (1)"), outnumbered=True) == either(HIT)
    assert hits(blade("Reaping Blow (1)")) == either(HALF)
    led = squad(model(), model("Command", wounds=1))
    assert events(gun("Reaping Blow (1)", "Precision (6+)"), led)["leader_slain"] == SIXTH * WOUND


def test_deflagrate_and_phage_do_nothing_to_a_vehicle():
    assert lost(flame("Deflagrate (10)", strength=10), tank()) == {1: 1}
    assert not events(flame("Phage (T)", strength=10), tank()).get("phage_t")


@pytest.mark.parametrize("rule", ["Panic", "Pinning", "Stun", "Suppressive"])
def test_only_shots_at_a_unit_on_foot_force_a_check(rule):
    forced = f"{rule.lower()}_test"
    assert not events(blade(f"{rule} (0)")).get(forced)
    assert not events(flame(f"{rule} (0)", strength=10), tank()).get(forced)


def test_shock_is_for_vehicles_and_walkers():
    assert not events(gun("Shock (Stunned)")).get("stunned")


def test_a_shot_selector_has_the_values_of_the_sheet():
    assert harms(flame("Shot Selector", strength=6), model(save=2)) == on(4) + 2 * SIXTH * SIXTH
    steady = model(leadership=8, cool=8)
    panic = events(flame("Shot Selector (Panic)"), steady)["panic_failed"]
    assert panic == WOUND * (1 - at_most(8 - 1))
    suppressive = events(flame("Shot Selector (Suppressive)"), steady)["suppressive_failed"]
    assert suppressive == 1 - at_most(8 - 2)


def test_a_routed_vehicle_has_no_status_that_a_glance_can_repeat():
    assert harms(flame(), tank("Status (Routed)")) == 0


def test_heavy_helps_cool_and_not_leadership():
    found = events(flame("Panic (0)"), model("Heavy", leadership=7))
    assert found["panic_failed"] == WOUND * (1 - at_most(7))


def test_a_quarter_is_the_least_loss_that_shooting_tests_and_it_has_no_penalty():
    eight = model(count=8, wounds=1, leadership=7)
    assert events(flame(hits=2), eight)["morale_failed"] == WOUND**2 * (1 - at_most(7))
    assert events(flame(), eight | {"count": 4})["morale_test"] == WOUND


def test_a_command_model_is_a_character():
    assert harms(blade("Hatred (Characters)"), model("Command")) == HALF * on(3)


def test_a_vehicle_overloads_as_surely_as_any_model():
    hull = tank(hull_points=1)
    result = solve(scenario(unit(gun("Overload (1)", strength=10), models=[hull])))
    assert result.attacker_models_slain == either(SIXTH)


@pytest.mark.parametrize("marker", ["Template", "Hellstorm"])
def test_all_of_a_templates_shots_cover_the_same_models(marker):
    with pytest.raises(InputError, match="one number"):
        solve(scenario(gun(marker, attacks=2, models_covered="D3")))


def test_a_barrage_with_no_marker_still_rolls_to_hit():
    assert hits(gun("Barrage (1)", attacks=2), indirect=True) == binomial(2, HIT)


def test_an_unseen_barrage_moves_by_six_sided_dice():
    # A 3" marker touches a lone 2" base within 2.5": on a Hit, or on a 1 or 2.
    alone = squad(model(), formation={"base": 2})
    scored = hits(gun("Blast (3)", "Barrage (1)"), alone, indirect=True)
    assert scored == either(2 * SIXTH + 4 * SIXTH * 2 * SIXTH)
