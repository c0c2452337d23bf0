"""The examples and the lists of docs/house-rules.md."""

import re

import pytest

from mathhammer import house
from mathhammer.effects.vocabulary import vocabulary_of
from mathhammer.games import usable_games
from shots import ROOT, both_ways

PAGE = (ROOT / "docs/house-rules.md").read_text(encoding="utf-8")


def test_the_scenario_is_solved(tmp_path):
    [block] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (path := tmp_path / "house.yaml").write_text(block.replace("count: 5", "count: 1"))
    assert both_ways(path).hits.mean() == 2  # each attack: 5/6 to hit, and 1/6 for one more


@pytest.mark.parametrize("game", usable_games(), ids=lambda game: game.id)
def test_every_word_is_listed(game):
    general = {phrase.spellings[0] for phrase in game.rulebook.conditions}
    assert vocabulary_of(game).rules
    for word in house.vocabulary(game.id):
        assert word["name"] in general or f"`{word['name']}`" in PAGE
