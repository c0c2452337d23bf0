"""What a plan promises the engine, and the work that it spares it."""

import pytest

from mathhammer import Scenario
from mathhammer.effects.steps import NO_USES, Land, Repeat, Stage, Step
from mathhammer_rules.modern import pools as pooling
from mathhammer_rules.modern.plan import harm, pools, sequence
from modern_shots import leader, model, scenario, squad, unit, weapon
from toy_plans import calls_of

both_editions = pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])
LED = squad(model(count=2, wounds=2, save=4), leader(wounds=5, save=2))


def plan_of(game, attackers, target=None):
    asked = Scenario.from_dict(scenario(attackers, target) | {"game": game})
    return asked._game.plan(asked._battle)


def landings_of(node):
    match node:
        case Land():
            return {node}
        case Repeat():
            return landings_of(node.node)
        case Step():
            following = (nodes for branches in node.branches.values() for nodes, _ in branches)
            return {land for nodes in following for each in nodes for land in landings_of(each)}
    return set()


def landings(game, attacker, target=None):
    plan = plan_of(game, attacker, target)
    [stage] = plan.stages
    [volley] = stage.volleys(stage.view(plan.start))
    return landings_of(volley.root)


def views(game, attackers, target):
    """How many views the last stage has of a target that an earlier unit has hurt."""
    plan = plan_of(game, attackers, target)
    states = range(1, plan.start + 1)
    for change in plan.stages:
        if not isinstance(change, Stage):
            states = [after for state in states for after in change.apply(state)]
    return len({plan.stages[-1].view(state) for state in states})


@both_editions
@pytest.mark.parametrize(
    ("target", "wounds", "each"), [(model(count=3, wounds=2), 6, 2), (LED, 2 * 2 + 5, None)]
)
def test_a_plan_counts_the_wounds_left_and_says_if_the_models_are_alike(game, target, wounds, each):
    plan = plan_of(game, weapon(), target)
    assert (plan.remaining(plan.start), plan.wounds_each) == (wounds, each)


@both_editions
def test_a_state_has_no_spare_values(game):
    assert plan_of(game, weapon(), LED).start + 1 == (4 + 1) * (5 + 1)


@both_editions
@pytest.mark.parametrize(("rules", "plain"), [([], True), (["Negate One Attack"], False)])
def test_a_blow_is_only_points_unless_it_has_a_single_use(game, rules, plain):
    [land] = landings(game, weapon(), model(*rules))
    assert (land.token.points() is not None) == plain


@both_editions
@pytest.mark.parametrize("rule", ["Lethal Hits", "Sustained Hits 1", "Anti-Character 2+"])
def test_a_critical_that_changes_no_wound_makes_no_new_token(game, rule):
    [land] = landings(game, weapon(rule))
    assert (land.waits, land.place) == (0, 0)


@both_editions
def test_a_held_wound_forgets_a_critical_hit_that_nothing_asks_about(game):
    assert len(landings(game, weapon("Sustained Hits 1", "Devastating Wounds"))) == 2


@pytest.mark.parametrize(
    ("rules", "against", "waits"),
    [
        (["Re-roll Hits (single)", "Re-roll Damage (single)"], [], 0),
        (["Shared Re-roll (Hit/Damage)"], [], 1),
        ([], ["Negate One Attack"], 0),
    ],
)
def test_a_pools_wounds_wait_only_if_its_dice_share_a_use_with_them(rules, against, waits):
    attacker = unit(weapon(damage="D3"), rules=rules)
    [land] = landings("wh40k-11", attacker, squad(rules=against))
    assert land.waits == waits


def test_a_pool_has_a_token_for_each_class_of_failed_saves():
    # A 1 fails for both groups, a 2 or 3 for the bodyguard, and the rest for neither.
    assert sorted(land.waits for land in landings("wh40k-11", weapon(), LED)) == [0, 1]


def test_where_a_pools_saves_are_all_alike_its_token_rolls_its_own():
    [land] = landings("wh40k-11", weapon(), model(save=3))
    points = land.token.points()
    assert points[0] == 2 * points[1]  # four faces save, and two do not


@both_editions
@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ([], 1),
        (["Anti-Fly 2+"], 1),
        (["Blast"], 3),  # under five models, under ten, and ten
        (["+1 to Hit (target below half strength)"], 2),
    ],
)
def test_a_later_unit_tells_apart_only_what_its_rules_ask(game, rules, count):
    assert views(game, [weapon(), weapon(*rules)], model(count=10, wounds=1)) == count


def test_a_destroyed_unit_forgets_what_was_declared_against_it():
    plan = plan_of("wh40k-11", [weapon(), weapon("Blast")], model(count=5, wounds=1))
    _, declare, stage = plan.stages
    declare.apply(plan.start)
    [last_model] = declare.apply(1)  # a second declaration, of under five models
    [volley] = stage.volleys(stage.view(last_model))
    [land] = landings_of(volley.root)
    assert last_model > plan.start
    assert [state for state, *_ in land.token.land(last_model, NO_USES, None)] == [0]


@both_editions
def test_a_rule_that_asks_about_something_else_does_not_tell_a_led_unit_apart(game):
    target = squad(model(count=2, wounds=1), leader(wounds=1))
    plain = views(game, [weapon(), weapon()], target)
    assert views(game, [weapon(), weapon("+1 to Hit (vs Vehicle)")], target) == plain


def test_a_pool_looks_once_at_like_models_however_hurt_they_are(monkeypatch):
    looks = calls_of(monkeypatch, pools._Turn, "_look")
    views("wh40k-11", [weapon(), weapon()], model(count=3, wounds=2))
    assert len(looks) == 1


@pytest.mark.parametrize(
    ("rules", "target", "picked"),
    [(["Precision"], LED, True), ([], LED, False), (["Precision"], leader(), False)],
)
def test_a_pool_picks_a_character_only_with_precision_and_from_among_others(rules, target, picked):
    plan = plan_of("wh40k-11", weapon(*rules), target)
    _, facing = plan.stages[0].view(plan.start)
    assert (facing.line.picked is not None) == picked


@both_editions
def test_a_critical_hit_that_only_adds_hits_shares_the_wound_roll(game, monkeypatch):
    made = calls_of(monkeypatch, sequence, "wound_roll")
    landings(game, weapon("Sustained Hits 1"))
    assert len(made) == 1


@both_editions
def test_one_extra_hit_is_no_roll_of_its_own(game):
    plan = plan_of(game, weapon("Sustained Hits 1"))
    [volley] = plan.stages[0].volleys(plan.stages[0].view(plan.start))
    roll = volley.root.node
    assert roll.branches[NO_USES][roll.success * 2, NO_USES] == 1  # a 6 is two ordinary hits


def test_only_weapons_with_one_printed_profile_are_compared_rule_by_rule(monkeypatch):
    compared = calls_of(monkeypatch, pooling, "_applying")
    plan_of("wh40k-11", unit(weapon(), weapon(strength=5), weapon("Lethal Hits")))
    assert len(compared) == 2


@both_editions
def test_plain_damage_is_rolled_with_no_rounding(game, monkeypatch):
    rounded = calls_of(monkeypatch, harm, "ceil")
    [land] = landings(game, weapon(damage="D3"))
    assert set(land.token.points()) == {1, 2, 3}
    assert rounded == []
