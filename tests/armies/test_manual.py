"""The manual's examples, and the command line."""

import json
import re

import yaml

from mathhammer import Scenario, load_units, solve
from mathhammer.armies import limits
from shots import ROOT

PAGE = (ROOT / "docs" / "armies.md").read_text("utf-8")
EXAMPLES = ROOT / "examples" / "armies"


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_examples_run(monkeypatch, save):
    monkeypatch.chdir(EXAMPLES)
    assert solve(yaml.safe_load(block("yaml"))) == solve("wardens-into-brutes.yaml")
    rifle, axe = load_units(save("mine.csv", block("csv").encode()))
    assert rifle["attacker"]["weapons"][0]["rules"] == ["Heavy", "Assault"]
    assert axe["attacker"]["weapons"][0]["melee"]


def test_the_limits_are_given():
    for name in filter(str.isupper, vars(limits)):
        assert f"| {getattr(limits, name):,} |" in PAGE


def test_the_command_lists_shows_and_prints_json(command):
    path = EXAMPLES / "skyguard.cat"
    assert re.search(r"Sky Warden Squad +90 +5 +4x Storm rifle", command("units", path)[1])
    assert json.loads(command("units", path, "--json")[1]) == load_units(path)
    shown = yaml.safe_load(command("units", path, "sky marshal")[1])
    Scenario.from_dict({part: shown[part] for part in ("game", "attacker", "target")})
    assert shown == load_units(path)[1]
    code, _, err = command("units", path, "Sky Martial")
    assert (code, 'did you mean "Sky Marshal"' in err) == (2, True)
