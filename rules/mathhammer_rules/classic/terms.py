"""The values that the classic aspects take."""

from enum import IntEnum, StrEnum, auto
from fractions import Fraction
from typing import Literal, NamedTuple

from mathhammer.effects.aspects import Effects
from mathhammer.probability.dice import Dice

ONE, TWO, D3, D6 = Dice((), 1), Dice((), 2), Dice((3,)), Dice((6,))
NO_AP = 7
NO_SAVE = 7
NO_DIE = 0
"""What a hit or a wound shows if it had no roll, and so sets off no rule that needs a number."""


class Moment(IntEnum):
    """Points in the sequence. Each comment says what is first known there."""

    SETUP = auto()
    DECLARE = auto()  # the situation, and ranged or melee
    AIM = auto()  # the attack's tags and the state of the target
    FIRE = auto()  # whether these are Snap Shots
    HIT_ROLLED = auto()  # Strength, and the hit die
    WOUND_ROLLED = auto()  # the wound die
    ALLOCATED = auto()  # the model, its facing, and whether the wound is Instant Death


class Tag(StrEnum):
    """What an attack is, for other rules to ask. A disputed reading is a tag too."""

    BASIC = auto()  # an Assault, Heavy, Rapid Fire or Salvo weapon
    RAPID_FIRE = auto()
    MARKER = auto()  # of a Blast or a Template
    TEMPLATE = auto()
    BARRAGE = auto()
    TWIN_LINKED = auto()
    RELENTLESS = auto()
    VEHICLE_FIRER = auto()
    MIGHTY = auto()  # too large to be slowed by an Unwieldy weapon
    SKYFIRE = auto()
    NIGHT_VISION = auto()
    IGNORES_COVER = auto()
    UNSHROUDED = auto()
    ONE_USE = auto()
    PSYCHIC = auto()
    DESTROYER = auto()
    ARMOURBANE = auto()
    TOXIC = auto()  # Poisoned or Fleshbane
    TWO_HANDED = auto()
    SPECIALIST = auto()
    UNHINDERED = auto()  # ignores penalties to its characteristics
    STEADY = auto()  # fires at full skill when the rest of its unit snaps
    FEARLESS_FIRER = auto()
    FOLLOW_UP = auto()  # a hit from Deflagrate
    CHARGE_IMPACT = auto()  # a Hammer of Wrath hit


class Faces(StrEnum):
    ONES = "1s"
    FAILED = "failed"
    PASSED = "passed"


class Saves(IntEnum):
    """The saves that a wound allows, from fewest to most."""

    NONE = auto()
    INVULNERABLE = auto()
    NO_COVER = auto()
    ANY = auto()


class Kind(IntEnum):
    """What a hit does to a vehicle. To any other model, the middle three are a wound."""

    REMOVES = auto()
    PENETRATES = auto()
    IMMOBILISES = auto()
    GLANCES = auto()
    MORTAL = auto()  # its cost in mortal wounds, each of which is allocated on its own


class Result(NamedTuple):
    kind: Kind
    cost: Dice = ONE  # in Wounds or Hull Points; a table's is for a weapon of Damage 1
    saves: Saves = Saves.ANY
    mitigable: bool = True
    ap_counts: bool = True  # on the damage table
    regardless: Dice | None = None  # more that the same model loses, saved or not


class Table(NamedTuple):
    """A D6 in place of the wound or penetration roll. Of several, the highest priority counts."""

    priority: int
    rows: tuple[Result | None, ...]

    @classmethod
    def always(cls, priority: int, result: Result | None) -> "Table":
        """One that has the same result on every face."""
        return cls(priority, (result,) * 6)


class Strike(NamedTuple):
    """Attacks that hit with no roll, and have only these `effects` of the model's rules."""

    name: str
    attacks: Dice
    strength: int | None = None  # the model's own
    ap: int | None = None
    melee: bool = True
    effects: Effects = ()
    damage: Dice = ONE


class FollowUp(NamedTuple):
    """After a weapon's attacks, the `strike` is made once for each thing that it `counts`."""

    counts: Literal["unsaved", "slain", "perils"]
    strike: Strike


class Peril(NamedTuple):
    """For each face of a D6, the mortal wounds after a Leadership test. None removes the model."""

    passed: tuple[int | None, ...]
    failed: tuple[int | None, ...]
    leadership: int | None = None  # in place of the model's


class Marker(NamedTuple):
    """A blast's diameter for each zone, or a template's length and width."""

    shape: str
    sizes: tuple[Fraction, ...]


class VictimTest(NamedTuple):
    """In place of the wound roll: it wounds if the dice reach the victim's Strength plus this."""

    dice: Dice
    margin: int


class Test(NamedTuple):
    """A test that an attack can force, with the events for forcing and for failing it."""

    forced: str
    failed: str | None = None
    against: str = "leadership"
    penalty: int = 0  # of like tests that are due together, only the worst is taken
    each_unit: bool = False  # taken after each attacking unit, and not once after them all
    wounds_by_margin: bool = False  # a mortal wound for each point by which it is failed
    spares: str = ""  # the keyword of the models that take none of those


PINNING = Test("pinning_test", "pinning_failed", each_unit=True)
MORALE = Test("morale_test", "morale_failed")
LEADERSHIP = Test("a Leadership test")
PERILS_WOUNDS = 13  # less the bearer's Willpower
RECOVERY_TEST = "recovery_test"
"""The mark of a unit that has had its one Recovery Test."""

PLAIN_WOUND = Result(Kind.PENETRATES)
REMOVAL = Result(Kind.REMOVES, saves=Saves.NONE, mitigable=False)
MORTAL_WOUND = Result(Kind.MORTAL, saves=Saves.NONE)


def worsens_saves_by(steps: int) -> int:
    """The AP of a game in which it is a modifier. As in the others, a lower number is better."""
    return NO_AP - steps


def added(*amounts: Dice) -> Dice:
    sides = sorted((faces for dice in amounts for faces in dice.sides), reverse=True)
    return Dice(tuple(sides), sum(dice.bonus for dice in amounts))
