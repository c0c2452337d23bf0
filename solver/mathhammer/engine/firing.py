"""One salvo: its generating function, and what the ledger becomes when it is fired."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TypeAlias

from flint import fmpz_poly

from mathhammer.effects.steps import Count, Land, Spent
from mathhammer.engine.backlog import Entries, Entry, Ledger, Queue, joined, land
from mathhammer.engine.chain import Chain
from mathhammer.engine.fold import Fold, Memory, Spread
from mathhammer.engine.own_uses import Marks
from mathhammer.engine.pools import land_by_horner
from mathhammer.engine.schedule import Salvo, most_tokens
from mathhammer.engine.vector import Row, Weight, add_to
from mathhammer.probability.polynomials import Series, ring_for

Counts: TypeAlias = tuple[int, ...]
"""A number of tokens for each of the last slots."""


class Firing(ABC):
    """The polynomial has a variable for each slot, and a last one for the measure, if any.

    A variable stands for the matrix of its transition's weights, so the polynomial's denominator
    is all that the ledger's grows by. The uses that the salvo is `done_with` are forgotten.
    """

    takes_bundles: bool

    def __init__(self, salvo: Salvo, chain: Chain, in_chain: Spent, measure: str | None) -> None:
        self.salvo = salvo
        self._chain, self._in_chain, self._measure = chain, in_chain, measure
        self._pools = [slot.pools(chain) for slot in salvo.slots]
        self._landed = 0  # the slots whose tokens `_parts` lands
        variables = len(salvo.slots) + (measure is not None)
        unbounded = [i for i, slot in enumerate(salvo.slots) if not slot.progresses(chain)]
        unbounded += range(len(salvo.slots), variables)
        bound = max(*chain.left, 1)
        is_reached = most_tokens(salvo.volleys) >= bound
        self._ring = ring_for(variables, bound if is_reached else None, unbounded)
        self._folds: list[Fold] = []
        self._marks = None
        if salvo.carried:
            spending = (
                s for s in salvo.slots if any(x.token.uses & salvo.carried for x in s.moves)
            )
            own = salvo.volleys[0][0].own & in_chain
            self._marks = Marks(chain, own, sorted({slot.waits for slot in spending}))

    @abstractmethod
    def prepare(self, entries: Entries, denominator: int) -> int:
        """Folds what the entries will need, and gives the denominator that they will then have."""

    @abstractmethod
    def _parts(self, entry: Entry, weights: Row) -> Iterable[tuple[Spent, Counts, Row]]:
        """The weights for each set of uses spent afterwards, and of tokens yet to land."""

    def fire(self, ledger: Ledger) -> Ledger:
        """The ledger afterwards, with the waiting tokens in its queues."""
        parts: dict[tuple[Entry, Counts], Row] = {}
        for entry, weights in ledger.items():
            for spent, counts, part in self._parts(entry, weights) if weights else ():
                add_to(parts, (Entry(spent, *entry[1:]), counts), part)
        slots, landed = self.salvo.slots, self._landed
        while landed < len(slots) and not slots[landed].waits and self._marks is None:
            by_rest: dict[tuple[Entry, Counts], dict[int, Row]] = {}
            for (entry, counts), part in parts.items():
                by_rest.setdefault((entry, counts[1:]), {})[counts[0]] = part
            parts = {key: land_by_horner(by, self._pools[landed]) for key, by in by_rest.items()}
            landed += 1
        after: Ledger = {}
        for (entry, counts), part in parts.items():
            runs = zip(slots[landed:], counts, strict=True)
            queue = tuple([(slot.waits, slot.transitions[0], n) for slot, n in runs if n])
            self._enqueue(after, entry, queue, part)
        return after if self._marks is None else land(after, self._chain, 0)

    def _enqueue(self, ledger: Ledger, entry: Entry, queue: Queue, weights: Row) -> None:
        spent, waiting, guesses, doubles = entry
        if self._marks is None:
            add_to(ledger, Entry(spent, joined(waiting, queue), guesses, doubles), weights)
            return
        carried = self.salvo.carried
        for marked in self._marks.around(queue, spent & carried):
            following = Entry(spent - carried, joined(waiting, marked), guesses, doubles)
            add_to(ledger, following, dict(weights))

    def _fold(self, start: Spread) -> Spread:
        """`start` after the whole salvo. Carried uses are left spent."""
        if not self._folds:
            self._folds = self._new_folds()
        for (volley, _), fold in zip(self.salvo.volleys, self._folds, strict=True):
            if self.salvo.carried:
                volley = volley._replace(own=volley.own - self.salvo.carried)
            start = fold.fire(volley, start)
        return start

    def _new_folds(self) -> list[Fold]:
        """A token does nothing, or else moves the chain and is counted by its slot's variable."""
        ring, leaves = self._ring, {}
        for index, slot in enumerate(self.salvo.slots):
            whole = sum(pool.denominator for pool in self._pools[index])
            variable = ring.variable(index).numerator
            for node, (_, idle, active) in slot.moves.items():
                leaves[node] = Series(idle * whole + active * variable, (idle + active) * whole)

        def leaf(node: Land) -> Series | None:
            if node in leaves or not node.waits:
                return leaves.get(node)
            counts = self._chain.counts(node.token)
            assert counts is not None
            return self._as_series(fmpz_poly(counts), sum(counts))

        measure = self._measure
        counted = {} if measure is None else {Count(measure): self._as_series(fmpz_poly([0, 1]), 1)}
        landing = self._land_in_fold if self.salvo.one_by_one else None
        return [Fold(graph, ring, leaf, counted, landing) for _, graph in self.salvo.volleys]

    def _land_in_fold(self, node: Land, memory: Memory) -> Spread:
        spent, state = memory
        row, total = self._chain.row(node.token, self._chain.number(state, spent & self._in_chain))
        spread: Spread = {}
        for number, weight in row.items():
            if number != self._chain.sink:
                following, landed = self._chain.positions[number]
                spread[spent - self._in_chain | landed, following] = self._as_series(weight, total)
        return spread

    def _as_series(self, weight: Weight, denominator: int) -> Series:
        if isinstance(weight, fmpz_poly):
            return Series(self._ring.in_variable(len(self.salvo.slots), weight), denominator)
        return self._ring.constant(weight, denominator)

    def _terms(self, series: Series, scale: int) -> dict[Counts, Weight]:
        """From the number of tokens in each slot to a weight, times `scale`."""
        slots = len(self.salvo.slots)
        series = series.scaled(scale, 1)
        if self._measure is None:
            return {powers[:slots]: weight for powers, weight in self._ring.terms(series)}
        if not slots:
            return {(): series.numerator}
        counts: dict[Counts, fmpz_poly] = {}
        for powers, weight in self._ring.terms(series):
            counts.setdefault(powers[:slots], fmpz_poly())[powers[slots]] = weight
        return counts
