"""Each misreading of the modern games, worked by hand and played by the enumerator."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from drawing import Drawing
from mathhammer import InputError, Scenario, TooLargeError, limits, list_rules, solve
from mathhammer.effects.outcomes import STAGES
from mathhammer.games import find_game
from modern_shots import (
    HIT,
    SIXTH,
    WOUND,
    binomial,
    leader,
    model,
    on,
    scenario,
    squad,
    sure,
    sure_critical,
    unit,
    weapon,
)
from shots import both_ways

GAMES = ("wh40k-10", "wh40k-11")
DRAWS = 2
both_games = pytest.mark.parametrize("game", GAMES)


def misreadings(game):
    return find_game(game).part("misreadings").MISREADINGS


@cache
def misreadable(game):
    return find_game(game).with_rules(*(each.rule for each in misreadings(game)))


def misread_scenario(game, name, data):
    data = Scenario.from_dict(data | {"game": game}).to_dict()
    for attacker in data.get("attackers") or [data["attacker"]]:
        attacker["rules"] = [*attacker.get("rules", []), name]
    return Scenario._of_game(misreadable(game), data)


def misread(game, name, attackers, target=None, **situation):
    return both_ways(misread_scenario(game, name, scenario(attackers, target, **situation)))


def harms(game, name, *rules, target=None, situation=None, **fields):
    result = misread(game, name, weapon(*rules, **fields), target, **situation or {})
    return result.wounds_lost.at_least(1)


@both_games
def test_excess_damage_spills_across_groups_and_stops_with_the_unit(game):
    target = squad(model(count=2, wounds=2), leader(wounds=3))
    name = "excess damage spills over"
    result = misread(game, name, sure(damage=5), target)
    assert (result.models_slain, result.wounds_lost) == ({2: 1}, {5: 1})
    result = misread(game, name, sure(damage=9), target)
    assert (result.wounds_lost, result.damage) == ({7: 1}, {9: 1})


@both_games
def test_only_devastating_wounds_spill(game):
    name, target = "Devastating Wounds spill over", model(count=3, wounds=1)
    critical = sure_critical("Devastating Wounds", damage=2)
    assert misread(game, name, critical, target).models_slain == {2: 1}
    assert misread(game, name, sure("Devastating Wounds", damage=2), target).models_slain == {1: 1}


@both_games
def test_a_critical_extra_hit_is_lethal_and_scores_no_more(game):
    result = misread(game, "extra hits are critical", weapon("Lethal Hits", "Sustained Hits 1"))
    assert result.wounds_lost == {2: SIXTH, 1: 3 * SIXTH * WOUND, 0: Fraction(7, 12)}


@both_games
def test_modified_ones_are_rerolled(game):
    name = "modifiers before re-rolls"
    assert harms(game, name, "Re-roll Hits (1s)", "-1 to Hit") == on(4) * (1 + 2 * SIXTH) * WOUND
    assert harms(game, name, "Re-roll Wounds (1s)", "+1 to Wound") == HIT * on(3)


@both_games
def test_unmodified_failures_are_rerolled(game):
    name = "re-rolls take unmodified failures"
    # The 3 misses and stays; then the 3 that would have wounded is rolled again.
    assert harms(game, name, "Re-roll Hits (failed)", "-1 to Hit") == on(4) * (1 + on(5)) * WOUND
    assert harms(game, name, "Twin-linked", "+1 to Wound") == HIT * (on(4) + on(4) * on(3))


@both_games
def test_modifiers_have_no_cap_but_a_six_passes_and_a_one_fails(game):
    name = "no cap on modifiers"
    assert harms(game, name, "-2 to Hit", "+2 to Wound") == on(5) * on(2)
    assert harms(game, name, "-5 to Hit", "+5 to Wound") == on(6) * on(2)


@both_games
def test_modifiers_move_criticals(game):
    name = "modifiers move criticals"
    assert harms(game, name, "Lethal Hits", "+1 to Hit") == on(5) + 3 * SIXTH * WOUND
    assert harms(game, name, "Lethal Hits", "-1 to Hit") == on(4) * WOUND
    infantry = squad(model(toughness=8), keywords=["Infantry"])
    assert harms(game, name, "Anti-Infantry 4+", "-1 to Wound", target=infantry) == HIT * on(5)


@both_games
def test_an_automatic_wound_is_devastating(game):
    rules, name = ("Lethal Hits", "Devastating Wounds"), "automatic wounds are critical"
    rolled = SIXTH + 2 * SIXTH * SIXTH
    assert harms(game, name, *rules, target=model(save=2)) == SIXTH + 3 * SIXTH * rolled


@both_games
def test_half_toughness_is_rounded_up(game):
    name = "half Toughness is rounded up"
    assert harms(game, name, target=model(toughness=7)) == HIT * on(6)
    assert harms(game, name, target=model(toughness=6)) == HIT * on(5)


@both_games
def test_one_feel_no_pain_roll_stops_the_whole_attack(game):
    result = misread(game, "Feel No Pain once per attack", sure(damage=3), model("Feel No Pain 5+"))
    assert result.wounds_lost == {0: on(5), 3: 1 - on(5)}


@both_games
def test_feel_no_pain_is_rolled_only_for_the_wounds_left(game):
    target = model("Feel No Pain 5+", wounds=2)
    result = misread(game, "Feel No Pain after overkill", sure(damage=6), target)
    assert result.chance_destroyed == (1 - on(5)) ** 2


@pytest.mark.parametrize(
    ("rules", "fields", "lost"),
    [
        # A 4 is a modified 5, and so critical, though the skill is 6+.
        (["Critical Hits 5+", "+1 to Hit", "Lethal Hits"], {"skill": 6}, on(4)),
        (["Critical Hits 5+ (successful)", "+1 to Hit", "Lethal Hits"], {}, on(4) + WOUND / 3),
        (["-1 to Hit", "Lethal Hits"], {"skill": 6}, SIXTH * WOUND),  # a 6 still hits
        (["Torrent", "Critical Wounds 2+", "+1 to Wound", "Devastating Wounds"], {}, on(2)),
    ],
)
def test_modifiers_move_lowered_criticals_but_no_natural_one_or_six(rules, fields, lost):
    assert harms("wh40k-10", "modifiers move criticals", *rules, **fields) == lost


@pytest.mark.parametrize("modifier", ["+1 to Hit", "-1 to Hit"])
def test_overwatch_has_no_modifier_for_a_reroll_to_see(modifier):
    rules = ("Fire Overwatch", "Re-roll Hits (1s)", modifier)
    assert harms("wh40k-10", "modifiers before re-rolls", *rules) == (SIXTH + SIXTH**2) * WOUND


def test_one_feel_no_pain_roll_follows_the_save():
    target = model("Feel No Pain 5+", save=3)
    result = misread("wh40k-10", "Feel No Pain once per attack", weapon(damage=2), target)
    assert result.wounds_lost[2] == HIT * WOUND * (1 - on(3)) * (1 - on(5))


def test_past_the_last_model_feel_no_pain_is_rolled_for_one_wound_left():
    name, target = "Feel No Pain after overkill", model("Feel No Pain 4+", wounds=1)
    result = misread("wh40k-10", name, sure(count=2, damage=3), target)
    assert result.damage == binomial(2, 1 - on(4))


def test_devastating_wounds_land_at_once():
    attacker = unit(sure_critical("Devastating Wounds", damage=2), sure())
    target = model(count=2, wounds=2)
    name = "Devastating Wounds land at once"
    assert misread("wh40k-10", name, attacker, target).wounds_lost == {3: 1}  # not 1, then 1 of 2


@pytest.mark.parametrize(
    ("game", "name", "lost"),
    [("wh40k-10", "Damage is halved last", 4), ("wh40k-11", "Damage is halved first", 5)],
)
def test_halving_in_the_other_edition_s_order(game, name, lost):
    melta = sure("Melta 2", damage=5)
    assert misread(game, name, melta, model("Half Damage"), half_range=True).wounds_lost == {
        lost: 1
    }


def test_cover_is_misread():
    def in_cover(game, name, *rules, save=None, **fields):
        target = model(save=save)
        return harms(game, name, *rules, target=target, situation={"cover": True}, **fields)

    assert in_cover("wh40k-10", "cover helps every save", save=3) == HIT * WOUND * SIXTH
    as_save = "wh40k-11", "cover improves the save"
    assert in_cover(*as_save, save=4) == HIT * WOUND * (1 - on(3))
    assert in_cover(*as_save, "Ignores Cover", save=4) == HIT * WOUND * (1 - on(4))
    assert in_cover("wh40k-11", "cover is a hit modifier", "-1 to Hit") == on(4) * WOUND
    worse = "wh40k-11", "skill can be worse than a six"
    assert in_cover(*worse, "+1 to Hit", skill=6) == on(6) * WOUND


def test_hazardous_fails_only_on_a_one():
    result = misread("wh40k-11", "Hazardous fails only on a one", weapon("Hazardous"))
    assert result.attacker_models_slain[1] == SIXTH


@both_games
def test_the_game_itself_knows_no_misreading(game):
    listed = {rule["name"] for rule in list_rules(game)}
    for name, summary, _ in misreadings(game):
        assert summary
        assert name not in listed
        with pytest.raises(InputError, match="unknown rule"):
            solve(scenario(weapon(name)) | {"game": game})


@pytest.mark.parametrize(
    ("game", "name"), [(game, each.name) for game in GAMES for each in misreadings(game)]
)
def test_the_engine_agrees_with_the_enumerator(game, name, monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATION_STEPS", 20_000)
    random = Random(name)
    drawing = Drawing(game, random)
    for _ in range(DRAWS):
        drawn = misread_scenario(game, name, drawing.scenario(random.choice(drawing.rules)))
        stage = random.choice(STAGES)
        try:
            played = solve(drawn, method="enumerate")
            counted = getattr(played, stage)
        except TooLargeError:
            continue
        solved = solve(drawn)
        assert (solved, getattr(solved, stage)) == (played, counted)
