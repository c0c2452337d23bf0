"""The plain modifiers that the classic games share."""

import pytest

import heresy_shots as heresy
import third_shots as third
from declared_values import check_rule
from heresy_shots import HIT, WOUND, gun, model, tank
from modern_shots import binomial, either, on, says

in_both_kinds_of_game = pytest.mark.parametrize("game", [heresy, third], ids=["second", "third"])


@in_both_kinds_of_game
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("-1 to Hit", either(on(5) * WOUND)),
        ("-1 BS", either(on(5) * WOUND)),
        ("+1 to Wound", either(HIT * on(2))),
        ("+1 Strength", either(HIT * on(2))),
        ("+1 Attack", binomial(3, HIT * WOUND)),
    ],
)
def test_two_copies_of_a_modifier_add_up(game, rule, expected):
    assert game.lost(gun(rule, rule)) == expected


@pytest.mark.parametrize(
    ("rules", "damage"),
    [(["+1 Damage"], 4), (["+1 Damage"] * 2, 5), (["-1 Damage"], 2), (["-3 Damage"], 1)],
)
def test_damage_is_modified_to_one_at_the_least(rules, damage):
    assert third.lost(gun(*rules, damage=3)) == either(HIT * WOUND, damage)


def test_a_models_penalty_to_damage_guards_only_itself():
    guarded = heresy.squad(model(), model("-1 Damage"))
    assert third.lost(gun(damage=2), guarded) == either(HIT * WOUND, 2)
    assert third.lost(gun(damage=2), model("-1 Damage")) == either(HIT * WOUND, 1)


def test_a_scatter_die_has_from_no_hits_to_six():
    check_rule("horus-heresy-3", "Scatter Die ({} Hits)", 0, 6)


def test_a_marker_is_barred_by_flight_even_with_skyfire():
    result = heresy.fight(heresy.shell("Skyfire"), tank("Flyer"))
    assert result.hits == {0: 1}
    assert says(result, "no marker can hit a target in flight")
