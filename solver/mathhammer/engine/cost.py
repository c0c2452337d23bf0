"""Estimating a stage's work and memory before it starts, and picking the cheaper way to run it.

Work is in the units of `work`. The constants were fitted to timings of drawn scenarios.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from mathhammer import limits
from mathhammer.effects.steps import NO_USES, Token
from mathhammer.engine.books import FEWEST_LABELS, MOST_LABELS
from mathhammer.engine.chain import Chain
from mathhammer.engine.graph import Graph
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.load import (
    Load,
    bytes_of_folding,
    steps_by_factors,
    steps_of_pools,
    work_of_folding,
    work_of_landing,
    work_of_pushes,
)
from mathhammer.engine.schedule import Pair, Salvo, landing_uses, most_tokens
from mathhammer.engine.simple import are_simple
from mathhammer.engine.work import ONE, Numbers, work_of_convolution

_SMALL = 500_000
_BITS_PER_TOKEN = 16  # in a small stage
_MOST_STATES_TO_GUESS = 600
_LEAST_FOR_GUESSING = 8  # times the cube of the states
_PER_SALVO, _PER_STATE, _PER_MOVE = 3_000, 150, 30  # to plan a stage and to explore its chain
_PER_VECTOR = 20  # to file one in the ledger
_VECTORS_BY_FACTORS = 4  # that `powers` holds at once
_DIGITS_PER_WEIGHT = 4  # in a bundle of unlike guesses, whose weights are in different states


class Size(NamedTuple):
    """How long the weights are, in bits and in terms."""

    bits: int
    counts: int | None  # None where no measure is counted

    def after(self, load: Load) -> "Size":
        if self.counts is None:
            return Size(self.bits + load.bits, None)
        return Size(self.bits + load.bits, self.counts + load.tokens * max(1, load.counts))

    def towards(self, other: "Size", share: float) -> "Size":
        """The size that lies so far along the line from this to the other, or past it."""
        bits = int(self.bits + share * (other.bits - self.bits))
        if self.counts is None or other.counts is None:
            return Size(bits, None)
        return Size(bits, int(self.counts + share * (other.counts - self.counts)))

    def work(self) -> float:
        """Of a step with one such weight."""
        return Numbers(1, self.counts or 1, self.counts is not None).times(self.bits)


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
    bits, before, works = size.bits, size.counts or 1, {}
    counts = before
    for volley, graph in pairs:
        every = [adding[land.token] for land in graph.landings]
        tokens = max(1, graph.most(graph.landings)) * volley.copies
        counts += tokens * max([1, *(len(weights) - 1 for weights in every)])
        bits += graph.denominator_bits() * volley.copies
        bits += tokens * max(((sum(weights) - 1).bit_length() for weights in every), default=0)
        works[graph] = int(work_of_pushes(volley, graph, counts - before, bits - size.bits))
        works[graph] += int(work_of_convolution(counts - before, bits - size.bits))
    planning = work_of_planning(len(pairs), chain)
    dearest = max(works, key=works.__getitem__, default=None)
    memory = 4 * counts * bits // 8
    work = planning + sum(works.values()) + int(work_of_convolution(counts, bits) * bool(works))
    return Cost(work, planning, memory, Size(bits, counts), dearest)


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


def _cost(loads: Sequence[Load], chain: Chain, size: Size, guessing: Guessing | None) -> Cost:
    reached = chain.reached(sum(load.tokens + len(load.salvo.uses) for load in loads))
    is_simple = size.counts is None and are_simple([load.salvo for load in loads])
    queues, uses = Queues(guessing.waits if guessing else ()), NO_USES
    works: dict[Graph, float] = {}
    memory, tokens, last = 0.0, 0, None
    in_chain = landing_uses([pair for load in loads for pair in load.salvo.volleys])
    for load in loads:
        salvo, after = load.salvo, size.after(load)
        states = reached[min(tokens + (load.tokens + 1) // 2, len(reached) - 1)]
        numbers = _numbers(states, queues.count(), guessing, _terms(load, chain, size, after))
        numbers = numbers._replace(number=numbers.number * 2 ** len(uses))
        if is_simple and (steps := steps_by_factors(load, chain, after.bits)):
            work = steps * numbers.times((size.bits + after.bits) / 2)
            held = _VECTORS_BY_FACTORS * numbers.bytes(after.bits)
        else:
            ways = 2 ** len(salvo.uses - uses - in_chain)
            outputs = load.parts() * ways / 2 ** len(salvo.done_with & (uses | salvo.uses))
            vectors = numbers.number / states
            # A use that may be spent already can go two ways, from half of the entries.
            work = work_of_landing(load, chain, numbers, size.bits) * 1.5 ** len(salvo.uses & uses)
            work *= ways
            work += outputs * (vectors * _PER_VECTOR + load.width * numbers.times(after.bits))
            work += (outputs if queues.grows(load) else 1) * numbers.rebundling(after.bits)
            if salvo != last:  # or else its fold is kept
                work += work_of_folding(load, chain, size.bits, states, vectors * numbers.digits)
            steps = steps_of_pools(load, chain)[-1]
            held = outputs * numbers.bytes(after.bits)
            held += steps * numbers.bytes(size.bits + steps * load.step_bits / 2) / max(1, vectors)
            held += bytes_of_folding(load, chain)
        _, graph = max(salvo.volleys, key=lambda pair: pair[0].copies)
        works[graph] = works.get(graph, 0) + work
        memory, tokens, size, last = max(memory, held), tokens + load.tokens, after, salvo
        uses = uses.union(*(graph.uses - volley.own for volley, graph in salvo.volleys))
        uses -= in_chain | salvo.done_with
        queues.add(load)
    planning = work_of_planning(len(loads), chain)
    # At the end, the cases are brought over one denominator.
    work = planning + sum(works.values()) + Numbers(reached[-1]).times(size.bits, size.bits)
    dearest = max(works, key=works.__getitem__, default=None)
    return Cost(int(work), planning, int(memory), size, dearest)


def _terms(load: Load, chain: Chain, before: Size, after: Size) -> float | None:
    """Those of a weight half way through the salvo, if a measure is counted."""
    if before.counts is None or after.counts is None:
        return None
    terms = (before.counts + after.counts) / 2
    # What tokens count is tied to the wounds lost, but for the states that they can leave alone.
    return min(terms, max(chain.left) / 2 + terms * load.lingering) if load.counts else terms


def _numbers(states: int, queues: int, guessing: Guessing | None, terms: float | None) -> Numbers:
    """Those of a ledger, for each set of uses. They are polynomials if `terms` is given."""
    guesses, weights = guessing.size() if guessing else (1, states)
    if terms is not None:
        return Numbers(weights * queues, terms, are_polynomials=True)
    if guesses * queues < FEWEST_LABELS:
        return Numbers(weights * queues)
    digits = max(queues, min(guesses * queues, MOST_LABELS))
    each = 1 if digits == queues else _DIGITS_PER_WEIGHT
    return Numbers(weights * queues * each / digits, digits)


class Queues:
    """The different queues that there can be, of the tokens that do not land on a guess."""

    def __init__(self, guessed: Sequence[int]) -> None:
        self._guessed = guessed
        self._runs: dict[int, list[list[int]]] = {}  # by wait: a transition, and the longest run

    def count(self) -> int:
        return min(prod(most + 1 for runs in self._runs.values() for _, most in runs), 10**15)

    def grows(self, load: Load) -> bool:
        return any(slot.waits and slot.waits not in self._guessed for slot in load.salvo.slots)

    def add(self, load: Load) -> None:
        carried = len(load.salvo.carried)
        for slot, length in zip(load.salvo.slots, load.lengths, strict=True):
            if slot.waits and slot.waits not in self._guessed:
                runs = self._runs.setdefault(slot.waits, [])
                if runs and runs[-1][0] == slot.transitions[0] and not carried:
                    runs[-1][1] += length
                else:
                    runs.append([slot.transitions[0], length << carried])
