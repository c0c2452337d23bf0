"""Running a whole plan: for its outcomes, or for a measure that is counted on the way."""

from collections.abc import Sequence
from operator import itemgetter

from flint import fmpz_poly

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import NO_USES, Change, Plan, Stage
from mathhammer.engine import blind
from mathhammer.engine.budget import Budget
from mathhammer.engine.cost import work_of_change
from mathhammer.engine.method import methods
from mathhammer.engine.outlook import Size
from mathhammer.engine.stage import Chances, run_change, run_stage
from mathhammer.probability.polynomials import Series
from mathhammer.probability.weights import Weights, gathered


def outcomes(plan: Plan, budget: Budget | None = None) -> Weights[Outcome]:
    chances = _run(plan, plan.stages, budget or Budget(plan, None))
    states = map(itemgetter(0), chances.weights)
    return gathered(zip(map(plan.outcome, states), chances.weights.values(), strict=True))


def counted(plan: Plan, measure: str) -> Weights[int]:
    """The distribution of a measure.

    The definition runs the chain with polynomials for weights. From the stage after which the
    target's state has no bearing on the count, the shortcut only multiplies generating functions.
    """
    budget = Budget(plan, measure)
    ending = blind.ending(plan, measure, budget)
    chances = _run(plan, plan.stages[: len(plan.stages) - len(ending)], budget)
    before = {p: Series(weight, chances.denominator) for p, weight in chances.weights.items()}
    weights = blind.counted(ending, before).numerator.coeffs()
    return {count: weight for count, weight in enumerate(weights) if weight}


def _run(plan: Plan, stages: Sequence[Stage | Change], budget: Budget) -> Chances:
    measure = budget.measure
    chances = Chances({(plan.start, NO_USES): 1 if measure is None else fmpz_poly([1])}, 1)
    for done, stage in enumerate(stages, start=1):
        if isinstance(stage, Change):
            budget.spend(work_of_change(len(chances.weights)))
            chances = run_change(plan, stage, chances, measure)
            continue
        counts = None if measure is None else max(map(len, chances.weights.values()))
        size = Size(chances.denominator.bit_length(), counts)
        chosen = methods(plan, stage, chances.weights, size, measure)
        chances = run_stage(budget.afford(chosen, stages[done:]), chances, measure)
    return chances
