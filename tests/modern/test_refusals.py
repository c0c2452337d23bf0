"""What a modern game refuses, and that it takes whatever is just inside each limit."""

import pytest

from mathhammer import InputError, Scenario, TooLargeError, limits
from modern_shots import model, scenario, squad, unit, weapon


def checked(attacker, target=None):
    return Scenario.from_dict(scenario(attacker, target))


def test_a_starting_strength_is_at_least_the_models_listed():
    checked(weapon(), squad(model(count=3), starting_strength=3))
    with pytest.raises(InputError, match="starting_strength: is less than"):
        checked(weapon(), squad(model(count=3), starting_strength=2))


def test_a_units_wounds_are_limited():
    full = model(count=limits.WOUNDS // 10, wounds=10)
    checked(weapon(), full)
    with pytest.raises(TooLargeError, match="limit of 2000 wounds"):
        checked(weapon(), squad(full, model(wounds=1)))


@pytest.mark.parametrize("rule", ["+{} Attacks", "Rapid Fire {}"])
@pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])
def test_a_weapons_attacks_are_limited_with_those_that_rules_add(game, rule):
    def making(added):
        gun = weapon(rule.format(added), count=100, attacks=90)
        return Scenario.from_dict(scenario(gun) | {"game": game})

    making(10)
    with pytest.raises(TooLargeError, match="can make 10,100 attacks"):
        making(11)


def test_the_once_only_rules_on_one_weapon_are_limited():
    rules = [f"Re-roll {roll} (single)" for roll in ("Hits", "Wounds", "Damage", "Attacks")]
    loaded = unit(weapon(*rules), rules=rules)  # four of the weapon's and four of its unit's
    checked(loaded)
    with pytest.raises(TooLargeError, match="limit of 8 once-only rules"):
        checked(loaded, model("Negate One Attack"))


@pytest.mark.parametrize("rule", ["Twin-linked", "Torrent (half range)"])
def test_a_weapon_needs_a_skill_unless_it_is_always_a_torrent(rule):
    with pytest.raises(InputError, match="skill: is missing"):
        checked(weapon(rule, skill=None))
