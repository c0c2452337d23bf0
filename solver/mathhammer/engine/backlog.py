"""Tokens that have been rolled but have yet to land, such as Devastating Wounds.

A ledger keeps a vector for each *queue* of waiting tokens. All its weights are over one
denominator, which already counts those of the waiting tokens, so landing them needs no division.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple, TypeAlias

from mathhammer.effects.steps import Spent
from mathhammer.engine.chain import Chain
from mathhammer.engine.vector import Row, Transition

Queue: TypeAlias = tuple[tuple[int, int, int], ...]
"""Runs of equal tokens in the order that they land: how long they wait, a transition, a count."""


class Entry(NamedTuple):
    """What is known on a path, apart from the target's state. For the last two, see `guessing`."""

    spent: Spent
    queue: Queue = ()
    guesses: tuple[int, ...] = ()
    doubles: tuple[int, ...] = ()


Ledger: TypeAlias = dict[Entry, Row]
Entries: TypeAlias = Collection[tuple[Entry, Row]]


def joined(queue: Queue, more: Queue) -> Queue:
    if not more or not queue:
        return queue or more
    if queue[-1][0] <= more[0][0] and queue[-1][:2] != more[0][:2]:
        return queue + more
    runs: list[tuple[int, int, int]] = []
    for waits, transition, count in sorted(queue + more, key=lambda run: run[0]):
        if runs and runs[-1][:2] == (waits, transition):
            count += runs.pop()[2]
        runs.append((waits, transition, count))
    return tuple(runs)


def land_all(ledger: Ledger, chain: Chain) -> Ledger:
    for waits in sorted({run[0] for entry in ledger for run in entry.queue}):
        ledger = land(ledger, chain, waits)
    return ledger


def land(ledger: Ledger, chain: Chain, waits: int) -> Ledger:
    """Lands the tokens that wait for `waits`, which must be the first in every queue."""

    def move(onto: Ledger, entry: Entry, weights: Row, step: Transition) -> None:
        step.step(weights, onto.setdefault(entry, {}))

    return drain(ledger, chain, waits, move)


def drain(
    ledger: Ledger, chain: Chain, waits: int, move: Callable[[Ledger, Entry, Row, Transition], None]
) -> Ledger:
    """Horner's rule: the longest queues go first, and merge with each shorter one on the way."""
    by_length: dict[int, Ledger] = {0: {}}
    for entry, weights in ledger.items():
        length = sum([count for wait, _, count in entry.queue if wait == waits])
        by_length.setdefault(length, {})[entry] = weights
    for length in range(max(by_length), 0, -1):
        shorter = by_length.setdefault(length - 1, {})
        for (spent, queue, guesses, doubles), weights in by_length.pop(length).items():
            if weights:
                _, transition, count = queue[0]
                first = ((waits, transition, count - 1),) if count > 1 else ()
                rest = Entry(spent, first + queue[1:], guesses, doubles)
                move(shorter, rest, weights, chain.transitions[transition])
    return by_length[0]
