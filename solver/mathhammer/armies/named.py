"""Units that a scenario or a table names, written out in full."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mathhammer import limits
from mathhammer.armies.loading import Opener, alike, called, downloaded, located, made, sheet_of
from mathhammer.armies.names import key, unknown_name
from mathhammer.armies.sheets import Order, Sheet, Unit
from mathhammer.armies.sources import Offer, Source
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.games import find_game
from mathhammer.places import under
from mathhammer.text import plain, whole, word

KEYS = ("unit", "source", "catalogue", "size", "loadout", "leader")
_COUNTED = re.compile(r"([0-9]{1,4})\s*[x\u00d7]?\s+(.+)|(.+?)\s+[x\u00d7]\s*([0-9]{1,4})")
_MOST_LEADERS = 5


class _Wanted(NamedTuple):
    name: str
    catalogue: str
    order: Order


class Finder:
    """Finds named units. A relative `source` starts at `folder`, and each is read only once."""

    def __init__(self, folder: str | os.PathLike[str] = "") -> None:
        self._folder = Path(folder)
        self._openers: dict[tuple[Path, str], Opener] = {}

    def written_out(self, scenario: Mapping[str, Any], game: Game[Any]) -> dict[str, Any]:
        """A scenario with the profiles of each unit that it names in that name's place."""
        body = dict(scenario)
        source = body.pop("source", None)

        def side(given: object, role: str, *place: str | int) -> object:
            if not isinstance(given, Mapping) or "unit" not in map(_key, given):
                return given
            with _at(*place):
                return self._side({"source": source} | _keyed(given), role, game)

        for role in ("target", "attacker"):
            if role in body:
                body[role] = side(body[role], role, role)
        if several := body.get("attackers"):
            listed = several if isinstance(several, list | tuple) else [several]
            body["attackers"] = [side(x, "attacker", "attackers", n) for n, x in enumerate(listed)]
        return body

    def unit(self, given: Mapping[str, Any], game: Game[Any]) -> Unit:
        """As `load_units` gives it. Keys that do not say which unit it is are passed over."""
        fields, game = _keyed(given), find_game(game.origin)
        wanted = _wanted(fields)
        with _at("leader"):
            leaders = _leaders(fields.get("leader"))
        with _at("source"):
            source = fields.get("source")
            path = downloaded(game.id) if source is None else located(source, self._folder)
        opener = self._openers.setdefault((path, game.id), Opener(path, game, None))
        try:
            unit: Unit = opener.remembered([wanted, leaders], lambda x: _found(x, wanted, leaders))
        except InputError as error:
            if error.file is None:
                raise
            raise type(error)(str(error), place=("source",)) from None
        return unit

    def _side(self, given: Unit, role: str, game: Game[Any]) -> Unit:
        unit = self.unit(given, game)
        found = unit[role]
        if not found or (role == "attacker" and not found["weapons"] and "weapons" not in given):
            lack = "has no weapons" if role == "attacker" else "cannot be a target"
            cause = "; ".join([f"{quoted(unit['name'])} {lack}", *unit["problems"]])
            raise InputError(cause, place=("unit",))
        own = {name: value for name, value in given.items() if name not in KEYS}
        return with_own_keys(found, own)


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    """As `under`, where an error in an army's file is told as a mistake in the scenario's."""
    with under(*place):
        try:
            yield
        except InputError as error:
            if error.file is None:
                raise
            raise type(error)(str(error)) from None


def _key(name: object) -> str:
    return re.sub(r"[\s-]+", "_", word(name))


def _keyed(given: Mapping[Any, Any]) -> Unit:
    fields = {_key(name): value for name, value in given.items()}
    if len(fields) < len(given):
        raise InputError("gives a key twice")
    return {name: value for name, value in fields.items() if value is not None}


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int) or not plain(quoted(value)):
        raise InputError(f"should be a name, not {quoted(value)}")
    plain(text := str(value) if isinstance(value, str) else quoted(value))  # for its limit
    return text.strip()


def _wanted(fields: Unit) -> _Wanted:
    with under("unit"):
        if "unit" not in fields:
            raise InputError("is missing")
        name = _text(fields["unit"])
    with under("catalogue"):
        catalogue = _text(fields["catalogue"]) if "catalogue" in fields else ""
    with under("size"):
        size = whole(fields["size"], 1, limits.MODELS) if "size" in fields else None
    with under("loadout"):
        loadout = tuple(_loadout(fields.get("loadout", [])))
    return _Wanted(name, catalogue, Order(size, loadout))


def _loadout(given: object) -> Iterator[tuple[str, int | None]]:
    items = given if isinstance(given, list | tuple) else [given]
    if len(items) > limits.LIST_LENGTH:
        raise InputError(f"has more than {limits.LIST_LENGTH} items")
    for item in items:
        if isinstance(item, Mapping):
            yield from ((_text(name), whole(n, 1, limits.MODELS)) for name, n in item.items())
        elif match := _COUNTED.fullmatch(_text(item)):
            yield match[2] or match[3], whole(match[1] or match[4], 1, limits.MODELS)
        else:
            yield _text(item), None


def _leaders(given: object) -> list[_Wanted]:
    items = given if isinstance(given, list | tuple) else [] if given is None else [given]
    if len(items) > _MOST_LEADERS:
        raise InputError(f"lists more than {_MOST_LEADERS} leaders")
    leaders = []
    for item in items:
        fields = _keyed(item) if isinstance(item, Mapping) else {"unit": item}
        allowed = ("unit", "catalogue", "size", "loadout")
        for name in fields.keys() - allowed:
            raise InputError(unknown("key", name, allowed), place=(name,))
        leaders.append(_wanted(fields))
    return leaders


def _found(source: Source, wanted: _Wanted, leaders: list[_Wanted]) -> Unit:
    offer = _offer(source, wanted, "")
    sheets: list[Sheet] = []
    for leader in leaders:
        with _at("leader"):
            sheets.append(sheet_of(_offer(source, leader, offer.catalogue), leader.order))
    return made(offer, wanted.order, sheets)


def _offer(source: Source, wanted: _Wanted, near: str) -> Offer:
    """The one unit that is meant. A leader is looked for first in its unit's catalogue."""
    with _at("unit"):
        try:
            found = called(wanted.name, source.offers, lambda offer: offer.name)
        except InputError as error:
            raise InputError("; ".join([error.cause, *source.problems[:2]])) from None
    if wanted.catalogue:
        exact = [offer for offer in found if key(offer.catalogue) == key(wanted.catalogue)]
        within = exact or [x for x in found if key(wanted.catalogue) in key(x.catalogue)]
        if not within:
            cause = unknown_name("catalogue", wanted.catalogue, (x.catalogue for x in found))
            raise InputError(cause, place=("catalogue",))
        found = within
    found = [offer for offer in found if offer.catalogue == near] or found
    if len(found) > 1:
        units = [made(offer, Order()) for offer in found]
        if not all(alike(unit, units[0]) for unit in units):
            choices = ", ".join(f"{quoted(x.name)} of {quoted(x.catalogue)}" for x in found[:20])
            cause = f"{quoted(wanted.name)} may be {choices}; give the full name, or a `catalogue`"
            raise InputError(cause, place=("unit",))
    return found[0]


def with_own_keys(found: Unit, own: Unit) -> Unit:
    """The user's lists add to the unit's, and the user's other keys replace the unit's."""
    merged = found | own
    for name, value in own.items():
        if isinstance(found.get(name), list):
            items = list(value) if isinstance(value, list | tuple) else [value]
            # The user's names go first, so that an error gives their true positions.
            merged[name] = (
                found[name] + items if name in ("weapons", "models") else items + found[name]
            )
        elif isinstance(found.get(name), dict) and isinstance(value, Mapping):
            merged[name] = found[name] | _keyed(value)
    return merged
