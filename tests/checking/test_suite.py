"""Making a suite for any game, storing it, and putting it to a simulator."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks.checking.modern import Tenth
from mathhammer import InputError, Scenario, solve
from mathhammer.checking import Suite, assert_conforms, check_simulator, edits, make_suite
from mathhammer.checking.mistakes import misread
from mathhammer.games import find_game, game_ids
from shots import ROOT

STORED = Path(__file__).parent / "stored"
RULES = ["Lethal Hits", "Sustained Hits 2", "Melta"]


@pytest.fixture(scope="module")
def suite():
    return make_suite("wh40k-10", RULES)


def calculator(bug=None):
    """Answers with the exact chances, but for one misreading."""

    def answer(request):
        game, data = find_game(request["scenario"]["game"]), request["scenario"]
        for mistake in misread(game, data):
            if mistake.name == bug:
                game, data = mistake.game, mistake.data
        result = solve(Scenario._of_game(game, data))
        return {measure: getattr(result, measure) for measure in request["measures"]}

    return answer


@pytest.mark.parametrize("game", game_ids())
def test_every_game_has_a_suite_whose_rules_matter(game):
    rules = [rule for rule in find_game(game).rulebook.rules if "Re-roll Wounds" in rule.name]
    made = make_suite(game, [rule.name for rule in rules])
    own = [case for case in made.cases if case.id.startswith("Re-roll Wounds")]
    assert len(own) >= 2
    for case in own:
        data = edits.spelled_out(case.scenario)
        assert edits.rules_in(data) == [case.id]
        assert solve(edits.without_rule(data, case.id)).wounds_lost != solve(data).wounds_lost
    assert assert_conforms(calculator(), made)


@pytest.mark.parametrize("game", game_ids())
def test_the_misreadings_of_every_game_leave_its_scenarios_readable(game):
    found = find_game(game)
    names = {rule.name for rule in found.rulebook.rules}
    part = found.part("misreadings")
    assert all(stand_in.rule.name in names for stand_in in getattr(part, "STAND_INS", ()))
    for mistake in misread(found, edits.spelled_out(make_suite(game, []).cases[0].scenario)):
        assert solve(Scenario._of_game(mistake.game, mistake.data)).game == game


def test_a_suite_keeps_to_what_the_simulator_has(suite):
    scenarios = [edits.spelled_out(case.scenario) for case in suite.cases]
    listed = {text for data in scenarios for text in edits.rules_in(data)}
    assert listed == {"Lethal Hits", "Sustained Hits 2", "Melta 2", "Melta D3"}
    assert {key for data in scenarios for key in data["situation"]} == {"half_range"}
    assert all(len(list(edits.holders(data))) == 4 for data in scenarios)


def test_a_suite_is_seeded(suite):
    assert make_suite("wh40k-10", ", ".join(RULES).lower()) == suite
    assert make_suite("wh40k-10", RULES, seed=1).cases != suite.cases


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match='did you mean "Lethal Hits"'):
        make_suite("wh40k-10", ["Lethal Hitz"])


def test_a_suite_reads_back_and_holds_the_exact_answers(suite, tmp_path):
    suite.write(tmp_path / "new")
    suite.write(tmp_path / "new")
    assert Suite.read(tmp_path / "new") == suite
    for line in (tmp_path / "new" / "cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert case["exact"] == solve(case["scenario"]).to_dict()["distributions"]


def test_the_stored_format_is_still_read_and_written(tmp_path):
    Suite.read(STORED).write(tmp_path)
    for name in ("suite.json", "cases.jsonl"):
        old, new = (json.loads((folder / name).read_text()) for folder in (STORED, tmp_path))
        assert {key: new[key] for key in old} | {"version": 0} == old | {"version": 0}


def test_a_rule_with_two_spellings_has_one_case():
    ids = [case.id for case in make_suite("wh40k-7", ["Re-roll Hits"]).cases]
    assert ids.count("Re-roll Hits (failed)") == 1


def test_a_line_may_be_repeated_but_two_cases_may_not_share_an_id(tmp_path):
    stored = Suite.read(STORED)
    stored.write(tmp_path)
    lines = (tmp_path / "cases.jsonl").read_text()
    (tmp_path / "cases.jsonl").write_text(lines * 2)
    assert Suite.read(tmp_path) == stored
    other = json.loads(lines.splitlines()[0]) | {"tests": ["something else"]}
    (tmp_path / "cases.jsonl").write_text(lines + json.dumps(other))
    with pytest.raises(InputError, match="is given twice"):
        Suite.read(tmp_path)


def test_a_file_that_is_no_suites_is_left_alone(suite, tmp_path):
    (tmp_path / "cases.jsonl").write_text("mine")
    with pytest.raises(InputError, match="left alone"):
        suite.write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_bad_case_is_located(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "cases.jsonl").open("a") as file:
        file.write('{"id": "mine", "scenario": {"game": "chess"}}\n')
    with pytest.raises(InputError, match=r"cases.jsonl:2: scenario.game: unknown game"):
        Suite.read(tmp_path)


def test_a_case_that_is_no_json_is_told_why(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    with (tmp_path / "cases.jsonl").open("a") as file:
        file.write('{"id" "mine"}\n')
    with pytest.raises(InputError, match=r"cases.jsonl:2: is not valid JSON: Expecting ':'"):
        Suite.read(tmp_path)


def test_a_bug_is_named_shrunk_and_reported_by_rule(suite):
    report = check_simulator(calculator("extra hits are critical"), suite)
    assert (report.passed, report.suspects) == (False, ["extra hits are critical"])
    document = report.to_dict()
    assert document["rules"] == {
        "no rules": "passed",
        "Lethal Hits": "failed",
        "Melta X": "passed",
        "Sustained Hits X": "failed",
    }
    (failed,) = (case for case in document["cases"] if case["status"] == "failed")
    weapon = failed["smallest"]["attackers"][0]["weapons"][0]
    assert (weapon.get("count", 1), weapon["attacks"], len(weapon["rules"])) == (1, 1, 2)
    xml = ElementTree.fromstring(report.to_junit())
    assert (xml.get("tests"), xml.get("failures")) == (str(len(suite.cases)), "1")
    assert set(xml.attrib) == {"name", "tests", "failures", "errors", "time"}
    assert xml.find(".//failure").get("message") == "extra hits are critical"
    with pytest.raises(AssertionError, match=r"Lethal Hits +1/2 +FAILED +extra hits"):
        assert_conforms(calculator("extra hits are critical"), suite, shrink=False)


def test_an_honest_simulator_passes_at_an_alpha_that_its_cases_share(suite):
    def simulate(request):
        return Tenth(request["scenario"], seed=request["seed"]).histograms(request["trials"])

    document = check_simulator(simulate, suite, trials=200).to_dict()
    assert document["passed"]
    assert sum(case["verdict"]["alpha"] for case in document["cases"]) == pytest.approx(0.001)


def test_skipping_everything_is_no_pass(suite):
    assert not check_simulator(lambda request: {"skip": "not today"}, suite)


def test_a_function_that_raises_is_reported(coins):
    report = check_simulator(lambda request: {}["\x1b"], coins)
    assert "CRASHED    KeyError" in str(report)
    assert ElementTree.fromstring(report.to_junit()).get("errors") == "1"


def program(code):
    return [sys.executable, "-S", "-c", f"import sys, time\n{code}"]


@pytest.mark.parametrize(
    ("code", "status", "detail"),
    [
        ('print("hello"); print(\'{"0": 1, "1": 2}\')', "passed", ""),
        (
            'print(\'{\\n  "kills": {\\n"1": 2\\n  }\\n}\', flush=True); time.sleep(99)',
            "passed",
            "",
        ),
        ('sys.stdin.read(); print(\'{"error": "no dice"}\')', "crashed", "no dice"),
        ("sys.exit('out of dice')", "crashed", "exited with 1\nout of dice"),
        ("import os; os.kill(os.getpid(), 15)", "crashed", "ended by SIGTERM"),
        ("import os; os.system('sleep 99 &'); sys.exit(3)", "crashed", "exited with 3"),
        ("pass", "bad reply", "printed nothing"),
        ("sys.stdout.buffer.write(b'\\xff\\x00{{')", "bad reply", "no JSON object"),
        ("print('{\"kills\": [0.5]}')", "bad reply", "kills[0]: an outcome should be"),
        ('print(\'{"kills": "/no/file"}\')', "bad reply", "names samples"),
        ("while True: print('x' * 10**6)", "bad reply", "more than"),
    ],
)
def test_a_program_may_do_anything(coins, code, status, detail):
    report = check_simulator(program(code), coins, shrink=False)
    (case,) = report.to_dict()["cases"]
    assert case["status"] == status
    assert detail in case["detail"]
    assert ElementTree.fromstring(report.to_junit()).get("tests") == "1"


def test_a_program_that_hangs_is_given_up_on(suite):
    cases = check_simulator(program("time.sleep(99)"), suite, timeout=0.05).to_dict()["cases"]
    assert [case["status"] for case in cases[2:5]] == ["timed out", "not run", "not run"]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no signals to catch")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_hung_program_does_not_outlive_a_check_that_is_ended(coins, tmp_path, name):
    number, told = signal.Signals[name], tmp_path / "pid"
    hangs = program(
        f"import os, pathlib; pathlib.Path({str(told)!r}).write_text(str(os.getpid()))\n"
        f"os.kill(os.getppid(), {int(number)}); time.sleep(99)"
    )

    def check_until_ended():
        signal.signal(number, signal.SIG_DFL)  # the tests may be run under nohup
        check_simulator(hangs, coins)

    checker = multiprocessing.get_context("fork").Process(target=check_until_ended)
    checker.start()
    checker.join()
    assert checker.exitcode == -number
    with pytest.raises(ProcessLookupError):
        os.kill(int(told.read_text()), signal.SIGKILL)


def test_a_program_leaves_signals_as_they_were_and_may_be_run_from_a_thread(coins):
    honest, before = program("print('{\"1\": 1}')"), signal.getsignal(signal.SIGTERM)
    with ThreadPoolExecutor() as threads:
        assert threads.submit(check_simulator, honest, coins).result()
    assert check_simulator(honest, coins)
    assert signal.getsignal(signal.SIGTERM) is before


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_javascript_example_passes():
    command = ["node", ROOT / "examples" / "checking" / "adapter.js"]
    rules = ["Sustained Hits 2", "Lethal Hits", "Devastating Wounds"]
    made = make_suite("wh40k-10", rules)
    assert assert_conforms(command, Suite(made.game, 0, made.cases[-6:]), trials=5000)
