"""The tests' drawn scenarios, grown to anything from an army's size to near the limits."""

import sys
from contextlib import suppress
from copy import deepcopy
from functools import cache
from importlib import import_module
from math import exp, log
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from mathhammer import InputError, Scenario
from mathhammer.games import game_ids

_STAGES = ("hits", "wounds", "unsaved_wounds", "damage", "damage")


class Scale(NamedTuple):
    """The most of each."""

    copies: int
    attacks: int
    weapons: int  # more than were drawn
    units: int
    models: int
    vehicles: int
    wounds: int  # times those drawn
    dice: tuple[str, ...]


SKIRMISH = Scale(20, 2, 1, 2, 20, 3, 1, ())
ARMY = Scale(20, 4, 3, 2, 20, 3, 1, ("D3", "D6"))
BIG = Scale(100, 8, 10, 5, 60, 10, 2, ("D3", "D6", "2D6", "D6+6"))
HUGE = Scale(1000, 20, 10, 40, 250, 50, 6, ("D3", "D6", "2D6", "D6+6", "4D10", "20D20"))
SCALES = (ARMY, ARMY, BIG, BIG, HUGE)


@cache
def _drawing(game: str) -> Any:
    sys.path.append(str(Path(__file__).resolve().parents[2] / "tests"))
    return import_module("drawing").Drawing(game, Random())


def drawn(seed: int, scales: tuple[Scale, ...] = SCALES) -> tuple[dict[str, Any], str | None]:
    """A scenario that is within the limits on fields, and the stage to ask of it, if any."""
    games = sorted(game_ids())
    drawing = _drawing(games[seed % len(games)])
    drawing.random = random = Random(seed)
    while True:
        scenario = deepcopy(drawing.scenario(random.choice(drawing.rules)))
        scale = random.choice(scales)
        _grow_attackers(scenario, scale, random)
        _grow_target(scenario["target"]["models"], scale, random)
        with suppress(InputError):
            Scenario.from_dict(scenario)
            return scenario, random.choice([None] * 6 + [*_STAGES])


def _up_to(most: int, random: Random) -> int:
    """Each order of magnitude is as likely as another."""
    return int(exp(random.uniform(0, log(most + 1))))


def _grow_attackers(scenario: dict[str, Any], scale: Scale, random: Random) -> None:
    for unit in scenario["attackers"]:
        weapons = unit["weapons"] = [deepcopy(weapon) for weapon in unit["weapons"]]
        for _ in range(_up_to(scale.weapons, random) if random.random() < 0.4 else 0):
            weapons.append(weapon := deepcopy(random.choice(weapons)))
            if isinstance(weapon["strength"], int):
                weapon["strength"] = random.randint(4, 10)
        for weapon in weapons:
            if isinstance(weapon["strength"], int):
                weapon["count"] = _up_to(scale.copies, random)
            if "attacks" in weapon and random.random() < 0.6:
                weapon["attacks"] = random.choice(
                    [_up_to(scale.attacks, random)] * 3 + [*scale.dice]
                )
            if "damage" in weapon and random.random() < 0.4:
                weapon["damage"] = random.choice([1, 2, 3, *scale.dice])
    if random.random() < 0.25:
        scenario["attackers"] = list(
            map(deepcopy, scenario["attackers"] * _up_to(scale.units, random))
        )


def _grow_target(groups: list[dict[str, Any]], scale: Scale, random: Random) -> None:
    for group in groups:
        if "wounds" not in group:
            group["count"] = _up_to(scale.vehicles, random)
        elif not group.get("character") or random.random() < 0.1:
            group["count"] = _up_to(scale.models, random)
        most = scale.wounds if group["count"] > 1 else 4 * scale.wounds
        group["wounds" if "wounds" in group else "hull_points"] *= _up_to(most, random)
