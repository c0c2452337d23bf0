"""The generated pages, the editor schema, and the limits in the docs."""

import json

import jsonschema
import pytest
import yaml

from mathhammer import Scenario, limits
from mathhammer.games import game_ids
from mathhammer.scenario.json_schema import json_schema
from shots import ROOT

DOCS = ROOT / "docs"
EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))


def page(name):
    return (DOCS / name).read_text("utf-8")


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json_schema())


def test_the_stored_schema_is_fresh(run):
    stored = json.loads(page("scenario.schema.json"))
    assert stored == json.loads(run("schema")[1]), "write it again with `mathhammer schema`"
    jsonschema.Draft202012Validator.check_schema(stored)


@pytest.mark.parametrize("game", game_ids())
def test_each_games_rules_page_is_fresh(run, game):
    fresh = run("rules", game, "--markdown")[1]
    assert page(f"{game}-rules.md") == fresh, f"run `mathhammer rules {game} --markdown`"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_fits_the_schema_as_typed_and_as_understood(validator, example):
    validator.validate(yaml.safe_load(example.read_text("utf-8")))
    validator.validate(Scenario.from_file(example).to_dict())


def test_the_schema_refuses_a_misspelt_key_anywhere(validator, shot):
    assert validator.is_valid(shot(target={"standard": "ork", "count": 5}))
    assert not validator.is_valid(shot({"damge": 2}))
    assert not validator.is_valid(shot({"profiles": [{"damge": 2}]}))
    assert not validator.is_valid(shot(model={"invulnerble": 4}))
    assert not validator.is_valid(shot(situation={"covre": True}))
    assert not validator.is_valid(shot(situaton={}))


def test_the_docs_give_each_limit_on_input():
    text = page("scenario.md").partition("## Limits")[2]
    for name in ("FILE_BYTES", "FILE_VALUES", "TEXT_LENGTH", "ATTACKS", "MODELS", "WOUNDS"):
        assert f"| {getattr(limits, name):,} |" in text, name
