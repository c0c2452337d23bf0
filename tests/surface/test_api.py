"""The public names, as a program uses them."""

import json
import pickle
from fractions import Fraction

import pytest

import mathhammer
from mathhammer import (
    Attacker,
    Distribution,
    InputError,
    Model,
    Scenario,
    Target,
    Weapon,
    list_rules,
    roll,
    solve,
)
from mathhammer.games import find_game, game_ids


def test_the_public_names_are_these():
    assert sorted(mathhammer.__all__) == [
        "ArmyWarning",
        "Attacker",
        "Distribution",
        "InputError",
        "Model",
        "Result",
        "Scenario",
        "Target",
        "TooLargeError",
        "Weapon",
        "__version__",
        "check",
        "list_rules",
        "load_units",
        "roll",
        "solve",
        "table",
    ]


def test_a_mapping_a_path_and_a_scenario_give_one_result(shot, saved):
    path = saved(json.dumps(shot()))
    result = solve(shot())
    assert result.chance_destroyed == Fraction(2, 3) * Fraction(1, 2) * Fraction(1, 3)
    assert result == solve(path) == solve(str(path)) == solve(Scenario.from_dict(shot()))
    assert result == solve(shot(), method="enumerate")


def test_typed_objects_stand_for_mappings(shot):
    attacker = Attacker(weapons=[Weapon(attacks=1, skill=3, strength=4, profiles=[])])
    target = Target(models=[Model(toughness=4, save=3, wounds=1)])
    expected = Scenario.from_dict(shot())
    assert Scenario(game="wh40k-10", attacker=attacker, target=target) == expected
    assert solve(shot(attacker=attacker, target=target)).scenario == expected


def test_a_typed_profile_inherits_from_its_weapon(shot):
    profiles = [Weapon(name="low", strength=4), Weapon(name="high", strength=8)]
    plasma = Weapon(attacks=1, skill=3, profile="High", profiles=profiles)
    result = solve(shot(attacker=Attacker(weapons=[plasma])))
    assert result.chance_destroyed == Fraction(2, 3) * Fraction(5, 6) * Fraction(1, 3)
    assert Scenario.from_dict(result.scenario.to_dict()) == result.scenario


@pytest.mark.parametrize(
    "target",
    ["5 terminators", "5x Terminator", "terminator", {"standard": "terminator", "count": 5}],
)
def test_a_standard_target_is_found_by_name(shot, target):
    result = solve(shot(target=target))
    assert result.wounds_lost[1] == Fraction(2, 3) * Fraction(1, 3) * Fraction(1, 6)
    assert result.scenario.to_dict()["target"]["models"][0]["count"] == 5


def test_a_distribution_holds_only_what_can_happen():
    sixes = Distribution({2: 1, 0: 25, 1: 10, 7: 0})
    assert (list(sixes), len(sixes), 7 in sixes, sixes[7]) == ([0, 1, 2], 3, False, 0)
    assert (sixes.mean(), sixes.median()) == (Fraction(2, 6), 0)
    assert sixes.variance() == 2 * Fraction(1, 6) * Fraction(5, 6)
    assert (sixes.at_least(1), sixes.at_most(1)) == (Fraction(11, 36), Fraction(35, 36))
    assert sixes == Distribution(dict(sixes)) == pickle.loads(pickle.dumps(sixes))
    with pytest.raises(TypeError):
        sixes[0] = 1


def test_stages_ignore_the_targets_cap(shot):
    result = solve(shot({"attacks": 3, "damage": 2}, {"rules": ["Feel No Pain 4+"]}))
    assert result.hits.mean() == 3 * Fraction(2, 3)
    assert result.wounds.mean() == 3 * Fraction(1, 3)
    assert result.unsaved_wounds[3] == Fraction(1, 9) ** 3
    assert result.damage.mean() == 3 * Fraction(1, 9) * 2 * Fraction(1, 2)
    assert (max(result.damage), max(result.wounds_lost)) == (6, 1)


def test_abilities_change_nothing_and_come_back(shot):
    result = solve(shot({"abilities": ["Lethal Hits"]}, {"abilities": "Grim, and Dark"}))
    assert result.chance_destroyed == Fraction(1, 9)
    assert result.ignored == ["Lethal Hits", "Grim, and Dark"]


def test_a_roll_takes_its_values_by_name():
    assert roll("WH40K 10", "battle shock", Leadership="7+")[1] == Fraction(21, 36)
    with pytest.raises(InputError, match="leadership: is missing"):
        roll("wh40k-10", "Battle-shock")
    with pytest.raises(InputError, match='did you mean "Charge"'):
        roll("wh40k-10", "chrage")


@pytest.mark.parametrize("game", game_ids())
def test_every_rule_is_listed_with_a_kind_and_a_summary(game):
    rules = list_rules(game)
    assert len(rules) == len(find_game(game).rulebook.rules)
    for rule in rules:
        assert list(rule) == ["name", "kind", "summary"]
        assert rule["kind"] in ("attack", "roll", "none")
        assert rule["summary"]


@pytest.mark.parametrize(
    ("game", "name", "values", "mean"),
    [
        ("horus-heresy-2", "Battlesmith (4+)", {}, Fraction(3, 6)),
        ("horus-heresy-2", "[BATTLESMITH 5]", {}, Fraction(2, 6)),
        ("horus-heresy-2", "Fear (2)", {"leadership": 6}, Fraction(6, 36)),  # 4 or less on 2D6
        ("wh40k-10", "Deadly Demise D3", {}, Fraction(1, 6) * 2),
        ("wh40k-10", "Charge 9+", {}, Fraction(10, 36)),
    ],
)
def test_a_roll_may_be_named_as_it_is_printed(game, name, values, mean):
    assert roll(game, name, **values).mean() == mean


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("Battlesmith (4+)", {"needs": 3}, "needs: is given twice"),
        ("Battlesmith (9+)", {}, "needs: should be a roll"),
        ("Concussive (1)", {"leadership": 8}, 'no place for "1".* leadership=, modifier='),
        ("Battlesmoth (4+)", {}, 'did you mean "Battlesmith"'),
    ],
)
def test_a_printed_value_is_never_dropped(name, values, message):
    with pytest.raises(InputError, match=message):
        roll("horus-heresy-2", name, **values)
