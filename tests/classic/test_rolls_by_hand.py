"""Every dice procedure of Heresy 2nd edition and 7th edition, against a value worked by hand.

Of 36 throws of 2D6, those at most 2, 3, ... 12 number 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36.
"""

from fractions import Fraction as F

import pytest

from mathhammer.errors import InputError, TooLargeError
from mathhammer.probability.distribution import Distribution
from mathhammer.text import name_key
from mathhammer_rules.horus_heresy_2 import rolls as heresy
from mathhammer_rules.wh40k_7 import rolls as seventh

GAMES = {"heresy": heresy.PROCEDURES, "seventh": seventh.PROCEDURES}


def roll(game, name, **values):
    (procedure,) = [procedure for procedure in GAMES[game] if procedure.names[0] == name]
    return Distribution(procedure(values))


def rerolled(chance):
    return chance + (1 - chance) * chance


# Each row: the procedure, its values, and the chances of some outcomes.
SHARED = [
    ("Characteristic test", {"characteristic": 4}, {1: F(4, 6)}),
    ("Characteristic test", {"characteristic": 9}, {1: F(5, 6)}),
    ("Characteristic test", {"characteristic": 1, "reroll": "yes"}, {1: rerolled(F(1, 6))}),
    ("Blind", {"initiative": 2}, {1: F(2, 6)}),
    ("Leadership test", {"leadership": 8}, {1: F(13, 18)}),
    ("Leadership test", {"leadership": 8, "reroll": True}, {1: rerolled(F(26, 36))}),
    ("Leadership test", {"leadership": 8, "modifier": -7}, {0: 1}),
    ("Morale", {"leadership": 8, "modifier": -2}, {1: F(15, 36)}),
    ("Morale", {"leadership": 8, "modifier": -12}, {1: F(1, 36)}),
    ("Morale", {"leadership": 8, "modifier": 1, "stubborn": True}, {1: F(30, 36)}),
    ("Morale", {"leadership": 2, "fearless": True}, {1: 1}),
    ("Pinning", {"leadership": 7}, {1: F(21, 36)}),
    ("Pinning", {"leadership": 7, "modifier": -6}, {0: 1}),
    ("Pinning", {"leadership": 7, "modifier": -6, "stubborn": True}, {1: F(21, 36)}),
    ("Pinning", {"leadership": 2, "fearless": True}, {1: 1}),
    ("Regroup", {"leadership": 9, "modifier": -1}, {1: F(26, 36)}),
    ("Regroup", {"leadership": 2, "fearless": True}, {1: 1}),
    ("Stubborn", {"leadership": 9, "modifier": -4}, {1: F(30, 36)}),
    ("Fearless", {}, {1: 1}),
    ("Fall Back", {}, {7: F(6, 36), 12: F(1, 36)}),
    ("Fall Back", {"fast": True}, {4: F(3, 216), 18: F(1, 216)}),
    ("Reserves", {}, {2: F(4, 6), 3: F(2, 6) * F(4, 6), 4: F(2, 6) ** 2}),
    ("Reserves", {"turn": 1}, {0: 1}),
    ("Reserves", {"turn": 3, "reroll": True}, {0: F(2, 6) ** 4}),
    ("Reserves", {"turn": 2, "modifier": 5}, {1: F(5, 6)}),
    ("Reserves", {"turn": 2, "modifier": -5}, {1: F(1, 6)}),
    ("Reserves", {"turn": 4, "modifier": -5}, {1: 1}),
    ("Seize the Initiative", {}, {1: F(1, 6)}),
    ("Seize the Initiative", {"modifier": 1, "reroll": True}, {1: rerolled(F(2, 6))}),
    ("Scatter", {"skill": 4}, {0: F(2, 6) + F(4, 6) * F(6, 36), 8: F(4, 6) * F(1, 36)}),
    ("Scatter", {"skill": 4, "distance": 0, "reroll": True}, {1: rerolled(F(4, 9))}),
    ("Scatter", {}, {1: 0, 2: F(4, 6) * F(1, 36), 12: F(4, 6) * F(1, 36)}),
    ("Morale", {"leadership": 7}, {1: F(21, 36)}),
    ("Deep Strike", {}, {0: F(2, 6), 1: 0, 7: F(4, 6) * F(6, 36)}),
    ("Deep Strike", {"distance": 6.5}, {1: F(2, 6) + F(4, 6) * F(15, 36)}),
    ("Explodes", {}, {1: F(1, 6), 6: F(1, 6)}),
    ("Explodes", {"distance": 2.5}, {1: F(4, 6)}),
    ("Explodes", {"distance": 3}, {1: F(4, 6)}),
    ("Charge", {"distance": 7, "modifier": 1}, {1: F(26, 36)}),
    ("It Will Not Die", {"turns": 3}, {0: F(4, 6) ** 3, 3: F(2, 6) ** 3}),
    ("It Will Not Die", {"needs": "4+", "turns": 3, "wounds_lost": 1}, {1: 1 - F(3, 6) ** 3}),
    ("Vehicle Damage", {}, {1: F(3, 6), 4: F(1, 6), 5: F(1, 6), 6: F(1, 6), 7: 0}),
    ("Vehicle Damage", {"ap": 2}, {1: F(2, 6), 7: F(1, 6)}),
    ("Vehicle Damage", {"ap": 1, "modifier": 1}, {1: 0, 7: F(3, 6)}),
    ("Vehicle Damage", {"ap": "-", "modifier": -3}, {1: 1}),
    ("Charge", {"distance": 7}, {1: F(7, 12)}),
    ("Charge", {"distance": 7.1, "reroll": True}, {1: rerolled(F(15, 36))}),
    ("Charge", {"distance": 7, "difficult_terrain": True}, {1: F(10, 36)}),
    (
        "Charge",
        {"distance": 7, "difficult_terrain": True, "move_through_cover": True},
        {1: F(21, 36)},
    ),
    ("Dangerous Terrain", {"models": 2}, {0: F(5, 6) ** 2, 2: F(1, 6) ** 2}),
    ("Dangerous Terrain", {"invulnerable": "5+"}, {1: F(1, 6) * F(4, 6)}),
]

HERESY = [
    ("Leadership test", {"leadership": 10, "modifier": 1}, {1: F(35, 36)}),
    ("Psychic check", {"leadership": 9}, {1: F(30, 36)}),
    ("Concussive", {"leadership": 7}, {1: F(21, 36)}),
    ("Psychic check", {"leadership": 9, "modifier": -1}, {1: F(26, 36)}),
    ("Concussive", {"leadership": 7, "modifier": -1}, {1: F(15, 36)}),
    (
        "Morale",
        {"leadership": 8, "modifier": 1, "fear": 2, "stubborn": True, "inexorable": True},
        {1: F(26, 36)},
    ),
    ("Fear", {"leadership": 8}, {1: F(21, 36)}),
    ("Run", {"move": 7, "initiative": 4}, {7 + 4: 1}),
    ("Hold the Line", {"leadership": 8, "fear": 1}, {1: F(21, 36)}),
    ("Fear", {"leadership": 8, "fear": 2, "modifier": -1}, {1: F(10, 36)}),
    ("Regroup", {"leadership": 8, "fear": 2}, {1: F(15, 36)}),
    ("Shell Shock", {"leadership": 8, "shell_shock": 3}, {1: F(10, 36)}),
    ("Stubborn", {"leadership": 8, "fear": 2}, {1: F(26, 36)}),
    ("Inexorable", {"leadership": 8, "fear": 1, "modifier": -3}, {1: F(21, 36)}),
    ("Inexorable", {"leadership": 8, "modifier": 2}, {1: F(26, 36)}),
    ("Pinning", {"leadership": 8, "fear": 1, "shell_shock": 1}, {1: F(15, 36)}),
    ("Pinning", {"leadership": 8, "shell_shock": 2, "stubborn": True}, {1: F(26, 36)}),
    ("Pinning", {"leadership": 8, "shell_shock": 2, "inexorable": True}, {1: F(26, 36)}),
    ("Charge", {"move": 4}, {2: F(3, 36), 11: F(1, 36)}),
    ("Charge", {"move": 5}, {2: F(1, 36), 12: F(1, 36)}),
    ("Charge", {"move": 8}, {12: F(3, 36)}),
    ("Charge", {"move": 10}, {12: F(3, 36)}),
    ("Charge", {"move": 11}, {12: F(6, 36)}),
    ("Charge", {"move": 12}, {12: F(6, 36)}),
    ("Charge", {"move": 13}, {12: F(10, 36)}),
    ("Charge", {"move": 16, "distance": 12.5}, {0: 1}),
    ("Fleet", {"fleet": 2, "distance": 9}, {1: F(21, 36)}),
    ("Move Through Cover", {"distance": 8}, {1: F(15, 36)}),
    ("Run", {"move": 7, "initiative": 4, "fleet": 2}, {7 + 4 + 2: 1}),
    ("Sweeping Advance", {"initiative": 4, "enemy_initiative": 4}, {1: F(5, 12)}),
    ("Sweeping Advance", {"initiative": 5, "enemy_initiative": 4}, {1: F(21, 36)}),
    # The enemy escapes when neither die beats its own.
    ("Crusader", {"initiative": 4, "enemy_initiative": 4}, {0: F(1 + 4 + 9 + 16 + 25 + 36, 216)}),
    ("Hit & Run", {"initiative": 4, "move": 12}, {0: F(2, 6), 19: F(4, 6) * F(6, 36)}),
    ("Deep Strike Assault", {"needs": 4, "reroll": True}, {1: rerolled(F(3, 6))}),
    ("Outflank", {}, {1: F(5, 6)}),
    ("Night Fighting", {}, {0: F(1, 6), 1: F(5, 6) * F(3, 6), 2: F(5, 6) * F(3, 6)}),
    ("Pathfinder", {"models": 10}, {0: 1}),
    ("Lingering Death", {"models": 3, "invulnerable": 4}, {0: (1 - F(1, 6) * F(3, 6)) ** 3}),
    ("Perils of the Warp", {}, {1: F(1, 3), 2: F(1, 3), 3: F(1, 3)}),
    ("Perils of the Warp", {"invulnerable": 4}, {0: (F(1, 2) + F(1, 4) + F(1, 8)) / 3}),
    ("Evade", {"wounds": 2}, {0: F(2, 6) ** 2, 2: F(4, 6) ** 2}),
    ("Vehicle Damage", {"ap": 1, "slow": True}, {7: F(2, 6) ** 2, 1: 1 - F(5, 6) ** 2}),
    ("Catastrophic Damage", {}, {6: 0, 7: F(1, 6), 12: F(1, 6)}),
    ("Catastrophic Damage", {"distance": 9}, {0: F(2, 6), 8: F(4, 6) / 3, 10: F(4, 6) / 3}),
    ("Shock Pulse", {"strength": 10, "armour": 14, "hits": 2}, {0: F(4, 6) ** 2}),
    ("Shock Pulse", {"strength": 8, "toughness": 7, "save": 2}, {1: F(4, 6) * F(1, 6)}),
    (
        "Shock Pulse",
        {"strength": 10, "ap": 2, "toughness": 7, "save": 2, "invulnerable": 5},
        {1: F(5, 6) * F(4, 6)},
    ),
    ("Battlesmith", {"needs": "3+", "turns": 2}, {0: F(2, 6) ** 2, 2: F(4, 6) ** 2}),
]

SEVENTH = [
    ("Leadership test", {"leadership": 10, "modifier": 1}, {1: F(33, 36)}),
    ("Regroup", {"leadership": 10, "below_quarter": True}, {1: F(1, 36)}),
    ("Regroup", {"leadership": 8, "below_quarter": True, "know_no_fear": True}, {1: 1}),
    ("Fear", {"leadership": 7}, {1: F(21, 36)}),
    ("Fear", {"leadership": 7, "know_no_fear": True}, {1: 1}),
    ("And They Shall Know No Fear", {}, {1: 1}),
    ("Charge", {"difficult_terrain": True}, {0: F(1, 36), 10: F(1, 36)}),
    ("Charge", {"modifier": -4}, {0: F(6, 36)}),
    # Both dice end on a 1 only if each is rolled again, and on a 6 as they would with no terrain.
    ("Fleet", {"difficult_terrain": True}, {0: F(1, 12) ** 2, 10: F(1, 4) ** 2}),
    ("Fleet", {"modifier": -12}, {0: 1}),
    # Each die has two tries at a 6.
    ("Fleet", {"distance": 12}, {1: F(11, 36) ** 2}),
    # Ten throws reach 9. The others keep a 6 (4 throws), a 5 (6) or a 4 (7), or else take two new
    # dice (9), since a 3 would need a 6.
    (
        "Fleet",
        {"distance": 9},
        {1: (10 + 4 * F(4, 6) + 6 * F(3, 6) + 7 * F(2, 6) + 9 * F(10, 36)) / 36},
    ),
    # With no distance, each die below 4 is rolled again.
    ("Fleet", {}, {2: (F(3, 6) * F(1, 6)) ** 2, 12: (F(1, 6) + F(3, 6) * F(1, 6)) ** 2}),
    ("Run", {}, {1: F(1, 6), 6: F(1, 6)}),
    ("Run", {"fleet": True}, {3: F(3, 6) * F(1, 6), 4: F(1, 6) + F(3, 6) * F(1, 6)}),
    ("Run", {"crusader": True}, {1: F(1, 36), 6: F(11, 36)}),
    # A best die of 4 (7 throws) or 5 (9) is kept, and the nine lower throws are rolled afresh.
    ("Run", {"crusader": True, "fleet": True}, {6: (11 + 16 * F(1, 6) + 9 * F(11, 36)) / 36}),
    ("Consolidate", {}, {1: F(1, 6), 6: F(1, 6)}),
    ("Difficult Terrain", {}, {1: F(1, 6) ** 2, 6: 1 - F(5, 6) ** 2}),
    ("Move Through Cover", {}, {1: F(1, 6) ** 3, 6: 1 - F(5, 6) ** 3}),
    ("Sweeping Advance", {"initiative": 4, "enemy_initiative": 4}, {1: F(7, 12)}),
    ("Crusader", {"initiative": 4, "enemy_initiative": 4}, {1: F(26 + 30 + 33, 36) / 3}),
    ("Hit & Run", {"initiative": 6}, {0: F(1, 6), 18: F(5, 6) * F(1, 216)}),
    ("Deep Strike Mishap", {}, {1: F(1, 6), 2: F(2, 6), 4: F(3, 6)}),
    ("Outflank", {}, {1: F(4, 6)}),
    ("Acute Senses", {}, {1: rerolled(F(4, 6))}),
    ("Night Fighting", {}, {1: F(3, 6)}),
    ("Psyker", {"mastery_level": 3}, {3: 0, 4: F(1, 6), 9: F(1, 6)}),
    ("Psychic test", {"dice": 4, "warp_charge": 2}, {0: F(1 + 4, 16)}),
    ("Psychic test", {"dice": "D3"}, {0: (F(1, 2) + F(1, 4) + F(1, 8)) / 3}),
    ("Risk of Perils", {"dice": 3}, {1: F(3 * 5 + 1, 216)}),
    ("Deny the Witch", {"dice": 2}, {1: F(11, 36)}),
    ("Deny the Witch", {"dice": 1, "mastery_level": 1}, {1: F(2, 6)}),
    ("Deny the Witch", {"dice": 2, "warp_charge": 2, "mastery_level": 2}, {1: F(3, 6) ** 2}),
    ("Deny the Witch", {"dice": 1, "modifier": 9}, {1: F(5, 6)}),
    ("Adamantium Will", {"dice": 2}, {0: F(4, 6) ** 2}),
    (
        "Perils of the Warp",
        {"leadership": 10, "wounds": 3},
        {0: F(2, 6) * F(33, 36), 3: F(1, 6) * F(3, 36)},
    ),
    ("Psychic Pilot", {"hull_points": 4}, {0: F(2, 6) * F(33, 36), 4: F(1, 6) * F(3, 36)}),
    (
        "Brotherhood of Psykers/Sorcerers",
        {"leadership": 9, "models": 5},
        {1: F(1, 5) * (1 - F(2, 6) * F(30, 36))},
    ),
    (
        "Dangerous Terrain",
        {"save": 3, "invulnerable": 5, "feel_no_pain": 5},
        {1: F(1, 6) * F(2, 6) * F(4, 6)},
    ),
    ("Dangerous Terrain", {"models": 5, "move_through_cover": True}, {0: 1}),
    ("Grounded", {}, {1: F(4, 6)}),
    ("Grounded", {"modifier": -1}, {1: F(3, 6)}),
    ("Soul Blaze", {"toughness": 3, "feel_no_pain": 4}, {3: F(1, 6) * (F(4, 6) * F(3, 6)) ** 3}),
    ("Soul Blaze", {"toughness": 4, "save": 3}, {3: F(3, 6) * F(1, 3) * (F(3, 6) * F(2, 6)) ** 3}),
    ("Soul Blaze", {"toughness": 3, "save": 5, "turns": 2}, {6: (F(1, 6) * F(4, 6) ** 3) ** 2}),
    # Strength 4 is Instant Death to Toughness 2.
    ("Soul Blaze", {"toughness": 2, "feel_no_pain": 2}, {3: F(3, 6) * F(1, 3) * F(5, 6) ** 3}),
    ("Soul Blaze", {"toughness": 7}, {3: F(3, 6) * F(1, 3) * F(1, 6) ** 3}),
    ("Soul Blaze", {"toughness": 8, "turns": 5}, {0: 1}),
    ("Vortex", {"turns": 3}, {0: F(1, 6), 1: F(5, 6) * F(1, 6), 3: F(5, 6) ** 3}),
    ("Stomp", {}, {1: F(1, 6), 2: F(4, 6), 6: F(1, 6)}),
    ("Vehicle Damage", {"ap": 2, "open_topped": True}, {7: F(2, 6)}),
    ("Building Damage", {"modifier": 2}, {2: 0, 3: F(1, 6), 8: F(1, 6)}),
    ("Building Damage", {}, {1: F(1, 6), 6: F(1, 6)}),
    ("Mighty Bulwark", {}, {0: F(1, 6), 5: F(1, 6), 6: 0}),
]

WORKED = {"heresy": SHARED + HERESY, "seventh": SHARED + SEVENTH}


@pytest.mark.parametrize(
    ("game", "name", "values", "chances"), [(game, *row) for game in GAMES for row in WORKED[game]]
)
def test_a_roll_has_the_chances_worked_by_hand(game, name, values, chances):
    rolled = roll(game, name, **values)
    assert {outcome: rolled[outcome] for outcome in chances} == chances


@pytest.mark.parametrize("game", GAMES)
def test_every_roll_is_worked_by_hand(game):
    assert {procedure.names[0] for procedure in GAMES[game]} == {row[0] for row in WORKED[game]}


@pytest.mark.parametrize("game", GAMES)
def test_no_two_rolls_share_a_name(game):
    names = [name_key(name) for procedure in GAMES[game] for name in procedure.names]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("game", "name", "values", "message"),
    [
        ("heresy", "Morale", {"leadership": "7+"}, "leadership: should be a whole number"),
        ("heresy", "Shock Pulse", {"strength": 8}, "give either `armour`"),
        ("heresy", "Shock Pulse", {"strength": 8, "armour": 9, "toughness": 7}, "give either"),
        ("heresy", "Shock Pulse", {"strength": 8, "armour": 9, "save": 3}, "no armour save"),
        ("seventh", "Charge", {"reroll": True}, "reroll: needs `distance`"),
        ("seventh", "Vehicle Damage", {"ap": -1}, "ap: should be from 1 to 6"),
        ("seventh", "Vortex", {"turns": 21}, "turns: should be from 1 to 20"),
    ],
)
def test_bad_values_are_explained(game, name, values, message):
    with pytest.raises(InputError, match=message):
        roll(game, name, **values)


def test_a_pool_of_dice_has_a_limit():
    with pytest.raises(TooLargeError, match="dice: may come to 100 dice at most"):
        roll("seventh", "Psychic test", dice="D6+95")
