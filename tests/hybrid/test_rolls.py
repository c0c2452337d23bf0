"""Every dice procedure of the hybrid rules, worked by hand and played a die at a time."""

from fractions import Fraction as F

import pytest

from declared_values import BONUS, COUNT, ON, SAVE, Value, check_rolls
from mathhammer.errors import InputError
from mathhammer_rules.hybrid import GAME, rolls
from shots import needs_shared
from worked_rolls import (
    Worked,
    always,
    at_most,
    check_coverage,
    check_odd_values,
    each,
    rerolled,
    roll,
    sheet_rolls,
    twice,
    two,
)


def holds(leadership, lost):
    return lambda die: (face := die(6)) == 1 or face + lost <= leadership


def fleeing(leadership, lost, others, flee_on):
    def play(die):
        if holds(leadership, lost)(die):
            return 0
        return 1 + sum(die(6) <= flee_on for _ in range(others))

    return play


def initiative(value):
    return lambda die: (face := die(6)) != 6 and face <= value


def hit(wounds_on, *saved_on):
    """Plays one hit: its wound roll, then each save or Feel No Pain roll."""
    return lambda die: die(6) >= wounds_on and all(die(6) < needs for needs in saved_on)


def unfelt_on_5(die):
    return die(6) < 5


MORALE = [
    Worked("Morale", {1: F(1, 6)}, holds(7, 6), leadership=7, models_lost=6),
    Worked(
        "Combat Attrition",
        {1: F(2, 6)},
        fleeing(7, 3, others=0, flee_on=2),
        leadership=7,
        models_lost=3,
        models_left=1,
        starting_strength=3 + 1,
    ),
    Worked("Soulfright", {1: F(1, 36)}, lambda die: two(die) == 12, leadership=9, modifier=2),
    Worked("Regroup", {1: F(21, 36)}, at_most(7), leadership=9, modifier=-2),
    Worked("Morale", {1: F(4, 6)}, holds(7, 3), leadership=7, models_lost=3),
    Worked("Morale", {1: F(1, 6)}, holds(7, 9), leadership=7, models_lost=9),
    Worked(
        "Morale",
        {1: rerolled(F(2, 6))},
        twice(holds(5, 3)),
        leadership=7,
        models_lost=3,
        modifier=-2,
        reroll=True,
    ),
    Worked("Morale", {1: 1}, always(1), leadership=2, models_lost=9, fearless=True),
    Worked("Stubborn", {1: F(4, 6)}, holds(7, 3), leadership=7, models_lost=3, modifier=-2),
    Worked("Stubborn", {1: F(5, 6)}, holds(8, 3), leadership=7, models_lost=3, modifier=1),
    # One of five flees, and four of eight is not below half.
    Worked(
        "Combat Attrition",
        {0: F(4, 6), 1: F(2, 6) * F(5, 6) ** 4, 5: F(2, 6) * F(1, 6) ** 4},
        fleeing(7, 3, others=4, flee_on=1),
        leadership=7,
        models_lost=3,
        models_left=5,
    ),
    Worked(
        "Combat Attrition",
        {1: F(2, 6) * F(4, 6) ** 4},
        fleeing(7, 3, others=4, flee_on=2),
        leadership=7,
        models_lost=3,
        models_left=5,
        starting_strength=9,
    ),
    Worked("Battle-shock", {1: F(36 - 10, 36)}, lambda die: two(die) >= 6, leadership="6+"),
    Worked(
        "Desperate Escape Tests",
        {2: F(2, 6) ** 2},
        lambda die: (die(6) <= 2) + (die(6) <= 2),
        models=2,
    ),
    Worked("Leadership test", {1: F(26, 36)}, at_most(8), leadership=8),
    Worked(
        "Leadership test",
        {1: F(36 - 15, 36)},
        lambda die: two(die) + 1 >= 8,
        leadership=8,
        modifier=1,
        roll_high=True,
    ),
    Worked("Pinning", {1: F(15, 36)}, at_most(6), leadership=8, modifier=-2),
    Worked("Pinning", {1: F(26, 36)}, at_most(8), leadership=8, modifier=-2, stubborn=True),
    Worked("Pinning", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Pinning", {1: 1}, always(1), leadership=2, fearless=True),
    Worked("Fear", {1: rerolled(F(21, 36))}, twice(at_most(7)), leadership=7, reroll=True),
    Worked("Fear", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Fear", {1: 1}, always(1), leadership=2, know_no_fear=True),
    Worked("Regroup", {1: F(30, 36)}, at_most(9), leadership=9),
    Worked("Regroup", {1: F(10, 36)}, lambda die: two(die) >= 9, leadership=9, roll_high=True),
    Worked("Regroup", {1: F(1, 36)}, at_most(2), leadership=9, below_quarter=True),
    Worked("Regroup", {1: 1}, always(1), leadership=2, know_no_fear=True),
    Worked(
        "Soulfright",
        {0: F(26, 36), 1: F(4, 36), 4: F(1, 36)},
        lambda die: max(0, two(die) - 8),
        leadership=8,
    ),
    Worked(
        "Soulfright",
        {3: F(1, 36) * F(4, 6) ** 3},
        lambda die: each(die, max(0, 5 - two(die)), unfelt_on_5),
        leadership=5,
        roll_high=True,
        feel_no_pain=5,
    ),
    Worked("Soulfright", {0: 1}, always(0), leadership=2, fearless=True),
    Worked("Fearless", {1: 1}, always(1)),
    Worked("And They Shall Know No Fear", {1: 1}, always(1)),
    Worked("Characteristic test", {1: F(5, 6)}, initiative(9), characteristic=9),
    Worked("Characteristic test", {1: 1}, always(1), characteristic=6, six_fails=False),
    Worked("Initiative test", {1: F(4, 6)}, initiative(4), initiative=4),
    Worked("Blind", {1: rerolled(F(2, 6))}, twice(initiative(2)), initiative=2, reroll=True),
    Worked("Glorious Intervention", {1: F(5, 6)}, initiative(6), initiative=6),
]


def fleet_charge(die):
    """Needs 9: the higher die is kept if it is a 4 or more."""
    first, second = die(6), die(6)
    kept = max(first, second)
    return first + second >= 9 or (kept if kept >= 4 else die(6)) + die(6) >= 9


def scatter(hit_faces, dice, less):
    return lambda die: 0 if die(6) <= hit_faces else max(0, sum(die(6) for _ in range(dice)) - less)


def best_of_three(die):
    return max(die(6), die(6), die(6))


MOVEMENT = [
    Worked("Charge", {1: F(21, 36)}, lambda die: two(die) >= 7, distance=7),
    Worked(
        "Charge", {1: F(10, 36)}, lambda die: two(die) - 2 >= 7, distance=7, difficult_terrain=True
    ),
    # Of the 26 failures, the higher die is a 6 in 4, a 5 in 6, a 4 in 7, and lower in 9.
    Worked(
        "Fleet",
        {1: (10 + 4 * F(4, 6) + 6 * F(3, 6) + 7 * F(2, 6) + 9 * F(10, 36)) / 36},
        fleet_charge,
        distance=9,
    ),
    Worked("Run", {6: F(11, 36)}, lambda die: max(die(6), die(6)), crusader=True),
    Worked(
        "Run",
        {1: F(3, 6) * F(1, 6)},
        lambda die: face if (face := die(6)) > 3 else die(6),
        fleet=True,
    ),
    Worked(
        "Sweeping Advance",
        {1: F(21, 36)},
        lambda die: die(6) >= die(6),
        initiative=4,
        enemy_initiative=4,
    ),
    Worked(
        "Crusader",
        {1: F(26 + 30 + 33, 3 * 36)},
        lambda die: die(6) + die(3) >= die(6),
        initiative=4,
        enemy_initiative=4,
    ),
    Worked("Consolidate", {6: F(1, 6)}, lambda die: die(6)),
    Worked("Difficult Terrain", {6: F(11, 36)}, lambda die: max(die(6), die(6))),
    Worked(
        "Difficult Terrain",
        {2: F(1, 216), 12: F(216 - 125, 216)},
        lambda die: 2 * best_of_three(die),
        super_heavy_walker=True,
    ),
    Worked("Move Through Cover", {6: F(216 - 125, 216)}, best_of_three),
    Worked(
        "Hit & Run",
        {0: F(1, 6), 18: F(5, 6) * F(1, 216)},
        lambda die: two(die) + die(6) if initiative(7)(die) else 0,
        initiative=7,
    ),
    Worked("Hit & Run", {0: 0}, lambda die: two(die) + die(6), initiative=7, six_fails=False),
    Worked("Deep Strike", {0: F(2, 6), 7: F(4, 6) * F(6, 36)}, scatter(2, 2, 0)),
    Worked(
        "Deep Strike",
        {1: F(3, 6) + F(3, 6) * F(6, 36)},
        lambda die: scatter(3, 2, 0)(die) <= 4,
        distance=4,
        hit_faces=3,
    ),
    Worked(
        "Deep Strike Mishap",
        {1: F(1, 6), 2: F(2, 6), 4: F(3, 6)},
        lambda die: (1, 2, 2, 4, 4, 4)[die(6) - 1],
    ),
    Worked("Outflank", {1: F(4, 6)}, lambda die: die(6) not in (3, 4)),
    Worked("Acute Senses", {1: rerolled(F(4, 6))}, twice(lambda die: die(6) not in (3, 4))),
    Worked("Night Fighting", {1: F(3, 6)}, lambda die: die(6) >= 4),
    Worked("Scatter", {0: F(2, 6) + F(4, 6) * F(6, 36)}, scatter(2, 2, 4), skill="3+"),
    Worked("Scatter", {0: F(2, 6), 12: F(4, 6) * F(1, 36)}, scatter(2, 2, 0)),
    Worked("Scatter", {0: F(3, 6)}, scatter(0, 1, 3), skill=4, missile_lock=True, hit_faces=0),
]


def manifests(cost, deny_bonus):
    return lambda die: (total := two(die)) >= cost and two(die) + deny_bonus <= total


def perils(passes, wounds):
    def play(die):
        face = die(6)
        if face == 1:
            return 1 if passes(die) else wounds
        return 1 if face <= 4 or not passes(die) else 0

    return play


def dragged(passes, one_hit):
    return lambda die: each(die, die(6), one_hit) if die(6) == 1 and not passes(die) else 0


def nine_or_more(die):
    return two(die) >= 9


PSYCHIC = [
    # Only a double 6 reaches 13 with +1, and nothing beats it.
    Worked("Psyker", {1: F(1, 36)}, lambda die: two(die) == 12, cost=13, modifier=1),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(3, 36) * F(1, 6) * F(3, 6) ** 6},
        dragged(at_most(10), hit(4)),
        leadership=10,
        toughness=6,
    ),
    Worked("Psychic test", {1: F(21, 36)}, lambda die: two(die) >= 7, cost=7),
    Worked("Psychic test", {1: F(15, 36)}, lambda die: two(die) - 1 >= 7, cost="7+", modifier=-1),
    Worked("Force", {1: F(5, 6)}, lambda die: two(die) >= 5),
    # For each total from 5 to 12, its throws times the throws that do not beat it.
    Worked(
        "Force",
        {1: F(4 * 10 + 5 * 15 + 6 * 21 + 5 * 26 + 4 * 30 + 3 * 33 + 2 * 35 + 36, 36 * 36)},
        manifests(5, 0),
        deny=True,
    ),
    Worked("Psyker", {1: F(2 * 35 + 36, 36 * 36)}, manifests(11, 0), cost=11),
    Worked(
        "Psyker",
        {1: F(2 * 26 + 30, 36 * 36)},
        manifests(11, 3),
        cost=11,
        enemy_mastery_level=2,
        adamantium_will=True,
    ),
    Worked("Deny the Witch", {1: F(15, 36)}, lambda die: two(die) > 7, total=7),
    Worked("Deny the Witch", {1: F(21, 36)}, lambda die: two(die) > 6, total=7, mastery_level=1),
    Worked("Deny the Witch", {1: F(26, 36)}, lambda die: two(die) > 5, total=7, mastery_level=2),
    Worked("Adamantium Will", {1: F(21, 36)}, lambda die: two(die) + 1 > 7, total=7),
    Worked("Risk of Perils", {1: F(2, 36)}, lambda die: (die(6), die(6)) in ((1, 1), (6, 6))),
    Worked(
        "Perils of the Warp",
        {0: F(2, 6) * F(26, 36), 3: F(1, 6) * F(10, 36)},
        perils(at_most(8), 3),
        leadership=8,
        wounds=3,
    ),
    Worked(
        "Psy-Shock",
        {0: F(2, 6) * F(10, 36), 2: F(1, 6) * F(26, 36)},
        perils(nine_or_more, 2),
        leadership=9,
        wounds=2,
        roll_high=True,
    ),
    Worked("Psychic Pilot", {12: F(1, 6) * F(3, 36)}, perils(at_most(10), 12), wounds=12),
    Worked(
        "Brotherhood of Psykers/Sorcerers",
        {1: F(1, 5) * (1 - F(2, 6) * F(10, 36))},
        lambda die: die(5) == 1 and perils(nine_or_more, 1)(die),
        leadership=9,
        models=5,
        roll_high=True,
    ),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(10, 36) * F(1, 6) * F(4, 6) ** 6},
        dragged(at_most(8), hit(3)),
        leadership=8,
        toughness=4,
        save=2,
    ),
    Worked(
        "Dragged into the Warp",
        {6: F(1, 6) * F(26, 36) * F(1, 6) * (F(4, 6) * F(2, 6)) ** 6},
        dragged(nine_or_more, hit(3, 3)),
        leadership=9,
        toughness=4,
        save=2,
        old_ap=False,
        roll_high=True,
    ),
]


def blaze(turns, one_hit):
    def play(die):
        wounds = 0
        for _ in range(turns):
            if die.settled("goes out", lambda d: d(6) <= 3):
                break
            wounds += each(die, die(3), one_hit)
        return wounds

    return play


def d3_on(faces):
    return lambda die: die(3) if die(6) <= faces else 0


def hits_of_a_d6(one_hit):
    return lambda die: each(die, die(6), one_hit)


def drift(die):
    first, second = die(6), die(6)
    return 0 if first == second else first + second


DAMAGE = [
    *(
        Worked("Hazardous", {3: F(1, 6) * F(1, 3)}, d3_on(1), **{bearer: True})
        for bearer in ("character", "monster")
    ),
    *(
        Worked(
            "No Escape",
            {6: F(1, 6) * (F(3, 6) * F(needs - 1, 6)) ** 6},
            hits_of_a_d6(hit(4, needs)),
            strength=4,
            toughness=4,
            save=4,
            ap=ap,
        )
        for ap, needs in (("-", 4), (-2, 6), (-3, 7), (-4, 7))
    ),
    Worked(
        "Dangerous Terrain",
        {1: F(1, 6) * F(2, 6)},
        lambda die: die(6) == 1 and die(6) < 3,
        save=3,
        invulnerable=5,
    ),
    Worked("Dangerous Terrain", {0: 1}, always(0), move_through_cover=True),
    Worked("Lingering Death", {2: F(1, 36)}, lambda die: (die(6) == 1) + (die(6) == 1), models=2),
    Worked(
        "Hazardous",
        {0: F(25, 36), 2: F(1, 36)},
        lambda die: (die(6) == 1) + (die(6) == 1),
        weapons=2,
        feel_no_pain=5,
    ),
    Worked(
        "Hazardous",
        {6: (F(1, 6) * F(1, 3) * F(4, 6) ** 3) ** 2},
        lambda die: each(die, d3_on(1)(die) + d3_on(1)(die), unfelt_on_5),
        weapons=2,
        vehicle=True,
        feel_no_pain=5,
    ),
    Worked(
        "Soul Blaze",
        {6: (F(3, 6) * F(1, 3) * (F(3, 6) * F(3, 6)) ** 3) ** 2},
        blaze(2, hit(4, 4)),
        toughness=4,
        save=3,
        turns=2,
    ),
    # Unlike in 7th edition, Strength 4 wounds Toughness 7 on a 5, and anything on a 6.
    Worked("Soul Blaze", {3: F(1, 6) * F(2, 6) ** 3}, blaze(1, hit(5)), toughness=7, save=6),
    Worked("Soul Blaze", {3: F(1, 6) * F(1, 6) ** 3}, blaze(1, hit(6)), toughness=8),
    Worked(
        "Soul Blaze", {3: F(1, 6) * F(5, 6) ** 3}, blaze(1, hit(2)), toughness=2, feel_no_pain=5
    ),
    Worked(
        "Soul Blaze",
        {3: F(1, 6) * (F(5, 6) * F(4, 6)) ** 3},
        blaze(1, hit(2, 5)),
        toughness=2,
        feel_no_pain=5,
        instant_death=False,
    ),
    Worked(
        "No Escape",
        {6: F(1, 6) * (F(4, 6) * F(3, 6)) ** 6},
        hits_of_a_d6(hit(3, 4)),
        strength=5,
        toughness=4,
        ap=-2,
        save=3,
        invulnerable=4,
    ),
    Worked(
        "Vortex",
        {0: F(1, 6), 2: F(5, 6) ** 2},
        lambda die: next((turn for turn in range(2) if not drift(die)), 2),
        turns=2,
    ),
    Worked("Vortex drift", {0: F(6, 36), 2: 0, 6: F(4, 36), 7: F(6, 36)}, drift),
    Worked("Warp Mutation", {1: F(5, 6)}, lambda die: die(6) >= 2),
    Worked("It Will Not Die", {1: F(2, 6)}, lambda die: die(6) >= 5),
]


def table(on_1, on_2_to_5, on_6):
    return lambda die: {1: on_1, 6: on_6}.get(die(6), on_2_to_5)(die)


def ram(dice, wounds):
    return lambda die: hit(4, 3)(die) and min(wounds, sum(die(6) for _ in range(dice)))


def thunderblitz(light, heavy):
    return table(always(0), hits_of_a_d6(light), lambda die: each(die, two(die), heavy))


def stomps(count, models, wounds, lost_to_a_hit):
    one = table(always(0), lambda die: each(die, models, lost_to_a_hit), always(models * wounds))
    return lambda die: each(die, count or die(3), one)


def death_blast(titanic):
    def play(die):
        face = die(6)
        return die(6) + 3 if face == 1 else die(6) + 6 if face < titanic else two(die) + 6

    return play


HULL = {"strength": 8, "toughness": 8, "save": 3, "wounds": 10}
VEHICLES = [
    Worked("Death or Glory", {1: F(3, 6) * F(2, 6)}, hit(4, 3), **HULL),
    *(
        Worked(
            "Thunderblitz",
            {12: F(1, 6) * F(1, 36) * F(7 - heavy, 6) ** 12},
            thunderblitz(hit(light), hit(heavy)),
            toughness=toughness,
        )
        for toughness, light, heavy in ((6, 4, 3), (10, 5, 4))
    ),
    Worked(
        "Stomp attack",
        {1: F(4, 6) * F(3, 6), 2: F(1, 6)},
        stomps(1, 1, 2, hit(4)),
        models=1,
        wounds=2,
        toughness=6,
        stomps=1,
    ),
    Worked("Transport", {2: F(1, 36)}, lambda die: (die(6) == 1) + (die(6) == 1), models=2),
    Worked("Transport", {1: F(3, 6)}, lambda die: die(6) <= 3, zooming=True),
    Worked(
        "Transport",
        {0: F(3, 6) ** 2, 6: (F(3, 6) * F(1, 3)) ** 2},
        lambda die: d3_on(3)(die) + d3_on(3)(die),
        models=2,
        super_heavy=True,
    ),
    Worked("Tank Shock", {1: F(5, 6)}, holds(7, 2), leadership=7, models_lost=2),
    Worked("Tank Shock", {0: 1}, always(0), leadership=10, falling_back=True),
    Worked(
        "Death or Glory",
        {3: F(3, 6) * F(1, 3)},
        lambda die: hit(4)(die) and die(3),
        **HULL,
        ap=-4,
        damage="D3",
    ),
    Worked("Ram", {6: F(3, 6) * F(2, 6) * F(1, 6)}, ram(1, 10), **HULL),
    Worked(
        "Ram",
        {10: F(1, 6) + F(4, 6) * F(3, 6) * F(2, 6) * F(6, 36)},
        table(ram(1, 10), ram(2, 10), always(10)),
        **HULL,
        thunderblitz=True,
    ),
    # Strength 10 is Instant Death to Toughness 4, and denies Feel No Pain.
    Worked(
        "Thunderblitz",
        {12: F(1, 6) * F(1, 36) * (F(5, 6) * F(5, 6)) ** 12},
        thunderblitz(hit(3, 4, 5), hit(2, 6)),
        toughness=4,
        save=2,
        feel_no_pain=5,
    ),
    Worked(
        "Thunderblitz",
        {12: F(1, 6) * F(1, 36) * (F(5, 6) * F(3, 6)) ** 12},
        thunderblitz(hit(3, 6), hit(2, 4)),
        toughness=4,
        save=2,
        old_ap=False,
    ),
    Worked("Stomp", {1: F(1, 6), 2: F(4, 6), 6: F(1, 6)}, table(*map(always, (1, 2, 6)))),
    Worked(
        "Stomp attack",
        {12: F(1, 3) * F(1, 6) ** 3},
        stomps(None, 2, 2, hit(3, 5)),
        models=2,
        wounds=2,
        toughness=4,
        save=3,
    ),
    Worked(
        "Stomp attack",
        {3: F(1, 6) + F(4, 6) * F(5, 6)},
        stomps(1, 1, 3, lambda die: 3 * hit(2)(die)),
        models=1,
        wounds=3,
        toughness=3,
        stomps=1,
    ),
    Worked("Catastrophic Damage", {4: F(1, 36), 18: F(3, 6) * F(1, 36)}, death_blast(4)),
    Worked("Catastrophic Damage", {18: F(4, 6) * F(1, 36)}, death_blast(3), titanic="3+"),
    Worked("Invincible Behemoth", {1: F(1, 3), 3: F(1, 3)}, lambda die: die(3)),
]

WORKED = MORALE + MOVEMENT + PSYCHIC + DAMAGE + VEHICLES


@pytest.mark.parametrize("worked", WORKED, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)


def test_every_roll_is_worked_and_has_its_own_name():
    check_coverage(rolls, WORKED)


def test_each_value_has_its_range_and_its_usual_setting():
    counts = ("kills", "models", "models_left", "weapons", "wounds")
    values = {
        **dict.fromkeys(counts, COUNT),
        **dict.fromkeys(("instant_death", "old_ap", "six_fails"), ON),
        **dict.fromkeys(("strength", "toughness"), Value(1, 40)),
        **dict.fromkeys(("characteristic", "initiative"), Value(0, 20)),
        "enemy_initiative": Value(1, 20),
        ("Sweeping Advance", "initiative"): Value(1, 20),
        ("Crusader", "initiative"): Value(1, 20),
        "leadership": Value(1, 10),
        ("Battle-shock", "leadership"): Value(2, 12),
        "models_lost": Value(0, 100, 0),
        "starting_strength": Value(1, 200),
        "wounds_lost": Value(1, 100, 100),
        "ap": Value(-6, 0, 0),
        "skill": SAVE,
        "cost": Value(2, 24),
        "total": Value(1, 24),
        # The caster is of Level 1, and whoever denies is no Psyker.
        "mastery_level": BONUS,
        "enemy_mastery_level": Value(0, 10, 1),
        ("Psyker", "mastery_level"): Value(0, 10, 1),
        ("Psyker", "enemy_mastery_level"): BONUS,
        "needs": Value(2, 6, 5),
        "stomps": Value(1, 3),
        "titanic": Value(2, 6, 4),
    }
    check_rolls("hybrid", values)


def test_odd_values_give_a_result_or_an_input_error():
    check_odd_values(rolls, WORKED)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("Morale", {"leadership": 7}, "models_lost: is missing"),
        ("Ram", HULL | {"ap": 2}, "ap: should be from -6 to 0"),
        ("Scatter", {"skill": 1}, r"skill: should be a roll from 2\+ to 6\+"),
        (
            "Combat Attrition",
            {"leadership": 7, "models_lost": 3, "models_left": 5, "starting_strength": 7},
            "starting_strength: should be at least 8",
        ),
    ],
)
def test_bad_values_are_explained(name, values, message):
    with pytest.raises(InputError, match=message):
        roll(rolls, name, **values)


@needs_shared
def test_every_roll_of_the_sheet_can_be_listed():
    names = [name for row in sheet_rolls("hybrid") for name in row.split(", ")]
    assert len(names) == 24
    for name in [*names, "It Will Not Die (5+)", "Tank"]:
        assert GAME.rulebook.read(name.replace("(N)", "(2)")).rule.kind == "roll"
