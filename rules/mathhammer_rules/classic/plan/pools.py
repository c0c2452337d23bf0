"""The order in which a weapon's wounds and hits are allocated."""

from functools import reduce

from mathhammer.effects.clauses import InForce
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.plan.hulls import Hit
from mathhammer_rules.classic.plan.tokens import Aim
from mathhammer_rules.classic.plan.wounds import Wound
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import Kind

_AIMS: tuple[Aim, ...] = ("precise", "usual", "random")
_BASE = 2**25  # over twice any digit, so that a negative one cannot outweigh those before it


def wait_of(harm: Wound | Hit, aim: Aim, murderous: bool, rules: InForce, facts: Facts) -> int:
    """A positive number, which is lower for a pool that goes earlier.

    Murderous Strike is first, then the best AP, Strength and kind, and mortal wounds are last.
    Pools that go by Damage take the opposite order: the least first, then the worst AP.
    """
    cost = (harm.result.cost if isinstance(harm, Wound) else harm.damage).highest
    ap = -harm.ap if Reading.WORST_AP_FIRST in facts.tags else harm.ap
    if rules.mentions(a.POOLS_BY_DAMAGE):
        digits = [cost, -harm.ap, harm.strength, -_AIMS.index(aim)]
    elif isinstance(harm, Hit):
        priority = harm.table.priority if harm.table else 0
        digits = [ap, -harm.strength, -priority, -cost, _AIMS.index(aim)]
    else:
        result = harm.result
        digits = [result.kind == Kind.MORTAL, not murderous, ap, -harm.strength]
        digits += (result.kind, result.saves, -cost, result.mitigable, _AIMS.index(aim))
    return reduce(lambda number, digit: number * _BASE + digit, digits, 1)
