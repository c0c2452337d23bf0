"""The functions that users call."""

import os
from collections.abc import Mapping
from typing import Any

from mathhammer.document import Contents
from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.rolls import find_procedure
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.games import find_game
from mathhammer.methods import METHODS, solver_for
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import ratio
from mathhammer.probability.weights import Weights, gathered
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
    slain, lost, happened, destroyed = _marginals(outcomes)
    total = sum(slain.values())
    distributions = {
        "models_slain": Distribution._of(slain, total, "models_slain"),
        "wounds_lost": Distribution._of(lost, total, "wounds_lost"),
    }
    if losses is not None:
        distributions["attacker_models_slain"] = Distribution(losses, "attacker_models_slain")
    contents = Contents(
        game=game.id,
        distributions=distributions,
        chance_destroyed=ratio(destroyed, total),
        events={event: ratio(happened.get(event, 0), total) for event in game.events(battle)},
        assumptions=tuple(dict.fromkeys(game.assumptions(battle))),
        ignored=tuple(scenario._spec.abilities()),
        error_bound=game.error_bound(battle),
    )
    return Result(contents, scenario, method)


def _marginals(
    outcomes: Weights[Outcome],
) -> tuple[dict[int, int], dict[int, int], dict[str, int], int]:
    """The weights of the models slain, of the wounds lost, of each event, and of destruction."""
    slain: dict[int, int] = {}
    lost: dict[int, int] = {}
    together: dict[frozenset[str], int] = {}
    destroyed = 0
    for (models, wounds, is_destroyed, events), weight in outcomes.items():
        slain[models] = slain[models] + weight if models in slain else weight
        lost[wounds] = lost[wounds] + weight if wounds in lost else weight
        if events:
            together[events] = together.get(events, 0) + weight
        if is_destroyed:
            destroyed += weight
    happened = gathered([(event, w) for events, w in together.items() for event in events])
    return slain, lost, happened, destroyed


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
