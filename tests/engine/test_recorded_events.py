"""Events that nothing depends on, followed one at a time."""

from fractions import Fraction as F

import pytest

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import Change, Plan, Records
from mathhammer.engine import records, run

CHANCES = {"pinned": F(1, 2), "blinded": F(1, 3), "dazed": F(3, 4), "seen": F(1), "lost": F(0)}
EVENTS = frozenset(CHANCES)


def happens(event, chance):
    ways, total = chance.as_integer_ratio()

    def apply(events):
        pairs = (events, total - ways), (events | {event}, ways)
        return {events: 1} if event in events else {state: n for state, n in pairs if n}

    return Change(apply)


def outcome(events):
    return Outcome(0, int("hurt" in events), False, events - {"hurt"})


PLAN = Plan(
    frozenset(),
    [happens(*pair) for pair in (CHANCES | {"hurt": F(1, 5), "fled": F(1, 7)}).items()],
    lambda events: 1,
    outcome,
    records=Records(EVENTS, frozenset.union),
)


@pytest.mark.parametrize("plan", [PLAN, PLAN._replace(records=None)])
@pytest.mark.parametrize("event", CHANCES)
def test_each_event_has_its_chance_together_with_all_that_is_not_recorded(event, plan):
    weights = records.outcomes(plan)
    ways = sum(n for end, n in weights.items() if end.wounds_lost and {event, "fled"} <= end.events)
    assert F(ways, sum(weights.values())) == CHANCES[event] * F(1, 5) * F(1, 7)
    assert min(weights.values()) > 0


def test_a_question_about_no_record_has_no_state_for_one():
    assert len(run.outcomes(records.unrecorded(PLAN))) == 2 * 2  # hurt or not, and fled or not
