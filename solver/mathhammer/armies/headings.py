"""Finding a spreadsheet's header, and the field that each of its columns stands for."""

import re
from typing import NamedTuple

from mathhammer.armies.names import key
from mathhammer.armies.tabular import Grid, Merged
from mathhammer.errors import InputError, quoted

_HEADINGS = {
    "unit": "unit, unit name, squad, datasheet",
    "name": "name",
    "weapon": "weapon, weapon name, weapons, ranged weapons, melee weapons",
    "model": "model, model name, target, target name",
    "count": "count, number, qty, quantity, copies, models, size, no",
    "points": "points, pts, cost",
    "game": "game",
    "range": "range, rng",
    "type": "type, weapon type",
    "melee": "melee",
    "keywords": "keywords, keyword",
    "rules": "rules, special rules, abilities, weapon abilities, special",
    "attacks": "a, attacks, attack, atk, shots",
    "skill": "skill, bs ws, ws bs, hit, to hit, bs, ballistic skill",
    "weapon_skill": "ws, weapon skill",
    "strength": "s, strength, str",
    "ap": "ap, armour penetration, armor penetration",
    "damage": "d, damage, dmg, dam",
    "models_covered": "models covered, covers",
    "toughness": "t, toughness",
    "save": "sv, save, armour save, armor save",
    "invulnerable": "inv, invuln, invul, insv, inv sv, invulnerable, invulnerable save",
    "wounds": "w, wounds",
    "feel_no_pain": "fnp, feel no pain",
    "leadership": "ld, leadership",
    "initiative": "i, initiative",
    "character": "character, leader",
    "armour": "av, armour, armor",
    "front": "front",
    "side": "side",
    "rear": "rear",
    "hull_points": "hp, hull points",
    "": "m, move, movement, oc, notes, note, comment, comments",  # no attack depends on these
}
_FIELDS = {key(x): field for field, headings in _HEADINGS.items() for x in headings.split(", ")}
OF_WEAPONS = ("attacks", "skill", "strength", "ap", "damage", "models_covered")
OF_MODELS = ("toughness", "save", "invulnerable", "wounds", "leadership", "armour", "hull_points")
LISTS = ("keywords", "rules")
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]{1,9})?[eE]\+0?[0-9]")
SIDES = ("front", "side", "rear")
_OF_A_MODEL = {"model", *OF_MODELS, *SIDES}


class Line(NamedTuple):
    sheet: str
    number: int
    cells: dict[str, str]
    unread: list[str]  # what stands in the columns that are not known
    shares_model: bool  # whether its model's cells are all merged with those above


def _field(heading: str) -> str | None:
    bare = key(re.sub(r"\(.*\)", "", heading[:100]))
    return "count" if heading.strip() == "#" else _FIELDS.get(bare)


def score(row: list[str]) -> int:
    return len({_field(cell) for cell in row[:200]} - {None, ""})


def lines_of(sheet: str, grid: Grid, problems: list[str]) -> list[Line]:
    """The rows under each header. What stands above the first is a title."""
    lines: list[Line] = []
    fields: list[str | None] = []
    header: list[str] = []
    unit_above = ""
    for line, row in grid:
        if score(row) >= 3 and 2 * score(row) >= sum(map(bool, row)) - 2:
            header, fields = row, [_field(cell) for cell in row]
            _refuse_twins(fields, header, line)
            unknown = (x for x, field in zip(row, fields, strict=True) if x and field is None)
            problems += [f"the column {quoted(name)} is not known or read" for name in unknown]
            continue
        cells = _by_field(fields, row, line)
        unmerged = ["" if isinstance(cell, Merged) else cell for cell in row]
        own = {field: cell for field, cell in _by_field(fields, unmerged, line).items() if cell}
        if unit_above and cells.get("unit") == unit_above and "points" not in own:
            cells.pop("points", None)  # one cost for the rows of one unit
        unit_above = cells.get("unit", "")
        has_numbers = any(
            re.search("[0-9]", cells.get(x, "")) for x in (*OF_WEAPONS, *OF_MODELS, *SIDES)
        )
        if has_numbers and key(next(filter(None, row))) not in ("total", "totals", "sum"):
            if lines and own.keys() <= set(LISTS):  # the row above, made taller for its lists
                for field, cell in own.items():
                    lines[-1].cells[field] = f"{lines[-1].cells.get(field, '')}, {cell}"
                lines[-1].unread.extend(_unread(header, fields, unmerged))
            else:
                unread = _unread(header, fields, row)
                lines.append(Line(sheet, line, cells, unread, _OF_A_MODEL.isdisjoint(own)))
    return lines


def _unread(header: list[str], fields: list[str | None], row: list[str]) -> list[str]:
    columns = zip(header, fields, row, strict=False)
    return [f"{name}: {cell}"[:200] for name, field, cell in columns if field is None and cell]


def _refuse_twins(fields: list[str | None], header: list[str], line: int) -> None:
    for field in fields:
        if field and fields.count(field) > 1 and field not in LISTS:
            twins = [quoted(x) for x, other in zip(header, fields, strict=True) if other == field]
            raise InputError(f"the columns {' and '.join(twins)} mean the same", line=line)


def _by_field(fields: list[str | None], row: list[str], line: int) -> dict[str, str]:
    cells = dict.fromkeys(filter(None, fields), "")
    for field, cell in zip(fields, row, strict=False):
        if field and cell:
            cells[field] = ", ".join(filter(None, [cells[field], _as_typed(cell)]))
    beyond = [cell for cell in row[len(fields) :] if cell]
    last = next((field for field in reversed(fields) if field is not None), None)
    if beyond and fields and last in LISTS:  # a list whose commas were not quoted
        cells[last] = ", ".join([cells[last], *beyond])
    elif beyond and fields:
        raise InputError("has more cells than the header; quote a cell with commas", line=line)
    return cells


def _as_typed(cell: str) -> str:
    """Without what keeps a spreadsheet from taking it for a formula, or a format's exponent.

    >>> _as_typed('="3+"'), _as_typed("'-1"), _as_typed("1.2E+01")
    ('3+', '-1', '12')
    """
    cell = re.sub(r'^="(.*)"$|^\'(?=[-+=0-9])', r"\1", cell)
    is_whole = _EXPONENT.fullmatch(cell) and float(cell).is_integer()
    return str(int(float(cell))) if is_whole else cell
