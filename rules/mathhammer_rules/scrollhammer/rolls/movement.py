"""Charging, fleeing, pursuing, arriving and scattering."""

from fractions import Fraction
from operator import ge
from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import inches
from mathhammer_rules.classic.recalled import HIT_FACES, Faces, scattered
from mathhammer_rules.classic.rolls import Rating, measured
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import D6, Flag, Gap, Modifier, Move
from mathhammer_rules.wh40k_7.rolls import movement as seventh

Distance = Annotated[Fraction, inches]


@procedure("Charge", "Charge range")
def charge(
    distance: Gap = None, modifier: Modifier = 0, reroll: Flag = False, flees: Flag = False
) -> Weights[int]:
    """The 2D6 inches charged or, given the `distance` to the target, 1 if they reach it. A target
    that `flees` first goes D6 inches further away. `reroll` takes both dice."""
    rolled = Dice((6, 6), modifier).weights()
    if not flees:
        return measured(rolled, ge, distance, reroll)
    if distance is None:
        raise InputError("needs `distance`, to tell if the target is caught", place=("flees",))
    return followed_by(D6, lambda fled: measured(rolled, ge, distance + fled, reroll))


@procedure("Flee")
def flee() -> Weights[int]:
    """The D6 inches that a unit flees from a charge."""
    return D6


@procedure("Fleet of Foot", "Fleet of Claw", "Fleet of Hoof", "Fleet")
def fleet_charge(distance: Distance, modifier: Modifier = 0, flees: Flag = False) -> Weights[int]:
    """1 if a Charge covers the `distance`, with both dice rolled again if it fails. Fleet move
    gives the bonus to movement."""
    return charge.function(distance, modifier, reroll=True, flees=flees)


@procedure("Fleet move")
def fleet_move(move: Move = 0) -> Weights[int]:
    """The inches that a unit with Fleet of Foot moves: its usual `move` and a D3."""
    return Dice((3,), move).weights()


@procedure("Difficult Terrain", "Difficult Terrain test")
def difficult_terrain_move(
    marching: Flag = False, move_through_cover: Flag = False
) -> Weights[int]:
    """The inches moved: the better of two D6, or of two D3 when `marching`. The rules give this
    only through what Move Through Cover adds."""
    best = seventh.difficult_terrain_move.function(move_through_cover)
    return mapped(best, lambda face: (face + 1) // 2 if marching else face)


@procedure("Move Through Cover")
def move_in_cover(marching: Flag = False) -> Weights[int]:
    """The inches moved in difficult terrain: the best of three D6, or of three D3 when `marching`.
    It is no help to a charge."""
    return difficult_terrain_move.function(marching, move_through_cover=True)


@procedure("Sweeping Advance")
def sweeping_advance(
    initiative: Rating, enemy_initiative: Rating, ties_caught: Flag = True
) -> Weights[int]:
    """1 if the winners catch the fleeing enemy, as they always do one with Initiative 0.
    Unconfirmed: each side adds a D6 to its Initiative, and the winners take a tie unless
    `ties_caught` is off."""
    if enemy_initiative == 0:
        return certain(1)
    return seventh.sweeping_advance.function(initiative, enemy_initiative + (not ties_caught))


consolidate = restated(
    seventh.consolidate, summary="The D6 inches that a unit moves when a Hit and Run frees it."
)
mishap = seventh.mishap
outflank = seventh.outflank
outflank_with_senses = seventh.outflank_with_senses


@procedure("Scatter")
def scatter(
    skill: Rating = 0, distance: Gap = None, reroll: Flag = False, hit_faces: Faces = HIT_FACES
) -> Weights[int]:
    """The inches that a marker moves: none on a Hit, and otherwise 2D6 less the Ballistic `skill`,
    which an indirect Barrage leaves out. Given a `distance`, 1 if it moves no further than that.
    That the scatter die has two `hit_faces` is unconfirmed; give 0 if indirect fire never hits."""
    return scattered(Dice((6, 6), -skill).weights(), hit_faces, distance, reroll)
