"""The roll to penetrate a vehicle's armour."""

from itertools import product

from mathhammer.effects.clauses import InForce
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, uniform
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import Kind


def penetration(to_glance: int, rules: InForce, facts: Facts) -> Weights[Kind | None]:
    """What a hit scores, if its dice must total `to_glance`. None is nothing."""
    kinds = _one_roll(to_glance, rules, facts)
    if rerolls := rules.values(a.REROLL_PENETRATION, facts):
        again = (None, Kind.GLANCES) if any(rerolls) else (None,)
        first = kinds
        kinds = followed_by(first, lambda kind: first if kind in again else certain(kind))
    return kinds


def _one_roll(to_glance: int, rules: InForce, facts: Facts) -> Weights[Kind | None]:
    extra = sum(rules.values(a.EXTRA_DICE, facts))
    melta = 0 if rules.has(a.NO_MELTA_DICE, facts) else sum(rules.values(a.MELTA_DICE, facts))
    kept = 1 + (max(extra, melta) if Reading.MELTA_OR_ARMOURBANE in facts.tags else extra + melta)
    discarded = sum(rules.values(a.DISCARDED_DICE, facts))
    rends_on = min(rules.values(a.ADDS_D3_ON, facts), default=None)
    glances_on = min(rules.values(a.GLANCES_ON, facts), default=7)
    equal = Kind.PENETRATES if rules.has(a.EQUAL_PENETRATES, facts) else Kind.GLANCES

    def kinds(dice: tuple[int, ...]) -> Weights[Kind | None]:
        rends = 0
        if rends_on is not None:
            rends = sum(die >= rends_on for die in dice)
            if Reading.RENDING_TOTAL in facts.tags:
                rends = sum(dice) >= rends_on
            elif Reading.ONE_D3 in facts.tags:
                rends = min(1, rends)
        least = Kind.GLANCES if dice[-1] >= glances_on else None

        def kind(total: int) -> Kind | None:
            return Kind.PENETRATES if total > to_glance else equal if total == to_glance else least

        return mapped(Dice((3,) * rends, sum(dice)).weights(), kind)

    throws = product(range(1, 7), repeat=kept + discarded)
    return followed_by(uniform(tuple(sorted(throw)[discarded:]) for throw in throws), kinds)
