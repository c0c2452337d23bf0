"""The result document: writing it, and reading it back. docs/results.md describes it."""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from fractions import Fraction
from typing import Any, NamedTuple

from mathhammer.effects.outcomes import STAGES
from mathhammer.errors import InputError, Place, quoted
from mathhammer.places import under
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import add_up_to_one, read_chance, write_fraction
from mathhammer.scenario.formats import check_format
from mathhammer.scenario.size import check_size
from mathhammer.text import word
from mathhammer.version import __version__

FORMAT = 1

_DISTRIBUTIONS = ("models_slain", "wounds_lost", "attacker_models_slain", *STAGES)
_OUTCOME = re.compile(r"0|-?[1-9][0-9]{0,8}")
_KINDS = {Mapping: "a mapping", list: "a list", str: "text", bool: "true or false"}


class Contents(NamedTuple):
    game: str
    distributions: Mapping[str, Distribution]
    chance_destroyed: Fraction
    events: Mapping[str, Fraction]
    assumptions: tuple[str, ...]
    ignored: tuple[str, ...]
    error_bound: Fraction = Fraction(0)
    version: str | None = __version__
    scenario: Mapping[str, Any] | None = None


def write(contents: Contents, *, decimal: bool) -> dict[str, Any]:
    chance: Callable[[Fraction], object] = float if decimal else write_fraction
    written = {
        "format": FORMAT,
        "version": contents.version,
        "game": contents.game,
        "exact": not contents.error_bound,
        "error_bound": chance(contents.error_bound) if contents.error_bound else None,
        "distributions": {
            name: {str(outcome): chance(value) for outcome, value in distribution.items()}
            for name, distribution in contents.distributions.items()
        },
        "chance_destroyed": chance(contents.chance_destroyed),
        "events": {name: chance(value) for name, value in contents.events.items()},
        "assumptions": list(contents.assumptions),
        "ignored": list(contents.ignored),
        "scenario": deepcopy(contents.scenario),
    }
    return {key: value for key, value in written.items() if value is not None}


def read(data: object) -> Contents:
    given = _of_kind(data, Mapping, ())
    if given.get("format") is None:
        raise InputError("is missing", place=("format",))
    check_format(given["format"], FORMAT)

    def field(key: str, kind: Any, default: object = ...) -> Any:
        if key in given:
            return _of_kind(given[key], kind, (key,))
        if default is ...:
            raise InputError("is missing", place=(key,))
        return default

    def texts(key: str) -> tuple[str, ...]:
        return tuple(_of_kind(item, str, (key, i)) for i, item in enumerate(field(key, list, [])))

    exact = field("exact", bool, True)
    scenario = field("scenario", Mapping, None)
    check_size(scenario, ("scenario",))
    distributions = field("distributions", Mapping)
    for name in ("models_slain", "wounds_lost"):
        if name not in distributions:
            raise InputError("is missing", place=("distributions", name))
    return Contents(
        game=field("game", str),
        distributions={
            name: _distribution(chances, name)
            for name, chances in distributions.items()
            if name in _DISTRIBUTIONS
        },
        chance_destroyed=_chance(field("chance_destroyed", object), ("chance_destroyed",)),
        events={
            _of_kind(name, str, ("events",)): _chance(chance, ("events", name))
            for name, chance in field("events", Mapping, {}).items()
        },
        assumptions=texts("assumptions"),
        ignored=texts("ignored"),
        error_bound=_chance("0" if exact else field("error_bound", object), ("error_bound",)),
        version=field("version", str, None),
        scenario=_copied(scenario, ("scenario",)),
    )


def _of_kind(value: object, kind: Any, place: Place) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"should be {_KINDS[kind]}, not {quoted(value)}", place=place)
    return value


def _copied(value: object, place: Place) -> Any:
    """A copy that later changes to `value` cannot reach. It may hold only what JSON does."""
    if isinstance(value, Mapping):
        return {_of_kind(k, str, place): _copied(item, (*place, k)) for k, item in value.items()}
    if isinstance(value, list | tuple):
        return [_copied(item, (*place, i)) for i, item in enumerate(value)]
    if isinstance(value, str | float | None) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    raise InputError(f"should be what JSON can hold, not {quoted(value)}", place=place)


def _chance(text: object, place: Place) -> Fraction:
    with under(*place):
        return read_chance(text)


def _distribution(chances: object, name: str) -> Distribution:
    place = ("distributions", name)
    weights: dict[int, Fraction] = {}
    for outcome, chance in _of_kind(chances, Mapping, place).items():
        if not _OUTCOME.fullmatch(written := word(outcome)):
            raise InputError(f"the outcome {quoted(outcome)} is not a whole number", place=place)
        weights[int(written)] = _chance(chance, (*place, written))
    if not add_up_to_one(weights.values()):
        raise InputError("the chances do not add up to 1", place=place)
    return Distribution(weights, name)
