"""The Psychic phase."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.probability.weights import Weights, certain, followed_by, mapped
from mathhammer.text import roll_needed, whole
from mathhammer_rules.classic.rolls import Leadership, Rating, leadership_test
from mathhammer_rules.hybrid.rolls.hits import Might, Victim, unsigned_ap
from mathhammer_rules.hybrid.rolls.morale import at_most
from mathhammer_rules.restating import restated
from mathhammer_rules.rolling import D6, TWO_D6, Count, Flag, Modifier, Save, passing
from mathhammer_rules.wh40k_7.rolls import psychic as seventh

Cost = Annotated[int, lambda value: roll_needed(value, 2, 24)]
Total = Annotated[int, lambda value: whole(value, 1, 24)]

_FORCE_COST = 5


@procedure("Psychic test")
def psychic_test(cost: Cost, modifier: Modifier = 0, reroll: Flag = False) -> Weights[int]:
    """1 if 2D6 and the modifier reach the power's `cost`, before any Deny the Witch."""
    return passing(TWO_D6, lambda dice: dice + modifier >= cost, reroll)


@procedure("Deny the Witch", "Deny")
def deny_the_witch(
    total: Total,
    modifier: Modifier = 0,
    mastery_level: Rating = 0,
    enemy_mastery_level: Rating = 1,
    adamantium_will: Flag = False,
) -> Weights[int]:
    """1 if a power is stopped: 2D6 beats the `total` of its Psychic test. The targeted unit adds 1
    for having a `mastery_level`, 1 if that is above the caster's, and 1 for `adamantium_will`."""
    bonus = modifier + (mastery_level > 0) + (mastery_level > enemy_mastery_level) + adamantium_will
    return passing(TWO_D6, lambda dice: dice + bonus > total)


@procedure("Adamantium Will")
def deny_with_will(
    total: Total, modifier: Modifier = 0, mastery_level: Rating = 0, enemy_mastery_level: Rating = 1
) -> Weights[int]:
    """1 if Deny the Witch, with +1, beats the `total` of a Psychic test."""
    return deny_the_witch.function(total, modifier, mastery_level, enemy_mastery_level, True)


@procedure("Psyker")
def psyker(
    cost: Cost,
    modifier: Modifier = 0,
    mastery_level: Rating = 1,
    enemy_mastery_level: Rating = 0,
    adamantium_will: Flag = False,
) -> Weights[int]:
    """1 if a power takes effect: its Psychic test is passed, and then the target, with its
    `enemy_mastery_level` and `adamantium_will`, fails to Deny the Witch."""

    def stands(total: int) -> Weights[int]:
        if total < cost:
            return certain(0)
        denied = deny_the_witch.function(
            total, 0, enemy_mastery_level, mastery_level, adamantium_will
        )
        return mapped(denied, lambda stopped: 1 - stopped)

    return followed_by(TWO_D6, lambda dice: stands(dice + modifier))


@procedure("Force")
def force(modifier: Modifier = 0, deny: Flag = False) -> Weights[int]:
    """1 if Force weapons gain Instant Death: a Psychic test of cost 5 is passed and, if the enemy
    tries to `deny` it, is not beaten. No enemy is its target, so none adds a bonus."""
    return (psyker if deny else psychic_test).function(_FORCE_COST, modifier)


@procedure("Risk of Perils")
def risk_of_perils() -> Weights[int]:
    """1 if a Psychic test brings Perils of the Warp, by a double 1 or a double 6."""
    return passing(TWO_D6, lambda total: total in (2, 12))


@procedure("Perils of the Warp", "Perils")
def perils(
    leadership: Leadership, wounds: Count, feel_no_pain: Save = None, roll_high: Flag = False
) -> Weights[int]:
    """The Wounds that a Psyker loses to the table. On a 1 it loses all its `wounds`, or one if it
    passes a Leadership test (unconfirmed; `roll_high` turns it round); on 2 to 4, one; on 5 or 6,
    one unless it passes that test. Dragged into the Warp gives the hits on its unit."""
    return seventh.perils.function(at_most(leadership, roll_high), wounds, feel_no_pain)


psy_shock = restated(
    perils,
    "Psy-Shock",
    summary="The further Wounds that a Psyker with so many `wounds` left loses to Perils of the "
    "Warp. Its Leadership test is unconfirmed; `roll_high` turns it round.",
)


@procedure("Dragged into the Warp")
def dragged_into_the_warp(
    leadership: Leadership,
    toughness: Might,
    save: Save = None,
    invulnerable: Save = None,
    feel_no_pain: Save = None,
    roll_high: Flag = False,
    instant_death: Flag = True,
    old_ap: Flag = True,
) -> Weights[int]:
    """The unsaved wounds on the unit of a Psyker who suffers Perils. A 1 on the table and a failed
    Leadership test (unconfirmed; `roll_high` turns it round) deal D6 hits at Strength 6 and AP -5,
    or -1 if `old_ap` is off. Twice the Toughness denies Feel No Pain, unless `instant_death` is
    off."""
    test = leadership_test(at_most(leadership, roll_high))
    on_a_one = followed_by(test, lambda passed: certain(0) if passed else D6)
    hits = followed_by(D6, lambda face: on_a_one if face == 1 else certain(0))
    victim = Victim(toughness, save, invulnerable, feel_no_pain, instant_death)
    return victim.wounded_by(hits, 6, unsigned_ap(1, old_ap))


@procedure("Psychic Pilot")
def psychic_pilot(wounds: Count) -> Weights[int]:
    """How many of its `wounds` a Vehicle loses to Perils of the Warp, at Leadership 10. It casts as
    any Psyker does."""
    return seventh.psychic_pilot.function(wounds)


@procedure(*seventh.brotherhood.names)
def brotherhood(
    leadership: Leadership,
    models: Count,
    wounds: Count = 1,
    feel_no_pain: Save = None,
    roll_high: Flag = False,
) -> Weights[int]:
    """The Wounds that one chosen member loses to Perils of the Warp, which strikes one of the
    `models` at random. Its Leadership test is unconfirmed; `roll_high` turns it round. The unit
    casts as a single Psyker."""
    highest = at_most(leadership, roll_high)
    return seventh.brotherhood.function(highest, models, wounds, feel_no_pain)
