"""The `mathhammer` command."""

import io
import json
import sys
from importlib.util import find_spec

import pytest

from mathhammer import list_rules, solve
from mathhammer.cli.arguments import COMMANDS
from mathhammer.cli.commands import solve as solve_command
from mathhammer.games import game_ids
from mathhammer.methods import METHODS
from mathhammer.result import MEASURES
from shots import ROOT

EXAMPLE = ROOT / "examples" / "snipers-then-a-charge.yaml"
QUICK = ("quick", "wh40k-10")


def test_solve_prints_the_averages_the_chance_and_a_chart(run, saved, shot):
    code, out, err = run("solve", saved(json.dumps(shot({"attacks": 2}, {"count": 2}))))
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert "Models slain 0.22 0" in rows  # 2/9
    assert "Chance to destroy 1.2%" in rows  # 1/81
    assert rows[-3:] == ["Models slain, at least:", "1 21.0% " + "\u2588" * 8, "2 1.2%"]  # 17/81


def test_assumptions_come_last_and_keep_hyphenated_words_whole(run):
    assumptions = run("solve", EXAMPLE)[1].partition("\nAssumptions:\n")[2]
    expected = " ".join(f"- {note}" for note in solve(EXAMPLE).assumptions)
    assert assumptions.split() == expected.split()
    assert max(map(len, assumptions.splitlines())) <= 80


@pytest.mark.parametrize(
    ("leaders", "lines"),
    [(1, ["Boss slain"]), (2, ["Any leader slain", "Leader 1 slain", "Leader 2 slain"])],
)
def test_a_lone_leader_has_one_line(run, saved, shot, leaders, lines):
    boss = {"name": "Boss", "count": leaders, "toughness": 4, "wounds": 1, "character": True}
    out = run("solve", saved(json.dumps(shot(target={"standard": "ork", "models": [boss]}))))[1]
    labels = [line.split("  ")[0] for line in out.splitlines()]
    assert [x for x in labels if x.endswith(" slain") and x != "Models slain"] == lines


def test_json_is_the_result_document(run, shot, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(shot()).encode())))
    document = json.loads(run("solve", "-", "--json", "--stages", "--method", "enumerate")[1])
    assert document == solve(shot()).to_dict(stages=True)
    assert document["distributions"]["hits"] == {"0": "1/3", "1": "2/3"}


@pytest.mark.parametrize(
    ("arguments", "chance"),
    [
        (["A1 BS3+ S4", "--vs", "T4 Sv3+ W1"], "1/9"),
        (["1x a1 bs3 s4 AP\u22121 D2", "--vs", "1 marine"], "1/6"),
        (["A1 BS3+ S4 AP-1 D2", "--vs", "1 marine", "--situation", "cover"], "1/9"),
        (["A1 WS3+ S4 AP-1 D2", "--vs", "1 marine", "--situation", "cover,distance=0,5"], "1/6"),
        (["A1 S4 D=D3 [Torrent]", "--vs", "T4 W3"], "1/6"),
        (["A1 BS3+ S4", "A1 BS3+ S4", "--vs", "2x T4 W1 [Stealth]"], "1/16"),
    ],
)
def test_quick_reads_stat_lines(run, arguments, chance):
    assert json.loads(run(*QUICK, *arguments, "--json")[1])["chance_destroyed"] == chance


PASTED = {
    "no-break spaces": lambda line: line.replace(" ", "\u00a0"),
    "tabs": lambda line: line.replace(" ", "\t"),
    "full width": lambda line: "".join(c if c == " " else chr(ord(c) + 0xFEE0) for c in line),
    "East Asian brackets": lambda line: line.translate(str.maketrans("[],", "\u3010\u3011\u3001")),
    "smart quotes": lambda line: f"\u201c{line}\u201d",
    "the quotes that cmd.exe keeps": lambda line: f"'{line}'",
    "invisible marks": lambda line: f"\ufeff\u202a{line}\u202c\r\n",
    "spaced out": lambda line: line.replace("x ", " x ").replace("S4", "| S: 4 |"),
}


@pytest.mark.parametrize("way", PASTED)
@pytest.mark.parametrize("target", ["1 marine [Stealth]", "1x T4 Sv3+ W2 [Stealth]"])
def test_quick_reads_stat_lines_as_they_are_pasted(run, way, target):
    weapon, target, situation = map(
        PASTED[way], ("2x A1 BS3+ S4 AP-1 [Twin-linked, Pistol]", target, "cover,distance=9")
    )
    out = run(*QUICK, weapon, "--vs", target, "--situation", situation, "--json")[1]
    assert json.loads(out)["chance_destroyed"] == "1/64"  # 1/2 hit, 3/4 wound, 1/3 unsaved; twice


def test_roll_prints_a_distribution(run):
    out = run("roll", "wh40k-10", "charge", "needs=9", "--json")[1]
    assert json.loads(out) == {"0": "13/18", "1": "5/18"}
    assert "mean 7.00, median 7" in run("roll", "wh40k-10", "charge")[1]
    assert "Battle-shock leadership=" in run("roll", "wh40k-10")[1]


def test_rules_lists_the_rules(run):
    assert json.loads(run("rules", "wh40k-10", "--json")[1]) == list_rules("wh40k-10")
    assert "  Lethal Hits\n" in run("rules", "wh40k-10")[1]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["solve", "absent.yaml"], 2, "absent.yaml: cannot be read"),
        (["solve", EXAMPLE, "--js\x1b"], 2, r"unrecognized arguments: --js\x1b"),
        ([*QUICK, "A1 BS3+ S4 D3", "--vs", "ork"], 2, "write D=3 or D=D3"),
        ([*QUICK, "A1 BS3+ S4 AP- 1", "--vs", "ork"], 2, 'cannot read "1"'),
        ([*QUICK, "A1 BS3+ S4\u00b9", "--vs", "ork"], 2, 'cannot read "s4^1"'),
        ([*QUICK, '24" A2 BS3+ S4', "--vs", "ork"], 2, "gives a range of 24 inches"),
        ([*QUICK, "24\u2033 A2 BS3+ S4", "--vs", "ork"], 2, "gives a range of 24 inches"),
        (["rules", "40k"], 2, "choose from wh40k-10, wh40k-11, wh40k-7\n"),
        ([*QUICK, "A1 BS3+ S4 S5", "--vs", "ork"], 2, "gives strength twice"),
        ([*QUICK, "A1 BS3+ S4", "--vs", "marien"], 2, 'did you mean "marine"'),
        ([*QUICK, "A1 BS3+ S4", "--vs", "ork", "--situation", "cover,cover=no"], 2, "twice"),
        (["roll", "wh40k-10", "charge", "9"], 2, "KEY=VALUE"),
        (["roll", "wh40k-10", "--json"], 2, "NAME"),
        ([*QUICK, "5000x A1 BS3+ S4", "--vs", "ork"], 3, "past the limit"),
    ],
)
def test_an_error_goes_to_stderr_with_its_exit_code(run, arguments, code, message):
    given, out, err = run(*arguments)
    assert (given, out) == (code, "")
    assert message in err


def test_a_fault_of_ours_exits_with_70_and_no_traceback(run, monkeypatch):
    monkeypatch.setattr(solve_command, "solve", lambda *_, **__: 1 // 0)
    code, _, err = run("solve", EXAMPLE)
    assert (code, err.count("\n")) == (70, 1)


def test_control_characters_are_spelled_out(run, saved, shot):
    text = "a\x1b[2J\x07\u202e"
    scenario = shot({"name": text, "ap": 1, "abilities": [text]}, {"name": text, "character": True})
    scenario["attacker"]["name"] = scenario["target"]["name"] = text
    for data in (scenario, shot({text: 1}), shot({"rules": [text]})):
        shown = "".join(run("solve", saved(json.dumps(data)))[1:])
        assert r"\x1b" in shown
        assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("position", range(4))
def test_a_flag_may_stand_anywhere(run, position):
    words = ["wh40k-10", "charge", "needs=9"]
    words.insert(position, "--json")
    assert json.loads(run("roll", *words)[1]) == {"0": "13/18", "1": "5/18"}  # 10 of 36


def test_two_dashes_end_the_flags(run):
    assert "--json: cannot be read" in run("solve", "--", "--json")[2]


def test_help_lists_what_the_solver_has(run):
    def shown(command):
        return "".join(run(command, "--help")[1].split())

    assert ",".join(game_ids()) in shown("rules")
    assert ",".join(MEASURES) in shown("formula")
    assert ",".join(METHODS) in shown("solve")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_a_module(run, command):
    assert run(command, "--help")[1].startswith(f"usage: mathhammer {command}")
    assert f"    {command} " in run("--help")[1]
    assert find_spec(f"mathhammer.cli.commands.{command}")
