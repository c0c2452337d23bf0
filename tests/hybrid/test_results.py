"""Events, stages, errors and standard targets."""

import re
from fractions import Fraction

import pytest
import yaml

from classic_shots import at_most
from hybrid_shots import (
    HALF,
    HIT,
    SIXTH,
    THIRD,
    WOUND,
    binomial,
    blade,
    captain,
    either,
    events,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    on,
    rerolled,
    says,
    scenario,
    shell,
    stage,
    tank,
    troops,
    typed,
    unit,
)
from mathhammer import InputError, solve
from shots import ROOT


def test_morale_fails_if_a_die_and_the_models_lost_beat_leadership():
    happened = events(shell(models_covered=2), troops(20, leadership=6))
    one, two = 2 * WOUND**2, WOUND**2
    assert happened["morale_test"] == one + two
    assert happened["morale_failed"] == one * on(6) + two * on(5)


def test_a_natural_one_passes_morale_and_the_dead_take_no_test():
    assert events(shell(), troops(2, leadership=1))["morale_failed"] == WOUND * on(2)
    assert events(shell(), troops(1, leadership=1))["morale_test"] == 0


def test_morale_in_melee_counts_models_and_not_wounds_even_for_the_stubborn():
    assert events(blade(), model(leadership=2))["morale_test"] == 0
    for rules in ([], ["Stubborn"]):
        happened = events(blade(damage=3), troops(2, *rules, wounds=3, leadership=5))
        assert happened["morale_failed"] == HIT * WOUND * on(5)


def test_morale_counts_the_whole_turns_losses():
    happened = events([shell(), blade()], troops(9, leadership=7))
    assert happened["morale_failed"] == WOUND * HIT * WOUND * on(6)


@pytest.mark.parametrize(
    ("rule", "tests"), [("Fearless", 0), ("Zealot", 0), ("And They Shall Know No Fear", 1)]
)
def test_only_the_fearless_are_spared_morale_and_pinning(rule, tests):
    happened = events(shell("Pinning"), troops(2, rule, leadership=6))
    assert happened["pinning_failed"] == tests * WOUND * (1 - at_most(6))
    assert happened["morale_failed"] == tests * WOUND * on(6)


def test_pinning_is_one_test_for_each_firing_unit_and_none_for_a_vehicle():
    target, fails = model(leadership=7), 1 - at_most(7)
    assert events(shell("Pinning", count=2), target)["pinning_failed"] == (1 - WOUND**2) * fails
    both = events([shell("Pinning"), shell("Pinning")], target)["pinning_failed"]
    assert both == 1 - (1 - WOUND * fails) ** 2
    assert events(shell("Pinning"), tank(leadership=7))["pinning_test"] == 0


@pytest.mark.parametrize(("initiative", "fails"), [(2, 4), (4, 2), (10, 1)])
def test_blind_needs_only_a_hit_and_a_six_always_fails(initiative, fails):
    happened = events(gun("Blind", attacks=2), model(initiative=initiative))
    assert happened["blind_failed"] == rerolled(HIT) * fails * SIXTH


AFTER_EFFECTS = [
    ("Soul Blaze", "set_ablaze"),
    ("Concussive", "concussed"),
    ("Soul-leech", "soul_leeched"),
]


@pytest.mark.parametrize(("rule", "event"), AFTER_EFFECTS)
def test_an_after_effect_needs_a_wound_that_is_neither_saved_nor_shrugged_off(rule, event):
    happened = events(shell(rule, damage=2), model("Feel no Pain", save=4))
    assert happened[event] == WOUND * (1 - on(4)) * (1 - on(5) ** 2)


@pytest.mark.parametrize(("rule", "event"), AFTER_EFFECTS)
@pytest.mark.parametrize("make", [model, tank])
def test_a_weapons_mortal_wound_is_an_unsaved_wound(rule, event, make):
    assert events(shell(rule, "Rending", strength=2), make(save=2))[event] == SIXTH


def test_a_leech_that_destroys_its_target_is_in_the_stage_and_not_the_event():
    result = fight(shell("Soul-leech"), troops(1))
    assert (result.unsaved_wounds[1], result.events["soul_leeched"]) == (WOUND, 0)
    assert says(result, "leaves out the attacks that destroy the target")


def test_a_vehicle_has_no_damage_table():
    assert not {"explodes", "wrecked", "immobilised"} & set(events(shell(), tank("Open-topped")))
    assert not says(fight(shell(), tank()), "weapons to lose")


def test_fear_leaves_a_unit_that_fails_hitting_on_sixes():
    for fearsome in ("Fear", "Daemon", "Super-Heavy"):
        afraid = unit(blade(), leadership=7)
        assert hits(afraid, model(fearsome)) == either(at_most(7) * HIT + (1 - at_most(7)) * SIXTH)
    for brave in ("Fearless", "Zealot", "And They Shall Know No Fear", "Chariot"):
        sure = hits(unit(blade(), rules=[brave]))
        assert hits(unit(blade(), rules=[brave], leadership=7), model("Fear")) == sure


def test_hazardous_destroys_a_bearer_on_a_one():
    result = fight(unit(gun("Hazardous", count=2, attacks=3), models=[model(count=2, save=2)]))
    assert result.attacker_models_slain == binomial(2, SIXTH)


@pytest.mark.parametrize("bearer", [captain(wounds=3), tank(wounds=3), model("Monster", wounds=3)])
def test_hazardous_deals_d3_mortal_wounds_to_a_greater_bearer(bearer):
    result = fight(unit(gun("Hazardous"), models=[bearer]))
    assert result.attacker_models_slain == either(SIXTH * THIRD)


def test_the_stages_count_past_the_targets_last_wound():
    attack = gun(attacks=3, damage=2), troops(1, save=4)
    unsaved = binomial(3, HIT * WOUND * HALF)
    assert stage("hits", *attack) == binomial(3, HIT)
    assert stage("wounds", *attack) == binomial(3, HIT * WOUND)
    assert stage("unsaved_wounds", *attack) == unsaved
    assert stage("damage", *attack) == {2 * count: chance for count, chance in unsaved.items()}
    assert lost(*attack) == either(1 - unsaved[0])


def test_the_stages_count_mortal_wounds_as_damage():
    attack = shell("Rending", "Devastating Wounds", strength=2, damage=2), troops(1, save=2)
    assert stage("wounds", *attack) == stage("unsaved_wounds", *attack) == either(SIXTH)
    assert stage("damage", *attack) == either(SIXTH, 3)
    assert stage("damage", shell("Haywire"), tank(wounds=1)).mean() == Fraction(13, 6)


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (scenario(gun(skill=None)), "skill.*is missing"),
        (scenario(gun(strength=None)), "strength.*is missing"),
        (scenario(typed()), "attacks.*is missing"),
        (scenario(typed("Absorbed Warp Charge")), "attacks.*is missing"),
        (scenario(gun("Heavy 2")), "must agree"),
        (scenario(gun(skill=1)), "skill.*2"),
        (scenario(gun(skill=7)), "skill.*6"),
        (scenario(gun(ap=2)), "0 or negative.*AP1 to AP5 are -5 to -1"),
        (scenario(gun(), model(armour=12)), "armour.*not part of this game"),
        (scenario(gun(), model(hull_points=3)), "hull_points.*not part of this game"),
        (scenario(gun(), tank(weapons=2)), "weapons.*not part of this game"),
        (scenario(gun(), model(invulnerable="4++/6++")), "invulnerable"),
        (scenario(gun(), tank(immobilised=True)), "keyword Immobilised"),
        (scenario(gun(), target_moved=True), "not part of this game"),
        (scenario(gun("Heavy"), stationary=True), "stationary.*moved"),
        (scenario(gun("Anti-Vehicle 4+")), "Anti"),
        (scenario(gun("Melta 2")), "Melta"),
        (scenario(gun("Rending (5+)")), "Rending"),
        (scenario(gun("Rapid Fire")), "Rapid Fire"),
        (scenario(gun("Torrent")), "unknown rule"),
        (scenario(gun("Monofilament")), "initiative.*is missing"),
        (scenario(gun("Soulfright")), "leadership.*is missing"),
        (scenario(gun("Psy-Shock"), model("Psyker")), "leadership.*is missing"),
        (scenario(gun("Blast")), "models_covered.*formation"),
        (scenario(gun("Bio-cataclysm")), "models_covered"),
        (scenario(gun("Line of Effect")), "models_covered"),
        (scenario(blade("Earthshatter")), "models_covered"),
    ],
)
def test_a_missing_number_or_another_editions_form_is_explained(bad, words):
    with pytest.raises(InputError, match=words):
        solve(bad)


@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("guardsman", on(2) * (1 - on(6))),
        ("ork", on(3)),
        ("marine", on(2) * (1 - on(4))),
        ("terminator", on(3) * (1 - on(3))),
        ("monster", on(5) * (1 - on(4))),
        ("light vehicle", on(5) * (1 - on(4))),
        ("heavy vehicle", on(5) * (1 - on(3))),
        ("knight", on(5) * (1 - on(4))),
    ],
)
def test_a_strength_eight_hit_on_each_standard_target(name, chance):
    assert harms(shell(strength=8, ap=-1), name) == chance


def test_the_manuals_example():
    text = (ROOT / "docs" / "hybrid.md").read_text(encoding="utf-8")
    result = solve(yaml.safe_load(re.search(r"```yaml\n(.*?)```", text, re.DOTALL)[1]))
    assert result.unsaved_wounds == binomial(4, on(2) * on(3) * (1 - on(5)))
    assert result.damage.mean() == result.unsaved_wounds.mean() * 7
