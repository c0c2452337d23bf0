"""The two ways to solve a scenario, behind one face."""

from typing import Any, cast

from mathhammer.collector import collector_paused
from mathhammer.effects.game import Game, Solver
from mathhammer.engine import losses, records, run
from mathhammer.errors import InputError, unknown

METHODS = ("convolve", "enumerate")


def solver_for(game: Game[Any], method: str) -> Solver[Any]:
    if method == "enumerate":
        playthrough = game.part("playthrough")  # which shares only the effects with its plans
        assert playthrough is not None
        outcomes, measure, attacker_losses = cast(Solver[Any], playthrough.PLAYTHROUGH)
        paused = collector_paused()  # its worlds are many small tuples
        return Solver(paused(outcomes), paused(measure), paused(attacker_losses))
    if method != "convolve":
        raise InputError(unknown("method", method, METHODS))
    return Solver(
        outcomes=lambda battle: records.outcomes(game.plan(battle)),
        measure=lambda battle, measure: run.counted(records.unrecorded(game.plan(battle)), measure),
        attacker_losses=lambda battle: losses.models_lost(game.attacker_losses(battle)),
    )
