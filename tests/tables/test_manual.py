"""The manual's examples, the example files and the benchmark."""

import random

import pytest

from benchmarks import with_icepool
from benchmarks.tables_data import distinct, for_the_peer, resized
from mathhammer import solve, table
from mathhammer.tables import limits
from shots import ROOT

MANUAL = (ROOT / "docs/tables.md").read_text("utf-8")


def test_the_manual_gives_each_limit():
    for name in filter(str.isupper, vars(limits)):
        assert f"| {getattr(limits, name):,} |" in MANUAL.partition("## Limits")[2], name


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/tables/*.yaml")), ids=lambda p: p.stem)
def test_an_examples_cells_equal_solve(path):
    odds = table(path, workers=1)
    assert not odds.failures
    cell = odds.attackers[-1], odds.targets[-1]
    expected = solve(odds.scenario(*cell)).wounds_lost.mean()
    assert odds.figure(*cell, "mean wounds_lost") == expected > 0


def test_the_benchmarks_peer_answers_the_same_question():
    weapons, targets = distinct(ROOT / "tests/tables/stored/army.csv")
    assert len(resized(weapons, 4, random.Random(1))) == 4
    weapon = weapons[0] | {"attacks": "D3+1", "ap": -2, "rules": ["Blast", "Heavy", "Lethal Hits"]}
    target = {"models": [targets[0]["models"][0] | {"count": 5, "invulnerable": "4+"}]}
    result = solve({"game": "wh40k-10", "attacker": {"weapons": [weapon]}, "target": target})
    assert (
        with_icepool.wounds_lost(for_the_peer(weapon, target)).mean() == result.wounds_lost.mean()
    )
    assert for_the_peer(weapon | {"rules": ["Twin-linked"]}, target) is None
