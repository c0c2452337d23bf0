"""The two ways to solve a scenario, behind one face."""

from typing import Any, cast

from mathhammer.effects.game import Game, Solver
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

    def attacker_losses(battle: Any) -> Weights[int] | None:
        losses = [run.outcomes(records.unrecorded(plan)) for plan in game.attacker_losses(battle)]
        slain = (mapped(outcomes, lambda outcome: outcome.models_slain) for outcomes in losses)
        return summed(*slain) if losses else None

    return Solver(
        outcomes=lambda battle: records.outcomes(game.plan(battle)),
        measure=lambda battle, measure: run.counted(records.unrecorded(game.plan(battle)), measure),
        attacker_losses=attacker_losses,
    )
