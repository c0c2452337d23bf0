"""What rules can change in the attack sequence, and at which moment each is read."""

from enum import IntEnum, StrEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from mathhammer.effects.aspects import Aspect
from mathhammer.probability.dice import Dice


class Moment(IntEnum):
    """Points in the sequence. Each comment says what is first known there."""

    SETUP = auto()
    DECLARE = auto()  # the situation, and ranged or melee
    PROFILE = auto()  # the weapon's tags and the state of the target
    HIT = auto()  # Strength and Toughness
    HIT_ROLLED = auto()  # whether the hit is critical
    WOUND_ROLLED = auto()  # whether the wound is critical
    ALLOCATED = auto()  # the model, and whether these are mortal wounds
    SAVE = auto()  # the attack's Damage


class Tag(StrEnum):
    PISTOL = "pistol"
    PSYCHIC = "psychic"
    EXTRA_ATTACKS = "extra attacks"


class Faces(StrEnum):
    """Which results are rolled again. A roll for a number has failed if it is below its mean."""

    ONES = "1s"
    FAILED = "failed"
    NON_CRITICAL = "non-critical"
    ONE_DIE = "one die"  # a failure, but of several dice only the worst


class Roll(NamedTuple):
    """The ways to get a better result from one kind of roll."""

    reroll: Aspect[Faces | int]  # a number stands for the results below it
    substitute: Aspect[int]  # a face that is used in place of rolling
    change: Aspect[int]  # a face that a failed roll is turned to


def _roll(name: str, read_at: Moment) -> Roll:
    return Roll(Aspect(name, read_at), Aspect(name, read_at), Aspect(name, read_at))


WOUNDS: Aspect[int] = Aspect("a model's Wounds", Moment.SETUP)
LEADER: Aspect[bool] = Aspect("being a leader", Moment.SETUP)

SITUATION: Aspect[str] = Aspect("the situation", Moment.DECLARE)  # a flag that a rule implies
TAG: Aspect[str] = Aspect("the kind of weapon", Moment.DECLARE)  # or a choice that it is under
RESTYLE: Aspect[tuple[str, Any]] = Aspect("the core rules", Moment.DECLARE)  # a field of `Style`
BARRED: Aspect[str] = Aspect("whether a weapon may fire", Moment.DECLARE)
HAZARD: Aspect[int] = Aspect("a Hazardous test", Moment.DECLARE)  # the mortal wounds it risks
HAZARD_ROLL = _roll("a Hazardous test", Moment.DECLARE)

IGNORE_PENALTIES: Aspect[Aspect[Any]] = Aspect("ignoring modifiers", Moment.PROFILE)
MORTALS_FIRST: Aspect[tuple[tuple[int, int], ...]] = Aspect("mortal wounds", Moment.PROFILE)
ATTACKS: Aspect[Dice] = Aspect("Attacks", Moment.PROFILE)
ATTACKS_PER_FIVE_MODELS: Aspect[int] = Aspect("Attacks", Moment.PROFILE)
ATTACK_DICE: Aspect[Dice] = Aspect("Attacks", Moment.PROFILE)  # on top of the characteristic
ATTACKS_ROLL = _roll("the roll for Attacks", Moment.PROFILE)
STRENGTH: Aspect[int] = Aspect("Strength", Moment.PROFILE)
TOUGHNESS: Aspect[int] = Aspect("Toughness", Moment.PROFILE)

SKIP_HIT_ROLL: Aspect[bool] = Aspect("the hit roll", Moment.HIT)
SKILL: Aspect[int] = Aspect("BS or WS", Moment.HIT)  # steps better
OBSCURED: Aspect[bool] = Aspect("cover", Moment.HIT)  # cover that is one step of skill
DENY_OBSCURED: Aspect[bool] = Aspect("cover", Moment.HIT)
HIT_MODIFIER: Aspect[int] = Aspect("the hit roll", Moment.HIT)
HIT_ROLL = _roll("the hit roll", Moment.HIT)
CRITICAL_HIT_ON: Aspect[int] = Aspect("the hit roll", Moment.HIT)
CRITICAL_IF_HIT_ON: Aspect[int] = Aspect("the hit roll", Moment.HIT)
ALWAYS_MISS_UP_TO: Aspect[int] = Aspect("the hit roll", Moment.HIT)
NO_HIT_REROLLS: Aspect[bool] = Aspect("the hit roll", Moment.HIT)
NO_CRITICAL_SIXES: Aspect[bool] = Aspect("the hit roll", Moment.HIT)  # in Overwatch
OVERWATCH: Aspect[bool] = Aspect("the hit roll", Moment.HIT)
OVERWATCH_HITS_ON: Aspect[int] = Aspect("the hit roll", Moment.HIT)

EXTRA_HITS: Aspect[Dice] = Aspect("extra hits", Moment.HIT_ROLLED)
MORTALS_ON_HIT: Aspect[Dice] = Aspect("mortal wounds from a hit", Moment.HIT_ROLLED)
SKIP_WOUND_ROLL: Aspect[bool] = Aspect("the wound roll", Moment.HIT_ROLLED)
WOUND_MODIFIER: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)
WOUND_ROLL = _roll("the wound roll", Moment.HIT_ROLLED)
CRITICAL_WOUND_ON: Aspect[int] = Aspect("the wound roll", Moment.HIT_ROLLED)

MORTALS_ON_WOUND: Aspect[Dice] = Aspect("mortal wounds from a wound", Moment.WOUND_ROLLED)
DAMAGE_AS_MORTALS: Aspect[bool] = Aspect("skipping the save", Moment.WOUND_ROLLED)
LEADERS_FIRST: Aspect[bool] = Aspect("allocation", Moment.WOUND_ROLLED)

SET_DAMAGE: Aspect[int] = Aspect("Damage", Moment.ALLOCATED)
SCALE_DAMAGE: Aspect[Fraction] = Aspect("Damage", Moment.ALLOCATED)
DAMAGE: Aspect[Dice] = Aspect("Damage", Moment.ALLOCATED)

NO_DAMAGE_ON_ALLOCATION: Aspect[bool] = Aspect("Damage", Moment.SAVE)
SET_AP: Aspect[int] = Aspect("AP", Moment.SAVE)
AP: Aspect[int] = Aspect("AP", Moment.SAVE)  # steps better for the attacker
SET_SAVE: Aspect[int] = Aspect("the Save", Moment.SAVE)
SAVE: Aspect[int] = Aspect("the Save", Moment.SAVE)  # steps better
INVULNERABLE: Aspect[int] = Aspect("the invulnerable save", Moment.SAVE)
ARMOUR_MODIFIER: Aspect[int] = Aspect("the saving throw", Moment.SAVE)
INVULNERABLE_MODIFIER: Aspect[int] = Aspect("the saving throw", Moment.SAVE)
COVER: Aspect[bool] = Aspect("cover", Moment.SAVE)
DENY_COVER: Aspect[bool] = Aspect("cover", Moment.SAVE)
SAVE_ROLL = _roll("the saving throw", Moment.SAVE)
NO_DAMAGE_ON_FAILED_SAVE: Aspect[bool] = Aspect("Damage", Moment.SAVE)
DAMAGE_ROLL = _roll("the roll for Damage", Moment.SAVE)
SPILL: Aspect[bool] = Aspect("excess damage", Moment.SAVE)  # it goes on to the next model
FEEL_NO_PAIN: Aspect[int] = Aspect("Feel No Pain", Moment.SAVE)
