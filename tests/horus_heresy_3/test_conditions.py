"""Each rule at the edge of what sets it off, and the standard targets."""

import pytest

from classic_shots import at_most, squad
from declared_values import check_rule, standard_target
from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, tank
from mathhammer import InputError, solve
from modern_shots import binomial, either, on, says, unit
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


def test_only_the_cells_that_the_sheet_lists_are_said_to_be_disputed():
    listed = {4: [5, 7, 8], 5: [6], 6: [7], 7: [8], 9: [5], 10: [5]}
    for ours in range(3, 11):
        disputed = [
            theirs
            for theirs in range(4, 10)
            if says(solve(scenario(blade(skill=ours), model(weapon_skill=theirs))), "chart differ")
        ]
        assert disputed == listed.get(ours, [])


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


SHELL = {"models_covered": 1}
STATUS = {"attacker_status": True}


@pytest.mark.parametrize(
    ("words", "matters", "does_not"),
    [
        (
            "is stationary",
            scenario(gun("Heavy (D)")),
            [scenario(gun("Heavy (D)"), moved=moved) for moved in (False, True)],
        ),
        (
            "list Bolter",
            scenario(unit(gun(), rules=["Fury of the Legion"])),
            [scenario(unit(x, rules=["Fury of the Legion"])) for x in (blade(), gun("Bolter"))],
        ),
        ("only Assault weapons", scenario(gun(), volley=True), [scenario(blade(), volley=True)]),
        (
            "would need `snap`",
            scenario(gun(), **STATUS),
            [
                scenario(gun()),
                scenario(blade(), **STATUS),
                scenario(gun(), snap=True, **STATUS),
                scenario(unit(gun(), rules=["Status (Pinned)"]), **STATUS),
            ],
        ),
        (
            "chart differ",
            scenario(blade(), model(weapon_skill=5)),
            [scenario(gun(), model(weapon_skill=5))],
        ),
        (
            "rising Damage",
            scenario(gun(skill=6)),
            [scenario(gun(skill=5)), scenario(gun(skill=6), snap=True), scenario(blade(skill=6))],
        ),
        ("still rolls to penetrate", scenario(gun(skill=6), tank()), [scenario(gun(), tank())]),
        (
            "not the `facing` given",
            scenario(blade(), tank(), facing="side"),
            [
                scenario(blade(), tank()),
                scenario(blade(), tank(), facing="rear"),
                scenario(gun(), facing="rear", indirect=True),
            ],
        ),
        (
            "unless it lists `Knight`",
            scenario(blade(), tank(weapon_skill=4)),
            [scenario(blade(), tank()), scenario(blade(), tank("Knight", weapon_skill=4))],
        ),
        (
            "only a Barrage may",
            scenario(gun(), indirect=True),
            [scenario(gun("Barrage (1)"), indirect=True), scenario(blade(), indirect=True)],
        ),
        ("Glancing Hit allows no save", scenario(gun(), tank()), [scenario(gun())]),
        (
            "before any save",
            scenario(gun(), tank("Void Shields (1)")),
            [scenario(blade(), tank("Void Shields (1)"))],
        ),
        (
            "may hit a Flyer",
            scenario(flame(), tank("Flyer")),
            [scenario(flame(), tank())],
        ),
        (
            "two Hit faces",
            scenario(gun("Blast (3)", "Barrage (1)", **SHELL), indirect=True),
            [scenario(gun("Barrage (1)"), indirect=True)],
        ),
        (
            "each model covered",
            scenario(gun("Blast (3)", "Critical Hit (6+)", **SHELL)),
            [scenario(gun("Critical Hit (6+)"))],
        ),
        (
            "does not Deflagrate",
            scenario(gun("Overload (1)", "Deflagrate (4)")),
            [scenario(gun("Overload (1)"))],
        ),
        (
            "Medic does nothing",
            scenario(gun(), model("Medic (4+)")),
            [scenario(gun(), model("Medic (4+)"), recovery_test=True)],
        ),
    ],
)
def test_a_choice_is_stated_only_where_it_is_made(words, matters, does_not):
    assert says(solve(matters), words)
    assert [other for other in does_not if says(solve(other), words)] == []
