"""What a stage's ledger will be like from salvo to salvo, and so what each will cost."""

from math import prod
from typing import NamedTuple

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.engine.books import FEWEST_LABELS, MOST_LABELS
from mathhammer.engine.chain import Chain
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.load import (
    Load,
    bytes_of_folding,
    bytes_of_landing,
    steps_by_factors,
    work_of_folding,
    work_of_landing,
)
from mathhammer.engine.schedule import Salvo, landing_uses
from mathhammer.engine.simple import are_simple
from mathhammer.engine.work import Numbers

_PER_VECTOR = 20  # to file one in the ledger
_VECTORS_BY_FACTORS = 4  # that `powers` holds at once
_DIGITS_PER_WEIGHT = 4  # in a bundle of unlike guesses, whose weights are in different states
_COUNTLESS = 10**15  # queues; past any limit, and still a float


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


class Outlook:
    def __init__(
        self, loads: list[Load], chain: Chain, size: Size, guessing: Guessing | None
    ) -> None:
        salvos = [load.salvo for load in loads]
        self.size = size
        self._chain, self._guessing = chain, guessing
        self._guessed = guessing.size() if guessing else None
        self._is_simple = size.counts is None and are_simple(salvos)
        self._in_chain = landing_uses([pair for salvo in salvos for pair in salvo.volleys])
        self._reached = chain.reached(sum(load.tokens for load in loads))
        self._tokens = 0
        self._uses = NO_USES  # that tell entries apart
        self._runs: dict[int, list[list[int]]] = {}  # by wait: a transition, and the longest run
        self._last: Salvo | None = None

    def fire(self, load: Load) -> tuple[float, float]:
        """The next salvo's work, and the most bytes that it holds."""
        salvo, after = load.salvo, self.size.after(load)
        numbers, vectors = self.ledger(load)
        if self._is_simple and (steps := steps_by_factors(load, self._chain, after.bits)):
            work = steps * numbers.times((self.size.bits + after.bits) / 2)
            held = _VECTORS_BY_FACTORS * numbers.bytes(after.bits)
        else:
            work, held = self._by_entries(load, numbers, vectors)
        self.size, self._tokens, self._last = after, self._tokens + load.tokens, salvo
        self._uses = self._uses_with(salvo) - salvo.done_with
        for waits, transition, length in self._queued(load):
            runs = self._runs.setdefault(waits, [])
            if runs and runs[-1][0] == transition and not salvo.carried:
                runs[-1][1] += length
            else:
                runs.append([transition, length << len(salvo.carried)])
        return work, held

    def states(self, tokens: int = 0) -> int:
        """Those that the target may be in after so many more tokens."""
        return self._reached[min(self._tokens + tokens, len(self._reached) - 1)]

    def queues(self) -> int:
        """The different ones that there can be, of the tokens that do not land on a guess."""
        return min(prod(most + 1 for runs in self._runs.values() for _, most in runs), _COUNTLESS)

    def ledger(self, load: Load) -> tuple[Numbers, float]:
        """Its weights half way through a salvo, and the vectors that they are in."""
        states, queues = self.states((load.tokens + 1) // 2), self.queues()
        guesses, weights = self._guessed or (1, states)
        weights *= queues << len(self._uses)
        if self.size.counts is not None:
            terms = self.size.counts + load.tokens * max(1, load.counts) / 2
            if load.counts:
                # What tokens count is tied to the wounds lost, but where they may cost none.
                tied = max(self._chain.left) * (1 + load.counts) / 4
                terms = min(terms, tied + terms * load.lingering)
            numbers = Numbers(weights, terms, are_polynomials=True)
        elif guesses * queues < FEWEST_LABELS:
            numbers = Numbers(weights)
        else:
            digits = max(queues, min(guesses * queues, MOST_LABELS))
            each = 1 if digits == queues else _DIGITS_PER_WEIGHT
            numbers = Numbers(weights * each / digits, digits)
        return numbers, max(1, numbers.number / states)

    def _by_entries(self, load: Load, numbers: Numbers, vectors: float) -> tuple[float, float]:
        salvo, chain, before = load.salvo, self._chain, self.size.bits
        bits, uses = before + load.bits, self._uses_with(salvo)
        # A use that may be spent already can go two ways from half of the entries.
        ways = 2 ** len(salvo.uses - self._uses - self._in_chain)
        ways *= 1.5 ** len(salvo.uses & self._uses)
        work = ways * work_of_landing(load, chain, numbers, before)
        outputs = load.parts() * 2 ** len(uses - salvo.done_with) / 2 ** len(self._uses)
        work += outputs * (vectors * _PER_VECTOR + load.width * numbers.times(bits))
        work += (outputs if self._queued(load) else 1) * numbers.rebundling(bits)
        if salvo != self._last:  # or else its fold is kept
            states = self.states((load.tokens + 1) // 2)
            entries = vectors if numbers.are_polynomials else vectors * numbers.digits
            work += work_of_folding(load, chain, before, states, entries)
        stepping = bytes_of_landing(load, chain, numbers, before) / vectors
        return work, outputs * numbers.bytes(bits) + stepping + bytes_of_folding(load, chain)

    def _uses_with(self, salvo: Salvo) -> Spent:
        shared = (graph.uses - volley.own for volley, graph in salvo.volleys)
        return self._uses.union(*shared) - self._in_chain

    def _queued(self, load: Load) -> list[tuple[int, int, int]]:
        """The salvo's longest runs in a queue."""
        landing = (0, *(self._guessing.waits if self._guessing else ()))
        slots = zip(load.salvo.slots, load.lengths, strict=True)
        return [(x.waits, x.transitions[0], n) for x, n in slots if x.waits not in landing]
