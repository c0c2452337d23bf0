"""Checks of the range of each value that a roll or a rule takes, and of its usual value."""

from typing import NamedTuple, get_args

import pytest

from mathhammer import InputError, solve
from mathhammer.games import find_game


class Value(NamedTuple):
    """`usual` stands where a roll does not need the value, and it is left out."""

    lowest: int
    highest: int
    usual: int | None = None


OFF, ON = Value(0, 1, False), Value(0, 1, True)
COUNT, SAVE, BONUS = Value(1, 100, 1), Value(2, 6), Value(0, 10, 0)
IN_EVERY_GAME = {
    "modifier": Value(-12, 12, 0),
    "turns": Value(1, 20, 1),
    "hit_faces": Value(0, 6, 2),
    **dict.fromkeys(("save", "invulnerable", "feel_no_pain"), SAVE),
}


def check_range(read, lowest, highest):
    """Both ends are accepted, and the next number past either is refused."""
    for edge, past in ((lowest, lowest - 1), (highest, highest + 1)):
        read(edge)
        with pytest.raises(InputError):
            read(past)


def check_rolls(game, values):
    """`values` is by name, or by roll and name. One that is not in it is a switch that is off."""
    known, seen = IN_EVERY_GAME | values, set()
    for procedure in find_game(game).procedures:
        for name, parameter in procedure.parameters.items():
            if name in ("distance", "damage"):
                continue
            key = (procedure.names[0], name) if (procedure.names[0], name) in known else name
            seen.add(key)
            expected = known.get(key, OFF)
            check_range(get_args(parameter.annotation)[1], expected.lowest, expected.highest)
            assert parameter.default in (parameter.empty, expected.usual), (procedure.names, name)
    assert seen >= set(values)


def check_rule(game, template, lowest, highest):
    """`template` has `{}` for the value. A number that is too high is told the whole range."""
    rulebook = find_game(game).rulebook
    check_range(lambda value: rulebook.read(template.format(value)), lowest, highest)
    with pytest.raises(InputError, match=rf"from {lowest}\+? to {highest}\b"):
        rulebook.read(template.format(highest + 1))


def standard_target(game, name, *keys):
    """These fields of the one model group of a standard target, as a scenario understands it."""
    weapon = {"attacks": 1, "skill": 4, "strength": 4}
    scenario = {"game": game, "attacker": {"weapons": [weapon]}, "target": name}
    (group,) = solve(scenario).to_dict()["scenario"]["target"]["models"]
    return tuple(({"count": 1} | group).get(key) for key in keys)
