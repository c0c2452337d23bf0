"""What a rule means in each place where it can be listed."""

from fractions import Fraction as F

import pytest

from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, shell
from mathhammer import InputError
from modern_shots import either, on, rerolled, says, unit
from scroll_shots import fight, gets_through, harms, hits, lost, sure


@pytest.mark.parametrize("inflicted", ["Blind", "Chill", "Slow", "Paralyze"])
def test_a_weapon_does_not_suffer_what_it_inflicts(inflicted):
    assert hits(blade(inflicted)) == either(HALF)
    assert says(fight(blade(inflicted)), "is what it inflicts")
    assert not says(fight(unit(blade(), rules=[inflicted])), "is what it inflicts")


def test_a_unit_suffers_the_condition_that_it_lists_once():
    assert hits(unit(gun("Blind"), rules=["Blind"])) == either(on(4))
    assert hits(unit(gun("Blinded"), rules=["Blind"])) == either(on(4))
    assert hits(unit(blade(), rules=["Paralyze"])) == either(on(5))
    assert hits(blade(), model("Paralyze")) == either(on(3))


@pytest.mark.parametrize(
    ("rule", "wounds"),
    [
        ("Shred", rerolled(SIXTH)),
        ("Fleshbane", on(2)),
        ("Poisoned (3+)", on(3)),
    ],
)
def test_a_models_own_way_of_wounding_is_for_melee(rule, wounds):
    target = model(toughness=6)
    assert harms(unit(sure(melee=True), rules=[rule]), target) == wounds
    assert harms(sure(rule), target) == harms(unit(sure(rule), rules=[rule]), target) == wounds
    assert harms(unit(sure(), rules=[rule]), target) == SIXTH
    assert says(fight(unit(sure(), rules=[rule])), "for melee only")


@pytest.mark.parametrize("rule", ["Rending", "Killing Blow", "Heroic Killing Blow"])
def test_a_model_rends_only_in_melee(rule):
    target = model(toughness=9)
    assert harms(unit(sure(melee=True), rules=[rule]), target) == SIXTH
    assert harms(unit(sure(), rules=[rule]), target) == 0


def test_a_model_that_is_a_sniper_rends_at_range():
    assert harms(unit(sure(), rules=["Sniper"]), model(save=2)) == SIXTH + F(2, 6) * SIXTH


@pytest.mark.parametrize("rule", ["Shred", "Killing Blow", "Poisoned", "Sniper", "Critical Strike"])
def test_a_target_may_list_the_rules_of_its_own_attacks(rule):
    assert harms(gun(), model(rule)) == HIT * WOUND
    assert says(fight(gun(), model(rule)), "bears only on its own attacks")


def test_immunity_and_a_shield_count_as_keywords():
    assert harms(sure("Flame"), model(keywords=["Immune to Flame"])) == 0
    shielded = model(save=4, keywords=["Shield"])
    assert gets_through(shielded, "Dagger", melee=True) == HALF * HALF
    assert not says(fight(blade("Dagger"), shielded), "brings no rule")


def test_an_eternal_swarm_still_takes_double_from_a_blast():
    assert lost(shell(strength=8), model("Swarms", "Eternal Warrior")) == {0: SIXTH, 2: on(2)}


def test_the_owner_picks_what_an_otherworldly_attack_counts_as():
    warded = model("Ward Save (4+) (vs Magic)")
    assert gets_through(warded, "Otherworldly") == HALF
    assert says(fight(sure("Otherworldly"), warded), "List `Mundane` too")
    assert gets_through(warded, "Otherworldly", "Mundane") == 1


def test_terrain_is_named_in_the_singular_or_the_plural():
    assert gets_through(model("Stealth (Forests)"), terrain="forest") == F(5, 6)


@pytest.mark.parametrize("weapon", [sure(skill=0), shell(skill=0), sure(skill=0, melee=True)])
def test_a_skill_of_0_cannot_attack_even_with_no_hit_roll(weapon):
    assert harms(weapon) == 0
    assert says(fight(weapon), "skill of 0")


def test_a_condition_on_another_games_situation_is_refused():
    with pytest.raises(InputError, match="overwatch"):
        fight(gun("+1 to Hit (overwatch)"))
