"""The roll to wound, Instant Death, and the rolls that cancel a wound."""

from fractions import Fraction

import pytest

from seventh_shots import (
    HIT,
    MELEE_HIT,
    SIXTH,
    WOUND,
    blade,
    either,
    evenly,
    fight,
    gun,
    harms,
    lost,
    model,
    on,
    rerolled,
    saves,
    says,
    shell,
    squad,
    troops,
    unit,
)


@pytest.mark.parametrize(
    ("toughness", "needs"), [(3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 6), (9, 7)]
)
def test_the_wound_chart(toughness, needs):
    assert harms(shell(strength=5), model(toughness=toughness)) == on(needs)


def test_rending_gives_the_sheets_check_value():
    rends, ordinary = SIXTH, Fraction(4, 6) * (1 - on(3))
    assert (
        harms(shell("Rending", strength=6, ap=4), model(save=3))
        == rends + ordinary
        == Fraction(7, 18)
    )


@pytest.mark.parametrize("rule", ["Rending", "Bladestorm"])
def test_a_rending_six_wounds_anything_at_ap_two(rule):
    assert harms(shell(rule), model(toughness=10, save=2)) == SIXTH


def test_rending_needs_a_natural_six():
    assert harms(shell("Rending", "+1 to Wound"), model(save=2)) == SIXTH + Fraction(3, 6) * SIXTH


def test_a_gauss_six_wounds_anything_but_leaves_the_save():
    assert harms(shell("Gauss"), model(toughness=10, save=3)) == SIXTH * (1 - on(3))


@pytest.mark.parametrize("rule", ["Shred", "Re-roll Wounds"])
def test_failed_wounds_are_rolled_again(rule):
    assert harms(shell(rule)) == rerolled(WOUND)


@pytest.mark.parametrize(
    ("rule", "in_melee"), [("Shred", rerolled(SIXTH) * SIXTH), ("Rending", SIXTH)]
)
def test_a_models_own_shred_or_rending_is_for_melee_and_the_result_says_so(rule, in_melee):
    target = model(toughness=6, save=2)
    assert harms(unit(blade(), rules=[rule]), target) == MELEE_HIT * in_melee
    result = fight(unit(gun(), rules=[rule]), target)
    assert result.wounds_lost == either(HIT * SIXTH * SIXTH)
    assert says(result, "for melee only")


def test_monster_hunter_rerolls_wounds_on_monsters_alone():
    hunter = shell("Monster Hunter")
    assert harms(hunter, model("Monstrous Creature")) == rerolled(WOUND)
    assert harms(hunter, model("Flying Monstrous Creature")) == rerolled(WOUND)
    assert harms(hunter, model("Gargantuan Creature")) == rerolled(WOUND) * (1 - on(5))
    assert harms(hunter) == WOUND


def test_poison_wounds_on_the_better_of_its_number_and_the_chart():
    assert harms(shell("Poisoned", strength="-"), model(toughness=10)) == on(4)
    assert harms(shell("Poisoned (2+)"), model(toughness=10)) == on(2)
    assert harms(shell("Poisoned (5+)", strength=5)) == on(3)


def test_poison_rerolls_only_in_melee_and_above_the_toughness():
    assert harms(blade("Poisoned", strength=5)) == MELEE_HIT * rerolled(on(3))
    assert harms(blade("Poisoned")) == MELEE_HIT * on(4)


def test_a_sniper_wounds_on_four_whatever_the_toughness_with_ap_two_on_a_six():
    for toughness in (1, 10):
        target = model(toughness=toughness, save=3)
        assert harms(gun("Sniper", strength="X"), target) == HIT * (SIXTH + 2 * SIXTH * (1 - on(3)))


@pytest.mark.parametrize(
    ("rule", "strength", "needs"),
    [("Sniper", 1, 6), ("Poisoned (2+)", 1, 6), ("Poisoned (2+)", 8, 4), ("Fleshbane", 1, 2)],
)
@pytest.mark.parametrize("kind", ["Gargantuan Creature", "Flying Gargantuan Creature"])
def test_a_gargantuan_creature_resists_snipers_and_poison(kind, rule, strength, needs):
    assert harms(shell(rule, strength=strength), model(kind, toughness=8)) == on(needs) * (
        1 - on(5)
    )


def test_monofilament_wounds_against_initiative_and_slays_against_toughness():
    target = model(toughness=3, initiative=7, save=3, wounds=3)
    assert lost(shell("Monofilament", strength=6), target) == either(SIXTH + SIXTH * (1 - on(3)), 3)


@pytest.mark.parametrize(("save", "needs"), [(2, 2), (3, 3), (5, 5), ("-", 6)])
def test_graviton_wounds_on_the_armour_save(save, needs):
    assert harms(shell("Graviton", strength="-", ap=2), model(save=save)) == on(needs)


def test_graviton_uses_the_majority_save_and_the_defender_breaks_a_tie():
    grav = shell("Graviton", ap=2)
    assert harms(grav, squad(troops(1, save=5), troops(2, save=2))) == on(2)
    assert harms(grav, squad(troops(1, save=2), troops(1, save=5))) == on(5)


def test_double_strength_takes_all_the_wounds_that_are_left():
    assert lost(shell(strength=8), model(wounds=4, wounds_lost=1)) == either(on(2), 3)
    assert lost(shell(strength=7), model(wounds=4)) == either(on(2))


def test_instant_death_is_judged_on_the_models_own_toughness():
    target = squad(model(toughness=3, wounds=2), troops(2, toughness=6))
    assert lost(shell(strength=6), target) == either(on(4), 2)


def test_fixed_wound_rolls_keep_the_real_strength_for_instant_death():
    frail = model(toughness=2, wounds=3)
    assert lost(shell("Fleshbane", strength=3), frail) == either(on(2))
    assert lost(shell("Fleshbane", strength=4), frail) == either(on(2), 3)


def test_force_is_instant_death_only_while_active():
    assert lost(shell("Force"), force_active=True) == either(WOUND, 20)
    assert lost(shell("Force")) == either(WOUND)


def test_an_eternal_warrior_loses_one_wound_but_is_denied_feel_no_pain():
    assert lost(shell("Instant Death"), model("Eternal Warrior", "Feel No Pain")) == either(WOUND)


def test_instant_death_costs_a_gargantuan_creature_d3():
    assert lost(shell("Instant Death"), model("Gargantuan Creature")) == evenly(0, 0, 0, 1, 2, 3)


def test_feel_no_pain_follows_the_save_and_only_the_best_counts():
    assert saves(model("Feel No Pain", save=3)) == on(3) + (1 - on(3)) * on(5)
    assert saves(model("Feel No Pain", "Feel No Pain (4+)", save=3), ap=1) == on(4)


@pytest.mark.parametrize(
    ("rules", "usual", "against_instant_death"),
    [
        (["Reanimation Protocols"], 5, 6),
        (["Reanimation Protocols (4+)"], 4, 5),
        (["Reanimation Protocols (3+)"], 4, 4),
        (["Reanimation Protocols (2+)"], 4, 4),
        (["Reanimation Protocols", "Feel No Pain"], 5, 6),
    ],
)
def test_reanimation_is_one_roll_and_one_worse_against_instant_death(
    rules, usual, against_instant_death
):
    assert saves(model(*rules)) == on(usual)
    assert saves(model(*rules), "Instant Death") == on(against_instant_death)


def destroyed_by(solid, deathblow):
    """The loss from these chances of D3 and of D6+6."""
    small = dict.fromkeys((1, 2, 3), solid / 3)
    large = dict.fromkeys(range(7, 13), deathblow / 6) if deathblow else {}
    return {0: 1 - solid - deathblow} | small | large


@pytest.mark.parametrize(
    "weapon", [shell(strength="D"), shell("Destroyer"), gun("Vortex", models_covered=1)]
)
def test_a_destroyer_allows_one_save_for_its_d3_and_none_on_a_six(weapon):
    target = model("Feel No Pain", "Reanimation Protocols", toughness=6, invulnerable=4)
    assert lost(weapon, target) == destroyed_by(4 * SIXTH * (1 - on(4)), SIXTH)


def test_a_destroyer_is_strength_ten_for_instant_death_and_does_not_spill():
    assert lost(shell(strength="D"), model(toughness=5, wounds=4, count=2)) == either(on(2), 4)


def test_an_eternal_warrior_takes_a_destroyers_full_roll_unless_read_otherwise():
    result = fight(shell(strength="D"), model("Eternal Warrior"))
    assert result.wounds_lost == destroyed_by(4 * SIXTH, SIXTH)
    assert says(result, "loses all of a Destroyer's roll")
    blunted = shell("Reading (Eternal Warrior blunts Destroyer)", strength="D")
    assert lost(blunted, model("Eternal Warrior")) == either(on(2))
    assert lost(blunted, model("Eternal Warrior", toughness=6)) == destroyed_by(4 * SIXTH, SIXTH)


def test_a_distort_scythe_is_one_worse_and_strength_four():
    scythe = shell("Distort Scythe", strength="D")
    assert lost(scythe, model(toughness=3)) == destroyed_by(on(3), 0)
    assert lost(scythe, model(toughness=2)) == either(on(3), 20)


def test_a_marker_costs_a_swarm_two_wounds():
    assert lost(shell(), model("Swarms")) == either(WOUND, 2)
    assert lost(shell(), model(keywords=["Swarm"])) == either(WOUND, 2)
    assert lost(gun("Template", models_covered=1), model("Swarms")) == either(WOUND, 2)
    assert lost(gun(), model("Swarms")) == either(HIT * WOUND)


def test_instant_death_is_not_doubled_on_a_swarm():
    assert lost(shell("Instant Death"), model("Swarms", "Eternal Warrior")) == either(WOUND)
    first = shell("Instant Death", "Reading (Swarm wounds double first)")
    assert lost(first, model("Swarms", "Eternal Warrior")) == either(WOUND)


def test_a_swarms_doubled_wound_stays_on_its_base_unless_read_otherwise():
    bases = troops(2, "Swarms")
    assert lost(shell(), bases) == either(WOUND)
    assert lost(shell("Reading (Swarm wounds spill)"), bases) == either(WOUND, 2)


def test_a_swarm_feels_no_pain_before_doubling_unless_read_otherwise():
    swarm, felt = model("Swarms", "Feel No Pain"), 1 - on(5)
    assert lost(shell(), swarm) == either(WOUND * felt, 2)
    twice = lost(shell("Reading (Swarm wounds double first)"), swarm)
    assert (twice[1], twice[2]) == (WOUND * 2 * felt * (1 - felt), WOUND * felt**2)
