"""Estimating a stage's work and memory before it starts, and picking the cheaper way to run it.

Work is in the units of `work`. The constants were fitted to timings of drawn scenarios.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mathhammer import limits
from mathhammer.effects.steps import Token
from mathhammer.engine.chain import Chain
from mathhammer.engine.graph import Graph
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.load import (
    Load,
    work_of_pushes,
)
from mathhammer.engine.outlook import Outlook, Size
from mathhammer.engine.schedule import Pair, Salvo, most_tokens
from mathhammer.engine.simple import are_simple
from mathhammer.engine.work import ONE, Numbers, work_of_convolution

_SMALL = 500_000
_BITS_PER_TOKEN = 16  # in a small stage
_MOST_STATES_TO_GUESS = 600
_LEAST_FOR_GUESSING = 8  # times the cube of the states
_PER_SALVO, _PER_STATE, _PER_MOVE = 3_000, 150, 30  # to plan a stage and to explore its chain
_COPIES_TO_CONVOLVE = 4  # of the product, that flint holds at once


class Cost(NamedTuple):
    work: int
    planning: int  # the part of the work that is done by the time that it is estimated
    memory: int  # in bytes
    size: Size  # afterwards
    dearest: Graph | None  # of the volley that takes the most work


def choose_guessing(
    salvos: Sequence[Salvo], chain: Chain, size: Size
) -> tuple[Guessing | None, Cost]:
    """The cheapest choice of the waits whose tokens land on a guess, and its cost."""
    if size.counts is None and (small := _if_small(salvos, chain, size)):
        return None, small
    loads = [Load.of(salvo, chain) for salvo in salvos]
    chosen, cost = None, _cost(loads, chain, size, None)
    waits = sorted({slot.waits for salvo in salvos for slot in salvo.slots} - {0})
    states = len(chain.left)
    may_gain = _rank(cost) > (False, _LEAST_FOR_GUESSING * states**3)
    if waits and states <= _MOST_STATES_TO_GUESS and may_gain:
        guessing = Guessing(salvos, chain, waits)
        for count in range(1, len(waits) + 1):
            guessed = _cost(loads, chain, size, guessing.first(count))
            if _rank(guessed) < _rank(cost):
                chosen, cost = guessing.first(count), guessed
    return chosen, cost


def _rank(cost: Cost) -> tuple[bool, int]:
    return cost.memory > limits.MEMORY, cost.work


def cost_of_counting(
    pairs: Sequence[Pair], adding: Mapping[Token, list[int]], chain: Chain, size: Size
) -> Cost:
    """Of multiplying out a measure's generating function, with no chain."""
    bits, counts, works = 0, 0, {}
    for volley, graph in pairs:
        every = [adding[land.token] for land in graph.landings]
        tokens = max(1, graph.most(graph.landings)) * volley.copies
        counts += tokens * max([1, *(len(weights) - 1 for weights in every)])
        bits += graph.denominator_bits() * volley.copies
        bits += tokens * max(((sum(weights) - 1).bit_length() for weights in every), default=0)
        works[graph] = work_of_pushes(volley, graph, counts, bits)
        works[graph] += work_of_convolution(counts, bits)
    product = cost_of_product(Size(size.bits + bits, (size.counts or 1) + counts), _dearest(works))
    planning = work_of_planning(len(pairs), chain)
    work = planning + sum(works.values()) + (product.work if works else 0)
    return product._replace(work=int(work), planning=planning)


def cost_of_product(size: Size, dearest: Graph | None) -> Cost:
    """Of a polynomial in one variable that will have this size."""
    bits, terms = size.bits, size.counts or 1
    memory = _COPIES_TO_CONVOLVE * terms * bits // 8
    return Cost(int(work_of_convolution(terms, bits)), 0, memory, size, dearest)


def work_of_change(states: int) -> int:
    return _PER_STATE * states


def work_of_planning(salvos: int, chain: Chain) -> int:
    return _PER_SALVO * salvos + _PER_STATE * len(chain.left) + _PER_MOVE * chain.moves_found


def _if_small(salvos: Sequence[Salvo], chain: Chain, size: Size) -> Cost | None:
    """Spares the usual stage an estimate that would take a tenth as long as running it."""
    if not salvos or not are_simple(salvos):
        return None
    tokens = most_tokens([pair for salvo in salvos for pair in salvo.volleys])
    planning, bits = work_of_planning(len(salvos), chain), size.bits + _BITS_PER_TOKEN * tokens
    pools = max([len(salvo.slots[0].transitions) for salvo in salvos])
    moves = (1 + (pools - 1) * tokens / 8) * chain.entries / len(salvos) / pools
    products = Numbers(len(chain.left)).times(bits, bits - size.bits)
    work = planning + int(tokens * (products + moves * ONE.times(bits)) / 2)
    small = Cost(work, planning, 0, Size(bits, None), salvos[0].volleys[0][1])
    return small if work < _SMALL else None


def _cost(loads: list[Load], chain: Chain, size: Size, guessing: Guessing | None) -> Cost:
    outlook, works, memory = Outlook(loads, chain, size, guessing), dict[Graph, float](), 0.0
    for load in loads:
        work, held = outlook.fire(load)
        _, graph = max(load.salvo.volleys, key=lambda pair: pair[0].copies)
        works[graph], memory = works.get(graph, 0) + work, max(memory, held)
    planning, bits = work_of_planning(len(loads), chain), outlook.size.bits
    # At the end, the cases are brought over one denominator.
    work = planning + sum(works.values()) + Numbers(outlook.states()).times(bits, bits)
    return Cost(int(work), planning, int(memory), outlook.size, _dearest(works))


def _dearest(works: Mapping[Graph, float]) -> Graph | None:
    return max(works, key=works.__getitem__, default=None)
