"""The tests that an attack can force, and the numbers that they are taken against."""

from collections.abc import Iterable, Sequence

from mathhammer.effects.clauses import flattened
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.facts import Standing
from mathhammer_rules.classic.terms import MORALE, PINNING, Test


def best(battle: Battle, target: Standing, characteristic: str) -> int | None:
    return battle.style.nerve.value([battle.groups[i] for i in target.living], characteristic)


def worst(tests: Iterable[Test]) -> list[Test]:
    """One test of each name, at the highest penalty that any weapon gives it."""
    return list({test.forced: test for test in sorted(tests, key=_by_penalty)}.values())


def _by_penalty(test: Test) -> tuple[str, int]:
    return test.forced, test.penalty


def wounding_test(battle: Battle) -> Test | None:
    """The test that costs the target mortal wounds at the end of the phase, if there is one."""
    attacks = (attack for unit in battle.units for attack in unit.attacks)
    tests = (clause.value for attack in attacks for clause in attack.rules.about(a.TEST_ON_HIT))
    return next((test for test in tests if test.wounds_by_margin), None)


def last_to_shoot(battle: Battle) -> Unit:
    """The unit after which a wounding test is taken."""
    return [battle.units[-1], *(unit for unit in battle.units if not unit.facts.melee)][-1]


def by_margin(unit: Unit, test: Test) -> Attack:
    """A wounding test's mortal wounds, which have none of the unit's rules."""
    attack, spares = unit.attacks[0], flattened(a.PASSES_OVER(test.spares))
    return attack._replace(forces=attack.forces.with_attacking(spares), follow_up=None)


def is_exempt(battle: Battle, units: Sequence[Unit], target: Standing, test: Test) -> bool:
    if test not in (MORALE, PINNING):
        return (
            test.against == "initiative"
            and battle.vehicles
            and best(battle, target, "initiative") is None
        )
    facts = units[0].facts._replace(target=target)
    return battle.vehicles or units[0].forces.against(target.living).has(a.PASSES_TESTS, facts)


def number(
    battle: Battle, units: Sequence[Unit], target: Standing, test: Test, margin: int
) -> int | None:
    """What the target tests against after these units' attacks, if the scenario says.

    `margin` is the Wounds by which it lost a combat.
    """
    value = best(battle, target, test.against)
    if value is None or test.against == "initiative":
        return value
    fear = other = 0
    ignores: list[bool] = []
    for unit in units:
        rules, facts = unit.forces.against(target.living), unit.facts._replace(target=target)
        shock = max(rules.values(a.PINNING_PENALTY, facts), default=0) if test == PINNING else 0
        other = max(other, sum(rules.values(a.PENALTY, facts)) + shock)
        if test in (MORALE, PINNING):
            fear = max([fear, *rules.values(a.FEAR_PENALTY, facts)])
            ignores += rules.values(a.IGNORES_PENALTIES, facts)
    return value - test.penalty - (0 if any(ignores) else fear) - (0 if ignores else other + margin)


def fear_tests(battle: Battle, unit: Unit, target: Standing) -> dict[str, int]:
    """The Leadership of each side that tests for Fear before this unit strikes, or to `counter`."""
    rules, facts = unit.forces.against(target.living), unit.facts._replace(target=target)
    tests = {}
    if rules.has(a.FRIGHTENS_TARGET, facts) and not rules.has(a.PASSES_FEAR, facts):
        tests["target"] = best(battle, target, "leadership")
    if rules.has(a.FRIGHTENS_ATTACKER, facts):
        tests["attacker"] = unit.leadership
    if rules.has(a.COUNTERS, facts):
        tests["counter"] = unit.leadership
    return {side: leadership for side, leadership in tests.items() if leadership is not None}
