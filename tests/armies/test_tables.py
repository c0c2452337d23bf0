"""Spreadsheets, and Wahapedia's export."""

from fractions import Fraction

import openpyxl
import pytest

from armies import invented as i
from mathhammer import ArmyWarning, InputError, load_units, solve, table

CLEAN = 'Name,Count,A,BS,S,AP,D,Keywords\nFus\u00e9e,5,D6,3+,4,-1,1,"Blast, Sparkly"\n'
WEAPON = {"name": "Fus\u00e9e", "count": 5, "attacks": "D6", "skill": "3+", "strength": 4, "ap": -1}
WEAPON |= {"rules": ["Blast"], "abilities": ["Sparkly"]}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\t Sp", ", Sp").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
        ("sep=|\n" + CLEAN.replace(",", "|").replace("| Sp", ", Sp")).encode(),
        ("My weapons, 2nd draft\n\n,,,\n" + CLEAN.replace("\n", "\n\n") + ",,,\n").encode(),
        (CLEAN.replace(",5,", ",5E+00,") + "Total,5,,,4,-1,1\n").encode(),
        CLEAN.replace("BS", "Skill").replace(",A,", ", attacks ,").encode(),
        CLEAN.replace("BS", "WS").replace("3+", "3").encode(),
        CLEAN.replace("BS", "BS/WS").replace('"', "").encode(),
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(save, data):
    [unit] = load_units(save("mine.csv", data))
    assert (unit["game"], unit["attacker"]["weapons"]) == ("wh40k-10", [WEAPON])


def test_a_workbook_may_hold_weapons_and_targets(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Arsenal"],
        [],
        ["Weapon", "Range", "A", "WS", "S", "AP", "D"],
        ["Axe", "Melee", 2.0, 3, 5, -1, 2],
    ):
        book.active.append(row)
    foes = book.create_sheet("Foes")
    foes.append(["Unit", "Model", "Count", "T", "Sv", "W", "FNP", "Keywords", "Abilities"])
    foes.append(["Mob", "Grunt", 9, 5, "5+", 1, None, "Infantry", "Stealth, Loud"])
    foes.append(["Mob", "Boss", 1, 5, "4+/5++", 2, 6])
    book.save(tmp_path / "mine.xlsx")
    axe, mob = load_units(tmp_path / "mine.xlsx")
    assert axe["attacker"]["weapons"][0]["melee"]
    grunt, boss = mob["target"]["models"]
    assert (grunt["keywords"], grunt["rules"], grunt["abilities"]) == (
        ["Infantry"],
        ["Stealth"],
        ["Loud"],
    )
    assert (boss["invulnerable"], boss["rules"]) == ("5+", ["Feel No Pain 6+"])


def workbook(path, rows, merged=()):
    book = openpyxl.Workbook()
    for line, row in rows.items() if isinstance(rows, dict) else enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            book.active.cell(line, column, value)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_a_merged_cell_holds_for_each_of_its_rows_and_a_cost_counts_once(tmp_path):
    rows = [
        ["Unit", "Points", "Model", "Count", "T", "Sv", "W"],
        ["Mob", 85, "Grunt", 9, 5, "5+", 1],
        [None, None, "Boss", 1, 5, None, 2],
        ["Twin", None, "Twin", 1, 5, None, 2],
    ]
    mob, twin = load_units(workbook(tmp_path / "a.xlsx", rows, ["A2:A3", "B2:B4", "F2:F3"]))
    assert [(x["name"], x["save"]) for x in mob["target"]["models"]] == [
        ("Grunt", "5+"),
        ("Boss", "5+"),
    ]
    assert (mob["points"], twin["points"]) == (85, 85)
    assert "save" not in twin["target"]["models"][0]


@pytest.mark.parametrize("columns", ["CDE", "ABCDE"])
def test_stats_that_are_merged_beside_two_weapons_are_one_group_of_models(tmp_path, columns):
    rows = [
        ["Unit", "Count", "T", "Sv", "W", "Weapon", "A", "BS", "S"],
        ["Guard", 5, 4, "3+", 2, "Rifle", 2, "3+", 4],
        ["Guard", 5, None, None, None, "Pistol", 1, "3+", 4],
    ]
    path = workbook(tmp_path / "a.xlsx", rows, [f"{x}2:{x}3" for x in columns])
    [guard] = load_units(path, game="wh40k-10")
    assert [x["count"] for x in guard["target"]["models"]] == [5]
    assert [x["count"] for x in guard["attacker"]["weapons"]] == [5, 5]


GUNS = ["Name", "A", "BS", "S", "AP", "D"]


def test_a_row_that_is_merged_to_make_room_for_its_keywords_is_one_unit(tmp_path):
    rows = [[*GUNS, "Keywords"], ["Gun", 1, 3, 4, 0, 1, "Blast"], [*[None] * 6, "Lethal Hits"]]
    [gun] = load_units(workbook(tmp_path / "a.xlsx", rows, [f"{x}2:{x}3" for x in "ABCDEF"]))
    assert [x["rules"] for x in gun["attacker"]["weapons"]] == [["Blast", "Lethal Hits"]]


def test_a_unit_whose_cost_was_never_worked_out_is_read_with_no_points(tmp_path):
    rows = [["Unit", "Points", "T", "W"], ["Mob", "=9*8", 5, 1], ["Mob", 13, 5, 2]]
    [mob] = load_units(workbook(tmp_path / "a.xlsx", rows))
    assert (mob["points"], len(mob["target"]["models"])) == (None, 2)


def test_a_formula_that_was_never_worked_out_is_not_taken_for_a_blank(tmp_path):
    rows = [GUNS, ["Gun", 1, 3, 4, -1, 1], ["Heavy gun", 1, 3, 4, "=E2-1", 1]]
    with pytest.warns(ArmyWarning, match="row 3: ap: .*a formula with no saved value"):
        gun, heavy = load_units(workbook(tmp_path / "a.xlsx", rows))
    assert (len(gun["attacker"]["weapons"]), heavy["attacker"]["weapons"]) == (1, [])


def test_a_row_far_down_a_sheet_is_read(tmp_path):
    rows = {1: GUNS, 2: ["Near", 1, 3, 4, 0, 1], 30_000: ["Far", 1, 3, 4, 0, 1]}
    rows[100_001] = [" "]  # a stray space is no row
    assert [x["name"] for x in load_units(workbook(tmp_path / "a.xlsx", rows))] == ["Near", "Far"]


@pytest.mark.parametrize(
    ("cells", "points"),
    [
        (["1,200 pts"], 1200),
        (["1.200,50"], 1200.5),
        (["1 200"], 1200),
        (["10,000"], 10_000),
        (["12 500"], 12_500),
        (["12.500,50"], 12_500.5),
        (["12,5"], 12.5),
        (["90.000"], 90),
        (["1.25E+01"], 12.5),
        (["\uff19\uff10"], 90),
        (["0.1", "0.2"], 0.3),
        (["-"], None),
    ],
)
def test_points_are_read_as_a_spreadsheet_formats_them(save, cells, points):
    rows = "".join(f"Mob;{cell};4;1\n" for cell in cells)
    [unit] = load_units(save("mine.csv", f"Unit;Points;T;W\n{rows}".encode()))
    assert unit["points"] == points


def test_a_rows_points_are_not_those_of_another_size(save):
    path = save("mine.csv", b"Name,Count,Points,A,BS,S,D\nGun,5,100,1,4+,4,1\n")
    rows = [{"unit": "Gun", "size": size} for size in (5, 10)]
    spec = {"game": "wh40k-10", "source": path, "rows": rows, "columns": "marine"}
    odds = table(spec | {"measures": "mean hits per 100 points"})
    assert odds.figure("Gun", "Marines") == Fraction(5, 2)  # five shots, half of which hit
    with pytest.raises(InputError, match="has no points"):
        odds.figure("Gun #2", "Marines")


def test_a_unit_with_more_models_than_guns_says_that_a_size_arms_each_model(save):
    rows = "Unit,Count,A,BS,S,D\nCrew,1,1,4+,9,1\nUnit,Count,T,W\nCrew,3,3,1\n"
    crew = {"unit": "Crew", "source": save("mine.csv", rows.encode()), "size": 6}
    firing = solve({"game": "wh40k-10", "attacker": crew, "target": "marine"})
    assert firing.hits.mean() == 3  # six shots, half of which hit
    assert "`size` gives each of the 6 models of Crew a copy of its weapon." in firing.assumptions
    result = solve({"game": "wh40k-10", "attacker": {"weapons": [WEAPON]}, "target": crew})
    assert max(result.models_slain) == 6


def test_a_bad_row_and_an_unknown_column_are_reported(save):
    path = save(
        "mine.csv",
        (CLEAN.replace("Keywords", "Keywords,Colour") + "Dud,1,2,3+,lots,0,1\n").encode(),
    )
    with pytest.warns(
        ArmyWarning, match='"Colour".*Dud: row 3: strength: should be a whole number'
    ):
        good, bad = load_units(path)
    assert (good["attacker"]["weapons"], bad["attacker"]["weapons"]) == ([WEAPON], [])


def test_a_sheet_that_may_be_of_an_older_game_must_say(save):
    path = save("mine.csv", b"Name,BS,S,AP,Type\nCannon,4,9,2,Heavy 1\n")
    with pytest.raises(InputError, match="give `game`"):
        load_units(path)
    [weapon] = load_units(path, game="wh40k-7")[0]["attacker"]["weapons"]
    assert (weapon["skill"], weapon["ap"], weapon["rules"]) == (4, 2, ["Heavy 1"])


EXPORT = {
    "Datasheets": [
        "id|name|faction_id|loadout",
        "001|Sky Warden Squad|SG|<b>The Warden Prime is equipped with:</b> knife.<br>"
        "<b>Every Warden is equipped with:</b> sidearm; storm rifle; knife.",
    ],
    "Datasheets_models": [
        "datasheet_id|name|M|T|Sv|inv_sv|inv_sv_descr|W|Ld",
        '001|Sky Warden Squad|6"|4|3+|-||2|',
    ],
    "Datasheets_wargear": [
        "datasheet_id|line|name|description|range|type|A|BS_WS|S|AP|D",
        '001|1|Storm rifle|<a href="#">heavy</a>|24|Ranged|2 |3|4|-1|1',
        "001|2|Sun lance \u2013 steady||24|Ranged|1|3|8|-2|2",
        "001|2|Sun lance \u2013 overcharged|HAZARDOUS|24|Ranged|1|3|9|-3|3",
        "001|3|Sidearm|pistol|12|Ranged|1|3|4|0|1",
        "001|4|Knife||Melee|Melee|3|3|4|0|1",
        "001|5|||||||||",
    ],
    "Datasheets_abilities": [
        "datasheet_id|ability_id|model|name|description|type|parameter",
        "001|||Eyes on the Horizon|Prose.|Datasheet|",
    ],
    "Datasheets_keywords": ["datasheet_id|keyword", "001|Infantry"],
    "Datasheets_unit_composition": [
        "datasheet_id|description",
        "001|1 Warden Prime",
        "001|4-9 Wardens",
    ],
    "Datasheets_models_cost": [
        "datasheet_id|description|cost",
        "001|5 models|90",
        "001|10 models|180",
    ],
    "Datasheets_options": [
        "datasheet_id|description",
        "001|Up to 2 Wardens can each have their storm rifle replaced with 1 sun lance.",
    ],
    "Abilities": ["id|name", "008|Feel No Pain"],
}


@pytest.fixture
def export(tmp_path):
    def write(**changed):
        folder = tmp_path / "export"
        folder.mkdir(exist_ok=True)
        for name, lines in (EXPORT | changed).items():
            text = "".join(f"{line}|\r\n" for line in lines)
            (folder / f"{name}.csv").write_bytes(text.encode("utf-8-sig"))
        return folder

    return write


@pytest.mark.parametrize(
    "keys", [{}, {"phase": "melee"}, {"size": 10, "loadout": ["2x Sun lance", "overcharged"]}]
)
def test_the_export_and_the_catalogue_agree(export, army, keys):
    sides = {"attacker": {"unit": "Sky Wardens"} | keys, "target": {"unit": "Sky Wardens"}}
    one, other = (
        solve({"game": "wh40k-10", "source": x} | sides) for x in (export(), army(i.wardens()))
    )
    assert one.wounds_lost == other.wounds_lost
    assert one.attacker_models_slain == other.attacker_models_slain
    assert one.ignored == other.ignored


def test_the_export_gives_saves_with_their_conditions(export):
    models = [
        EXPORT["Datasheets_models"][0],
        '001|Wardens|6"|4|3+|5*|* Against ranged attacks only|2|',
    ]
    abilities = [EXPORT["Datasheets_abilities"][0], "001|008||||Core|6+"]
    folder = export(Datasheets_models=models, Datasheets_abilities=abilities)
    [unit] = load_units(folder / "Datasheets.csv")
    assert unit["points"] == 90
    assert unit["target"]["models"][0]["rules"] == [
        "Feel No Pain 6+",
        "Invulnerable Save 5+ (ranged)",
    ]


def test_an_export_that_lacks_a_table_says_which(export):
    folder = export()
    (folder / "Datasheets_wargear.csv").unlink()
    with pytest.raises(InputError, match=r"lacks its table Datasheets_wargear\.csv"):
        load_units(folder)


def test_a_cell_in_an_unknown_column_is_ignored_by_name(save):
    path = save("mine.csv", b'Name,T,Sv,W,Ward,Points\nTroll,5,4+,3,5+,"1,200"\n')
    with pytest.warns(ArmyWarning):
        [unit] = load_units(path)
    assert (unit["points"], unit["target"]["models"][0]["abilities"]) == (1200, ["Ward: 5+"])


def test_a_whole_unit_given_as_one_side_is_told_what_to_give(save):
    [unit] = load_units(save("mine.csv", b"Name,Count,A,BS,S,D\nGun,5,1,4+,4,1\n"))
    with pytest.raises(InputError, match="attacker: is a whole unit; give its `attacker`"):
        solve({"game": "wh40k-10", "attacker": unit, "target": "marine"})
