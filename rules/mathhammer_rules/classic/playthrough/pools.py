"""One weapon's dice gathered into pools, which are then allocated in order."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from typing import NamedTuple, TypeVar

from flint import fmpq

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.enumeration.numbering import Numbering
from mathhammer.enumeration.worlds import CERTAIN, Budget, Die, Ways, Worlds, every_way
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.firers import silenceable
from mathhammer_rules.classic.playthrough.backfire import Bearer, survives_perils
from mathhammer_rules.classic.playthrough.field import Field, Table, passes
from mathhammer_rules.classic.playthrough.landing import land
from mathhammer_rules.classic.playthrough.rolling import Hits, Shooter
from mathhammer_rules.classic.playthrough.scoring import (
    Score,
    Scored,
    Scorer,
    pool_order,
)
from mathhammer_rules.classic.terms import LEADERSHIP, Test

T = TypeVar("T", bound=Hashable)
_Allocating = tuple[int, int, tuple[int, ...]]
"""A table by its number, its tally, and what is still to be allocated."""


class Pool(NamedTuple):
    """What a weapon has scored so far, and the dice that this copy of it has still to roll."""

    scored: tuple[int, ...] = ()  # each by its kind's number
    tally: int = 0  # of the measure asked for, where it is counted before allocation
    tests: frozenset[Test] = frozenset()
    shots: int = 0
    unrolled: Hits = ()
    force: bool = False
    spent: Spent = NO_USES
    firer: Table | None = None  # once it has overheated, where its death would end its shots


def rolling(worlds: Worlds[T], play: Callable[[Die, T], T], budget: Budget) -> Worlds[T]:
    return worlds.then(lambda state: every_way(lambda die: play(die, state), budget))


class Pools:
    """Rolls and allocates the pools of one unit's weapons."""

    def __init__(self, battle: Battle, unit: Unit, field: Field, budget: Budget) -> None:
        self._battle = battle
        self._unit = unit
        self._field = field
        self._budget = budget
        self._kinds = Numbering[Scored]()

    def numbered(self, scored: tuple[Scored, ...]) -> tuple[int, ...]:
        return tuple(map(self._kinds.number, scored))

    def of_follow_ups(self, shooter: Shooter, triggers: int) -> Worlds[Pool]:
        hits = shooter.attack.hits_per_trigger

        def more(die: Die, pool: Pool) -> Pool:
            number = list(hits)[die.weighted(tuple(hits.values()))]
            return pool._replace(unrolled=pool.unrolled + ((0, 0),) * number)

        pools = Worlds.at(Pool(), self._budget)
        for _ in range(triggers):
            pools = rolling(pools, more, self._budget)
        return self._roll_wounds(shooter, pools)

    def of_attacks(self, shooter: Shooter) -> Worlds[Pool]:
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

        starts, in_order = every_way(begin, budget), self._sorter(shooter)
        model = silenceable(self._unit, attack)
        bearer = Bearer(model, attack, style) if model else None

        def one_shot(before: Pool, die: Die) -> Pool:
            hits, overheats, spent = shooter.fire(die, before.spent)
            hits = shooter.with_extra_hits(die, hits, before.force)
            firer = before.firer
            if bearer and overheats:
                firer = bearer.overheat(die, firer or bearer.start)
            return Pool(unrolled=hits, spent=spent, firer=firer)

        @cache
        def shot_from(before: Pool) -> Ways[Pool]:
            """What one shot scores, as a pool of its own."""
            shots = every_way(partial(one_shot, before), budget)
            fired = {shot._replace(force=before.force): chance for shot, chance in shots}
            return self._roll_wounds(shooter, Worlds(fired, budget)).ways()

        def fire(pool: Pool) -> Iterator[tuple[Pool, fmpq]]:
            scored, tally, tests, shots, _, force, spent, firer = pool
            if firer and not firer.bodies[0].wounds:
                yield pool._replace(shots=0), CERTAIN
                return
            for shot, chance in shot_from(Pool(force=force, spent=spent, firer=firer)):
                kept = in_order(scored + shot.scored), tally + shot.tally, tests | shot.tests
                yield Pool(*kept, shots - 1, (), force, shot.spent, shot.firer), chance

        def one_copy(pools: Worlds[Pool]) -> Worlds[Pool]:
            pools = pools.then(
                lambda pool: [(pool._replace(shots=n, force=force), p) for (n, force), p in starts]
            )
            return pools.count_down(lambda pool: pool.shots, fire).change(lambda p: Pool(*p[:3]))

        return Worlds.at(Pool(), budget).gather(attack.copies, one_copy)

    def _sorter(self, shooter: Shooter) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
        order = cache(lambda kind: pool_order(shooter, self._kinds.values[kind]))
        return cache(lambda kinds: tuple(sorted(kinds, key=order)))

    def _roll_wounds(self, shooter: Shooter, pools: Worlds[Pool]) -> Worlds[Pool]:
        field = self._field
        characters = any(group.model.character for group in field.groups)
        in_order = self._sorter(shooter)

        def score(pool: Pool, die: Die) -> Score:
            scorer = Scorer(die, shooter, pool.unrolled[0], pool.force, pool.spent)
            return scorer.score(vehicle=self._battle.vehicles, characters=characters)

        def after(pool: Pool, score: Score) -> Pool:
            counts = {"hits": 1, "wounds": score.unsavable, "unsaved_wounds": score.unsavable}
            scored, tally, tests, shots, unrolled, force, _, firer = pool
            scored = in_order(scored + self.numbered(score.scored))
            tally += counts.get(field.measure or "", 0)
            tests |= score.tests
            return Pool(scored, tally, tests, shots, unrolled[1:], force, score.spent, firer)

        def one_hit(pool: Pool) -> Ways[Pool]:
            name = shooter, pool.unrolled[0], pool.force, pool.spent
            ways = self._budget.ways(name, partial(score, pool))
            return [(after(pool, score), chance) for score, chance in ways]

        return pools.count_down(lambda pool: len(pool.unrolled), one_hit)

    def allocate(
        self, shooter: Shooter, pools: Worlds[Pool], worlds: Worlds[Table]
    ) -> Worlds[Table]:
        field, forces, tables = self._field, shooter.attack.forces, Numbering[Table]()

        @cache
        def strike(number: int, kind: int) -> Ways[tuple[int, int]]:
            """Each table that may follow, and what it adds to the tally."""
            table, scored = tables.values[number], self._kinds.values[kind]
            if not (field.measure or table.wreck or field.living(table)):
                return [((number, 0), CERTAIN)]
            ways = every_way(
                lambda die: land(die, field, table, forces, shooter.facts, scored), self._budget
            )
            return [((tables.number(x._replace(tally=0)), x.tally), chance) for x, chance in ways]

        def pick_up(table: Table) -> Ways[_Allocating]:
            noting = cache(lambda tests: tables.number(table.marked(*tests)._replace(tally=0)))
            return [
                ((noting(x.tests), table.tally + x.tally, x.scored), p) for x, p in pools.ways()
            ]

        def next_one(left: _Allocating) -> Ways[_Allocating]:
            table, tally, scored = left
            rest = scored[1:]
            return [
                ((after, tally + more, rest), p) for (after, more), p in strike(table, scored[0])
            ]

        self._budget.foresee(len(worlds.chances) * len(pools.chances))
        return (
            worlds.then(pick_up)
            .count_down(lambda left: len(left[2]), next_one)
            .change(lambda left: tables.values[left[0]]._replace(tally=left[1]))
        )
