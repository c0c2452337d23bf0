"""One hit's dice as a player rolls them: what it leaves in the pools."""

from typing import NamedTuple, TypeVar

from mathhammer.effects.aspects import Aspect
from mathhammer.effects.steps import Spent
from mathhammer.enumeration.worlds import Die
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.playthrough.rolling import Shooter, total
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import (
    MORTAL_WOUND,
    NO_AP,
    ONE,
    PLAIN_WOUND,
    Faces,
    Kind,
    Result,
    Table,
    Test,
    VictimTest,
    added,
)

T = TypeVar("T")
PRECISE, USUAL, RANDOM = range(3)


class Scored(NamedTuple):
    """A wound in a pool, or a hit on a vehicle."""

    murderous: bool
    ap: int
    strength: int
    aim: int
    instant_death: bool = False
    result: Result = PLAIN_WOUND
    table: Table | None = None
    test: VictimTest | None = None
    spares: frozenset[str] = frozenset()


class Score(NamedTuple):
    scored: tuple[Scored, ...]
    tests: frozenset[Test]
    unsavable: int  # wounds that became mortal wounds, and so are counted here
    spent: Spent


def mortal_wounds(number: int, aim: int = USUAL) -> tuple[Scored, ...]:
    return (Scored(False, NO_AP, 0, aim, result=MORTAL_WOUND),) * number


def pool_order(shooter: Shooter, scored: Scored) -> tuple[int, ...]:
    result = scored.result
    if shooter.rules.mentions(a.POOLS_BY_DAMAGE):
        return result.cost.highest, -scored.ap, scored.strength, -scored.aim
    return (
        result.kind == Kind.MORTAL,
        not scored.murderous,
        -scored.ap if Reading.WORST_AP_FIRST in shooter.facts.tags else scored.ap,
        -scored.strength,
        -scored.table.priority if scored.table else 0,
        result.kind,
        result.saves,
        -result.cost.highest,
        result.mitigable,
        scored.aim,
    )


class Scorer:
    """Made for one fall of the dice, and changes its own `_facts` as they are rolled."""

    def __init__(
        self, die: Die, shooter: Shooter, hit: tuple[int, int], force: bool, spent: Spent
    ) -> None:
        self._die = die
        self._shooter = shooter
        self._spent = spent
        self._unsavable = 0
        self._facts = shooter.facts_of(hit, force)

    def score(self, *, vehicle: bool, characters: bool) -> Score:
        aim = PRECISE if characters and self._all(a.PRECISE) else USUAL
        tests = frozenset(self._all(a.TEST_ON_HIT))
        scored = self._scored(RANDOM if self._all(a.RANDOM_VICTIM) else aim, vehicle)
        return Score(scored, tests, self._unsavable, self._spent)

    def _all(self, aspect: Aspect[T], facts: Facts | None = None) -> list[T]:
        return self._shooter.rules.values(aspect, facts or self._facts)

    def _scored(self, aim: int, vehicle: bool) -> tuple[Scored, ...]:
        tables = sorted(self._all(a.TABLE), key=lambda table: -table.priority)
        if vehicle:
            hit = Scored(False, self._ap(), self._facts.strength, aim)
            result = PLAIN_WOUND._replace(cost=self._damage())
            return (hit._replace(result=result, table=tables[0] if tables else None),)
        if tables:
            row = tables[0].rows[self._die(6) - 1]
            if row is not None and row.kind == Kind.MORTAL:
                return self._as_mortal_wounds(row.cost, aim)
            return (self._wound(aim, row)._replace(murderous=False),) if row else ()
        if tests := self._all(a.VICTIM_TEST):
            return (self._wound(aim)._replace(test=tests[0]),)
        if counts_as := self._all(a.SKIP_WOUND_ROLL):
            self._facts = self._facts._replace(wound_die=max(counts_as))
        elif rolled := self._roll_to_wound():
            self._facts = rolled
        else:
            return ()
        mortal = self._all(a.DAMAGE_IS_MORTAL)
        scored = self._as_mortal_wounds(self._damage(), aim) if mortal else (self._wound(aim),)
        scored += mortal_wounds(sum(total(self._die, x) for x in self._all(a.MORTAL_WOUNDS)), aim)
        extra = sum(self._all(a.EXTRA_WOUNDS))
        self._facts = self._facts._replace(wound_die=0)
        return scored + (self._wound(aim),) * extra if extra else scored

    def _as_mortal_wounds(self, number: Dice, aim: int) -> tuple[Scored, ...]:
        self._unsavable += 1
        return mortal_wounds(total(self._die, number), aim)

    def _ap(self) -> int:
        ap = printed = self._shooter.attack.zones[self._facts.zone][1]
        ap -= sum(self._all(a.BETTER_AP))
        if ap < 2:
            ap = min(printed, 2)
        return min([ap, *self._all(a.AP_AT_WORST)])

    def _damage(self) -> Dice:
        damage = self._shooter.attack.weapon.damage
        for other in self._all(a.DAMAGE_AT_LEAST):
            damage = other if other.mean > damage.mean else damage
        for _ in self._all(a.DOUBLE_DAMAGE):
            damage = added(damage, damage)
        return added(damage, *self._all(a.DAMAGE))

    def _wound(self, aim: int, row: Result = PLAIN_WOUND) -> Scored:
        spared = self._all(a.MURDERS_ALL_BUT)
        murderous = bool(self._all(a.MURDEROUS) or spared)
        spared += [frozenset()] * len(self._all(a.MURDEROUS) + self._all(a.INSTANT_DEATH))
        result = row._replace(
            cost=added(self._damage(), row.cost._replace(bonus=row.cost.bonus - ONE.bonus)),
            mitigable=row.mitigable and not self._all(a.NO_MITIGATION),
        )
        wound = Scored(murderous, self._ap(), self._facts.strength, aim, bool(spared), result)
        return wound._replace(spares=frozenset.intersection(*spared)) if spared else wound

    def _rolls_that_wound(self) -> list[int]:
        target, against = self._facts.target, self._all(a.WOUND_AGAINST)
        resists = max(1, target.toughness + sum(self._all(a.TOUGHNESS)))
        resists = min([resists, *self._all(a.TOUGHNESS_AT_MOST)])
        if "initiative" in against:
            resists = target.initiative or 0
        needs = self._shooter.style.wound_chart(self._facts.strength, resists)
        ways = [min(target.save, 6)] if "save" in against else [needs] if needs else []
        return (self._all(a.WOUNDS_EXACTLY_ON) or ways) + self._all(a.WOUNDS_AT_WORST_ON)

    def _roll_to_wound(self) -> Facts | None:
        facts, ways = self._facts, self._rolls_that_wound()
        modifier = sum(self._all(a.WOUND_MODIFIER))

        def roll() -> int:
            if self._all(a.BETTER_WOUND_DIE):
                return self._die.settled("better", lambda die: max(die(6), die(6)))
            return self._die(6)

        def judged(face: int) -> Facts | None:
            seen = facts._replace(wound_die=face + modifier * (Reading.MODIFIED_DICE in facts.tags))
            passes = any(face + modifier >= needs for needs in ways)
            return seen if face > 1 and (passes or self._all(a.WOUNDS_ANYWAY, seen)) else None

        clauses, face = self._shooter.rules.clauses(a.REROLL_WOUNDS, facts), roll()
        rerolls = [clause.value for clause in clauses if not clause.use]
        if Faces.FAILED in rerolls and Faces.PASSED in rerolls:
            return judged(face)
        kinds = [Faces.PASSED if judged(face) else Faces.FAILED, *[Faces.ONES] * (face == 1)]
        if any(kind in rerolls for kind in kinds):
            return judged(roll())
        for clause in clauses:
            if clause.use and clause.use not in self._spent and not judged(face):
                self._spent |= {clause.use}
                return judged(roll())
        return judged(face)
