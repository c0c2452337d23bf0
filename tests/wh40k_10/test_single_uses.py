"""Re-rolls and changed dice that can be used once."""

from fractions import Fraction

import pytest

from mathhammer import InputError
from modern_shots import (
    HIT,
    SIXTH,
    WOUND,
    binomial,
    dealt,
    duel,
    fight,
    harms,
    model,
    on,
    rerolled,
    saves,
    says,
    squad,
    staged,
    sure,
    sure_critical,
    unit,
    weapon,
)

THIRD = Fraction(1, 3)
THREE_ON_D3 = THIRD + THIRD * THIRD  # where a 1 is rolled again
TWO_THREES_WITH_ONE_REROLL = THIRD * THREE_ON_D3 + THIRD * THIRD * THIRD


def both_pass(chance):
    """Two rolls with one re-roll: neither fails, or either does and passes the second time."""
    return chance**2 + 2 * (1 - chance) * chance**2


def test_a_unit_has_one_hit_reroll_between_its_weapons():
    result = staged(unit(weapon(), weapon(), rules=["Re-roll Hits (single)"]))
    assert result.hits[2] == both_pass(HIT)
    assert result.hits[0] == (1 - HIT) ** 3
    assert says(result, "first failed roll that no other rule re-rolls")


def test_each_copy_of_a_weapon_has_its_own_hit_reroll():
    assert staged(weapon("Re-roll Hits (single)", count=2)).hits == binomial(2, rerolled(HIT))


def test_a_copy_has_one_reroll_between_its_attacks():
    hits = staged(weapon("Re-roll Hits (single)", count=2, attacks=2)).hits
    assert hits[4] == both_pass(HIT) ** 2


def test_a_single_wound_reroll_is_for_the_unit_or_for_each_copy():
    shared = duel("Torrent", count=2, granted=["Re-roll Wounds (single)"])
    each = duel("Torrent", "Re-roll Wounds (single)", count=2)
    assert shared.wounds_lost[2] == both_pass(WOUND)
    assert each.wounds_lost == binomial(2, rerolled(WOUND))


def test_a_single_damage_reroll_is_for_the_unit_or_for_each_copy():
    shared = dealt(count=2, damage="D3", granted=["Re-roll Damage (single)"])
    each = dealt("Re-roll Damage (single)", count=2, damage="D3")
    assert shared[6] == TWO_THREES_WITH_ONE_REROLL
    assert each[6] == THREE_ON_D3**2


def test_a_copy_keeps_its_damage_reroll_for_a_held_wound():
    held = sure_critical("Devastating Wounds", "Re-roll Damage (single)", count=2, damage="D3")
    assert fight(held).wounds_lost[6] == THREE_ON_D3**2


def test_a_unit_keeps_its_damage_reroll_for_its_held_wounds():
    held = sure_critical("Devastating Wounds", count=2, damage="D3")
    result = fight(unit(held, rules=["Re-roll Damage (single)"]))
    assert result.wounds_lost[6] == TWO_THREES_WITH_ONE_REROLL


def test_a_single_attacks_reroll_is_for_the_unit_or_for_each_copy():
    shared = unit(weapon("Torrent", count=2, attacks="D3"), rules=["Re-roll Attacks (single)"])
    each = weapon("Torrent", "Re-roll Attacks (single)", count=2, attacks="D3")
    assert staged(shared).hits[6] == TWO_THREES_WITH_ONE_REROLL
    assert staged(each).hits[6] == THREE_ON_D3**2


@pytest.mark.parametrize("rule", ["Re-roll Saves (single)", "Weaver of Fates", "Command Re-roll"])
def test_a_target_has_one_save_reroll_against_all_units(rule):
    result = fight([sure(), sure()], squad(model(save=4), rules=[rule]))
    assert result.wounds_lost[0] == both_pass(on(4))


def test_each_model_has_its_own_save_reroll():
    result = fight(sure(count=2), model("Re-roll Saves (single)", count=2, wounds=1, save=4))
    assert result.chance_destroyed == (1 - rerolled(on(4))) ** 2


def test_a_single_reroll_is_not_spent_on_a_die_that_another_rule_rerolls():
    hits = staged(
        unit(weapon("Re-roll Hits (1s)", attacks=2), rules=["Re-roll Hits (single)"])
    ).hits
    unspent, spent = HIT + SIXTH * HIT, SIXTH * HIT  # the second after a natural 2
    assert hits[2] == unspent * rerolled(HIT) + spent * (HIT + SIXTH * HIT)


def test_a_single_reroll_gives_no_third_roll():
    assert harms("Re-roll Hits", granted=["Re-roll Hits (single)"]) == rerolled(HIT) * WOUND


def test_a_weapon_spends_its_own_reroll_before_its_units():
    attacker = unit(weapon("Re-roll Hits (single)"), weapon(), rules=["Re-roll Hits (single)"])
    assert staged(attacker).hits == binomial(2, rerolled(HIT))


def test_two_copies_of_a_single_reroll_are_one():
    attacker = unit(weapon(attacks=2), rules=["Re-roll Hits (single)", "Re-roll Hits (single)"])
    assert staged(attacker).hits[2] == both_pass(HIT)


def test_each_unit_has_its_own_reroll():
    attacker = unit(weapon(), rules=["Re-roll Hits (single)"])
    assert staged([attacker, attacker]).hits == binomial(2, rerolled(HIT))


@pytest.mark.parametrize("rule", ["Shared Re-roll (Hit/Wound)", "Command Re-roll"])
def test_a_shared_reroll_goes_to_whichever_roll_fails_first(rule):
    assert harms(granted=[rule]) == HIT * rerolled(WOUND) + (1 - HIT) * HIT * WOUND


def test_a_shared_reroll_that_is_left_goes_to_the_damage():
    lost = duel("Torrent", "Shared Re-roll (Wound/Damage)", damage="D3").wounds_lost
    assert lost[3] == WOUND * THREE_ON_D3 + (1 - WOUND) * WOUND * THIRD


def test_one_reroll_of_each_kind_can_all_be_spent_on_one_attack():
    rules = ("Re-roll Hits (single)", "Re-roll Wounds (single)", "Re-roll Damage (single)")
    lost = duel(granted=rules, damage="D3").wounds_lost
    assert lost[3] == rerolled(HIT) * rerolled(WOUND) * THREE_ON_D3


def test_a_command_reroll_may_be_kept_for_one_kind_of_roll():
    assert harms(granted=["Command Re-roll (hit)"]) == rerolled(HIT) * WOUND
    assert harms(granted=["Command Re-roll (wound)"]) == HIT * rerolled(WOUND)
    assert dealt(granted=["Command Re-roll (damage)"], damage="D3")[3] == THREE_ON_D3
    assert saves(save=5, against=["Command Re-roll (save)"]) == rerolled(on(5))
    attacker = unit(weapon("Torrent", attacks="D3"), rules=["Command Re-roll (attacks)"])
    assert staged(attacker).hits[3] == THREE_ON_D3


def test_a_command_reroll_of_the_other_sides_die_is_said_to_do_nothing():
    result = duel(save=4, granted=["Command Re-roll (save)"], against=["Command Re-roll (hit)"])
    assert result.wounds_lost[1] == HIT * WOUND * (1 - on(4))
    assert says(result, "attacker's Command Re-roll (save) plays no part")
    assert says(result, "target's Command Re-roll (hit) plays no part")


@pytest.mark.parametrize(
    "rule", ["Lay Low the Tyrant", "Code Chivalric", "Code Chivalric (Lay Low the Tyrant)"]
)
def test_lay_low_the_tyrant_is_one_hit_reroll_and_one_wound_reroll(rule):
    assert duel(granted=[rule], attacks=2).wounds_lost[2] == both_pass(HIT) * both_pass(WOUND)


def test_the_other_oath_is_said_to_change_no_attack():
    result = duel(granted=["Code Chivalric (Reclaim the Realm)"])
    assert result.wounds_lost[1] == HIT * WOUND
    assert says(result, "changes no attack")


def test_a_miss_changed_to_a_six_is_critical():
    critical, ordinary = SIXTH + (1 - HIT), 3 * SIXTH
    assert harms("Change One Hit Roll to 6", "Lethal Hits") == critical + ordinary * WOUND


def test_only_one_roll_is_changed():
    lost = duel("Torrent", "Change One Wound Roll to 6", attacks=2).wounds_lost
    assert lost == {1: (1 - WOUND) ** 2, 2: 1 - (1 - WOUND) ** 2}
    assert saves(count=2, save=5, against=["Change One Save Roll to 6"]) == 1 - (1 - on(5)) ** 2


def test_a_roll_is_changed_only_after_its_reroll():
    hits = staged(weapon("Re-roll Hits", "Change One Hit Roll to 6", attacks=2)).hits
    assert hits[1] == (1 - rerolled(HIT)) ** 2


def test_a_low_damage_roll_is_changed():
    lost = dealt("Change One Damage Roll to 6", damage="D6")
    assert lost == {4: SIXTH, 5: SIXTH, 6: SIXTH + 3 * SIXTH}


def test_a_stored_die_is_critical_only_if_its_face_is():
    assert harms("Substitute One Hit Roll with 6", "Lethal Hits") == 1
    assert harms("Substitute One Hit Roll with 5", "Lethal Hits") == WOUND
    assert harms("Substitute One Wound Roll with 4") == HIT


def test_a_stored_die_is_still_modified():
    assert saves(save=3, ap=-1, against=["Substitute One Save Roll with 4"]) == 1
    assert saves(save=3, ap=-2, against=["Substitute One Save Roll with 4"]) == 0


def test_a_stored_die_is_halved_for_a_d3():
    assert dealt("Substitute One Damage Roll with 5", damage="D6+1") == {6: 1}
    assert dealt("Substitute One Damage Roll with 3", damage="D3") == {2: 1}


def test_a_stored_die_cannot_stand_for_several():
    with pytest.raises(InputError, match="single D3 or D6"):
        dealt("Substitute One Damage Roll with 6", damage="2D6")


@pytest.mark.parametrize(("face", "damage"), [(1, 1), (2, 1), (3, 2), (4, 2), (6, 3)])
def test_a_d3_is_half_of_the_stored_die_rounded_up(face, damage):
    assert dealt(f"Substitute One Damage Roll with {face}", damage="D3") == {damage: 1}
