"""A vehicle's damage results, kept apart, have the chances that they have in every combination."""

from collections import Counter
from fractions import Fraction

import pytest

from heresy_shots import gun, scenario, squad, tank, unit
from mathhammer import Distribution, Scenario
from mathhammer.engine import records, run


def one_at_a_time(outcomes):
    """The chance of each loss, alone and with each event."""
    total, chances = int(sum(outcomes.values())), Counter()
    for outcome, weight in outcomes.items():
        assert weight > 0
        for event in (None, *outcome.events):
            chances[outcome[:3], event] += Fraction(int(weight), total)
    return chances


@pytest.mark.parametrize(
    "target",
    [
        squad(tank(count=2, hull_points=2, weapons=1)),
        squad(tank(hull_points=3), keywords=["Building"]),
        squad(tank(hull_points=4), keywords=["Super-heavy"]),
    ],
)
def test_each_result_goes_with_each_loss_as_it_does_when_all_are_followed_together(target):
    guns = unit(gun(strength=7, ap=1, attacks=3), gun("Shock Pulse", strength=6))
    given = Scenario.from_dict(scenario(guns, target))
    plan = given._game.plan(given._battle)
    apart, together = records.outcomes(plan), run.outcomes(plan)
    assert one_at_a_time(apart) == one_at_a_time(together)
    assert len(apart) <= len(together)


def test_a_count_keeps_no_results_at_all():
    given = Scenario.from_dict(scenario(gun(strength=7, ap=1, attacks=3), tank(hull_points=2)))
    plan = given._game.plan(given._battle)
    bare = records.unrecorded(plan)
    assert len({outcome.events for outcome in run.outcomes(bare)}) == 1
    assert Distribution(run.counted(bare, "damage")) == Distribution(run.counted(plan, "damage"))
