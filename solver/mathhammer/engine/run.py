"""Running a whole plan: for its outcomes, or for a measure that is counted on the way."""

from collections.abc import Sequence
from operator import itemgetter

from flint import fmpz_poly

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import NO_USES, Change, Count, Land, Plan, Stage
from mathhammer.engine.budget import Budget
from mathhammer.engine.case import Case, cases
from mathhammer.engine.chain import Chain, Position
from mathhammer.engine.cost import Size, cost_of_counting, work_of_change, work_of_planning
from mathhammer.engine.fold import Fold, Spread
from mathhammer.engine.method import methods
from mathhammer.engine.stage import Chances, run_change, run_stage
from mathhammer.probability.polynomials import Ring, Series, added
from mathhammer.probability.weights import Weights, gathered

_RING = Ring()
_Blind = list[tuple[list[Position], Series]]
"""A stage that needs no chain: the measure's generating function from each set of positions."""


def outcomes(plan: Plan) -> Weights[Outcome]:
    chances = _run(plan, plan.stages, Budget(plan, None))
    states = map(itemgetter(0), chances.weights)
    return gathered(zip(map(plan.outcome, states), chances.weights.values(), strict=True))


def counted(plan: Plan, measure: str) -> Weights[int]:
    """The distribution of a measure.

    The definition runs the chain with polynomials for weights. From the stage after which the
    target's state has no bearing on the count, the shortcut only multiplies generating functions.
    """
    budget = Budget(plan, measure)
    blind = _blind_ending(plan, measure, budget)
    chances = _run(plan, plan.stages[: len(plan.stages) - len(blind)], budget)
    parts = {p: Series(weight, chances.denominator) for p, weight in chances.weights.items()}
    total = added(parts.values())
    for stage_functions in blind:
        if len(stage_functions) > 1:  # which only the first of them can have
            total = added(
                _RING.product(added(found), function)
                for starts, function in stage_functions
                if (found := [parts[position] for position in starts if position in parts])
            )
        elif stage_functions:
            total = _RING.product(total, stage_functions[0][1])
    return {powers[0]: weight for powers, weight in _RING.terms(total)}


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


def _blind_ending(plan: Plan, measure: str, budget: Budget) -> list[_Blind]:
    """As many of the last stages as need no chain."""
    positions: set[Position] = {(plan.start, NO_USES)}
    ending: list[_Blind] = []
    size = Size(0, 1)
    for stage in plan.stages:
        if isinstance(stage, Change):
            budget.spend(work_of_change(len(positions)))
            positions = {
                (after, spent) for state, spent in positions for after in stage.apply(state)
            }
            ending.append([])
            continue
        found = [(case, case.chain(plan, measure)) for case in cases(stage, positions)]
        positions = {position for case, chain in found for position in case.ends(chain)}
        if not all(_is_blind(case, chain) for case, chain in found):
            budget.spend(sum(work_of_planning(len(case.pairs), chain) for case, chain in found))
            ending = []
            continue
        costs = [cost_of_counting(case.pairs, chain, size) for case, chain in found]
        for cost in costs:
            budget.charge(cost)
        size = max(cost.size for cost in costs)
        blind = [(case.starts, _function(case, chain, measure)) for case, chain in found]
        if all(function == blind[0][1] for _, function in blind):
            ending.append(blind[:1])
        else:
            ending = [blind]  # it tells states apart, so the chain must be run right up to it
    return ending


def _is_blind(case: Case, chain: Chain) -> bool:
    """Whether what the case adds to the measure depends on nothing that is remembered."""
    remembered = case.in_chain.union(*{spent for _, spent in case.starts})
    if case.lasting() or any(graph.uses & remembered for _, graph in case.pairs):
        return False
    tokens = {land.token for _, graph in case.pairs for land in graph.landings}
    return all(chain.counts(token) is not None for token in tokens)


def _function(case: Case, chain: Chain, measure: str) -> Series:
    def leaf(node: Land) -> Series:
        counts = chain.counts(node.token)
        assert counts is not None
        return Series(fmpz_poly(counts), sum(counts))

    spread: Spread = {(NO_USES, None): _RING.one}
    for volley, graph in case.pairs:
        spread = Fold(graph, _RING, leaf, {Count(measure): _RING.variable(0)}).fire(volley, spread)
    return added(spread.values()).reduced()
