"""Finding a model's invulnerable save, Feel No Pain and Stealth, wherever a source has put them."""

import re
from collections.abc import Iterable

from mathhammer.armies.names import likeness, stems
from mathhammer.armies.sheets import Ability, Troop, Unit
from mathhammer.errors import InputError, quoted
from mathhammer.text import is_blank, roll_needed, whole
from mathhammer_rules.datasheets.grants import (
    FEEL_NO_PAIN,
    INVULNERABLE,
    SAVE,
    STEALTH,
    WOUNDS,
    Grant,
    Reach,
    Reading,
    plain_prose,
    reading,
    unconditional,
)
from mathhammer_rules.datasheets.kits import sparse
from mathhammer_rules.datasheets.spellings import label

_CORE = re.compile(r"(?:feel no pain\W*([2-6])\+?\)?|(stealth))", re.IGNORECASE)
_NAMED_SAVE = re.compile(r"(?:[2-6]\+ )?invulnerable saves?\b(.*)", re.IGNORECASE)
_VALUE = re.compile(r"\(?\b([2-6])\+{1,2}(\*?)\)?")
_CELL = re.compile(r"([2-6])\+* ?(\*?) ?(?:\((ranged|melee)(?: only)?\))?", re.IGNORECASE)


def granted(ability: Ability) -> Reading:
    if core := _CORE.fullmatch(ability.name):
        grant = Grant(STEALTH) if core[2] else Grant(FEEL_NO_PAIN, int(core[1]))
        if ability.is_rule or not reading(ability.name, ability.text).grants:
            return Reading((grant,), True)
    if ability.is_rule:
        return Reading()
    if named := _NAMED_SAVE.fullmatch(ability.name):
        return _printed_save(named[1], plain_prose(ability.text[:2000]))
    found = reading(ability.name, ability.text)
    valued = tuple(x for x in found.grants if x.value or x.what == STEALTH)
    return Reading(valued, found.whole and valued == found.grants)


def _printed_save(rest_of_name: str, text: str) -> Reading:
    """`Invulnerable Save (4+)` or `Invulnerable Save: Name`, over a sentence or a bare value."""
    value = _VALUE.fullmatch(text.rstrip(".")) or (None if text else _VALUE.search(rest_of_name))
    if value:
        found = Reading() if value[2] else Reading((Grant(INVULNERABLE, int(value[1])),), True)
    else:
        found = reading(INVULNERABLE, re.sub(r"^[2-6]\+[ *]*(?=[A-Z])", "", text))
    only = _VALUE.sub("", rest_of_name).strip(" :*()[]-")
    if "[" in rest_of_name and any(grant.reach is Reach.UNIT for grant in found.grants):
        only = ""  # the tag names the datasheet
    # A datasheet's own save is not shared with a leader.
    own = (x._replace(reach=Reach.BEARER, only=x.only or only) for x in found.grants)
    return found._replace(grants=tuple(own))


def named_troops(name: str, troops: Iterable[Troop]) -> list[Troop]:
    """The troops that fit a name best, if any fits."""

    def fit(troop: Troop) -> float:
        names = (troop.name, troop.line.name)
        if any(set(stems(name)) <= set(stems(known)) for known in names):
            return 1
        return max(likeness(name, known) for known in names)

    scores = [(fit(troop), troop) for troop in troops]
    best = max([0.5, *(score for score, _ in scores)])
    return [troop for score, troop in scores if score == best]


def model_group(troop: Troop, count: int, grants: list[Grant], ignored: list[str]) -> Unit:
    values = troop.line.values
    grants = grants + _column_save(values.get("insv", ""), grants, ignored)
    try:
        column = "toughness"
        toughness = whole(values["t"].rstrip("* "), 1)
        column = "wounds"
        wounds = whole(values["w"].rstrip("* "), 1)
        column = "save"
        save = 7 if is_blank(values["sv"]) else roll_needed(values["sv"].rstrip("* "), 2, 7)
    except InputError:
        cell = values[{"toughness": "t", "wounds": "w", "save": "sv"}[column]]
        raise InputError(f"{troop.name} has {quoted(cell)} for its {column}") from None

    save = min([save, *unconditional(grants, SAVE)])
    invulnerable = min(unconditional(grants, INVULNERABLE), default=None)
    rules = [x for x in grants if x.what in (FEEL_NO_PAIN, STEALTH) or x.condition]
    leadership = re.fullmatch(r"([2-9]|1[0-2])\+?", values.get("ld", ""))
    return sparse(
        {
            "name": label(troop.name),
            "count": count,
            "toughness": toughness,
            "save": f"{save}+" if save < 7 else None,
            "invulnerable": invulnerable and f"{invulnerable}+",
            "wounds": max([wounds, *unconditional(grants, WOUNDS)]),
            "leadership": leadership and f"{leadership[1]}+",
            "rules": sorted({grant.rule for grant in rules}),
        }
    )


def _column_save(cell: str, grants: list[Grant], ignored: list[str]) -> list[Grant]:
    """11th edition's column, where `5+*` leaves the condition to an ability."""
    if cell.strip() in ("", "-"):
        return []
    found = []
    for part in re.split(r"\s*[/,\n]\s*", cell.strip()):
        match = _CELL.fullmatch(part)
        if match and any(x[:2] == (INVULNERABLE, int(match[1])) and x.condition for x in grants):
            continue
        if match and (match[3] or not match[2]):
            found.append(Grant(INVULNERABLE, int(match[1]), (match[3] or "").lower()))
        else:
            ignored.append(f"Invulnerable Save {part}")
    return found
