"""Each rule at the edge of what sets it off, and the standard targets."""

from fractions import Fraction as F

import pytest

from classic_shots import at_most, squad
from declared_values import check_rule, standard_target
from heresy_shots import HALF, HIT, SIXTH, WOUND, blade, gun, model, shell
from mathhammer import InputError
from modern_shots import either, on, rerolled, says, unit
from scroll_shots import events, fight, gets_through, harms, hits, lost, sure

GAME = "scrollhammer"


@pytest.mark.parametrize(
    ("template", "lowest", "highest"), [("Chameleon ({})", 1, 5), ("Soul Trap ({})", 0, 5)]
)
def test_a_rules_value_has_a_range(template, lowest, highest):
    check_rule(GAME, template, lowest, highest)


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        ("militia", (20, 3, 1, "6+", None)),
        ("soldier", (20, 3, 1, "4+", None)),
        ("elite", (10, 4, 1, "3+", None)),
        ("hero", (1, 4, 3, "3+", True)),
        ("monster", (1, 6, 5, "4+", None)),
    ],
)
def test_the_standard_targets(name, profile):
    keys = "count", "toughness", "wounds", "save", "character"
    assert standard_target(GAME, name, *keys) == profile


def test_strength_reaches_ten():
    assert harms(sure("+1 Strength", strength=9), model(toughness=10)) == HALF


def test_a_shot_gains_nothing_from_the_rules_of_melee():
    rules = ["Frenzy", "Furious Charge", "Rampage", "Counter-Attack", "Paralyzed"]
    archers = unit(gun(), rules=rules, leadership=7)
    assert lost(archers, charged=True, was_charged=True, outnumbered=True) == either(HIT * WOUND)


def test_the_rules_of_melee_wait_for_their_situation():
    warriors = unit(blade("Furious Charge", "Rampage", "Counter-Attack"), leadership=7)
    assert lost(warriors) == either(HALF * WOUND)
    assert harms(sure("Monster Hunter")) == WOUND


def test_any_rank_strikes_in_melee():
    assert hits(blade(), rank=3) == either(HALF)


def shares_a_step(rules, own, other, **situation):
    """If two weapons do, the majority Toughness is not read again when the first has slain."""
    first = sure(*rules, melee=True, initiative=own, situation=situation)
    target = squad(model(toughness=5, wounds=1), model(toughness=3, wounds=1))
    both = lost(unit(first, sure(melee=True, initiative=other)), target)[2]
    return {on(5) ** 2: True, on(5) * on(3): False}[both]


@pytest.mark.parametrize(
    ("rule", "step"),
    [("Chilled", 3), ("Slowed", 3), ("Unwieldy", 3), ("Paralyzed", 1), ("Invisibility", 4)],
)
def test_the_step_of_a_weapon_of_initiative_4(rule, step):
    assert shares_a_step([rule], 4, step)


@pytest.mark.parametrize("rules", [[], ["Chilled", "Unwieldy"]])
def test_the_invisible_strike_at_initiative_10_in_the_first_round_however_slow(rules):
    assert shares_a_step(["Invisibility", *rules], 1, 10, first_round=True)


def test_a_paralyzed_model_has_weapon_skill_1_exactly():
    assert hits(blade("Paralyzed"), model(weapon_skill=2)) == either(on(4))
    assert hits(blade("Paralyzed"), model(weapon_skill=3)) == either(on(5))
    assert hits(blade(skill=1), model("Paralyzed")) == either(on(4))
    assert hits(blade(skill=2), model("Paralyzed")) == either(on(3))


def test_an_autohit_rolls_no_die_that_could_backfire_unless_it_is_a_marker():
    def slain(weapon):
        return fight(unit(weapon, models=[model(wounds=1)])).attacker_models_slain

    assert slain(sure("Backfire")) == {0: 1}
    assert slain(shell("Backfire", "Autohit")) == either(SIXTH)


def alone(base):
    return squad(model(), formation={"base": base})


@pytest.mark.parametrize("base", ["1.2", "2.8"])
def test_a_barrage_has_the_small_marker_and_scatters_in_full_if_indirect(base):
    # A 3" marker touches a lone base within 2.1" or 2.9": on a Hit, or on a double 1.
    scored = hits(gun("Barrage"), alone(base), indirect=True)
    assert scored == either(F(2, 6) + F(4, 6) * at_most(2))


def test_the_blasts_are_the_small_and_the_large():
    assert hits(gun("Large Blast", models_covered=2)) == {2: 1}
    with pytest.raises(InputError, match="unknown rule"):
        fight(gun("Massive Blast", models_covered=2))


def test_an_autohit_marker_does_not_move_at_all():
    row = squad(model(count=3), formation={"base": 1, "spacing": "0.9"})
    assert hits(gun("Blast", "Autohit", skill=None), row) == {3: 1}


@pytest.mark.parametrize(("distance", "covered"), [(20, 1), ("20.5", 0)])
def test_a_torrent_reaches_12_inches_further_than_a_template(distance, covered):
    assert hits(gun("Torrent"), alone(1), distance=distance) == {covered: 1}


def test_rending_is_ap_5_exactly():
    assert harms(sure("Rending"), model(toughness=10, save=2)) == SIXTH


def test_poison_is_four_up_unless_stated_and_rerolls_only_in_melee():
    assert harms(sure("Poisoned"), model(toughness=6)) == on(4)
    assert harms(sure("Poisoned", strength=5)) == on(3)


def test_a_sniper_is_nothing_in_melee():
    assert harms(sure("Sniper", melee=True), model(toughness=6, save=2)) == SIXTH * SIXTH


def test_only_a_parry_is_rolled_again_against_a_dagger():
    assert gets_through(model(save=4, ward=4), "Dagger", melee=True) == HALF * HALF
    assert gets_through(model("Parry", ward=4), "Dagger") == HALF


def test_a_dagger_needs_both_a_charge_and_cover():
    for situation in ({"charged": True}, {"from_cover": True}):
        assert fight(sure("Dagger", melee=True), **situation).chance_destroyed == 0


def test_weakness_needs_every_model():
    assert harms(sure("Frost"), squad(model("Weakness"), model())) == WOUND
    assert harms(sure("Flame"), model("Weakness to Flame")) == rerolled(WOUND)


def test_an_otherworldly_attack_is_mundane_to_the_immune_and_a_spell_is_never():
    assert gets_through(model("Ward Save (4+) (vs Magic)")) == 1
    assert gets_through(model("Ethereal"), "Spell", "Mundane") == 1


@pytest.mark.parametrize("element", ["Flame", "Shock", "Frost", "Poison"])
def test_every_element_finds_a_weakness(element):
    assert harms(sure(element), model("Weakness")) == rerolled(WOUND)


def test_going_to_ground_gives_no_cover_in_melee():
    assert gets_through(model("Chameleon"), melee=True, gone_to_ground=True) == F(5, 6)


def test_a_model_that_the_attack_has_hurt_takes_what_follows():
    archers = unit(gun("Precision Shot"), sure(), rules=["Reading (no Look Out Sir)"])
    led = squad(model(), model(character=True, wounds=2))
    assert events(archers, led)["leader_slain"] == SIXTH * WOUND * WOUND


def test_hatred_of_another_foe_does_not_stop_flight():
    terror = unit(blade(), rules=["Terror"], keywords=["Dragon"])
    assert hits(terror, model("Hatred (Elves)", leadership=7), charged=True)[2] == HALF**2
    shaken = (1 - at_most(7)) * on(3) ** 2 + at_most(7) * HALF**2
    for anyone in ("Hatred", "Hatred (Everything)"):
        assert hits(terror, model(anyone, leadership=7), charged=True)[2] == shaken


@pytest.mark.parametrize(
    ("own", "fearsome", "outnumbered", "cowers"),
    [
        ([], "Fear", True, False),  # it would flee
        ([], "Terror", False, False),
        (["Fear"], "Fear", False, False),
        (["Fear"], "Terror", False, True),
        (["Hatred"], "Terror", True, True),
        (["Hatred (Elves)"], "Terror", False, False),
        (["Fearless"], "Fear", False, False),
    ],
)
def test_when_a_charged_attacker_may_strike_at_weapon_skill_1(own, fearsome, outnumbered, cowers):
    charged = unit(blade(), rules=own, leadership=7)
    fails = cowers * (1 - at_most(7))
    found = hits(charged, model(fearsome), was_charged=True, outnumbered=outnumbered)
    assert found == either((1 - fails) * HALF + fails * on(5))


def test_fear_alone_does_not_rout_an_equal_unit():
    charge = unit(blade(), rules=["Fear"])
    assert not says(fight(charge, model(leadership=7), charged=True), "would flee")
    assert not says(fight(charge, model("Fearless"), charged=True, target_outnumbered=True), "flee")


def test_fleshbane_and_a_physical_gods_ward_are_two_up_before_modifiers():
    assert harms(sure("Fleshbane", "-1 to Wound")) == on(3)
    worsened = gets_through(model("Physical God"), "Reading (AP worsens Ward saves)", ap=1)
    assert worsened == (1 - on(3)) * (1 - on(5))


def test_a_vehicle_has_no_armour_or_damage_table_in_this_game():
    result = fight(sure(), model(keywords=["Vehicle"]))
    assert result.wounds_lost == either(WOUND)
    assert not says(result, "weapons to lose")


@pytest.mark.parametrize("keyword", ["Ward (4+)", "Immune to Fire", "Weakness to Flame"])
def test_a_rule_given_as_a_keyword_is_said_to_bring_nothing(keyword):
    assert says(fight(sure(), model(keywords=[keyword])), "brings no rule")
