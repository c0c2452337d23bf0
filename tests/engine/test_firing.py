"""A stage is run in the plainest way that will do, and no work is done twice."""

import pytest

from mathhammer import Distribution
from mathhammer.effects.steps import NO_USES, Change, Count, Land, Stage, Volley
from mathhammer.engine import all_at_once, firing, run, salvos, stage
from mathhammer.engine.all_at_once import AllAtOnce
from mathhammer.engine.blind import Blind, ending
from mathhammer.engine.budget import Budget
from mathhammer.engine.firing import Firing
from mathhammer.engine.method import methods
from mathhammer.engine.one_by_one import OneByOne
from mathhammer.engine.outlook import Size
from toy_plans import CHARGE, FATE, LUCK, Harm, always, calls_of, gun, plan, played, roll

ONE, TWO = Harm((1,)), Harm((2,), wounds_each=2)
LUCKY, CHARGED = Harm((1, 2), 2, uses=LUCK), Harm((1, 2), 2, uses=CHARGE)


@pytest.mark.parametrize(
    ("volleys", "needs_a_ledger"),
    [
        ([gun(ONE), gun(TWO)], False),
        ([gun(Land(ONE, 1), Land(TWO, 2))], False),
        ([gun(LUCKY)], False),
        ([gun(ONE, TWO)], True),
        ([gun(ONE, reroll=LUCK)], True),
        ([gun(Land(TWO, 1)), gun(ONE)], True),
    ],
)
def test_the_usual_stage_needs_no_ledger(volleys, needs_a_ledger, monkeypatch):
    ledgers = calls_of(monkeypatch, stage, "fire_all")
    run.outcomes(plan(6, always(*volleys)))
    assert bool(ledgers) == needs_a_ledger


def test_a_use_that_is_renewed_is_forgotten_after_the_last_salvo_to_look_at_it(monkeypatch):
    fired = calls_of(monkeypatch, Firing, "fire")
    volleys = gun(ONE, reroll=LUCK | FATE), gun(TWO, reroll=LUCK), gun(ONE)
    run.outcomes(plan(6, always(*volleys, renews=LUCK | FATE)))
    spent = [{entry.spent for entry in ledger} for _, ledger in fired]
    assert spent == [{NO_USES}, {NO_USES, LUCK}, {NO_USES}]


def test_copies_that_are_fired_in_turn_are_folded_once(monkeypatch):
    fired, folds = calls_of(monkeypatch, Firing, "fire"), calls_of(monkeypatch, Firing, "_fold")
    run.outcomes(
        plan(6, always(gun(Land(ONE, 1), Land(TWO, 1, 1), copies=3, reroll=LUCK, own=LUCK)))
    )
    assert (len(fired), len(folds)) == (3, 1)


def test_the_first_slot_lands_by_its_polynomial_and_the_others_a_token_at_a_time(monkeypatch):
    by_horner = calls_of(monkeypatch, firing, "land_by_horner")
    run.outcomes(plan(9, always(gun(ONE, reroll=LUCK, copies=3), renews=LUCK)))
    run.outcomes(plan(9, always(gun(ONE, Land(TWO, 1), copies=3), gun(ONE))))
    assert by_horner == []
    run.outcomes(plan(9, always(Volley(roll((roll(Land(ONE, 1)), roll(Land(TWO, 2)))), 3))))
    assert [sorted(counts) for counts, _ in by_horner] == [[0, 1, 2, 3]]


def test_tokens_past_the_targets_wounds_are_cut_off(monkeypatch):
    prepared = calls_of(monkeypatch, AllAtOnce, "_split")
    for wounds in (1, 4):
        run.outcomes(plan(wounds, always(gun(ONE, reroll=LUCK, copies=9), renews=LUCK)))
    degrees = [series.numerator.degree() for _, spread, _ in prepared for series in spread.values()]
    assert degrees == [0, 3]


def test_nothing_is_cut_off_if_the_tokens_are_too_few_to_destroy_the_target(monkeypatch):
    rings = calls_of(monkeypatch, firing, "ring_for")
    for copies in (3, 4):
        run.outcomes(plan(4, always(gun(ONE, reroll=LUCK, copies=copies))))
    assert [bound for _, bound, _ in rings] == [None, 4]


def test_one_pool_lands_as_a_plain_transition(monkeypatch):
    pooled = calls_of(monkeypatch, all_at_once, "Pools")
    run.outcomes(plan(9, always(gun(ONE, reroll=LUCK))))
    assert pooled == []


def test_dice_in_order_are_folded_from_a_whole_vector_unless_its_states_are_fewer(monkeypatch):
    folds = calls_of(monkeypatch, OneByOne, "_spread")
    run.outcomes(plan(9, always(gun(ONE, copies=2), gun(ONE, TWO))))
    assert [len(weights) for _, _, weights in folds] == [3]
    folds.clear()
    # Three queues, each with the one state.
    run.outcomes(plan(9, always(gun(Land(TWO, 1), copies=2), gun(ONE, TWO))))
    assert [len(weights) for _, _, weights in folds] == [1]
    folds.clear()
    # Two queues and two states: a state's fold can be used again, so a tie goes to the states.
    sure = Volley(roll(Land(Harm((1, 2))), misses=0))
    run.outcomes(plan(9, always(sure, gun(Land(TWO, 1)), gun(ONE, TWO))))
    assert [len(weights) for _, _, weights in folds] == [1, 1]


@pytest.mark.parametrize("second", [gun(ONE), gun(ONE, TWO)])
def test_queues_are_bundled_unless_the_weights_are_polynomials(second, monkeypatch):
    bundled = calls_of(monkeypatch, salvos, "bound")
    attack = plan(9, always(gun(Land(TWO, 1), copies=5), second))
    run.counted(attack, "lost")
    assert bundled == []
    run.outcomes(attack)
    assert [len(book.ledger) for book, _ in bundled] == [1, 6]


def test_bundles_stay_shut_until_their_queues_land_unless_dice_are_taken_in_order(monkeypatch):
    opened = calls_of(monkeypatch, salvos, "opened")
    by_bundle = calls_of(monkeypatch, salvos, "first_runs_landed")
    queueing = gun(Land(TWO, 1), copies=5), gun(ONE)
    run.outcomes(plan(9, always(*queueing)))
    assert (len(opened), len(by_bundle)) == (1, 1)
    opened.clear()
    run.outcomes(plan(9, always(*queueing, gun(ONE, TWO))))
    assert len(opened) == 2


def test_counted_tokens_that_need_not_wait_leave_no_queue_for_the_next_copy(monkeypatch):
    fired = calls_of(monkeypatch, Firing, "fire")
    volley = gun(Land(CHARGED, 1), copies=3, attacks=2, own=CHARGE)
    run.counted(plan(6, always(volley)), "damage")
    assert [{entry.queue for entry in ledger} for _, ledger in fired] == [{()}] * 3


def test_a_destroyed_target_is_in_no_case_unless_a_measure_is_counted():
    attack, both = plan(2, always(gun(ONE))), [(2, NO_USES), (0, NO_USES)]
    for measure, starts in ((None, both[:1]), ("hits", both)):
        [method] = methods(attack, attack.stages[0], both, Size(1, measure and 1), measure)
        assert method.case.starts == starts


def test_a_change_passes_over_a_destroyed_target_unless_a_measure_is_counted():
    before = stage.Chances({(2, LUCK): 3, (0, NO_USES): 2}, 5)
    hurt = {(2, LUCK): 3, (3, LUCK): 3}
    assert stage.run_change(plan(2), HEALS, before, None) == (hurt | {(0, NO_USES): 4}, 10)
    raised = {(0, NO_USES): 2, (1, NO_USES): 2}
    assert stage.run_change(plan(2), HEALS, before, "hits") == (hurt | raised, 10)


@pytest.mark.parametrize("wounds_each", [None, 2])
def test_weights_are_no_longer_than_the_dice_make_them(wounds_each):
    attack = plan(4, always(Volley(roll((Count("hits"), Land(TWO))), 2)), wounds_each=wounds_each)
    assert sorted(run.outcomes(attack).values()) == [1, 1, 2]
    assert run.counted(attack, "hits") == {0: 1, 1: 2, 2: 1}


def hits(*follow, **more):
    return Volley(roll((Count("hits"), *map(Land, follow)), **more), 2)


HEALS = Change(lambda left: {left: 1, left + 1: 1})
AIMED = Stage(lambda left: left > 5, lambda unhurt: [hits(ONE, misses=1 + unhurt)])


def seeing(*when_hurt):
    """Two volleys, or else these."""
    usual = [hits(ONE), hits(ONE)]
    return Stage(lambda left: left > 5, lambda unhurt: usual if unhurt else when_hurt)


@pytest.mark.parametrize(
    ("stages", "measure", "with_a_chain"),
    [
        ([always(hits(ONE)), HEALS, always(hits(TWO))], "hits", 0),
        ([always(hits(ONE)), always(hits(TWO))], "damage", 0),
        ([always(hits(ONE)), always(hits(TWO))], "lost", 2),
        ([always(hits(ONE, reroll=LUCK), renews=LUCK), always(hits(ONE))], "hits", 0),
        ([always(hits(ONE, reroll=LUCK)), always(hits(ONE))], "hits", 1),
        ([always(hits(LUCKY, reroll=LUCK), renews=LUCK), always(hits(ONE))], "hits", 1),
        ([always(hits(LUCKY)), always(hits(ONE))], "hits", 0),
        ([always(hits(ONE)), AIMED, always(hits(ONE))], "hits", 1),
        ([always(hits(ONE)), AIMED, AIMED], "hits", 2),
        # Cases need not be told apart if they count alike, however their dice are grouped.
        ([always(hits(ONE)), seeing(hits(TWO)._replace(copies=4))], "hits", 0),
        ([always(hits(ONE)), seeing(hits(TWO), hits(TWO), gun(ONE))], "hits", 0),
        ([always(hits(ONE)), seeing(hits(TWO)._replace(copies=3))], "hits", 1),
        ([always(hits(ONE)), seeing(hits(TWO), hits(TWO))], "damage", 1),
    ],
)
def test_a_count_runs_the_chain_only_as_far_as_the_state_bears_on_it(
    stages, measure, with_a_chain, monkeypatch
):
    chained = calls_of(monkeypatch, run, "run_stage")
    attack = plan(6, *stages)
    assert Distribution(run.counted(attack, measure)) == played(attack, measure)
    assert len(chained) == with_a_chain


def test_cases_are_compared_without_multiplying_out_their_counts(monkeypatch):
    multiplied = calls_of(monkeypatch, Blind, "function")
    run.counted(plan(6, always(hits(ONE)), seeing(hits(TWO), hits(TWO))), "hits")
    assert len(multiplied) == 2  # once for each stage


def test_each_case_that_is_counted_with_no_chain_is_paid_for_once(monkeypatch):
    charged = calls_of(monkeypatch, Budget, "charge")
    attack = plan(6, always(hits(ONE)), AIMED, always(hits(ONE)._replace(copies=9)))
    budget = Budget(attack, "hits")
    aimed, [last] = ending(attack, "hits", budget)
    paid = [cost for payer, cost in charged if payer is budget]
    assert paid == [last.cost, *(blind.cost for blind in aimed)]
    # The forecast, which is made on a copy of the budget, has them too, and the first stage.
    assert [cost for payer, cost in charged if payer is not budget][1:] == [*paid[1:], paid[0]]
    # Two hits, two more and nine more: from 0 to 13.
    assert last.cost.size.counts == 1 + 13
