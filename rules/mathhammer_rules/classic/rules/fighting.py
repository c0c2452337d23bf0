"""The rules that bear on a melee attack, or on any attack's rolls."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.parameters import Needs, choice
from mathhammer.effects.rules import Holder, rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules.values import Foe, singular_and_plural
from mathhammer_rules.classic.terms import PINNING, Faces, Tag, Test

Pair = Annotated[str | None, choice({"specialist": "specialist"})]

ANYWHERE = tuple(Holder)
"""Where a model's own rule may be listed. On a target it waits for that unit's turn to attack."""


def against(foe: Foe, *effects: Effects) -> Effects:
    """The effects against that foe, or against anyone if none is named."""
    if not foe or foe == ("Everything",):
        return effects
    return when(c.versus(singular_and_plural(foe)), *effects)


def reroll_penetration() -> Effects:
    gambles = when(reads(Reading.GLANCES), a.REROLL_PENETRATION(True))
    note = by_default("A glancing hit is kept, and not re-rolled.", Reading.GLANCES)
    return a.REROLL_PENETRATION(False), gambles, when(c.VEHICLE, note)


def rends_on(needs: int) -> Effects:
    several = by_default("Each penetration die that Rending triggers on adds a D3.", Reading.ONE_D3)
    return (
        when(c.wound_die(needs), a.WOUNDS_ANYWAY(True), a.AP_AT_WORST(2)),
        a.ADDS_D3_ON(needs),
        when(c.VEHICLE, several),
    )


@rule("Two Weapons", "Two Weapons ({pair})", side=Side.OFFENCE)
def two_weapons(pair: Pair = None) -> Effects:
    """+1 Attack in melee for a second weapon. With `specialist`, that is a Specialist Weapon
    too."""
    bonus = when(c.MELEE, when(~c.has(Tag.TWO_HANDED), a.SECOND_WEAPON(True)))
    return bonus if pair else when(~c.has(Tag.SPECIALIST), bonus)


@rule("Two-handed", side=Side.OFFENCE)
def two_handed() -> Effects:
    """Gains nothing from Two Weapons."""
    return a.TAG(Tag.TWO_HANDED)


@rule("Specialist Weapon", side=Side.OFFENCE)
def specialist_weapon() -> Effects:
    """Gains an Attack only from `Two Weapons (specialist)`."""
    return a.TAG(Tag.SPECIALIST)


@rule("Unwieldy", side=Side.OFFENCE)
def unwieldy() -> Effects:
    """Strikes at Initiative step 1, unless the attacker is a monster or a walker."""
    return when(~c.has(Tag.MIGHTY), a.STRIKES_AT_ONE(True))


@rule("Hatred ({foe})", "Hatred", side=Side.OFFENCE, holders=ANYWHERE)
def hatred(foe: Foe = None) -> Effects:
    """In the `first_round` of melee against that keyword, or anyone, misses are rolled again."""
    later = NOTE("Hatred does nothing, as the situation has `charged` but not `first_round`.")
    rounds = (
        when(c.FIRST_ROUND, a.REROLL_HITS(Faces.FAILED)),
        when(c.all_of(c.CHARGED, ~c.FIRST_ROUND), later),
    )
    return when(c.MELEE, against(foe, rounds))


@rule("Preferred Enemy ({foe})", "Preferred Enemy", side=Side.OFFENCE, holders=ANYWHERE)
def preferred_enemy(foe: Foe = None) -> Effects:
    """Against that keyword, or anyone, hit and wound rolls of 1 are rolled again."""
    rerolls = a.REROLL_HITS(Faces.ONES), a.REROLL_WOUNDS(Faces.ONES)
    return when(~c.has(Tag.FOLLOW_UP), against(foe, rerolls))


@rule("Fleshbane", side=Side.OFFENCE)
def fleshbane() -> Effects:
    """Wounds on 2+. It does nothing to a vehicle."""
    return a.WOUNDS_AT_WORST_ON(2), a.TAG(Tag.TOXIC)


@rule("Poisoned ({needs})", "Poisoned", "Poison ({needs})", side=Side.OFFENCE)
def poisoned(needs: Needs = 4) -> Effects:
    """Wounds on X+, or by the chart if better. In melee, Strength above Toughness re-rolls
    failures."""
    huge = c.target_is("Gargantuan Creature")
    return (
        when(~huge, a.WOUNDS_AT_WORST_ON(needs)),
        when(huge, a.WOUNDS_AT_WORST_ON(6)),
        when(c.all_of(c.MELEE, c.STRONGER), a.REROLL_WOUNDS(Faces.FAILED)),
        a.TAG(Tag.TOXIC),
    )


@rule("Instant Death", side=Side.OFFENCE)
def instant_death() -> Effects:
    """An unsaved wound slays, and denies Feel No Pain. So does Strength of twice the Toughness."""
    return a.INSTANT_DEATH(True)


@rule("Pinning", side=Side.OFFENCE, kind="roll")
def pinning() -> Effects:
    """A unit that suffers an unsaved wound from its shots takes a Pinning test."""
    return when(
        c.all_of(c.RANGED, ~c.VEHICLE, ~c.flag("gone_to_ground")), a.TEST_ON_UNSAVED(PINNING)
    )


@rule("Blind", side=Side.OFFENCE, kind="roll")
def blind() -> Effects:
    """A unit that is hit takes an Initiative test, and on a failure has WS and BS 1 for a turn."""
    return a.TEST_ON_HIT(Test("blind_test", "blind_failed", against="initiative"))


def precise_on(needs: int, *, melee: bool) -> Effects:
    note = NOTE("Precision hits go to the target's characters, in the order listed.")
    able = c.all_of(c.MELEE if melee else c.RANGED, c.AIMED, ~c.has(Tag.FOLLOW_UP))
    return when(able, when(c.hit_die(needs), a.PRECISE(True)), note)
