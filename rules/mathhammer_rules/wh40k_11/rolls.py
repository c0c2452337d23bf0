"""The dice procedures that differ from 10th edition's. A test gives 1 for a pass, else 0."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.weights import Weights, certain, mapped
from mathhammer.text import whole
from mathhammer_rules.modern.rolls import CHARGE_RANGE, Leadership, Total, charge_result
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import (
    TWO_D6,
    Count,
    Flag,
    Gap,
    Modifier,
    Save,
    passing,
    showing,
    unsaved,
)

Strength = Annotated[int | None, lambda value: whole(value, 1)]


@procedure("Leadership roll")
def leadership_roll(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if 2D6 and the modifier reach the unit's best Leadership."""
    return passing(TWO_D6, lambda total: total + modifier >= leadership, reroll)


@procedure("Battle-shock", "Battle-shock roll", "Battle-shock test")
def battle_shock(
    leadership: Leadership,
    modifier: Modifier = 0,
    reroll: Flag = False,
    left: Strength = None,
    starting_strength: Strength = None,
    battle_shocked: Flag = False,
) -> Weights[int]:
    """1 if a Leadership roll passes. A unit with over half its `starting_strength` `left` owes no
    roll, unless it is `battle_shocked` already."""
    if (left is None) != (starting_strength is None):
        raise InputError("give both `left` and `starting_strength`, or neither")
    if left and starting_strength and 2 * left > starting_strength and not battle_shocked:
        return certain(1)
    return leadership_roll.function(leadership, modifier, reroll)


def _charge(distance: Gap, needs: Total, modifier: int, reroll: bool, most: int) -> Weights[int]:
    rolled = mapped(TWO_D6, lambda total: min(max(1, total + modifier), most))
    return charge_result(rolled, distance, needs, reroll)


@procedure("Charge", "Charging with a Unit")
def charge(
    distance: Gap = None, needs: Total = None, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """The inches rolled, 12 at most. Given the `distance` to the target, or the total that it
    `needs`, 1 if the charge succeeds: the roll must cover the whole gap, so 8.1 needs a 9."""
    return _charge(distance, needs, modifier, reroll, CHARGE_RANGE)


@procedure("Heroic Intervention")
def heroic_intervention(
    distance: Gap = None,
    needs: Total = None,
    modifier: Modifier = 0,
    reroll: Flag = False,
    into_the_fray: Flag = False,
) -> Weights[int]:
    """A charge in the opponent's turn. With `into_the_fray`, the roll is 6 at most."""
    return _charge(distance, needs, modifier, reroll, 6 if into_the_fray else CHARGE_RANGE)


def _hazard_rolls(dice: int, large: bool, reroll: bool, feel_no_pain: int | None) -> Weights[int]:
    return unsaved(mapped(showing(dice, 2, reroll), lambda n: 3 * n if large else n), feel_no_pain)


@procedure("Hazardous", "Hazard roll")
def hazardous(
    weapons: Count = 1,
    monster_or_vehicle: Flag = False,
    reroll: Flag = False,
    feel_no_pain: Save = None,
) -> Weights[int]:
    """The mortal wounds: one for each 1 or 2, or three for a `monster_or_vehicle`. `reroll` is one
    re-roll."""
    return _hazard_rolls(weapons, monster_or_vehicle, reroll, feel_no_pain)


@procedure("Desperate Escape", "Desperate Escape Tests")
def desperate_escape(
    models: Count = 1,
    monster_or_vehicle: Flag = False,
    reroll: Flag = False,
    feel_no_pain: Save = None,
) -> Weights[int]:
    """The mortal wounds from a hazard roll for each model. A Battle-shock roll follows."""
    return _hazard_rolls(models, monster_or_vehicle, reroll, feel_no_pain)


disembark = restated(
    desperate_escape,
    "Combat Disembark",
    "Emergency Disembark",
    summary="The mortal wounds from a hazard roll for each passenger. "
    "Their unit is battle-shocked.",
)


@procedure("Explosives", "Grenade")
def explosives(feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds: one for each 4+ on six dice."""
    return unsaved(showing(6, 3), feel_no_pain)


@procedure("Crushing Impact", "Tank Shock")
def crushing_impact(toughness: Count, own: Flag = False, feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds from as many dice as the Toughness, 6 at most: one on the enemy for each
    5+, or with `own`, one on the charging unit for each 1."""
    return unsaved(mapped(showing(toughness, 1 if own else 2), lambda n: min(n, 6)), feel_no_pain)
