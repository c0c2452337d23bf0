"""Targets by name: `marine`, `5 terminators`, or `{standard: marine, count: 5, rules: [...]}`."""

import re
from collections.abc import Mapping
from typing import Any

from mathhammer.errors import InputError, Place, unknown
from mathhammer.places import under
from mathhammer.scenario.fields import text
from mathhammer.text import name_key, whole

_COUNTED = re.compile(r"(?:([0-9]+)\s*(?:[x\u00d7]\s*)?)?(.*)", re.IGNORECASE)


def expanded(target: dict[str, Any], standards: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The target written out. Its own keywords, rules and models come after the standard's."""
    own = dict(target)
    count, name = _counted(own.pop("standard"))
    standard = dict(standards[_name_among(name, standards)])
    if "count" in own and count:
        raise InputError("is given twice", place=("count",))
    if "count" in own or count:
        count = own.pop("count", count)
        with under("count"):
            standard["models"] = [{**standard["models"][0], "count": whole(count, 1)}]
    for key in ("keywords", "rules", "models"):
        if key in own and key in standard:
            more = [] if own[key] is None else own[key]
            own[key] = [*standard[key], *(more if isinstance(more, list | tuple) else [more])]
    return standard | own


def as_written(place: Place, standard: object, standards: Mapping[str, Mapping[str, Any]]) -> Place:
    """A place in the target written out, as its place among what the user added to the standard."""
    match place:
        case ("target", "keywords" | "rules" | "models" as key, int(position), *rest):
            before = len(standards[_name_among(_counted(standard)[1], standards)].get(key, ()))
            return ("target", key, position - before, *rest) if position >= before else ("target",)
    return place


def _counted(standard: object) -> tuple[str | None, str]:
    match = _COUNTED.fullmatch(text(standard))
    assert match is not None
    return match[1], match[2]


def _name_among(given: str, standards: Mapping[str, Any]) -> str:
    for name in standards:
        key = name_key(name)
        if name_key(given) in (key, f"{key}s", key.replace("man", "men")):
            return name
    raise InputError(unknown("standard target", given, standards))
