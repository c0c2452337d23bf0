"""Power dice, spells and healing."""

from typing import Annotated

from mathhammer.effects.procedures import procedure
from mathhammer.probability.dice import Dice
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, successes
from mathhammer.text import roll_needed, whole
from mathhammer_rules.classic.rolls import Turns
from mathhammer_rules.rolling import D6, Count, Flag, Modifier, Needs, passing, showing

Magicka = Annotated[int, lambda value: whole(value, 0, 100)]
Cost = Annotated[int, lambda value: roll_needed(value, 1, 600)]


@procedure("Casting", "Cast")
def casting(
    dice: Count, cost: Cost, modifier: Modifier = 0, reroll: Flag = False, beta: Flag = False
) -> Weights[int]:
    """1 if a spell works: the power `dice` spent on it, and the modifier, add up to its `cost`.
    With `beta`, each 4+ counts as one, as in that version. The Surge rule for a failed spell is
    unconfirmed, and left out."""
    rolled = showing(dice, 3) if beta else Dice((6,) * dice).weights()
    return passing(rolled, lambda total: total + modifier >= cost, reroll)


@procedure("Ward spell", "Ward")
def ward(magicka: Magicka, enemy_magicka: Magicka) -> Weights[int]:
    """1 if a Ward, once cast, keeps an enemy's spell off its caster. Each adds a D6 to its Magicka,
    and the enemy takes a tie."""
    return followed_by(
        D6, lambda theirs: passing(D6, lambda ours: magicka + ours > enemy_magicka + theirs)
    )


@procedure("Highborn")
def highborn(magicka: Magicka) -> Weights[int]:
    """An Altmer's power dice each turn, with no roll: its Magicka and one more, or two more with a
    Magicka of 4 or more."""
    return certain(magicka + (2 if magicka >= 4 else 1))


@procedure("Magicka Drain")
def magicka_drain(
    magicka: Magicka, drain: Count = 1, unspent: Magicka = 0, total: Flag = False
) -> Weights[int]:
    """The power dice with which a model that was hit starts its next turn, with no roll: its
    Magicka less the `drain`, but no fewer than it keeps of its `unspent` dice, which the hit cuts
    to one below its Magicka. A `total` drain leaves none."""
    kept = min(unspent, magicka - 1)
    return certain(0 if total else max(0, magicka - drain, kept))


@procedure("Absorb Magicka")
def absorb_magicka(needs: Needs, drain: Count = 1, hits: Count = 1) -> Weights[int]:
    """The power dice gained, which is also the target's Magicka Drain: `drain` for each of the
    `hits` whose D6 shows what it `needs`."""
    return mapped(showing(hits, 7 - needs), lambda absorbed: absorbed * drain)


@procedure("Absorb Health")
def absorb_health(needs: Needs, wounds: Count = 1) -> Weights[int]:
    """1 if a hurt attacker regains a Wound, which is the most in a turn: a D6 for one of the
    `wounds` that it dealt shows what it `needs`. Count the unsaved wounds, or all of them if you
    read the rule so."""
    return passing(showing(wounds, 7 - needs), bool)


@procedure("Regeneration")
def regeneration(wounds_lost: Count = 1, needs: Needs = 6, turns: Turns = 1) -> Weights[int]:
    """The Wounds that a model regains. In each of its `turns` it rolls a D6 for each of its
    `wounds_lost` that is still missing, which `needs` a 6 unless given."""
    never = (needs - 1) ** turns
    return successes(wounds_lost, 6**turns - never, never)
