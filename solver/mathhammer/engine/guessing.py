"""Landing waiting tokens at once, on a guess of the state in which they will find the target.

Queues are exponential in the number of weapons. In their place, guess the state `a` in which the
earlier tokens will leave the target, and land the waiting ones on a *double* of the target that
starts in `a`. At the end, keep the paths on which the guess came true. This always holds, and
each further wait may have a guess and a double of its own.
"""

from collections.abc import Collection, Sequence
from copy import copy
from functools import cache, partial
from itertools import pairwise
from typing import TypeAlias

from mathhammer.effects.steps import NO_USES
from mathhammer.engine.backlog import Entry, Ledger, drain
from mathhammer.engine.chain import Chain
from mathhammer.engine.schedule import Salvo
from mathhammer.engine.vector import Row, Transition, add, add_to

Guesses: TypeAlias = tuple[int, ...]


class Guessing:
    """`waits` are the shortest of the stage's waits, in order."""

    def __init__(self, salvos: Sequence[Salvo], chain: Chain, waits: Sequence[int]) -> None:
        self.waits = waits
        self._chain = chain
        self._reach = [
            chain.reach({land.token for salvo in salvos for land in salvo.landings_at(wait)})
            for wait in (0, *waits)
        ]
        """For the target and then each double, the states to which it can get from each."""
        self._before: list[set[int]] = [set() for _ in chain.left]
        for state, ends in enumerate(self._reach[0]):
            for end in ends:
                self._before[end].add(state)
        renewed = NO_USES.union(*(volley.own for salvo in salvos for volley, _ in salvo.volleys))
        self._possible = {
            number
            for number, (_, spent) in enumerate(chain.positions)
            if number != chain.sink and not spent & renewed
        }

    def first(self, count: int) -> "Guessing":
        """The same for fewer of the waits."""
        fewer = copy(self)
        fewer.waits, fewer._reach = self.waits[:count], self._reach[: count + 1]
        return fewer

    def size(self) -> tuple[int, int]:
        """The most guesses, and the most weights in all, that one entry of a ledger can become."""
        # Both are kept by the last state of the sequence: target, guess, double, guess, double...
        guesses = [int(state in self._possible) for state in range(len(self._chain.left))]
        weights = _onwards(_onwards(guesses, self._reach[0]), self._reach[1])
        for reach, following in pairwise(self._reach[1:]):
            guesses = _onwards(guesses, reach)
            weights = _onwards(_onwards(weights, reach), following)
        return sum(guesses), sum(weights)

    def start(self, ledger: Ledger) -> Ledger:
        guessed: Ledger = {}
        for entry, weights in ledger.items():
            ends = self._possible & set().union(*(self._reach[0][state] for state in weights))
            every: list[tuple[int, ...]] = [(end,) for end in ends]
            for reach in self._reach[1:-1]:
                every = [
                    (*so_far, end) for so_far in every for end in self._possible & reach[so_far[-1]]
                ]
            guessed |= {entry._replace(guesses=each, doubles=each): weights for each in every}
        return self.still_possible(guessed)

    def land(self, ledger: Ledger) -> Ledger:
        for double, waits in enumerate(self.waits):
            ledger = drain(ledger, self._chain, waits, partial(_move_double, double))
        return ledger

    def still_possible(self, ledger: Ledger, bundled: tuple[Guesses, ...] = ()) -> Ledger:
        """Without the weights on which no guess can come true: an entry's, or those `bundled`."""
        possible: Ledger = {}
        leading = cache(self._leading)
        for entry, weights in ledger.items():
            states = leading(bundled or (entry.guesses,), entry.doubles)
            add_to(possible, entry, {s: weight for s, weight in weights.items() if s in states})
        return possible

    def _leading(self, every: Collection[Guesses], doubles: Guesses) -> set[int]:
        """The target's states from which some of the guesses may come true, given the doubles."""
        for number, (double, reach) in enumerate(zip(doubles, self._reach[1:], strict=True)):
            every = [guesses for guesses in every if double in reach[guesses[number]]]
            if number:
                ends = self._reach[number][doubles[number - 1]]
                every = [guesses for guesses in every if guesses[number] in ends]
        return set().union(*map(self._before.__getitem__, {guesses[0] for guesses in every}))

    def come_true(self, ledger: Ledger) -> Ledger:
        kept: Ledger = {}
        for (spent, queue, guesses, doubles), weights in ledger.items():
            if guesses[0] in weights and guesses[1:] == doubles[:-1]:
                add_to(kept, Entry(spent, queue), {doubles[-1]: weights[guesses[0]]})
        return kept


def _move_double(double: int, onto: Ledger, entry: Entry, weights: Row, step: Transition) -> None:
    spent, queue, guesses, doubles = entry
    for following, factor in step.rows[doubles[double]].items():
        moved = (*doubles[:double], following, *doubles[double + 1 :])
        add(onto.setdefault(Entry(spent, queue, guesses, moved), {}), weights, factor)


def _onwards(ways: list[int], reach: list[set[int]]) -> list[int]:
    """The ways to each state, with one more in the sequence."""
    following = [0] * len(ways)
    for count, states in zip(ways, reach, strict=True):
        for state in states:
            following[state] += count
    return following
