"""Counting a measure with no chain, in the last stages, where the target's state has no bearing."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from flint import fmpz_poly

from mathhammer.collector import collector_paused
from mathhammer.effects.steps import NO_USES, Change, Count, Land, Plan, Token, Volley
from mathhammer.engine.budget import Budget, Forecast
from mathhammer.engine.case import Case, cases
from mathhammer.engine.chain import Chain, Position
from mathhammer.engine.cost import Cost, cost_of_counting, work_of_change, work_of_planning
from mathhammer.engine.fold import Fold, Spread
from mathhammer.engine.method import chained
from mathhammer.engine.outlook import Size
from mathhammer.probability.polynomials import Ring, Series, added

_RING = Ring()


class Blind(NamedTuple):
    """A case whose tokens add the same to the measure from every state."""

    case: Case
    measure: str
    counts: dict[Token, list[int]]
    cost: Cost

    def function(self) -> Series:
        spread: Spread = {(NO_USES, None): _RING.one}
        for volley, fold in self._folds():
            spread = fold.fire(volley, spread)
        return added(spread.values()).reduced()

    def signature(self) -> Hashable:
        """A value that is equal only for equal functions. It spares raising their factors."""
        factors = Counter[Hashable]()
        for volley, fold in self._folds():
            if (power := fold.as_power(volley)) is None:
                return _hashable(self.function())
            if power[0].numerator.degree():
                factors[_hashable(power[0].reduced())] += power[1]
        return frozenset(factors.items())

    def _folds(self) -> Iterator[tuple[Volley, Fold]]:
        def leaf(node: Land) -> Series:
            counts = self.counts[node.token]
            return Series(fmpz_poly(counts), sum(counts))

        counted = {Count(self.measure): _RING.variable(0)}
        return ((volley, Fold(graph, _RING, leaf, counted)) for volley, graph in self.case.pairs)


def ending(plan: Plan, measure: str, budget: Budget) -> list[list[Blind]]:
    """As many of the last stages as need no chain. Only the first may have several cases."""
    with collector_paused():
        surveyed = reversed(list(_survey(plan, measure, budget)))
    stages: list[list[Blind]] = []
    for blinds in takewhile(lambda blinds: blinds is not None, surveyed):
        assert blinds is not None
        are_alike = len(blinds) < 2 or len(set(map(Blind.signature, blinds))) == 1
        stages.append(blinds[:1] if are_alike else blinds)
        for blind in stages[-1]:
            budget.charge(blind.cost)
        if not are_alike:
            break  # it tells states apart, so the chain must be run right up to it
    return stages[::-1]


def counted(stages: list[list[Blind]], before: Mapping[Position, Series]) -> Series:
    """The measure's generating function after an `ending`, from each position's before it."""
    total = added(before.values())
    for blinds in stages:
        if len(blinds) > 1:
            total = added(
                _RING.product(added(found), blind.function())
                for blind in blinds
                if (found := [before[start] for start in blind.case.starts if start in before])
            )
        elif blinds:
            total = _RING.product(total, blinds[0].function())
    return total


def _survey(plan: Plan, measure: str, budget: Budget) -> Iterator[list[Blind] | None]:
    """Each stage's cases, or None for one that needs its chain.

    This explores every chain, which may take long, so it also forecasts the least work to come.
    """
    # In the order found: a set's would differ from run to run, and an explanation takes the first.
    positions: dict[Position, None] = {(plan.start, NO_USES): None}
    forecast, size = Forecast(budget, plan.stages), Size(0, 1)
    for stage in plan.stages:
        if isinstance(stage, Change):
            budget.spend(work_of_change(len(positions)))
            forecast.add_change(len(positions))
            ends = ((end, spent) for state, spent in positions for end in stage.apply(state))
            positions = dict.fromkeys(ends)
            yield []
            continue
        blinds: list[Blind] = []
        costs: list[Cost] = []
        every, positions = cases(stage, positions), {}
        for case in every:
            chain = case.chain(plan, measure)
            if blind := _if_blind(case, chain, measure, size):
                blinds.append(blind)
                costs.append(blind.cost)
            else:
                budget.spend(work_of_planning(len(case.pairs), chain))
                costs.append(chained(plan, stage, case, chain, size).cost)
            forecast.add_case(costs[-1])
            positions |= dict.fromkeys(case.ends(chain))
        size = max(cost.size for cost in costs)
        forecast.end_stage(size)
        yield blinds if len(blinds) == len(every) else None


def _if_blind(case: Case, chain: Chain, measure: str, size: Size) -> Blind | None:
    """If what the case adds to the measure depends on nothing that is remembered."""
    remembered = case.in_chain.union(*{spent for _, spent in case.starts})
    if case.lasting() or any(graph.uses & remembered for _, graph in case.pairs):
        return None
    counts: dict[Token, list[int]] = {}
    for token in {land.token for _, graph in case.pairs for land in graph.landings}:
        if (weights := chain.counts(token)) is None:
            return None
        counts[token] = weights
    return Blind(case, measure, counts, cost_of_counting(case.pairs, counts, chain, size))


def _hashable(series: Series) -> Hashable:
    return tuple(series.numerator.coeffs())
