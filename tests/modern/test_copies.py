"""Two copies of a plain modifier add up. Two of a named ability count once."""

import pytest

from mathhammer import solve
from modern_shots import model, scenario, squad, unit, weapon

TENTH, ELEVENTH = ["wh40k-10"], ["wh40k-11"]
BOTH = TENTH + ELEVENTH
GUN = weapon(skill=4, ap=-2, damage=4)


def each_game(*rows):
    return [(game, *rest) for games, *rest in rows for game in games]


def lost(game, rules, *, holder, defence):
    attacker = unit(GUN, rules=rules * (holder == "attacker"))
    target = squad(model(wounds=30, **defence), rules=rules * (holder == "target"))
    return solve(scenario(attacker, target) | {"game": game}).wounds_lost


@pytest.mark.parametrize(
    ("game", "rule", "doubled", "defence"),
    each_game(
        (BOTH, "+1 Attacks", "+2 Attacks", {}),
        (BOTH, "+2 Strength", "+4 Strength", {}),
        (BOTH, "+2 Toughness", "+4 Toughness", {}),
        (BOTH, "+1 Damage", "+2 Damage", {}),
        (BOTH, "Half Damage", "Set Damage to 1", {}),
        (BOTH, "Double Damage", "Set Damage to 16", {}),
        (BOTH, "Improve AP (1)", "Improve AP (2)", {"save": 2}),
        (BOTH, "Worsen AP (1)", "Worsen AP (2)", {"save": 2}),
        (BOTH, "Improve BS (1)", "Improve BS (2)", {}),
        (BOTH, "Worsen BS (1)", "Worsen BS (2)", {}),
        (BOTH, "Improve Save (1)", "Improve Save (2)", {"save": 4}),
        (BOTH, "Worsen Save (1)", "Worsen Save (2)", {"save": 2}),
        (BOTH, "-1 to Saves", "-2 to Saves", {"save": 2}),
        (BOTH, "-1 to Invulnerable Saves", "-2 to Invulnerable Saves", {"invulnerable": 3}),
        (BOTH, "Mortal Wounds 1 on Critical Hit", "Mortal Wounds 2 on Critical Hit", {}),
        (BOTH, "Mortal Wounds 1 on Critical Wound", "Mortal Wounds 2 on Critical Wound", {}),
        (BOTH, "Mortal Wounds 1", "Mortal Wounds 2", {}),
        (BOTH, "Mortal Wounds (1 dice, each 4+)", "Mortal Wounds (2 dice, each 4+)", {}),
        (BOTH, "Mortal Wounds (on 4+ deal 1)", "Mortal Wounds (2 dice, each 4+)", {}),
        (ELEVENTH, "+1 AP", "+2 AP", {"save": 2}),
        (ELEVENTH, "-1 Sv", "-2 Sv", {"save": 2}),
        (ELEVENTH, "+1 BS", "+2 BS", {}),
    ),
)
def test_two_copies_of_a_modifier_are_one_of_twice_the_size(game, rule, doubled, defence):
    once, twice, expected = (
        lost(game, rules, holder="attacker", defence=defence)
        for rules in ([rule], [rule, rule], [doubled])
    )
    assert once != twice == expected


def test_two_bonuses_to_wounds_add_up():
    target = squad(model(wounds=1), rules=["+1 Wounds", "+1 Wounds"])
    assert max(solve(scenario(GUN, target)).wounds_lost) == 1 + 2


@pytest.mark.parametrize("game", BOTH)
@pytest.mark.parametrize("holder", ["attacker", "target"])
def test_of_two_settings_of_damage_on_one_side_the_lowest_counts(game, holder):
    rules = ["Set Damage to 3", "Set Damage to 2"]
    assert set(lost(game, rules, holder=holder, defence={})) == {0, 2}


@pytest.mark.parametrize("rules", [("-1", "-3"), ("-3", "-1")])
def test_of_two_settings_of_ap_the_best_counts(rules):
    both, best = [f"Set AP to {ap}" for ap in rules], ["Set AP to -3"]
    details = {"holder": "attacker", "defence": {"save": 2}}
    assert lost("wh40k-10", both, **details) == lost("wh40k-10", best, **details)


@pytest.mark.parametrize(
    ("rule", "doubled"),
    [
        ("Extra Hits 1", "Extra Hits 2"),
        ("Mortal Wounds 1 on Hit", "Mortal Wounds 2 on Hit"),
        ("Mortal Wounds 1 on Wound", "Mortal Wounds 2 on Wound"),
    ],
)
def test_two_copies_of_a_house_rules_word_add_up(rule, doubled):
    def made_of(*rules):
        return solve(scenario(weapon("Own")) | {"house_rules": {"Own": list(rules)}}).wounds_lost

    assert made_of(rule) != made_of(rule, rule) == made_of(doubled)
