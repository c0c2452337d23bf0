"""The hit roll and the wound roll: numbers needed, modifiers and criticals."""

import pytest

from modern_shots import HIT, SIXTH, WOUND, duel, fight, harms, model, on, says, squad, weapon


@pytest.mark.parametrize("skill", [2, 3, 4, 5, 6])
def test_an_attack_hits_on_its_skill(skill):
    assert harms(skill=f"{skill}+") == (7 - skill) * SIXTH * WOUND


@pytest.mark.parametrize(
    ("strength", "toughness", "needs"),
    [(8, 4, 2), (7, 4, 3), (5, 4, 3), (4, 4, 4), (3, 4, 5), (2, 4, 6), (1, 12, 6)],
)
def test_the_wound_chart(strength, toughness, needs):
    assert harms(strength=strength, toughness=toughness) == HIT * on(needs)


def test_the_chart_doubles_strength_and_never_halves_toughness():
    assert harms(strength=3, toughness=7) == HIT * on(6)
    assert harms(strength=4, toughness=7) == HIT * on(5)


def test_a_natural_one_always_fails():
    assert harms("+1 to Hit", skill=2) == on(2) * WOUND
    assert harms("+1 to Wound", strength=8) == HIT * on(2)


def test_a_hit_or_wound_that_needs_seven_passes_on_a_six():
    assert harms(skill=6, against=["-1 to Hit"]) == SIXTH * WOUND
    assert harms(strength=2, against=["-1 to Wound"]) == HIT * SIXTH


@pytest.mark.parametrize(
    ("own", "against", "needs"),
    [
        (["+1 to Hit"], [], 3),
        (["-1 to Hit"], [], 5),
        ([], ["-1 to Hit"], 5),
        (["+2 to Hit"], [], 3),
        ([], ["-1 to Hit", "-1 to Hit"], 5),
        (["+1 to Hit"], ["-1 to Hit"], 4),
        (["+1 to Hit", "+1 to Hit"], ["-1 to Hit"], 3),
        (["+1 to Hit"], ["-1 to Hit", "Stealth"], 5),
    ],
)
def test_hit_modifiers_are_summed_and_then_capped(own, against, needs):
    assert harms(*own, skill=4, against=against) == on(needs) * WOUND


@pytest.mark.parametrize(
    ("own", "against", "needs"),
    [
        (["+1 to Wound"], [], 3),
        ([], ["-1 to Wound"], 5),
        (["+1 to Wound", "+1 to Wound"], [], 3),
        ([], ["-2 to Wound"], 5),
        (["+1 to Wound", "+1 to Wound"], ["-1 to Wound"], 3),
    ],
)
def test_wound_modifiers_are_summed_and_then_capped(own, against, needs):
    assert harms(*own, against=against) == HIT * on(needs)


def test_a_change_of_skill_is_outside_the_cap():
    assert harms("Improve BS (1)", "+1 to Hit", skill=5) == on(3) * WOUND
    assert harms(against=["Worsen Skill by 1", "-1 to Hit"]) == on(5) * WOUND


def test_skill_is_never_better_than_two_up():
    assert harms("Improve Skill (2)", skill=2, against=["-1 to Hit"]) == on(3) * WOUND


def test_ballistic_skill_is_for_shots_and_weapon_skill_for_blows():
    assert harms("Improve WS (1)") == harms("Improve BS (1)", melee=True) == HIT * WOUND
    assert harms("Improve WS (1)", melee=True) == on(2) * WOUND


def test_strength_and_toughness_are_modified_before_the_chart():
    assert harms("+2 Strength", "+2 Strength") == HIT * on(2)
    assert harms(against=["+1 Toughness"]) == HIT * on(5)
    assert harms("-1 Toughness") == HIT * on(3)


def test_strength_and_toughness_stop_at_one():
    assert harms(strength=1, toughness=1, against=["-2 Strength"]) == HIT * on(4)
    assert harms("-2 Toughness", strength=1, toughness=1) == HIT * on(4)


def test_a_modifier_does_not_move_the_critical_hit():
    ordinary = 4 * SIXTH  # 2 to 5
    assert harms("Lethal Hits", "+1 to Hit") == SIXTH + ordinary * WOUND


def test_a_penalty_does_not_spoil_anti():
    details = {"strength": 2, "keywords": ["Vehicle"], "against": ["-1 to Wound"]}
    assert harms("Anti-Vehicle 4+", **details) == HIT * on(4)


def test_critical_hits_on_five_make_two_faces_lethal():
    assert harms("Lethal Hits", "Critical Hits 5+") == 2 * SIXTH + 2 * SIXTH * WOUND


def test_a_lowered_critical_hits_below_the_skill():
    result = duel("Critical Hits 4+", skill=6)
    assert result.wounds_lost[1] == on(4) * WOUND
    assert says(result, "A critical hit roll hits even")


def test_a_successful_critical_must_hit_anyway():
    assert harms("Critical Hits 4+ (successful)", "Lethal Hits", skill=5) == on(5)


def test_critical_wounds_on_a_number_wound_any_toughness():
    assert harms("Critical Wounds 3+", toughness=12) == HIT * on(3)


def test_stealth_is_minus_one_against_shots_only():
    assert harms(against=["Stealth"]) == on(4) * WOUND
    assert harms(against=["Stealth"], melee=True) == HIT * WOUND


def test_stealth_counts_once_from_any_number_of_sources():
    target = squad(model("Stealth"), rules=["Stealth", "Smokescreen"])
    assert fight(weapon("+1 to Hit"), target).wounds_lost[1] == HIT * WOUND


def test_stealth_needs_every_model_to_have_it():
    some = fight(weapon(), squad(model("Stealth"), model()))
    every = fight(weapon(), squad(model("Stealth"), model("Stealth")))
    assert some.wounds_lost[1] == HIT * WOUND
    assert says(some, "Stealth counts only while every model")
    assert every.wounds_lost[1] == on(4) * WOUND


def test_models_may_have_stealth_from_different_rules():
    result = fight(weapon(), squad(model("Smokescreen"), model("Stealth")))
    assert result.wounds_lost[1] == on(4) * WOUND
    assert not says(result, "counts only while")


def test_a_second_penalty_counts_only_if_every_model_has_it():
    target = squad(model("-1 to Hit", "-1 to Hit"), model("-1 to Hit"))
    assert fight(weapon("+1 to Hit"), target).wounds_lost[1] == HIT * WOUND


def test_ignoring_modifiers_keeps_the_helpful_ones():
    against = ["-1 to Hit", "-1 to Wound"]
    assert harms("Ignore Modifiers", "+1 to Hit", against=against) == on(2) * WOUND
    assert harms("Ignore Hit Modifiers", against=against) == HIT * on(5)
    assert harms("Ignore Modifiers (Wound)", against=against) == on(4) * WOUND


def test_ignoring_modifiers_covers_characteristics():
    against = ["Worsen BS (1)", "-1 Strength"]
    assert harms("Ignore Modifiers (Skill)", against=against) == HIT * on(5)
    assert harms("Ignore Modifiers (Strength)", against=against) == on(4) * WOUND
    result = duel("Ignore Modifiers", attacks=2, against=["-1 Attacks"])
    assert result.wounds_lost[2] == (HIT * WOUND) ** 2


def test_the_steps_that_are_always_in_force_change_nothing_when_listed():
    steps = ["Hit Roll", "Wound Roll", "Saving Throw", "Mortal Wounds", "Attached Units"]
    assert harms(*steps, against=steps) == HIT * WOUND


def test_a_model_with_another_rule_has_no_share_in_stealth():
    target = squad(model("Feel No Pain 6+"), model("Stealth"))
    assert fight(weapon(), target).hits.mean() == HIT


@pytest.mark.parametrize(
    ("rule", "shared"),
    [("Stealth", True), ("+1 Wounds", False), ("+1 Toughness", False), ("-1 Damage", False)],
)
def test_only_what_is_read_before_allocation_is_said_to_need_every_model(rule, shared):
    assert says(fight(weapon(), squad(model(rule), model())), "every model left") == shared
