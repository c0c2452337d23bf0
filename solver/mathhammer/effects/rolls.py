"""Finding a game's dice procedure by its name."""

import re
from typing import Any

from mathhammer.effects.game import Game
from mathhammer.effects.procedures import Procedure
from mathhammer.errors import InputError, unknown
from mathhammer.text import name_key, word


def find_procedure(game: Game[Any], name: object) -> tuple[Procedure, str]:
    """The procedure, and any value that is printed after its name, as in `Battlesmith (4+)`."""
    by_key = {name_key(x): each for each in reversed(game.procedures) for x in each.names}
    typed = word(name)
    valued = re.fullmatch(r"(\D+?)[\s(]*(-?[0-9]*d?[0-9][0-9d+\s-]*)[\s)\]]*", typed)
    if name_key(typed) in by_key:
        return by_key[name_key(typed)], ""
    if valued and name_key(valued[1]) in by_key:
        return by_key[name_key(valued[1])], valued[2].strip()
    known = [spelling for procedure in game.procedures for spelling in procedure.names]
    raise InputError(
        f"{unknown('roll', name, known)} (`mathhammer roll {game.id}` lists the rolls)"
    )
