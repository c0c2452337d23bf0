"""A ledger in bundles, where entries that differ only in their guesses or queues are digits.

A salvo reads neither, so it takes a whole book through the steps of a single entry. Between salvos
the digits are only moved about, as bytes, and they are read one by one as late as can be.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from operator import attrgetter
from typing import NamedTuple

from mathhammer.engine.backlog import Entry, Ledger, Queue, joined
from mathhammer.engine.bundles import Picking, bundle, rebundle, unbundle
from mathhammer.engine.chain import Chain
from mathhammer.engine.pools import land_by_horner
from mathhammer.engine.vector import add_to

FEWEST_LABELS = 4
MOST_LABELS = 64  # of unlike guesses; more would add more zeros than they spare operations


class Label(NamedTuple):
    """What one digit stands for."""

    guesses: tuple[int, ...]
    queue: Queue


class Book(NamedTuple):
    """A queue in its `ledger` follows that of each label. With no labels, it is not in bundles."""

    ledger: Ledger
    labels: tuple[Label, ...] = ()
    width: int = 0


def bound(book: Book, width: int) -> list[Book]:
    """The same with every guess and queue in the labels, unless they are too few. It is used up."""
    if not book.labels:
        return _from_ledger(book.ledger, width)
    queues = sorted({entry.queue for entry in book.ledger})
    places: dict[Label, list[int]] = {}
    for place, (more, (guesses, queue)) in enumerate(product(queues, book.labels)):
        places.setdefault(Label(guesses, joined(queue, more)), []).append(place)
    books = [Book({}, labels, width) for labels in _in_books(places)]
    pickings = [Picking([places[label] for label in each.labels]) for each in books]
    for entry in dict.fromkeys(entry._replace(queue=()) for entry in book.ledger):
        parts = [book.ledger.pop(entry._replace(queue=more), {}) for more in queues]
        rows = rebundle(parts, len(book.labels), book.width, pickings, width)
        for each, row in zip(books, rows, strict=True):
            add_to(each.ledger, entry, row)
    return books


def opened(books: Iterable[Book]) -> Ledger:
    """The plain ledger that the books stand for. They are used up."""
    ledger: Ledger = {}
    for book in books:
        if not book.labels:
            return book.ledger  # it is then the only one
        while book.ledger:
            (spent, more, _, doubles), weights = book.ledger.popitem()
            rows = unbundle(weights, [book.width] * len(book.labels))
            for (guesses, queue), row in zip(book.labels, rows, strict=True):
                if row:
                    add_to(ledger, Entry(spent, joined(queue, more), guesses, doubles), row)
    return ledger


def first_runs_landed(book: Book, chain: Chain) -> list[Book]:
    """After each label's first run, which must be the first of its whole queue to land.

    Labels with one first run stand together, and are cut out as a shorter bundle. Those bundles
    that differ only in the length of that run then merge, by Horner's rule.
    """
    blocks = [
        (first, tuple(Label(guesses, queue[1:]) for guesses, queue in alike))
        for first, alike in groupby(book.labels, key=lambda label: label.queue[:1])
    ]
    merging: dict[tuple[int, int, tuple[Label, ...]], dict[int, int]] = {}
    for block, (first, rests) in enumerate(blocks):
        [(waits, transition, count)] = first or [(0, 0, 0)]
        merging.setdefault((waits, transition, rests), {})[count] = block
    books = [Book({}, rests, book.width) for _, _, rests in merging]
    while book.ledger:
        entry, weights = book.ledger.popitem()
        rows = unbundle(weights, [len(rests) * book.width for _, rests in blocks])
        for each, ((_, transition, _), by_count) in zip(books, merging.items(), strict=True):
            waiting = {count: rows[block] for count, block in by_count.items()}
            add_to(each.ledger, entry, land_by_horner(waiting, [chain.transitions[transition]]))
    return books


def _from_ledger(ledger: Ledger, width: int) -> list[Book]:
    apart: dict[Label, Ledger] = {}
    for (spent, queue, guesses, doubles), weights in ledger.items():
        apart.setdefault(Label(guesses, queue), {})[Entry(spent, doubles=doubles)] = weights
    if len(apart) < FEWEST_LABELS:
        return [Book(ledger)]
    books = []
    for labels in _in_books(apart):
        parts = [apart[label] for label in labels]
        entries = dict.fromkeys(entry for part in parts for entry in part)
        bundled = {e: bundle([part.get(e, {}) for part in parts], width) for e in entries}
        books.append(Book(bundled, labels, width))
    return books


def _in_books(labels: Iterable[Label]) -> Iterator[tuple[Label, ...]]:
    """Those with the same guesses stay together, as their queues may yet merge."""
    book: list[Label] = []
    for _, alike in groupby(sorted(labels), key=attrgetter("guesses")):
        more = list(alike)
        if book and len(book) + len(more) > MOST_LABELS:
            yield tuple(book)
            book = []
        book += more
    if book:
        yield tuple(book)
