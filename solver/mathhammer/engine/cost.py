"""Estimating a stage's work and memory before it starts, and picking the cheaper way to run it.

The unit of work is one multiplication and addition of short integers in Python. The constants were
fitted to timings of drawn scenarios, and the estimate is good to a small factor.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from mathhammer.engine.books import FEWEST_LABELS
from mathhammer.engine.chain import Chain
from mathhammer.engine.graph import Graph
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.load import (
    Load,
    parts_of,
    work_of_folding,
    work_of_landing,
    work_of_product,
    work_of_step,
)
from mathhammer.engine.schedule import Pair, Salvo, most_tokens
from mathhammer.engine.simple import are_simple

_SMALL = 2_000_000
_BITS_PER_TOKEN = 10  # in a small stage
_MOST_STATES_TO_GUESS = 600
_LEAST_FOR_GUESSING = 16  # times the cube of the states
_PER_SALVO, _PER_STATE, _PER_MOVE = 3_000, 150, 25  # to plan a stage and to explore its chain
_PER_VECTOR = 30  # to file one in the ledger
_IN_A_BUNDLE = 0.25  # of the work for each weight
_BYTES_PER_WEIGHT = 120


class Size(NamedTuple):
    """How long the weights are, in bits and in terms."""

    bits: int
    counts: int | None  # None where no measure is counted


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
    if waits and states <= _MOST_STATES_TO_GUESS and cost.work > _LEAST_FOR_GUESSING * states**3:
        guessing = Guessing(salvos, chain, waits)
        for count in range(1, len(waits) + 1):
            guessed = _cost(loads, chain, size, guessing.first(count))
            if guessed.work < cost.work:
                chosen, cost = guessing.first(count), guessed
    return chosen, cost


def cost_of_counting(pairs: Sequence[Pair], chain: Chain, size: Size) -> Cost:
    """Of multiplying out a measure's generating function, with no chain."""
    bits, counts, works = size.bits, size.counts or 1, {}
    for volley, graph in pairs:
        every = [chain.counts(land.token) or [1] for land in graph.landings]
        tokens = max(1, graph.most(graph.landings)) * volley.copies
        counts += tokens * max([1, *(len(weights) - 1 for weights in every)])
        bits += graph.denominator_bits() * volley.copies
        bits += tokens * max(((sum(weights) - 1).bit_length() for weights in every), default=0)
        pushes = tokens * (3 ** len(graph.uses) - 1) // (volley.copies if volley.own else 1)
        works[graph] = int(counts * (work_of_step(bits) * pushes + work_of_product(bits, bits)))
    planning = work_of_planning(len(pairs), chain)
    dearest = max(works, key=works.__getitem__, default=None)
    memory = 4 * counts * bits // 8
    return Cost(planning + sum(works.values()), planning, memory, Size(bits, counts), dearest)


def work_of_change(states: int) -> int:
    return _PER_STATE * states


def work_of_planning(salvos: int, chain: Chain) -> int:
    return _PER_SALVO * salvos + _PER_STATE * len(chain.left) + _PER_MOVE * chain.entries


def _if_small(salvos: Sequence[Salvo], chain: Chain, size: Size) -> Cost | None:
    """Spares the usual stage an estimate that would take a tenth as long as running it."""
    if not salvos or not are_simple(salvos):
        return None
    tokens = most_tokens([pair for salvo in salvos for pair in salvo.volleys])
    planning, bits = work_of_planning(len(salvos), chain), size.bits + _BITS_PER_TOKEN * tokens
    pools = max([len(salvo.slots[0].transitions) for salvo in salvos])
    moves = (1 + (pools - 1) * tokens / 8) * chain.entries / len(salvos) / pools
    products = len(chain.left) * work_of_product(bits, bits - size.bits) / 4
    work = planning + int(tokens * (products + moves * work_of_step(bits) / 2))
    small = Cost(work, planning, 0, Size(bits, None), salvos[0].volleys[0][1])
    return small if work < _SMALL else None


def _cost(loads: Sequence[Load], chain: Chain, size: Size, guessing: Guessing | None) -> Cost:
    states = len(chain.within(sum(load.tokens + len(load.salvo.uses) for load in loads)))
    vectors, weights = guessing.size() if guessing else (1, states)
    queues = _Queues(guessing.waits if guessing else ())
    uses: set[object] = set()
    works: dict[Graph, float] = {}
    bits, counts, memory = size.bits, size.counts or 0, 0
    for load in loads:
        salvo, parts, entries = load.salvo, parts_of(load), queues.count() << len(uses)
        more = 0 if size.counts is None else load.tokens * max(1, load.counts)
        bundled = size.counts is None and queues.count() * vectors >= FEWEST_LABELS
        scale = _IN_A_BUNDLE if bundled else 1 + counts / 2 + more / 5
        work = work_of_folding(load, chain, bits, states, entries * vectors)
        bits, counts = bits + load.bits, counts + more
        work += entries * weights * scale * work_of_landing(load, chain, bits)
        passes = scale * load.width + bundled * (2 if guessing else 3)
        outputs = entries * parts * (1 + len(salvo.uses))
        work += outputs * (vectors * _PER_VECTOR + weights * passes * work_of_step(bits))
        _, graph = max(salvo.volleys, key=lambda pair: pair[0].copies)
        works[graph] = works.get(graph, 0) + work
        each = 2 if guessing and bundled else parts + max(load.lengths, default=0)
        held = entries * weights * each + (load.terms << len(salvo.uses))
        memory = max(memory, held * (_BYTES_PER_WEIGHT + (1 + counts // 3) * bits // 7))
        uses.update(*(graph.uses - volley.own for volley, graph in salvo.volleys))
        queues.add(load)
    planning = work_of_planning(len(loads), chain)
    work = planning + sum(works.values()) + states * (1 + counts) * work_of_product(bits, bits) / 4
    after = Size(bits, None if size.counts is None else counts)
    return Cost(int(work), planning, memory, after, max(works, key=works.__getitem__, default=None))


class _Queues:
    """The different queues that there can be, of the tokens that do not land on a guess."""

    def __init__(self, guessed: Sequence[int]) -> None:
        self._guessed = guessed
        self._runs: dict[int, list[list[int]]] = {}  # by wait: a transition, and the longest run

    def count(self) -> int:
        return min(prod(most + 1 for runs in self._runs.values() for _, most in runs), 10**15)

    def add(self, load: Load) -> None:
        carried = len(load.salvo.carried)
        for slot, length in zip(load.salvo.slots, load.lengths, strict=True):
            if slot.waits and slot.waits not in self._guessed:
                runs = self._runs.setdefault(slot.waits, [])
                if runs and runs[-1][0] == slot.transitions[0] and not carried:
                    runs[-1][1] += length
                else:
                    runs.append([slot.transitions[0], length << carried])
