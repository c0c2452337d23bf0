"""An entry's `sweep`: one entry for each value of a field, or each combination of several."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

from mathhammer.errors import InputError, TooLargeError, unknown
from mathhammer.places import under
from mathhammer.scenario.fields import text
from mathhammer.scenario.schema import keyed
from mathhammer.tables import limits
from mathhammer.tables.parts import listed
from mathhammer.text import is_blank, plain

_RANGE = re.compile(r"(-?[0-9]{1,6})(\+?) ?(?:\.\.\.?|to) ?(-?[0-9]{1,6})\+?")

Setting = dict[str, Any]


def settings(sweep: object, known: Collection[str]) -> Iterator[tuple[str, Setting]]:
    """Each combination of values, with its label. The last field changes fastest."""
    values = {}
    for key, given in keyed(sweep).items():
        with under(key):
            if key not in known:
                raise InputError(unknown("field", key, known))
            values[key] = _values(given)
    if not values:
        raise InputError("should name a field and its values, as in `{strength: 3..8}`")
    if prod(map(len, values.values())) > limits.LINES:
        raise TooLargeError(f"has more than the limit of {limits.LINES:,} combinations")
    for chosen in product(*values.values()):
        setting = dict(zip(values, chosen, strict=True))
        yield ", ".join(_label(key, value) for key, value in setting.items()), setting


def fewest_lines(entries: Iterable[object]) -> int:
    """How many rows or columns they make at least, told without checking any.

    >>> fewest_lines(["marine", {"sweep": {"toughness": "3..6", "save": ["2+", "3+"]}}])
    9
    """
    lines = 0
    for entry in entries:
        sweep = entry.get("sweep") if isinstance(entry, Mapping) else None
        fields = sweep.values() if isinstance(sweep, Mapping) else ()
        with suppress(InputError):  # which is raised again, with its place, when the entry is read
            combinations = prod(len(_values(x)) for x in fields if not isinstance(x, Iterator))
            lines += combinations if combinations <= limits.LINES else 0  # likewise
        if lines > limits.LINES:
            break
    return lines


def _values(given: object) -> list[Any]:
    """
    >>> _values(["-", "4+ to 2+"]), _values("0..-2")
    (['-', '4+', '3+', '2+'], ['0', '-1', '-2'])
    """
    values: list[Any] = []
    for item in listed(given):
        if isinstance(item, str) and (match := _RANGE.fullmatch(plain(item))):
            first, last = int(match[1]), int(match[3])
            step = 1 if last >= first else -1
            values += (
                f"{n}{match[2]}" for n in range(first, last + step, step)[: limits.LINES + 1]
            )
        else:
            values.append(item.item() if hasattr(item, "item") else item)  # one of numpy's
        if len(values) > limits.LINES:
            raise TooLargeError(f"has more than the limit of {limits.LINES:,} values")
    if not values:
        raise InputError("should list at least one value")
    return values


def _label(key: str, value: object) -> str:
    parts = [x for x in listed(value) if not is_blank(x)]
    words = " + ".join(str(x).lower() if isinstance(x, bool) else text(x) for x in parts)
    if key == "rules":
        return words or "no extra rule"
    return f"{key.replace('_', ' ')} {words or 'none'}"


def with_setting(
    data: Mapping[str, Any], setting: Setting, within: str, fields: Collection[str]
) -> dict[str, Any]:
    """A unit with these values: `fields` in each item `within` it, and others in its situation."""
    unit = dict(data)
    for key, value in setting.items():
        if key == "rules":
            unit[key] = [*listed(unit.get(key)), *listed(value)]
        elif key in fields:
            items = [keyed(item) for item in listed(unit.get(within))]
            # More models of a unit means more of its rank and file, who are listed first.
            changed = 1 if (within, key) == ("models", "count") else len(items)
            unit[within] = [_set(item, key, value) for item in items[:changed]] + items[changed:]
        else:
            unit["situation"] = keyed(unit.get("situation") or {}) | {key: value}
    return unit


def _set(item: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    if item.get("profiles"):
        return item | {"profiles": [keyed(x) | {key: value} for x in listed(item["profiles"])]}
    return item | {key: value}
