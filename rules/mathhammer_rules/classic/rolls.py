"""The dice procedures that both games share, and the parts that their own are made of.

A test gives 1 for a pass and 0 for a failure. A table gives the lowest roll of the row reached.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import is_blank, whole
from mathhammer_rules.classic.charts import wound_roll_needed
from mathhammer_rules.rolling import (
    D6,
    TWO_D6,
    Count,
    Flag,
    Gap,
    Modifier,
    Needs,
    passing,
    showing,
)

Leadership = Annotated[int, lambda value: whole(value, 1, 10)]
Characteristic = Annotated[int, lambda value: whole(value, 1, 20)]
Rating = Annotated[int, lambda value: whole(value, 0, 10)]
Turns = Annotated[int, lambda value: whole(value, 1, 20)]
Turn = Annotated[int | None, lambda value: whole(value, 1, 20)]
ArmourPiercing = Annotated[
    int | None, lambda value: None if is_blank(value) else whole(value, 1, 6)
]

_SCATTER_DIE = {"hit": 2, "arrow": 4}
_DAMAGE_BONUS: dict[int | None, int] = {1: 2, 2: 1}
_DAMAGE_ROWS = (1, 4, 5, 6, 7)
_FIRST_RESERVES, _LAST_RESERVES = 2, 4


def leadership_test(leadership: int, reroll: bool = False, *, morale: bool = False) -> Weights[int]:
    """1 if 2D6 is at most the modified `leadership`. A double 1 always passes for `morale`.

    >>> leadership_test(1), leadership_test(1, morale=True)
    ({0: 36}, {1: 1, 0: 35})
    """
    highest = max(2, leadership) if morale else leadership
    return passing(TWO_D6, lambda total: total <= highest, reroll)


def characteristic_test(characteristic: int, reroll: bool = False) -> Weights[int]:
    """1 if a D6 is at most the `characteristic`. A 6 always fails."""
    return passing(D6, lambda face: face <= min(5, characteristic), reroll)


def best_of(dice: int) -> Weights[int]:
    """The highest of so many D6: those that stay within a face, less those that stay below it."""
    return {face: face**dice - (face - 1) ** dice for face in D6}


def table_row(rolled: Weights[int], rows: tuple[int, ...]) -> Weights[int]:
    """The row of a table that a roll reaches, where each row is named by its lowest roll."""
    return mapped(rolled, lambda roll: max((row for row in rows if row <= roll), default=rows[0]))


def damage_row(die: Weights[int], ap: int | None, modifier: int) -> Weights[int]:
    """The row of the vehicle damage table."""
    bonus = _DAMAGE_BONUS.get(ap, 0) + modifier
    return table_row(mapped(die, lambda face: face + bonus), _DAMAGE_ROWS)


def wounding_faces(strength: int, toughness: int) -> int:
    """How many faces of a D6 wound."""
    return 7 - (wound_roll_needed(strength, toughness) or 7)


def best_save(save: int | None, invulnerable: int | None, ap: int | None = None) -> int | None:
    """The one save that a model takes against a weapon's `ap`."""
    armour = None if ap and save and ap <= save else save
    return min(filter(None, (armour, invulnerable)), default=None)


def measured(
    rolled: Weights[int],
    passes: Callable[[int, Fraction], bool],
    distance: Fraction | None,
    reroll: bool = False,
) -> Weights[int]:
    """The inches `rolled` or, given a `distance`, 1 if `passes(inches, distance)`."""
    if distance is not None:
        return passing(rolled, lambda inches: passes(inches, distance), reroll)
    if reroll:
        raise InputError("needs `distance`, to tell which rolls fail", place=("reroll",))
    return rolled


def breaking_off(initiative: int, move: Dice) -> Weights[int]:
    """The inches of a Hit & Run `move`, which are 0 if the Initiative test is failed."""
    test = characteristic_test(initiative)
    return followed_by(test, lambda passed: move.weights() if passed else certain(0))


@procedure("Characteristic test")
def characteristic(characteristic: Characteristic, reroll: Flag = False) -> Weights[int]:
    """1 if a D6 is at most the unit's best value of the characteristic. That a 6 always fails is
    recalled, not checked."""
    return characteristic_test(characteristic, reroll)


@procedure("Blind")
def blind(initiative: Characteristic, reroll: Flag = False) -> Weights[int]:
    """1 if a unit that was hit passes its Initiative test. A failure leaves it at WS 1 and BS 1."""
    return characteristic_test(initiative, reroll)


@procedure("Fearless")
def always_passes() -> Weights[int]:
    """Always 1: Morale, Pinning and Regroup are passed with no roll, and Fear does nothing."""
    return certain(1)


@procedure("Fall Back")
def fall_back(fast: Flag = False) -> Weights[int]:
    """The inches fled: 2D6, or 3D6 for a `fast` unit such as Cavalry. In 7th edition so are Jump
    units, Bikes and Beasts (recalled, not checked)."""
    return Dice((6,) * (3 if fast else 2)).weights()


@procedure("Reserves", "Reserve roll")
def reserves(turn: Turn = None, modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """The turn in which a unit arrives: on a 3+ in turn 2 or 3, and otherwise in turn 4. Given a
    `turn`, 1 if it has arrived by then. A natural 1 fails and a natural 6 succeeds. For 7th edition
    this is recalled, not checked."""
    arrives = passing(D6, lambda face: face == 6 or (face > 1 and face + modifier >= 3), reroll)

    def waiting_in(now: int) -> Weights[int]:
        if now == _LAST_RESERVES:
            return certain(now)
        return followed_by(arrives, lambda passed: certain(now) if passed else waiting_in(now + 1))

    arrival = waiting_in(_FIRST_RESERVES)
    return arrival if turn is None else passing(arrival, lambda arrived: arrived <= turn)


@procedure("Seize the Initiative")
def seize_the_initiative(modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """1 if the second player takes the first turn, which needs a 6 (recalled, not checked)."""
    return passing(D6, lambda face: face + modifier >= 6, reroll)


@procedure("Scatter")
def scatter(skill: Rating = 0, distance: Gap = None, reroll: Flag = False) -> Weights[int]:
    """The inches that a marker moves: none on a Hit, and otherwise 2D6 less the Ballistic `skill`,
    which indirect fire leaves out. Given a `distance`, 1 if it moves no further than that. That two
    faces in six are Hits is recalled, not checked."""
    drift = Dice((6, 6), -skill).weights()
    moved = followed_by(_SCATTER_DIE, lambda face: certain(0) if face == "hit" else drift)
    return measured(moved, lambda inches, most: inches <= most, distance, reroll)


@procedure("Deep Strike")
def deep_strike(distance: Gap = None, reroll: Flag = False) -> Weights[int]:
    """The inches that the first model placed scatters: none on a Hit, and otherwise 2D6. Given a
    `distance`, 1 if it lands no further away than that."""
    return scatter.function(0, distance, reroll)


@procedure("Explodes", "Explosion")
def explodes(distance: Gap = None) -> Weights[int]:
    """The D6 inches that a vehicle's explosion reaches (recalled, not checked). Given a model's
    `distance`, 1 if it is hit."""
    return measured(D6, lambda radius, away: radius >= away, distance)


@procedure("It Will Not Die")
def it_will_not_die(needs: Needs = 5, turns: Turns = 1, wounds_lost: Count = 100) -> Weights[int]:
    """The Wounds or Hull Points that a model regains: one in each of its `turns` in which a D6
    shows what it `needs` (5+ unless given), and no more than its `wounds_lost`."""
    return mapped(showing(turns, 7 - needs), lambda regained: min(regained, wounds_lost))
