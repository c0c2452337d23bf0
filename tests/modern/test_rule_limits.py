"""No rule does more than it says: each needs its condition, and a modifier of one is one."""

from itertools import product

import pytest

from mathhammer import solve
from mathhammer.effects.vocabulary import vocabulary_of
from mathhammer.games import find_game
from modern_shots import HIT, WOUND, model, on, says, scenario, squad, unit, weapon

TENTH, ELEVENTH = ["wh40k-10"], ["wh40k-11"]
BOTH = TENTH + ELEVENTH


def each_game(*rows):
    return [(game, *rest) for games, *rest in rows for game in games]


def solved(game, rules, against=(), given=None, **fields):
    """The attacker is a wounded tank, and the target five models with a 4+ save."""
    attacker = unit(weapon(**fields), rules=rules, models=[{"wounds": 9, "wounds_lost": 6}])
    target = squad(model(count=5, save=4), rules=against)
    return solve(scenario(attacker, target, **given or {}) | {"game": game})


@pytest.mark.parametrize(
    ("game", "rules", "given"),
    each_game(
        (BOTH, [], {"cover": True}),
        (BOTH, [], {"overwatch": True}),
        (BOTH, [], {"attacker_engaged": True, "target_engaged": True}),
        (BOTH, ["Plunging Fire"], {}),
        (BOTH, ["Indirect Fire"], {"indirect": True}),
        (ELEVENTH, ["Heavy"], {"stationary": True}),
    ),
)
def test_a_rule_of_shooting_does_nothing_in_melee(game, rules, given):
    plain = solved(game, [], melee=True).wounds_lost
    assert solved(game, rules, given=given, melee=True).wounds_lost == plain
    assert solved(game, rules, given=given).wounds_lost != plain


@pytest.mark.parametrize(
    ("game", "rule", "given"),
    each_game(
        (BOTH, "Blast", {"target_engaged": True}),
        (TENTH, "Torrent", {"indirect": True}),
    ),
)
def test_only_a_shot_can_be_barred(game, rule, given):
    assert solved(game, [rule], given=given, melee=True).hits.mean() > 0


@pytest.mark.parametrize(
    ("game", "rule"), each_game((BOTH, "Indirect Fire"), (BOTH, "Melta 2"), (BOTH, "Lance"))
)
def test_a_rule_does_nothing_outside_its_situation(game, rule):
    assert solved(game, [rule]).wounds_lost == solved(game, []).wounds_lost


@pytest.mark.parametrize(
    ("game", "rules", "given"),
    each_game(
        (BOTH, ["Heavy", "-1 to Hit"], {"stationary": True}),
        (BOTH, ["Lance", "-1 to Wound"], {"charged": True}),
        (BOTH, ["+1 to Hit"], {"attacker_engaged": True}),
        (BOTH, ["+1 to Hit", "+1 to Hit", "-2 to Hit"], {}),
        (BOTH, ["+1 to Wound", "+1 to Wound", "-2 to Wound"], {}),
        (TENTH, ["Judgement Tokens 2", "-1 to Hit", "-1 to Wound"], {}),
        (TENTH, ["Eye of the Ancestors", "-1 to Hit"], {}),
        (ELEVENTH, ["Damaged 3", "+1 to Hit"], {}),
        (ELEVENTH, ["Plunging Fire", "-1 BS"], {}),
    ),
)
def test_modifiers_of_one_cancel(game, rules, given):
    assert solved(game, rules, given=given).wounds.mean() == HIT * WOUND


def test_the_smaller_bonuses_of_tenth_edition_are_of_one():
    game = "wh40k-10"
    assert solved(game, ["Oath of Moment (Codex)", "-1 to Wound", "Torrent"]).wounds.mean() == WOUND
    assert solved(game, ["Waaagh!"], melee=True, strength=3).wounds.mean() == 2 * HIT * WOUND
    unseen = solved(game, ["Indirect Fire", "+1 to Hit"], given={"indirect": True}, skill=4)
    assert unseen.hits.mean() == on(4)


@pytest.mark.parametrize(("distance", "hits"), [(12, HIT + on(6)), ("12.1", HIT + on(4))])
def test_conversion_begins_past_twelve_inches(distance, hits):
    result = solved("wh40k-10", ["Conversion", "Sustained Hits 1"], given={"distance": distance})
    assert result.hits.mean() == hits


@pytest.mark.parametrize("game", BOTH)
def test_mortal_wounds_in_addition_need_the_critical(game):
    result = solved(game, ["Torrent", "Mortal Wounds 2 on Critical Wound"], ap=-4)
    assert result.wounds_lost == {0: 1 - WOUND, 1: WOUND - on(6), 3: on(6)}


@pytest.mark.parametrize(
    ("game", "rules", "against", "condition"),
    each_game(
        (BOTH, ["Fire Overwatch"], [], "overwatch"),
        (BOTH, ["Big Guns Never Tire"], [], "attacker engaged"),
        (BOTH, [], ["Big Guns Never Tire"], "target engaged"),
        (BOTH, ["Psychic"], [], "psychic"),
    ),
)
def test_a_rule_meets_the_condition_that_it_stands_for(game, rules, against, condition):
    assert max(solved(game, [*rules, f"+1 Damage ({condition})"], against).wounds_lost) == 2


@pytest.mark.parametrize(
    ("rule", "noted"),
    [
        ("Re-roll Damage", True),
        ("Re-roll Damage (1s)", False),
        ("Re-roll Damage (below 3)", False),
        ("Shared Re-roll (Hit/Damage)", True),
        ("Shared Re-roll (Hit/Wound)", False),
    ],
)
def test_what_counts_as_a_low_roll_is_said_only_where_the_user_has_not(rule, noted):
    assert says(solved("wh40k-10", [rule], damage="D6"), "below its mean") == noted


@pytest.mark.parametrize("indirect", [True, False])
def test_a_torrent_weapon_is_said_to_see_its_target_only_in_indirect_shooting(indirect):
    result = solved("wh40k-11", ["Torrent"], given={"indirect": indirect})
    assert says(result, "cannot fire indirectly") == indirect


@pytest.mark.parametrize("game", BOTH)
def test_no_effect_is_given_as_false(game):
    # Steps ask only whether a flag such as cover is there, so a False would count as a True.
    game = find_game(game)
    words = game.with_rules(*vocabulary_of(game).rules).rulebook
    for rule in words.rules:
        for examples in product(*(parameter.examples for parameter in rule.parameters.values())):
            values = dict(zip(rule.parameters, examples, strict=True))
            listed = words.read(rule.templates[0].format(**values))
            assert not any(clause.value is False for clause in listed.clauses), listed.text


@pytest.mark.parametrize("game", BOTH)
@pytest.mark.parametrize(
    ("damage", "value", "by_attacker", "by_target"),
    [
        (3, 2, {3}, {3}),
        (1, 2, {2}, {2}),
        ("D3+1", 2, {2, 3, 4}, {2, 3, 4}),
        ("D3+1", 3, {3}, {2, 3, 4}),  # it may help or hinder, so it goes by who set it
        ("D3+1", 4, {4}, {4}),
    ],
)
def test_a_set_damage_is_ignored_only_if_it_hinders(game, damage, value, by_attacker, by_target):
    setting = [f"Set Damage to {value}"]
    for own, against, lost in (setting, [], by_attacker), ([], setting, by_target):
        attacker = unit(weapon(damage=damage), rules=[*own, "Ignore Modifiers"])
        data = scenario(attacker, squad(model(wounds=9), rules=against)) | {"game": game}
        result = solve(data)
        assert set(result.wounds_lost) == {0, *lost}
        assert result.wounds_lost == solve(data, method="enumerate").wounds_lost


@pytest.mark.parametrize(
    "rules", [["Set AP to -1", "Set AP to -2"], ["Set AP to -2", "Set AP to -1"]]
)
def test_the_best_of_several_set_aps_counts(rules):
    assert solved("wh40k-10", rules).wounds_lost[1] == HIT * WOUND * (1 - on(4 + 2))


@pytest.mark.parametrize("own", [0, 1])
def test_a_rule_of_any_one_group_may_ask_about_a_critical_wound(own):
    groups = [model(wounds=1), model(wounds=1)]
    groups[own] = model("Feel No Pain 2+ (on critical wound)", wounds=1)
    shots = weapon("Torrent", attacks=2)
    found = solve(scenario(shots, squad(*groups))).models_slain[2]
    # That model ignores five in six of the 6s.
    assert found == WOUND * (on(4) - on(6) * on(2))
