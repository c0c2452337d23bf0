"""The models under a marker, as a user gives them: a number, dice or a distribution."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from mathhammer.errors import InputError, quoted
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import gathered
from mathhammer.text import plain, whole

Models = Dice | tuple[tuple[int, Fraction], ...]

_CHANCE = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?|[0-9]{1,20}/0*[1-9][0-9]{0,20}) ?(%?)")
_ZONES = (1, 3, 5)  # an ordinary marker, a Mega-blast, an Apocalyptic Barrage


def weights(models: Models) -> dict[int, int]:
    if isinstance(models, Dice):
        return models.weights()
    common = lcm(*(chance.denominator for _, chance in models))
    return gathered((count, int(chance * common)) for count, chance in models)


def _read(value: object) -> tuple[Models, ...]:
    zones = value if isinstance(value, list | tuple) else [value]
    if len(zones) not in _ZONES:
        raise InputError(
            "should be one value; or a list of 3 for a Mega-blast, or of 5 for an Apocalyptic "
            "Barrage"
        )
    return tuple(map(_one_zone, zones))


def _one_zone(value: object) -> Models:
    if not isinstance(value, Mapping):
        return Dice((), 0) if str(value).strip() == "0" else Dice.read(value)
    chances: dict[int, Fraction] = {}
    for key, chance in value.items():
        match = _CHANCE.fullmatch(plain(str(chance)))
        if not match:
            raise InputError(f"should give each count a chance such as 1/3, not {quoted(chance)}")
        if (count := whole(key, 0)) in chances:
            raise InputError(f"gives {count} twice")
        chances[count] = Fraction(match[1]) / (100 if match[2] else 1)
    if sum(chances.values()) != 1:
        raise InputError(f"has chances that add up to {sum(chances.values())}, and not to 1")
    return tuple(sorted((count, chance) for count, chance in chances.items() if chance))


def _write(zones: tuple[Models, ...]) -> object:
    written = [
        (str(zone) if zone.sides else zone.bonus)
        if isinstance(zone, Dice)
        else {str(count): str(chance) for count, chance in zone}
        for zone in zones
    ]
    return written if len(written) > 1 else written[0]


Covered = Annotated[
    tuple[Models, ...],
    PlainValidator(_read),
    PlainSerializer(_write),
    WithJsonSchema({"type": ["integer", "string", "object", "array"]}),
]
