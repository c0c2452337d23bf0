"""The calculator, driven through its controls as a user would."""

from fractions import Fraction
from importlib.metadata import EntryPoint

import ipywidgets
import pytest

from mathhammer import games, house, solve
from mathhammer.analysis import calculator
from mathhammer.games import game_ids
from shots import ROOT

GUN = {"attacks": 1, "skill": 4, "strength": 4}
SHOT = {"game": "wh40k-10", "attacker": {"weapons": [GUN]}, "target": "1 guardsman"}


def everything(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from everything(child)


def control(panel, label, position=0):
    named = (x for x in everything(panel) if label in (x.tooltip, getattr(x, "description", None)))
    return list(named)[position]


def chart(panel):
    return next(bytes(x.value) for x in everything(panel) if isinstance(x, ipywidgets.Image))


def test_the_odds_and_the_chart_follow_the_form():
    panel = calculator(SHOT)
    before = chart(panel)
    assert panel.result.chance_destroyed == Fraction(1, 2) * Fraction(2, 3) * Fraction(2, 3)
    control(panel, "Toughness").value = "4"
    control(panel, "Add a rule").value = "Torrent"
    control(panel, "Cover").value = True
    assert panel.result.chance_destroyed == Fraction(1, 2) * Fraction(1, 2)
    assert chart(panel).startswith(b"\x89PNG")
    assert chart(panel) != before


def test_a_mistake_is_shown_as_text_and_the_last_odds_stay():
    panel = calculator(SHOT)
    control(panel, "Rules").value = "<b>Lethal Hit</b>"
    shown = "".join(x.value for x in everything(panel) if isinstance(x, ipywidgets.HTML))
    assert "unknown rule" in str(panel.error)
    assert "&lt;b&gt;Lethal" in shown
    assert panel.result == solve(SHOT)
    control(panel, "Rules").value = "Lethal Hits, Twin-linked"
    assert panel.error is None
    assert (
        panel.result.chance_destroyed == (Fraction(1, 6) + Fraction(2, 6) * Fraction(8, 9)) * 2 / 3
    )


def test_weapons_come_and_go_and_a_standard_target_is_taken():
    panel = calculator(SHOT)
    control(panel, "Add weapon").click()
    control(panel, "Attacks", 1).value = "3"
    control(panel, "Remove").click()
    control(panel, "Take a standard one").value = "terminator"
    control(panel, "Pin to compare").value = True
    weapons = [GUN | {"attacks": 3}]
    assert panel.result == solve(SHOT | {"attacker": {"weapons": weapons}, "target": "terminator"})


def test_every_game_can_be_picked():
    panel = calculator()
    for game in game_ids():
        control(panel, "Game").value = game
        assert (panel.result.game, panel.error) == (game, None)


@pytest.mark.parametrize(
    "name", ["hellblasters-into-a-tank", "heresy-lascannons-into-a-land-raider"]
)
def test_typing_a_field_again_changes_nothing(name):
    panel = calculator(ROOT / "examples" / f"{name}.yaml")
    before = panel.result
    for label in ("Rules", "Armour" if "heresy" in name else "Keywords"):
        control(panel, label).value += " "
        assert (panel.result, panel.error) == (before, None)


def test_a_game_that_is_declared_can_be_opened(monkeypatch):
    monkeypatch.setattr(games, "_DECLARED", {})
    house.derive("club", "wh40k-10")
    panel = calculator(game="club")
    for game in ("wh40k-7", "club"):
        control(panel, "Game").value = game
        assert panel.result.game == game


def test_a_broken_package_s_game_is_not_offered(monkeypatch):
    ours = game_ids()
    broken = EntryPoint("a-broken-game", "no_such_package:GAME", "mathhammer.games")
    monkeypatch.setitem(games._installed(), "abrokengame", broken)
    assert [game for _, game in control(calculator(), "Game").options] == ours


def test_without_ipywidgets_the_advice_names_a_checkout(monkeypatch):
    monkeypatch.setattr("mathhammer.analysis.widget.find_spec", lambda name: None)
    with pytest.raises(ModuleNotFoundError, match=r'checkout.*pip install "\.\[widgets\]"'):
        calculator()
