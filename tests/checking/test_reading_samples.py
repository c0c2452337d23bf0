"""Samples in every shape give the same evidence, and what is ambiguous is refused."""

import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
import pytest

from mathhammer import InputError, TooLargeError, solve
from mathhammer.checking import check, limits
from mathhammer.checking.columns import Given
from mathhammer.checking.evidence import Counts, Kind, Mean
from mathhammer.checking.samples import read_samples

RAW = [0, 1, 1, 2]
COUNTS = {0: 1, 1: 2, 2: 1}
THOUSANDS = {0: 1000, 1: 2500, 2: 12}


def read(samples, of=None, **given):
    return read_samples(samples, of, Given(**given))


@pytest.mark.parametrize(
    "samples",
    [
        RAW,
        tuple(RAW),
        iter(RAW),
        [0.0, "1", True, 2],
        np.array(RAW),
        pd.Series(RAW),
        pd.Series(RAW, name="kill_count"),
        pd.Series(RAW).rename_axis("sample"),
        pd.Series(RAW).value_counts(),
        pd.DataFrame({"kills": RAW}).groupby("kills").size(),
        np.array(RAW).reshape(-1, 1),
        COUNTS.items(),
        {"kill_counts": [1, 2, 1]},
        {"n_attacks": 6, "n_models": 2, "n_sims": 4, "samples": RAW},
        pd.DataFrame({"trial": range(4), "kills": RAW}),
        pd.DataFrame({"outcome": [0, 1, 2], "count": [1, 2, 1]}).set_index("outcome"),
        Counter(RAW),
        {"0": 1, "1": 2.0, "2": "1", "3": 0},
        dict(zip(*np.unique(RAW, return_counts=True), strict=True)),
        list(COUNTS.items()),
        {"counts": [1, 2, 1], "trials": 4, "author": "me"},
        {"samples": RAW, "mean": 1},
        {"outcomes": [2, 1, 0], "counts": [1, 2, 1]},
        {"modelsSlain": {"histogram": COUNTS}},
        [{"outcome": k, "count": count} for k, count in COUNTS.items()],
    ],
    ids=lambda samples: type(samples).__name__,
)
def test_python_values(samples):
    assert read(samples) == {"models_slain": Counts(COUNTS)}


FILES = [
    "0\n1\n1\n2\n",
    "0, 1, 1, 2",
    "0 1 1 2\n",
    "kills\n0\n1\n1\n2",
    "My run, on Tuesday\n\nwhatever\n0\n1\n\n1\n2\n",
    "trial,models_slain\n1,0\n2,1\n3,1\n4,2\n",
    "critical hits,wounds left,total kills\n1,2,0\n0,1,1\n0,1,1\n2,0,2\n",
    ",kills\n0,0\n1,1\n2,1\n3,2\n",
    "0,1\n1,2\n2,1\n",
    "Results, by me\noutcome,count,remark\n0,1,too few\n1,2,\n2,1,fine\n",
    "0: 1\n1: 2\n2: 1\n",
    "outcome,count\r\n0,1\r\n1,2\r\n2,1\r\nTotal,4\r\n",
    "count,outcome\n1,0\n2,1\n1,2\n",
    "# made by sim 1.2\n# kills n\n0 1\n1 2\n2 1\n",
    'sep=;\n"Models slain";"Frequency";"%"\n0;1;25,0\n1;2;50,0\n2;1;25,0\n;;\n',
    "| slain | trials |\n| --- | ---: |\n| 0 | 1 |\n| 1 | 2 |\n| 2 | 1 |\n",
    "kills,0,1,2\ncount,1,2,1\n",
    "stage,outcome,count\nkills,0,1\nkills,1,2\nkills,2,1\n",
    "outcome\tcount\n0\t1\n1\t2\n2\t1\n".encode("utf-16"),
    "trial,kill_count\n1,0\n2,1\n3,1\n4,2\n",
    "kills,n,pct\n0,1,25\n1,2,50\n2,1,25\n",
    "n,pct,kills\n1,25,0\n2,50,1\n1,25,2\n",
    "Counter({1: 2, 0: 1, 2: 1})\n",
    "[0, 1, 1, 2]",
    '\ufeff{"0": 1, "1": 2, "2": 1,}',
    "{0: 1, 1: 2, 2: 1}",
    '{"kills": 0}\n{"kills": 1}\n{"kills": 1}\n{"kills": 2}\n',
]


@pytest.mark.parametrize("contents", FILES, ids=range(len(FILES)))
def test_files(saved, contents):
    assert read(saved(contents)) == {"models_slain": Counts(COUNTS)}


@pytest.mark.parametrize("mark", [",", ".", " ", "\u00a0", "'"])
def test_counts_with_thousands_separators(saved, mark):
    path = saved(f"outcome;count\n0;1{mark}000\n1;2{mark}500\n2;12\n")
    assert read(path) == {"models_slain": Counts(THOUSANDS)}


@pytest.mark.parametrize(
    ("contents", "kind", "figures"),
    [
        ("kills,probability\n0,0.25\n1,1/2\n2,2.5e-1", Kind.EXACTLY, [25, 50, 25]),
        ("0;25,0 %\n1;50,0 %\n2;25,0 %", Kind.EXACTLY, [25, 50, 25]),
        ("kills,percent\n0,25\n1,50\n2,25", Kind.EXACTLY, [25, 50, 25]),
        ("kills,at least\n0,1\n1,0.75\n2,0.25", Kind.AT_LEAST, [100, 75, 25]),
        ("kills,P(X >= k) %\n0,100\n1,75\n2,25", Kind.AT_LEAST, [100, 75, 25]),
        ("0+,100%\n1+,75%\n2+,25%", Kind.AT_LEAST, [100, 75, 25]),
        ("kills,cumulative\n0,1\n1,0.75\n2,0.25", Kind.AT_LEAST, [100, 75, 25]),
        ("kills,cumulative count\n0,250\n1,750\n2,1000", Kind.AT_MOST, [25, 75, 100]),
        ('{"cdf": [0.25, 0.75, 1]}', Kind.AT_MOST, [25, 75, 100]),
    ],
)
def test_chances_percentages_and_running_totals(saved, coins, contents, kind, figures):
    found = read(path := saved(contents))["models_slain"]
    assert (found.kind, [100 * share for share in found.figures.values()]) == (kind, figures)
    assert check(coins, path).passed


def test_a_mean_is_allowed_its_rounding(saved):
    expected = {"wounds_lost": Mean(Fraction("1.20"), 1000, Fraction("0.005001"))}
    assert read(saved("mean wounds lost,trials\n1.20,1000")) == expected
    assert read(saved("mean: 1.20\ntrials: 1000"), "wounds_lost") == expected
    assert read(saved('{"of": "wounds_lost", "mean": 1.20, "n": 1000}')) == expected


def test_other_settings_are_not_taken_for_the_trials_or_the_mean():
    assert read({"n_attacks": 2, "probabilities": [0.5, 0.5]})["models_slain"].trials is None
    assert read({"avg_time": 0.3, "mean": 1.5, "n": 9})["models_slain"].mean == 1.5


@pytest.mark.parametrize(
    ("title", "trials"),
    [
        ("# trials: 20000", 20_000),
        ("Bolters (20,000 iterations)", 20_000),
        ("Bolters, 20 000 trials", None),
        ("# trials: 2e4", None),
    ],
)
def test_a_title_may_give_the_trials_behind_shares(saved, title, trials):
    path = saved(f"{title}\nkills,percent\n0,25.1\n1,74.9\n")
    assert read(path)["models_slain"].trials == trials


def test_several_measures_come_in_the_order_of_the_attack(saved):
    path = saved("kills,unsaved,hits\n0,0,1\n1,1,2\n")
    assert list(read(path)) == ["hits", "unsaved_wounds", "models_slain"]
    assert read(path, "hits") == {"hits": Counts({1: 1, 2: 1})}
    side_by_side = saved("outcome,hits,wounds\n0,1,3\n1,4,2\n")
    assert read(side_by_side) == {"hits": Counts({0: 1, 1: 4}), "wounds": Counts({0: 3, 1: 2})}


def test_a_result_and_its_document_are_a_calculators_chances(saved, coins):
    result = solve(coins)
    assert check(coins, result.models_slain).passed
    for decimal in (False, True):
        verdict = check(coins, saved(json.dumps(result.to_dict(stages=True, decimal=decimal))))
        assert verdict.passed
        assert len(verdict.to_dict()["measures"]) == 6


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "holds no samples"),
        ("outcome,count\n0,0\n", "holds no samples"),
        ("0,0.25\n1,0.75", "give its `trials`"),
        ("0,25.5\n1,74.5", "name them `percent`"),
        ("outcome,probability\n0,25\n1,75", "name them `percent`"),
        ("outcome,percent\n0,0.25\n1,0.75", "add up to 1"),
        ("outcome,probability\n0,1\n1,0.75\n2,0.25", "if they are cumulative"),
        ("outcome,cumulative\n1,0.75\n2,0.25", "either way"),
        ("outcome,at least\n0,100\n1,75", "counts or percentages"),
        ("outcome,at least\n0,0.25\n1,0.75", "cannot rise"),
        ("outcome,P(X > k)\n0,0.75\n1,0.25", "leaves out the outcome"),
        ("0,10\n1,20\n2+,5", "csv:3: .* not of a kind"),
        ("outcome,weight\n0,1\n1,2", "may hold counts, chances or outcomes"),
        ("0;12.345\n1;87.655", "thousands separator"),
        ("outcome,count\n0,1\n0,2", "csv:3: the outcome 0 is listed twice"),
        ("outcome,count\n0,1\n1,-2", "csv:3: .*negative"),
        ("outcome,count\n0,1\n1,2,3", "csv:3: has 3 cells"),
        ("outcome,count\n0,#DIV/0!\n1,2", "csv:2: should be a number"),
        ("outcome,count\n0,\n1,", "csv:2: has 1 cell, where the header has 2"),
        ("outcome,count\n#REF!,1\n1,2", "csv:2: should be a number"),
        ("mean,trials\nNaN,100", "csv:2: should be a number"),
        ("kills\n0\noops\n1", "csv:3: should be a number"),
        ("kills\nNaN\n0\n1", "csv:2: should be a number"),
        ("kills\n0\n1.5\n", "csv:3: an outcome should be a whole number"),
        ("   250 0\n   500 1\n   240 2", "count before its outcome"),
        ("".join(f"{n},{n % 3}\n" for n in range(100)), "numbered trials"),
        ("   1500 0\n    500 1", "count before its outcome"),
        ("kills,observed,expected\n0,9,5\n1,2,10\n2,9,5", "each outcome is listed once"),
        ("kills,proportion\n0,0.26\n1,0.74", "shares of a simulation"),
        (json.dumps({"kill_counts": RAW * 20}), "an outcome for each trial"),
        ('{"expected": 1, "mean": 1.5, "trials": 99}', "a second mean"),
        ('{"mean": 1.5, "trials": 99, "runs": 3}', "both as 99 and as 3"),
        ('{"mean": 1.5}', "number of `trials`"),
        ('{"counts": {"0": 9, "1": 5}, "trials": 9}', "add up to 14"),
        ('{"0": 1, "0": 2}', "given twice"),
        ('{"0": 1,\n"1" 2}', "csv:2: is not valid JSON"),
        ('{"foo": 1}', "names samples"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_refused(saved, contents, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(contents))


@pytest.mark.parametrize(
    "samples", [None, 3, [], {}, {0, 1}, [None], [[1, 2, 3]], [1, [2]], [float("nan")]]
)
def test_other_python_values_are_refused(samples):
    with pytest.raises(InputError, match="samples"):
        read(samples)


def test_vast_counts_are_too_large():
    with pytest.raises(TooLargeError):
        read({0: 10**15, 1: 1})


@pytest.mark.parametrize(
    ("limit", "most", "written"),
    [
        ("RAW_OUTCOMES", 300, lambda n: "kills\n" + "1\n\n" * n),
        ("RAW_OUTCOMES", 300, lambda n: "1 " * n),
        ("RAW_OUTCOMES", 300, lambda n: "[" + "1," * n + "]"),
        ("RAW_OUTCOMES", 300, lambda n: "kills," + "1," * n),
        ("RAW_OUTCOMES", 300, lambda n: "1.0    " * n),
        ("RAW_OUTCOMES", 300, lambda n: json.dumps({"hits": [1] * 300, "kills": [1] * n})),
        ("LISTED_OUTCOMES", 30, lambda n: json.dumps({"kills": dict.fromkeys(range(n), 1)})),
        ("LISTED_OUTCOMES", 30, lambda n: json.dumps([[k, 1] for k in range(n)])),
        ("RAW_OUTCOMES", 300, lambda n: '{"kills": 1}\n' * n),
        ("LISTED_OUTCOMES", 30, lambda n: "kills,count" + "".join(f"\n{k},1" for k in range(n))),
        ("CELLS", 30, lambda n: "kills" + ",x" * (n - 1) + "\n1" + ",1" * (n - 1)),
        ("FILE_BYTES", 30, lambda n: "1".ljust(n)),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(saved, monkeypatch, limit, most, written):
    monkeypatch.setattr(limits, limit, most)
    assert read(saved(written(most)))["models_slain"].trials
    with pytest.raises(TooLargeError, match=f"limit of {most} "):
        read(saved(written(most + 1)))


@pytest.mark.parametrize(
    "contents",
    [
        "1\n" * 600,
        "Run 7\n" + "1," * 600 + "\n# end",
        "1 " * 600,
        "kills;" + "1;" * 600,
        json.dumps({"trials": 600, "kills": [1] * 600}),
        json.dumps({"kills": dict.fromkeys(range(40), 1)}),
        json.dumps([[kills, 1] for kills in range(40)]),
    ],
    ids=lambda contents: contents[:12],
)
def test_far_too_many_samples_are_refused_unread(saved, monkeypatch, contents):
    monkeypatch.setattr(limits, "RAW_OUTCOMES", 300)
    monkeypatch.setattr(limits, "LISTED_OUTCOMES", 30)
    monkeypatch.delattr("mathhammer.checking.sample_files.json_values")
    monkeypatch.delattr("mathhammer.checking.text_tables.Rows")
    with pytest.raises(TooLargeError):
        read(saved(contents))


@pytest.mark.parametrize(
    "contents",
    [
        "trial,kill count\n1,0\n2,1\n3,1\n",
        "stage,outcome,count\nhits,1,3\nkills,0,1\nkills,1,2\n",
    ],
)
def test_the_limit_on_listed_outcomes_is_not_one_on_rows(saved, monkeypatch, contents):
    monkeypatch.setattr(limits, "LISTED_OUTCOMES", 2)
    assert read(saved(contents), "kills") == {"models_slain": Counts({0: 1, 1: 2})}


def test_a_long_file_is_read_whole_and_a_mistake_in_it_has_its_line(saved):
    runs = "hits,kills\n" + "12,0\n12,1\n\n# half way\n" * 5000
    assert read(saved(runs * 2), "kills") == {"models_slain": Counts({0: 10_000, 1: 10_000})}
    with pytest.raises(InputError, match="csv:20002: should be a number"):
        read(saved(runs + "12,\n12,1"))


def test_mangled_files_give_a_verdict_or_an_input_error(saved, coins):
    random, result, verdicts = Random(0), solve(coins), 0
    pieces = [
        *'0123456789,;.%+-:"[]{}\n #e/',
        "mean",
        "trials",
        "at least",
        "1e999",
        "hits",
        "null",
    ]
    texts = [text for text in FILES if isinstance(text, str)]
    texts += ['{"mean": 1.2, "trials": 10}', '{"percent": [25, 50, 25], "trials": 8}']
    for _ in range(600):
        text = list(random.choice(texts))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text[at : at + random.randint(0, 2)] = [random.choice(pieces)]
        with suppress(InputError):
            verdicts += 0 <= check(result, saved("".join(text))).p_value <= 1
    assert verdicts > 50
