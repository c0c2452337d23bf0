"""The order of a weapon's pools, and which model each wound goes to."""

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
    events,
    fight,
    gun,
    lost,
    model,
    scenario,
    shell,
    squad,
    stage,
    tank,
    unit,
)
from mathhammer import InputError, TooLargeError, limits, solve
from modern_shots import either, on

ALONE = "Reading (no Look Out Sir)"


def mega_blast(strength, ap, *rules):
    """One hit from each of the inner two zones."""
    return gun("Apocalyptic Mega-blast", *rules, strength=strength, ap=ap, models_covered=[1, 1, 0])


def test_of_pools_with_one_ap_the_stronger_goes_first():
    # Strength 8 slays a model of two Wounds outright, and Strength 6 then hurts the next.
    assert lost(mega_blast("8/6/6", 2), model(count=2, wounds=2))[3] == on(2) ** 2


@pytest.mark.parametrize(
    ("ap", "rules", "weak_first"),
    [("3/1/1", (), True), (1, (), False), ("3/1/1", ["Reading (worst AP first)"], False)],
)
def test_hits_on_a_squadron_are_taken_in_that_order_too(ap, rules, weak_first):
    # Both fall only if Strength 7 wrecks the thin hull, and leaves the thick one to Strength 10.
    squadron = squad(tank(hull_points=1), tank(armour=14, hull_points=1))
    both = fight(mega_blast("10/7/7", ap, *rules), squadron).models_slain[2]
    assert both == weak_first * on(3) * on(4)


def test_a_destroyers_sixes_go_before_its_other_wounds():
    # A 6 fells the front model, which otherwise saves on 2+, so that the other hit meets no save.
    target = squad(seventh.troops(1, invulnerable=2), seventh.troops(1))
    six, other = SIXTH, 4 * SIXTH
    both = six**2 + 2 * six * other + other**2 * SIXTH
    assert seventh.lost(seventh.shell(strength="D", models_covered=2), target)[2] == both


def test_of_wounds_that_differ_only_in_damage_the_greater_goes_first():
    # A 6 has Damage D3. If that fells the first model, one more Wound comes from the second.
    blow = scroll.sure("Critical Strike", attacks=2)
    result = scroll.fight(blow, model(count=2, wounds=2))
    assert result.wounds_lost[3] == 2 * THIRD * (2 * SIXTH * THIRD + SIXTH**2 * THIRD)


def test_precise_wounds_go_first_so_that_a_hurt_character_takes_the_rest():
    target = squad(hybrid.troops(1), hybrid.captain(wounds=2))
    precise, usual = SIXTH * WOUND, 3 * SIXTH * WOUND
    slain = hybrid.events(hybrid.gun("Precision Shots", ALONE, attacks=2), target)["leader_slain"]
    assert slain == precise**2 + 2 * precise * usual


def test_where_pools_go_by_damage_the_precise_wounds_go_last():
    target = squad(model(wounds=1), model(wounds=2, character=True))
    assert (
        third.events(gun("Precision (5+)", attacks=2), target)["leader_slain"]
        == (THIRD * WOUND) ** 2
    )


def test_where_pools_go_by_damage_the_worst_ap_goes_first():
    # The plain wound must fell the armoured model, for the Breaching one to reach the other.
    target = squad(model(wounds=1, save=2), model(wounds=1))
    plain, breach = 2 * SIXTH, SIXTH
    both = breach**2 + 2 * plain * breach * SIXTH + plain**2 * SIXTH
    assert third.lost(third.flame("Breaching (6+)", hits=2), target)[2] == both


def test_hurt_models_count_once_towards_the_majority():
    def wounds(*counts):
        first = model(count=counts[0], toughness=3, wounds_lost=1)
        return lost(shell(), squad(first, model(count=counts[1], toughness=5)))[1]

    assert (wounds(1, 1), wounds(2, 1)) == (on(5), on(3))


def test_past_the_last_model_wounds_are_counted_against_the_last_group():
    target = squad(model(wounds=1), model(wounds=1, save=2), model(wounds=1, toughness=8, save=4))
    weapons = unit(shell("Fleshbane", ap=1, hits=3), shell(strength=8))
    # Three wounds leave no one, and the fourth then needs a 4 and a failed save of 4+.
    assert stage("unsaved_wounds", weapons, target)[4] == on(2) ** 3 * on(4) * HALF


def test_several_models_of_a_group_may_be_hurt_at_once():
    swoops = seventh.gun("Vector Strike", strength=6, count=4)
    result = seventh.fight(swoops, seventh.model(count=3, wounds=2))
    assert result.wounds_lost[4] == on(2) ** 4
    # Two fall if the wounds pair off: after one has fallen, or after a second has been hurt.
    assert result.models_slain[2] == on(2) ** 4 * (THIRD * HALF + 2 * THIRD * 2 * THIRD * HALF)


def test_a_duel_ends_with_the_first_character_where_its_excess_is_lost():
    target = squad(hybrid.troops(1), hybrid.captain(), hybrid.troops(2, character=True))
    result = hybrid.lost(hybrid.blade(attacks=2), target, challenge=True)
    assert result == either(1 - (1 - HIT * WOUND) ** 2)


def test_look_out_sir_is_the_struck_characters_own_and_not_for_duels_or_vehicles():
    hero = seventh.troops(1, "Independent Character", keywords=["Character"])
    target = squad(seventh.troops(1), hero)
    precise = seventh.gun("Precision Shots")
    assert seventh.events(precise, target)["leader_slain"] == SIXTH * WOUND * SIXTH
    assert seventh.events(blade(), target, challenge=True)["leader_slain"] == HALF * WOUND
    assert seventh.events(gun(), target, challenge=True)["leader_slain"] == 0
    squadron = squad(tank(hull_points=1, character=True), tank())
    assert seventh.events(shell(strength=10), squadron)["leader_slain"] == 1


def test_soulfright_wounds_after_the_last_shots_and_before_any_blow():
    # Once the leader has fallen the test is at Leadership 2, and a 12 costs ten more Wounds.
    target = squad(hybrid.troops(1, leadership=10), hybrid.model(leadership=2))
    dread = unit(hybrid.shell("Soulfright"))
    twelve, eleven, blow = Fraction(1, 36), Fraction(2, 36), HIT * WOUND
    after_shots = hybrid.lost([dread, unit(hybrid.shell())], target)[11]
    assert after_shots == 2 * WOUND**2 * twelve + WOUND**2 * eleven
    before_blows = hybrid.lost([dread, unit(hybrid.blade())], target)[11]
    assert before_blows == WOUND * ((1 - blow) * twelve + blow * eleven)


def test_soulfright_passes_over_the_fearless():
    target = squad(
        hybrid.troops(1, "Fearless", leadership=10, invulnerable=2, character=True),
        hybrid.model(leadership=10),
    )
    slain = hybrid.events(hybrid.shell("Soulfright", ALONE), target)["leader_slain"]
    assert slain == WOUND * SIXTH


def test_morale_is_reported_only_for_one_phase_of_attacks_on_models_on_foot():
    assert "morale_test" in events([unit(gun()), unit(gun())])
    assert "morale_test" not in events([unit(gun()), unit(blade())])
    assert "morale_test" not in events(gun(), tank())
    assert "morale_test" in third.events([unit(blade()), unit(blade())])
    assert "morale_test" not in third.events([unit(gun()), unit(gun())])


def test_one_test_is_taken_at_its_own_leadership():
    target = model(leadership=7)
    assert events(shell("Pinning"), target)["pinning_failed"] == WOUND * Fraction(15, 36)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (squad(model(), tank()), "mixes vehicles with other models"),
        (model(wounds=2, wounds_lost=2), "less than the model's 2"),
        (model("Void Shields (1)"), "armour: is missing"),
        (squad(model(), keywords=["Vehicle"]), "armour: is missing"),
    ],
)
def test_a_unit_that_cannot_be_is_refused(target, cause):
    with pytest.raises(InputError, match=cause):
        solve(scenario(gun(), target))


def test_a_unit_may_have_as_many_wounds_as_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "WOUNDS", 12)
    assert lost(shell(), model(count=3, wounds=4)) == either(WOUND)
    with pytest.raises(TooLargeError, match="more than the limit"):
        lost(shell(), model(count=4, wounds=4))


def test_a_weapon_may_make_as_many_attacks_as_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ATTACKS", 12)
    assert (
        max(solve(scenario(gun("+1 Attacks", "-1 Attacks (half range)", count=3, attacks=3))).hits)
        == 12
    )
    with pytest.raises(TooLargeError, match="can make 16 attacks"):
        solve(scenario(gun("+1 Attacks", "-1 Attacks (half range)", count=4, attacks=3)))


def test_a_wound_that_is_passed_on_meets_the_other_models_own_save():
    target = squad(seventh.troops(1, character=True, save=3), seventh.troops(1))
    result = seventh.fight(shell(), target)
    assert result.events["leader_slain"] == WOUND * HALF * THIRD
    assert result.wounds_lost[1] == WOUND * (HALF * THIRD + HALF)


def test_an_extra_wound_with_no_die_follows_the_six_that_gave_it():
    # The 6 has AP -4, and fells the model in front unless that rolls a 6 to save.
    target = squad(hybrid.troops(1, save=2), hybrid.troops(1))
    assert hybrid.lost(hybrid.shell("Wrath of Angels", "Bladestorm"), target)[2] == SIXTH * on(2)


def test_a_penalty_to_leadership_counts_in_full_for_a_pinning_test():
    failed = events(shell("Pinning"), model(leadership=7), night=True)["pinning_failed"]
    assert failed == WOUND * Fraction(21, 36)


def test_a_killing_blow_goes_before_other_wounds_even_if_the_worst_ap_is_first():
    # After a 6 has slain the first model outright, the other wound hurts the second.
    blows = scroll.sure("Killing Blow", "Reading (worst AP first)", melee=True, attacks=2)
    assert scroll.lost(blows, model(count=2, wounds=2))[3] == 2 * SIXTH * THIRD


def test_the_majority_changes_as_models_fall_though_every_group_has_one_left():
    # Two of Toughness 5 tie with two of Toughness 3, until the first weapon slays one.
    target = squad(model(count=2, toughness=5, wounds=1), model(count=2, toughness=3, wounds=1))
    result = lost(unit(shell(), shell()), target)
    assert (result[0], result[2]) == ((1 - on(5)) ** 2, on(5) * on(3))


def test_a_hurt_character_does_not_take_the_next_wound_in_place_of_its_guard():
    target = squad(model(wounds=1), model(wounds=2, character=True))
    # The sniper's wound is the character's, and the other slays the guard.
    slain = fight(unit(gun("Sniper"), shell()), target).events["leader_slain"]
    assert slain == 0
