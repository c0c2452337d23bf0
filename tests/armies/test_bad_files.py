"""Files that are hostile or damaged."""

import contextlib
import io
import random
import re
import zipfile

import openpyxl
import pytest

from armies import invented as i
from mathhammer import InputError, Scenario, TooLargeError, load_units
from mathhammer.armies import limits

pytestmark = pytest.mark.filterwarnings("ignore::mathhammer.ArmyWarning")
LAUGHS = '<!DOCTYPE catalogue [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><catalogue name="&b;"/>'


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.cat", LAUGHS.encode(), "entities"),
        ("a.cat", LAUGHS.encode("utf-16"), "entities"),
        ("a.cat", b"<catalogue>\n<rules>", "a.cat:2: is not well-formed XML"),
        ("a.cat", b"\r\n", "is empty"),
        ("a.cat", b"<html/>", "is not a BattleScribe"),
        ("a.json", b'{"catalogue": ', "not well-formed JSON"),
        ("a.json", b'{"a":' * 100_000, "nested"),
        ("a.catz", i.zipped({"../a.cat": "<catalogue/>"}), "leaves the archive"),
        ("a.catz", i.zipped({"C:\\a.cat": "<catalogue/>"}), "leaves the archive"),
        ("a.catz", i.zipped({"a.cat": "", "b.cat": ""}), "one catalogue or roster, not 2"),
        ("a.catz", i.zipped({"a.cat": "<catalogue/>"})[:40], "not a zip archive"),
        ("a.xlsx", i.zipped({"xl/workbook.xml": LAUGHS}), "entities"),
        ("a.xlsx", i.zipped({"xl/workbook.xml": "<a/>"}), "not a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        ("a.csv", b"", "no rows under a header"),
        ("a.csv", b"Name,A,Attacks,S,D\nx,1,2,3,4", "mean the same"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(save, name, data, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        load_units(save(name, data))
    assert caught.value.file.endswith(name)


def test_a_zip_bomb_is_refused_before_it_is_unpacked(save, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with pytest.raises(TooLargeError, match="unpacks to more"):
        load_units(save("a.catz", i.zipped({"a.cat": " " * 200_000})))


@pytest.mark.parametrize("kind", [i.entry, i.group])
def test_a_cycle_of_links_is_refused_and_stops_no_other_unit(army, kind):
    loop = i.shared(kind("Loop", i.limit("min", 1), i.link("loop"), id="loop"))
    snake = i.model("Snake", i.line("Snake"), i.link("loop"))
    with pytest.raises(InputError, match='cycle: "Loop" holds itself'):
        load_units(army(loop, snake))
    units = load_units(army(loop, snake, i.marshal()))
    assert [bool(unit["target"]) for unit in units] == [False, True]
    assert "cycle" in units.problems[0]


@pytest.mark.parametrize("least", [0, 1])
def test_links_that_multiply_are_refused(army, least, monkeypatch):
    monkeypatch.setattr(limits, "UNIT_STEPS", 2_000)
    levels = [
        i.shared(
            i.entry(
                "Part",
                i.gun("Gun"),
                i.limit("min", least),
                *[i.link(f"n{n + 1}") for _ in range(9)],
                id=f"n{n}",
            )
        )
        for n in range(12)
    ]
    with pytest.raises(TooLargeError, match="steps"):
        load_units(army(*levels, i.model("Hydra", i.line("Hydra"), i.link("n0"))))


def test_catalogues_may_link_to_each_other(save):
    save("system.gst", i.game_system())
    for own, other, unit in ("a", "b", i.marshal()), ("b", "a", i.wardens()):
        link = i.node("catalogueLinks", targetId=other, importRootEntries=True)
        path = save(f"{own}.cat", i.catalogue(link, unit, id=own))
    assert len(load_units(path)) == 2


def test_a_name_cannot_command_the_terminal(army, command):
    path = army(i.model("Bad\x1b[2J", i.line("Bad")), name="a.json")
    for arguments in [], ["Bad 2J"]:
        code, out, _ = command("units", path, *arguments)
        assert (code, "\x1b" in out, "Bad" in out) == (0, False, True)


def samples():
    hero = i.model(
        "Hero",
        i.old_line("Hero"),
        i.rule("Rage"),
        i.carries(i.old_weapon("Gun", '9"|4|5|Heavy 2, Blast')),
        i.carries(i.old_weapon("Axe", "-|+1|2|Melee")),
    )
    squad = i.taken(
        "Squad",
        i.line("A"),
        i.taken("A", i.taken("Gun", i.gun("Gun"), number=3), number=4, type="model"),
        type="unit",
    )
    return {
        "a.cat": i.as_xml(i.catalogue(i.wardens(), i.marshal())),
        "a.json": i.as_json(i.catalogue(i.wardens(), system=i.ELEVENTH)),
        "b.cat": i.as_xml(i.catalogue(hero, system=i.SEVENTH)),
        "a.ros": i.as_xml(i.roster(squad)),
        "a.catz": i.zipped({"a.cat": i.as_xml(i.catalogue(i.marshal()))}),
        "a.csv": b"Name,A,BS,S,AP,D,Keywords\nGun,2,3+,4,-1,1,Blast\nName,T,Sv,W\nFoe,4,3+,2\n",
    }


SAMPLES, RUNS = samples(), 25
ODD = [
    b"",
    b"0",
    b"-1",
    b"0.5",
    b"1e400",
    b"nan",
    b"999999999",
    b"9" * 400,
    b"model",
    b"unit",
    b"warden",
]
ODD += [
    b"parent",
    b"min",
    b"D0",
    b"(",
    b"7+",
    b"Melee",
    b"x" * 400,
    b"a,b",
    "\u0663\u00b2".encode(),
]


def damaged(data, chance):
    """With a few values changed, or a few bytes."""
    for _ in range(chance.randint(1, 4)):
        values = list(re.finditer(rb'(?<==")[^"]*|(?<=: ")[^"]*|(?<=>)[^<]+|(?<=,)[^,\n" ]+', data))
        if values and chance.random() < 0.9:
            start, end = chance.choice(values).span()
            data = data[:start] + chance.choice(ODD) + data[end:]
        else:
            at = chance.randrange(len(data))
            data = data[:at] + chance.randbytes(1) + data[at + 1 :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_units_or_an_input_error(save, name):
    chance, loaded = random.Random(name), 0
    for _ in range(RUNS):
        path = save(name, damaged(SAMPLES[name], chance))
        with contextlib.suppress(InputError):
            for unit in load_units(path):
                loaded += 1
                named = {"unit": unit["name"], "source": path, "size": 6, "loadout": "Sun lance"}
                Scenario.from_dict({"game": unit["game"], "attacker": named, "target": named})
    assert loaded or name == "a.catz"


def test_a_damaged_sheet_of_a_workbook_gives_units_or_an_input_error(save):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in ["Unit", "Points", "T", "W"], ["Mob", 85, 5, 1], [None, None, "=C2", 2]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.create_sheet().append(["Name", "T", "W"])
    book.worksheets[1].append(["Whole", 4, 1])
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    chance, sheet, loaded = random.Random(0), "xl/worksheets/sheet1.xml", 0
    for _ in range(RUNS):
        path = save("a.xlsx", i.zipped(parts | {sheet: damaged(parts[sheet], chance)}))
        with contextlib.suppress(InputError):
            loaded += bool(load_units(path))
    assert loaded
