"""Rolls that a game's text calls for and never defines. What is taken on trust is a value."""

from fractions import Fraction
from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, successes
from mathhammer.text import whole
from mathhammer_rules.classic.rolls import measured
from mathhammer_rules.rolling import D6, TWO_D6, Flag, Gap, passing

Score = Annotated[int, lambda value: whole(value, 0, 20)]
Faces = Annotated[int, lambda value: whole(value, 0, 6)]

HIT_FACES = 2


def scattered(
    drift: Weights[int], hit_faces: int, distance: Fraction | None, reroll: bool
) -> Weights[int]:
    """The inches of a `drift` that a Hit prevents or, given a `distance`, 1 if it stays within."""
    scatter_die = successes(1, hit_faces, 6 - hit_faces)
    moved = followed_by(scatter_die, lambda hit: certain(0) if hit else drift)
    return measured(moved, lambda inches, most: inches <= most, distance, reroll)


@procedure("Deep Strike")
def deep_strike(
    distance: Gap = None, reroll: Flag = False, hit_faces: Faces = HIT_FACES
) -> Weights[int]:
    """The inches that the first model placed scatters: none on a Hit, and otherwise 2D6. Given a
    `distance`, 1 if it lands no further away than that. That the scatter die has two `hit_faces` is
    unconfirmed."""
    return scattered(TWO_D6, hit_faces, distance, reroll)


@procedure("Characteristic test")
def characteristic(
    characteristic: Score, reroll: Flag = False, six_fails: Flag = True
) -> Weights[int]:
    """1 if a D6 is at most the characteristic. That a 6 always fails is unconfirmed, and
    `six_fails` turns it off."""
    highest = min(5, characteristic) if six_fails else characteristic
    return passing(D6, lambda face: face <= highest, reroll)


@procedure("Initiative test")
def initiative_test(
    initiative: Score, reroll: Flag = False, six_fails: Flag = True
) -> Weights[int]:
    """1 if a D6 is at most the unit's best Initiative. That a 6 always fails is unconfirmed, and
    `six_fails` turns it off."""
    return characteristic.function(initiative, reroll, six_fails)


@procedure("Hit & Run", "Hit and Run")
def hit_and_run(initiative: Score, six_fails: Flag = True) -> Weights[int]:
    """The inches moved out of combat: 3D6, or 0 if an Initiative test is failed. That a 6 always
    fails is unconfirmed, and `six_fails` turns it off."""
    test = initiative_test.function(initiative, six_fails=six_fails)
    return followed_by(test, lambda passed: Dice((6, 6, 6)).weights() if passed else certain(0))
