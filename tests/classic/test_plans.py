"""What a classic plan promises the engine, and the work that it spares it."""

import pytest

import third_shots as third
from heresy_shots import blade, gun, model, scenario, shell, squad, tank, unit
from mathhammer import Scenario, limits
from mathhammer.effects.steps import NO_USES, Change
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic.plan.hulls import Hit
from mathhammer_rules.classic.plan.pools import wait_of
from mathhammer_rules.classic.plan.state import Squad
from mathhammer_rules.classic.plan.wounding import OnTarget
from mathhammer_rules.classic.plan.wounds import Wound
from mathhammer_rules.classic.terms import PLAIN_WOUND, TWO, Table
from toy_plans import calls_of


def plan_of(data):
    asked = Scenario.from_dict(data)
    return asked._game.plan(asked._battle)


def first_volley(data):
    plan = plan_of(data)
    [volley] = plan.stages[0].volleys(plan.stages[0].view(plan.start))
    return volley


@pytest.mark.parametrize(
    ("data", "steps"),
    [
        (scenario(gun(), model(count=2, wounds=3)), 2 * 3),
        (scenario(gun(), tank(hull_points=3)), 3 + 1),
        (third.scenario(gun(), tank(hull_points=3)), 3),  # which has no damage table
    ],
)
def test_what_remains_is_the_wounds_and_one_step_more_for_a_wreck_that_can_explode(data, steps):
    plan = plan_of(data)
    assert plan.remaining(plan.start) == steps


@pytest.mark.parametrize(
    ("attacker", "changes"),
    [
        (unit(gun(), gun()), 0),
        (unit(blade()), 0),
        (unit(gun(), rules=["Rampage (D3)"]), 0),
        (unit(blade(), rules=["Rampage (D3)"]), 1),  # its die is rolled
        (unit(blade(), blade()), 2),  # the target is remembered, and then forgotten
    ],
)
def test_there_is_no_bookkeeping_before_the_morale_test_unless_a_rule_needs_it(attacker, changes):
    *stages, _morale = plan_of(scenario(attacker)).stages
    assert sum(isinstance(stage, Change) for stage in stages) == changes


@pytest.mark.parametrize(("others", "looks"), [([], 1), ([model(toughness=5)], 3)])
def test_the_number_of_models_shows_only_where_they_are_not_all_alike(others, looks):
    battle = Scenario.from_dict(scenario(gun(), squad(model(count=3), *others)))._battle
    target = Squad(battle.groups, battle.style)
    _, *rest = target.start.groups
    states = [target.start._replace(groups=(((), left), *rest)) for left in (3, 2, 1)]
    assert len(set(map(target.make_up, states))) == looks


@pytest.mark.parametrize(("rules", "faces"), [([], 1), (["Breaching (6+)"], 3)])
def test_the_faces_that_wound_are_worked_out_as_one_unless_a_rule_reads_the_die(
    rules, faces, monkeypatch
):
    wounded = calls_of(monkeypatch, OnTarget, "_wounded")
    first_volley(scenario(shell(*rules)))
    assert len([facts for _, facts, _ in wounded if facts.wound_die]) == faces


def test_a_hit_roll_names_what_follows_an_ordinary_hit():
    roll = first_volley(scenario(gun())).root.node
    assert roll.branches[NO_USES] == {((), NO_USES): 1, (roll.success, NO_USES): 2}


def waits(*harms, rules=()):
    [attack] = Scenario.from_dict(scenario(gun(*rules)))._battle.units[0].attacks
    return [wait_of(harm, "usual", False, attack.rules, attack.facts) for harm in harms]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (Hit(6, 4, damage=TWO), Hit(6, 4)),
        (Hit(6, 4, Table.always(1, PLAIN_WOUND)), Hit(6, 4, damage=TWO)),
        (Wound(1, 2), Wound(limits.NUMBER, 3)),
        (Hit(7, 4), Hit(6, 4, damage=Dice((), limits.NUMBER))),
    ],
)
def test_pools_go_by_ap_then_strength_then_table_then_damage_however_large(earlier, later):
    first, second = waits(earlier, later)
    assert first < second


def test_every_pool_waits_even_where_the_worst_ap_goes_first():
    worst, best = waits(Hit(10, 6), Hit(10, 1), rules=["Reading (worst AP first)"])
    assert 0 < worst < best
