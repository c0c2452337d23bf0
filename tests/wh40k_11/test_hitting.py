"""Cover, and all else that changes the number of attacks or the hit roll."""

from fractions import Fraction

import pytest

from mathhammer import InputError
from modern_shots import HIT, SIXTH, WOUND, evenly, model, on, says, squad, unit, weapon
from pooled_shots import duel, fight, harms, saves

COVER = {"cover": True}


def hits(*rules, **details):
    return duel(*rules, **details).hits.mean()


def test_cover_is_a_step_of_skill_outside_the_cap_and_no_save():
    assert hits(given=COVER) == on(4)
    assert hits(given=COVER, against=["-1 to Hit"]) == on(5)
    assert hits(given=COVER, melee=True) == on(3)
    assert saves(given=COVER, save=4, ap=-1) == on(5)


@pytest.mark.parametrize("rule", ["Benefit of Cover", "Stealth", "Smokescreen"])
def test_cover_counts_once_whatever_its_source(rule):
    assert hits(against=[rule]) == hits(against=[rule], given=COVER) == on(4)
    assert hits("Ignores Cover", against=[rule]) == hits("Psychic", against=[rule]) == on(3)
    assert hits("Ignore Modifiers (Skill)", against=[rule]) == on(3)


def test_every_model_must_have_cover():
    assert fight(weapon(), squad(model("Stealth"), model())).hits.mean() == on(3)
    assert fight(weapon(), squad(model("Stealth"), model("Cover"))).hits.mean() == on(4)


def test_skill_is_never_worse_than_six():
    assert hits("+1 to Hit", skill=6, given=COVER) == on(5)


def test_steps_of_skill_are_summed_before_they_are_held():
    assert hits("+1 BS", skill=2, given=COVER) == on(2)
    assert hits("-1 WS", melee=True) == on(4)


def test_psychic_ignores_penalties_and_keeps_bonuses():
    assert hits("Psychic", "+1 to Hit", against=["-1 to Hit", "Worsen BS (1)"]) == on(2)


def test_plunging_fire_is_a_step_of_skill_but_not_for_aircraft():
    assert hits("Plunging Fire", "+1 to Hit", skill=4) == on(2)
    assert hits("Plunging Fire", keywords=["Aircraft"]) == on(3)
    assert fight(unit(weapon("Plunging Fire"), keywords=["Aircraft"])).hits.mean() == on(3)


def test_heavy_needs_a_steady_and_unengaged_unit():
    assert hits("Heavy") == on(3)
    assert (
        hits("Heavy", given={"steady": True}) == hits("Heavy", given={"stationary": True}) == on(2)
    )
    assert hits("Heavy", given={"steady": True, "attacker_engaged": True}) == on(4)


@pytest.mark.parametrize(("lost", "needs"), [(7, 3), (8, 4)])
def test_damaged_is_minus_one_from_x_wounds_down(lost, needs):
    tank = unit(weapon(), rules=["Damaged 4"], models=[{"wounds": 12, "wounds_lost": lost}])
    assert fight(tank).hits.mean() == on(needs)


def test_damaged_says_when_it_cannot_tell():
    assert says(duel(granted=["Damaged 4"]), "does not apply")


def test_close_quarters_weapons_are_spared_only_between_engaged_units():
    engaged, other = ["Close-quarters shooting"], ["Shooting at an engaged Monster or Vehicle"]
    assert hits(granted=engaged) == hits("Close-quarters", granted=engaged) == on(4)
    assert hits(against=other) == hits("Pistol", against=other) == on(4)
    assert hits("Close-quarters", granted=engaged, against=other) == on(3)


def test_overwatch_has_no_criticals_and_no_rerolls():
    rules = ("Fire Overwatch", "Sustained Hits 2", "Lethal Hits", "Re-roll Hits (failed)")
    assert hits(*rules) == SIXTH
    assert harms(*rules) == SIXTH * WOUND
    assert hits(*rules, "Reading (Overwatch sixes are critical)") == 3 * SIXTH
    assert says(duel(*rules), "Overwatch sixes are critical")


def test_overwatch_may_hit_on_less_and_torrent_always_does():
    assert hits("Overwatch Hits 5+", given={"overwatch": True}) == on(5)
    assert hits("Torrent", given={"overwatch": True}) == 1


def test_indirect_shooting_needs_a_six_unless_it_is_guided():
    rules = ("Indirect Fire", "Re-roll Hits (failed)")
    guided = {"indirect": True, "stationary": True, "spotted": True}
    assert hits(*rules, given=guided | {"spotted": False}) == SIXTH
    assert hits(*rules, given=guided | {"stationary": False}) == SIXTH
    assert hits(*rules, given=guided, skill=2) == on(4)
    assert hits(*rules, given=guided, skill=4) == on(5)  # with cover


def test_a_face_that_must_miss_is_never_critical():
    rules = ("Indirect Fire", "Critical Hits 5+", "Sustained Hits 1")
    assert hits(*rules, given={"indirect": True}) == 2 * SIXTH


@pytest.mark.parametrize(
    ("rule", "melee", "attacks"),
    [
        ("Blast", False, 1 + 2),
        ("Blast 2", False, 1 + 4),
        ("Cleave 2", True, 1 + 4),
        ("Cleave 2", False, 1),
    ],
)
def test_blast_and_cleave_add_attacks_for_each_five_models(rule, melee, attacks):
    assert fight(weapon(rule, melee=melee), model(count=14, wounds=1)).hits.mean() == attacks * HIT


@pytest.mark.parametrize(
    ("rule", "melee"), [("Rapid Fire 2", False), ("Blast", False), ("Cleave 1", True)]
)
def test_extra_dice_are_on_top_of_attacks_that_stop_at_one(rule, melee):
    target = squad(model(count=10, wounds=1), rules=["-1 Attacks"])
    result = fight(weapon("Torrent", rule, melee=melee), target, half_range=True)
    assert result.hits == {1 + 2: 1}


def test_rapid_fire_needs_half_range_and_may_be_random():
    assert hits("Torrent", "Rapid Fire D3") == 1
    assert duel("Torrent", "Rapid Fire D3", given={"half_range": True}).hits == evenly(2, 3, 4)


def test_blast_cannot_fire_at_an_engaged_unit():
    assert hits("Blast", given={"target_engaged": True}) == 0


def test_an_extra_attacks_weapon_gains_attacks():
    assert hits("Extra Attacks", granted=["+1 Attacks"], melee=True) == 2 * HIT


def test_lethal_hits_may_be_declined():
    rules = ("Lethal Hits", "Devastating Wounds", "Anti-Infantry 2+")
    details = {"keywords": ["Infantry"], "save": 2}
    assert harms(*rules, **details) == Fraction(3, 6) * on(2) + SIXTH * SIXTH
    assert harms(*rules, "Decline Lethal Hits", **details) == HIT * on(2)
    assert says(duel(*rules, **details), "Decline Lethal Hits")


def test_an_ability_may_name_the_keywords_that_it_needs():
    assert hits("Sustained Hits 1: Infantry/Beasts", keywords=["Beasts"]) == HIT + SIXTH
    assert hits("Sustained Hits 1: Infantry/Beasts", keywords=["Vehicle"]) == HIT
    assert hits("Sustained Hits 1: non-Monster/Vehicle", keywords=["Beasts"]) == HIT + SIXTH
    assert hits("Sustained Hits 1: non-Monster/Vehicle", keywords=["Vehicle"]) == HIT


@pytest.mark.parametrize("rule", ["Lethal Hits (charjed)", "Lethal Hits (not)"])
def test_a_misspelt_condition_is_not_taken_for_a_keyword(rule):
    with pytest.raises(InputError, match="unknown rule"):
        hits(rule)


def test_anti_non_works_on_a_target_without_the_keywords():
    assert harms("Anti-non-Monster/Vehicle 2+", keywords=["Infantry"]) == HIT * on(2)
    assert harms("Anti-non-Monster/Vehicle 2+", keywords=["Monster"]) == HIT * WOUND


def test_a_keyword_needs_its_colon_just_before_it():
    with pytest.raises(InputError, match="unknown rule"):
        hits("Sustained Hits: 1 Vehicle")
