"""The games: those found through the `mathhammer.games` entry point, and those declared since."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import EntryPoint, distributions, entry_points
from typing import Any

from mathhammer.effects.game import Game
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.text import name_key

_OURS = "mathhammer"
_GROUP = "mathhammer.games"
_IMPORTED: dict[str, Game[Any]] = {}  # by id
_DECLARED: dict[str, Game[Any]] = {}  # by `name_key`, as the installed are


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


@cache
def _ours() -> dict[str, EntryPoint]:
    """Our own games, which are found without reading every installed package's list."""
    found = (point for package in distributions(name=_OURS) for point in package.entry_points)
    return {name_key(point.name): point for point in reversed([*found]) if point.group == _GROUP}


@cache
def _installed() -> dict[str, EntryPoint]:
    """No other package takes the place of a game of ours."""
    found = entry_points(group=_GROUP)
    return {name_key(point.name): point for point in reversed([*found])} | _ours()


def game_ids() -> list[str]:
    """The ids of the installed games."""
    return sorted(point.name for point in _installed().values())


def usable_games() -> list[Game[Any]]:
    """The installed games, but for any whose package is broken."""
    games = []
    for game_id in game_ids():
        with suppress(InputError):
            games.append(find_game(game_id))
    return games


def find_game(game_id: object) -> Game[Any]:
    """The game with this id, whose package is imported when it is first asked for."""
    if isinstance(game_id, str):
        if game_id in _IMPORTED:
            return _IMPORTED[game_id]
        key = name_key(game_id)
        if point := _ours().get(key) or _installed().get(key):
            return _IMPORTED.get(point.name) or _IMPORTED.setdefault(point.name, _loaded(point))
        if key in _DECLARED:
            return _DECLARED[key]
    known = [*game_ids(), *(game.id for game in list(_DECLARED.values()))]
    if isinstance(game_id, str) and len(editions := [x for x in known if key in name_key(x)]) > 1:
        raise InputError(f"unknown game {quoted(game_id)}; choose from {', '.join(editions)}")
    raise InputError(unknown("game", game_id, known))


def is_installed(game_id: str) -> bool:
    return name_key(game_id) in _installed()


def declared_game(game_id: str) -> Game[Any] | None:
    return _DECLARED.get(name_key(game_id))


def declare(game: Game[Any]) -> None:
    """Makes a game known by its id in this process, in place of any that was declared with it."""
    _DECLARED[name_key(game.id)] = game


def portable(game: Game[Any]) -> Callable[[], Game[Any]]:
    """Something that pickles, and gives the game in any process."""
    if game.remake is None or _IMPORTED.get(game.id) is game:
        return partial(find_game, game.id)
    return game.remake


def _loaded(point: EntryPoint) -> Game[Any]:
    broken = f"the game {quoted(point.name)} of the package {quoted(_package(point))} is broken"
    try:
        game = point.load()
    except (Exception, SystemExit) as error:
        if _package(point) == _OURS:
            raise
        raise InputError(f"{broken}: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game):
        raise InputError(f"{broken}: {point.value} is not a game")
    if game.id != point.name:
        raise InputError(f"{broken}: {point.value} has the id {quoted(game.id)}")
    return game
