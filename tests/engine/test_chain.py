"""The target's states, and each token's transition between them."""

import pytest
from flint import fmpz_mat, fmpz_poly

from mathhammer import TooLargeError, limits
from mathhammer.effects.steps import NO_USES
from mathhammer.engine.chain import Chain, Mark
from mathhammer.engine.vector import Transition, Vector, add_to, matrix
from toy_plans import FATE, LUCK, Harm, Wreck, calls_of, chain_of, remaining

ONE, TWO = Harm((1,)), Harm((2,))


class Table:
    """For each state, its results as `(state, count, weight)`."""

    uses = NO_USES

    def __init__(self, results):
        self.results = results

    def land(self, left, spent, measure):
        return [(after, spent, count, weight) for after, count, weight in self.results[left]]


def move_of(chain, token):
    """Its idle and active weights, and its transition by the wounds left."""
    index, idle, active = chain.move(token)
    step = chain.transitions[index]
    rows = [{chain.left[n]: weight for n, weight in row.items()} for row in step.rows]
    return idle, active, dict(zip(chain.left, rows, strict=True)), step.denominator


def test_only_a_single_final_state_is_a_sink_and_only_if_nothing_is_counted():
    chain = chain_of(2, ONE)
    assert (chain.left, chain.sink) == ([2, 1, 0], 2)
    assert chain.row(ONE, 2) == ({2: 1}, 1)
    assert chain_of(2, ONE, Wreck()).sink is None
    assert chain_of(2, Harm(spared=1)).sink is None
    assert chain_of(2, ONE, measure="damage").sink is None


def test_a_final_state_forgets_its_uses_unless_a_measure_is_counted():
    token = Harm((0, 1), uses=LUCK)
    assert chain_of(1, token).positions == [(1, NO_USES), (0, NO_USES)]
    assert set(chain_of(1, token, measure="damage").positions[1:]) == {(0, LUCK), (0, NO_USES)}


def test_a_mark_sets_its_own_uses_and_no_other():
    assert list(Mark(LUCK, NO_USES).land(3, LUCK | FATE, None)) == [(3, FATE, 0, 1)]


def test_a_save_that_is_the_same_in_every_state_is_taken_out_in_lowest_terms():
    token = Harm((0, 0, 1, 1, 2, 2))
    assert move_of(chain_of(3, token), token) == (
        1,
        2,
        {3: {2: 1, 1: 1}, 2: {1: 1}, 1: {}, 0: {}},
        2,
    )


def test_a_state_that_is_never_moved_fits_any_save():
    token = Harm((0, 1, 1), spared=1)
    assert move_of(chain_of(2, token), token) == (1, 2, {2: {1: 1}, 1: {1: 1}}, 1)


def test_saves_that_differ_stay_in_the_transition():
    token = Table({2: [(2, 0, 1), (1, 0, 1)], 1: [(1, 0, 1), (0, 0, 2)]})
    rows = {2: {2: 3, 1: 3}, 1: {1: 2}, 0: {}}  # halves and thirds, as sixths
    assert move_of(chain_of(2, token), token) == (0, 1, rows, 6)


def test_tokens_that_differ_only_in_their_saves_share_a_transition():
    tokens = ONE, Harm((0, 1)), Harm((0, 0, 1, 1, 1)), TWO
    chain = chain_of(4, *tokens)
    assert [*map(chain.move, tokens)] == [(0, 0, 1), (0, 1, 1), (0, 2, 3), (1, 0, 1)]


def test_a_counted_token_is_idle_only_where_it_adds_nothing():
    token = Harm((0, 0, 2, 2))
    two_points = fmpz_poly([0, 0, 2])
    rows = {1: {0: two_points}, 0: {0: two_points}}
    assert move_of(chain_of(1, token, measure="damage"), token) == (1, 1, rows, 2)
    # With no wounds left to lose, it is always idle.
    rows = {1: {0: fmpz_poly([0, 2])}, 0: {0: 2}}
    assert move_of(chain_of(1, token, measure="lost"), token) == (1, 1, rows, 2)


def test_a_counted_token_whose_saves_differ_is_never_idle():
    token = Table({1: [(1, 0, 1), (0, 1, 2)], 0: [(0, 0, 2), (0, 1, 1)]})
    idle, active, _, denominator = move_of(chain_of(1, token, measure="damage"), token)
    assert (idle, active, denominator) == (0, 1, 3)


def test_a_token_has_counts_of_its_own_if_they_are_the_same_in_every_state():
    token = Harm((0, 0, 1, 1, 3, 3))
    damage, lost, hits = (chain_of(2, token, measure=m) for m in ("damage", "lost", "hits"))
    assert [chain.counts(token) for chain in (damage, lost, hits)] == [[1, 1, 0, 1], None, [1]]
    assert [chain.most_counted(token) for chain in (damage, lost, hits)] == [3, 2, 0]


def test_a_transition_progresses_if_it_always_brings_the_sink_nearer():
    sparing = Harm(spared=1)
    chain = chain_of(3, ONE, sparing)
    assert [chain.always_progresses(chain.move(x).transition) for x in (ONE, sparing)] == [1, 0]
    chain = chain_of(3, ONE, Wreck())
    assert not chain.always_progresses(chain.move(ONE).transition)


def test_points_commute_unless_some_are_lost_with_a_model():
    tokens = ONE, TWO, Harm((2,), wounds_each=2)
    chain = chain_of(6, *tokens)
    one, two, wasteful = (chain.move(token).transition for token in tokens)
    assert chain.commute(one, two)
    assert chain.commute(wasteful, wasteful)
    assert not chain.commute(one, wasteful)


def test_transitions_that_reach_the_same_states_with_other_chances_do_not_commute():
    def coin(*odds):
        return Table({n: [(1, 0, 1), (2, 0, odds[n - 1])] for n in (1, 2)})

    first, second = coin(1, 1), coin(2, 2)  # whichever comes last decides
    chain = chain_of(2, first, second)
    assert not chain.commute(chain.move(first).transition, chain.move(second).transition)


def test_commuting_is_checked_once_and_never_for_a_transition_with_itself(monkeypatch):
    chain = chain_of(4, ONE, TWO)
    one, two = chain.move(ONE).transition, chain.move(TWO).transition
    chain.commute(one, two)
    steps = calls_of(monkeypatch, Transition, "step")
    assert (chain.commute(two, one), chain.commute(one, one), steps) == (True, True, [])


def test_a_state_reaches_those_that_the_tokens_lead_to():
    chain = chain_of(4, ONE, TWO)
    reach = {
        left: {chain.left[n] for n in ends}
        for left, ends in zip(chain.left, chain.reach([TWO]), strict=True)
    }
    assert reach == {4: {4, 2, 0}, 3: {3, 1, 0}, 2: {2, 0}, 1: {1, 0}, 0: {0}}


def test_states_with_as_much_left_reach_each_other_however_far_apart():
    onwards = Table({n: [(min(n + 1, 9), 0, 1)] for n in range(10)})
    chain = Chain([(0, NO_USES)], [onwards], lambda state: 1)
    assert chain.reach([onwards]) == [set(range(n, 10)) for n in range(10)]


def test_marks_are_always_among_the_ways_to_reach_a_state():
    assert chain_of(1, Mark(LUCK, LUCK), ONE).reach([]) == [{0, 1}, {1}, {2}]


@pytest.mark.parametrize(
    ("tokens", "left"), [(0, {9, 4}), (1, {9, 7, 4, 2}), (2, {9, 7, 5, 4, 2, 0})]
)
def test_a_few_tokens_reach_only_the_states_near_the_starts(tokens, left):
    chain = Chain([(9, NO_USES), (4, NO_USES)], [TWO], remaining)
    assert {chain.left[n] for n in chain.within(tokens)} == left


@pytest.mark.parametrize(("rolls", "bits"), [((0, 1), 0), ((1, 2), 1), ((1, 2, 3), 2)])
def test_a_token_lengthens_numbers_by_the_bits_of_its_roll(rolls, bits):
    token = Harm(rolls)
    assert chain_of(5, token).bits(token) == bits


def test_a_token_is_as_wide_as_its_rows_on_average():
    token = Harm((1, 2))
    assert chain_of(3, token).width(token) == (2 + 2 + 1 + 1) / 4


@pytest.mark.parametrize(
    ("limit", "size", "cause"),
    [
        ("CHAIN_STATES", 5, "more than 4 different states"),  # beside the first
        ("CHAIN_MOVES", 2 * 5, "more than 9 different ways"),  # none from the final state
    ],
)
def test_a_chain_may_reach_a_limit_but_not_pass_it(limit, size, cause, monkeypatch):
    monkeypatch.setattr(limits, limit, size)
    assert chain_of(5, ONE, TWO).entries == 2 * 5
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(TooLargeError, match=cause):
        chain_of(5, ONE, TWO)


def test_powers_end_at_the_most_or_when_no_weight_is_left():
    step = Transition([{1: 2}, {2: 3}, {}], 6)
    assert step.powers({0: 1}, 1) == [{0: 1}, {1: 2}]
    assert step.powers({0: 1}, 9) == [{0: 1}, {1: 2}, {2: 6}, {}]


def test_a_vector_keeps_its_denominator_in_step():
    assert Vector({0: 5}, 7).after(Transition([{0: 1, 1: 2}], 3)) == ({0: 5, 1: 10}, 21)


def test_a_transition_has_the_same_chances_in_every_form():
    step = Transition([{0: 1, 1: 2}, {}], 3)
    assert step.times(2) == Transition([{0: 2, 1: 4}, {}], 6)
    assert step.times(1) is step
    assert step.dense == fmpz_mat([[1, 2], [0, 0]])
    assert matrix(step.rows, 1) == fmpz_mat([[1], [0]])


def test_no_empty_vector_is_filed():
    rows = {"a": {0: 1}}
    for key, weights in (("a", {0: 2, 1: 1}), ("b", {0: 5}), ("c", {})):
        add_to(rows, key, weights)
    assert rows == {"a": {0: 3, 1: 1}, "b": {0: 5}}


def test_a_token_lingers_in_the_states_where_it_counts_and_moves_nothing():
    idles, counts, moves_on = (2, 0, 1), (1, 1, 1), (0, 0, 1)
    token = Table({3: [(2, 1, 1)], 2: [idles, counts], 1: [counts, moves_on], 0: [(0, 2, 1)]})
    assert chain_of(3, token, measure="damage").lingering(token) == 2 / 4


def test_a_refusal_names_the_limit_that_was_passed(monkeypatch):
    token = Harm((1, 2, 3))  # three counts from each of two states, all of which lead to one
    monkeypatch.setattr(limits, "CHAIN_MOVES", 2)
    monkeypatch.setattr(limits, "CHAIN_COUNTS", 5)
    with pytest.raises(TooLargeError, match="more than 5 different ways"):
        chain_of(1, token, measure="damage")
