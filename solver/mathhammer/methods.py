"""The two ways to solve a scenario, behind one face."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, cast

from mathhammer.effects.game import Game, Solver
from mathhammer.effects.steps import Plan
from mathhammer.engine import records, run
from mathhammer.errors import InputError, unknown
from mathhammer.probability.weights import Weights, mapped, summed

METHODS = ("convolve", "enumerate")


def solver_for(game: Game[Any], method: str) -> Solver[Any]:
    if method == "enumerate":
        playthrough = game.part("playthrough")  # which shares only the effects with its plans
        assert playthrough is not None
        return cast(Solver[Any], playthrough.PLAYTHROUGH)
    if method != "convolve":
        raise InputError(unknown("method", method, METHODS))
    return Solver(
        outcomes=lambda battle: records.outcomes(game.plan(battle)),
        measure=lambda battle, measure: run.counted(records.unrecorded(game.plan(battle)), measure),
        attacker_losses=lambda battle: _models_lost(game.attacker_losses(battle)),
    )


def _models_lost(plans: Sequence[Plan]) -> Weights[int] | None:
    if not plans:
        return None
    losses = (run.outcomes(records.unrecorded(plan)) for plan in plans)
    return summed(*(mapped(outcomes, attrgetter("models_slain")) for outcomes in losses))
