"""What a run of the command line leaves unimported, since imports are most of its time."""

import os
import re
import subprocess
import sys

import pytest

from shots import ROOT

OURS = ("mathhammer", "mathhammer_rules")


def started(*arguments, **environment):
    """A run's output, and the modules that it loads but that Python alone does not."""

    def traced(*arguments):
        command = [sys.executable, "-v", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
        assert done.returncode == 0
        return done.stdout, set(re.findall(r"^import '([\w.]+)'", done.stderr, re.MULTILINE))

    output, modules = traced("-c", "from mathhammer.cli import program; program()", *arguments)
    return output, modules - traced("-c", "pass")[1]


def within(modules, *packages):
    return {
        name for name in modules for package in packages if f"{name}.".startswith(f"{package}.")
    }


def test_the_version_imports_four_small_modules():
    output, modules = started("--version")
    assert output.startswith("mathhammer ")
    ours = {"mathhammer", "mathhammer.version", "mathhammer.cli", "mathhammer.cli.exit_codes"}
    assert modules - {"atexit", "gc"} == ours


@pytest.mark.parametrize("arguments", [["--help"], ["quick", "--help"]])
def test_help_imports_no_library_and_none_of_the_solver(arguments):
    output, modules = started(*arguments)
    assert output.startswith("usage: ")
    assert {name.partition(".")[0] for name in modules} - sys.stdlib_module_names == {"mathhammer"}
    assert within(modules, *OURS) - within(modules, "mathhammer.cli") == {
        "mathhammer",
        "mathhammer.version",
    }
    assert not within(modules, "typing", "importlib.metadata")


def test_a_solve_imports_one_game_and_no_other_feature():
    example = ROOT / "examples" / "sternguard-into-terminators.yaml"
    output, modules = started("solve", example, PYTHONIOENCODING="ascii")
    assert "####" in output  # the bars, on a terminal that has no blocks
    assert not within(modules, "sympy", "pandas", "numpy", "scipy", "matplotlib", "jinja2")
    features = ("analysis", "armies", "checking", "explanation", "formulas", "house", "tables")
    assert not within(modules, *(f"mathhammer.{feature}" for feature in features))
    assert within(modules, "mathhammer.cli.commands") == {
        "mathhammer.cli.commands",
        "mathhammer.cli.commands.solve",
    }
    games = {name.split(".")[1] for name in modules if name.startswith("mathhammer_rules.")}
    assert "wh40k_10" in games
    assert not games & {"classic", "datasheets", "wh40k_11"}
    assert not within(modules, "mathhammer.enumeration", "mathhammer.scenario.parts")
