"""Corners of 10th and 11th edition that small drawn scenarios seldom reach."""

from fractions import Fraction
from itertools import permutations

import pytest

from mathhammer import solve
from modern_shots import HIT, binomial, leader, model, scenario, squad, sure, unit, weapon
from shots import both_ways

both_editions = pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])


def agreed(game, attackers, target=None):
    """The result, on every stage of which the engine and the enumerator must agree."""
    asked = scenario(attackers, target) | {"game": game}
    result = solve(asked)
    assert result.to_dict(stages=True) == solve(asked, method="enumerate").to_dict(stages=True)
    return result


@both_editions
def test_two_copies_of_a_plain_modifier_add_up(game):
    assert agreed(game, weapon("+1 Attacks", "+1 Attacks")).hits == binomial(3, HIT)


@both_editions
@pytest.mark.parametrize("guards", [0, 2])
def test_attacks_after_the_last_death_are_counted_against_the_last_model(game, guards):
    bodyguard = [model(count=guards, wounds=1)] * bool(guards)
    target = squad(*bodyguard, leader(wounds=1, save="2+"))
    shots = [unit(weapon("Torrent", strength=20, attacks=2)) for _ in range(2)]
    unsaved = agreed(game, shots, target).unsaved_wounds
    assert unsaved[4] == Fraction(5, 6) ** 4 * Fraction(1, 6) ** (4 - guards)


@both_editions
@pytest.mark.parametrize(
    "odd_one",
    [
        model("Feel No Pain 4+", wounds=2),
        model("-1 Damage", wounds=2),
        model("-1 to Wound", wounds=2),
        model("Stealth", wounds=2),
        model(wounds=2, toughness=6),
        model(wounds=2, wounds_lost=1),
    ],
    ids=lambda odd: str(odd["rules"] or odd),
)
def test_groups_that_are_all_but_alike_are_told_apart_in_either_order(game, odd_one):
    for models in permutations([model(wounds=2), odd_one]):
        result = both_ways(scenario(weapon(attacks=2, damage=2), squad(*models)) | {"game": game})
        assert result.wounds_lost.at_least(3) > 0 or "-1 Damage" in models[0]["rules"]


@both_editions
def test_blast_adds_an_attack_for_each_five_models_however_many_there_are(game):
    for models in (4, 5, 9, 10, 24, 25, 29, 30, 60):
        asked = scenario(weapon("Blast"), model(count=models, wounds=1)) | {"game": game}
        assert solve(asked).hits == binomial(1 + models // 5, HIT)


@both_editions
def test_a_later_unit_is_counted_against_what_an_earlier_units_waiting_wounds_left(game):
    # A 6 slays the guard and a 4 or 5 does so unless it saves. The leader has no save.
    first = unit(weapon("Torrent", "Devastating Wounds"))
    second = unit(weapon("Torrent"))
    target = squad(model(wounds=1, save="2+"), leader(wounds=2))
    slain = Fraction(1, 6) + Fraction(2, 6) * Fraction(1, 6)
    assert agreed(game, [first, second], target).unsaved_wounds[2] == slain * Fraction(1, 2)


@both_editions
@pytest.mark.parametrize("left", [4, 5, 24, 25, 29])
def test_a_later_units_blast_counts_the_models_that_are_left(game, left):
    units = [sure(), weapon("Torrent", "Blast")]
    asked = scenario(units, model(count=left + 1, wounds=1)) | {"game": game}
    assert solve(asked).hits == {1 + 1 + left // 5: 1}
