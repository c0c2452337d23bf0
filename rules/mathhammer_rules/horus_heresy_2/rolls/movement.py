"""Charging, running, pursuing and arriving."""

from bisect import bisect_right
from operator import ge

from mathhammer.effects.procedures import procedure
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer_rules.classic.rolls import Characteristic, Rating, best_of, breaking_off, measured
from mathhammer_rules.rolling import D6, TWO_D6, Count, Flag, Gap, Modifier, Needs, passing

_MOVE_BANDS = (5, 8, 11, 13)  # each one reached adds 1 to a charge, starting from -1
_USUAL_MOVE = 7
_SHORTEST_CHARGE, _LONGEST_CHARGE = 2, 12


@procedure("Charge", "Charge distance")
def charge(
    distance: Gap = None,
    move: Count = _USUAL_MOVE,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fleet: Rating = 0,
    difficult_terrain: Flag = False,
    move_through_cover: Flag = False,
) -> Weights[int]:
    """The inches charged or, given the `distance` to the target, 1 if they reach it. 2D6, with -2
    through Difficult Terrain. Recalled, not checked: a `move` below 5 gives -1, and one of 8, 11 or
    13 gives +1, +2 or +3; the total stays from 2 to 12."""
    slowed = 2 if difficult_terrain and not move_through_cover else 0
    bonus = bisect_right(_MOVE_BANDS, move) - 1 + modifier + fleet - slowed
    rolled = mapped(TWO_D6, lambda dice: min(_LONGEST_CHARGE, max(_SHORTEST_CHARGE, dice + bonus)))
    return measured(rolled, ge, distance, reroll)


@procedure("Fleet")
def fleet_charge(
    distance: Gap = None,
    fleet: Rating = 1,
    move: Count = _USUAL_MOVE,
    modifier: Modifier = 0,
    reroll: Flag = False,
    difficult_terrain: Flag = False,
) -> Weights[int]:
    """A Charge with the unit's lowest `fleet` (1 unless given) added: its inches, or 1 if they
    reach the `distance`. Run takes `fleet` too."""
    return charge.function(distance, move, modifier, reroll, fleet, difficult_terrain)


@procedure("Move Through Cover")
def charge_through_cover(
    distance: Gap = None, move: Count = _USUAL_MOVE, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """A Charge through Difficult Terrain without the -2: its inches, or 1 if they reach the
    `distance`."""
    return charge.function(distance, move, modifier, reroll)


@procedure("Run")
def run(move: Count, initiative: Characteristic, fleet: Rating = 0) -> Weights[int]:
    """The inches moved, with no roll: `move`, the unit's lowest Initiative and its `fleet`."""
    return certain(move + initiative + fleet)


@procedure("Sweeping Advance")
def sweeping_advance(
    initiative: Characteristic, enemy_initiative: Characteristic, crusader: Flag = False
) -> Weights[int]:
    """1 if the winners destroy the fleeing enemy. Each side adds a D6 to its Initiative, and the
    enemy escapes on a tie."""
    return followed_by(
        best_of(2 if crusader else 1),
        lambda ours: passing(D6, lambda theirs: initiative + ours > enemy_initiative + theirs),
    )


@procedure("Crusader")
def crusader_advance(initiative: Characteristic, enemy_initiative: Characteristic) -> Weights[int]:
    """1 if a Sweeping Advance with the better of two dice destroys the fleeing enemy."""
    return sweeping_advance.function(initiative, enemy_initiative, crusader=True)


@procedure("Hit & Run", "Hit and Run")
def hit_and_run(initiative: Characteristic, move: Count) -> Weights[int]:
    """The inches moved out of combat: 2D6 and `move`, or 0 if an Initiative test is failed."""
    return breaking_off(initiative, Dice((6, 6), move))


@procedure("Deep Strike Assault")
def deep_strike_assault(needs: Needs = 2, reroll: Flag = False) -> Weights[int]:
    """1 if the units arrive without being Disordered, which `needs` a 2+ unless given. There is no
    mishap table."""
    return passing(D6, lambda face: face >= needs, reroll)


@procedure("Outflank", "Flanking Assault")
def outflank(needs: Needs = 2, reroll: Flag = False) -> Weights[int]:
    """1 if a Flanking Assault arrives without being Disordered, which `needs` a 2+ unless given."""
    return deep_strike_assault.function(needs, reroll)


@procedure("Night Fighting")
def night_fighting() -> Weights[int]:
    """The turns that night lasts: it falls on a 2+, and stays for a second turn on a 4+."""
    second_turn = mapped(D6, lambda face: 2 if face >= 4 else 1)
    return followed_by(D6, lambda face: second_turn if face >= 2 else certain(0))
