"""Hitting, wounding and Damage."""

from fractions import Fraction as F

import pytest

from classic_shots import at_most, squad
from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, tank
from mathhammer import InputError, solve
from modern_shots import binomial, either, on, rerolled, says, unit
from third_shots import events, fight, flame, harms, hits, lost, scenario, stage


@pytest.mark.parametrize(("skill", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (9, 2)])
def test_ballistic_skill_gives_no_second_roll(skill, needs):
    assert hits(gun(skill=skill)) == either(on(needs))


@pytest.mark.parametrize(("skill", "needs"), [(6, 6), (7, 5), (8, 4), (9, 3)])
def test_a_high_ballistic_skill_scores_critical_hits(skill, needs):
    result = lost(gun(skill=skill))
    assert (result[2], result[1]) == (on(needs), (on(2) - on(needs)) * WOUND)


def test_ballistic_skill_10_is_always_a_critical_hit():
    assert lost(gun("Overload (1)", skill=10)) == {2: 1}
    assert lost(gun("+1 BS", skill=9)) == {2: 1}


@pytest.mark.parametrize(
    ("skill", "needs"), list(enumerate([7, 6, 6, 5, 5, 4, 4, 3, 3, 2], start=1))
)
def test_snap_shots_depend_on_skill_and_are_never_critical(skill, needs):
    assert harms(gun(skill=skill), snap=True) == on(needs) * WOUND
    assert lost(gun("Snap Shots", skill=skill))[2] == 0


def test_a_volley_snaps_without_firestorm():
    assert hits(gun(), volley=True) == hits(gun("Volley Attack")) == either(on(5))
    assert hits(gun("Firestorm"), volley=True) == either(HIT)


def test_overwatch_is_at_full_skill_and_ignores_cover_and_shrouded():
    hidden = model("Shrouded (4+)")
    assert harms(gun(), hidden, cover=4) == HIT * WOUND * HALF * HALF
    assert harms(gun(), hidden, cover=4, overwatch=True) == HIT * WOUND
    assert harms(gun("Overwatch"), hidden, cover=4) == HIT * WOUND


def test_a_flyer_is_snapped_at_without_skyfire_or_with_a_status():
    flyer = tank("Flyer")
    assert hits(gun(), flyer) == hits(gun("Skyfire"), flyer, attacker_status=True) == either(on(5))
    assert hits(gun("Skyfire"), flyer) == either(HIT)


@pytest.mark.parametrize(("theirs", "needs"), [(0, 2), (2, 2), (3, 3), (4, 4), (7, 5), (8, 6)])
def test_the_melee_chart(theirs, needs):
    assert hits(blade(), model(weapon_skill=theirs)) == either(on(needs))


def test_a_vehicle_and_weapon_skill_0_count_as_1():
    assert (
        hits(blade(skill=1), model(weapon_skill=0)) == hits(blade(skill=1), tank()) == either(HALF)
    )


def test_a_charge_gives_no_extra_attack():
    assert hits(blade(), charged=True) == either(HALF)


@pytest.mark.parametrize(("strength", "needs"), [(1, 7), (2, 6), (3, 6), (4, 5), (5, 4), (7, 2)])
def test_the_wound_chart(strength, needs):
    assert harms(flame(strength=strength), model(toughness=5)) == on(needs)


def test_twice_the_toughness_is_no_instant_death():
    assert lost(flame(strength=10, damage=2)) == either(on(2), 2)


def test_damage_does_not_carry_to_the_next_model():
    assert lost(flame(damage=3), model(count=2, wounds=2)) == either(WOUND, 2)


def test_ap_denies_a_save_or_leaves_it_alone():
    assert harms(flame(ap=3), model(save=3)) == WOUND
    assert harms(flame(ap=4), model(save=3)) == WOUND / 3
    assert harms(flame(ap=2), model("Invulnerable Save (5+)", save=2)) == WOUND * F(2, 3)
    assert harms(flame(), model("Cover Save (4+)")) == WOUND / 2


def test_rending_reads_the_hit_die_and_counts_as_a_six_to_wound():
    assert harms(gun("Rending (5+)"), model(toughness=10)) == on(5)
    # Only the automatic wounds and a natural 6 to wound breach the 2+ save.
    ordinary = F(2, 6) * (F(2, 6) * SIXTH + SIXTH)
    assert harms(gun("Rending (5+)", "Breaching (6+)"), model(save=2)) == on(5) + ordinary


def test_a_critical_hit_with_shred_has_two_more_damage():
    result = lost(gun("Critical Hit (6+)", "Shred (6+)"))
    assert (result[3], result[2], result[1]) == (SIXTH, HALF * SIXTH, HALF * F(2, 6))


def test_a_critical_hit_must_hit_and_is_critical_once():
    assert lost(gun("Critical Hit (4+)", skill=2)) == either(on(5), 2)
    assert lost(gun("Critical Hit (6+)", skill=6))[2] == SIXTH


def test_breaching_must_wound_and_shares_its_die_with_shred():
    assert harms(flame("Breaching (4+)", strength=3), model(save=2)) == on(5)
    result = lost(flame("Breaching (5+)", "Shred (6+)"), model(save=2))
    assert (result[2], result[1]) == (SIXTH, SIXTH + SIXTH * SIXTH)


def test_unchanged_wounds_land_before_those_with_more_damage():
    # A plain wound and a Shred: 1 then 2 slays one model of 2 Wounds, and wastes a point.
    result = fight(flame("Shred (6+)", hits=2), model(count=2, wounds=2))
    assert (result.wounds_lost[3], result.wounds_lost[4]) == (0, SIXTH**2)
    assert says(result, "rising Damage")


def test_poison_wounds_whatever_the_chart_but_machines_only_on_a_six():
    assert harms(flame("Poisoned (4+)"), model(toughness=9)) == HALF
    assert harms(flame("Poisoned (5+)", strength=6)) == on(2)
    for machine in ("Walker", "Automata"):
        assert harms(flame("Poisoned (2+)"), model(machine, toughness=9)) == SIXTH


def test_hatred_adds_one_to_wound_in_melee_once():
    psyker = model(keywords=["Psyker", "Infantry"])
    assert harms(blade("Hatred (Psykers)", "Hatred (Infantry)"), psyker) == HALF * on(3)
    assert harms(gun("Hatred (Psykers)"), psyker) == HIT * WOUND


def test_heavy_adds_one_while_stationary():
    assert hits(gun("Heavy (FP)")) == binomial(2, HIT)
    assert harms(gun("Heavy (RS)")) == HIT * on(3)
    assert lost(gun("Heavy (D)")) == either(HIT * WOUND, 2)
    assert harms(gun("Heavy (AP)", ap=4), model(save=3)) == HIT * WOUND
    assert harms(gun("Heavy (AP)"), model(save=6)) == HIT * WOUND
    for unsteady in ({"moved": True}, {"stationary": False}, {"attacker_status": True}):
        assert hits(gun("Heavy (FP)"), **unsteady) == either(HIT)


@pytest.mark.parametrize("both", ["Heavy (FP & D)", "Heavy (Damage and Firepower)"])
def test_a_rule_may_name_two_characteristics_and_each_gains_once(both):
    twice = {2 * wounds: chance for wounds, chance in binomial(2, HIT * WOUND).items()}
    assert lost(gun(both)) == lost(gun(both, "Heavy (FP)", "Fury of the Legion")) == twice
    assert lost(gun(both), moved=True) == either(HIT * WOUND)


def test_ordnance_impact_and_force_may_name_two_characteristics():
    assert lost(gun("Ordnance (RS & D)")) == either(HIT * on(2), 2)
    assert lost(blade("Impact (SM & D)"), charged=True) == either(HALF * on(3), 2)
    psyker = unit(flame("Force (S & D)"), willpower=7)  # one Check for both
    assert (lost(psyker)[2], lost(psyker)[1]) == (at_most(7) * on(2), (1 - at_most(7)) * WOUND)


def test_ordnance_doubles_before_anything_is_added():
    assert hits(gun("Ordnance (FP)", "Heavy (FP)", attacks=2)) == binomial(5, HIT)
    assert harms(gun("Ordnance (RS)", "+1 Strength"), model(toughness=9)) == HIT * on(4)
    assert lost(gun("Ordnance (D)", "Heavy (D)", damage=2)) == either(HIT * WOUND, 5)
    assert harms(gun("Ordnance (AP)"), model(save=2)) == HIT * WOUND
    assert lost(gun("Ordnance (D)"), moved=True) == either(HIT * WOUND)


def test_impact_needs_an_orderly_charge():
    assert harms(blade("Impact (SM)"), charged=True) == HALF * on(3)
    assert harms(blade("Impact (SM)"), charged=True, disordered=True) == HALF * WOUND


def test_fury_of_the_legion_is_for_bolters():
    fury = ["Fury of the Legion"]
    assert hits(gun(*fury)) == hits(unit(gun("Bolter"), rules=fury)) == binomial(2, HIT)
    assert hits(unit(gun(), rules=fury)) == either(HIT)
    assert says(fight(unit(gun(), rules=fury)), "list Bolter")


def test_reaping_blow_adds_attacks_when_outnumbered_outside_a_challenge():
    assert hits(blade("Reaping Blow (2)"), outnumbered=True) == binomial(3, HALF)
    assert hits(blade("Reaping Blow (2)"), outnumbered=True, challenge=True) == either(HALF)


def test_force_doubles_on_a_passed_check():
    result = lost(unit(flame("Force (D)", damage=2), willpower=8))
    assert (result[4], result[2]) == (at_most(8) * WOUND, (1 - at_most(8)) * WOUND)
    assert hits(unit(flame("Force (AM)"), willpower=12)) == {2: F(35, 36), 1: F(1, 36)}


def test_force_wounds_its_bearer_on_a_double_one_or_six():
    psyker = model(wounds=3, save=2, invulnerable=4, willpower=10)
    slain = fight(unit(blade("Force (D)"), models=[psyker])).attacker_models_slain
    assert slain == either(F(2, 36) * HALF**3)


def test_overload_is_a_hit_on_the_firer_with_the_weapons_profile():
    firer = model(wounds=2, save=3)
    result = fight(unit(gun("Overload (2)", skill=5, strength=6, damage=2), models=[firer]))
    assert result.attacker_models_slain == either(F(2, 6) * on(2) / 3)
    assert result.hits == either(on(2))  # a 2 both hits and overloads


def test_overload_with_no_hit_test_rolls_a_die_and_strikes_the_weakest_armour():
    hull = tank(armour="14/12/10", hull_points=1)
    result = fight(unit(flame("Overload (1)", strength=8), models=[hull]))
    assert result.attacker_models_slain == either(SIXTH * on(3))
    assert result.hits == {1: 1}


def test_a_blast_has_one_hit_test_whose_die_counts_for_every_model():
    blast = gun('Blast (3")', "Rending (6+)", models_covered=3, models_covered_on_a_miss=1)
    assert hits(blast) == {3: HIT, 1: 1 - HIT}
    assert lost(blast, model(toughness=10)) == either(SIXTH, 3)
    assert hits(gun("Blast (5)", models_covered=3)) == either(HIT, 3)


def test_an_unseen_barrage_stays_on_the_scatter_dies_hit():
    shell = {"models_covered": 2, "skill": 1}
    assert hits(gun("Blast (3)", "Barrage (2)", **shell), indirect=True) == either(F(2, 6), 2)
    assert hits(gun("Blast (3)", "Barrage (2)", **shell)) == either(SIXTH, 2)
    other_die = gun("Blast (3)", "Barrage (2)", "Scatter Die (3 Hits)", **shell)
    assert hits(other_die, indirect=True) == either(HALF, 2)


def test_a_missed_blast_moves_d6_inches_over_a_formation():
    # A 3" marker still touches a lone 2" base after 1" or 2", in any direction.
    target = squad(model(), formation={"base": 2})
    assert hits(gun("Blast (3)"), target) == either(HIT + (1 - HIT) * F(2, 6))


def test_a_template_hits_each_model_for_each_point_of_firepower():
    assert hits(gun("Template", models_covered=3, attacks=2)) == {6: 1}
    assert harms(flame(), cover=4) == WOUND / 2


def test_deflagrate_scores_a_plain_hit_for_each_unsaved_wound():
    burning = flame("Deflagrate (6)", damage=2, ap=3)
    again = on(2) / 3  # S6, and the 3+ save is taken
    assert lost(burning, model(save=3)) == {0: HALF, 2: HALF * (1 - again), 3: HALF * again}


def test_phage_lowers_toughness_for_later_units_once():
    first = unit(flame("Phage (T)"), flame("Phage (T)"))
    assert events(first)["phage_t"] == F(3, 4)
    assert lost(first)[2] == WOUND**2
    assert lost([first, flame()])[3] == WOUND**2 * on(3)


def test_eternal_warrior_takes_less_damage_but_at_least_one():
    assert lost(flame(damage=3), model("Eternal Warrior (1)")) == either(WOUND, 2)
    assert lost(flame(damage=2), model("Eternal Warrior (2)")) == either(WOUND)


def test_one_mitigation_test_discards_the_whole_wound():
    tough = model("Feel No Pain (5+)", "Shrouded (4+)")
    assert lost(flame(damage=3), tough) == either(WOUND / 2, 3)
    assert lost(blade(damage=3), tough) == either(HALF * WOUND * F(2, 3), 3)


def test_a_medic_takes_one_damage_from_one_wound():
    tended = squad(model(), model("Medic (4+)"))
    assert lost(flame(hits=2), tended, recovery_test=True)[2] == WOUND**2 / 2
    assert lost(flame(hits=2), tended, recovery_test=True)[0] == F(1, 4) + HALF / 2
    assert lost(flame(), tended) == either(WOUND)


def test_command_models_go_last_unless_the_attacker_picks():
    led = squad(model("Command", wounds=1), model())
    assert events(gun(), led)["leader_slain"] == 0
    assert events(gun("Precision (5+)"), led)["leader_slain"] == on(5) * WOUND
    assert events(gun("Precision (5+)"), led, snap=True)["leader_slain"] == 0
    assert events(unit(gun(), rules=["Paragon"]), led)["leader_slain"] == HIT * WOUND
    reaper = blade("Precision (2+)", "Reaping Blow (1)")
    assert events(reaper, led, outnumbered=True)["leader_slain"] == 0


def test_a_wounded_model_must_take_the_next_wounds_unless_it_commands():
    picked_then_plain = unit(gun("Precision (2+)", skill=5), flame())
    sergeant, captain = model(wounds=2, character=True), model("Command", wounds=2)
    assert events(picked_then_plain, squad(model(), sergeant))["leader_slain"] == on(2) * WOUND**2
    assert events(picked_then_plain, squad(model(), captain))["leader_slain"] == 0


def test_shot_selector_gives_one_rule():
    assert harms(flame("Shot Selector"), model(save=2)) == WOUND
    assert events(flame("Shot Selector (Panic)"), model(leadership=7))["panic_test"] == WOUND


def test_plain_modifiers_and_overrides():
    assert harms(gun("+1 to Hit", "-1 to Wound")) == on(2) * on(5)
    assert harms(gun("Hits Exactly On 6+", "Wounds Exactly On 2+")) == SIXTH * on(2)
    assert harms(gun("Re-roll Hits", "Re-roll Wounds")) == rerolled(HIT) * rerolled(WOUND)
    assert harms(flame(), model("Re-roll Saves", save=4)) == WOUND / 4
    assert stage("damage", flame("+1 Damage", "+1 Attacks"))[4] == WOUND**2


@pytest.mark.parametrize(
    ("attacker", "words"),
    [
        (gun("Rending"), "did you mean"),
        (gun(damage="D3"), "damage.*whole number"),
        (gun("Force (D)"), "willpower.*is missing"),
        (gun(models_covered_on_a_miss=1), "models_covered_on_a_miss.*Blast"),
        (unit(gun("Force (D)", "Overload (1)"), willpower=8), "cannot be worked out"),
        (flame(hits="D3", attacks=2), "models_covered.*one number"),
    ],
)
def test_what_cannot_be_meant_or_worked_out_is_refused(attacker, words):
    with pytest.raises(InputError, match=words):
        solve(scenario(attacker))


def test_a_blast_that_strays_still_deflagrates():
    shell = gun("Blast (3)", "Deflagrate (4)", models_covered=1, models_covered_on_a_miss=1)
    assert lost(shell) == {0: HALF, 1: HALF * HALF, 2: HALF * HALF}
