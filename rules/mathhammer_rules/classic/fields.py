"""How the values of a classic scenario are read and written."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any

from pydantic import (
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
)

from mathhammer import limits
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.probability.dice import Dice
from mathhammer.probability.fractions import decimal
from mathhammer.scenario.fields import (
    AS_ROLL,
    NUMBER_OR_TEXT,
    or_none,
    rolls,
    text,
)
from mathhammer.text import inches, is_blank, plain, whole
from mathhammer_rules.classic.terms import NO_SAVE, ONE

DESTROYER_STRENGTH = "D"
FACINGS = ("front", "side", "rear")
_USUAL_COVER = 5
_PLACES = 20  # as many as a distance may be written with
_MILLIMETRES_AN_INCH = Fraction(254, 10)


def _skill(value: object) -> int:
    if isinstance(value, str) and "+" in value:
        raise InputError(
            f"is the Ballistic or Weapon Skill as the datasheet prints it, and not a roll such as "
            f"{quoted(value)}: a Ballistic Skill of 4 hits on 3+"
        )
    return whole(value, 0, 10)


def _one_ap(value: object) -> int | None:
    if is_blank(value):
        return None
    if not 1 <= (ap := whole(value, -limits.NUMBER)) <= 6:
        raise InputError(
            "is from 1 to 6 as the datasheet prints it, or left out for none, and not a modifier "
            f"such as {quoted(value)}: AP 3 denies a save of 3+ or worse"
        )
    return ap


def _one_strength(value: object) -> int | str | None:
    if is_blank(value) or (isinstance(value, str) and plain(value) == "x"):
        return None
    return DESTROYER_STRENGTH if isinstance(value, str) and plain(value) == "d" else whole(value, 1)


def by_zone(read: Callable[[object], Any]) -> PlainValidator:
    """One value, or a Mega-blast's three, written `10/7/5`."""

    def zones(value: object) -> tuple[Any, ...]:
        parts = [value] if is_blank(value) or not isinstance(value, str) else value.split("/")
        if len(parts) not in (1, 3):
            raise InputError(
                f"should be one value, or one for each of three zones: {quoted(value)}"
            )
        return tuple(map(read, parts))

    return PlainValidator(zones)


def _as_zones(zones: tuple[Any, ...]) -> object:
    return zones[0] if len(zones) == 1 else "/".join(str(value or "-") for value in zones)


def _damage(value: object) -> Dice:
    if str(value).strip() != "1":
        raise InputError("is 1 for every weapon in this game; rules such as Brutal add wounds")
    return ONE


def _facing(value: object) -> str:
    if plain(text(value)) not in FACINGS:
        raise InputError(unknown("facing", value, FACINGS))
    return plain(text(value))


def _says(value: object, answer: bool) -> bool:
    words = ("true", "yes") if answer else ("false", "no")
    return value is answer or (isinstance(value, str) and plain(value) in words)


def _cover(value: object) -> int:
    """No cover is a value too, so that a weapon's own situation can take the cover away."""
    if _says(value, False) or is_blank(value):
        return NO_SAVE
    if _says(value, True):
        raise InputError("is the save that the cover gives in this game, such as 5+")
    return whole(plain(value).rstrip("+ ") if isinstance(value, str) else value, 2, NO_SAVE)


def _usual_cover(value: object) -> int:
    return _USUAL_COVER if _says(value, True) else _cover(value)


def _length(value: object) -> Fraction:
    """Inches, or millimetres written `32mm`."""
    if isinstance(value, str) and (match := re.fullmatch(r"(.+?)\s*mm", plain(value))):
        return inches(match[1]) / _MILLIMETRES_AN_INCH
    return inches(value)


def _as_length(length: Fraction) -> str:
    in_inches = (length * 10**_PLACES).denominator == 1
    number = length if in_inches else length * _MILLIMETRES_AN_INCH
    shown = decimal(number, _PLACES).rstrip("0").rstrip(".")
    return shown if in_inches else f"{shown}mm"


def absent(why: str) -> PlainValidator:
    """A field of the family that one game does not have."""

    def refuse(value: object) -> None:
        raise InputError(f"is not part of this game{why}")

    return PlainValidator(refuse)


NEVER_GIVEN = WithJsonSchema({"not": {}})
AS_TEXT = PlainSerializer(str)
AS_ZONES = PlainSerializer(_as_zones)
Rating = Annotated[int | None, or_none(lambda value: whole(value, 0, 10)), NUMBER_OR_TEXT]
Save = Annotated[int | None, rolls(2, NO_SAVE), AS_ROLL, NUMBER_OR_TEXT]
CoverOrTrue = Annotated[
    int | None,
    PlainValidator(_usual_cover),
    AS_ROLL,
    WithJsonSchema({"type": ["boolean", "integer", "string"]}),
]
"""A cover save, in a game where it is 5+ unless stated."""
NoArmour = Annotated[
    None, absent(", in which every model has `toughness` and `wounds`"), NEVER_GIVEN
]
Length = Annotated[
    Fraction,
    PlainValidator(_length),
    PlainSerializer(_as_length),
    WithJsonSchema({"type": ["number", "string"]}),
]
Skill = Annotated[int | None, or_none(_skill), NUMBER_OR_TEXT]
Strengths = Annotated[
    tuple[int | str | None, ...], by_zone(_one_strength), AS_ZONES, NUMBER_OR_TEXT
]
Aps = Annotated[tuple[int | None, ...], by_zone(_one_ap), AS_ZONES, NUMBER_OR_TEXT]
DamageOfOne = Annotated[Dice, PlainValidator(_damage), AS_TEXT, NUMBER_OR_TEXT]
Cover = Annotated[int | None, PlainValidator(_cover), AS_ROLL, NUMBER_OR_TEXT]
Facing = Annotated[str | None, PlainValidator(_facing), WithJsonSchema({"enum": list(FACINGS)})]
