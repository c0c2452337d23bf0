"""Declaring a game that is made from another."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from functools import partial
from typing import Any, TypeAlias, TypeVar

from mathhammer.effects.game import Game
from mathhammer.effects.vocabulary import WoundChart
from mathhammer.errors import InputError, quoted
from mathhammer.games import declare, find_game, is_installed, portable
from mathhammer.house.changes import Changes, changed_game
from mathhammer.house.recipes import Recipe
from mathhammer.places import under
from mathhammer.scenario.fields import names_in, text
from mathhammer.scenario.house_rules import named, read_meaning
from mathhammer.text import name_key

T = TypeVar("T")
_Meaning: TypeAlias = str | Sequence[str] | Mapping[str, Any] | Callable[..., Any]

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,59}")


def derive(
    id: str,
    base: str | Game[Any],
    *,
    title: str | None = None,
    add: Mapping[str, _Meaning] | None = None,
    replace: Mapping[str, _Meaning] | None = None,
    remove: Collection[str] = (),
    always: Collection[str] = (),
    conditions: Mapping[str, Callable[..., object]] | None = None,
    wound_chart: WoundChart | None = None,
    register: bool = True,
) -> Game[Any]:
    """Declares the game `id`: the game `base`, which does not change, with house rules.

    `add` and `replace` map a rule's name to the rules that it stands for, or to a function of the
    values in the name that returns them. `remove` names rules that the game does not have, and
    `always` lists those that hold in every scenario. `conditions` maps a name to a test of an
    attack's facts. `wound_chart` takes Strength and Toughness, and gives the roll needed or None.

    The id then works wherever a game's does, until it is declared again. A package gives
    `register=False`, and names the game that is returned in its entry point.

    >>> from mathhammer import Attacker, Weapon, solve
    >>> derive("club", "wh40k-10", add={"Venom X+": ["Critical Wounds X+", "Lethal Hits"]})
    <Game club: Warhammer 40,000, 10th edition, with house rules>
    >>> fangs = Attacker(weapons=[Weapon(attacks=1, skill=4, strength=1, rules=["Venom 4+"])])
    >>> solve({"game": "club", "attacker": fangs, "target": "marine"}).wounds[1]  # 1/6 + 2/6 * 1/2
    Fraction(1, 3)
    """
    with under("id"):
        if not isinstance(id, str) or not _ID.fullmatch(id):
            raise InputError(f"should be letters, digits and hyphens, not {quoted(id)}")
        if register and is_installed(id):
            raise InputError(
                f"{quoted(id)} is an installed game, which never changes; choose another id "
                "(the package that installs it gives `register=False`)"
            )
    with under("base"):
        parent = base if isinstance(base, Game) else find_game(base)
        if name_key(parent.id) == name_key(id):
            raise InputError("is the game itself; choose another id")
    usual = parent.title if parent.base else f"{parent.title}, with house rules"
    changes = Changes(
        id,
        portable(parent),
        _argument("title", text, title or usual),
        _argument("add", _meanings, add),
        _argument("replace", _meanings, replace),
        _argument("remove", _names, remove),
        _argument("always", _names, always),
        _argument("conditions", lambda given: dict(named(given or {})), conditions),
        wound_chart,
    )
    game = Recipe(partial(changed_game, changes))()
    if register:
        declare(game)
    return game


def _argument(name: str, read: Callable[[Any], T], value: object) -> T:
    with under(name):
        return read(value)


def _names(data: object) -> list[tuple[int, str]]:
    return names_in(sorted(data, key=str) if isinstance(data, Set) else data)


def _meanings(data: object) -> dict[str, Any]:
    meanings: dict[str, Any] = {}
    for name, given in named({} if data is None else data):
        meanings[name] = given if callable(given) else _argument(name, read_meaning, given)
    return meanings
