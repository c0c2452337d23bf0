"""The game played as players would, a die at a time. It shares only the effects with `plan`."""

from mathhammer.effects.game import Solver
from mathhammer.effects.outcomes import Outcome
from mathhammer.enumeration.worlds import Budget, Worlds
from mathhammer.probability.weights import Weights, summed
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.firers import at_risk
from mathhammer_rules.classic.playthrough import backfire
from mathhammer_rules.classic.playthrough.field import Field, Table
from mathhammer_rules.classic.playthrough.turn import Turn

_STEPS_PER_PAIR_OF_ATTACKS = 10


def _play(battle: Battle, measure: str | None) -> tuple[Field, Worlds[Table]]:
    each = [(x.weapon.count * x.attacks.highest, x.place) for u in battle.units for x in u.attacks]
    field, budget = Field(battle.groups, battle.style, measure), Budget(each)
    budget.foresee(_STEPS_PER_PAIR_OF_ATTACKS * sum(attacks for attacks, _ in each) ** 2)
    worlds = Worlds.at(field.start, budget)
    turns = [Turn(battle, unit, field, budget) for unit in battle.units]
    for turn in turns:
        worlds = turn.wounds_by_margin(turn.play(worlds))
    return field, worlds if measure else turns[-1].end_phase(worlds)


def _outcomes(battle: Battle) -> Weights[Outcome]:
    field, worlds = _play(battle, None)
    return worlds.weights(field.outcome)


def _measure(battle: Battle, measure: str) -> Weights[int]:
    return _play(battle, measure)[1].weights(lambda table: table.tally)


def _attacker_losses(battle: Battle) -> Weights[int] | None:
    each: list[Weights[int]] = []
    for unit in battle.units:
        for model, copies, models in at_risk(unit):
            each += [backfire.losses(battle, unit, model, copies)] * models
    return summed(*each) if each else None


PLAYTHROUGH = Solver(_outcomes, _measure, _attacker_losses)
