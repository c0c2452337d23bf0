"""`mathhammer formula`, and the examples on its page."""

import json
import random
from contextlib import suppress

from mathhammer import InputError, solve
from shots import ROOT

STORED = ROOT / "tests" / "surface" / "stored"


def test_it_prints_the_function_its_moments_and_what_can_be_left_open(run, saved, shot):
    path = saved(json.dumps(shot({"attacks": 4}, {"count": 5})))
    code, out, _ = run("formula", path)
    assert code == 0
    assert "G(z) = (z/9 + 8/9)**4\nmean = 4/9\nvariance = 32/81\n" in out
    assert "hit 2/3 weapon 1: the chance that the hit roll succeeds" in " ".join(out.split())
    out = run("formula", path, "--of", "hits", "--symbols", "attacks=n", "--symbols", "hit=p")[1]
    assert "G(z) = (p*(z - 1) + 1)**n\nmean = n*p\n" in out
    assert r"\left(\frac{z}{9} + \frac{8}{9}\right)^{4}" in run("formula", path, "--latex")[1]


def test_it_says_when_it_gives_the_polynomial(run, saved, shot):
    path = saved(json.dumps(shot({"attacks": 2})))
    assert "G(z) = 17*z/81 + 64/81" in run("formula", path)[1]
    assert "This is the exact polynomial" in run("formula", path)[1]
    assert run("formula", path, "--latex")[1].startswith("% This is the exact polynomial")
    code, out, err = run("formula", path, "--symbols", "hit")
    assert (code, out) == (2, "")
    assert "wounds_lost has no short form" in err


def test_numbers_too_long_for_python_are_printed(run, saved, shot):
    path = saved(json.dumps(shot({"attacks": 1000, "count": 5})))  # out of 9**5000
    for flags in ((), ("--latex",), ("--json",)):
        code, out, _ = run("formula", path, *flags)
        assert code == 0
        assert len(out) > 2 * 4_771


def test_the_stored_document_is_still_written(run, saved, shot):
    path = saved(json.dumps(shot({"attacks": 4, "name": "Bolter"})))
    out = run("formula", path, "--of", "hits", "--symbols", "attacks=n", "--json")[1]
    assert json.loads(out) == json.loads((STORED / "formula.json").read_text())


def test_any_text_for_symbols_gives_a_formula_or_an_input_error(shot):
    result, draw = solve(shot({"rules": ["Lethal Hits"]})), random.Random(0)
    pieces = ["hit", "wound", "attacks", "critical_", "all", "=", "=", ",", " ", "z", "n", "1", "0"]
    pieces += ["/", "%", ".", "_", "(", "\x00", "\u00b2", "\u03b1", "9" * 400, "lambda"]
    formulas = 0
    for _ in range(200):
        text = draw.choice(["", "hit=", "attacks="]) + "".join(
            draw.choices(pieces, k=draw.randint(1, 3))
        )
        with suppress(InputError):
            formulas += "G(z)" in result.closed_form("wounds", text).latex()
    assert 5 < formulas < 195
