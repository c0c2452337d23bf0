"""What keywords bring, and the word that is given where one brings nothing."""

import pytest

import heresy_shots as heresy
from classic_shots import Shots


@pytest.mark.parametrize(
    ("game", "keyword", "rule"),
    [
        ("scrollhammer", "Ward (4+)", "Ward Save"),
        ("horus-heresy-2", "Feel No Pain 5+", "Feel No Pain"),
        ("horus-heresy-2", "Feel No Pain (5+)", "Feel No Pain"),
        ("wh40k-7", "Feel No Pain", "Feel No Pain"),
    ],
)
def test_a_rule_given_as_a_keyword_is_pointed_out_however_it_is_spelled(game, keyword, rule):
    def words(*rules):
        result = Shots(game, None).fight(heresy.gun(), heresy.model(*rules, keywords=[keyword]))
        notes = (note.partition(" as a keyword brings no rule") for note in result.assumptions)
        return [name for name, found, _ in notes if found]

    assert words() == [rule]
    assert words(keyword) == []
