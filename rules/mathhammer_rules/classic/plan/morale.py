"""The tests that an attack forces, as changes of the target's state."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import product, starmap

from mathhammer.probability.weights import Weights, certain, gathered, mapped
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.charts import Losses
from mathhammer_rules.classic.facts import Standing
from mathhammer_rules.classic.plan.state import Squad, State
from mathhammer_rules.classic.terms import MORALE, Test

_Events = tuple[str, ...]


class Tests:
    """`look` gives the target as the attacking unit finds it."""

    def __init__(self, battle: Battle, squad: Squad, look: Callable[[State], Standing]) -> None:
        self._battle = battle
        self._squad = squad
        self._look = look
        self._left: dict[Hashable, Weights[_Events]] = {}

    def after(self, unit: Unit, state: State) -> Weights[State]:
        """Those that are taken once for each attacking unit."""
        due = [mark for mark in state.marks if isinstance(mark, Test) and mark.each_unit]
        return self._take_all([unit], due, 0, state) if due else certain(state)

    def end_of_phase(self, state: State) -> Weights[State]:
        """Those that are taken once, when every unit has attacked."""
        squad = self._squad
        due = [mark for mark in state.marks if isinstance(mark, Test)]
        losses = Losses(
            self._battle.units[-1].facts.melee,
            squad.models_at_start,
            squad.slain(state),
            squad.lost(state),
        )
        margin = None if squad.vehicles else self._battle.style.nerve.morale_penalty(losses)
        due += [MORALE] * (margin is not None)
        if not due:
            return certain(state)
        return self._take_all(self._battle.units, due, margin or 0, state)

    def _take_all(
        self, units: Sequence[Unit], due: Sequence[Test], margin: int, state: State
    ) -> Weights[State]:
        taken = state._replace(marks=state.marks.difference(due))
        if not self._squad.wounds(state):
            return certain(taken)
        target = self._look(state)
        key = len(units), frozenset(due), margin, target
        if key not in self._left:
            left: Weights[_Events] = certain(())
            for test in nerve.worst(due):
                results = self._take(units, target, test, margin * (test == MORALE))
                left = gathered((x + y, v * w) for x, v in left.items() for y, w in results.items())
            self._left[key] = left
        return mapped(self._left[key], lambda events: taken.marked(*events))

    def _take(
        self, units: Sequence[Unit], target: Standing, test: Test, margin: int
    ) -> Weights[_Events]:
        if nerve.is_exempt(self._battle, units, target, test):
            return certain(())
        number = nerve.number(self._battle, units, target, test, margin)
        if number is None or test.failed is None:
            return certain((test.forced,))
        passes = partial(self._battle.style.nerve.passes, test, number)
        ways = sum(starmap(passes, product(range(1, 7), repeat=2)))
        return gathered([((test.forced,), ways), ((test.forced, test.failed), 36 - ways)])
