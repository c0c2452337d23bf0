"""One unit's attacks: each weapon's dice, then its pools in order, then the tests."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.enumeration.worlds import CERTAIN, Budget, Die, Ways, Worlds, every_way
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.charts import Losses
from mathhammer_rules.classic.events import WRECKED
from mathhammer_rules.classic.facts import Standing
from mathhammer_rules.classic.firers import silenceable
from mathhammer_rules.classic.playthrough.backfire import Bearer, survives_perils
from mathhammer_rules.classic.playthrough.field import Field, Table, passes
from mathhammer_rules.classic.playthrough.landing import land
from mathhammer_rules.classic.playthrough.rolling import Hits, Shooter, total
from mathhammer_rules.classic.playthrough.scoring import (
    Score,
    Scored,
    Scorer,
    mortal_wounds,
    pool_order,
)
from mathhammer_rules.classic.terms import LEADERSHIP, MORALE, Test

T = TypeVar("T", bound=Hashable)


class _Pool(NamedTuple):
    """What a weapon has scored so far, and the dice that this copy of it has still to roll."""

    scored: tuple[Scored, ...] = ()
    tally: int = 0  # of the measure asked for, where it is counted before allocation
    tests: frozenset[Test] = frozenset()
    shots: int = 0
    unrolled: Hits = ()
    force: bool = False
    spent: Spent = NO_USES
    firer: Table | None = None  # once it has overheated, where its death would end its shots


class Turn:
    def __init__(self, battle: Battle, unit: Unit, field: Field, budget: Budget) -> None:
        self._battle = battle
        self._unit = unit
        self._field = field
        self._budget = budget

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
                Worlds.at(_Pool(), self._budget),
                lambda die, _: _Pool(mortal_wounds(max(0, die(6) + die(6) - leadership))),
            )
            return self._allocate(Shooter(bare, target, {}, self._battle.style), pools, part)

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
        return worlds.then(lambda state: every_way(lambda die: play(die, state), self._budget))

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
            worlds = self._allocate(shooter, self._roll_pools(shooter), worlds)
        if attack.follow_up:
            again = Shooter(attack.follow_up, target, rolled, self._battle.style)
            worlds = worlds.merged(
                self._allocate(again, self._follow_ups(again, triggers), part)
                for triggers, part in worlds.split(lambda table: table.unsaved).items()
            )

        def finished(table: Table) -> Table:
            bodies = tuple(b._replace(irradiated=2) if b.irradiated else b for b in table.bodies)
            table = table._replace(bodies=bodies, unsaved=0)
            return table if self._battle.style.wreck_lasts_the_turn else _cleared(table)

        return worlds.change(finished)

    def _follow_ups(self, shooter: Shooter, triggers: int) -> Worlds[_Pool]:
        hits = shooter.attack.hits_per_trigger

        def more(die: Die, pool: _Pool) -> _Pool:
            number = list(hits)[die.weighted(tuple(hits.values()))]
            return pool._replace(unrolled=pool.unrolled + ((0, 0),) * number)

        pools = Worlds.at(_Pool(), self._budget)
        for _ in range(triggers):
            pools = self._rolling(pools, more)
        return self._roll_wounds(shooter, pools)

    def _roll_pools(self, shooter: Shooter) -> Worlds[_Pool]:
        attack, budget, style = shooter.attack, self._budget, self._battle.style

        def begin(die: Die) -> tuple[int, bool]:
            checks = shooter.all(a.PSYCHIC_CHECK)
            leadership = self._unit.checks_against(shooter.rules, shooter.facts)
            if shooter.all(a.WILL_CHECK):
                passed = passes(die, style, LEADERSHIP, leadership)
                return shooter.shots(die, passed), passed
            passed = bool(checks) and passes(die, style, LEADERSHIP, leadership)
            if (
                checks
                and not passed
                and not (all(checks) and survives_perils(die, self._unit, attack, style))
            ):
                return 0, False
            return shooter.shots(die), passed and any(checks)

        starts = every_way(begin, budget)
        model = silenceable(self._unit, attack)
        bearer = Bearer(model, attack, style) if model else None

        def one_shot(before: _Pool, die: Die) -> _Pool:
            hits, overheats, spent = shooter.fire(die, before.spent)
            hits = shooter.with_extra_hits(die, hits, before.force)
            firer = before.firer
            if bearer and overheats:
                firer = bearer.overheat(die, firer or bearer.start)
            return _Pool(unrolled=hits, spent=spent, firer=firer)

        def fire(pool: _Pool) -> Ways[_Pool]:
            if pool.firer and not pool.firer.bodies[0].wounds:
                return [(pool._replace(shots=0), CERTAIN)]
            shots = budget.ways(
                (shooter, pool.spent, pool.firer, pool.force), partial(one_shot, pool)
            )
            fired = {
                pool._replace(unrolled=shot.unrolled, spent=shot.spent, firer=shot.firer): chance
                for shot, chance in shots
            }
            rolled = self._roll_wounds(shooter, Worlds(fired, budget))
            return [
                (after._replace(shots=pool.shots - 1), chance) for after, chance in rolled.ways()
            ]

        pools = Worlds.at(_Pool(), budget)
        copies = (
            attack.markers.copies
            if attack.markers and attack.markers.copies
            else attack.weapon.count
        )
        for _ in range(copies):
            pools = pools.then(
                lambda pool: [(pool._replace(shots=n, force=force), p) for (n, force), p in starts]
            )
            pools = pools.count_down(lambda pool: pool.shots, fire).change(
                lambda pool: _Pool(*pool[:3])
            )
        return pools

    def _roll_wounds(self, shooter: Shooter, pools: Worlds[_Pool]) -> Worlds[_Pool]:
        field = self._field
        characters = any(group.model.character for group in field.groups)

        def score(pool: _Pool, die: Die) -> Score:
            scorer = Scorer(die, shooter, pool.unrolled[0], pool.force, pool.spent)
            return scorer.score(vehicle=self._battle.vehicles, characters=characters)

        def after(pool: _Pool, score: Score) -> _Pool:
            counts = {"hits": 1, "wounds": score.unsavable, "unsaved_wounds": score.unsavable}
            return pool._replace(
                scored=tuple(sorted(pool.scored + score.scored, key=partial(pool_order, shooter))),
                tally=pool.tally + counts.get(field.measure or "", 0),
                tests=pool.tests | score.tests,
                unrolled=pool.unrolled[1:],
                spent=score.spent,
            )

        def one_hit(pool: _Pool) -> Ways[_Pool]:
            name = shooter, pool.unrolled[0], pool.force, pool.spent
            ways = self._budget.ways(name, partial(score, pool))
            return [(after(pool, score), chance) for score, chance in ways]

        return pools.count_down(lambda pool: len(pool.unrolled), one_hit)

    def _allocate(
        self, shooter: Shooter, pools: Worlds[_Pool], worlds: Worlds[Table]
    ) -> Worlds[Table]:
        field, forces = self._field, shooter.attack.forces

        @cache
        def strike(table: Table, scored: Scored) -> Ways[Table]:
            if not (field.measure or table.wreck or field.living(table)):
                return [(table, CERTAIN)]
            return every_way(
                lambda die: land(die, field, table, forces, shooter.facts, scored),
                self._budget,
            )

        def pick_up(table: Table) -> Ways[tuple[Table, tuple[Scored, ...]]]:
            return [
                (
                    (
                        table.marked(*pool.tests)._replace(tally=table.tally + pool.tally),
                        pool.scored,
                    ),
                    p,
                )
                for pool, p in pools.ways()
            ]

        def next_one(
            left: tuple[Table, tuple[Scored, ...]],
        ) -> Ways[tuple[Table, tuple[Scored, ...]]]:
            table, scored = left
            return [((after, scored[1:]), chance) for after, chance in strike(table, scored[0])]

        return (
            worlds.then(pick_up)
            .count_down(lambda left: len(left[1]), next_one)
            .change(lambda left: left[0])
        )


def _cleared(table: Table) -> Table:
    return table.marked(WRECKED)._replace(wreck=False) if table.wreck else table
