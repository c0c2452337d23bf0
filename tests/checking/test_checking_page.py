"""docs/checking.md says what the product does."""

import json
import re

import pytest

from benchmarks.checking.planted import PLANTED
from mathhammer.checking import check_simulator, limits
from mathhammer.games import find_game, game_ids
from shots import ROOT

PAGE = (ROOT / "docs" / "checking.md").read_text("utf-8")


def test_it_gives_each_limit():
    for name in filter(str.isupper, vars(limits)):
        assert f"| {getattr(limits, name):,} |" in PAGE


def test_its_request_is_what_a_simulator_gets():
    shown, requests = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1]), []
    check_simulator(requests.append, shown["scenario"], shrink=False)
    assert requests == [shown | {"id": "scenario", "seed": requests[0]["seed"]}]


@pytest.mark.parametrize("game", game_ids())
def test_each_misreading_is_listed_and_planted(game):
    part = find_game(game).part("misreadings")
    known = (*getattr(part, "MISREADINGS", ()), *getattr(part, "STAND_INS", ()))
    names = {name for name, _, _ in known if not name.startswith("Reading (")}
    rows = "".join(re.findall(rf"^\|[^|]*`{game}`.*", PAGE, re.MULTILINE))
    assert {name for name in names if name not in rows} == set()
    assert names <= {planted.bug for planted in PLANTED}
