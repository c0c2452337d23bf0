"""Keeping a whole plan within the limits of work and memory, and refusing it early if it is not.

Each stage is estimated before it starts. The usual plan ends long before that adds up to much. For
any other, the stages still to come are then estimated too, from all the states that they may find.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import pairwise

from mathhammer import limits
from mathhammer.collector import collector_paused
from mathhammer.effects.steps import Change, Plan, Repeat, Stage
from mathhammer.engine.chain import Position
from mathhammer.engine.cost import Cost, work_of_change
from mathhammer.engine.graph import Graph
from mathhammer.engine.method import Method, methods
from mathhammer.engine.outlook import Size
from mathhammer.errors import TooLargeError

_SHARE_BEFORE_LOOKING = 300  # the part of the limit that may be spent before looking ahead
_SHARE_FOR_LOOKING = 150  # and on looking, after which the rest are taken to be like those seen
_SHARE_OF_FORECAST = 10  # the part of a long plan's work that may be spent on looking further
_GRACE = 2  # times the limit, for a plan that was forecast to fit: a late refusal helps nobody


class Budget:
    def __init__(self, plan: Plan, measure: str | None) -> None:
        self._plan = plan
        self.measure = measure
        self.spent = 0
        self._dearest: tuple[int, Graph | None] = 0, None
        self.has_looked = False

    @property
    def dearest(self) -> Graph | None:
        """That of the volley that has taken the most work."""
        return self._dearest[1]

    def on_to(self, plan: Plan) -> "Budget":
        """What is left of it, for another plan."""
        left = copy(self)
        left._plan = plan
        return left

    def afford(self, chosen: Iterable[Method], later: Sequence[Stage | Change]) -> list[Method]:
        """The methods for a stage, if they can be afforded along with the `later` stages."""
        afforded = []
        with collector_paused():  # a chain is many small tuples
            for method in chosen:
                self.charge(method.cost)
                afforded.append(method)
            if self.spent > limits.WORK // _SHARE_BEFORE_LOOKING and not self.has_looked:
                self._look_ahead(afforded, later)
                self.has_looked = True
        return afforded

    def charge(self, cost: Cost) -> None:
        if cost.work > self._dearest[0]:
            self._dearest = cost.work, cost.dearest
        self.spend(cost.work)
        if cost.memory > limits.MEMORY:
            raise self._refusal(cost.dearest, f"{limits.MEMORY // 10**6} MB")

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > limits.WORK * (_GRACE if self.has_looked else 1):
            raise self._refusal(self.dearest, f"{limits.WORK:,} operations")

    def _look_ahead(self, chosen: list[Method], later: Sequence[Stage | Change]) -> None:
        plan, forecast = self._plan, Forecast(self, later)
        if not chosen or not _count(later):
            return
        positions, size = _ends(chosen), max(method.cost.size for method in chosen)
        for stage in later:
            if isinstance(stage, Change):
                forecast.add_change(len(positions))
                live = (p for p in positions if self.measure or plan.remaining(p[0]))
                positions = {(end, spent) for state, spent in live for end in stage.apply(state)}
                continue
            chosen = []
            for method in methods(plan, stage, positions, size, self.measure):
                forecast.add_case(method.cost)
                chosen.append(method)
            size = max((method.cost.size for method in chosen), default=size)
            forecast.end_stage(size)
            if forecast.is_complete and not forecast.looks_on():
                return
            positions = _ends(chosen)

    def _refusal(self, dearest: Graph | None, limit: str) -> TooLargeError:
        """It names the weapon that takes the most work."""
        nodes = dearest.leaves_first if dearest else ()
        places = (node.source.place for node in nodes if isinstance(node, Repeat) and node.source)
        task = "solving this" if self.measure is None else f"counting the stage `{self.measure}`"
        return TooLargeError(
            f"{task} exactly would take more than the limit of {limit}; use fewer attacks, wounds "
            "or weapons, or fewer rules that act once, hold wounds back or pick out a model",
            place=next(places, ("target",)),
        )


class Forecast:
    """Charges stages that are yet to be run to a copy of the budget, which refuses if it must.

    Planning them takes time too. Once that has taken its share, the stages that are left are taken
    to be like those seen, without the dearest, and with numbers that go on growing.
    """

    def __init__(self, budget: Budget, stages: Sequence[Stage | Change]) -> None:
        self._budget = copy(budget)
        self._left = _count(stages)
        self._planning = 0
        self._totals = [budget.spent]  # after each stage
        self._sizes: list[Size] = []
        self.is_complete = False

    def add_change(self, positions: int) -> None:
        self._planning += work_of_change(positions)
        self._budget.spend(work_of_change(positions))

    def add_case(self, cost: Cost) -> None:
        self._planning += cost.planning
        self._budget.charge(cost)

    def end_stage(self, size: Size) -> None:
        self._totals.append(self._budget.spent)
        self._sizes.append(size)
        self._left -= 1
        has_taken_its_share = self._planning > limits.WORK // _SHARE_FOR_LOOKING
        if not self._left or (has_taken_its_share and len(self._sizes) > 1):
            self.is_complete = True
            if not self._budget.has_looked:
                copy(self._budget).spend(self._work_left())

    def looks_on(self) -> bool:
        """Accepts the plan, and says whether to look on for what would stop it half way."""
        self._budget.has_looked = True
        whole = self._budget.spent + self._work_left()
        return bool(self._left) and self._planning < whole // _SHARE_OF_FORECAST

    def _work_left(self) -> int:
        *usual, _ = sorted(after - before for before, after in pairwise(self._totals))
        if not usual:
            return 0
        first, last, seen = self._sizes[0], self._sizes[-1], len(self._sizes)
        half_way = first.towards(last, 1 + self._left / 2 / seen)
        growth = half_way.work() / first.towards(last, 1 / 2).work()
        return int(sum(usual) * self._left / len(usual) * growth)


def _ends(chosen: Iterable[Method]) -> set[Position]:
    return {end for method in chosen for end in method.ends()}


def _count(stages: Iterable[Stage | Change]) -> int:
    return sum(isinstance(stage, Stage) for stage in stages)
