"""Table files: what they can say, and what a mistake in one gets."""

import copy
import pickle
import random
from contextlib import suppress
from fractions import Fraction

import pytest
import yaml

from mathhammer import Attacker, InputError, TooLargeError, Weapon, load_units, solve, table
from mathhammer.house import derive
from mathhammer.tables.reading import read_job
from shots import ROOT

STORED = ROOT / "tests/tables/stored"
ROSTERS = ROOT.parent / "shared/data/rosters"
KILL = Fraction(2, 3) * Fraction(1, 2) * Fraction(1, 3)


def test_the_stored_file_reads_as_it_always_has():
    odds = table(STORED / "table.yaml")
    assert odds.attackers == ["Bolter", "strength 4", "strength 5", "Both"]
    assert odds.targets == ["1 Guardsmen", "Wardens"]
    assert odds.variants == ["cover", "blessed"]
    assert odds.ignored == ["Oath"]
    hit, wound = Fraction(2, 3), Fraction(2, 3)  # Heavy makes the 4+ a 3+
    assert odds.figure("Bolter", "1 Guardsmen") == hit * wound * Fraction(1, 2)
    blessed = Fraction(8, 9) * wound * Fraction(2, 3) * Fraction(1, 2)
    assert odds.figure("Bolter", "1 Guardsmen", variant="blessed") == blessed
    per_point = "mean wounds_lost per 100 points"
    assert odds.figure("bolter", "WARDENS", per_point) == KILL * 100 / 20
    both = solve(odds.scenario("Both", "Wardens", "blessed"))
    assert (
        odds.figure("Both", "Wardens", per_point, "blessed") == both.wounds_lost.mean() * 100 / 50
    )
    again = pickle.loads(pickle.dumps(odds))
    assert again.to_pandas().equals(odds.to_pandas())


@pytest.mark.parametrize(
    ("measure", "expected"),
    [  # of two shots into two models
        ("Mean Models Slain", 2 * KILL),
        ("variance wounds_lost", 2 * KILL * (1 - KILL)),
        ("median models_slain", 0),
        ("quantile 0.9 models_slain", 1),
        ("99th percentile of models slain", 2),
        ("chance of at least 1 wounds lost", 1 - (1 - KILL) ** 2),
        ("at_most 1 models_slain", 1 - KILL**2),
        ("chance to destroy", KILL**2),
        ("chance_destroyed per point", KILL**2 / 20),
        ("p90 models_slain per 10 pts", Fraction(1, 2)),
        ("mean hits", Fraction(4, 3)),
        ("at_least 2 wounds", Fraction(1, 9)),
        ("mean attacker_models_slain", Fraction(2, 6)),
    ],
)
def test_each_measure(spec, measure, expected):
    spec["rows"][0]["weapons"][0] |= {"count": 2, "rules": ["Hazardous"]}
    spec["columns"][0]["models"][0]["count"] = 2
    assert table(spec | {"measures": [measure]}).figure("Bolter", "Marine", measure) == expected


def test_an_event_has_no_chance_in_a_cell_that_lacks_it(spec):
    marine = spec["columns"][0]["models"][0]
    spec["columns"].append({"name": "Led", "models": [marine, marine | {"character": True}]})
    spec["rows"][0]["rules"] = ["Precision"]
    odds = table(spec | {"measures": ["chance leader_slain"]})
    assert odds.pivot(exact=True).loc["Bolter"].tolist() == [0, KILL]


def test_a_sweep_takes_ranges_rules_and_the_situation(spec):
    spec["rows"][0]["sweep"] = {"rules": ["-", "Lance"], "charged": [True]}
    spec["columns"] = [{"standard": "marine", "sweep": {"wounds": 1, "save": ["3+ to 2+", "-"]}}]
    odds = table(spec | {"measures": ["mean models_slain"]})
    assert odds.attackers[1] == "Bolter, Lance, charged true"
    assert odds.targets[1:] == ["Marines, wounds 1, save 2+", "Marines, wounds 1, save none"]
    saves = [Fraction(2, 6), Fraction(1, 6), 1]
    expected = [[Fraction(2, 3) * Fraction(n, 6) * save for save in saves] for n in (3, 4)]
    assert odds.pivot(exact=True).to_numpy().tolist() == expected


def test_a_variant_sweeps_the_situation(spec):
    spec["rows"][0]["rules"] = ['Lethal Hits (within 6")']
    odds = table(spec | {"variants": [{"sweep": {"distance": [6, 7]}}]})
    assert odds.variants == ["distance 6", "distance 7"]
    assert odds.to_pandas()["exact"].tolist() == [(1 + Fraction(3, 2)) / 18, KILL]


def test_names_are_made_up_and_made_distinct(spec):
    weapon = Weapon(attacks=1, skill=3, strength=4)
    rows = [Attacker(weapons=[weapon]), *spec["rows"] * 2]
    odds = table(spec | {"rows": rows, "columns": "standard targets"})
    assert odds.attackers == ["Attacker 1", "Bolter", "Bolter #2"]
    assert {"Guardsmen", "Knight"} < set(odds.targets)


def test_a_source_gives_every_unit_into_every_unit(spec):
    army = str(STORED / "army.csv")
    units = load_units(army, game="wh40k-10")
    whole = table(spec | {"rows": {"units": army}, "columns": {"units": army}})
    assert whole.attackers == whole.targets == ["Wardens", "Hounds"]
    assert whole.figure("Wardens", "Wardens") == KILL**2
    assert table(spec | {"rows": units, "columns": units}).to_pandas().equals(whole.to_pandas())
    each = table(spec | {"rows": {"each_weapon": army}})
    assert each.attackers == ["Wardens", "Hounds"]
    assert each.figure("Wardens", "Marine") == KILL


@pytest.mark.skipif(not ROSTERS.is_dir(), reason="needs real rosters in ../shared")
def test_two_rosters_equal_solve():
    ours, theirs = (ROSTERS / f"wh40k-10-{army}.rosz" for army in ("ultramarines", "necrons"))
    odds = table({"game": "wh40k-10", "rows": {"units": ours}, "columns": {"units": theirs}})
    for attacker in load_units(ours):
        for target in load_units(theirs)[:2]:
            sides = {"attacker": attacker["attacker"], "target": target["target"]}
            expected = solve({"game": "wh40k-10", **sides}).wounds_lost.mean()
            assert odds.figure(attacker["name"], target["name"], "mean wounds_lost") == expected


def test_a_derived_game_keeps_its_chart_and_its_standing_rules(spec):
    chart = {"wound_chart": lambda strength, toughness: 2 if strength % 2 else 6}
    derive("tabled", "wh40k-10", always=["-1 Damage"], **chart)
    spec["rows"][0]["sweep"] = {"strength": [5, 6], "damage": [2, 3]}
    spec["columns"][0]["models"][0]["wounds"] = 2
    odds = table(spec | {"game": "tabled", "measures": ["mean wounds_lost"]})
    expected = [Fraction(2, 3) * Fraction(n, 6) / 3 * lost for n in (5, 1) for lost in (1, 2)]
    assert odds.pivot(exact=True)["Marine"].tolist() == expected
    assert "tabled has a to-wound chart of its own." in odds.assumptions


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "table.yaml:1: format: this version of mathhammer reads"),
        ("rows:", "rose:", 'table.yaml:9: rose: unknown key "rose"; did you mean "rows"'),
        ("skill: 4+", "skill: 9+", "table.yaml:13: rows[0].weapons[0].skill: should be a roll"),
        ("points: 20", "points: 1,000", "table.yaml:11: rows[0].points: should be a number"),
        ("{strength: 4..5}", "{strenght: 4}", 'sweep.strenght: unknown field "strenght"; did you'),
        ("4..5", "0..5", "table.yaml:14: rows[1].sweep.strength: should be at least 1"),
        ("- {unit: Wardens}", "- Wardons", "table.yaml:19: columns[1].unit: "),
        ("- cover", "- covre", 'table.yaml:21: variants[0].situation.covre: unknown key "covre"'),
        ("[Blessed]}", "[Stealth, Blesed]}", "variants[1].attacker.rules[1]: unknown rule"),
        (
            "[chance_destroyed",
            "[mean slain",
            'table.yaml:23: measures[0]: unknown quantity "slain"',
        ),
        ("[chance_destroyed", "[chance_destoyed", 'did you mean "chance_destroyed"'),
        ("quantile 0.9", "quantile 90", "measures[2]: should be from 0 to 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    text = (STORED / "table.yaml").read_text().replace("army.csv", str(STORED / "army.csv"))
    (tmp_path / "table.yaml").write_text(text.replace(old, new))
    with pytest.raises(InputError) as raised:
        table(tmp_path / "table.yaml")
    assert message in str(raised.value)


@pytest.mark.parametrize("points", ["12,5 pts", "12.500", "1.25E+01", 12.5, Fraction(25, 2)])
def test_points_may_be_written_in_any_usual_way(spec, points):
    spec["rows"][0]["points"] = points
    assert read_job(spec).rows[0].points == Fraction(25, 2)


@pytest.mark.parametrize("points", ["1,250", "1.250", "10,000", "lots", -5, float("nan"), True])
def test_points_that_are_in_doubt_are_refused(spec, points):
    spec["rows"][0]["points"] = points
    with pytest.raises(InputError, match=r"rows\[0\].points: should be a number"):
        read_job(spec)


def test_a_figure_per_point_needs_points(spec):
    del spec["rows"][0]["points"]
    with pytest.raises(InputError, match="needs the rows to give their `points`"):
        table(spec | {"measures": ["mean wounds_lost per point"]})


def test_a_vast_sweep_is_refused_before_it_is_made(spec):
    spec["rows"][0]["sweep"] = {"strength": "1..1000", "attacks": "1..1000"}
    with pytest.raises(TooLargeError, match="20,000 combinations"):
        table(spec)


@pytest.mark.parametrize(
    ("copies", "message"), [(2, "rows: .* 20,000 entries"), (1, "400,000,000 figures or more")]
)
def test_a_vast_table_is_refused_before_any_line_is_checked(copies, message):
    entry = {"sweep": {"no such field": "1..20000"}}
    spec = {"game": "wh40k-10", "measures": "chance_destroyed", "columns": entry}
    with pytest.raises(TooLargeError, match=message):
        table(spec | {"rows": [entry] * copies})


def test_entries_and_their_values_may_come_from_generators(spec):
    row = spec["rows"][0] | {"sweep": {"strength": iter([3, 4])}}
    job = read_job(spec | {"rows": [row], "columns": iter(["marine", "ork"])})
    assert (len(job.rows), len(job.columns)) == (2, 2)


def test_any_mangled_table_is_read_or_refused():
    stored = yaml.safe_load((STORED / "table.yaml").read_text())
    stored["source"] = str(STORED / "army.csv")
    odd = [None, "", "-", 0, -1, 1.5, True, [], {}, [[]], [None], {"x": {}}, "1..", "\0", 10**99]
    keys = ["sweep", "units", "each_weapon", "attacker", "target", "attackers", "points", "name"]
    chooser = random.Random(7)
    for _ in range(150):
        data = holder = copy.deepcopy(stored)
        while True:
            key = chooser.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or chooser.random() < 0.25:
                break
            holder = holder[key]
        if isinstance(holder, dict) and chooser.random() < 0.3:
            key = chooser.choice(keys)
        holder[key] = chooser.choice([*odd, *stored.values()])
        with suppress(InputError):
            assert read_job(data).cells


def test_a_catalogues_guess_gives_way_in_just_the_cells_that_say_more(flamer):
    weapon = {"strength": 4, "attacks": 1, "rules": ["Template"], "models_covered": 1}
    typed = {"name": "Typed", "weapons": [weapon]}
    own = flamer["rows"][0] | {"name": "Own", "situation": {"models_covered": 3}}
    odds = table(flamer | {"rows": [*flamer["rows"], typed, own]})
    for each in (odds, pickle.loads(pickle.dumps(odds))):
        assert (2 * each.to_pandas()["exact"]).tolist() == [1, 5, 1, 1, 3, 3]
        packed = solve(each.scenario("Flamer", "Mob", "packed"))
        assert packed.models_slain.mean() == Fraction(5, 2)


@pytest.mark.parametrize("attacker", [{"name": "A"}, {"weapons": 5}, {"weapons": [3]}])
def test_a_loaded_unit_that_was_edited_out_of_shape_is_refused(flamer, attacker):
    with pytest.raises(InputError, match="weapons"):
        table(flamer | {"rows": [{"attacker": attacker, "options": []}]})


def test_a_loaded_units_problem_may_be_anything(spec):
    row = {"name": "Odd", "attacker": {"weapons": spec["rows"][0]["weapons"]}}
    odds = table(spec | {"rows": [row | {"problems": [10**5000]}]})
    assert "Odd: a huge number" in str(odds)
