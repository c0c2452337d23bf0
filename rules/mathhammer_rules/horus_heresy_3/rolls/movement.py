"""Charging, rushing and scattering."""

from bisect import bisect_right
from operator import ge

from mathhammer.effects.procedures import procedure
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, mapped
from mathhammer_rules.classic.recalled import HIT_FACES, Faces, scattered
from mathhammer_rules.classic.rolls import Characteristic, Rating, best_of, measured
from mathhammer_rules.rolling import D6, Count, Flag, Gap, Modifier

_SET_UP_BANDS = (7, 10, 12, 14, 20)  # each one reached adds an inch to the first
_USUAL_MOVE, _USUAL_INITIATIVE = 7, 4


@procedure("Charge")
def charge(
    distance: Gap = None,
    move: Count = _USUAL_MOVE,
    initiative: Rating = _USUAL_INITIATIVE,
    modifier: Modifier = 0,
    reroll: Flag = False,
    fast: Rating = 0,
    disordered: Flag = False,
) -> Weights[int]:
    """The inches charged or, given the `distance` to the target, 1 if they reach it: a set-up move
    and the higher of two D6. `move` and `initiative` (7 and 4 unless given) set up 1 inch, and one
    more on adding up to each of 7, 10, 12, 14 and 20. A `disordered` charge has no set-up move."""
    set_up = 0 if disordered else 1 + bisect_right(_SET_UP_BANDS, move + initiative)
    rolled = mapped(best_of(2), lambda face: set_up + max(0, face + modifier + fast))
    return measured(rolled, ge, distance, reroll)


@procedure("Fast")
def fast_charge(
    distance: Gap = None,
    fast: Rating = 1,
    move: Count = _USUAL_MOVE,
    initiative: Rating = _USUAL_INITIATIVE,
    modifier: Modifier = 0,
    reroll: Flag = False,
    disordered: Flag = False,
) -> Weights[int]:
    """A Charge with the unit's lowest `fast` (1 unless given) added: its inches, or 1 if they reach
    the `distance`. Rush takes `fast` too."""
    return charge.function(distance, move, initiative, modifier, reroll, fast, disordered)


@procedure("Rush")
def rush(move: Count, initiative: Characteristic, fast: Rating = 0) -> Weights[int]:
    """The inches moved, with no roll: `move`, Initiative and the unit's lowest `fast`."""
    return certain(move + initiative + fast)


@procedure("Scatter")
def scatter(distance: Gap = None) -> Weights[int]:
    """The D6 inches that a Blast moves after a failed Hit Test. Given a `distance`, 1 if it moves
    no further than that."""
    return scattered(D6, 0, distance, reroll=False)


@procedure("Barrage")
def barrage(
    barrage: Count = 1, distance: Gap = None, reroll: Flag = False, hit_faces: Faces = HIT_FACES
) -> Weights[int]:
    """The inches that a Blast fired unseen moves: none on a Hit, and otherwise as many D6 as its
    `barrage` (1 unless given). Given a `distance`, 1 if it moves no further than that. That the
    scatter die has two `hit_faces` is unconfirmed."""
    return scattered(Dice((6,) * barrage).weights(), hit_faces, distance, reroll)
