"""Running one stage from every state that the target may be in."""

from collections.abc import Sequence
from functools import reduce
from math import lcm
from typing import NamedTuple

from flint import fmpz

from mathhammer.effects.steps import Change, Plan
from mathhammer.engine import simple
from mathhammer.engine.backlog import Entry, Ledger
from mathhammer.engine.chain import Position
from mathhammer.engine.direct import Direct
from mathhammer.engine.method import Method
from mathhammer.engine.salvos import fire_all
from mathhammer.engine.vector import Weight
from mathhammer.probability.weights import certain


class Chances(NamedTuple):
    """Where the target may stand between stages, as weights over one denominator."""

    weights: dict[Position, Weight]
    denominator: int


def run_change(plan: Plan, change: Change, before: Chances, measure: str | None) -> Chances:
    rows = [
        certain(state) if measure is None and not plan.remaining(state) else change.apply(state)
        for state, _ in before.weights
    ]
    totals = [sum(row.values()) for row in rows]
    common = lcm(*totals)
    weights: dict[Position, Weight] = {}
    for ((_, spent), weight), row, total in zip(before.weights.items(), rows, totals, strict=True):
        for state, ways in row.items():
            weights[state, spent] = weights.get((state, spent), 0) + weight * (
                ways * common // total
            )
    return Chances(weights, before.denominator * common)


def run_stage(methods: Sequence[Method], before: Chances, measure: str | None) -> Chances:
    """A position that is in no method's case stays as it is."""
    parts = (_run_case(method, before, measure) for method in methods)
    if sum([len(method.case.starts) for method in methods]) == len(before.weights):
        return reduce(_added, parts)  # as they come, since there may be hundreds
    started = {position for method in methods for position in method.case.starts}
    staying = {p: weight for p, weight in before.weights.items() if p not in started}
    return reduce(_added, parts, Chances(staying, before.denominator))


def _added(total: Chances, part: Chances) -> Chances:
    common = lcm(total.denominator, part.denominator)
    weights: dict[Position, Weight] = {}
    for some, denominator in (total, part):
        scale = fmpz(common // denominator)
        for position, weight in some.items():
            scaled = weight if denominator == common else weight * scale
            weights[position] = weights[position] + scaled if position in weights else scaled
    return Chances(weights, common)


def _run_case(method: Method, before: Chances, measure: str | None) -> Chances:
    if isinstance(method, Direct):
        return Chances(*method.run(*before))
    case, chain = method.case, method.chain
    ledger: Ledger = {}
    for state, spent in case.starts:
        number = chain.number(state, spent & case.in_chain)
        ledger.setdefault(Entry(spent - case.in_chain), {})[number] = before.weights[state, spent]
    denominator = before.denominator
    if measure is None and len(ledger) == 1 and simple.are_simple(method.salvos):
        [(entry, row)] = ledger.items()
        for salvo in method.salvos:
            row, denominator = simple.fire(salvo, chain, row, denominator)
        ledger = {entry: row}
    else:
        ledger, denominator = fire_all(method, ledger, denominator, measure)
    weights: dict[Position, Weight] = {}
    for entry, row in ledger.items():
        for number, weight in row.items():
            state, spent = position = chain.positions[number]
            if spent or entry.spent:
                position = state, (spent | entry.spent) - case.renews
            if weight:
                weights[position] = weights[position] + weight if position in weights else weight
    if chain.sink is not None:
        whole = sum(before.weights[p] for p in case.starts) * (denominator // before.denominator)
        if destroyed := whole - sum(weights.values()):
            weights[chain.positions[chain.sink]] = destroyed
    return Chances(weights, denominator)
