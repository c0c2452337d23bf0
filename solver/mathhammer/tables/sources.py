"""Rows and columns that come from catalogues and rosters."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mathhammer.armies.loading import located, read_units
from mathhammer.armies.named import KEYS, Finder, with_own_keys
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, printable, quoted
from mathhammer.places import under
from mathhammer.scenario.fields import text
from mathhammer.scenario.schema import keyed, read_phase
from mathhammer.tables.parts import listed

_Data = dict[str, Any]
_BESIDE_A_UNIT = ("game", "attacker", "target", "options", "catalogue", "problems")
_MOST_NAMED = 20


class Unit(NamedTuple):
    """One side of a scenario, written out."""

    data: _Data
    points: object = None
    one_of_many: bool = False  # so a fault in it must not lose the others


class Sources:
    def __init__(self, game: Game[Any], folder: Path, default: object) -> None:
        self._game, self._folder, self._default = game, folder, default
        self._finder = Finder(folder)
        self.files: set[str] = set()
        self._warnings: dict[str, None] = {}
        self.has_default = default is not None

    @property
    def warnings(self) -> list[str]:
        return list(map(printable, self._warnings))

    def units(self, entry: _Data, side: str) -> Iterator[Unit]:
        """What an entry stands for. Its own keys are added to each unit, as in a scenario."""
        if "units" in entry or (side == "attacker" and "each_weapon" in entry):
            yield from self._whole(dict(entry), side)
        elif "unit" in entry:
            unit = self._finder.unit({"source": self._default} | entry, self._game)
            own = {key: value for key, value in entry.items() if key not in KEYS}
            if source := entry.get("source", self._default):
                self._located(source)
            with under("unit"):
                yield self._one(unit, own, side)
        elif side in entry:  # as `load_units` gave it
            self._check_game(entry)
            own = {key: value for key, value in entry.items() if key not in _BESIDE_A_UNIT}
            with under(side):
                given = {"standard": entry[side]} if isinstance(entry[side], str) else entry[side]
                unit = entry | {side: given and keyed(given), "points": None}
            yield self._one(unit, own, side, one_of_many="options" in entry)
        else:
            yield Unit(entry)

    def _one(self, unit: _Data, own: _Data, side: str, *, one_of_many: bool = False) -> Unit:
        name, found = text(unit.get("name") or ""), unit[side]
        problems = (x if isinstance(x, str) else quoted(x) for x in listed(unit.get("problems")))
        self._warn(f"{name}: {problem}" for problem in problems)
        if not found and not one_of_many:
            raise InputError(f"{quoted(name)} cannot be a {side}")
        return Unit(with_own_keys({"name": name} | (found or {}), own), unit["points"], one_of_many)

    def _whole(self, own: _Data, side: str) -> Iterator[Unit]:
        key = "units" if "units" in own else "each_weapon"
        with under(key):
            units = self._read(own.pop(key))
        if "name" in own:
            raise InputError(f"cannot be given to every one of the `{key}`", place=("name",))
        if key == "each_weapon":
            units = list(each_weapon(units))
        with under("phase"):
            phase = read_phase(own["phase"]) if side == "attacker" and own.get("phase") else None
        lacking = []
        for unit in units:
            if unit["target"] if side == "target" else _is_armed(unit["attacker"], phase):
                yield self._one(unit, own, side, one_of_many=True)
            else:
                lacking.append(unit["name"])
        lack = "stat line" if side == "target" else f"{phase or ''} weapons".strip()
        if len(lacking) == len(units):
            raise InputError(f"has nothing with any {lack}", place=(key,))
        if lacking and key == "units":
            more = f" and {len(lacking) - _MOST_NAMED} more" * (len(lacking) > _MOST_NAMED)
            self._warn([f"Left out, with no {lack}: {', '.join(lacking[:_MOST_NAMED])}{more}."])

    def _read(self, source: object) -> list[_Data]:
        try:
            units = read_units(self._located(source), None, game=self._game.id, catalogues=None)
        except InputError as error:  # the table's own file and line are named by its reader
            raise type(error)(str(error)) from None
        self._warn(units.problems)
        for unit in units:
            self._check_game(unit)
        return units

    def _located(self, source: object) -> Path:
        path = located(source, self._folder)
        self.files.add(str(path.absolute()))
        return path

    def _check_game(self, unit: _Data) -> None:
        if unit.get("game") not in (None, self._game.id, self._game.origin):
            raise InputError(f"is of {quoted(unit['game'])}, but the table is of {self._game.id}")

    def _warn(self, sentences: Iterable[str]) -> None:
        self._warnings |= dict.fromkeys(sentences)


def _profiles(weapon: _Data) -> list[_Data]:
    """Each way that it can be fired, as a weapon of its own."""
    shared = {key: value for key, value in weapon.items() if key not in ("profiles", "profile")}
    return [
        with_own_keys(shared, mode)
        | {"name": _mode_name(weapon.get("name", ""), mode.get("name", ""))}
        for mode in weapon.get("profiles", [{}])
    ]


def _mode_name(weapon: str, mode: str) -> str:
    return f"{weapon} ({mode})" if weapon and mode and weapon not in mode else mode or weapon


def _is_armed(attacker: _Data, phase: str | None) -> bool:
    modes = [mode for weapon in attacker["weapons"] for mode in _profiles(weapon)]
    return any(phase in (None, "melee" if mode.get("melee") else "shooting") for mode in modes)


def each_weapon(units: Iterable[_Data]) -> Iterator[_Data]:
    """One copy of every weapon that the units have or may take, each as a unit; no two equal."""
    seen = set()
    for unit in units:
        for weapon in (*unit["attacker"]["weapons"], *unit["options"]):
            for mode in _profiles(weapon):
                one = {key: value for key, value in mode.items() if key not in ("count", "bearer")}
                if (said := json.dumps(one, sort_keys=True)) not in seen:
                    seen.add(said)
                    attacker = {"weapons": [one]}
                    yield {"name": one["name"], "points": None, "attacker": attacker, "options": []}
