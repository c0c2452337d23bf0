"""Each rule at the edge of what sets it off, and the standard targets."""

import pytest

from classic_shots import at_most
from declared_values import check_rule, standard_target
from hybrid_shots import (
    HIT,
    SIXTH,
    WOUND,
    binomial,
    blade,
    die,
    either,
    events,
    gun,
    harms,
    hits,
    lost,
    mixed,
    model,
    on,
    scenario,
    shell,
    slain,
    squad,
    tank,
    troops,
    typed,
    unit,
)
from mathhammer import solve


@pytest.mark.parametrize(
    ("template", "lowest", "highest"),
    [("Psyker ({})", 1, 10), ("Absorbed Warp Charge ({})", 1, 100), ("Facings ({}/9/9)", 1, 100)],
)
def test_a_rules_value_has_a_range(template, lowest, highest):
    check_rule("hybrid", template, lowest, highest)


@pytest.mark.parametrize(
    ("name", "profile"),
    [
        ("guardsman", (10, 3, 1, "5+")),
        ("ork", (20, 5, 1, "6+")),
        ("marine", (10, 4, 2, "3+")),
        ("terminator", (5, 5, 3, "2+")),
        ("monster", (1, 9, 10, "3+")),
        ("light vehicle", (1, 9, 10, "3+")),
        ("heavy vehicle", (1, 12, 16, "2+")),
        ("knight", (1, 12, 22, "3+")),
    ],
)
def test_the_standard_targets(name, profile):
    assert standard_target("hybrid", name, "count", "toughness", "wounds", "save") == profile


def test_a_blow_gains_nothing_from_the_rules_of_shooting():
    rules = "Heavy", "Rapid Fire 1", "Impact", "Graviton", "Indirect Fire"
    situation = {"half_range": True, "distance": 1, "indirect": True}
    assert lost(blade(*rules), **situation) == either(HIT * WOUND)


def test_a_shot_gains_nothing_from_the_rules_of_melee():
    rules = "Reaping Blow", "Smash Attack", "Snatched", "Earthshatter", "Stomp", "Lance"
    situation = {"touching_several": True, "challenge": True, "charged": True}
    assert lost(gun(*rules, attacks=2), **situation) == binomial(2, HIT * WOUND)
    assert hits(unit(gun(), leadership=7), model("Fear")) == either(HIT)


def test_a_skill_is_never_worse_than_a_six():
    assert hits(gun("-2 BS", "+1 to Hit", skill=6)) == either(on(5))


def test_a_skill_better_than_two_up_gives_no_second_roll():
    assert hits(gun("+3 BS", skill=2)) == either(on(2))


def test_a_six_wounds_and_a_five_need_not():
    for rules in ([], ["Entropic Strike"]):
        assert harms(shell(*rules, strength=1)) == SIXTH


def test_a_slaying_wound_passes_an_eternal_warrior_as_one_wound_only_if_so_read():
    one = shell("Reading (Eternal Warrior loses one Wound)", "Instant Death", "Moonsilver")
    assert lost(one, model("Eternal Warrior", "Psyker")) == either(WOUND, 1)


def test_impact_is_strength_nine_exactly():
    assert harms(shell("Impact"), model(toughness=9), distance=1) == on(4)


def test_a_lance_is_two_strength_better_exactly():
    charge = {"charged": True, "disordered": True}
    assert harms(blade("Lance"), model(toughness=7), **charge) == HIT * on(4)


def test_a_destroyers_table_takes_the_place_of_haywires():
    assert lost(shell("Haywire", strength="D"), tank()) == lost(shell(strength="D"), tank())


def test_a_vehicle_feels_all_of_a_destroyer():
    solid, deathblow = die(3, plus=1), die(6, plus=6 + 1)
    target = tank("Feel no Pain (2+)")
    assert lost(shell(strength="D"), target) == mixed((4 * SIXTH, solid), (SIXTH, deathblow))


@pytest.mark.parametrize(
    ("grenade", "strength"),
    [
        ("Frag Grenades", 3),
        ("Plasma Grenades", 4),
        ("Defensive Grenades", 1),
        ("Haywire Grenades", 2),
        ("Krak Grenades", 6),
    ],
)
def test_a_grenade_wounds_a_toughness_of_its_strength_on_four_up(grenade, strength):
    result = solve(scenario(typed(grenade), model(toughness=strength), models_covered=1))
    assert result.wounds.mean() == result.hits.mean() * on(4)


@pytest.mark.parametrize(("grenade", "hit"), [("Defensive Grenades", 1), ("Haywire Grenades", HIT)])
def test_the_weak_grenades_have_no_ap(grenade, hit):
    assert harms(typed(grenade), model(save=2), models_covered=1) == hit * SIXTH * SIXTH


def test_a_thrown_grenade_is_an_assault_weapon():
    assert hits(typed("Krak Grenades", "Strafing Run")) == either(on(2))


def test_only_the_unit_that_lists_bombs_keeps_its_guns_for_many_uses():
    assert hits(unit(gun(), rules=["Bombs", "Missile Lock"])) == either(HIT)


def test_an_attackers_vector_strike_leaves_its_weapons_alone():
    assert hits(unit(gun(attacks=2), rules=["Vector Strike"])) == binomial(2, HIT)


def test_a_line_is_never_a_snap_shot():
    assert hits(gun("Line of Effect", models_covered=2), snap=True) == {0: 1}


def test_a_template_has_one_wall_of_death_however_many_shots():
    assert hits(gun("Template", attacks=2), overwatch=True) == die(3)


def test_dragons_breath_is_only_for_a_templates_overwatch():
    assert hits(gun("Template", "Dragon's Breath", models_covered=2)) == {2: 1}
    assert hits(gun("Dragon's Breath"), overwatch=True) == either(SIXTH)


def test_crawling_fire_does_not_move_a_template():
    alone = squad(model(), formation={"base": 1})
    assert hits(gun("Template", "Crawling Fire"), alone, distance=9) == {0: 1}


@pytest.mark.parametrize(
    "kind", ["Tank", "Skimmer", "Open-topped", "Flyer", "Walker", "Fast", "Super-Heavy Flyer"]
)
def test_any_vehicle_may_move_and_fire_ordnance(kind):
    assert hits(unit(gun("Ordnance"), rules=[kind]), moved=True, cruising=True) == either(HIT)


@pytest.mark.parametrize(
    ("kind", "keyword"),
    [
        ("Super-Heavy Walker", "Super-Heavy"),
        ("Super-Heavy Walker", "Walker"),
        ("Super-Heavy Walker", "Vehicle"),
        ("Tank", "Vehicle"),
    ],
)
def test_a_type_brings_its_keywords(kind, keyword):
    assert hits(gun(f"+1 to Hit (vs {keyword})"), model(kind)) == either(on(2))


def test_facings_make_a_vehicle_and_hold_up_to_the_highest_toughness():
    target = model("Facings (100/9/9)")
    assert harms(shell(strength=100), target) == on(4)
    assert harms(shell("Fleshbane"), target) == on(6)


def test_hammer_of_wrath_finds_the_given_facing_of_an_immobilised_walker():
    walker = model("Walker", "Facings (9/8/7)", keywords=["Immobilised"])
    charge = {"facing": "rear", "charged": True, "disordered": True}
    assert lost(blade("Hammer of Wrath", strength=8), walker, **charge)[2] == on(3) * HIT * on(3)


def test_a_leadership_test_is_of_two_dice_and_a_morale_test_of_one():
    happened = events(shell("Pinning"), troops(2, leadership=4))
    assert happened["pinning_failed"] == WOUND * (1 - at_most(4))
    assert happened["morale_failed"] == WOUND * on(4)


@pytest.mark.parametrize(
    ("rule", "strength", "ap"), [("Deflagrate", 6, -1), ("Bio-cataclysm", 5, -2)]
)
def test_follow_up_hits_wound_a_toughness_of_their_strength_on_four_up(rule, strength, ap):
    first = gun(rule, strength=strength, ap=-5)
    both = slain(first, troops(2, toughness=strength, save=2), models_covered=1)[2]
    assert both == HIT * WOUND * on(4) * (1 - on(2 - ap))


def test_perils_strike_the_unit_at_strength_six_exactly():
    target = squad(model("Psyker", toughness=6, leadership=9), troops(1, toughness=6, save=2))
    unharmed = sum((1 - on(4)) ** blows for blows in range(1, 7)) / 6
    removed = WOUND * SIXTH * (1 - at_most(9))
    assert slain(shell("Psy-Shock", strength=6), target)[2] == removed * (1 - unharmed)


def test_earthshatter_is_strength_eight_exactly():
    maul = blade("Earthshatter", models_covered=1)
    assert lost(maul, model(toughness=8)) == either(on(4), 3)


def test_a_stomp_is_strength_six_exactly():
    stomper, target = blade("Stomp", models_covered=1, strength=6), troops(9, toughness=6)
    assert slain(stomper, target).mean() == HIT * on(4) + 2 * (4 * SIXTH * on(4) + SIXTH)


@pytest.mark.parametrize("rule", ["Earthshatter", "Stomp", "Bio-cataclysm"])
def test_a_marker_that_is_placed_does_not_scatter(rule):
    # A marker 3 inches wide reaches both neighbours, whose bases begin 1.4 inches from its centre.
    row = squad(troops(3), formation={"base": 1, "spacing": "0.9"})
    laid, told = (scenario(blade(rule), row, **given) for given in ({}, {"models_covered": 3}))
    assert solve(laid).models_slain == solve(told).models_slain


@pytest.mark.parametrize(
    ("rule", "spacing", "covered"),
    [
        ("Earthshatter", "1.1", 1),
        ("Stomp", "1.1", 1),
        ("Bio-cataclysm", "1.9", 3),
        ("Bio-cataclysm", "2.1", 1),
    ],
)
def test_a_placed_marker_has_its_width(rule, spacing, covered):
    # A neighbour is covered if the spacing, and half a base, is less than the marker's radius.
    row = squad(troops(3), formation={"base": 1, "spacing": spacing})
    laid = solve(scenario(blade(rule), row))
    assert laid.hits == solve(scenario(blade(rule), row, models_covered=covered)).hits


@pytest.mark.parametrize("grenade", ["Frag Grenades", "Defensive Grenades"])
def test_a_grenades_blast_is_the_small_one(grenade):
    row = squad(troops(3), formation={"base": 1})
    assert solve(scenario(typed(grenade), row)).hits == solve(scenario(gun("Blast"), row)).hits


def test_heavy_is_one_better_to_hit_and_copies_of_ct_add_up():
    assert hits(gun("Heavy", skill=5)) == either(on(4))
    assert hits(gun("+1 CT", "+1 CT", skill=5)) == either(on(3))


def test_a_blow_may_hit_on_two_up_and_no_better():
    assert hits(blade(skill=2)) == hits(blade("+1 WS", skill=2)) == either(on(2))
    assert hits(blade("+1 WS", "-1 to Hit", skill=2)) == either(on(3))


def test_fleshbane_is_two_up_before_modifiers():
    assert harms(shell("Fleshbane", "-1 to Wound")) == on(3)


def test_wrath_of_angels_needs_the_six():
    assert lost(shell("Wrath of Angels")) == {0: 3 * SIXTH, 1: 2 * SIXTH, 2: SIXTH}


def test_morale_passes_on_a_one_and_not_on_a_two():
    assert events(shell(), troops(2, leadership=2))["morale_failed"] == WOUND * on(2)


def test_a_giant_feels_all_of_a_destroyer():
    solid, deathblow = die(3, plus=1), die(6, plus=6 + 1)
    target = model("Feel no Pain (2+)", toughness=11)
    assert lost(shell(strength="D"), target) == mixed((4 * SIXTH, solid), (SIXTH, deathblow))


def test_a_burst_is_a_marker_to_a_swarm():
    swarm = squad(troops(1), model("Swarms"))
    assert lost(gun("Bio-cataclysm", models_covered=1), swarm)[1 + 2] == HIT * WOUND * on(3)


def test_a_placed_marker_needs_no_skill():
    row = squad(troops(3), formation={"base": 1, "spacing": "0.9"})
    assert hits(blade("Earthshatter", skill=None), row) == {3: 1}


@pytest.mark.parametrize(
    ("rule", "count", "same"),
    [("Vortex", 1, "Blast"), ("Skyburst", 1, "Blast"), ("Skyburst", 6, "Large Blast")],
)
def test_a_rules_own_marker_is_one_of_the_usual_ones(rule, count, same):
    alone = squad(model(), formation={"base": "1.2"})
    for target in (alone, alone | {"formation": {"base": "2.8"}}):
        own, usual = (solve(scenario(gun(x, count=count), target)).hits for x in (rule, same))
        assert own == usual
