"""The family's own words: its charts, its dice and the moments of its sequence."""

import pytest

from heresy_shots import HIT, SIXTH, WOUND, gun, harms, model, scenario, shell, tank
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import charts, conditions, events, terms
from shots import both_ways


def test_the_wound_chart():
    needed = [charts.wound_roll_needed(5, toughness) for toughness in range(1, 11)]
    assert needed == [2, 2, 2, 3, 4, 5, 6, 6, None, None]


@pytest.mark.parametrize(
    ("attacker", "needed"),
    [(6, [2, 2, 2, 3, 3, 4, 5, 5, 5, 5]), (3, [2, 3, 4, 5, 5, 6, 6, 6, 6, 6])],
)
def test_the_melee_chart_by_ratio(attacker, needed):
    assert [charts.roll_by_ratio(attacker, defender) for defender in range(1, 11)] == needed


def test_an_initiative_test_is_always_passed_on_a_one_and_failed_on_a_six():
    test = terms.Test("blind_test", against="initiative")

    def faces(initiative):
        return [face for face in range(1, 7) if charts.Nerve().passes(test, initiative, face, 6)]

    assert (faces(0), faces(3), faces(9)) == ([1], [1, 2, 3], [1, 2, 3, 4, 5])


def test_the_named_dice_and_their_sums_are_as_they_are_written():
    assert [str(dice) for dice in (terms.ONE, terms.TWO, terms.D3, terms.D6)] == [
        "1",
        "2",
        "D3",
        "D6",
    ]
    assert terms.added(terms.D3, terms.TWO, terms.D6) == Dice.read("D6+D3+2")


def test_no_ap_leaves_the_worst_save_and_ap_six_does_not():
    assert harms(shell(), model(save=6)) == WOUND * 5 / 6
    assert harms(shell(ap=6), model(save=6)) == WOUND


def test_a_game_has_no_phrase_for_a_key_that_it_lacks():
    dropped = set(conditions.PHRASES) - set(conditions.phrases_without({"half_range"}))
    assert [phrase.templates[0] for phrase in dropped] == ["half range"]


def test_a_buildings_damage_die_is_named_within_its_table():
    assert [events.building_damage(die)[-2:] for die in (-2, 4, 12)] == ["_0", "_4", "_9"]


def test_a_house_rules_extra_hits_and_damage_bonuses_add_up():
    def twice(word):
        data = scenario(gun("Own", strength=10), tank())
        return both_ways(data | {"house_rules": {"Own": [word, word]}})

    assert twice("Extra Hits 1 on 6+").hits[3] == SIXTH
    assert twice("+1 on the Damage Table").events["explodes"] == HIT * 2 * SIXTH
