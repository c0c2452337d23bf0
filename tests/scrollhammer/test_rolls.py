"""Every dice procedure of Scrollhammer, worked by hand and played a die at a time."""

from fractions import Fraction as F

import pytest

from declared_values import BONUS, COUNT, ON, SAVE, Value, check_rolls
from mathhammer.errors import InputError
from mathhammer_rules.scrollhammer import rolls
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
    rulebook,
    sheet_rolls,
    twice,
    two,
)


def reaction(leadership, failure):
    return lambda die: 0 if two(die) <= leadership else failure


def no_retreat(lost_by, passes_on, *saved_on):
    def unsaved(die):
        return all(die(6) < needs for needs in saved_on)

    def play(die):
        spared = die(3) if die(6) <= passes_on else 0
        return each(die, max(0, lost_by - spared), unsaved)

    return play


MORALE = [
    Worked("Leadership test", {1: F(26, 36)}, at_most(8), leadership=8),
    Worked("Leadership test", {1: F(33, 36)}, at_most(10), leadership=9, modifier=3),
    Worked("Split Fire", {1: F(21, 36)}, at_most(7), leadership=7),
    Worked("Counter-Attack", {1: F(30, 36)}, at_most(9), leadership=9),
    Worked("Stand and Shoot", {1: F(15, 36)}, at_most(6), leadership=7, modifier=-1),
    Worked("Tongue", {1: rerolled(F(26, 36))}, twice(at_most(8)), leadership=8, reroll=True),
    Worked("Tongue", {1: 1}, always(1), leadership=2, dragonborn=True),
    Worked("Morale", {1: F(15, 36)}, at_most(6), leadership=8, modifier=-2),
    Worked("Morale", {1: F(1, 36)}, at_most(2), leadership=8, modifier=-9),
    Worked("Morale", {0: 1}, at_most(-1), leadership=8, modifier=-9, double_one=False),
    Worked("Morale", {1: 1}, always(1), leadership=2, fearless=True),
    Worked("Pinning", {1: F(1, 36)}, at_most(2), leadership=4, modifier=-3),
    Worked("Stubborn", {1: F(26, 36)}, at_most(8), leadership=8, modifier=-4),
    Worked("Regroup", {1: F(26, 36)}, at_most(8), leadership=8),
    Worked("Regroup", {1: F(1, 36)}, at_most(2), leadership=8, below_half=True),
    Worked("Regroup", {1: 1}, always(1), leadership=8, below_half=True, fearless=True),
    Worked("Independent Character", {1: F(30, 36)}, at_most(9), leadership=9),
    Worked("Fear", {1: F(21, 36)}, at_most(7), leadership=7),
    Worked("Fear", {1: 1}, always(1), leadership=2, immune=True),
    Worked("Terror", {1: F(15, 36)}, at_most(6), leadership=6),
    Worked("Fear reaction", {0: F(21, 36), 1: F(15, 36)}, reaction(7, 1), leadership=7),
    Worked("Fear reaction", {2: F(15, 36)}, reaction(7, 2), leadership=7, outnumbered=True),
    Worked("Fear reaction", {2: F(15, 36)}, reaction(7, 2), leadership=7, terror=True),
    Worked("Fear reaction", {1: F(15, 36)}, reaction(7, 1), leadership=7, terror=True, hatred=True),
    Worked(
        "Fear reaction", {0: F(21, 36)}, reaction(7, 1), leadership=7, modifier=-2, stubborn=True
    ),
    Worked("Fear reaction", {0: 1}, always(0), leadership=2, terror=True, immune=True),
    Worked("Fearless", {1: 1}, always(1)),
    Worked(
        "No Retreat",
        {0: F(4, 6) * F(2, 3), 1: F(4, 6) * F(1, 3), 2: F(2, 6)},
        no_retreat(2, 4),
        lost_by=2,
        initiative=4,
    ),
    Worked("No Retreat", {4: F(1, 6)}, no_retreat(4, 5), lost_by=4, initiative=8),
    Worked("No Retreat", {4: 0}, no_retreat(4, 6), lost_by=4, initiative=8, six_fails=False),
    Worked(
        "No Retreat",
        {2: (F(3, 6) * F(4, 6) * F(5, 6)) ** 2},
        no_retreat(2, 0, 4, 5, 6),
        lost_by=2,
        save=4,
        ward=5,
        feel_no_pain=6,
    ),
    Worked(
        "No Retreat", {1: F(3, 6)}, no_retreat(1, 0, 4), lost_by=1, save=5, ward=4, one_save=True
    ),
    Worked("Characteristic test", {0: 1}, always(0), characteristic=0),
    Worked("Initiative test", {1: F(3, 6)}, lambda die: die(6) <= 3, initiative=3),
]


def chase(die):
    gap = 8 + die(6)
    return two(die) >= gap or two(die) >= gap


def scatter(hit_faces, skill):
    return lambda die: 0 if die(6) <= hit_faces else max(0, two(die) - skill)


MOVEMENT = [
    Worked("Charge", {7: F(6, 36)}, two),
    Worked("Charge", {1: F(15, 36)}, lambda die: two(die) >= 7.5, distance=7.5),
    # The gap becomes 9, 10, 11 or 12, or is out of reach.
    Worked(
        "Charge",
        {1: F(10 + 6 + 3 + 1, 6 * 36)},
        lambda die: two(die) >= 8 + die(6),
        distance=8,
        flees=True,
    ),
    Worked("Flee", {6: F(1, 6)}, lambda die: die(6)),
    Worked("Fleet of Foot", {1: rerolled(F(10, 36))}, twice(lambda d: two(d) >= 9), distance=9),
    Worked(
        "Fleet of Foot",
        {1: sum(rerolled(F(throws, 36)) for throws in (10, 6, 3, 1)) / 6},
        chase,
        distance=8,
        flees=True,
    ),
    Worked("Fleet move", {7: F(1, 3), 9: F(1, 3)}, lambda die: 6 + die(3), move=6),
    Worked("Difficult Terrain", {6: F(11, 36)}, lambda die: max(die(6), die(6))),
    Worked("Difficult Terrain", {3: F(5, 9)}, lambda die: max(die(3), die(3)), marching=True),
    Worked("Move Through Cover", {6: F(91, 216)}, lambda die: max(die(6), die(6), die(6))),
    Worked("Move Through Cover", {3: F(19, 27)}, lambda d: max(d(3), d(3), d(3)), marching=True),
    Worked(
        "Sweeping Advance",
        {1: F(26, 36)},
        lambda die: 4 + die(6) >= 3 + die(6),
        initiative=4,
        enemy_initiative=3,
    ),
    Worked(
        "Sweeping Advance",
        {1: F(21, 36)},
        lambda die: 4 + die(6) > 3 + die(6),
        initiative=4,
        enemy_initiative=3,
        ties_caught=False,
    ),
    Worked("Sweeping Advance", {1: 1}, always(1), initiative=1, enemy_initiative=0),
    Worked(
        "Hit & Run",
        {0: F(3, 6), 3: F(3, 6) * F(1, 216)},
        lambda die: two(die) + die(6) if die(6) <= 3 else 0,
        initiative=3,
    ),
    Worked("Consolidate", {1: F(1, 6)}, lambda die: die(6)),
    Worked("Deep Strike", {0: F(2, 6), 12: F(4, 6) * F(1, 36)}, scatter(2, 0)),
    Worked(
        "Deep Strike Mishap",
        {1: F(1, 6), 2: F(2, 6), 4: F(3, 6)},
        lambda die: (1, 2, 2, 4, 4, 4)[die(6) - 1],
    ),
    Worked("Outflank", {1: F(4, 6)}, lambda die: die(6) not in (3, 4)),
    Worked("Acute Senses", {1: rerolled(F(4, 6))}, twice(lambda die: die(6) not in (3, 4))),
    Worked("Scatter", {0: F(2, 6) + F(4, 6) * F(3, 36)}, scatter(2, 3), skill=3),
    Worked("Scatter", {0: 0, 7: F(6, 36)}, scatter(0, 0), hit_faces=0),
]


def regenerate(die):
    lost = 2
    for _ in range(2):
        lost -= sum(die(6) >= 5 for _ in range(lost))
    return 2 - lost


MAGIC = [
    Worked("Casting", {1: F(3, 6)}, lambda die: die(6) + 1 >= 5, dice=1, cost=5, modifier=1),
    Worked("Casting", {1: F(7, 12)}, lambda die: two(die) >= 7, dice=2, cost=7),
    Worked("Casting", {1: F(1 + 3, 216)}, lambda d: two(d) + d(6) >= 17, dice=3, cost="17+"),
    Worked(
        "Casting",
        {1: F(3 + 1, 8)},
        lambda die: sum(die(6) >= 4 for _ in range(3)) >= 2,
        dice=3,
        cost=2,
        beta=True,
    ),
    Worked("Ward spell", {1: F(5, 12)}, lambda die: die(6) > die(6), magicka=3, enemy_magicka=3),
    Worked("Ward spell", {1: F(26, 36)}, lambda d: 2 + d(6) > d(6), magicka=5, enemy_magicka=3),
    Worked("Highborn", {3 + 1: 1}, always(4), magicka=3),
    Worked("Highborn", {4 + 2: 1}, always(6), magicka=4),
    Worked("Magicka Drain", {5 - 3: 1}, always(2), magicka=5, drain=3),
    Worked("Magicka Drain", {3: 1}, always(3), magicka=5, drain=3, unspent=3),
    Worked("Magicka Drain", {5 - 1: 1}, always(4), magicka=5, drain=3, unspent=7),
    Worked("Magicka Drain", {0: 1}, always(0), magicka=0, drain=3),
    Worked("Magicka Drain", {0: 1}, always(0), magicka=5, unspent=5, total=True),
    Worked(
        "Absorb Magicka",
        {0: F(4, 6) ** 2, 4: F(2, 6) ** 2},
        lambda die: 2 * (die(6) >= 5) + 2 * (die(6) >= 5),
        needs="5+",
        drain=2,
        hits=2,
    ),
    Worked(
        "Absorb Health",
        {1: 1 - F(4, 6) ** 3},
        lambda die: any(die(6) >= 5 for _ in range(3)),
        needs=5,
        wounds=3,
    ),
    Worked("Regeneration", {2: F(1, 36)}, lambda d: (d(6) == 6) + (d(6) == 6), wounds_lost=2),
    Worked(
        "Regeneration",
        {0: F(4, 6) ** 4, 2: rerolled(F(2, 6)) ** 2},
        regenerate,
        wounds_lost=2,
        needs=5,
        turns=2,
    ),
]

WORKED = MORALE + MOVEMENT + MAGIC


@pytest.mark.parametrize("worked", WORKED, ids=repr)
def test_a_roll_has_the_chances_worked_by_hand_and_played(worked):
    worked.check(rolls)


def test_every_roll_is_worked_and_has_its_own_name():
    check_coverage(rolls, WORKED)


def test_each_value_has_its_range_and_its_usual_setting():
    values = {
        **dict.fromkeys(("dice", "drain", "hits", "lost_by", "wounds", "wounds_lost"), COUNT),
        **dict.fromkeys(("double_one", "six_fails", "ties_caught"), ON),
        **dict.fromkeys(("magicka", "enemy_magicka", "unspent", "move"), Value(0, 100, 0)),
        **dict.fromkeys(("initiative", "enemy_initiative"), Value(0, 10)),
        ("Initiative test", "initiative"): Value(0, 20),
        ("Hit & Run", "initiative"): Value(0, 20),
        "characteristic": Value(0, 20),
        "leadership": Value(1, 10),
        "cost": Value(1, 6 * 100),  # all that the most dice can show
        "needs": Value(2, 6, 6),
        "skill": BONUS,
        "ward": SAVE,
    }
    check_rolls("scrollhammer", values)


def test_odd_values_give_a_result_or_an_input_error():
    check_odd_values(rolls, WORKED)


def test_a_fleeing_target_needs_a_distance():
    with pytest.raises(InputError, match="flees: needs `distance`"):
        roll(rolls, "Charge", flees=True)


@pytest.mark.parametrize(
    ("printed", "understood", "procedure"),
    [
        ("Absorb Health(4+)", "Absorb Health (4+)", "Absorb Health"),
        ("Absorb Magicka(2 on an 4+)", "Absorb Magicka (2 on 4+)", "Absorb Magicka"),
        ("Absorb Magicka (d3 on a 6)", "Absorb Magicka (D3 on 6+)", "Absorb Magicka"),
        ("Magicka Drain(d3)", "Magicka Drain (D3)", "Magicka Drain"),
        ("Magicka Drain(total)", "Magicka Drain (total)", "Magicka Drain"),
        ("Regeneration", "Regeneration", "Regeneration"),
        ("Regeneration(4+)", "Regeneration (4+)", "Regeneration"),
        ("Highborn (Altmer)", "Highborn", "Highborn"),
        ("Ward", "Ward (spell)", "Ward spell"),
        ("Fleet of Hoof", "Fleet of Foot", "Fleet of Foot"),
    ],
)
def test_a_listed_roll_is_read_and_said_to_be_left_out(printed, understood, procedure):
    listed = rulebook(rolls).read(printed)
    assert listed.text == understood
    assert [clause.value.split(" is a roll")[0] for clause in listed.clauses] == [procedure]


def test_a_ward_save_is_not_taken_for_the_spell():
    with pytest.raises(InputError, match="unknown rule"):
        rulebook(rolls).read("Ward 4")


@needs_shared
def test_every_roll_of_the_sheet_can_be_listed():
    names = sheet_rolls("scrollhammer")
    assert len(names) == 20
    for name in names:
        printed = name.replace(" (of Claw, of Hoof)", "").replace("X / total", "2")
        assert rulebook(rolls).read(printed.replace("X", "4").replace("Y", "1")).rule.kind == "roll"
