"""Ledgers in bundles and guesses, against the plain ledger and the definition of a plan."""

from itertools import product

import pytest

from mathhammer.effects.steps import NO_USES, Land
from mathhammer.engine import backlog, books, method, salvos
from mathhammer.engine.backlog import Entry, joined
from mathhammer.engine.books import Book, Label, bound, first_runs_landed, opened
from mathhammer.engine.guessing import Guessing
from toy_plans import LUCK, Harm, always, calls_of, chain_of, gun, left_by, method_for, plan, played

ONE, TWO, VARIES = (Harm(rolls, wounds_each=3) for rolls in [(1,), (2,), (0, 1, 3)])


def run(transition, count, waits=1):
    return ((waits, transition, count),) if count else ()


def grid():
    """An entry for each of up to two tokens of one kind, and then up to one of another."""
    every = product(range(3), range(2), [NO_USES, LUCK])
    return {
        Entry(spent, run(0, first) + run(1, second)): {0: 1 + number, 1: 20 - number}
        for number, (first, second, spent) in enumerate(every)
    }


def without_zeros(ledger):
    return {
        entry: kept
        for entry, row in ledger.items()
        if (kept := {s: w for s, w in row.items() if w})
    }


@pytest.mark.parametrize(
    ("queue", "more", "expected"),
    [
        (run(0, 2), run(0, 3), run(0, 5)),
        (run(0, 2), run(1, 3), run(0, 2) + run(1, 3)),
        (run(1, 2), run(0, 3), run(1, 2) + run(0, 3)),
        (run(0, 2), run(0, 3, waits=2), run(0, 2) + run(0, 3, waits=2)),
        (run(0, 2, waits=2), run(1, 3), run(1, 3) + run(0, 2, waits=2)),
        (run(1, 1) + run(0, 2, waits=2), run(1, 3), run(1, 4) + run(0, 2, waits=2)),
        (run(1, 1) + run(0, 2), run(0, 3) + run(1, 1), run(1, 1) + run(0, 5) + run(1, 1)),
        (run(0, 2, waits=2), run(1, 1) + run(2, 1, waits=2), ((1, 1, 1), (2, 0, 2), (2, 2, 1))),
    ],
)
def test_queues_join_in_order_of_wait_and_like_runs_merge(queue, more, expected):
    assert joined(queue, more) == expected


def test_a_book_opens_as_the_ledger_that_was_bound():
    [book] = bound(Book(grid()), width=1)
    assert (len(book.labels), set(book.ledger)) == (3 * 2, {Entry(NO_USES), Entry(LUCK)})
    assert opened([book]) == grid()


@pytest.mark.parametrize(("queues", "labels"), [(3, 0), (4, 4)])
def test_a_few_queues_are_not_bound(queues, labels):
    [book] = bound(Book({Entry(NO_USES, run(0, n)): {0: 1} for n in range(queues)}), width=1)
    assert len(book.labels) == labels


def test_queues_that_join_to_the_same_are_added_when_a_book_is_bound_again():
    labels = tuple(Label((), run(0, count)) for count in range(4))
    ledger = {Entry(NO_USES): {0: 0x04030201}, Entry(NO_USES, run(0, 1)): {0: 0x403020FF}}
    [book] = bound(Book(ledger, labels, width=1), width=2)
    weights = [1, 2 + 0xFF, 3 + 0x20, 4 + 0x30, 0x40]
    assert opened([book]) == {Entry(NO_USES, run(0, n)): {0: w} for n, w in enumerate(weights)}


@pytest.mark.parametrize(("most", "sizes"), [(1, [2, 2, 2]), (3, [2, 2, 2]), (4, [4, 2]), (6, [6])])
def test_a_book_holds_whole_guesses_up_to_its_size(most, sizes, monkeypatch):
    monkeypatch.setattr(books, "MOST_LABELS", most)
    ledger = {Entry(NO_USES, run(0, n), (g,), (g,)): {0: 1} for g in range(3) for n in range(2)}
    assert [len(book.labels) for book in bound(Book(ledger), width=1)] == sizes


def test_first_runs_land_in_a_book_as_they_do_in_a_ledger():
    chain = chain_of(9, VARIES, TWO)
    assert [chain.move(token).transition for token in (VARIES, TWO)] == [0, 1]
    after = first_runs_landed(*bound(Book(grid()), width=2), chain)
    # Those that began with one token or two of the first kind are now in one bundle.
    assert sorted(len(book.labels) for book in after) == [1, 1, 2]
    landed = backlog.land_all(opened(after), chain)
    assert without_zeros(landed) == without_zeros(backlog.land_all(grid(), chain))


@pytest.mark.parametrize("waits", [(1, 1, 1), (2, 2, 1), (1, 2, 1)])
def test_weapons_that_hold_tokens_back_land_from_a_book_as_they_are_played(waits, monkeypatch):
    guns = [
        gun(token, Land(other, wait), attacks=attacks)
        for token, other, wait, attacks in zip(
            (ONE, TWO, VARIES), (TWO, VARIES, ONE), waits, (3, 1, 1), strict=True
        )
    ]
    whole = plan(12, always(*guns, gun(TWO)))
    from_books = calls_of(monkeypatch, salvos, "first_runs_landed")
    assert left_by(whole) == played(whole)
    assert from_books


def guessing_for(*waits):
    """On two models of two wounds: one point at once, and two for each wait. States by wounds."""
    waiting = [Land(Harm((2,), wounds_each=2), wait) for wait in waits]
    method = method_for(4, gun(*waiting), gun(Harm((1,), spared=1)))
    return Guessing(method.salvos, method.chain, waits), method.chain.left.index


def test_a_guess_counts_each_sequence_of_states_that_may_come_true():
    guessing, _ = guessing_for(1)
    # A guess of 4, 3, 2 or 1 is reached from 1, 2, 3 or 4 states. It leads on to 3, 3, 2 or 2.
    assert guessing.size() == (4, 1 * 3 + 2 * 3 + 3 * 2 + 4 * 2)


def test_only_guesses_that_the_target_can_reach_are_made():
    guessing, state = guessing_for(1)
    started = guessing.start({Entry(NO_USES): {state(2): 5, state(1): 7}})
    assert {entry.guesses: row for entry, row in started.items()} == {
        (state(2),): {state(2): 5},
        (state(1),): {state(2): 5, state(1): 7},
    }


def test_a_bundle_keeps_the_states_that_lead_to_a_guess_behind_its_double():
    guessing, state = guessing_for(1)
    every = {state(left): 1 for left in range(1, 5)}
    ledger = {Entry(NO_USES, doubles=(state(left),)): every for left in (2, 1)}
    # Two points take 4 or 3 to 2, and nothing to 1.
    assert guessing.still_possible(ledger, ((state(4),), (state(3),))) == {
        Entry(NO_USES, doubles=(state(2),)): {state(4): 1, state(3): 1}
    }


def test_a_second_guess_must_be_within_reach_of_the_first_double():
    guessing, state = guessing_for(1, 2)
    four, two = state(4), state(2)
    entries = [Entry(NO_USES, (), (four, end), (two, end)) for end in (four, two)]
    assert list(guessing.still_possible({entry: {four: 1} for entry in entries})) == entries[1:]
    assert guessing.first(1).size()[0] == 4
    assert guessing.size()[0] == 3 + 3 + 2 + 2


def test_each_guess_is_within_reach_of_the_one_before():
    guessing, state = guessing_for(1, 2, 3)
    started = guessing.start({Entry(NO_USES): {state(3): 1}})
    left = {state(wounds): wounds for wounds in range(1, 5)}
    guessed = {tuple(map(left.get, entry.guesses)) for entry in started}
    assert guessed == {(3, 3, 3), (3, 3, 2), (3, 2, 2), (2, 2, 2), (1, 1, 1)}


def test_the_target_is_held_to_the_first_guess_alone():
    guessing, state = guessing_for(1, 2)
    entry = Entry(NO_USES, (), (state(4), state(2)), (state(2), state(2)))
    assert guessing.still_possible({entry: {state(4): 1, state(3): 1}}) == {entry: {state(4): 1}}


def test_three_waits_are_guessed_each_from_the_one_before(monkeypatch):
    def guess_all(salvos, chain, size):
        return Guessing(salvos, chain, [1, 2, 3]), choose(salvos, chain, size)[1]

    choose = method.choose_guessing
    monkeypatch.setattr(method, "choose_guessing", guess_all)
    # The second wait's token takes points two at a time, and so cannot reach what the first's can.
    first, second, third = Land(Harm((1,), spared=4), 1), Land(Harm((2,)), 2), Land(TWO, 3)
    attack = plan(7, always(gun(third), gun(second), gun(first), gun(Harm((2,), spared=5))))
    assert left_by(attack) == played(attack)
