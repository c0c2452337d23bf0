"""The result document, and what a result read back can do."""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from mathhammer import InputError, Result, solve
from shots import ROOT

STORED = Path(__file__).parent / "stored"
EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))


def stored():
    return json.loads((STORED / "result.json").read_text())


def read_back(result, **options):
    return Result.from_dict(json.loads(json.dumps(result.to_dict(**options))))


def test_the_stored_scenario_gives_the_stored_document():
    written, expected = solve(STORED / "scenario.yaml").to_dict(), stored()
    for key in expected.keys() - {"version", "assumptions"}:
        assert written[key] == expected[key]


def test_the_stored_document_is_read():
    result = Result.from_dict(stored())
    unsaved = Fraction(2, 3) * Fraction(1, 2) * Fraction(1, 2)
    assert result.wounds_lost == {0: 1 - unsaved, 1: unsaved / 3, 2: unsaved * 2 / 3}
    assert result.events == dict.fromkeys(["leader_slain", "leader_1_slain"], unsaved * 2 / 3)
    assert (result.chance_destroyed, result.ignored) == (0, ["Camo Cloak"])
    assert result.damage[3] == unsaved / 3
    assert result.to_dict() == stored()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_a_result_read_back_or_unpickled_does_all_that_a_fresh_one_does(example):
    fresh = solve(example)
    for copy in (read_back(fresh), pickle.loads(pickle.dumps(fresh))):
        assert (copy, hash(copy), repr(copy)) == (fresh, hash(fresh), repr(fresh))
        assert copy.scenario == fresh.scenario
        assert copy.attacker_models_slain == fresh.attacker_models_slain
        assert copy.hits == fresh.hits
        assert pickle.loads(pickle.dumps(copy)).to_dict() == fresh.to_dict()


def test_equality_ignores_the_version_and_stored_stages(shot):
    result = solve(shot())
    assert Result.from_dict(result.to_dict(stages=True) | {"version": "99"}) == result
    assert result != solve(shot({"ap": -1}))


def test_fractions_of_over_4300_digits_survive(shot):
    result = solve(shot({"count": 1000, "attacks": 5}))
    assert result.models_slain[0] == Fraction(8, 9) ** 5000
    assert len(result.to_dict()["chance_destroyed"].split("/")[1]) > 4300
    assert read_back(result) == result == pickle.loads(pickle.dumps(result))
    assert ">99.9% to destroy" in repr(result)


def test_unknown_keys_are_passed_over():
    document = stored() | {"later": [1]}
    document["distributions"]["later"] = "anything"
    assert Result.from_dict(document) == Result.from_dict(stored())


def test_a_decimal_document_has_numbers_and_is_refused(shot):
    document = solve(shot()).to_dict(decimal=True)
    assert document["distributions"]["models_slain"] == {"0": 8 / 9, "1": 1 / 9}
    with pytest.raises(InputError, match="--decimal"):
        Result.from_dict(document)


def test_a_document_without_its_scenario_has_no_stages():
    document = stored()
    del document["scenario"]
    result = Result.from_dict(document)
    assert result.models_slain[1] == Fraction(1, 9)
    with pytest.raises(InputError, match="scenario: is not in"):
        _ = result.hits


def test_a_result_shares_nothing_with_its_document():
    document = stored()
    result = Result.from_dict(document)
    document["scenario"]["target"].clear()
    result.to_dict()["scenario"]["target"].clear()
    assert result.to_dict() == stored()


@pytest.mark.parametrize("number", [1.0, "1"])
def test_the_format_may_be_written_as_another_program_would(number):
    assert Result.from_dict(stored() | {"format": number}) == Result.from_dict(stored())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, 'reads format 1, not "2"'),
        ({"chance_destroyed": "7/6"}, "more than 1"),
        ({"chance_destroyed": "1/0"}, "should be an exact fraction"),
        ({"events": {1: "1"}}, "events: should be text"),
        ({"distributions": {"models_slain": {"0": "1"}}}, "wounds_lost: is missing"),
        ({"distributions": {"models_slain": {"0": "1/2"}, "wounds_lost": {}}}, "add up to 1"),
    ],
)
def test_a_damaged_document_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        Result.from_dict(stored() | change)
