"""Corners of the attack sequence, from the number of attacks to the saving throw."""

from fractions import Fraction

import pytest

import hybrid_shots as hybrid
import scroll_shots as scroll
import seventh_shots as seventh
import third_shots as third
from heresy_shots import (
    HALF,
    HIT,
    SIXTH,
    THIRD,
    WOUND,
    blade,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    shell,
    squad,
    stage,
    unit,
)
from mathhammer import analysis
from modern_shots import binomial, either, on, rerolled

MODIFIED = "Reading (triggers look at modified dice)"


def test_the_number_of_attacks_is_never_below_nought():
    assert hits(gun("-3 Attacks")) == {0: 1}
    assert hits(blade("Cumbersome", attacks=3)) == either(SIXTH)


def test_a_barrage_of_two_markers_is_fired_once():
    lone = squad(model(), formation={"base": "32mm"})
    assert max(hits(gun("Barrage", "Blast", attacks=2), lone)) == 2


@pytest.mark.parametrize(("skill", "overheats"), [(5, SIXTH), (6, SIXTH**2)])
def test_only_a_skill_above_five_gives_a_hot_blast_a_second_chance(skill, overheats):
    assert hits(shell("Gets Hot", skill=skill)) == either(1 - overheats)


def test_a_frightened_target_has_weapon_skill_one():
    # It fails at Leadership 6 on 21 throws. Weapon Skill 2 then hits on 3+, and otherwise on 4+.
    afraid = Fraction(21, 36)
    scored = seventh.hits(unit(blade(skill=2), rules=["Fear"]), model(leadership=6))
    assert scored == either(afraid * on(3) + (1 - afraid) * on(4))


def test_a_hit_modifier_shifts_a_trigger_only_by_the_other_reading():
    assert seventh.hits(gun("Tesla", "+1 to Hit"))[3] == on(6)
    assert seventh.hits(gun("Tesla", "+1 to Hit", MODIFIED))[3] == on(5)


def test_a_wound_modifier_shifts_a_trigger_only_by_the_other_reading():
    rules = "Murderous Strike (6+)", "+1 to Wound"
    assert fight(shell(*rules)).chance_destroyed == on(6)
    assert fight(shell(*rules, MODIFIED)).chance_destroyed == on(5)


def test_no_modifier_helps_a_snap_shot_in_the_hybrid_game():
    assert hybrid.hits(hybrid.gun("+1 to Hit"), snap=True) == either(SIXTH)
    assert hybrid.hits(hybrid.gun("+1 to Hit")) == either(on(2))


def test_strength_is_never_below_nought():
    assert harms(shell("-6 Strength"), model(toughness=3)) == on(6)
    assert harms(shell("-6 Strength"), model(toughness=4)) == 0


def test_a_smash_attack_doubles_strength_in_a_game_with_no_highest():
    smash = hybrid.blade("Smash Attack", strength=6, model_strength=6)
    assert hybrid.harms(smash, hybrid.model(toughness=12)) == HIT * on(4)


@pytest.mark.parametrize(("ap", "save", "allowed"), [(4, 3, False), (4, 2, True), (3, 2, False)])
def test_a_better_ap_is_better_by_one_step(ap, save, allowed):
    result = third.harms(gun("Heavy (AP)", ap=ap), model(save=save), stationary=True)
    assert result == HIT * WOUND * (1 - allowed * on(save))


def test_only_a_wound_roll_of_one_is_rolled_again_by_a_preferred_enemy():
    # A 2 wounds here, so rolling it again would show.
    assert harms(shell("Preferred Enemy", strength=6)) == rerolled(on(2))


def test_a_single_reroll_of_a_wound_is_spent_on_the_first_failure():
    # Two wounds need two passes, or one failure that the re-roll mends.
    twice = scroll.lost(scroll.sure("Magic", "Soul Trap (1)", attacks=2))
    assert twice[2] == HALF**2 + 2 * HALF**3


def test_toughness_is_lowered_to_one_at_the_least():
    def second_wounds(toughness):
        units = [
            unit(third.flame("Phage (T)", "Wounds Exactly On 2+")),
            unit(third.flame(strength=1)),
        ]
        return third.lost(units, model(toughness=toughness))[2] / on(2)

    assert [second_wounds(toughness) for toughness in (1, 2, 3)] == [on(4), on(4), on(5)]


def test_a_killing_blow_spares_a_monster_unless_the_weapon_slays_anyway():
    def slain(*rules):
        monster = squad(model(), keywords=["Monstrous Creature"])
        return scroll.fight(
            scroll.sure("Killing Blow", *rules, melee=True), monster
        ).chance_destroyed

    assert (slain(), slain("Instant Death")) == (0, WOUND)


def test_a_ward_save_is_bettered_to_two_at_most_and_may_be_read_as_worsened_by_ap():
    def through(ward, *rules, ap=0):
        return scroll.gets_through(model("Parry", ward=ward), *rules, ap=ap, melee=True)

    assert [through(ward) for ward in (4, 3, 2)] == [THIRD, SIXTH, SIXTH]
    assert through(4, "Reading (AP worsens Ward saves)", ap=1) == HALF


def test_each_kind_of_wound_allows_just_its_own_saves():
    walker = squad(model(save=2, invulnerable=4), keywords=["Dreadnought"])
    assert harms(shell("Haywire"), walker, cover=2) == 4 * SIXTH * HALF + SIXTH
    firer = unit(gun("Gets Hot"), models=[model(wounds=1, save=3)])
    assert fight(firer, cover=2).attacker_models_slain == either(SIXTH * THIRD)


def test_several_kinds_of_multiple_wound_multiply():
    rules = "Brutal (2)", "Destroyer 1", "Reading (Destroyer wounds are saved singly)"
    assert lost(shell(*rules)) == {0: HALF, 2: SIXTH, 4: SIXTH, 6: SIXTH}


@pytest.mark.parametrize("name", ["wounds", "unsaved_wounds"])
def test_a_wound_counts_once_and_its_mortal_wounds_not_at_all(name):
    assert stage(name, shell(hits=2)) == binomial(2, WOUND)
    assert hybrid.stage(name, hybrid.shell("Rending")) == either(WOUND)
    assert hybrid.stage(name, hybrid.shell("Devastating Wounds", damage=3)) == either(WOUND)


def test_a_wound_that_does_not_spill_leaves_a_later_spill_whole():
    swarms = model("Swarm", count=2, wounds=1)
    assert fight(shell("Reading (Swarm wounds spill)"), swarms).models_slain == either(WOUND, 2)
    assert fight(shell(), swarms).models_slain == either(WOUND)


def test_only_a_model_that_is_slain_bursts():
    burst = hybrid.shell("Bio-cataclysm")
    assert hybrid.hits(burst, hybrid.model(wounds=2)) == {1: 1}
    assert hybrid.hits(burst, hybrid.troops(3)) == {1: HALF, 2: HALF}


def test_follow_up_hits_are_explained_apart_from_the_attacks_that_cause_them():
    rows = fight(shell("Deflagrate", name="Volkite")).explain().weapons
    shown = {name: (row.attacks, row.hits) for name, row in rows.items()}
    assert shown == {"Volkite": (1, 1), "Volkite: Deflagrate": (0, WOUND)}


def test_a_fight_rolls_a_units_shared_dice_once():
    # One D3 for both raiders, each of whose 1 + D3 attacks slays on 1/4. The prey strike no blow.
    raiders = unit(
        blade(count=2, initiative=5), rules=["Rampage (D3)"], models=[model(count=2, wounds=1)]
    )
    prey = unit(blade(skill=0, initiative=1), models=[model(count=9, wounds=1)])
    losses = analysis.fight({"game": "horus-heresy-2", "attacker": raiders, "target": prey}).losses
    assert losses[0, 0] == sum(THIRD * Fraction(3, 4) ** (2 + 2 * more) for more in (1, 2, 3))


def test_a_skill_above_five_does_not_absorb_a_penalty_to_hit():
    # The 2+ becomes 3+, and the second chance at Ballistic Skill 7 goes from 5+ to 6.
    assert hits(gun("-1 to Hit", skill=7)) == either(on(3) + THIRD * on(6))


def test_each_weapon_counts_its_own_follow_ups():
    assert hits(unit(shell("Deflagrate"), shell("Deflagrate"))) == {2: HALF**2, 3: HALF, 4: HALF**2}


def test_deflagrate_keeps_the_toughness_that_its_weapon_found_and_the_next_weapon_does_not():
    mixed = squad(model(toughness=5, wounds=1), model(toughness=3))
    assert lost(shell("Deflagrate"), mixed)[2] == on(5) ** 2
    assert lost(unit(shell("Deflagrate"), shell()), mixed)[3] == on(5) ** 2 * on(3)


def test_a_psyker_that_is_not_described_attacks_after_its_perils():
    assert hits(unit(gun("Force"), leadership=7)) == either(HIT)


def test_a_shared_roll_lasts_from_one_initiative_step_to_the_next():
    weapons = blade(initiative=5), blade(initiative=4)
    result = lost(unit(*weapons, rules=["Rampage (D3)"]), outnumbered=True)
    assert result[8] == THIRD * (HALF * WOUND) ** 8


def test_a_penalty_to_wound_bears_on_fleshbane():
    assert harms(shell("Fleshbane", "-1 to Wound")) == on(3)


def test_ap_three_is_bettered_to_two():
    assert third.harms(gun("Heavy (AP)", ap=3), model(save=2), stationary=True) == HIT * WOUND


def test_wounds_that_are_multiplied_by_two_dice_have_each_total_as_often_as_it_is_rolled():
    found = lost(shell("Brutal (2D3)"))
    ways = {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}
    assert found == {0: HALF} | {total: HALF * Fraction(n, 9) for total, n in ways.items()}


def test_a_model_bursts_once_though_a_destroyer_goes_on_to_wound_its_corpse():
    # A 2 or more slays it, and the burst is one more hit.
    burst = hybrid.shell("Bio-cataclysm", "Destroyer")
    assert hybrid.hits(burst, hybrid.troops(3)) == {1: SIXTH, 2: on(2)}
