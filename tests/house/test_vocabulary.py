"""The words that only house rules use: each worked by hand, and played by the enumerator."""

from fractions import Fraction
from random import Random

import pytest

import heresy_shots as classic
from drawing import Drawing
from mathhammer import InputError, house, limits, solve
from mathhammer.effects.outcomes import STAGES
from mathhammer.effects.vocabulary import vocabulary_of
from mathhammer.games import find_game, game_ids
from modern_shots import HIT, SIXTH, WOUND, model, on, scenario, sure, weapon
from shots import both_ways

DRAWS = 8


def names(game, kind):
    return [word["name"] for word in house.vocabulary(game) if word["kind"] == kind]


def test_no_word_is_ever_withdrawn():
    assert set(names("wh40k-10", "rule")) >= {
        "Hit Rolls Fail up to X",
        "Extra Hits X",
        "Wound Automatically",
        "Mortal Wounds X on Hit",
        "Mortal Wounds X on Wound",
        "Damage as Mortal Wounds",
        "Damage Spills Over",
        "Cap Modifiers at X",
    }
    assert set(names("wh40k-10", "fact")) >= {
        "strength",
        "toughness",
        "melee",
        "distance",
        "damage",
    }
    assert set(names("wh40k-7", "rule")) >= {
        "Hit Automatically",
        "Extra Hits X on X+",
        "Wound on X+",
        "Re-roll Successful Wounds",
        "+/-X on the Damage Table",
    }
    assert {"on a hit roll of X+", "on a wound roll of X+"} <= set(names("wh40k-7", "condition"))
    assert set(names("wh40k-7", "fact")) >= {"strength", "toughness", "melee"}


@pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])
def test_the_modern_words(game):
    def played(rule, gun, target=None):
        return both_ways(scenario(gun, target) | {"game": game, "house_rules": {"Own": rule}})

    def harms(rule, *others, target=None):
        return played(rule, weapon("Own", *others), target).wounds_lost.at_least(1)

    assert harms("Hit Rolls Fail up to 4") == on(5) * WOUND
    assert played("Extra Hits 2", weapon("Own")).hits == {0: 1 - HIT, 3: HIT}
    assert harms("Wound Automatically") == HIT
    assert harms("Mortal Wounds 1 on Hit") == HIT
    assert played("Mortal Wounds 2 on Wound", sure("Own")).wounds_lost == {3: 1}
    assert harms("Damage as Mortal Wounds", target=model(save=2)) == HIT * WOUND
    spilled = played("Damage Spills Over", sure("Own", damage=2), model(count=3, wounds=1))
    assert spilled.models_slain == {2: 1}
    assert harms("Cap Modifiers at 2", "-3 to Hit") == on(5) * WOUND


@pytest.mark.parametrize("game", ["horus-heresy-2", "wh40k-7"])
def test_the_classic_words(game):
    def played(rule, target=None, **fields):
        data = classic.scenario(classic.gun("Own", **fields), target)
        return both_ways(data | {"game": game, "house_rules": {"Own": rule}})

    def harms(rule, target=None, **fields):
        return played(rule, target, **fields).wounds_lost.at_least(1)

    assert harms("Hit Automatically") == WOUND
    assert played("Extra Hits 2 on 5+").hits == {0: 2 * SIXTH, 1: 2 * SIXTH, 3: 2 * SIXTH}
    assert harms("Wound on 3+", strength=1) == HIT * on(3)
    assert harms("Re-roll Successful Wounds") == HIT * WOUND**2
    tank = played("+2 on the Damage Table", classic.tank(), strength=10)
    assert tank.events["explodes"] == HIT * on(5)
    assert harms("+2 to Wound (on a hit roll of 6+)") == SIXTH * on(2) + 3 * SIXTH * WOUND
    assert played("Instant Death (on a wound roll of 5+)").chance_destroyed == HIT * on(5)
    with pytest.raises(InputError, match="no longer known"):
        played("+1 on the Damage Table (on a hit roll of 6+)")


def test_a_classic_game_is_derived():
    house.derive(
        "club",
        "horus-heresy-2",
        replace={"Rending (X+)": "Wound on X+", "Monstrous": "Feel No Pain (4+)"},
        always=["+1 to Hit"],
        conditions={"overwhelming": lambda strength, toughness: strength > toughness + 2},
    )

    def harms(gun, target=None):
        return both_ways(classic.scenario(gun, target) | {"game": "club"}).wounds_lost.at_least(1)

    assert harms(classic.gun("Rending (3+)", strength=1)) == on(2) * on(3)
    monster = classic.squad(classic.model(), keywords=["Monstrous"])
    assert harms(classic.gun(), monster) == on(2) * WOUND * Fraction(1, 2)
    assert harms(classic.gun("Shred (overwhelming)", strength=7)) == on(2) * (1 - SIXTH**2)
    assert harms(classic.gun("Shred (overwhelming)", strength=6)) == on(2) * on(2)


@pytest.mark.parametrize("base", ["horus-heresy-2", "wh40k-7"])
def test_a_classic_game_with_another_chart(base):
    house.derive("club", base, wound_chart=lambda s, t: None if t > s else 3)

    def harms(gun):
        return both_ways(classic.scenario(gun) | {"game": "club"}).wounds_lost.at_least(1)

    assert harms(classic.gun()) == HIT * on(3)
    assert harms(classic.gun(strength=3)) == 0
    assert harms(classic.gun("Poisoned (5+)", strength=3)) == HIT * on(5)


_TESTS = {
    "strength": lambda strength: strength % 2,
    "toughness": lambda toughness: toughness % 2,
    "damage": lambda damage: damage > 1,
}


@pytest.mark.parametrize("game", game_ids())
def test_the_engine_agrees_with_the_enumerator(game, monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATION_STEPS", 20_000)
    random, words = Random(game), vocabulary_of(find_game(game))
    drawing = Drawing(game, random)
    conditions = {f"odd {fact}": test for fact, test in _TESTS.items() if fact in words.facts}
    for word in words.rules:
        assert find_game(game).rulebook.rule_spelled(drawing.spelling(word)) is None
    for _ in range(DRAWS):
        rule = drawing.spelling(random.choice([*words.rules * 10, *drawing.rules]))
        condition = random.choice(["", *conditions, *map(drawing.spelling, words.conditions)])
        data = drawing.scenario(random.choice(drawing.rules)) | {"game": "club"}
        stage = random.choice(STAGES)
        try:
            house.derive("club", game, always=[f"{rule} ({condition})"], conditions=conditions)
            played = solve(data, method="enumerate")
            counted = getattr(played, stage)
        except InputError:  # a condition that comes too late, or too much to enumerate
            continue
        solved = solve(data)
        assert (solved, getattr(solved, stage)) == (played, counted), (rule, condition, data)


def test_extra_hits_can_depend_on_strength():
    strong = {"strong": lambda strength: strength > 4}
    house.derive("club", "wh40k-7", conditions=strong, always=["Extra Hits 1 on 6+ (strong)"])

    def shot(strength):
        return classic.scenario(classic.gun(strength=strength)) | {"game": "club"}

    assert both_ways(shot(5)).wounds_lost[2] == SIXTH * on(3) ** 2
    assert both_ways(shot(4)).wounds_lost[2] == 0


@pytest.mark.parametrize("base", ["horus-heresy-2", "horus-heresy-3", "wh40k-7"])
def test_a_condition_on_toughness_is_never_met_by_a_vehicle_with_armour(base):
    frail = {"frail": lambda toughness: toughness < 5}
    house.derive("club", base, conditions=frail, always=["Hit Automatically (frail)"])

    def hits(target):
        data = classic.scenario(classic.gun(), target) | {"game": "club"}
        return both_ways(data).hits[1]

    assert hits(classic.model()) == 1
    assert hits(classic.tank()) == on(3)
