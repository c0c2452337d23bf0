"""Each rule at the edge of its condition, what each unit type brings, and when a note is given."""

import pytest

from declared_values import BONUS, COUNT, Value, check_rolls, check_rule, standard_target
from heresy_shots import (
    HALF,
    HIT,
    SIXTH,
    THIRD,
    WOUND,
    blade,
    events,
    fight,
    glances_and_penetrates,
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
from mathhammer import solve
from mathhammer.games import find_game
from modern_shots import binomial, either, on, says

GAME = "horus-heresy-2"


def test_the_range_and_usual_value_of_each_value_of_a_roll():
    one_to_twenty = ("characteristic", "initiative", "enemy_initiative", "strength", "turn")
    check_rolls(
        GAME,
        {
            **dict.fromkeys((*one_to_twenty, "armour", "toughness"), Value(1, 20)),
            **dict.fromkeys(("fear", "shell_shock", "fleet", "skill"), BONUS),
            **dict.fromkeys(("models", "wounds", "hits"), COUNT),
            "leadership": Value(1, 10),
            "ap": Value(1, 6),
            "move": Value(1, 100, 7),
            "wounds_lost": Value(1, 100, 100),
            "needs": Value(2, 6, 2),
            ("It Will Not Die", "needs"): Value(2, 6, 5),
            ("Fear", "fear"): Value(0, 10, 1),
            ("Shell Shock", "shell_shock"): Value(0, 10, 1),
            ("Fleet", "fleet"): Value(0, 10, 1),
        },
    )


def test_a_torrent_reaches_from_one_inch_to_four_feet():
    check_rule(GAME, 'Torrent ({}")', 1, 48)


@pytest.mark.parametrize(
    ("bare", "meant"),
    [
        ("Rending", "Rending (6+)"),
        ("Exoshock", "Exoshock (6+)"),
        ("Shrouded", "Shrouded (6+)"),
        ("Adamantium Will", "Adamantium Will (5+)"),
        ("Poisoned", "Poisoned (4+)"),
        *(
            (name, f"{name} (1)")
            for name in ("Battle-hardened", "Concussive", "Duellist's Edge", "Reaping Blow")
        ),
    ],
)
def test_a_rule_with_no_value_has_the_usual_one(bare, meant):
    assert find_game(GAME).rulebook.read(bare).text == meant


@pytest.mark.parametrize(
    ("name", "count", "defences"),
    [
        ("guardsman", 20, (3, 1, "4+", None)),
        ("marine", 10, (4, 1, "3+", None)),
        ("veteran", 10, (4, 2, "3+", None)),
        ("terminator", 5, (4, 2, "2+", "4+")),
        ("dreadnought", 1, (7, 6, "2+", None)),
    ],
)
def test_the_standard_targets_on_foot(name, count, defences):
    keys = "count", "toughness", "wounds", "save", "invulnerable"
    assert standard_target(GAME, name, *keys) == (count, *defences)


@pytest.mark.parametrize(
    ("name", "hull_points", "weapon_skill"),
    [("light vehicle", 3, None), ("heavy vehicle", 5, None), ("knight", 7, 4)],
)
def test_the_standard_vehicles(name, hull_points, weapon_skill):
    found = standard_target(GAME, name, "count", "hull_points", "weapon_skill")
    assert found == (1, hull_points, weapon_skill)


@pytest.mark.parametrize(
    ("words", "noted", "silent"),
    [
        ("Murderous Strike needs", (gun("Murderous Strike (6+)"), model()), tank()),
        ("Deflagrate scores", (gun("Deflagrate"), model()), tank()),
        ("Rad-phage lowers", (gun("Rad-phage"), model()), tank()),
        ("D3 wounds take one save", (gun("Destroyer"), model()), tank()),
        ("Graviton Pulse spares", (gun("Graviton Pulse"), model()), tank()),
        ("Exoshock follows", (gun("Exoshock"), tank()), model()),
        ("keeps its AP bonus", (gun("Haywire"), tank()), model("Automata")),
        ("Guided Fire hits side", (gun("Guided Fire"), tank()), model()),
        ("Rending triggers on", (gun("Rending"), tank()), model()),
        ("glancing hit is kept", (gun("Sunder"), tank()), model()),
        ("Feel No Pain", (gun(), tank("Feel No Pain (5+)")), model("Feel No Pain (5+)")),
        ("Flare Shield", (gun(), model("Flare Shield")), tank("Flare Shield")),
        ("did not move", (blade(), tank()), tank("Knight", weapon_skill=4)),
    ],
)
def test_a_note_is_given_only_for_a_target_that_it_bears_on(words, noted, silent):
    weapon, target = noted
    assert says(solve(scenario(weapon, target)), words)
    assert not says(solve(scenario(weapon, silent)), words)


@pytest.mark.parametrize(
    ("words", "weapon", "target", "situation"),
    [
        ("nothing in melee", gun("Gets Hot"), model(), {}),
        ("Guided Fire", blade("Guided Fire"), tank(), {}),
        ("did not move", blade(), tank(), {"target_moved": True}),
        ("Hatred does nothing", blade("Hatred"), model(), {}),
        ("Hatred does nothing", blade("Hatred"), model(), {"charged": True, "first_round": True}),
        ("doubled wound", gun(), model("Swarm"), {}),
    ],
)
def test_a_note_is_not_given_where_its_rule_is_not_in_doubt(words, weapon, target, situation):
    assert not says(solve(scenario(weapon, target, **situation)), words)


@pytest.mark.parametrize(
    "kind", ["Vehicle", "Super-heavy Vehicle", "Flyer", "Skimmer", "Slow", "Knight", "Titan"]
)
def test_each_kind_of_vehicle_ignores_moving_and_does_not_die_of_one_overheat(kind):
    result = fight(unit(gun("Heavy 1", "Gets Hot"), rules=[kind]), moved=True)
    assert result.hits == either(HIT)
    assert says(result, "comes to no harm")


@pytest.mark.parametrize("keyword", ["Super-heavy Vehicle", "Heavy 1"])
def test_a_type_brings_the_keyword_that_other_rules_name(keyword):
    foe = keyword.split()[0]
    assert hits(gun(f"Preferred Enemy ({foe})"), tank(keyword)) == either(HIT + SIXTH * HIT)


@pytest.mark.parametrize(("skill", "needs"), [(1, 4), (2, 2)])
def test_a_vehicle_that_moved_has_weapon_skill_one(skill, needs):
    assert hits(blade(skill=skill), tank(), target_moved=True) == either(on(needs))


def test_a_knight_that_moved_keeps_its_weapon_skill_and_is_shot_on_any_facing():
    knight = tank("Knight", armour="14/12/10", weapon_skill=4)
    assert hits(blade(), knight, target_moved=True) == either(HALF)
    assert harms(shell(strength=8), knight, facing="rear") == on(2)


@pytest.mark.parametrize(
    ("rule", "situation"),
    [
        ("Counter-attack", {"was_charged": True}),
        ("Rampage (1)", {"outnumbered": True}),
        ("Reaping Blow", {"touching_several": True}),
        ("Two Weapons", {}),
        ("Cumbersome", {}),
    ],
)
def test_a_rule_of_melee_does_nothing_for_a_shot(rule, situation):
    assert hits(gun(rule, attacks=2), **situation) == binomial(2, HIT)


@pytest.mark.parametrize("rule", ["Strafing Run (1)", "Fury of the Legion", "+1 BS", "Gets Hot"])
def test_a_rule_of_shooting_does_nothing_for_a_blow(rule):
    result = fight(blade(rule))
    assert result.hits == either(HALF)
    assert "attacker_models_slain" not in result.to_dict()["distributions"]


def test_guided_fire_leaves_a_blow_on_the_rear():
    assert harms(blade("Guided Fire", strength=8), tank(armour="14/12/10")) == on(2)


@pytest.mark.parametrize(("theirs", "needs"), [(1, 4), (2, 6)])
def test_a_cumbersome_weapon_is_at_weapon_skill_one(theirs, needs):
    assert hits(blade("Cumbersome"), model(weapon_skill=theirs))[1] == on(needs)


def test_a_krak_grenade_has_ap_three():
    assert harms(blade("Krak grenades"), model("Automata", toughness=6, save=2)) == on(4) * SIXTH


def test_breaching_and_rending_have_ap_two():
    for rule in ("Breaching (4+)", "Rending (4+)"):
        assert harms(shell(rule), model(save=2)) == on(4)


def test_breaching_does_not_go_ahead_of_a_stronger_hit_with_ap_two():
    # If both wound, Strength 8 slays the first model and the other hit then wounds the second.
    bomb = gun("Apocalyptic Mega-blast", "Breaching (6+)", strength="8/4/4", ap="2/-/-")
    assert lost(bomb, model(count=2, wounds=2), models_covered=[1, 1, 0])[2 + 1] == on(2) * WOUND


def test_murderous_strike_by_its_exact_number_spares_both_neighbours():
    exact = shell("Murderous Strike (4+)", "Reading (Murderous Strike needs the exact number)")
    assert lost(exact | {"strength": 5}) == {0: THIRD, 1: HALF, 9: SIXTH}


def test_disruption_goes_before_haywire():
    # A hit roll of 5 or 6 glances. One of 3 or 4 goes to Haywire's table.
    for rules in (("Disruption (5+)", "Haywire"), ("Haywire", "Disruption (5+)")):
        found = glances_and_penetrates(gun(*rules), tank(armour=14))
        assert found == (THIRD + THIRD * 4 * SIXTH, THIRD * SIXTH)


def test_graviton_collapse_keeps_its_strength_for_instant_death():
    assert set(lost(shell("Graviton Collapse", strength=8))) == {0, 9}


def test_graviton_collapse_adds_no_strength_to_its_four_dice():
    assert harms(shell("Graviton Collapse", strength=10), tank(armour=24)) == SIXTH**4


def test_crawling_fire_moves_two_inches_and_no_more():
    # A 3" marker reaches a 1" base from 2" away, so from 4" with the move: 2D6 of 8 at BS 4.
    lone = squad(model(), formation={"base": 1})
    assert hits(gun("Blast", "Crawling Fire"), lone)[0] == 4 * SIXTH * 10 / 36


def test_a_flare_shield_is_no_help_in_melee():
    knight = tank("Knight", "Flare Shield", armour=12, weapon_skill=4)
    assert harms(blade(strength=8), knight) == HALF * on(4)


def test_pinning_is_for_shots_at_models_that_can_be_pinned():
    assert events(blade("Pinning")).get("pinning_test", 0) == 0
    assert events(shell("Pinning", strength=10), tank()).get("pinning_test", 0) == 0


def test_a_primarch_keeps_bonuses_and_ignores_each_penalty():
    primarch = unit(gun(), rules=["Primarch"])
    assert lost(primarch, model("-1 Strength", "-1 Attack")) == either(HIT * WOUND)
    assert lost(primarch, model("+1 Strength", "+1 Attack", "+1 BS")) == binomial(2, on(2) * on(3))
