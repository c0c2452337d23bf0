"""Each format, read back by its usual reader."""

import csv
import html
import json
import pickle
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook
from PIL import Image

from mathhammer import InputError, TooLargeError, __version__, table
from mathhammer.scenario.measures import read_measure
from mathhammer.tables import limits, outputs, publish, rounding
from shots import ROOT

STORED = ROOT / "tests/tables/stored"
NAMES = ["=SUM(A1)", "<script>", "A|B & C_D", r"$x^$ \par *50%* [a](b) #1 {~}", "Kh\u00e2rn\u2019s"]
ASSUMED = "The AP of Odd is given as 1, and read as -1."


@pytest.fixture(scope="module")
def odds():
    weapon = {"name": "Odd", "attacks": 1, "skill": 3, "strength": 4, "ap": 1}
    model = {"toughness": 4, "save": 2, "wounds": 1}
    return table(
        {
            "game": "wh40k-10",
            "title": NAMES[1],
            "rows": [{"name": n, "abilities": ["Oath"], "weapons": [weapon]} for n in NAMES],
            "columns": [{"name": name, "models": [model]} for name in NAMES[:4]],
            "measures": ["chance_destroyed"],
        }
    )


def saved(odds, folder, suffix):
    odds.save(path := folder / f"odds{suffix}")
    return path


def test_csv_is_tidy_and_each_line_stands_alone(odds, tmp_path):
    with saved(odds, tmp_path, ".csv").open(encoding="utf-8", newline="") as stream:
        lines = list(csv.DictReader(stream))
    assert [line["attacker"] for line in lines[::4]] == ["'=SUM(A1)", *NAMES[1:]]
    assert lines[2] == {
        **{"attacker": "'=SUM(A1)", "target": NAMES[2], "measure": "chance_destroyed"},
        **{"value": "0.111111111111111", "exact": "1/9", "variant": ""},
        **{"error_bound": "0", "error": "", "game": "wh40k-10", "version": __version__},
        **{"assumptions": ASSUMED, "ignored": "Oath", "circumstances": ""},
    }


def test_json_and_parquet_agree_with_the_frame(odds, tmp_path):
    document = json.loads(saved(odds, tmp_path, ".json").read_text())
    frame, parquet = odds.to_pandas(), pd.read_parquet(saved(odds, tmp_path, ".parquet"))
    assert frame["exact"].tolist() == [Fraction(1, 9)] * 20
    for read in (pd.DataFrame(document["figures"]), parquet):
        assert read["exact"].map(Fraction).equals(frame["exact"])
        for column in ("attacker", "target", "measure", "value"):
            assert read[column].tolist() == frame[column].tolist()
    for said in (document, frame.attrs, parquet.attrs):
        assert (said["game"], said["version"]) == ("wh40k-10", __version__)
        assert (said["assumptions"], said["ignored"]) == ([ASSUMED], ["Oath"])


def test_the_stored_json_keeps_its_keys_and_figures(tmp_path):
    stored = json.loads((STORED / "table.json").read_text())
    fresh = json.loads(saved(table(STORED / "table.yaml"), tmp_path, ".json").read_text())
    for old, new in zip(stored.pop("figures"), fresh["figures"], strict=True):
        assert old.items() <= new.items()
    assert stored.keys() <= fresh.keys()
    assert all(fresh[key] == stored[key] for key in stored.keys() - {"version", "assumptions"})


def test_the_stored_csv_keeps_its_columns_and_figures(tmp_path):
    paths = STORED / "table.csv", saved(table(STORED / "table.yaml"), tmp_path, ".csv")
    stored, fresh = (pd.read_csv(path, dtype=str) for path in paths)
    assert list(fresh)[: len(stored.columns)] == list(stored)
    kept = stored.columns.drop(["version", "assumptions"])
    assert fresh[kept].equals(stored[kept])


def test_markdown_shows_names_as_they_are(odds, tmp_path):
    text = saved(odds, tmp_path, ".md").read_text()
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    assert [html.unescape(x) for x in re.findall("<tr>\n<td>([^<]*)</td>", page)] == NAMES
    assert page.count(">11.1%<") == 20
    assert all(said in page for said in (ASSUMED, "Oath", "wh40k-10", __version__))


def test_latex_escapes_names(odds, tmp_path):
    text = saved(odds, tmp_path, ".tex").read_text()
    assert r"A\textbar{}B \& C\_D & 11.1\% & 11.1\%" in text
    assert r"\$x\textasciicircum{}\$ \textbackslash{}par" in text
    assert all(said in text for said in (ASSUMED, "Oath", "wh40k-10", __version__))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(odds, tmp_path):
    saved(odds, tmp_path, ".tex")
    head = r"\documentclass{article}\usepackage{booktabs,longtable}"
    (tmp_path / "main.tex").write_text(head + r"\begin{document}\input{odds}\end{document}")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "main"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout


def test_a_workbook_holds_no_formula(odds, tmp_path):
    book = load_workbook(path := saved(odds, tmp_path, ".xlsx"))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    figures = pd.read_excel(path)
    assert figures["attacker"].tolist()[::4] == NAMES
    assert set(figures["exact"]) == {"1/9"}
    grid = book["1 Chance to destroy"]
    assert [cell.value for cell in grid[2]] == [NAMES[0], *[0.111111111111111] * 4]
    assert {("Game", "wh40k-10"), ("Assumptions", ASSUMED)} < set(book["Notes"].values)


def test_a_picture_carries_its_notes(odds, tmp_path):
    with Image.open(saved(odds, tmp_path, ".png")) as picture:
        assert picture.info["Title"] == NAMES[1]
        assert all(said in picture.info["Description"] for said in (ASSUMED, "Oath", __version__))
    drawing = ElementTree.parse(saved(odds, tmp_path, ".svg"))
    assert not [node for node in drawing.iter() if node.tag.endswith("script")]


def test_a_plot_is_drawn_on_the_axes_given(odds):
    from matplotlib.figure import Figure

    ax = Figure().add_subplot()
    assert odds.plot(ax=ax) is ax
    assert [text.get_text() for text in ax.texts] == ["11.1%"] * 20


def test_a_notebook_shows_names_as_text(odds):
    assert "<script>" not in odds._repr_html_()
    assert "&lt;script&gt;" in odds._repr_html_()


@pytest.mark.parametrize("suffix", [".csv", ".json", ".md", ".tex", ".html"])
def test_the_same_input_gives_the_same_bytes_on_any_number_of_cores(tmp_path, suffix):
    first, second = (
        saved(table(STORED / "table.yaml", workers=workers), tmp_path, suffix).read_bytes()
        for workers in (1, 2)
    )
    assert first == second


def test_figures_are_rounded_from_the_fraction():
    chance, mean = read_measure("chance_destroyed"), read_measure("mean wounds_lost")
    tiny = Fraction(1, 6**9_000)
    assert rounding.shown(Fraction(1005, 1000), mean) == "1.01"  # the float is just below
    assert [rounding.shown(x, chance) for x in (tiny, 1 - tiny)] == ["<0.1%", ">99.9%"]
    assert [rounding.shown(Fraction(x), chance) for x in (0, 1)] == ["0%", "100%"]
    assert 0 < rounding.as_float(tiny, chance) < rounding.as_float(1 - tiny, chance) < 1
    assert 0 < Fraction(rounding.as_text(tiny, chance)) < Fraction(1, 10**7_000)
    assert rounding.as_text(1 - tiny, chance) == "0.999999999999999"
    assert rounding.as_text(Fraction(1, 10) + tiny, chance) == "0.100000000000000"


@pytest.mark.parametrize("suffix", [".csv", ".json", ".xlsx", ".html"])
def test_a_fraction_may_be_too_long_for_python_to_print(spec, tmp_path, suffix):
    spec["rows"][0]["weapons"][0] |= {"count": 1_000, "attacks": 5}
    odds = table(spec)
    assert odds.figure("Bolter", "Marine") == 1 - Fraction(8, 9) ** 5_000
    assert saved(odds, tmp_path, suffix).stat().st_size > 5_000


def test_a_file_is_replaced_whole_or_not_at_all(odds, tmp_path, monkeypatch):
    def fill_the_disk(figures, stream):
        stream.write(b"half")
        raise OSError(28, "No space left on device")

    (path := tmp_path / "odds.csv").write_text("as it was")
    monkeypatch.setitem(outputs._WRITERS, ".csv", fill_the_disk)
    with pytest.raises(InputError, match=r"odds\.csv: cannot be written: No space"):
        odds.save(path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "as it was")]


def test_what_a_format_cannot_hold_is_refused(odds, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_FIGURES", 19)
    with pytest.raises(TooLargeError, match="holds 19 figures, and the table has 20"):
        odds.save(tmp_path / "odds.html")
    with pytest.raises(InputError, match=r'did you mean "\.xlsx"'):
        odds.save(tmp_path / "odds.xls")
    with pytest.raises(InputError, match="its folder does not exist"):
        odds.save(tmp_path / "nowhere" / "odds.csv")


def test_a_site_has_a_page_and_a_csv_for_each_table(odds, spec, tmp_path):
    publish([odds, odds, table(spec | {"title": "../Index"})], tmp_path / "site", title="<Ours>")
    index = (tmp_path / "site/index.html").read_text()
    links = re.findall('href="(.*?)"', index)
    assert links[::2] == ["script.html", "script-2.html", "index-2.html"]
    assert {file.name for file in (tmp_path / "site").iterdir()} == {*links, "index.html"}
    assert "<h1>&lt;Ours&gt;</h1>" in index


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Pirates \U0001f3f4\u200d\u2620\ufe0f", None),
        ("\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Scots", None),
        ("\u0646\u06cc\u0645\u200c\u062a\u0646\u0647", None),
        ("Bolt\u00a0rifle\u3000II", "Bolt rifle II"),
        ("Bolt\u200drifle\u202e\U000e0067", r"Bolt\u200drifle\u202e\U000e0067"),
    ],
)
def test_a_name_keeps_its_joiners_and_shows_what_would_hide(spec, name, shown):
    spec["rows"][0]["name"] = name
    odds = table(spec)
    assert odds.attackers == [shown or name]
    assert (shown or name) in str(odds)


@pytest.mark.parametrize("suffix", [".csv", ".json", ".md", ".tex", ".html", ".svg"])
def test_what_the_figures_were_worked_out_under_is_said(spec, tmp_path, suffix):
    spec |= {
        "situation": {"stationary": True},
        "house_rules": {"Blessed": ["Lethal Hits"]},
        "variants": ["cover", {"name": "buffed", "attacker": {"rules": ["Blessed"]}}],
    }
    odds = table(spec)
    assert odds.to_pandas().attrs["circumstances"] == [
        "Throughout: stationary.",
        "buffed: attackers have Blessed.",
        "House rule Blessed: Lethal Hits.",
    ]
    text = saved(odds, tmp_path, suffix).read_text(encoding="utf-8")
    assert all(x in text for x in ("stationary", "attackers have Blessed", "Blessed: Lethal Hits"))


def test_an_assumption_of_too_many_rows_to_name_is_not_put_on_all(spec):
    gun = spec["rows"][0]["weapons"][0] | {"name": "Odd", "ap": 1}
    odd = [{"weapons": [gun]}] * 4
    assert f"- {ASSUMED}" in str(table(spec | {"rows": odd}))
    assert f"- Some cells: {ASSUMED}" in str(table(spec | {"rows": odd + spec["rows"]}))


@pytest.mark.parametrize("rows", [{"units": "army.csv"}, {"unit": "Hounds", "source": "army.csv"}])
def test_no_output_replaces_the_file_that_units_come_from(spec, tmp_path, mathhammer_table, rows):
    army = shutil.copy(STORED / "army.csv", tmp_path)
    (file := tmp_path / "army.json").write_text(json.dumps(spec | {"rows": rows}))
    for output in (army, tmp_path):  # a site's CSV file is named for the table file
        code, _, errors = mathhammer_table(file, "-o", output)
        assert (code, "the table is read from it" in errors) == (2, True)
    for output in (army, file):
        with pytest.raises(InputError, match="the table is read from it"):
            pickle.loads(pickle.dumps(table(file))).save(output)
    assert (tmp_path / "army.csv").read_bytes() == (STORED / "army.csv").read_bytes()


def test_a_folder_of_units_may_take_the_table_but_not_lose_its_own_files(spec, tmp_path):
    army = shutil.copy(STORED / "army.csv", tmp_path)
    odds = table(spec | {"rows": {"units": tmp_path}, "measures": "chance_destroyed"})
    for _ in range(2):
        odds.save(tmp_path / "odds.csv")
    with pytest.raises(InputError, match="the table is read from it"):
        odds.save(army)
