"""From weapons to attacks: special strikes, bearers, Initiative steps, and what is refused."""

import pytest

import hybrid_shots as hybrid
import scroll_shots as scroll
import seventh_shots as seventh
import third_shots as third
from heresy_shots import (
    HALF,
    HIT,
    SIXTH,
    WOUND,
    blade,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    scenario,
    shell,
    squad,
    tank,
    unit,
)
from mathhammer import InputError, Scenario
from modern_shots import either, on, says

WRATH = "Hammer of Wrath (1)"


def refusal(data):
    with pytest.raises(InputError) as raised:
        Scenario.from_dict(data)
    return str(raised.value)


def test_an_error_names_the_place_of_the_weapon_or_else_of_the_target():
    assert refusal(scenario(unit(gun(), gun(skill=None)))).startswith(
        "attackers[0].weapons[1].skill"
    )
    assert refusal(scenario(blade(), model(weapon_skill=None))).startswith(
        "target.models[0].weapon_skill"
    )
    assert refusal(scenario(gun(), squad(model(), model(toughness=None)))).startswith(
        "target.models[1].toughness"
    )


def test_another_games_key_is_refused_in_a_weapons_own_situation():
    assert "weapons[0].situation.jink" in refusal(scenario(gun(situation={"jink": True})))


def test_a_weapon_without_a_hit_roll_needs_no_skill():
    assert hits(shell(skill=None)) == {1: 1}
    assert scroll.hits(scroll.sure(skill=None)) == {1: 1}
    blast = gun("Blast (3)", skill=None, models_covered=1, models_covered_on_a_miss=0)
    assert "skill: is missing" in refusal(third.scenario(blast))
    unseen = blast | {"rules": ["Blast (3)", "Barrage (1)"]}
    Scenario.from_dict(third.scenario(unseen, indirect=True))


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (scenario(gun("Force")), "leadership"),
        (scroll.scenario(blade("Counter-Attack"), was_charged=True), "leadership"),
        (third.scenario(gun("Force (FP)")), "willpower"),
    ],
)
def test_a_check_needs_the_number_that_it_is_tested_against(data, key):
    assert f"{key}: is missing" in refusal(data)


def test_a_bearer_is_found_by_name_and_is_the_first_group_by_default():
    bearers = [model(name="Squire", strength=3), model(name="Knight", strength=6)]

    def impact(**fields):
        charger = unit(blade(WRATH, skill=0, strength=1, **fields), models=bearers)
        return harms(charger, charged=True)

    assert impact() == on(5)
    assert impact(bearer="knight") == on(2)
    assert impact(model_strength=4) == on(4)
    assert "Knight" in refusal(scenario(unit(blade(bearer="Knigt"), models=bearers)))


def test_a_shot_does_not_take_its_bearers_strength():
    swoop = unit(seventh.gun("Vector Strike", strength=3), models=[seventh.model(strength=6)])
    assert seventh.harms(swoop) == on(5)


def test_a_strike_says_when_it_falls_back_on_the_weapons_strength():
    word = "gives no `model_strength`"
    assert says(fight(blade(WRATH), charged=True), word)
    assert not says(fight(blade(WRATH, model_strength=4), charged=True), word)
    assert not says(fight(blade("Krak grenades"), tank()), word)


def test_only_the_first_strike_that_replaces_a_weapons_attacks_is_made():
    # On a Flyer, Vector Strike's D3 hits take the place of its usual one.
    assert hybrid.hits(hybrid.gun("Vector Strike"), hybrid.tank("Flyer")) == hybrid.die(3)


def test_one_weapon_cannot_have_two_kinds_of_follow_up():
    data = hybrid.scenario(hybrid.shell("Bio-cataclysm", "Deflagrate"))
    assert "cannot be worked out on one weapon" in refusal(data)


def test_modifiers_keep_a_skill_between_nought_and_ten():
    assert hits(gun("+1 BS", skill=10)) == hits(gun(skill=10)) == either(1 - SIXTH**2)
    assert hits(gun("-3 BS", "+3 to Hit", skill=2)) == {0: 1}


def test_counter_attack_is_a_charge_if_its_test_is_passed():
    defender = unit(blade("Counter-Attack", "Autohit"), leadership=9)
    assert scroll.hits(defender, was_charged=True) == {1: SIXTH, 2: 1 - SIXTH}


def test_a_weapon_joins_only_the_initiative_step_just_before_it():
    # The first blow fells the model of Toughness 5, and the step after finds only Toughness 3.
    mixed = squad(model(toughness=5, wounds=1), model(toughness=3, wounds=9))
    idle = blade(skill=0, initiative=6)
    first, second = blade(initiative=5), blade(initiative=5)
    assert lost(unit(idle, first, second), mixed)[2] == (HALF * on(5)) ** 2
    late = blade(initiative=6)
    assert lost(unit(idle, first, late), mixed)[2] == HALF * on(5) * HALF * on(3)


def test_the_majority_counts_each_model_once():
    def wounds(*counts):
        groups = (model(count=n, toughness=t) for n, t in zip(counts, (3, 5), strict=True))
        return harms(shell(), squad(*groups))

    assert [wounds(2, 1), wounds(2, 2), wounds(1, 1), wounds(3, 2)] == [on(3), on(5), on(5), on(3)]
    split = squad(model(toughness=3), model(toughness=3), model(toughness=5))
    assert harms(shell(), split) == on(3)


def test_a_challenge_is_against_the_first_character_and_only_in_melee():
    characters = (model(toughness=t, character=True) for t in (3, 6))
    target = squad(model(count=3), *characters)
    assert harms(blade(), target, challenge=True) == HALF * on(3)
    assert harms(blade(), target) == HALF * WOUND
    assert harms(gun(), target, challenge=True) == HIT * WOUND


def test_rad_phage_takes_one_toughness_and_never_the_last():
    def second_wounds(toughness):
        weapons = unit(shell("Rad-phage", "Fleshbane", strength=1), shell(strength=1))
        return lost(weapons, model(toughness=toughness))[2] / on(2)

    assert [second_wounds(toughness) for toughness in (1, 2, 3)] == [on(4), on(4), on(5)]


def test_melee_strikes_the_rear_armour_and_hits_a_building_with_no_roll():
    hull = tank(armour="14/14/10")
    assert harms(blade(strength=6), hull, facing="side") == on(4)
    assert harms(gun(strength=6), hull, facing="side") == 0
    assert hits(blade(), squad(hull, keywords=["Building"])) == {1: 1}


def test_a_target_in_flight_is_snapped_at_without_skyfire():
    assert hits(gun(), tank("Flyer")) == either(SIXTH)
    assert hits(gun("Skyfire"), tank("Flyer")) == either(HIT)


def test_a_buildings_damage_die_is_kept_from_nought_to_nine():
    def dice(weapon, *rules):
        events = seventh.events(weapon, squad(tank(*rules), keywords=["Building"]))
        return [events.get(f"building_damage_{die}") for die in range(11)]

    assert dice(shell(strength=10), "Mighty Bulwark") == [SIXTH] * 6 + [0] * 4 + [None]
    highest = dice(shell(strength=10, ap=1), "Open-topped")
    assert highest == [0] * 4 + [SIXTH] * 6 + [None]


def test_a_rule_can_tell_whether_a_weapon_or_its_unit_lists_it():
    word = "list it on a weapon for that"
    assert says(hybrid.fight(unit(hybrid.gun(), rules=["Vector Strike"])), word)
    assert not says(hybrid.fight(hybrid.gun("Vector Strike")), word)


def test_only_a_mega_blast_has_zones():
    for zoned in (shell(strength="9/7/5"), gun(ap="2/4/6")):
        with pytest.raises(InputError, match="has three zones"):
            fight(zoned)


def test_a_weapon_with_no_strength_has_strength_one():
    poison = shell("Poisoned (6+)", strength=None)
    assert harms(poison, model(toughness=1)) == WOUND


def test_weapons_with_no_initiative_share_a_step_only_if_their_bonuses_are_alike():
    mixed = squad(model(toughness=5, wounds=1), model(toughness=3))
    quick = blade("Reach (1)")
    assert lost(unit(quick, quick), mixed)[2] == (HALF * on(5)) ** 2
    assert lost(unit(quick, blade()), mixed)[2] == HALF * on(5) * HALF * on(3)
    assert not says(fight(unit(quick, blade("Reach (2)"))), "not listed in Initiative order")


def test_a_bonus_does_not_take_weapon_skill_past_ten():
    assert hits(blade("+1 WS", skill=10), model(weapon_skill=10)) == either(HALF)


@pytest.mark.parametrize(
    ("counts", "disputed"), [((1, 1), True), ((2, 1), False), ((3, 3), True), ((3, 2), False)]
)
def test_a_note_on_the_targets_skill_goes_by_its_majority_at_the_start(counts, disputed):
    # The printed charts differ for Weapon Skill 4 against 5, and not against 4.
    target = squad(model(count=counts[0]), model(count=counts[1], weapon_skill=5, character=True))
    assert says(third.fight(blade(), target), "melee chart differ") == disputed
    assert says(third.fight(blade(), target, challenge=True), "melee chart differ")


def test_a_charges_impact_comes_before_the_quickest_blow():
    charger = blade(WRATH, initiative=10)
    assert not says(fight(charger, charged=True), "not listed in Initiative order")


def test_initiative_ten_is_a_step_before_nine():
    mixed = squad(model(toughness=5, wounds=1), model(toughness=3))
    pair = unit(blade(initiative=10), blade(initiative=9))
    # The second blade finds that only the weaker model is left.
    assert lost(pair, mixed)[2] == HALF * on(5) * HALF * on(3)


def test_a_weapon_with_no_initiative_shares_no_step_with_one_that_has():
    mixed = squad(model(toughness=5, wounds=1), model(toughness=3))
    for pair in (unit(blade("Reach (2)"), blade("Reach (1)")), unit(blade(), blade(initiative=4))):
        assert lost(pair, mixed)[2] == HALF * on(5) * HALF * on(3)


@pytest.mark.parametrize("skills", [[(1, 4), (1, 4), (2, 5)], [(2, 4), (1, 5), (1, 5)]])
def test_the_majority_at_the_start_counts_models_and_not_groups(skills):
    # Two of each, and a tie goes to the higher.
    target = squad(*(model(count=count, weapon_skill=skill) for count, skill in skills))
    assert says(third.fight(blade(), target), "melee chart differ")


def test_one_strength_d_stands_for_every_zone_of_a_mega_blast():
    bomb = seventh.gun("Apocalyptic Mega-blast", strength="D", models_covered=[0, 0, 1])
    assert seventh.harms(bomb) == on(2)
