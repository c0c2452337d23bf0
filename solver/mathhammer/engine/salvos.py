"""Firing a case's salvos in turn, and then landing the tokens that have waited."""

from mathhammer.engine import backlog
from mathhammer.engine.all_at_once import AllAtOnce
from mathhammer.engine.backlog import Entries, Ledger
from mathhammer.engine.books import Book, bound, first_runs_landed, opened
from mathhammer.engine.bundles import width_for
from mathhammer.engine.firing import Firing
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.method import Chained
from mathhammer.engine.one_by_one import OneByOne


def fire_all(
    method: Chained, ledger: Ledger, denominator: int, measure: str | None
) -> tuple[Ledger, int]:
    """The ledger afterwards, with no queue or guess left, and its denominator."""
    case, chain, salvos, guessing, _ = method
    firing: Firing | None = None
    books = [Book(guessing.start(ledger) if guessing else ledger)]
    for salvo in salvos:
        if firing is None or firing.salvo != salvo:
            way = OneByOne if salvo.one_by_one else AllAtOnce
            firing = way(salvo, chain, case.in_chain, measure)
        if salvo.one_by_one:
            books = [Book(opened(books))]  # it may be folded from the weights themselves
        denominator = firing.prepare(_entries(books), denominator)
        if firing.takes_bundles:
            books = [each for book in books for each in bound(book, width_for(denominator))]
        books = [_fired(books.pop(), firing, guessing) for _ in range(len(books))]
    if guessing:
        return backlog.land_all(guessing.come_true(opened(books)), chain), denominator
    if books and books[0].labels:
        [book] = books
        if len({slot.waits for salvo in salvos for slot in salvo.slots} - {0}) > 1:
            books = bound(book, book.width)  # the last salvo's tokens may come first
        books = [each for book in books for each in first_runs_landed(book, chain)]
    return backlog.land_all(opened(books), chain), denominator


def _fired(book: Book, firing: Firing, guessing: Guessing | None) -> Book:
    ledger = firing.fire(book.ledger)
    if guessing:
        guesses = tuple({label.guesses for label in book.labels})
        ledger = guessing.still_possible(guessing.land(ledger), guesses)
    return book._replace(ledger=ledger)


def _entries(books: list[Book]) -> Entries:
    return [entry for book in books for entry in book.ledger.items()]
