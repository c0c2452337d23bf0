"""One unit's attacks: each weapon's dice, then its pools in order, then the tests."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from mathhammer.enumeration.worlds import Budget, Die, Worlds
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.charts import Losses
from mathhammer_rules.classic.events import WRECKED
from mathhammer_rules.classic.facts import Standing
from mathhammer_rules.classic.playthrough.field import Field, Table, passes
from mathhammer_rules.classic.playthrough.pools import Pool, Pools, rolling
from mathhammer_rules.classic.playthrough.rolling import Shooter, total
from mathhammer_rules.classic.playthrough.scoring import (
    mortal_wounds,
)
from mathhammer_rules.classic.terms import LEADERSHIP, MORALE, Test

T = TypeVar("T", bound=Hashable)


class Turn:
    def __init__(self, battle: Battle, unit: Unit, field: Field, budget: Budget) -> None:
        self._battle = battle
        self._unit = unit
        self._field = field
        self._budget = budget
        self._pools = Pools(battle, unit, field, budget)

    def play(self, worlds: Worlds[Table]) -> Worlds[Table]:
        worlds = self._rolling(worlds, self._shared_rolls)
        for step in self._unit.steps:
            worlds = worlds.change(lambda table: table._replace(seen=self._look(table)))
            for attack in step:
                views = worlds.split(lambda table: (table.seen, table.rolled)).items()
                worlds = worlds.merged(
                    self._weapon(attack, seen, dict(rolled), part)
                    for (seen, rolled), part in views
                    if seen
                )
        worlds = worlds.change(lambda table: _cleared(table)._replace(seen=None, rolled=()))

        def due(table: Table) -> set[Test]:
            return {mark for mark in table.marks if isinstance(mark, Test) and mark.each_unit}

        return self._rolling(worlds, partial(self._take_tests, [self._unit], due))

    def wounds_by_margin(self, worlds: Worlds[Table]) -> Worlds[Table]:
        """A test that costs a mortal wound for each point by which it is failed."""
        test = nerve.wounding_test(self._battle)
        if test is None or self._unit is not nerve.last_to_shoot(self._battle):
            return worlds
        bare = nerve.by_margin(self._unit, test)

        def suffer(target: Standing, part: Worlds[Table]) -> Worlds[Table]:
            leadership = nerve.best(self._battle, target, test.against) or 0
            pools = self._rolling(
                Worlds.at(Pool(), self._budget),
                lambda die, _: Pool(
                    self._pools.numbered(mortal_wounds(max(0, die(6) + die(6) - leadership)))
                ),
            )
            return self._pools.allocate(Shooter(bare, target, {}, self._battle.style), pools, part)

        parts = worlds.split(lambda table: self._look(table) if test in table.marks else None)
        return worlds.merged(suffer(seen, part) if seen else part for seen, part in parts.items())

    def end_phase(self, worlds: Worlds[Table]) -> Worlds[Table]:
        def due(table: Table) -> set[Test]:
            tests = {mark for mark in table.marks if isinstance(mark, Test)}
            return tests if self._morale_penalty(table) is None else tests | {MORALE}

        return self._rolling(worlds, partial(self._take_tests, self._battle.units, due))

    def _morale_penalty(self, table: Table) -> int | None:
        slain = sum(not body.wounds for body in table.bodies)
        losses = Losses(
            self._unit.facts.melee, len(table.bodies), slain, self._field.wounds_lost(table)
        )
        return self._battle.style.nerve.morale_penalty(losses)

    def _rolling(self, worlds: Worlds[T], play: Callable[[Die, T], T]) -> Worlds[T]:
        return rolling(worlds, play, self._budget)

    def _look(self, table: Table) -> Standing:
        return self._battle.standing(
            self._unit, self._field.alive(table), self._battle.style.seen_by_weapons & table.marks
        )

    def _shared_rolls(self, die: Die, table: Table) -> Table:
        if not self._unit.facts.melee:
            return table
        fears = nerve.fear_tests(self._battle, self._unit, self._look(table)).items()
        rolled: dict[Hashable, int] = {
            side: not passes(die, self._battle.style, LEADERSHIP, number) for side, number in fears
        }
        for attack in self._unit.attacks:
            for clause in attack.rules.about(a.SHARED_ATTACKS):
                if clause.value not in rolled:
                    rolled[clause.value] = total(die, clause.value)
        return table._replace(rolled=tuple(rolled.items()))

    def _take_tests(
        self, units: Sequence[Unit], due: Callable[[Table], set[Test]], die: Die, table: Table
    ) -> Table:
        target, tests = self._look(table), due(table)
        table = table._replace(marks=table.marks - tests)
        for test in nerve.worst(tests):
            if self._field.living(table) and not nerve.is_exempt(self._battle, units, target, test):
                margin = (self._morale_penalty(table) or 0) if test == MORALE else 0
                number = nerve.number(self._battle, units, target, test, margin)
                table = table.marked(test.forced)
                if (
                    test.failed
                    and number is not None
                    and not passes(die, self._battle.style, test, number)
                ):
                    table = table.marked(test.failed)
        return table

    def _weapon(
        self, attack: Attack, target: Standing, rolled: dict[Hashable, int], worlds: Worlds[Table]
    ) -> Worlds[Table]:
        shooter = Shooter(attack, target, rolled, self._battle.style)
        if not shooter.all(a.BARRED):
            worlds = self._pools.allocate(shooter, self._pools.of_attacks(shooter), worlds)
        if attack.follow_up:
            again = Shooter(attack.follow_up, target, rolled, self._battle.style)
            worlds = worlds.merged(
                self._pools.allocate(again, self._pools.of_follow_ups(again, triggers), part)
                for triggers, part in worlds.split(lambda table: table.unsaved).items()
            )

        def finished(table: Table) -> Table:
            bodies = tuple(body.settled() for body in table.bodies)
            table = table._replace(bodies=bodies, unsaved=0)
            return table if self._battle.style.wreck_lasts_the_turn else _cleared(table)

        return worlds.change(finished)


def _cleared(table: Table) -> Table:
    return table.marked(WRECKED)._replace(wreck=False) if table.wreck else table
