"""A weapon or a model in one line, such as `10x A2 BS3+ S4 AP-1 D1 [Lethal Hits]`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from mathhammer.effects.game import Game
from mathhammer.errors import InputError, quoted
from mathhammer.probability.dice import DICE_PATTERN
from mathhammer.text import plain, usual_signs

_RULES = re.compile(r"\[([^\[\]]*)\]")
_COUNT = re.compile(r"([0-9]+)[x\u00d7]?|[x\u00d7]([0-9]+)")
_VALUE = re.compile(rf"[:=]?(-|n/a|-?{DICE_PATTERN}\+*)")
_DAMAGE_OR_DIE = re.compile(r"d[36](?:[+-].+)?")
_BETWEEN_SETTINGS = re.compile(r";|,(?![0-9])")
_RANGE = re.compile(r"^\W*([0-9]+) ?(?:[\"\u201d\u2032]|'')")
_STAT_LINE = re.compile(r"[a-z][:=]?[0-9]")


def quick_scenario(
    game: Game[Any], weapons: Sequence[str], target: str, situation: Sequence[str]
) -> dict[str, Any]:
    """The scenario that some stat lines stand for, in the scenario format."""
    lines = map(usual_signs, weapons)
    return {
        "game": game.id,
        "attacker": {"weapons": [_stat_line(line, game.weapon_shorthand) for line in lines]},
        "target": _target(usual_signs(target), game.model_shorthand),
        "situation": _situation(map(usual_signs, situation)),
    }


def _situation(items: Iterable[str]) -> dict[str, Any]:
    situation: dict[str, Any] = {}
    settings = (setting for item in items for setting in _BETWEEN_SETTINGS.split(item))
    for setting in filter(str.strip, settings):
        key, equals, value = setting.partition("=")
        if key.strip() in situation:
            raise InputError("is given twice", place=("situation", key.strip()))
        situation[key.strip()] = value if equals else True
    return situation


def _target(line: str, shorthand: Mapping[str, str]) -> dict[str, Any]:
    bare = _RULES.sub("", line).strip()
    rules = _RULES.findall(line)
    if not _STAT_LINE.search(re.sub(r"^[0-9]+x", "", " ".join(_words(bare)))):
        return {"standard": plain(bare), "rules": rules}
    models = _stat_line(bare, shorthand)
    del models["rules"]
    return {"name": bare, "models": [models], "rules": rules}


def _stat_line(line: str, shorthand: Mapping[str, str]) -> dict[str, Any]:
    """`shorthand` may give a second field after a space, which the abbreviation makes true."""
    if inches := _RANGE.search(_RULES.sub(" ", line)):  # which would pass for a count
        raise InputError(f"{quoted(line)} gives a range of {inches[1]} inches; leave it out")
    fields: dict[str, Any] = {"rules": _RULES.findall(line)}
    for position, word in enumerate(_words(_RULES.sub(" ", line))):
        # A bare number later in the line has come adrift from its field, as in `AP- 1`.
        if (count := _COUNT.fullmatch(word)) and not (position and word.isdigit()):
            found = {"count": count[1] or count[2]}
        elif _DAMAGE_OR_DIE.fullmatch(word) and "D" in shorthand:
            raise InputError(
                f"{quoted(word.upper())} in {quoted(line)} could be a number or a die; "
                f"write D={word[1]} or D={word.upper()}"
            )
        else:
            found = _characteristic(word, shorthand)
        if not found:
            raise InputError(
                f"cannot read {quoted(word)} in {quoted(line)}; write a count such as 10x, "
                f"each of {', '.join(shorthand)} with its value straight after it, "
                "and rules in square brackets"
            )
        if twice := found.keys() & fields.keys():
            raise InputError(f"{quoted(line)} gives {min(twice)} twice")
        fields |= found
    return fields


def _words(line: str) -> list[str]:
    """`10 x` and `S: 4` are one word each. Commas, semicolons and bars part words as spaces do."""
    joined = re.sub(r"(?<=[0-9])\s+(?=[x\u00d7]\s)|(?<=[:=])\s+", "", plain(line))
    return re.sub("[,;|]", " ", joined).split()


def _characteristic(word: str, shorthand: Mapping[str, str]) -> dict[str, Any]:
    for abbreviation in sorted(shorthand, key=len, reverse=True):
        value = _VALUE.fullmatch(word, len(abbreviation))
        if value and word.startswith(abbreviation.lower()):
            field, *flags = shorthand[abbreviation].split()
            return {field: value[1]} | dict.fromkeys(flags, True)
    return {}
