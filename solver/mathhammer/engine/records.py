"""Events that are only recorded, in `k + 1` copies of the target's states and not `2**k`."""

from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import Change, Plan
from mathhammer.engine import run
from mathhammer.probability.weights import Weights, gathered


def unrecorded(plan: Plan) -> Plan:
    """For a question about none of its records. They start as given, so no state differs by one."""
    if plan.records is None:
        return plan
    return plan._replace(start=plan.records.given(plan.start, plan.records.events))


def outcomes(plan: Plan) -> Weights[Outcome]:
    """As `run.outcomes`, for questions that ask about one recorded event at a time.

    One of the `k` events is drawn at the start, and the others are given as having happened. The
    chance that an event does not happen is then `k` times the chance of ending without it.
    """
    if plan.records is None:
        return run.outcomes(plan)
    events, given = plan.records
    draw = Change(lambda state: {given(state, events - {event}): 1 for event in sorted(events)})
    totals: dict[Outcome, int] = {}
    without: dict[Outcome, dict[str, int]] = {}
    for outcome, weight in run.outcomes(plan._replace(stages=[draw, *plan.stages])).items():
        rest = Outcome(*outcome[:3], outcome.events - events)
        totals[rest] = totals.get(rest, 0) + weight
        for event in events - outcome.events:
            without.setdefault(rest, {})[event] = len(events) * weight
    return gathered(
        (Outcome(*rest[:3], rest.events | happened), weight)
        for rest, total in totals.items()
        for happened, weight in _nested(events, without.get(rest, {}), total)
    )


def _nested(
    events: frozenset[str], without: dict[str, int], total: int
) -> list[tuple[frozenset[str], int]]:
    """Shares `total` among sets of events, so that each event is left out of its weight `without`.

    How they go together is not known. Here an event comes with all those that are likelier.
    """
    shares, happened, shared = [], events.difference(without), 0
    for event in sorted(without, key=without.__getitem__):
        shares.append((happened, without[event] - shared))
        happened, shared = happened | {event}, without[event]
    return [*shares, (happened, total - shared)]
