"""The Psychic phase."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.errors import TooLargeError
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, uniform
from mathhammer.text import whole
from mathhammer_rules.classic.rolls import Leadership, Rating, leadership_test
from mathhammer_rules.rolling import D6, Count, Flag, Modifier, Save, passing, showing, unsaved

_MOST_DICE = 100
_PILOT_LEADERSHIP = 10


def _pool(value: object) -> Dice:
    dice = Dice.read(value)
    if dice.highest > _MOST_DICE:
        raise TooLargeError(f"may come to {_MOST_DICE} dice at most")
    return dice


Pool = Annotated[Dice, _pool]
Levels = Annotated[int, lambda value: whole(value, 0, 100)]


def _enough(dice: Dice, faces: int, least: int) -> Weights[int]:
    """1 if at `least` so many of the dice show one of so many faces."""
    shown = followed_by(dice.weights(), lambda rolled: showing(rolled, faces))
    return passing(shown, lambda count: count >= least)


@procedure("Psyker", "Psyker Mastery Level", "Warp Charge pool")
def psyker(mastery_level: Levels = 1) -> Weights[int]:
    """The dice in a player's Warp Charge pool: a D6 and the total `mastery_level` of the army."""
    return Dice((6,), mastery_level).weights()


@procedure("Psychic test")
def psychic_test(dice: Pool, warp_charge: Count = 1) -> Weights[int]:
    """1 if a power is manifested: as many of the `dice` show 4+ as its `warp_charge` cost. `dice`
    is how many are rolled, such as 4, or D6+2 for a whole pool."""
    return _enough(dice, 3, warp_charge)


@procedure("Risk of Perils")
def risk_of_perils(dice: Pool) -> Weights[int]:
    """1 if a Psychic test with so many `dice` brings Perils of the Warp, by two or more 6s."""
    return _enough(dice, 1, 2)


@procedure("Deny the Witch", "Deny")
def deny_the_witch(
    dice: Pool,
    warp_charge: Count = 1,
    modifier: Modifier = 0,
    mastery_level: Rating = 0,
    enemy_mastery_level: Rating = 1,
    adamantium_will: Flag = False,
) -> Weights[int]:
    """1 if a power is stopped: as many of the `dice` reach 6 as the `warp_charge` that its caster
    harnessed. A targeted unit adds 1 for having a `mastery_level`, and 1 more if that is above the
    caster's; a 1 always fails (recalled, not checked)."""
    bonus = modifier + (mastery_level > 0) + (mastery_level > enemy_mastery_level) + adamantium_will
    return _enough(dice, sum(face > 1 and face + bonus >= 6 for face in D6), warp_charge)


@procedure("Adamantium Will")
def deny_with_will(
    dice: Pool,
    warp_charge: Count = 1,
    modifier: Modifier = 0,
    mastery_level: Rating = 0,
    enemy_mastery_level: Rating = 1,
) -> Weights[int]:
    """1 if Deny the Witch stops a power, with +1 to each die."""
    return deny_the_witch.function(
        dice, warp_charge, modifier, mastery_level, enemy_mastery_level, adamantium_will=True
    )


@procedure("Perils of the Warp", "Perils")
def perils(leadership: Leadership, wounds: Count, feel_no_pain: Save = None) -> Weights[int]:
    """The Wounds that a Psyker loses to the table. On a 1 it loses all its `wounds`, or one if it
    passes a Leadership test; on 2 to 4, one; on 5 or 6, one unless it passes that test. The hits
    on its unit are left out."""
    one, test = unsaved(certain(1), feel_no_pain), leadership_test(leadership)

    def lost_on(face: int) -> Weights[int]:
        if face == 1:
            return followed_by(test, lambda passed: one if passed else certain(wounds))
        return one if face <= 4 else followed_by(test, lambda passed: certain(0) if passed else one)

    return followed_by(D6, lost_on)


@procedure("Psychic Pilot")
def psychic_pilot(hull_points: Count) -> Weights[int]:
    """The Hull Points that a vehicle Psyker loses to Perils of the Warp, at Leadership 10. It casts
    as any Psyker does."""
    return perils.function(_PILOT_LEADERSHIP, hull_points)


@procedure("Brotherhood of Psykers/Sorcerers", "Brotherhood of Psykers", "Brotherhood of Sorcerers")
def brotherhood(
    leadership: Leadership, models: Count, wounds: Count = 1, feel_no_pain: Save = None
) -> Weights[int]:
    """The Wounds that one chosen member loses to Perils of the Warp, which strikes one of the
    `models` at random. The unit casts as a single Psyker."""
    lost = perils.function(leadership, wounds, feel_no_pain)
    return followed_by(uniform(range(models)), lambda struck: certain(0) if struck else lost)
