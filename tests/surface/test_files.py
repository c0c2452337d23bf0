"""Files as people save and type them, and where their mistakes are said to be."""

import json
from fractions import Fraction

import pytest
import yaml

from mathhammer import InputError, Scenario, TooLargeError, limits, solve
from mathhammer.scenario.reading import read_document

CLEAN = """\
game: wh40k-10
attacker:
  name: Kâhl
  weapons:
    - count: 10
      attacks: 2
      skill: 3+
      strength: 4
      ap: -1
      rules: [Lethal Hits]
target:
  models:
    - {toughness: 4, save: 3+, wounds: 50}
situation: {cover: false}
"""
MEAN = 20 * (Fraction(1, 6) + Fraction(3, 6) * Fraction(1, 2)) * Fraction(1, 2)

SAME = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs for indents": CLEAN.replace("  ", "\t"),
    "one tab among spaces": CLEAN.replace("  name", "\tname"),
    "tabs after colons": CLEAN.replace(": ", ":\t"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "smart quotes": CLEAN.replace("3+", "\u201c3+\u201d").replace("Kâhl", "\u2018Kâhl\u2019"),
    "typographic minus": CLEAN.replace("-1\n", "\u22121\n"),
    "dashes for bullets": CLEAN.replace("- ", "\u2013 "),
    "guillemets": CLEAN.replace("3+", "\u00ab\u00a03+\u00a0\u00bb"),
    "full-width values": CLEAN.replace("3+", "\uff13\uff0b").replace("-1\n", "\uff0d\uff11\n"),
    "marks of direction": "".join(f"\u202a{line}\u202c\n" for line in CLEAN.splitlines()),
    "No": CLEAN.replace("false", "No"),
    "leading zero": CLEAN.replace("count: 10", "count: 010"),
    "decimal point": CLEAN.replace("attacks: 2", "attacks: 2.0"),
    "a dash for none": CLEAN.replace("wounds: 50", "wounds: 50, invulnerable: -"),
    "capital keys": CLEAN.replace("strength", "Strength"),
    "a datasheet's brackets": CLEAN.replace("[Lethal Hits]", "[[LETHAL HITS]]"),
    "a lone rule": CLEAN.replace("[Lethal Hits]", "Lethal Hits"),
    "a merge": CLEAN.replace("toughness: 4", "<<: {toughness: 4, wounds: 1}"),
    "a Markdown fence": f"```yaml\n{CLEAN}```\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(saved, name):
    result = solve(saved(SAME[name]))
    assert result.wounds_lost.mean() == MEAN
    assert result.scenario == Scenario.from_file(saved(CLEAN))


def test_a_path_may_start_from_the_home_folder(saved, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(saved(CLEAN).parent))
    assert solve("~/squad.yaml").wounds_lost.mean() == MEAN


def test_a_dash_is_no_ap(saved):
    assert solve(saved(CLEAN.replace("ap: -1", "ap: -"))).wounds_lost.mean() == MEAN * 2 / 3


def test_json_may_have_tabs_and_comment_lines(saved, shot):
    text = json.dumps(shot(), indent="\t").replace("\n", "\n\t// a note: here\n", 1)
    assert solve(saved(text)).chance_destroyed == Fraction(1, 9)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "strength",
            "strenght",
            '8: attacker.weapons[0].strenght: unknown key "strenght"; did you mean "strength"',
        ),
        (
            "Lethal Hits",
            "Lethal Hit",
            '10: attacker.weapons[0].rules[0]: unknown rule "Lethal Hit"; '
            'did you mean "Lethal Hits"?',
        ),
        ("wh40k-10", "wh40k10th", '1: game: unknown game "wh40k10th"; did you mean "wh40k-10"'),
        ("ap: -1", "skill: 4+", '9: attacker.weapons[0]: "skill" is given twice; first on line 7'),
        ("skill: 3+", "skill: 8+", "7: attacker.weapons[0].skill: should be a roll from 2+ to 6+"),
        ("count: 10", "count:", "5: attacker.weapons[0].count: has no value"),
        ("count: 10", "count: 1.000", "5: attacker.weapons[0].count: should be a whole number"),
        ("attacks: 2", "attacks: 2\u00b9", "6: attacker.weapons[0].attacks: should be a number"),
        ("cover: false", "name: A\uff0ccover\uff1atrue", '14: "\uff0ccover\uff1a" is read as text'),
        ("ap: -1", "pa:", '9: attacker.weapons[0].pa: unknown key "pa"'),
        ("toughness: 4, ", "", "13: target.models[0].toughness: is missing"),
        ("toughness: 4", "toughness:4", '13: target.models[0]: "toughness:4" needs a space'),
        ("cover: false", "cover", '14: situation: "cover" has no value'),
        ("50", "50, rules: Stealth, Cover", '13: target.models[0]: "Cover" has no value'),
        ("Lethal Hits", "Stealth", '10: attacker.weapons[0].rules[0]: "Stealth" belongs among'),
        (
            "  models:\n    - {toughness: 4",
            "  standard: ork\n  models:\n    - {toughness: x",
            "14: target.models[0].toughness:",
        ),
    ],
)
def test_a_mistake_is_placed_by_file_line_and_field(saved, old, new, message):
    with pytest.raises(InputError) as caught:
        solve(saved(CLEAN.replace(old, new)))
    assert f"squad.yaml:{message}" in str(caught.value)


def test_a_tab_that_could_belong_to_the_weapon_or_to_its_unit_is_refused(saved):
    text = CLEAN.replace("    - count", "  - count").replace("      ", "    ")
    with pytest.raises(InputError, match=r"yaml:10: its meaning depends on how wide a tab is"):
        solve(saved(text.replace("    rules", "\trules")))


@pytest.mark.parametrize(("sign", "typed"), [(":", "\uff1a"), (",", "\uff0c"), ("{", "\uff5b")])
def test_a_full_width_sign_that_breaks_a_file_is_pointed_out(saved, sign, typed):
    with pytest.raises(InputError, match=f'has a full-width "{typed}"; type "{sign}"'):
        solve(saved(CLEAN.replace(sign, typed)))


@pytest.mark.parametrize("text", ["gun\uff1amk2", "Note\uff0cap\uff1a1"])
def test_a_name_may_hold_a_full_width_colon(saved, text):
    assert read_document(saved(f"name: {text}")).data == {"name": text}


def test_a_tag_that_is_not_text_is_bad_input_in_a_long_file_too(saved):
    with pytest.raises(InputError, match="yaml:2: is not valid YAML"):
        read_document(saved("#" * 20_000 + "\nname: !%ED%A0%80 Gun"))


@pytest.mark.parametrize("libyaml", [True, False])
def test_the_limit_on_values_counts_no_keys(saved, monkeypatch, libyaml):
    monkeypatch.setattr(yaml, "__with_libyaml__", libyaml and yaml.__with_libyaml__)
    monkeypatch.setattr(limits, "FILE_VALUES", 5)
    text = "#" * 20_000 + "\nap: -\nlist: [1, 2]\n"  # the mapping, the dash, the list and its two
    assert read_document(saved(text)).data == {"ap": "-", "list": ["1", "2"]}
    with pytest.raises(TooLargeError, match=r"yaml:4: holds more than"):
        read_document(saved(f"{text}more: 3\nand: [never reached"))


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
UNUSABLE = {
    "empty": (b"", InputError, "is empty"),
    "only a comment": ("# soon", InputError, "is empty"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", InputError, "is not text"),
    "a list": ("- game", InputError, "should be a mapping"),
    "two documents": (f"{CLEAN}---\n{CLEAN}", InputError, "second document"),
    "an alias bomb": (BOMB, TooLargeError, "aliases included"),
    "a recursive alias": ("a: &a [*a]", TooLargeError, "nested"),
    "a recursive merge": ("&a {<<: *a}", TooLargeError, "nested"),
    "deep nesting": ("[" * 100_000, TooLargeError, "nested"),
    "deep nesting, before a mistake": ("[" * 50 + "}", TooLargeError, "nested"),
    "too long": (" " * 300_000, TooLargeError, "bytes"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_refused_with_its_cause(saved, name):
    contents, kind, cause = UNUSABLE[name]
    with pytest.raises(kind, match=rf"squad\.yaml.*{cause}"):
        solve(saved(contents))


@pytest.mark.parametrize("name", [".", "absent.yaml", "nul\0"])
def test_a_path_that_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot be read"):
        solve(tmp_path / name)
