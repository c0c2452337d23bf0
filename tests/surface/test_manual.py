"""Every example in the README and under docs/ runs as shown, and every link leads somewhere.

Two kinds of command are not run: those of other programs (`make`, `pip`, `python`), and those that
need the reader's own simulator, whose flags are only parsed.
"""

import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from mathhammer import games, load_units, solve, table
from mathhammer.cli.arguments import parsed
from shots import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def named(page):
    return page.name


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """A folder with the examples, and stand-ins for the files that pages take a reader to have."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(games, "_DECLARED", {})
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree("examples/armies", ".", dirs_exist_ok=True)
    shutil.copy("examples/sternguard-into-terminators.yaml", "squad.yaml")
    shutil.copy("examples/tables/heresy-tank-hunting.yaml", "tanks.yaml")
    Path("samples.csv").write_text("3\n6\n4\n")


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [p for p in PAGES if "```" in p.read_text("utf-8")], ids=named)
def test_a_pages_examples_run_in_order(page, run):
    names = {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        match language:
            case "python" if text.startswith(">>> "):
                run_python(text, names, page)
            case "python" | "toml":
                check_excerpt(text)
            case "yaml":
                run_yaml(text)
            case "json":
                json.loads(text)
            case "csv":
                Path("units.csv").write_text(text, "utf-8")
                assert load_units("units.csv")
            case "console":
                for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                    assert run(*shlex.split(command)[1:]) == (0, shown, ""), command
            case "sh" | "text" | "":
                for line in text.splitlines():
                    run_command(
                        shlex.split(line, comments=True) if "mathhammer " in line else [], run
                    )
            case _:
                pytest.fail(f"nothing runs a block of {language}")


def run_python(text, names, page):
    test = doctest.DocTestParser().get_doctest(text, names, page.name, page.name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, clear_globs=False).failed
    names |= test.globs


def check_excerpt(text):
    """Code that cannot run alone is quoted from a file that does."""
    files = (f for top in ("examples", "rules") for f in (ROOT / top).rglob("*.*"))
    sources = (file.read_text("utf-8") for file in files if file.suffix in (".py", ".toml"))
    assert any(text in source for source in sources), text


def run_yaml(text):
    if "\nrows:" in text:
        path = Path("table.yaml" if Path("guns.yaml").exists() else "guns.yaml")
        path.write_text(re.sub(r"\w+\.rosz", "skyguard.cat", text), "utf-8")  # for a roster
        assert not table(path, workers=1).failures
    elif not text.startswith("# yaml-language-server"):
        Path("scenario.yaml").write_text(text, "utf-8")
        assert solve("scenario.yaml").wounds_lost.mean() > 0


def run_command(words, run):
    if "mathhammer" in words:
        arguments = words[words.index("mathhammer") + 1 :]
        if "|" in words or "--command" in words:
            parsed(arguments)
        else:
            code, _, errors = run(*arguments)
            assert code in (0, 1), errors  # a check may find a difference


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_a_pages_links_lead_to_a_file_and_a_heading(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in anchors, f"{path}#{anchor}"
