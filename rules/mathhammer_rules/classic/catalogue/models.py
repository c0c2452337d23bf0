"""A profile as a model group."""

import re
from collections.abc import Iterable
from functools import lru_cache

from mathhammer import limits
from mathhammer.armies.sheets import Profile, Troop, Unit
from mathhammer.errors import InputError, quoted
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic.catalogue.weapons import Hands
from mathhammer_rules.datasheets.grants import INVULNERABLE, SAVE, WOUNDS, Grant, unconditional
from mathhammer_rules.datasheets.kits import sparse
from mathhammer_rules.datasheets.spellings import label

_SAVES = re.compile(r"(?:([2-6])\+?|-?|7\+)(?: ?[/(] ?([2-6])\+{1,2}\)?)?")
_ONLY_INVULNERABLE = re.compile(r"([2-6])\+\+")


def _number(line: Profile, column: str, highest: int = 10) -> int | None:
    """Of `4(5)`, the number in brackets is the one after wargear."""
    match = re.fullmatch(r"([0-9]{1,3})(?: ?\(([0-9]{1,2})\))?\**", line.values.get(column, ""))
    number = int(match[2] or match[1]) if match else None
    return number if number is not None and number <= highest else None


def _needed(troop: Troop, column: str) -> int:
    number = _number(troop.line, column, limits.NUMBER)
    if not number:
        cell = quoted(troop.line.values.get(column, ""))
        raise InputError(f"{troop.name} has {cell} for its {column.upper()}")
    return number


def fill_blanks(troops: list[Troop]) -> list[str]:
    """A blank Toughness is that of the unit's models with the same Strength and Wounds."""

    def build(troop: Troop) -> list[str | None]:
        return [troop.line.values.get(column) for column in ("s", "w")]

    filled = []
    for troop in (troop for troop in troops if troop.line.values.get("t") == ""):
        found = {x.line.values.get("t", "") for x in troops if build(x) == build(troop)} - {""}
        if len(found) == 1:
            troop.line = troop.line._replace(values={**troop.line.values, "t": found.pop()})
            filled.append(
                f"{troop.name} has a blank T; its squad's {troop.line.values['t']} is taken"
            )
    return filled


def hands(line: Profile) -> Hands:
    return _hands(tuple(line.values.items()))


@lru_cache(maxsize=1024)
def _hands(cells: tuple[tuple[str, str], ...]) -> Hands:
    line = Profile("", "", dict(cells))
    attacks = _number(line, "a", limits.NUMBER)
    try:
        rolled: int | str | None = attacks or str(Dice.read(line.values.get("a", "")))
    except InputError:
        rolled = None
    strength = _number(line, "s", limits.NUMBER) or None
    return Hands(_number(line, "bs"), _number(line, "ws"), strength, _number(line, "i"), rolled)


def has_armour(line: Profile) -> bool:
    return "t" not in line.values


def unit_types(line: Profile) -> list[str]:
    """
    >>> unit_types(Profile("", "", {"unit type": "Jump Monstrous Creature (Character)", "t": "6"}))
    ['Jump', 'Monstrous Creature', 'Character']
    """
    cell = line.values.get("unit type") or line.values.get("type", "")
    cell = re.sub(r"\((?:only|when)[^()]*\)?", "", cell[:200], flags=re.IGNORECASE)
    cell = re.sub(r"^(jet ?pack|jump) ", r"\1,", cell.strip(), flags=re.IGNORECASE)
    cell = re.sub(r"(super-heavy) (tank|transport)", r"\1,\2", cell, flags=re.IGNORECASE)
    types = [
        label(part) for part in re.split(r"[(),\[\]]", cell.replace("Monsterous", "Monstrous"))
    ]
    if "armour value" in line.values or "fire points" in line.values:
        types.append("Building")
    elif has_armour(line):
        types += ["Vehicle"] + ["Walker"] * ("ws" in line.values and "unit type" not in line.values)
    else:
        types = [name for name in types if name.lower() not in ("vehicle", "building")]
    return list(dict.fromkeys(filter(None, types)))


def model_group(troop: Troop, count: int, grants: list[Grant], ignored: list[str]) -> Unit:
    line = troop.line

    group: Unit = {"name": label(troop.name), "count": count, "weapon_skill": _number(line, "ws")}
    group |= {
        "strength": _number(line, "s", limits.NUMBER) or None,
        "initiative": _number(line, "i"),
    }
    invulnerable = unconditional(grants, INVULNERABLE)
    if "armour value" in line.values:
        group["armour"] = _needed(troop, "armour value")
        group["hull_points"] = _needed(troop, "hull points")
    elif has_armour(line):
        group["armour"] = "/".join(str(_needed(troop, side)) for side in ("front", "side", "rear"))
        group["hull_points"] = _needed(troop, "hp")
    else:
        group["toughness"] = _needed(troop, "t")
        group["wounds"] = max([_needed(troop, "w"), *unconditional(grants, WOUNDS)])
        group["leadership"] = _number(line, "ld")
        save, printed = _saves(troop, ignored)
        group["save"] = _roll(min([*save, *unconditional(grants, SAVE)], default=None))
        invulnerable += printed
    group["invulnerable"] = _roll(min(invulnerable, default=None))
    return sparse(group)


def numbers(line: Profile, columns: Iterable[tuple[str, str]]) -> Unit:
    """Further fields, each from its column."""
    return sparse({field: _number(line, column, 20) for column, field in columns})


def _roll(needed: int | None) -> str | None:
    return None if needed is None else f"{needed}+"


def _saves(troop: Troop, ignored: list[str]) -> tuple[list[int], list[int]]:
    """The armour save and the invulnerable one, from `3+`, `2+/5++` or `-/4++`."""
    cell = troop.line.values["save"].strip("* ")
    if only := _ONLY_INVULNERABLE.fullmatch(cell):
        return [], [int(only[1])]
    match = _SAVES.match(cell)
    assert match is not None
    if not cell or (match.end() < len(cell) and not match[0]):
        raise InputError(f"{troop.name} has {quoted(cell)} for its Save")
    if match.end() < len(cell):
        ignored.append(f"Save {cell}, after its first value")
        return [int(match[1])] if match[1] else [], []
    return [int(match[1])] if match[1] else [], [int(match[2])] if match[2] else []
