"""Each shortcut of a stage's schedule is taken where its condition holds, and nowhere else."""

from dataclasses import replace

import pytest

from mathhammer.effects.steps import NO_USES, Count, Land, Volley
from mathhammer.engine import odds, own_uses
from mathhammer.engine import schedule as scheduling
from mathhammer.engine.case import Case, cases
from mathhammer.engine.chain import Mark
from mathhammer.engine.graph import Graph
from mathhammer.engine.schedule import schedule
from toy_plans import (
    CHARGE,
    FUSE,
    LUCK,
    Harm,
    always,
    calls_of,
    chain_of,
    gun,
    method_for,
    plan,
    roll,
)

# Into models of two wounds, the order of ONE and TWO matters. Points that spill commute.
ONE, SAVED, TWO, SPILLS = Harm((1,)), Harm((0, 1)), Harm((2,), wounds_each=2), Harm((2,))
SPARES = Harm((2,), wounds_each=2, spared=2)
LUCKY, CHARGED = Harm((1, 2), 2, uses=LUCK), Harm((1, 2), 2, uses=CHARGE)


def salvos(*volleys, measure=None):
    return method_for(6, *volleys, measure=measure).salvos


def waits(*volleys, measure=None):
    return [[slot.waits for slot in salvo.slots] for salvo in salvos(*volleys, measure=measure)]


@pytest.mark.parametrize(
    ("volleys", "together"),
    [
        ([gun(ONE), gun(SAVED), gun(ONE, SAVED)], [3]),
        ([gun(ONE), gun(TWO), gun(ONE)], [1, 1, 1]),
        ([gun(ONE, SPILLS), gun(SPILLS, ONE)], [2]),
        ([gun(ONE), gun(Land(ONE, 1))], [1, 1]),
        ([gun(ONE, TWO), gun(ONE, TWO)], [1, 1]),
        ([gun(Land(ONE, 1), Land(TWO, 1, 1), copies=3)], [1, 1, 1]),
        ([gun(ONE, Land(TWO, 1), copies=3)], [1]),
        ([gun(LUCKY, reroll=LUCK), gun(LUCKY)], [1, 1]),
        ([gun(LUCKY), gun(LUCKY, reroll=LUCK)], [1, 1]),
        ([gun(Land(CHARGED, 1), attacks=2, copies=2, own=CHARGE), gun(Land(CHARGED, 1))], [1] * 3),
        ([gun(Land(CHARGED, 1)), gun(Land(CHARGED, 1), attacks=2, copies=2, own=CHARGE)], [1] * 3),
        ([gun(ONE, TWO, copies=3)], [1]),
    ],
)
def test_like_volleys_in_a_row_are_folded_as_one(volleys, together):
    assert [len(salvo.volleys) for salvo in salvos(*volleys)] == together


@pytest.mark.parametrize(
    ("volley", "one_by_one"),
    [
        (gun(ONE, TWO), True),
        (gun(ONE, SPILLS), False),
        (gun(ONE, Land(TWO, 1)), False),
        (gun(ONE, reroll=LUCK), False),
        (gun(LUCKY), False),
        (gun(LUCKY, reroll=LUCK), True),
        (gun(Land(LUCKY, 1), reroll=LUCK), False),
        (gun(CHARGED, copies=2, attacks=2, own=CHARGE), True),
        (gun(CHARGED, copies=2, own=CHARGE), False),
        (gun(CHARGED, attacks=2, own=CHARGE), False),
    ],
)
def test_dice_are_taken_in_order_only_if_it_matters(volley, one_by_one):
    assert [salvo.one_by_one for salvo in salvos(volley)] == [one_by_one]


@pytest.mark.parametrize(
    ("volleys", "expected"),
    [
        ([gun(Land(TWO, 1))], [[0]]),
        ([gun(Land(SPILLS, 1)), gun(ONE)], [[0], [0]]),
        ([gun(Land(TWO, 1)), gun(ONE)], [[1], [0]]),
        ([gun(Land(TWO, 1)), gun(Land(ONE, 1))], [[0], [0]]),
        ([gun(Land(TWO, 2)), gun(Land(ONE, 1))], [[2], [0]]),
        ([gun(Land(TWO, 1)), gun(ONE), gun(Land(ONE, 1))], [[1], [0], [1]]),
        ([gun(Land(TWO, 2)), gun(ONE), gun(Land(ONE, 1))], [[2], [0], [0]]),
        ([gun(Land(TWO, 1)), gun(ONE), gun(Land(TWO, 1))], [[1], [0], [0]]),
        # A use that tokens alone spend is part of their transitions, so it can be checked.
        ([gun(Land(LUCKY, 1)), gun(LUCKY)], [[0], [0]]),
        ([gun(Land(LUCKY, 1)), gun(LUCKY, reroll=LUCK)], [[1], []]),
        ([gun(Land(LUCKY, 1), reroll=LUCK)], [[0]]),
    ],
)
def test_a_token_waits_only_if_it_would_overtake_one_that_it_does_not_commute_with(
    volleys, expected
):
    assert waits(*volleys) == expected


def test_tokens_that_differ_only_in_their_saves_share_a_variable():
    [first, _] = salvos(gun(Land(ONE, 1), Land(SAVED, 1, 1)), gun(TWO))
    assert [(slot.waits, len(slot.moves)) for slot in first.slots] == [(1, 2)]


def test_tokens_of_one_wait_land_in_order_of_place():
    for places in ((0, 1), (1, 0)):
        lands = [Land(token, 1, place) for token, place in zip((ONE, TWO), places, strict=True)]
        [salvo, _] = salvos(Volley(roll(tuple(lands))), gun(SPARES))
        assert [land.place for slot in salvo.slots for land in slot.moves] == [0, 1]


def test_a_salvo_lists_the_tokens_that_land_at_each_wait():
    now, later = Land(ONE), Land(TWO, 1)
    [salvo, _] = salvos(gun(now, later), gun(ONE))
    assert (set(salvo.landings_at(0)), salvo.landings_at(1)) == ({now}, [later])
    [salvo, _] = salvos(gun(now, TWO, later), gun(ONE))  # whose first two land during the fold
    assert (set(salvo.landings_at(0)), salvo.landings_at(2)) == ({now, Land(TWO)}, [])


@pytest.mark.parametrize(("measure", "slots"), [("damage", [[], [0]]), ("lost", [[1], [0]])])
def test_a_waiting_token_that_counts_the_same_in_every_state_never_lands(measure, slots):
    assert waits(gun(Land(TWO, 1)), gun(ONE), measure=measure) == slots


def test_a_counted_token_that_spends_only_its_copys_use_does_not_wait():
    volleys = gun(Land(CHARGED, 1), copies=2, attacks=2, own=CHARGE), gun(ONE)
    assert waits(*volleys, measure="damage") == [[0], [0], [0]]
    assert waits(*volleys, measure="lost") == [[1], [1], [0]]
    assert waits(gun(Land(LUCKY, 1), reroll=LUCK), gun(ONE), measure="damage") == [[1], [0]]


def pools(root, copies=2, wounds=6, measure=None):
    [salvo] = method_for(wounds, Volley(root, copies), measure=measure).salvos
    return [slot.odds for slot in salvo.slots]


FIRST, SECOND, THIRD = Land(ONE, 1), Land(TWO, 2), Land(SPARES, 3)


def test_pools_that_are_always_drawn_with_the_same_odds_share_a_variable():
    wound = roll(FIRST, FIRST, SECOND, SECOND, SECOND, SECOND, THIRD, THIRD)
    assert pools(wound) == pools(roll(wound, (wound, wound))) == [(1, 2, 1)]
    assert pools(roll(Land(SAVED, 1), SECOND)) == [(1, 2)]
    assert pools(roll(FIRST, SECOND, reroll=LUCK)) == [(1, 1)]


def test_pools_keep_their_odds_in_their_denominators():
    method = method_for(6, gun(Land(Harm((1, 2)), 1), SECOND, SECOND, SECOND))
    [slot] = method.salvos[0].slots
    assert [pool.denominator for pool in slot.pools(method.chain)] == [2, 3 * 2]


def test_slots_are_not_joined_where_tokens_land_during_the_fold_or_carry_a_use():
    method = method_for(6, Volley(roll(FIRST, SECOND)))
    [salvo] = schedule(method.case.pairs, method.chain, NO_USES)
    for apart in (replace(salvo, one_by_one=True), replace(salvo, carried=CHARGE)):
        assert odds.pooled(apart, method.chain, None) == salvo.slots
    assert len(salvo.slots) == 2


def test_a_pool_that_is_drawn_in_another_way_has_its_own_variable():
    assert pools(roll((roll(FIRST, SECOND), THIRD))) == [(1, 1), (1,)]
    assert pools(roll((FIRST, roll(SECOND, THIRD)))) == [(1,), (1, 1)]
    assert pools(roll((FIRST, SECOND))) == [(1,), (1,)]


def test_pools_share_a_variable_only_if_the_count_tells_nothing_of_the_pool():
    hit = Count("hits")
    first, second = Land(ONE), Land(SPILLS)
    [same] = pools(roll(first, second, (hit, first), (hit, second)), measure="hits")
    assert same == (1, 1)
    assert pools(roll(first, (hit, second)), measure="hits") == [(1,), (1,)]


def test_a_last_pool_that_would_be_cut_off_stays_apart_if_there_are_many_tokens():
    root, edge = roll(Land(SPARES, 1), Land(ONE, 2)), odds._TOKENS_PER_STEP * 6
    assert (pools(root, edge), pools(root, edge + 1)) == ([(1, 1)], [(1,), (1,)])
    assert pools(roll(FIRST, SECOND), edge + 1) == pools(roll(FIRST, THIRD), edge + 1) == [(1, 1)]
    middle = roll(Land(SPARES, 1), SECOND, THIRD)
    assert pools(middle, edge + 1) == [(1, 1, 1)]
    three = roll(Land(SPARES, 1), SECOND, Land(ONE, 3))
    assert pools(three, edge + 1) == [(1, 1), (1,)]


@pytest.mark.parametrize(
    ("volleys", "in_chain", "renewed"),
    [
        ([gun(CHARGED, copies=3, own=CHARGE)], NO_USES, NO_USES),
        ([gun(CHARGED, own=CHARGE, reroll=CHARGE)], CHARGE, CHARGE),
        ([gun(CHARGED, attacks=2, own=CHARGE)], CHARGE, CHARGE),
        ([gun(CHARGED, attacks=2, copies=2, own=CHARGE)], CHARGE, NO_USES),
        ([gun(CHARGED, attacks=2, own=CHARGE)] * 2, CHARGE, NO_USES),
        ([gun(LUCKY, own=FUSE, reroll=FUSE)], LUCK, NO_USES),
    ],
)
def test_an_own_use_is_forgotten_or_renewed_with_the_stage_where_it_can_be(
    volleys, in_chain, renewed
):
    case = Case(volleys, NO_USES)
    assert (case.in_chain, case.renews) == (in_chain, renewed)
    assert not any(volley.own & renewed for volley, _ in case.pairs)


def test_a_volley_with_nothing_to_forget_is_left_as_it_is():
    volley = gun(ONE, own=CHARGE)
    assert own_uses.forgetting(volley, Graph(volley.root))[0] is volley


def test_a_queue_is_put_between_marks_that_set_its_copys_uses_and_renew_them():
    chain = chain_of(4, CHARGED, Mark(CHARGE, NO_USES), Mark(CHARGE, CHARGE))
    token, renews, spends = (
        chain.move(x).transition for x in (CHARGED, Mark(CHARGE, NO_USES), Mark(CHARGE, CHARGE))
    )
    marks, run = own_uses.Marks(chain, CHARGE, [1]), (1, token, 2)
    assert len(chain.transitions) == 3  # with one wait, nothing is guessed
    assert list(marks.around((run,), NO_USES)) == [(run, (1, renews, 1))]
    assert list(marks.around((run,), CHARGE)) == [((1, spends, 1), run, (1, renews, 1))]
    assert list(marks.around((), CHARGE)) == [()]


def test_a_copys_uses_are_guessed_between_two_waits():
    chain = chain_of(2, CHARGED, Mark(CHARGE, NO_USES), Mark(CHARGE, CHARGE))
    token = chain.move(CHARGED).transition
    queues = own_uses.Marks(chain, CHARGE, [1, 2]).around(((1, token, 1), (2, token, 1)), NO_USES)
    guesses = [chain.transitions[queue[1][1]] for queue in queues]
    # Each state passes just one of the two guesses, with its weight as it was.
    assert [guess.denominator for guess in guesses] == [1, 1]
    assert sum(len(row) for guess in guesses for row in guess.rows) == len(chain.left) - 1


def test_a_single_view_is_compared_with_nothing(monkeypatch):
    shapes = calls_of(monkeypatch, Case, "shape")
    cases(always(gun(ONE)), [(1, NO_USES), (2, NO_USES)])
    assert shapes == []


def test_views_that_lead_to_the_same_dice_make_one_case():
    def volleys(view):
        return [gun(ONE, attacks=2 if view > 2 else 1)]

    stage = always()._replace(view=lambda left: left, volleys=volleys)
    found = cases(stage, [(left, NO_USES) for left in (1, 2, 3, 4)])
    assert [[left for left, _ in case.starts] for case in found] == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("volley", "renews", "ends"),
    [
        (gun(ONE, copies=2), NO_USES, {(left, NO_USES) for left in (6, 5, 4)}),
        (gun(ONE, reroll=LUCK), NO_USES, {(n, s) for n in (6, 5) for s in (NO_USES, LUCK)}),
        (gun(ONE, reroll=LUCK), LUCK, {(6, NO_USES), (5, NO_USES)}),
        (gun(ONE, reroll=LUCK, own=LUCK), NO_USES, {(6, NO_USES), (5, NO_USES)}),
    ],
)
def test_a_case_ends_within_its_tokens_reach_and_with_the_uses_that_last(volley, renews, ends):
    [case] = cases(always(volley, renews=renews), [(6, NO_USES)])
    assert set(case.ends(case.chain(plan(6), None))) == ends


def test_a_lone_token_is_not_searched_for_clashes_nor_a_lone_slot_for_odds(monkeypatch):
    clashes = calls_of(monkeypatch, scheduling, "_clashes")
    draws = calls_of(monkeypatch, odds, "_draws")
    salvos(gun(ONE))
    assert clashes == draws == []


def test_no_volley_is_searched_for_uses_to_forget_unless_its_own_are_in_the_chain(monkeypatch):
    searched = calls_of(monkeypatch, own_uses, "forgetting")
    Case([gun(LUCKY, own=FUSE, reroll=FUSE)], NO_USES)
    assert searched == []
