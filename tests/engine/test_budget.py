"""When a plan is refused: by its own stages, by those foreseen, and by those like them."""

from typing import NamedTuple

import pytest

from mathhammer import Distribution, TooLargeError, limits
from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import NO_USES, Change, Count, Land, Repeat, Stage, Volley
from mathhammer.engine import blind, budget, losses, run
from mathhammer.engine.budget import Budget, Forecast
from mathhammer.engine.cost import Cost
from mathhammer.engine.outlook import Size
from toy_plans import LUCK, Harm, always, calls_of, chain_of, gun, plan, played, roll

STAGE, CHANGE = always(), Change(lambda left: {left: 1, 0: 1})
POINT, PAIR = Harm((1,)), Harm((2,))


class Priced(NamedTuple):
    """Stands for a method."""

    cost: Cost

    def ends(self):
        return [(1, NO_USES), (0, NO_USES)]


def costing(work, planning=0, memory=0, bits=0):
    return Cost(work, planning, memory, Size(bits, None), None)


@pytest.fixture
def fresh(monkeypatch):
    """A budget of 20,000. It looks ahead after 100, for 200."""
    monkeypatch.setattr(limits, "WORK", 20_000)
    monkeypatch.setattr(budget, "_SHARE_BEFORE_LOOKING", 200)
    monkeypatch.setattr(budget, "_SHARE_FOR_LOOKING", 100)
    return Budget(plan(1), None)


def test_the_limits_themselves_are_afforded(fresh):
    fresh.charge(costing(20_000, memory=limits.MEMORY))
    with pytest.raises(TooLargeError, match=r"^target: solving this .* 400 MB"):
        fresh.charge(costing(0, memory=limits.MEMORY + 1))
    with pytest.raises(TooLargeError, match="20,000 operations"):
        fresh.spend(1)


def test_later_stages_are_foreseen_once_and_charged_only_when_they_come(fresh, monkeypatch):
    monkeypatch.setattr(budget, "methods", lambda *given: [Priced(costing(5_000))])
    foreseen = calls_of(monkeypatch, budget, "methods")
    fresh.afford([Priced(costing(100))], [STAGE] * 9)
    assert not foreseen
    fresh.afford([Priced(costing(1, bits=7))], [CHANGE, STAGE, STAGE])
    fresh.afford([Priced(costing(1))], [STAGE])
    assert [given[3].bits for given in foreseen] == [7, 0]
    assert fresh.spent == 102


@pytest.mark.parametrize(
    ("works", "planning", "fits", "looked_at"),
    [
        ([2_000, 2_000, 35_899], 150, True, 3),  # past the limit, but within its grace
        ([2_000, 2_000, 35_900], 150, False, 3),
        ([2_000, 2_000, 35_900], 305, True, 2),  # looking has taken a tenth of 101 + 3 * 2,000
    ],
)
def test_a_long_plan_is_looked_at_further(works, planning, fits, looked_at, fresh, monkeypatch):
    costs = (costing(work, planning) for work in works)
    monkeypatch.setattr(budget, "methods", lambda *given: [Priced(next(costs))])
    foreseen = calls_of(monkeypatch, budget, "methods")
    assert fitted(fresh.afford, [Priced(costing(101))], [STAGE] * 3) == fits
    assert len(foreseen) == looked_at


def test_a_plan_that_was_forecast_to_fit_may_take_twice_the_limit(fresh):
    fresh.afford([Priced(costing(101))], [])
    fresh.spend(40_000 - 101)
    with pytest.raises(TooLargeError):
        fresh.spend(1)


@pytest.mark.parametrize(("first", "fits"), [(4_700, True), (4_701, False)])
def test_a_change_is_foreseen_for_each_state(first, fits, fresh, monkeypatch):
    monkeypatch.setattr(budget, "methods", lambda *given: [Priced(costing(15_000))])
    assert fitted(fresh.afford, [Priced(costing(first))], [CHANGE, STAGE]) == fits


def fitted(action, *arguments):
    try:
        action(*arguments)
    except TooLargeError:
        return False
    return True


def forecast_of(fresh, stages, *costs):
    forecast = Forecast(fresh, [STAGE, CHANGE] * stages)
    for cost in costs:
        forecast.add_case(cost)
        forecast.end_stage(cost.size)
    return forecast


@pytest.mark.parametrize(
    ("stages", "plannings", "is_complete"),
    [(9, [100, 100], False), (9, [100, 101], True), (9, [900], False), (1, [0], True)],
)
def test_a_forecast_ends_when_two_stages_have_taken_its_time(stages, plannings, is_complete, fresh):
    costs = [costing(1, planning) for planning in plannings]
    assert forecast_of(fresh, stages, *costs).is_complete == is_complete


@pytest.mark.parametrize(("stages", "fits"), [(3 + 40, True), (3 + 41, False)])
def test_the_stages_left_are_like_those_seen_without_the_dearest(stages, fits, fresh):
    fresh.spend(1_400)
    costs = costing(100), costing(6_000), costing(500, planning=201)  # and 300 for each of the rest
    assert fitted(forecast_of, fresh, stages, *costs) == fits


@pytest.mark.parametrize(("work", "fits"), [(2_000, True), (2_001, False)])
def test_the_stages_left_have_longer_numbers(work, fits, fresh):
    # A step costs 2 + 1 half way through the two seen, and 2 + 4 half way through the four left.
    costs = costing(work), costing(work, planning=201, bits=8_000)
    assert fitted(forecast_of, fresh, 6, *costs) == fits


def hitting(attacks, copies=1, **more):
    step = roll((Count("hits"), Land(POINT)), **more)
    return Volley(Repeat(step, {attacks: 1}), copies)


def by_wounds(few, many):
    return Stage(lambda left: left > 2, lambda view: many if view else few)


@pytest.mark.parametrize(
    ("second", "cases"),
    [
        (always(hitting(2)), [1, 0, 1]),
        (by_wounds([hitting(2)], [hitting(1, copies=2), gun(PAIR)]), [1, 0, 1]),
        (by_wounds([hitting(2)], [hitting(1), hitting(1)]), [1, 0, 1]),
        (by_wounds([hitting(2)], [hitting(3)]), [2]),
        (by_wounds([hitting(2)], [hitting(2, misses=2)]), [2]),
        (
            by_wounds([hitting(2, reroll=LUCK)], [hitting(1, 2, reroll=LUCK)])._replace(
                renews=LUCK
            ),
            [1, 0, 1],
        ),
        (always(hitting(2, reroll=LUCK)), []),
    ],
)
def test_a_count_needs_no_chain_from_the_last_stage_that_tells_states_apart(second, cases):
    whole = plan(3, always(hitting(2)), Change(lambda left: {left: 1}), second)
    assert list(map(len, blind.ending(whole, "hits", Budget(whole, "hits")))) == cases
    assert Distribution(run.counted(whole, "hits")) == played(whole, "hits")


def test_a_count_of_many_stages_is_refused_before_most_are_explored(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 400_000)  # for about 80 of the stages
    explored = calls_of(monkeypatch, blind, "cases")
    with pytest.raises(TooLargeError, match="counting the stage `hits`"):
        run.counted(plan(9, *[always(hitting(2))] * 200), "hits")
    assert len(explored) == 2


def test_a_chain_is_refused_past_its_limit_of_counts(monkeypatch):
    monkeypatch.setattr(limits, "CHAIN_COUNTS", 3 * 3)
    token = Harm((1, 2, 3))
    assert chain_of(2, token, measure="damage").moves_found == 3 * 3
    with pytest.raises(TooLargeError, match="more than 9 different ways"):
        chain_of(3, token, measure="damage")


def firer(misses):
    """One model, which is slain unless one of the `misses` is rolled."""
    alone = plan(1, always(Volley(roll(Land(POINT), misses=misses))))
    return alone._replace(outcome=lambda left: Outcome(1 - left, 1 - left, not left))


def test_like_firers_are_solved_once_and_their_losses_added(monkeypatch):
    solved, even = calls_of(monkeypatch, run, "outcomes"), firer(1)
    # (1 + x)² · (2 + x) · (3 + x)
    lost = losses.models_lost([even, firer(2), even, firer(3)])
    assert lost == {0: 6, 1: 17, 2: 17, 3: 7, 4: 1}
    assert len(solved) == 3


def test_firers_share_one_budget(fresh):
    assert losses.models_lost([firer(1) for _ in range(2)]) == {0: 1, 1: 2, 2: 1}
    with pytest.raises(TooLargeError, match="operations"):
        losses.models_lost([firer(1) for _ in range(20)])


@pytest.mark.parametrize(("firers", "fits"), [(10, True), (11, False)])
def test_the_losses_of_too_many_firers_are_refused(firers, fits, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY", 4 * 11 * 20 // 8)  # eleven terms, of two bits a firer
    assert fitted(losses.models_lost, [firer(3)] * firers) == fits


def test_the_losses_are_priced_in_lowest_terms_and_keep_their_gaps(monkeypatch):
    both = firer(2)._replace(outcome=lambda left: Outcome(2 - 2 * left, 0, not left))
    monkeypatch.setattr(run, "outcomes", lambda *_: {both.outcome(1): 16, both.outcome(0): 4})
    priced = calls_of(monkeypatch, losses, "cost_of_product")
    assert losses.models_lost([both] * 2) == {0: 16, 2: 8, 4: 1}
    assert [size for size, _ in priced] == [(2 * 3, 5)]  # of (4 + x²)²


@pytest.mark.parametrize(("measure", "ends"), [(None, {2}), ("hits", {2, 1})])
def test_a_destroyed_target_is_foreseen_only_for_a_count(measure, ends, monkeypatch):
    monkeypatch.setattr(budget, "methods", lambda *given: [])
    foreseen = calls_of(monkeypatch, budget, "methods")
    later = [Change(lambda left: {left + 1: 1}), STAGE]
    Budget(plan(1), measure).afford([Priced(costing(limits.WORK // 2))], later)
    assert [{left for left, _ in given[2]} for given in foreseen] == [ends]


def test_the_last_stage_looks_no_further(fresh):
    fresh.afford([Priced(costing(20_000))], [CHANGE])
    assert fresh.spent == 20_000


@pytest.mark.parametrize(("work", "fits"), [(2_000, True), (2_001, False)])
def test_numbers_grow_as_they_did_from_the_first_stage_seen_to_the_last(work, fits, fresh):
    # A step costs 2 + 1 half way through the three seen, and 2 + 3 half way through the rest.
    fresh.spend(4_000)
    costs = costing(work), costing(work), costing(work, planning=201, bits=8_000)
    assert fitted(forecast_of, fresh, 6, *costs) == fits
