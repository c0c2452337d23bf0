"""Keywords that were meant as rules, or are misspelt."""

import pytest

from mathhammer import solve
from modern_shots import model, scenario, squad, weapon

both_editions = pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])


def assumptions(target, *rules, game="wh40k-10"):
    return solve(scenario(weapon(*rules), target) | {"game": game}).assumptions


@both_editions
@pytest.mark.parametrize(
    ("keyword", "named"),
    [("Feel No Pain 5+", "Feel No Pain"), ("stealth", "Stealth"), ("-1 Damage", "-1 Damage")],
)
def test_a_keyword_that_names_a_rule_is_said_to_bring_none(game, keyword, named):
    note = f"{named} as a keyword brings no rule; list it in `rules` for that."
    assert assumptions(squad(keywords=[keyword]), game=game) == [note]
    assert assumptions(model(keywords=[keyword]), game=game) == [note]
    assert assumptions(squad(keywords=[keyword], rules=[keyword]), game=game) == []


@pytest.mark.parametrize(
    ("game", "attacker"),
    [
        ("wh40k-11", {"keywords": ["Infantry", "Lethal Hits"]}),
        ("wh40k-11", {"models": [{"wounds": 1, "keywords": ["Lethal Hits"]}]}),
        ("wh40k-10", {"models": [{"wounds": 1, "keywords": ["Lethal Hits"]}]}),
    ],
)
def test_so_is_an_attackers(game, attacker):
    note = "Lethal Hits as a keyword brings no rule; list it in `rules` for that."
    for rules, notes in ([], [note]), (["Lethal Hits"], []):
        unit = attacker | {"weapons": [weapon()], "rules": rules}
        assert solve({"game": game, "attacker": unit, "target": squad()}).assumptions == notes


@both_editions
def test_real_keywords_pass_without_a_word(game):
    real = ["Infantry", "Grenades", "Explosives", "Character", "Leader", "Support", "Smoke"]
    assert assumptions(squad(keywords=real), game=game) == []


@pytest.mark.parametrize(
    ("keywords", "notes"),
    [
        (["Vehicles"], ["Anti-Vehicle 2+ does not apply, as the target's keyword is spelled {}."]),
        (["Vehicles", "Vehicle"], []),
        (["Infantry"], []),
        ([], ["Anti-Vehicle 2+ does not apply, as the target has no keywords."]),
    ],
)
def test_a_keyword_is_doubted_only_if_it_is_nearly_there_or_there_are_none(keywords, notes):
    expected = [note.format("vehicles") for note in notes]
    assert assumptions(squad(keywords=keywords), "Anti-Vehicle 2+") == expected


def test_of_several_near_spellings_the_nearest_is_named():
    [note] = assumptions(squad(keywords=["Vehicular", "Vehicles", "Vehcl"]), "Anti-Vehicle 2+")
    assert note.endswith("is spelled vehicles.")
