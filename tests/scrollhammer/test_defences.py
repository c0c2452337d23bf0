"""Saves, damage types, Instant Death and psychology."""

from fractions import Fraction as F

import pytest

from classic_shots import at_most, squad
from heresy_shots import HALF, SIXTH, THIRD, WOUND, blade, gun, model, shell
from modern_shots import either, on, says, unit
from scroll_shots import events, fight, gets_through, harms, hits, lost, sure


@pytest.mark.parametrize(("ap", "fails"), [(0, SIXTH), (1, THIRD), (4, F(5, 6)), (5, 1)])
def test_ap_is_a_modifier_of_which_more_is_better(ap, fails):
    assert gets_through(model(save=2), ap=ap) == fails


def test_a_natural_one_fails_a_save_unless_read_otherwise():
    assert gets_through(model(save=1)) == gets_through(model(save=1), ap=1) == SIXTH
    assert gets_through(model(save=1), "Reading (a save of 1 can pass)") == 0
    assert gets_through(model("Re-roll Saves", save=4)) == F(1, 4)


def test_a_ward_save_follows_armour_and_ignores_ap():
    warded = model("Ward Save (5+)", save=3)
    assert gets_through(warded, ap=1) == HALF * F(2, 3)
    assert gets_through(model(save=3, ward=5)) == gets_through(model(save=3, invulnerable=5))
    assert gets_through(warded, "Reading (one best save)", ap=1) == HALF
    assert gets_through(warded, "Reading (AP worsens Ward saves)", ap=1) == HALF * F(5, 6)


def test_the_way_of_a_ward_save_is_noted_where_there_is_one_and_no_reading():
    for warded in (model(ward=5), squad(model(), model("Ethereal")), model("Parry")):
        assert says(fight(gun(), warded), "Ward save follows")
        assert not says(fight(gun("Reading (one best save)"), warded), "Ward save follows")
    assert not says(fight(gun()), "Ward save follows")


def test_cover_replaces_armour_and_is_five_up_unless_stated():
    assert gets_through(model(save=4), ap=2, cover=True) == F(2, 3)
    assert gets_through(model(save=4), cover=5) == gets_through(model("Cover Save (4+)")) == HALF
    assert gets_through(model(save=4), "Reading (armour and cover both)", cover=5) == THIRD
    assert gets_through(model(), "Ignores Cover", cover=2) == 1
    assert gets_through(model(), melee=True, cover=2) == 1


def test_going_to_ground_improves_cover():
    assert gets_through(model(), cover=5, gone_to_ground=True) == HALF
    flat = "Reading (going to ground adds no cover)"
    assert gets_through(model(), flat, cover=5, gone_to_ground=True) == F(2, 3)


def test_stealth_stacks_up_to_two_up_for_its_own_model_against_shots():
    assert gets_through(model("Stealth")) == F(5, 6)
    assert gets_through(model("Stealth", "Stealth", "Stealth (+2)")) == THIRD
    assert gets_through(model("Stealth (+3)"), cover=3) == SIXTH
    assert gets_through(squad(model(), model("Stealth"))) == 1
    assert gets_through(model("Stealth"), melee=True) == 1
    assert gets_through(model("Stealth (Forests)"), terrain="Forests") == F(5, 6)
    assert gets_through(model("Stealth (Forests)"), terrain="Ruins") == 1


def test_chameleon_is_cover_in_melee_and_stealth_if_all_have_it():
    assert gets_through(model("Chameleon"), melee=True) == F(5, 6)
    assert gets_through(model("Chameleon (2)"), cover=5) == THIRD
    mixed = squad(model("Chameleon (2)"), model())
    assert (gets_through(mixed), gets_through(mixed, melee=True)) == (1, F(2, 3))


def test_an_invisible_unit_is_shot_only_by_stray_markers():
    assert gets_through(model("Invisibility"), melee=True) == HALF
    assert harms(gun(), model("Invisibility")) == 0
    assert harms(shell(), model("Invisibility")) == WOUND / 2
    assert gets_through(squad(model(), model("Invisibility"))) == 1


def test_parry_and_dragon_skin_improve_a_ward_or_give_one():
    assert gets_through(model("Parry"), melee=True) == F(5, 6)
    assert gets_through(model("Parry", ward=5), melee=True) == HALF
    assert gets_through(model("Parry")) == gets_through(model("Dragon Skin"), "Magic") == 1
    assert gets_through(model("Dragon Skin"), "Spell") == F(2, 3)
    assert gets_through(model("Dragon Skin", ward=3), "Spell") == SIXTH


@pytest.mark.parametrize(
    ("kind", "fails"),
    [("Mundane", HALF), ("Frost", HALF), ("Magic", 1), ("Spell", 1), ("Otherworldly", 1)],
)
def test_ethereal_wards_off_what_is_not_magic(kind, fails):
    assert gets_through(model("Ethereal"), kind) == fails


def test_immunity_stops_its_own_type():
    assert gets_through(model("Immune to Flame"), "Flame") == 0
    assert gets_through(model("Immune to Flame"), "Shock") == 1
    assert gets_through(model("Immunity (Magic)"), "Spell") == 0


def test_an_otherworldly_attack_counts_as_whichever_gets_through():
    assert gets_through(model("Immune to Magic"), "Otherworldly") == 1
    assert gets_through(model("Immune to Mundane"), "Otherworldly") == 1
    assert gets_through(model("Immune to Magic", "Ethereal"), "Otherworldly") == HALF
    assert gets_through(model("Immune to Magic", "Immune to Mundane"), "Otherworldly") == 0


def test_resistances_and_weaknesses():
    assert gets_through(model("Ashborn"), "Flame") == F(2, 3)
    assert gets_through(model("Ashborn"), "Frost") == 1
    assert gets_through(model("Ward Save (4+) (vs Shock)"), "Shock") == HALF
    assert gets_through(model("Ward Save (4+) (vs Shock)")) == 1
    assert harms(sure("Frost"), model("Weakness")) == F(3, 4)
    assert harms(sure("Magic"), model("Weakness")) == WOUND
    assert harms(sure("Frost"), model("Weakness to Flame")) == WOUND


def test_instant_death_slays_and_denies_feel_no_pain():
    tough = model("Feel No Pain (2+)")
    assert lost(sure("Instant Death"), tough) == either(WOUND, 9)
    assert lost(sure(strength=8), tough) == either(on(2), 9)


@pytest.mark.parametrize("eternal", ["Eternal Warrior", "Dragonborn"])
def test_an_eternal_warrior_loses_the_usual_wounds_and_no_feel_no_pain(eternal):
    hero, slayer = model(eternal, "Feel No Pain (4+)"), ("Instant Death", "Multiple Wounds (2)")
    assert lost(sure(*slayer), hero) == either(WOUND, 2)
    feels = "Reading (Eternal Warrior keeps Feel No Pain)"
    assert lost(sure(*slayer, feels), hero) == either(WOUND / 2, 2)


def test_a_physical_god():
    assert gets_through(model("Physical God")) == SIXTH * F(2, 3)
    assert lost(sure("Instant Death"), model("Physical God")) == either(WOUND * SIXTH)


def test_swarms_suffer_double_from_markers_and_little_from_all_else():
    assert lost(shell(), model("Swarms")) == either(WOUND, 2)
    assert lost(shell(strength=8), model("Swarms", count=2)) == either(on(2), 9)
    assert lost(sure(strength=8), model("Swarms")) == either(on(2) * F(5, 6))


def test_a_charge_by_fear_leaves_the_target_weapon_skill_one_on_a_failed_test():
    charge, afraid = unit(blade(), rules=["Fear"]), 1 - at_most(7)

    def both_hit(target, **situation):
        return hits(charge, target, charged=True, **situation)[2]

    assert both_hit(model(leadership=7)) == afraid * on(3) ** 2 + (1 - afraid) * HALF**2
    for immune in ("Fear", "Terror", "Fearless", "Frenzy"):
        assert both_hit(model(immune, leadership=7)) == HALF**2
    assert hits(charge, model(leadership=7))[1] == HALF


def test_a_unit_that_would_flee_is_taken_to_have_passed_unless_it_hates_its_foe():
    terror = unit(blade(), rules=["Terror"], keywords=["Dragon"])
    shaken = (1 - at_most(7)) * on(3) ** 2 + at_most(7) * HALF**2
    fled = fight(terror, model(leadership=7), charged=True)
    assert fled.hits[2] == HALF**2
    assert says(fled, "would flee")
    assert hits(terror, model("Fear", leadership=7), charged=True)[2] == shaken
    assert hits(terror, model("Hatred (Dragons)", leadership=7), charged=True)[2] == shaken
    outnumbering = {"charged": True, "target_outnumbered": True}
    assert hits(terror, model("Fear", leadership=7), **outnumbering)[2] == HALF**2


def test_an_attacker_charged_by_fear_may_strike_at_weapon_skill_one():
    charged = unit(blade(), leadership=7)
    expected = at_most(7) * HALF + (1 - at_most(7)) * on(5)
    assert hits(charged, model("Fear"), was_charged=True)[1] == expected
    assert hits(charged, model("Fear"), charged=True)[2] == HALF**2


def test_morale_and_pinning():
    troops = model(count=4, wounds=1, leadership=7)
    found = events(sure("Pinning"), troops)
    assert found["morale_failed"] == found["pinning_failed"] == WOUND * (1 - at_most(7))
    assert events(sure("Pinning"), squad(troops, rules=["Fearless"]))["pinning_test"] == 0
    assert events(sure(melee=True), troops)["morale_failed"] == WOUND * (1 - at_most(6))
    stubborn = squad(troops, rules=["Stubborn"])
    assert events(sure(melee=True), stubborn)["morale_failed"] == WOUND * (1 - at_most(7))
