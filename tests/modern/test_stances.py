"""Whom a rule helps, where a unit in a fight lists one that either side may."""

import pytest

from mathhammer import InputError
from mathhammer.games import find_game
from mathhammer_rules.modern.fight import STANCE


def helps_attacks(text, game="wh40k-11"):
    return STANCE.helps_attacks(find_game(game).rulebook.read(text))


@pytest.mark.parametrize(
    ("helping", "hindering"),
    [
        ("+1 to Hit", "-1 to Hit"),
        ("+D3 Attacks", "-1 Attacks"),
        ("+1 Attacks", "-2 Attacks"),
        ("Double Damage", "Half Damage"),
        ("-1 Toughness", "+1 Toughness"),
        ("Worsen Save (1)", "+1 to Saves"),
        ("Lethal Hits", "Stealth"),
    ],
)
def test_more_of_a_thing_helps_the_attack_unless_it_guards_the_target(helping, hindering):
    assert helps_attacks(helping, "wh40k-10") is True
    assert helps_attacks(hindering, "wh40k-10") is False


def test_a_note_beside_a_rules_effects_leans_neither_way():
    assert helps_attacks("Oath of Moment", "wh40k-10") is True


def test_a_reading_of_the_rules_is_for_both_sides():
    assert helps_attacks("Reading (Overwatch sixes are critical)") is None


def test_a_rule_that_cuts_both_ways_is_refused():
    with pytest.raises(InputError, match="both helps and hinders"):
        helps_attacks("Waaagh!", "wh40k-10")
