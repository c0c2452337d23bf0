"""What every answer can do, and the manual's examples."""

import pickle
import subprocess
import sys

import pytest

from benchmarks import analysis as benchmark
from mathhammer import analysis
from mathhammer.analysis import limits
from mathhammer.charts import style
from shots import ROOT

NAME = "<i>$a^$"
BLADE = {"name": NAME, "melee": True, "attacks": 1, "skill": 4, "strength": 4}
WEAPONS = [BLADE | {"rules": ["Twin-linked"], "abilities": ["Sticky"]}, BLADE | {"damage": 2}]
UNIT = {"name": NAME, "weapons": WEAPONS, "models": [{"toughness": 4, "wounds": 2}]}
SCENARIO = {"game": "wh40k-10", "attacker": UNIT, "target": "2 marines"}
QUESTIONS = {
    "compare": lambda: analysis.compare([SCENARIO], points={NAME: 5}, measure=lambda result: 1),
    "sweep": lambda: analysis.sweep(SCENARIO, {"weapon.name": [NAME]}, toughness=[3, 4]),
    "sweep of numbers": lambda: analysis.sweep(SCENARIO, ap=[0, -1]),
    "worth": lambda: analysis.worth(SCENARIO),
    "models_needed": lambda: analysis.models_needed(SCENARIO, 0.1),
    "rounds_needed": lambda: analysis.rounds_needed(SCENARIO),
    "best_order": lambda: analysis.best_order(SCENARIO),
    "should_fish": lambda: analysis.should_fish(SCENARIO),
    "fight": lambda: analysis.fight(SCENARIO | {"target": UNIT}),
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_answer_has_its_caveats_pickles_and_shows_itself(question):
    answer = QUESTIONS[question]()
    again = pickle.loads(pickle.dumps(answer))
    assert repr(again) == repr(answer)
    assert (again.ignored, again.exact) == (["Sticky"], True)
    assert any("weapons are resolved in the order listed" in note for note in again.assumptions)
    frame = again.to_pandas()
    assert frame.attrs["ignored"] == ["Sticky"]
    assert frame.equals(again.to_pandas(exact=True).astype(frame.dtypes))
    assert again.plot(ax=style.detached_axes()).get_xlabel()
    page = again._repr_html_()
    assert "<img" in page
    assert "<i>" not in page


def test_a_rounded_scatter_is_owned_up_to():
    found = analysis.rounds_needed(
        ROOT / "examples" / "seventh-battle-cannon-into-marines.yaml", 0.1
    )
    assert not found.exact
    assert "rounded" in repr(found)


def test_the_public_names():
    assert sorted(analysis.__all__) == sorted({"calculator", *(x.split()[0] for x in QUESTIONS)})


def test_importing_it_brings_no_slow_library():
    code = "import sys, mathhammer.analysis; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"pandas", "matplotlib", "ipywidgets", "sympy"} & set(loaded.stdout.split())


def test_the_manual_gives_the_limits():
    text = (ROOT / "docs" / "analysis.md").read_text("utf-8")
    for name in ("SWEPT", "TRIED", "ROUNDS", "CARRIED_STATES", "FIGHTERS", "STRIKES", "PAIRS"):
        assert f"| {getattr(limits, name):,} |" in text, name


@pytest.mark.parametrize("question", benchmark.PAIRS)
def test_the_benchmarks_simulation_agrees(question):
    assert benchmark.agree(*(run() for run in benchmark.PAIRS[question]))
