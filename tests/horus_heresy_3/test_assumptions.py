"""A result states each default that it rests on, and none that it does not."""

import pytest

from heresy_shots import blade, gun, model, tank
from mathhammer import solve
from modern_shots import says, unit
from third_shots import fight, flame, scenario


@pytest.mark.parametrize(
    ("ours", "theirs"), [(4, 5), (4, 7), (4, 8), (5, 6), (6, 7), (7, 8), (9, 5), (10, 5)]
)
def test_the_disputed_cells_of_the_melee_chart_are_pointed_out(ours, theirs):
    assert says(solve(scenario(blade(skill=ours), model(weapon_skill=theirs))), "chart differ")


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


@pytest.mark.parametrize(
    ("words", "weapon", "target", "other"),
    [
        ("melee chart differ", blade(), model(weapon_skill=5), model(weapon_skill=6)),
        ("still rolls to penetrate", gun(skill=6), tank(), model()),
        ("unchanged wounds land first", gun("Critical Hit (6+)"), model(), tank()),
        ("each model covered", gun("Blast (3)", "Rending (6+)", models_covered=2), model(), tank()),
        ("reads the natural die", gun("Poisoned (4+)"), model(), tank()),
        ("no later group", gun("Armour-breaker (4+)"), tank(), model()),
        ("before any save", gun(), tank("Void Shields (1)"), tank()),
        ("taken to be immobile", blade("Detonation"), model(), tank()),
    ],
)
def test_a_default_is_stated_where_it_matters(words, weapon, target, other):
    assert says(fight(weapon, target), words)
    assert not says(fight(weapon, other), words)


def test_a_situation_that_is_overruled_or_impossible_is_stated():
    assert says(fight(blade(), tank(), facing="front"), "strikes the rear")
    assert says(fight(gun("Barrage (1)"), tank(), facing="rear", indirect=True), "strikes the side")
    assert says(fight(gun(), indirect=True), "only a Barrage may")
    assert says(fight(gun(), attacker_status=True), "would need `snap`")
