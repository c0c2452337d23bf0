"""Keeping a whole plan within the limits of work and memory, and refusing it early if it is not.

Each stage is estimated before it starts. The usual plan ends long before that adds up to much. For
any other, the stages still to come are then estimated too, from all the states that they may find.
"""

from collections.abc import Iterable, Sequence

from mathhammer import limits
from mathhammer.effects.steps import Change, Plan, Repeat, Stage
from mathhammer.engine.chain import Position
from mathhammer.engine.cost import Cost, work_of_change
from mathhammer.engine.graph import Graph
from mathhammer.engine.method import Method, methods
from mathhammer.errors import TooLargeError

_SHARE_BEFORE_LOOKING = 100  # the part of the limit that may be spent before looking ahead
_SHARE_FOR_LOOKING = 50  # and on looking, after which the rest are taken to be like those seen


class Budget:
    def __init__(self, plan: Plan, measure: str | None) -> None:
        self._plan = plan
        self.measure = measure
        self._spent = 0
        self._dearest: tuple[int, Graph | None] = 0, None
        self._has_looked = False

    def afford(self, chosen: Iterable[Method], later: Sequence[Stage | Change]) -> list[Method]:
        """The methods for a stage, if they can be afforded along with the `later` stages."""
        afforded = self._charged(chosen)
        if self._spent > limits.WORK // _SHARE_BEFORE_LOOKING and not self._has_looked:
            self._has_looked, spent = True, self._spent
            self._look_ahead(afforded, later)
            self._spent = spent
        return afforded

    def charge(self, cost: Cost) -> None:
        if cost.work > self._dearest[0]:
            self._dearest = cost.work, cost.dearest
        self.spend(cost.work)
        if cost.memory > limits.MEMORY:
            raise self._refusal(cost.dearest, f"{limits.MEMORY // 10**6} MB")

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > limits.WORK:
            raise self._refusal(self._dearest[1], f"{limits.WORK:,} operations")

    def _charged(self, chosen: Iterable[Method]) -> list[Method]:
        afforded = []
        for method in chosen:
            self.charge(method.cost)
            afforded.append(method)
        return afforded

    def _look_ahead(self, chosen: list[Method], later: Sequence[Stage | Change]) -> None:
        plan, before, looking = self._plan, self._spent, 0
        positions = _ends(chosen) if later else set()
        for seen, stage in enumerate(later):
            if not chosen:
                return
            if looking > limits.WORK // _SHARE_FOR_LOOKING and _count(later[:seen]):
                self.spend((self._spent - before) * _count(later[seen:]) // _count(later[:seen]))
                return
            if isinstance(stage, Change):
                self.spend(work_of_change(len(positions)))
                looking += work_of_change(len(positions))
                live = (p for p in positions if self.measure or plan.remaining(p[0]))
                positions = {(end, spent) for state, spent in live for end in stage.apply(state)}
            else:
                size = max(method.cost.size for method in chosen)
                chosen = self._charged(methods(plan, stage, positions, size, self.measure))
                looking += sum(method.cost.planning for method in chosen)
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


def _ends(chosen: Iterable[Method]) -> set[Position]:
    return {end for method in chosen for end in method.ends()}


def _count(stages: Iterable[Stage | Change]) -> int:
    return sum(isinstance(stage, Stage) for stage in stages)
