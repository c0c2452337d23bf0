"""Reading a scenario, and making others from it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from types import ModuleType
from typing import Any, TypeAlias, cast

from mathhammer.analysis import limits
from mathhammer.effects.fighting import Tactics
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, Place, TooLargeError, quoted
from mathhammer.places import under
from mathhammer.probability.fractions import read_share
from mathhammer.result import Result
from mathhammer.scenario.scenario import Scenario

Source: TypeAlias = Scenario | Result | Mapping[str, Any] | str | os.PathLike[str]
Data: TypeAlias = dict[str, Any]
"""A scenario or one of its parts, as `Scenario.to_dict` writes it."""


def as_scenario(source: Source) -> Scenario:
    if isinstance(source, Scenario):
        return source
    if isinstance(source, Result):
        return source.scenario
    if isinstance(source, Mapping):
        return Scenario.from_dict(source)
    if isinstance(source, str | os.PathLike):
        return Scenario.from_file(source)
    raise InputError(f"a scenario is a mapping, a path or a Scenario, not {quoted(source)}")


def as_list(values: object) -> list[Any] | None:
    """The items of a list, a set, a generator or an array; None for anything else."""
    if hasattr(values, "tolist"):  # numpy's and pandas' numbers become Python's own
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        return None
    items = [x.tolist() if hasattr(x, "tolist") else x for x in islice(values, limits.SWEPT + 1)]
    if len(items) > limits.SWEPT:
        raise TooLargeError(f"has more than the limit of {limits.SWEPT:,} values")
    return items


def rebuilt(scenario: Scenario, data: Data) -> Scenario:
    """Edited data as a scenario of the very same game, which may be a user's own."""
    return Scenario._of_game(scenario._game, data)


def units_in(data: Data) -> list[Data]:
    return data["attackers"] if "attackers" in data else [data["attacker"]]


def profiles_of(weapon: Data) -> list[Data]:
    profiles: list[Data] = weapon.get("profiles", [weapon])
    return profiles


def weapons_in(*units: Data) -> list[Data]:
    """Every profile of every weapon, used or not."""
    return [p for unit in units for weapon in unit.get("weapons", ()) for p in profiles_of(weapon)]


def at(data: Data, place: Place) -> Any:
    found: Any = data
    for key in place:
        found = found[key]
    return found


def alone(scenario: Scenario, unit: int, weapon: Place) -> Scenario:
    """The scenario with only one weapon of one attacker."""
    data = scenario.to_dict()
    attacker = units_in(data)[unit]
    only = attacker | {"weapons": [at(attacker, weapon)]}
    return rebuilt(scenario, data | {"attacker": only, "attackers": None})


def part_of(game: Game[Any], name: str) -> ModuleType:
    part = game.part(name)
    if part is None:
        raise InputError(f"{game.id} has no `{name}` module, which this question needs")
    return part


def tactics_of(scenario: Scenario) -> Tactics:
    return cast("Tactics", part_of(scenario._game, "tactics"))


def read_confidence(value: object) -> Fraction:
    with under("confidence"):
        if not (confidence := read_share(value)):
            raise InputError("should be more than 0")
    return confidence


@contextmanager
def trying(what: str) -> Iterator[None]:
    """Says in any error which of many scenarios it was about."""
    try:
        yield
    except InputError as error:
        error.cause = f"{error.cause} ({what})"
        raise
