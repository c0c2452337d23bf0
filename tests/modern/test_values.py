"""The numbers that rules and rolls take, and the standard targets' profiles."""

import pytest

from mathhammer import InputError, Scenario, roll, solve
from modern_shots import SIXTH, either, model, scenario, sure, weapon

both_editions = pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])


def read(game, rule):
    """A scenario with the rule in a house rule, where every word is known."""
    return Scenario.from_dict(scenario(weapon()) | {"game": game, "house_rules": {"Own": rule}})


def check_bounds(attempt, lowest, highest):
    """Each bound is taken, and the number past it is refused. `highest` may be None."""
    for inside, outside in [(lowest, lowest - 1), *([(highest, highest + 1)] if highest else [])]:
        attempt(inside)
        with pytest.raises(InputError):
            attempt(outside)


@pytest.mark.parametrize(
    ("rule", "lowest", "highest"),
    [
        ("Conversion {}", 1, None),
        ("Set Damage to {}", 0, None),
        ("Mortal Wounds ({} dice, each 4+)", 1, 100),
        ("Mortal Wounds (6 dice, each 4+, at most {})", 1, None),
        ("Re-roll Damage (below {})", 2, None),  # no die shows less than 1
        ("Change One Hit Roll to {}", 1, 6),
        ("Judgement Tokens {}", 1, 2),
        ("Hit Rolls Fail up to {}", 1, 5),  # a 6 always hits
        ("Cap Modifiers at {}", 0, None),
    ],
)
def test_a_rule_takes_the_numbers_that_mean_something(rule, lowest, highest):
    check_bounds(lambda number: read("wh40k-10", rule.format(number)), lowest, highest)


@pytest.mark.parametrize(
    ("game", "name", "others", "key", "lowest", "highest"),
    [
        ("wh40k-10", "Hazardous", {}, "weapons", 1, 100),
        ("wh40k-10", "Advance", {}, "move", 0, 100),
        ("wh40k-10", "Charge", {}, "modifier", -12, 12),
        ("wh40k-10", "Charge", {}, "needs", 2, 24),  # 2D6 and a modifier of 12
        ("wh40k-10", "Battle-shock", {}, "leadership", 2, 12),
        ("wh40k-10", "Fight on Death", {}, "needs", 2, 6),
        ("wh40k-10", "Grenade", {}, "feel_no_pain", 2, 6),
        ("wh40k-11", "Battle-shock", {"leadership": 7, "starting_strength": 5}, "left", 1, None),
    ],
)
def test_a_roll_takes_the_numbers_that_mean_something(game, name, others, key, lowest, highest):
    check_bounds(lambda number: roll(game, name, **others, **{key: number}), lowest, highest)


@both_editions
@pytest.mark.parametrize(
    ("name", "stat_line"),
    [
        ("guardsman", "10x T3 Sv5+ W1"),
        ("ork", "10x T5 Sv5+ W1"),
        ("marine", "10x T4 Sv3+ W2"),
        ("gravis", "5x T6 Sv3+ W3"),
        ("terminator", "5x T5 Sv2+ Inv4+ W3"),
        ("custodian", "5x T6 Sv2+ Inv4+ W3"),
        ("monster", "1x T10 Sv2+ W12"),
        ("light vehicle", "1x T9 Sv3+ W10"),
        ("heavy vehicle", "1x T12 Sv2+ W16"),
        ("knight", "1x T12 Sv3+ W22"),
    ],
)
def test_a_standard_target_has_the_profile_that_players_expect(game, name, stat_line):
    asked = Scenario.from_dict(scenario(weapon(), name) | {"game": game})
    [group] = asked.to_dict()["target"]["models"]
    shield = f" Inv{group['invulnerable']}" if "invulnerable" in group else ""
    saves = f"Sv{group['save']}{shield}"
    assert f"{group.get('count', 1)}x T{group['toughness']} {saves} W{group['wounds']}" == stat_line


@pytest.mark.parametrize(
    ("game", "name", "faces"),
    [
        ("wh40k-10", "Desperate Escape", 2),
        ("wh40k-10", "Destroyed Transports", 1),
        ("wh40k-10", "Emergency Disembarkation", 3),
        ("wh40k-11", "Desperate Escape", 2),
    ],
)
def test_a_roll_for_each_model_is_for_one_unless_it_is_told(game, name, faces):
    assert roll(game, name) == either(faces * SIXTH)


def test_ap_may_be_set_to_none():
    result = solve(scenario(sure("Set AP to 0", ap=-3), model(save=3)))
    assert result.wounds_lost == either(2 * SIXTH)
