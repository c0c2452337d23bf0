"""Each rule at the edge of its condition, what each unit type brings, and when a note is given."""

import pytest

from declared_values import BONUS, COUNT, Value, check_rolls, standard_target
from mathhammer import solve
from seventh_shots import (
    HIT,
    MELEE_HIT,
    SIXTH,
    WOUND,
    binomial,
    blade,
    either,
    evenly,
    events,
    fight,
    gun,
    harms,
    hits,
    lost,
    model,
    on,
    passes,
    rerolled,
    says,
    scenario,
    shell,
    squad,
    tank,
    troops,
    typed,
    unit,
)

GAME = "wh40k-7"
MONSTERS = [
    "Monstrous Creature",
    "Flying Monstrous Creature",
    "Gargantuan Creature",
    "Flying Gargantuan Creature",
]
SUPER_HEAVIES = ["Super-heavy", "Super-heavy Vehicle", "Super-heavy Walker", "Super-heavy Flyer"]


def test_the_range_and_usual_value_of_each_value_of_a_roll():
    one_to_twenty = ("characteristic", "initiative", "enemy_initiative", "toughness", "turn")
    check_rolls(
        GAME,
        {
            **dict.fromkeys(one_to_twenty, Value(1, 20)),
            **dict.fromkeys(("skill", "mastery_level"), BONUS),
            **dict.fromkeys(("models", "wounds", "hull_points", "warp_charge", "dice"), COUNT),
            "leadership": Value(1, 10),
            "ap": Value(1, 6),
            "wounds_lost": Value(1, 100, 100),
            "needs": Value(2, 6, 5),
            "enemy_mastery_level": Value(0, 10, 1),
            ("Psyker", "mastery_level"): Value(0, 100, 1),
        },
    )


@pytest.mark.parametrize(
    ("name", "count", "defences"),
    [
        ("guardsman", 10, (3, 1, "5+", None)),
        ("ork", 20, (4, 1, "6+", None)),
        ("marine", 10, (4, 1, "3+", None)),
        ("terminator", 5, (4, 1, "2+", "5+")),
        ("monster", 1, (6, 4, "3+", None)),
    ],
)
def test_the_standard_targets_on_foot(name, count, defences):
    keys = "count", "toughness", "wounds", "save", "invulnerable"
    assert standard_target(GAME, name, *keys) == (count, *defences)


@pytest.mark.parametrize(
    ("name", "hull_points", "weapon_skill"),
    [
        ("dreadnought", 3, 4),
        ("light vehicle", 3, None),
        ("heavy vehicle", 4, None),
        ("knight", 6, 4),
    ],
)
def test_the_standard_vehicles(name, hull_points, weapon_skill):
    found = standard_target(GAME, name, "count", "hull_points", "weapon_skill")
    assert found == (1, hull_points, weapon_skill)


def test_a_standard_target_on_foot_is_infantry_unless_it_is_said_to_be_more():
    assert hits(gun("Preferred Enemy (Infantry)"), "ork") == either(HIT + SIXTH * HIT)
    assert hits(gun("Preferred Enemy (Infantry)"), "monster") == either(HIT)


LED = squad(troops(1), troops(1, character=True))
FLAMER = gun("Template", models_covered=1)


@pytest.mark.parametrize(
    ("words", "noted", "silent"),
    [
        ("A Barrage hits side", scenario(shell("Barrage"), tank()), scenario(shell("Barrage"))),
        ("A Barrage hits side", scenario(shell("Barrage"), tank()), scenario(shell(), tank())),
        ("always attempted", scenario(blade(), LED), scenario(blade(), LED, challenge=True)),
        ("always attempted", scenario(gun(), LED), scenario(gun(), model(character=True))),
        ("list Jink", scenario(gun(), jink=True), scenario(gun())),
        ("passengers", scenario(FLAMER, tank("Open-topped")), scenario(FLAMER, tank())),
        ("for melee only", scenario(unit(gun(), rules=["Shred"])), scenario(gun("Shred"))),
        (
            "for melee only",
            scenario(unit(gun(), rules=["Shred"])),
            scenario(unit(blade(), rules=["Shred"])),
        ),
        (
            "each add a die",
            scenario(gun("Melta", "Armourbane"), tank(), half_range=True),
            scenario(gun("Melta"), tank(), half_range=True),
        ),
        ("against Graviton", scenario(gun("Graviton"), tank()), scenario(gun("Graviton"))),
        (
            "all of a Destroyer's roll",
            scenario(gun("Destroyer"), model("Eternal Warrior")),
            scenario(gun("Destroyer")),
        ),
        ("Gets Hot die", scenario(shell("Gets Hot")), scenario(gun("Gets Hot"))),
        (
            "the one weapon",
            scenario(gun("Power of the Machine Spirit"), snap=True),
            scenario(gun("Power of the Machine Spirit")),
        ),
        (
            "even a disordered charge",
            scenario(blade("Hammer of Wrath"), charged=True, disordered=True),
            scenario(blade("Hammer of Wrath"), charged=True),
        ),
        ("after doubling", scenario(blade("Smash Attack")), scenario(gun("Smash Attack"))),
        (
            "cannot go to ground",
            scenario(gun(), model("Fearless"), gone_to_ground=True),
            scenario(gun(), model("Fearless")),
        ),
        (
            "nothing for a vehicle",
            scenario(gun(), tank("Feel No Pain")),
            scenario(gun(), model("Feel No Pain")),
        ),
        ("is doubled", scenario(shell(), model("Swarms")), scenario(gun(), model("Swarms"))),
    ],
)
def test_a_note_is_given_only_where_it_bears(words, noted, silent):
    assert says(solve(noted), words)
    assert not says(solve(silent), words)


@pytest.mark.parametrize("kind", ["Walker", "Chariot", "Flyer", "Skimmer", *SUPER_HEAVIES])
def test_each_kind_of_vehicle_ignores_moving_and_takes_no_fear_test(kind):
    assert hits(unit(typed("Heavy 1"), rules=[kind]), moved=True) == either(HIT)
    assert hits(unit(blade(), rules=[kind], leadership=2), model("Fear")) == either(MELEE_HIT)


@pytest.mark.parametrize("kind", SUPER_HEAVIES)
def test_each_super_heavy_is_known_as_one_and_is_never_shaken(kind):
    hunter = gun("Preferred Enemy (Super-heavy)", strength=10)
    result = fight(hunter, tank(kind))
    once = SIXTH if "Flyer" in kind else HIT
    assert (result.hits[1], result.events["crew_shaken"]) == (once + SIXTH * once, 0)


@pytest.mark.parametrize("kind", [*MONSTERS, "Walker", "Super-heavy Walker"])
def test_a_monster_or_walker_is_not_slowed_by_an_unwieldy_weapon(kind):
    giant = unit(blade("Unwieldy", initiative=4), blade(initiative=4), rules=[kind])
    assert not says(solve(scenario(giant)), "Initiative order")


@pytest.mark.parametrize("kind", [*MONSTERS, "Swooping"])
def test_each_monster_is_prey_for_a_monster_hunter(kind):
    wounds = fight(gun("Monster Hunter"), model(kind)).wounds
    assert wounds == either((SIXTH if kind == "Swooping" else HIT) * rerolled(WOUND))


@pytest.mark.parametrize("kind", ["Gargantuan Creature", "Flying Gargantuan Creature"])
def test_a_stomp_that_removes_costs_a_gargantuan_creature_d3(kind):
    # Each of the D3 Stomps removes on a 6, and cannot otherwise wound Toughness 10.
    stomper = blade("Stomp", strength=1, models_covered=1)
    assert lost(stomper, model(kind, toughness=10))[9] == SIXTH**3 / 3 / 3**3


def test_a_stomp_is_strength_six_with_ap_four():
    stomper = blade("Stomp", strength=1, models_covered=1)
    spared = SIXTH + 4 * SIXTH * (1 - on(4))
    assert lost(stomper, model(toughness=6, save=4))[0] == (spared + spared**2 + spared**3) / 3


def test_a_stomp_has_a_three_inch_marker_that_does_not_scatter():
    # Bases 1" across with centres 2" apart: the marker covers a model and both its neighbours.
    stomper = blade("Stomp", strength=1, skill=0)
    for spacing, covered in ((1, 3), (1.1, 1)):
        line = squad(model(count=3), formation={"base": 1, "spacing": spacing})
        found = solve(scenario(stomper, line)).hits
        # Its own blow is not struck, and each of D3 markers hits on a 2+.
        assert set(found) == {markers * covered for markers in range(4)}
        assert found[3 * covered] == on(2) ** 3 / 3


@pytest.mark.parametrize(("skill", "needs"), [(1, 4), (2, 3)])
def test_a_vehicle_is_weapon_skill_one(skill, needs):
    assert hits(blade(skill=skill), tank()) == either(on(needs))


def test_a_shot_at_an_immobilised_vehicle_or_a_building_still_rolls_to_hit():
    assert hits(gun(), tank(immobilised=True)) == hits(gun(), tank("Building")) == either(HIT)


def test_a_walker_is_shot_on_the_facing_given():
    assert harms(shell(strength=6), tank("Walker", armour="12/11/10"), facing="side") == on(5)


@pytest.mark.parametrize(
    ("rule", "situation"),
    [
        ("Counter-attack", {"was_charged": True}),
        ("Rampage", {"outnumbered": True}),
        ("Smash Attack", {}),
        ("Stomp", {"models_covered": 1}),
        ("Fear", {}),
    ],
)
def test_a_rule_of_melee_does_nothing_for_a_shot(rule, situation):
    found = lost(gun(rule, attacks=2), model(leadership=2), **situation)
    assert found == binomial(2, HIT * WOUND)


@pytest.mark.parametrize(
    "rules",
    [["Sniper"], ["Strafing Run", "Assault 1"], ["Missile Lock", "One Use Only"], ["Gets Hot"]],
)
def test_a_rule_of_shooting_does_nothing_for_a_blow(rules):
    result = fight(blade(*rules, strength=5), model(save=2))
    assert result.wounds_lost == either(MELEE_HIT * on(3) * SIXTH)
    assert "attacker_models_slain" not in result.to_dict()["distributions"]


def test_melta_adds_no_die_to_a_blow():
    assert harms(blade("Melta", strength=8), tank(immobilised=True), half_range=True) == on(4)


@pytest.mark.parametrize("kind", ["Assault 1", "Rapid Fire"])
def test_a_strafing_run_helps_the_light_types_too(kind):
    assert hits(typed(kind, "Strafing Run")) == either(on(2))


def test_fear_does_not_frighten_a_vehicle():
    walker = tank("Walker", weapon_skill=4, leadership=2)
    assert hits(blade("Fear"), walker) == either(MELEE_HIT)


@pytest.mark.parametrize("rule", ["Sniper", "Monofilament"])
def test_a_six_to_wound_has_ap_two(rule):
    assert harms(shell(rule), model(initiative=4, save=2)) == SIXTH + 2 * SIXTH * SIXTH


@pytest.mark.parametrize("rule", ["Rending", "Bladestorm", "Monofilament", "Sniper"])
def test_that_ap_two_does_not_go_ahead_of_a_stronger_hit_with_the_same(rule):
    # If both wound, Strength 8 slays the first model and the other hit then wounds the second.
    bomb = gun(
        "Apocalyptic Mega-blast", rule, strength="8/4/4", ap="2/-/-", models_covered=[1, 1, 0]
    )
    stronger = on(4) if rule == "Sniper" else on(2)
    assert lost(bomb, model(count=2, wounds=2, initiative=4))[2 + 1] == stronger * WOUND


def test_smash_gains_one_on_the_damage_table():
    assert events(blade("Smash", strength=10), tank(immobilised=True))["explodes"] == on(3) * SIXTH


def test_a_sniper_keeps_its_own_strength_for_instant_death():
    assert lost(shell("Sniper", strength=1), model(toughness=2)) == either(on(4))


def test_a_gauss_five_does_not_glance():
    assert harms(shell("Gauss"), tank(armour=14)) == SIXTH


def test_a_vector_strike_ignores_cover_and_has_no_bonus_for_ap_one():
    strike = gun("Vector Strike", strength=10)
    assert events(strike, tank(), cover=2)["explodes"] == on(3) * SIXTH


@pytest.mark.parametrize("base", [1, 2])
def test_a_vortex_has_a_three_inch_marker(base):
    # It reaches either base from 2" away, and neither from 3": 2D6 of 6 at BS 4.
    lone = squad(model(), formation={"base": base})
    assert solve(scenario(gun("Vortex"), lone)).hits[0] == 4 * SIXTH * (1 - passes(6))


@pytest.mark.parametrize(("distance", "covered"), [(20, 1), (20.1, 0)])
def test_a_torrent_adds_twelve_inches_to_a_templates_eight(distance, covered):
    lone = squad(model(), formation={"base": 1})
    assert hits(gun("Torrent"), lone, distance=distance) == {covered: 1}


def test_a_template_in_overwatch_scores_d3_and_is_not_barred_otherwise():
    assert hits(gun("Template", attacks=2), snap=True) == evenly(1, 2, 3)
    assert says(fight(gun("Template", "Heavy"), moved=True), "snaps only in Overwatch")


def test_of_several_tables_the_strongest_rule_counts():
    # Haywire glances or penetrates on 2+, and so does a Destroyer, but for more Hull Points.
    for rules in (("Haywire", "Graviton"), ("Graviton", "Haywire")):
        assert harms(shell(*rules), tank()) == harms(shell(*rules), tank("Building")) == on(2)
    for rules in (("Haywire", "Destroyer"), ("Destroyer", "Haywire")):
        assert max(lost(shell(*rules), tank())) == 6 + 6
    for rules in (("Distort Scythe", "Destroyer"), ("Destroyer", "Distort Scythe")):
        assert harms(shell(*rules), tank()) == on(3)


def test_a_distort_scythe_does_not_slay_toughness_three_at_once():
    assert max(lost(shell("Distort Scythe"), model(toughness=3))) == 3


@pytest.mark.parametrize(
    ("rule", "event"), [("Soul Blaze", "set_ablaze"), ("Concussive", "concussed")]
)
def test_a_vehicle_neither_burns_nor_is_concussed(rule, event):
    assert events(shell(rule, strength=10), tank()).get(event, 0) == 0


def test_mighty_bulwark_is_for_buildings_alone():
    assert events(shell(strength=10, ap=2), tank("Mighty Bulwark"))["explodes"] == on(3) * SIXTH
