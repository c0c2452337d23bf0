"""A long file is parsed by a shortcut, which must read it as the plain parser does."""

import json
from pathlib import Path
from random import Random

import pytest
import yaml

from mathhammer import InputError
from mathhammer.scenario import composing, parsing

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))
SLIPS = [*"-:?,[]{}#&*!|>'\"\\ \n\té\u2028", ": -", ": - ", "\n- ", "\n\t", "? ", "\\ufdd0", "|\n"]
needs_libyaml = pytest.mark.skipif(not yaml.__with_libyaml__, reason="PyYAML has no libyaml")


def reading(text):
    try:
        return parsing.parsed(text)
    except InputError as error:
        return str(error)


def mistyped(example):
    random, lines = Random(example.name), example.read_text(encoding="utf-8").splitlines(True)
    clean = "".join(line for line in lines if not line.startswith("#"))
    forms = clean, clean.replace("  ", "\t"), json.dumps(reading(clean)[0], indent="\t")
    for text in forms * 2:
        at = random.randrange(len(text))
        yield text[:at] + random.choice(SLIPS) + text[at + random.randrange(3) :]


@needs_libyaml
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_the_shortcuts_change_no_value_line_or_error(example, monkeypatch):
    texts = list(mistyped(example))
    monkeypatch.setattr(composing, "_LONG", 0)
    quickly = list(map(reading, texts))
    monkeypatch.setattr(composing, "_LONG", 10**9)
    monkeypatch.setattr(parsing, "_widths_to_try", lambda text: (2, 4, 8))
    assert quickly == list(map(reading, texts))


@needs_libyaml
def test_a_long_file_with_dashes_for_values_needs_no_plain_parser(monkeypatch):
    monkeypatch.delattr(composing, "_Loader")
    data, lines = parsing.parsed('- ap: -\n  name: "Gun: - mk 2"\n  save: {cover: - }\n' * 500)
    assert data == [{"ap": "-", "name": "Gun: - mk 2", "save": {"cover": "-"}}] * 500
    assert lines[499, "save"] == 1500


@pytest.mark.parametrize(
    ("text", "widths"),
    [
        ("a:\n\tb:\n\t\tc: 1", [2]),
        ("a:\n\t- b: 1\n\t  c: 1", [2]),
        ("a:\n\t- b: 1\n\t\tc: 1", [2, 4]),  # `c` is level with `b` only if a tab is 2 wide
        ("a:\n    b: 1\n\tc: 1", [2, 4, 8]),
        ("a:\n\tb: one\ttwo", [2, 4, 8]),
        ("a: |\n\tone\n\t\ttwo", [2, 4, 8]),
    ],
)
def test_only_the_widths_of_a_tab_that_may_read_differently_are_tried(text, widths):
    assert list(parsing._widths_to_try(text)) == widths
