"""What a game that is derived from a modern one may change."""

import pytest

from mathhammer import games, house
from modern_shots import HIT, WOUND, model, on, scenario, weapon
from shots import both_ways


@pytest.fixture(autouse=True)
def no_declared_games(monkeypatch):
    monkeypatch.setattr(games, "_DECLARED", {})


def harms(*arguments, **situation):
    asked = scenario(*arguments, **situation) | {"game": "club"}
    return both_ways(asked).wounds_lost.at_least(1)


def test_the_situations_overwatch_follows_its_rule():
    house.derive("club", "wh40k-10", replace={"Fire Overwatch": "-1 to Hit", "Lance": "Heavy"})
    assert harms(weapon(), overwatch=True) == on(4) * WOUND
    house.derive("club", "wh40k-10", remove=["Fire Overwatch"])
    assert harms(weapon(), overwatch=True) == HIT * WOUND


@pytest.mark.parametrize(
    ("rules", "chance"), [([], 0), (["+1 to Wound"], 0), (["Critical Wounds 5+"], on(5))]
)
def test_where_a_chart_gives_no_roll_only_a_rules_critical_wounds(rules, chance):
    house.derive("club", "wh40k-10", wound_chart=lambda s, t: 2 if s >= t else None)
    assert harms(weapon("Torrent", *rules), model(toughness=5)) == chance
    assert harms(weapon("Torrent", *rules)) == on(2)


def test_a_condition_may_ask_for_toughness():
    house.derive("club", "wh40k-10", conditions={"tough": lambda toughness: toughness == 4})
    assert harms(weapon("+1 to Wound (tough)")) == HIT * on(3)
