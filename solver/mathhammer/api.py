"""The functions that users call."""

import os
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from mathhammer.document import Contents
from mathhammer.effects.rolls import find_procedure
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.games import find_game
from mathhammer.methods import METHODS, solver_for
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import ratio
from mathhammer.probability.weights import mapped
from mathhammer.result import Result
from mathhammer.scenario.scenario import Scenario


def solve(
    scenario: Scenario | Mapping[str, Any] | str | os.PathLike[str], method: str = "convolve"
) -> Result:
    """The exact odds of a scenario, given as a mapping, a file's path or a `Scenario`.

    `method="enumerate"` gets the same fractions by brute force, for small scenarios. Bad input
    raises `InputError`, and input past a limit raises `TooLargeError`.

    >>> bolter = {"attacks": 1, "skill": "3+", "strength": 4}
    >>> marine = {"toughness": 4, "save": "3+", "wounds": 1}
    >>> sides = {"attacker": {"weapons": [bolter]}, "target": {"models": [marine]}}
    >>> solve({"game": "wh40k-10", **sides}).chance_destroyed  # 2/3 hit, 1/2 wound, 1/3 unsaved
    Fraction(1, 9)
    """
    if isinstance(scenario, Mapping):
        scenario = Scenario.from_dict(scenario)
    elif isinstance(scenario, str | os.PathLike):
        scenario = Scenario.from_file(scenario)
    elif not isinstance(scenario, Scenario):
        raise InputError(f"a scenario is a mapping, a path or a Scenario, not {quoted(scenario)}")
    if not isinstance(method, str):
        raise InputError(unknown("method", method, METHODS))
    game, battle = scenario._game, scenario._battle
    solver = solver_for(game, method)
    with scenario._locating_errors():
        outcomes = solver.outcomes(battle)
        losses = solver.attacker_losses(battle)
    total = sum(outcomes.values())
    destroyed = sum([weight for outcome, weight in outcomes.items() if outcome.destroyed])
    events = game.events(battle)
    together = mapped(outcomes, attrgetter("events")).items() if events else ()
    distributions = {
        "models_slain": Distribution(mapped(outcomes, attrgetter("models_slain"))),
        "wounds_lost": Distribution(mapped(outcomes, attrgetter("wounds_lost"))),
    }
    if losses is not None:
        distributions["attacker_models_slain"] = Distribution(losses)
    contents = Contents(
        game=game.id,
        distributions=distributions,
        chance_destroyed=ratio(destroyed, total),
        events={e: ratio(sum([w for some, w in together if e in some]), total) for e in events},
        assumptions=tuple(dict.fromkeys(game.assumptions(battle))),
        ignored=tuple(scenario._spec.abilities()),
        error_bound=game.error_bound(battle),
    )
    return Result(contents, scenario, method)


def roll(game: str, name: str, **values: object) -> Distribution:
    """The distribution of one of a game's dice procedures. A test gives 1 for a pass, 0 if not.

    >>> roll("wh40k-10", "charge").at_least(9)
    Fraction(5, 18)
    >>> roll("wh40k-10", "Battle-shock", leadership="6+")[1]
    Fraction(13, 18)
    """
    procedure, printed = find_procedure(find_game(game), name)
    return Distribution(procedure(values, printed))


def list_rules(game: str) -> list[dict[str, str]]:
    """A game's rules, each as its `name`, `kind` and `summary`.

    The kind is `attack` (it changes an attack's odds), `roll` (a dice procedure of its own) or
    `none`.
    """
    rules = find_game(game).rulebook.rules
    return [{"name": rule.name, "kind": rule.kind, "summary": rule.summary} for rule in rules]
