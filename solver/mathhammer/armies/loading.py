"""`load_units`: a source's units in the form that scenarios take."""

import copy
import os
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from mathhammer.armies import store
from mathhammer.armies.catalogues import Formation
from mathhammer.armies.names import key, same, stems, unknown_name, untagged
from mathhammer.armies.sheets import Order, Sheet, Unit
from mathhammer.armies.sources import Offer, Source
from mathhammer.collector import collector_paused
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, TooLargeError, printable, quoted
from mathhammer.games import find_game, game_ids

_CLOCK_TICK = 50_000_000  # ns; two changes to a file this close may leave it the same times
_POINTS_PLACES = 9  # so that costs of 0.1 and 0.2 add up to 0.3
_Named = TypeVar("_Named")


class ArmyWarning(UserWarning):
    """Part of a source could not be read."""


class Units(list[Unit]):
    """A list of units, with the `problems` of the source as a whole."""

    def __init__(self, units: Iterable[Unit] = (), problems: Iterable[str] = ()) -> None:
        super().__init__(units)
        self.problems = list(problems)


def load_units(
    path: str | os.PathLike[str],
    name: str | None = None,
    *,
    game: str | None = None,
    catalogues: str | os.PathLike[str] | None = None,
) -> Units:
    """The units of a catalogue, roster, export, spreadsheet or folder, or those called `name`.

    `path` may be a game's id, for the data that `mathhammer data get` downloaded. `game` is needed
    only for some spreadsheets, and `catalogues` is a further folder in which to find linked files.
    What could not be read is in the list's `problems`, and gives an `ArmyWarning`.
    """
    units = read_units(path, name, game=game, catalogues=catalogues)
    if units.problems:
        more = f"; and {len(units.problems) - 5} more" if len(units.problems) > 5 else ""
        message = f"{os.fsdecode(path)}: {'; '.join(units.problems[:5])}{more}"
        warnings.warn(printable(message), ArmyWarning, stacklevel=2)
    return units


def read_units(path: object, name: object, *, game: str | None, catalogues: object) -> Units:
    folder = None if catalogues is None else located(catalogues)
    if folder is not None and not folder.is_dir():
        raise InputError("should be a folder", place=("catalogues",))
    opener = Opener(
        located(path), None if game is None else find_game(find_game(game).origin), folder
    )
    with collector_paused(), closing(opener):
        units = Units(*opener.remembered("all", _everything))
    if name is None:
        return units
    if not isinstance(name, str):
        raise InputError(f"should be text, not {quoted(name)}", place=("name",))
    found = called(name, units, lambda unit: unit["name"])
    others = tuple(f"{unit['name']}: " for unit in units if unit["name"] != found[0]["name"])
    return Units(found, (text for text in units.problems if not text.startswith(others)))


def located(path: object, folder: Path = Path()) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fsdecode(path):
        raise InputError(f"should be the path of a file or a folder, not {quoted(path)}")
    found = folder / os.path.expanduser(os.fsdecode(path))
    if os.path.exists(found):
        return found
    if path not in game_ids():
        raise InputError("there is no such file or folder", file=str(found))
    return downloaded(str(path))


def downloaded(game_id: str) -> Path:
    if not store.data_folder(game_id).is_dir():
        raise InputError(f"give a `source`, or first run `mathhammer data get {game_id}`")
    return store.data_folder(game_id)


class Opener:
    """Opens a source only for an answer that the cache does not have."""

    def __init__(self, path: Path, game: Game[Any] | None, catalogues: Path | None) -> None:
        self._path, self._game, self._catalogues = path, game, catalogues
        self._source: Source | None = None
        self._opened_at = 0

    def remembered(self, question: object, answer: Callable[[Source], Any]) -> Any:
        path = self._path.absolute()
        catalogues = self._catalogues and str(self._catalogues.absolute())
        request = [str(path), self._game and self._game.id, catalogues, question]
        if (kept := store.recalled(request, path)) is not None:
            return kept
        with collector_paused():  # a catalogue is half a million objects
            if self._source is None:
                self._opened_at = time.time_ns()
                self._source = Source(self._path, self._game, self._catalogues)
            found = answer(self._source)
        folders = [folder.absolute() for folder in self._source.searched]
        if store.last_change(path, folders) < self._opened_at - _CLOCK_TICK:
            packages = {name for offer in self._source.offers for name in offer.game.packages}
            store.keep(request, found, path, folders, sorted(packages))
        return found

    def close(self) -> None:
        if self._source is not None:
            self._source.close()
            self._source = None


def _everything(source: Source) -> tuple[list[Unit], list[str]]:
    units, problems = [], list(source.problems)
    faults: list[InputError] = []
    twins: dict[str, list[Unit]] = {}
    for offer in source.offers:
        try:
            unit = made(offer, Order())
        except Formation:
            continue
        except InputError as error:
            faults.append(error)
            unit = _framed(offer, None, {"problems": [error.cause]})
        if offer.twin_key:
            if any(alike(unit, twin) for twin in twins.setdefault(offer.twin_key, [])):
                continue
            twins[offer.twin_key].append(unit)
        units.append(unit)
        if unit["target"] is None and not unit["attacker"]["weapons"]:
            problems += [f"{unit['name']}: {problem}" for problem in unit["problems"]]
    if problems and not any(unit["target"] or unit["attacker"]["weapons"] for unit in units):
        kind = TooLargeError if any(isinstance(x, TooLargeError) for x in faults) else InputError
        raise kind(f"no unit can be read: {'; '.join(problems[:5])}", file=str(source.path))
    return units, problems


def alike(one: Unit, other: Unit) -> bool:
    return all(one[part] == other[part] for part in ("game", "points", "attacker", "target"))


def sheet_of(offer: Offer, order: Order) -> Sheet:
    if isinstance(offer.unit, dict):
        raise InputError("a spreadsheet's unit takes no `loadout` or `leader`, and is no leader")
    sheet = offer.unit[0].sheet(order)
    sheet.name = offer.name
    sheet.preferred += [name for name, _ in order.loadout]
    return sheet


def made(offer: Offer, order: Order, leaders: Sequence[Sheet] = ()) -> Unit:
    if isinstance(offer.unit, dict) and not order.loadout and not leaders:
        return _resized(offer, offer.unit, order.size)
    sheet = sheet_of(offer, order)
    assert not isinstance(offer.unit, dict)
    costs = [found.points for found in (sheet, *leaders)]
    points = None if None in costs else sum(cost or 0 for cost in costs)
    return _framed(offer, points, offer.unit[1].unit(sheet, leaders))


def _resized(offer: Offer, row: Unit, size: int | None) -> Unit:
    """A spreadsheet's points are for the count that it gives, and no other."""
    unit, points = copy.deepcopy(row), row["points"]
    if size is not None:
        sides = unit["attacker"]["weapons"], (unit["target"] or {}).get("models", [])
        counts = {part["count"] for parts in sides for part in parts}
        if max(map(len, sides)) > 1:
            raise InputError("is for a spreadsheet's unit of one row", place=("size",))
        for part in (*sides[0], *sides[1]):
            part["count"] = size
        if len(counts) > 1:
            note = f"`size` gives each of the {size} models of {offer.name} a copy of its weapon."
            unit["attacker"]["notes"] = [*unit["attacker"].get("notes", ()), note]
        points = points if counts == {size} else None
    return _framed(offer, points, unit)


def _framed(offer: Offer, points: float | None, parts: Unit) -> Unit:
    points = points and round(points, _POINTS_PLACES)
    return {
        "name": offer.name,
        "game": offer.game.id,
        "points": int(points) if points is not None and points == int(points) else points,
        "attacker": parts.get("attacker") or {"name": offer.name[:300], "weapons": []},
        "target": parts.get("target"),
        "options": parts.get("options", []),
        "catalogue": offer.catalogue,
        "problems": parts["problems"],
    }


def called(name: str, things: Sequence[_Named], name_of: Callable[[_Named], str]) -> list[_Named]:
    """The things with this name; failing that, with it but for a plural, `Squad` or a tag."""

    def bare(text: str) -> list[str]:
        return [stem for stem in stems(untagged(text)) if stem != "squad"]

    tests: list[Callable[[str], bool]] = [
        lambda other: key(other) == key(name),
        lambda other: same(untagged(other), name),
        lambda other: bare(other) == bare(name),
    ]
    for test in tests:
        if found := [thing for thing in things if test(name_of(thing))]:
            return found
    raise InputError(unknown_name("unit", name, map(name_of, things)))
