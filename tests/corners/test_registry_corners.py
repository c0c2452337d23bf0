"""Laws on the values that rules and rolls declare, in every game."""

import re
from contextlib import suppress
from fractions import Fraction
from types import SimpleNamespace
from typing import get_args

import pytest

from mathhammer import Distribution, InputError, Scenario, roll
from mathhammer.effects.procedures import Procedure
from mathhammer.effects.rules import inert
from mathhammer.games import find_game, game_ids
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.leaders import leader_events
from mathhammer_rules.restating import reworded
from mathhammer_rules.rolling import D3, D6, with_rolls
from modern_shots import either, evenly

every_game = pytest.mark.parametrize("game", game_ids())
CLASSIC = ["horus-heresy-2", "hybrid", "wh40k-7"]


def values_of_rolls(game):
    """Each value that a roll takes, with the function that reads it."""
    for procedure in find_game(game).procedures:
        for parameter in procedure.parameters.values():
            yield procedure.names[0], parameter, get_args(parameter.annotation)[1]


def accepts(read, value):
    with suppress(InputError):
        read(value)
        return True
    return False


def marker_sizes(game, text):
    clauses = find_game(game).rulebook.read(text).clauses
    return [clause.value.sizes for clause in clauses if clause.aspect is a.MARKER]


@every_game
def test_a_rolls_usual_value_could_have_been_typed(game):
    for name, parameter, read in values_of_rolls(game):
        if type(parameter.default) in (int, bool):
            assert read(parameter.default) == parameter.default, (name, parameter.name)


@every_game
def test_a_value_that_can_be_negative_can_be_more_than_one_below_zero(game):
    # A count that takes -1, and no less, is a bound that has slipped.
    for name, parameter, read in values_of_rolls(game):
        assert accepts(read, -1) == accepts(read, -2), (name, parameter.name)


@every_game
def test_a_unit_starts_with_a_model_and_a_model_with_a_wound(game):
    for name, parameter, read in values_of_rolls(game):
        if parameter.name in ("starting_strength", "wounds", "hull_points"):
            assert (accepts(read, 0), accepts(read, 1)) == (False, True), (name, parameter.name)


def test_a_roll_with_no_values_is_for_one_wound_or_one_level():
    assert roll("horus-heresy-2", "Evade") == either(Fraction(4, 6))  # Shrouded (5+) fails
    assert roll("wh40k-7", "Psyker") == evenly(2, 3, 4, 5, 6, 7)  # D6 + 1


@pytest.mark.parametrize("game", CLASSIC)
def test_a_marker_is_as_wide_as_its_name_says(game):
    named = {
        spelling: tuple(map(int, inches))
        for rule in find_game(game).rulebook.rules
        for spelling in rule.templates
        if "blast" in spelling.lower() and (inches := re.findall(r'(\d+)"', spelling))
    }
    usual = {"Blast": (3,), "Large Blast": (5,), "Apocalyptic Mega-blast": (5, 7, 10)}
    for spelling, inches in (named | usual).items():
        assert marker_sizes(game, spelling) == [inches], spelling


@pytest.mark.parametrize("game", ["hybrid", "wh40k-7"])
def test_a_vortex_has_the_small_marker(game):
    assert marker_sizes(game, "Vortex") == [(3,)]


@every_game
def test_a_condition_is_written_back_in_its_first_spelling(game):
    rulebook = find_game(game).rulebook
    for phrase in rulebook.conditions:
        if not phrase.parameters:
            assert phrase.function().text == phrase.templates[0]


@every_game
def test_every_roll_can_be_listed_and_no_two_rules_share_a_name(game):
    rulebook = find_game(game).rulebook
    names = [rule.name for rule in rulebook.rules]
    assert len(names) == len(set(names))
    spelled = {name_key(t.split("{")[0]) for rule in rulebook.rules for t in rule.templates}
    assert {name_key(each.names[0]) for each in find_game(game).procedures} <= spelled


def test_a_roll_is_given_a_rule_only_if_none_has_its_name():
    charge, advance = (Procedure(lambda: {1: 1}, (name, "Other")) for name in ("Charge", "Advance"))
    listed = inert("Its own.", "Charge ({x})")
    assert [rule.name for rule in with_rolls([listed], [charge, advance])] == [
        "Charge (X)",
        "Advance",
    ]


def test_a_reworded_rule_keeps_what_is_not_given_anew():
    original = inert("Old words.", "Old")
    renamed, retold = reworded(original, "New"), reworded(original, summary="New words.")
    assert (renamed.name, renamed.summary) == ("New", "Old words.")
    assert (retold.name, retold.summary) == ("Old", "New words.")


def test_the_shared_dice_have_their_sides():
    assert (Distribution(D3), Distribution(D6)) == (evenly(1, 2, 3), evenly(1, 2, 3, 4, 5, 6))


def test_a_leader_is_called_by_its_name_only_if_that_tells_it_from_the_others():
    named = [("Captain", 1), ("Medic", 2), ("", 1)]
    leaders = [SimpleNamespace(name=name, count=count) for name, count in named]
    assert list(leader_events(leaders).values()) == [
        f"{who} slain" for who in ("Any leader", "Captain", "Leader 2", "Leader 3", "Leader 4")
    ]


@every_game
def test_a_rules_usual_values_could_have_been_typed(game):
    rulebook = find_game(game).rulebook
    for rule in rulebook.rules:
        for bare in (template for template in rule.templates if rule.parameters):
            if "{" not in bare:
                written = rulebook.read(bare).text
                assert rulebook.read(written).text == written


@pytest.mark.parametrize("game", game_ids())
def test_a_prepared_battle_is_read_only_as_every_solve_of_its_scenario_shares_it(game):
    weapon = {"attacks": 1, "skill": 4, "strength": 4}
    target = {"models": [{"toughness": 4, "wounds": 1}]}
    asked = Scenario.from_dict({"game": game, "attacker": {"weapons": [weapon]}, "target": target})
    with pytest.raises(AttributeError):
        asked._battle.groups = []
