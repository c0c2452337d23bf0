"""Settling rules' conditions, so that Heavy on the move is as good as no rule at all."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mathhammer.effects.aspects import NOTE, Aspect, Condition, Side
from mathhammer.effects.clauses import Clause
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.facts import Facts

_Aspects = frozenset[Aspect[Any]]

DECLARED: _Aspects = frozenset([a.SITUATION, a.TAG, a.BARRED, a.HAZARD, *a.HAZARD_ROLL])
"""These have done their work once the attack is declared, or bear only on the attacker."""

NUMBER: _Aspects = frozenset([a.ATTACKS, a.ATTACK_DICE, a.ATTACKS_PER_FIVE_MODELS, *a.ATTACKS_ROLL])
DICE_ONLY: _Aspects = NUMBER.union(
    (a.SKIP_HIT_ROLL, a.SKILL, a.HIT_MODIFIER, *a.HIT_ROLL, a.NO_HIT_REROLLS, a.EXTRA_HITS),
    (a.CRITICAL_HIT_ON, a.CRITICAL_IF_HIT_ON, a.ALWAYS_MISS_UP_TO, a.OVERWATCH_HITS_ON),
    (a.OVERWATCH, a.STRENGTH, a.SKIP_WOUND_ROLL, a.WOUND_MODIFIER, a.CRITICAL_WOUND_ON),
    a.WOUND_ROLL,
)
"""These have no bearing on what a wound does. Any other aspect is taken to have some."""

MAKES_MORTALS = (a.DAMAGE_AS_MORTALS, a.MORTALS_ON_HIT, a.MORTALS_ON_WOUND)
_ON_A_CRITICAL = (c.CRITICAL_HIT.holds, c.CRITICAL_WOUND.holds)


def can_be_settled(clauses: Sequence[Clause]) -> bool:
    """Whether nothing is spent or overruled, and a critical changes no wound but to a mortal."""
    aspects = {clause.aspect for clause in clauses}
    for clause in clauses:
        if clause.use or clause.aspect is a.TOUGHNESS:
            return False
        if clause.aspect is a.IGNORE_PENALTIES and clause.value in aspects:
            return False
        if clause.aspect is a.SET_DAMAGE and clause.side is Side.OFFENCE:
            return False
        rolled = clause.aspect in DICE_ONLY or clause.aspect in MAKES_MORTALS
        known = _ON_A_CRITICAL if rolled else (c.MORTAL.holds,)
        for test in clause.conditions:
            if test.known_at > Moment.PROFILE and test.holds not in known:
                return False
    return True


def early_tests(clauses: Iterable[Clause]) -> list[Condition]:
    """The conditions that are known before a die is rolled."""
    return [test for x in clauses for test in x.conditions if test.known_at <= Moment.PROFILE]


def settled(clauses: Iterable[Clause], facts: Facts) -> Iterator[Clause]:
    """Those that may yet hold, with only the conditions that the dice decide."""
    for clause in clauses:
        if clause.aspect in DECLARED or clause.aspect is NOTE:
            continue
        if not clause.conditions:
            yield clause
        elif all(test.holds(facts) for test in early_tests([clause])):
            late = tuple(test for test in clause.conditions if test.known_at > Moment.PROFILE)
            yield clause._replace(conditions=late)
