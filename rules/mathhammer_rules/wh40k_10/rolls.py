"""The dice procedures of `roll`. A test gives 1 for a pass and 0 for a failure."""

from mathhammer.effects.procedures import procedure
from mathhammer.errors import InputError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer_rules.modern.rolls import CHARGE_RANGE, Leadership, Total, advance, charge_result
from mathhammer_rules.rolling import (
    TWO_D6,
    Count,
    Flag,
    Gap,
    Modifier,
    Move,
    Save,
    passing,
    showing,
    unsaved,
)


@procedure("Battle-shock", "Battle-shock test")
def battle_shock(
    leadership: Leadership, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """1 if 2D6 and the modifier reach the unit's best Leadership."""
    return passing(TWO_D6, lambda total: total + modifier >= leadership, reroll)


@procedure("Shadow in the Warp")
def shadow_in_the_warp(leadership: Leadership, synapse: Flag = False) -> Weights[int]:
    """1 if the Battle-shock test is passed, at -1 with `synapse` within 6 inches."""
    return battle_shock.function(leadership, -1 if synapse else 0)


@procedure("Charging with a Unit", "Charge")
def charge(
    distance: Gap = None, needs: Total = None, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """The inches rolled. Given the `distance` to the target, or the total that it `needs`, 1 if
    the charge succeeds: it must end within an inch, so a distance of 9.1 needs a 9."""
    rolled = mapped(TWO_D6, lambda total: max(1, total + modifier))
    result = charge_result(rolled, None if distance is None else distance - 1, needs, reroll)
    return certain(0) if distance is not None and distance > CHARGE_RANGE else result


@procedure("Heroic Intervention")
def heroic_intervention(
    distance: Gap = None, modifier: Modifier = 0, reroll: Flag = False
) -> Weights[int]:
    """A charge in the opponent's turn, which can be made only from within 6 inches."""
    if distance is not None and distance > 6:
        return certain(0)
    return charge.function(distance, None, modifier, reroll)


@procedure("Reclaim the Realm")
def reclaim_the_realm(move: Move = 0, distance: Gap = None, reroll: Flag = False) -> Weights[int]:
    """Given a `move`, an Advance with +1 to it and to the roll. Otherwise a charge with +1."""
    if move and distance is not None:
        raise InputError("give `move` for an Advance or `distance` for a charge, not both")
    if move:
        return advance.function(move + 1, 1, reroll)
    return charge.function(distance, None, 1, reroll)


@procedure("Desperate Escape Tests", "Desperate Escape")
def desperate_escape(models: Count = 1, reroll: Flag = False) -> Weights[int]:
    """The models lost: one for each 1 or 2. `reroll` is one re-roll of a failure."""
    return showing(models, 2, reroll)


@procedure("Hazardous")
def hazardous(weapons: Count = 1, reroll: Flag = False) -> Weights[int]:
    """The tests failed, each costing a bearer 3 mortal wounds. `reroll` is one re-roll."""
    return showing(weapons, 1, reroll)


@procedure("Destroyed Transports")
def destroyed_transport(models: Count = 1, feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds on the passengers: one for each model's roll of 1."""
    return unsaved(showing(models, 1), feel_no_pain)


@procedure("Emergency Disembarkation")
def emergency_disembarkation(models: Count = 1, feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds on the passengers: one for each model's roll of 1 to 3."""
    return unsaved(showing(models, 3), feel_no_pain)


@procedure("Grenade")
def grenade(feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds: one for each 4+ on six dice."""
    return unsaved(showing(6, 3), feel_no_pain)


@procedure("Tank Shock")
def tank_shock(toughness: Count, feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds: one for each 5+ on as many dice as the Toughness, and 6 at most."""
    return unsaved(mapped(showing(toughness, 2), lambda n: min(n, 6)), feel_no_pain)


@procedure("Doombolt")
def doombolt(feel_no_pain: Save = None) -> Weights[int]:
    """The mortal wounds: D3, with 3 more if a D6 shows 2 to 5, or 6 more if it shows a 6."""
    return unsaved(
        followed_by({0: 1, 3: 4, 6: 1}, lambda more: Dice((3,), more).weights()), feel_no_pain
    )
