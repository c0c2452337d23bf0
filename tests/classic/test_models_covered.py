"""`models_covered` as it is read and written, and what is asked for in its place."""

from fractions import Fraction as F

import pytest

import third_shots as third
from mathhammer import InputError, solve
from seventh_shots import gun, model, says, scenario, shell, squad, troops, unit

MEGA = "Apocalyptic Mega-blast"


def solved(*arguments, **situation):
    return solve(scenario(*arguments, **situation))


@pytest.mark.parametrize(
    ("given", "written", "hits"),
    [
        (0, 0, {0: 1}),
        (" 0 ", 0, {0: 1}),
        ("2", 2, {2: 1}),
        ("d2+1", "D2+1", {2: F(1, 2), 3: F(1, 2)}),
        ([3], 3, {3: 1}),
        ({2: "75%", 0: 0.25}, {"0": "1/4", "2": "3/4"}, {0: F(1, 4), 2: F(3, 4)}),
        ({1: 1, 5: 0}, {"1": "1"}, {1: 1}),
        (
            {0: "1/2", 1: "1/3", 2: "1/6"},
            {"0": "1/2", "1": "1/3", "2": "1/6"},
            {0: F(1, 2), 1: F(1, 3), 2: F(1, 6)},
        ),
    ],
)
def test_each_way_to_give_it_is_read_and_written_back(given, written, hits):
    result = solved(shell(models_covered=given))
    assert result.hits == hits
    (attacker,) = result.to_dict()["scenario"]["attackers"]
    assert attacker["weapons"][0]["models_covered"] == written


def test_a_list_of_zones_is_written_back_as_a_list():
    (attacker,) = solved(gun(MEGA, models_covered=[1, 0, "D3"])).to_dict()["scenario"]["attackers"]
    assert attacker["weapons"][0]["models_covered"] == [1, 0, "D3"]


def test_zones_are_rolled_apart():
    one_in_three = {0: "2/3", 1: "1/3"}
    found = solved(gun(MEGA, models_covered=[one_in_three, 0, one_in_three])).hits
    assert found == {0: F(4, 9), 1: F(4, 9), 2: F(1, 9)}


@pytest.mark.parametrize(
    ("rule", "given", "words"),
    [
        ("Blast", [1, 1], "should be one value; or a list of 3"),
        ("Blast", [1, 1, 1], "should be one value for this marker"),
        ("Blast", [1] * 5, "should be one value for this marker"),
        ("Template", [1, 1, 1], "should be one value for this marker"),
        ("Apocalyptic Barrage", [1, 1, 1], "should be one value for this marker"),
        (MEGA, 1, "should be a list of 3, for the inner"),
        ("Blast", {1: "half"}, "a chance such as 1/3, not"),
        ("Blast", {0: "1/2", "0": "1/2"}, "gives 0 twice"),
        ("Blast", {-1: 1}, "at least 0"),
    ],
)
def test_a_value_that_does_not_fit_its_marker_is_refused(rule, given, words):
    with pytest.raises(InputError, match=f"models_covered.*{words}"):
        solved(gun(rule, models_covered=given))


def test_the_weapon_goes_before_the_situation_then_the_formation_and_then_the_default():
    flamer, lone = gun("Template", default_models_covered=4), squad(model(), formation={"base": 1})
    assert solved(flamer | {"models_covered": 2}, lone, models_covered=3).hits == {2: 1}
    assert solved(flamer, lone, models_covered=3).hits == {3: 1}
    assert solved(flamer, lone, distance=1).hits == {1: 1}
    by_default = solved(flamer)
    assert by_default.hits == {4: 1}
    assert says(by_default, "`default_models_covered`")


@pytest.mark.parametrize(
    ("shots", "covered", "refused"), [(1, "D2", False), (2, 2, False), (2, "D2", True)]
)
def test_one_template_for_all_of_a_weapons_shots_covers_one_number(shots, covered, refused):
    flamer = third.scenario(third.flame(attacks=shots, hits=covered))
    if refused:
        with pytest.raises(InputError, match="should be one number"):
            solve(flamer)
    else:
        assert max(solve(flamer).hits) == shots * 2


@pytest.mark.parametrize("weapon", [third.flame(), third.gun("Blast (3)")])
def test_the_models_under_a_miss_need_a_blast_and_those_under_a_hit(weapon):
    with pytest.raises(InputError, match="models_covered_on_a_miss: is for a weapon with a Blast"):
        solve(third.scenario(weapon | {"models_covered_on_a_miss": 1}))


def test_a_blast_that_misses_covers_no_model_unless_it_is_said_to():
    assert third.hits(third.gun("Blast (3)", models_covered=2)) == {0: F(1, 3), 2: F(2, 3)}


def test_of_several_markers_the_largest_counts():
    five = gun("Apocalyptic Blast", "Apocalyptic Barrage", models_covered=[1] * 5)
    three = gun("Apocalyptic Blast", MEGA, models_covered=[1] * 3)
    assert (solved(five).hits, solved(three).hits) == ({1: 1}, {3: 1})


def test_a_formation_counts_the_models_of_every_group():
    file = squad(troops(1), troops(2, save=2), formation={"base": 1, "rows": 3})
    assert solved(unit(gun("Template")), file, distance=1).hits == {3: 1}
