"""The dice procedures that every edition of the family rolls alike."""

from fractions import Fraction
from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, uniform
from mathhammer.text import roll_needed
from mathhammer_rules.rolling import (
    D6,
    Amount,
    Count,
    Flag,
    Modifier,
    Move,
    Needs,
    Save,
    passing,
    showing,
    unsaved,
)

Leadership = Annotated[int, lambda value: roll_needed(value, 2, 12)]
Total = Annotated[int | None, lambda value: roll_needed(value, 2, 24)]

CHARGE_RANGE = 12
_ONE, _ONE_DIE = Dice((), 1), Dice((6,))


def charge_result(
    rolled: Weights[int], inches: Fraction | None, needs: int | None, reroll: bool
) -> Weights[int]:
    """1 if the roll covers the `inches` or is what it `needs`. Given neither, the roll itself."""
    if inches is not None and needs is not None:
        raise InputError("give `distance` or `needs`, not both")
    least = needs if inches is None else inches
    if least is not None:
        return passing(rolled, lambda total: total >= least, reroll)
    if reroll:
        raise InputError("needs `distance` or `needs`, to tell which rolls fail", place=("reroll",))
    return rolled


@procedure("Insane Bravery")
def insane_bravery() -> Weights[int]:
    """Always 1: a Battle-shock test that is passed with no roll."""
    return certain(1)


@procedure("Advance Moves", "Advance")
def advance(move: Move = 0, modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """The inches moved: `move` and a D6, of which `reroll` rolls a 1 to 3 again."""
    die = followed_by(D6, lambda face: D6 if reroll and face <= 3 else certain(face))
    return mapped(die, lambda face: move + max(1, face + modifier))


@procedure("Surge move", "Blood Surge")
def surge_move(dice: Amount = _ONE_DIE) -> Weights[int]:
    """The most inches that the unit may move: a D6, or other `dice`."""
    return dice.weights()


@procedure("Deadly Demise")
def deadly_demise(damage: Amount = _ONE, feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds on one nearby unit: `damage` on a 6, and otherwise none."""
    dealt = followed_by(showing(1, 1), lambda six: damage.weights() if six else certain(0))
    return unsaved(dealt, feel_no_pain)


@procedure("Super-heavy Walker")
def super_heavy_walker() -> Weights[int]:
    """1 if it crosses tall terrain without being Battle-shocked, which takes a 2+."""
    return passing(D6, lambda face: face > 1)


@procedure("Roll-offs", "Roll-off")
def roll_off() -> Weights[int]:
    """1 if the first player wins. Ties are rolled again, so only the other throws count."""
    return uniform(int(mine > theirs) for mine in D6 for theirs in D6 if mine != theirs)


@procedure("Fight on Death", "Return from Death")
def fight_on_death(needs: Needs, models: Count = 1) -> Weights[int]:
    """How many slain models fight on, or return, when each `needs` a roll."""
    return showing(models, 7 - needs)
