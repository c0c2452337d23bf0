"""The rules that protect a unit, and the unit types."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, when
from mathhammer.effects.parameters import KEYWORDS, Needs, Signed, number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules import defending as shared
from mathhammer_rules.classic.rules.values import singular_and_plural
from mathhammer_rules.classic.terms import Tag
from mathhammer_rules.restating import reworded
from mathhammer_rules.scrollhammer.damage_types import TYPES
from mathhammer_rules.scrollhammer.hitting import INVISIBLE

Points = Annotated[int, number(1, 5, "1", "2")]
Terrain = Annotated[tuple[str, ...] | None, KEYWORDS]

_PAST_ANY_PENALTY = 20  # so that Initiative stops at its highest, 10

SHARED = (
    shared.cover_save,
    shared.stubborn,
    reworded(
        shared.invulnerable_save,
        "Ward Save ({needs})",
        "{needs} Ward Save",
        "Ward ({needs})",
        summary="A save of X+ that AP leaves alone, taken after armour or cover has failed.",
    ),
)


ONE_OF_ARMOUR_AND_COVER = when(
    c.all_of(~c.has(Tag.IGNORES_COVER), ~reads(Reading.ONE_SAVE)),
    by_default("A model takes the better of armour and cover.", Reading.ARMOUR_AND_COVER),
)


def _harder_to_see(points: int) -> Effects:
    return a.OWN_COVER_BONUS(points), when(c.RANGED, ONE_OF_ARMOUR_AND_COVER)


def _hidden_in_melee(needs: int) -> Effects:
    return a.MELEE_COVER(needs), when(c.MELEE, ONE_OF_ARMOUR_AND_COVER)


@rule("Feel No Pain ({needs})", "Feel No Pain", side=Side.DEFENCE)
def feel_no_pain(needs: Needs = 5) -> Effects:
    """On X+ an unsaved wound counts as saved, unless it is Instant Death or a Critical Strike."""
    note = by_default(
        "Instant Death denies an Eternal Warrior Feel No Pain.", Reading.ETERNAL_FEELS
    )
    return when(~c.INSTANT_DEATH, a.MITIGATION(needs)), when(c.target_is("Eternal Warrior"), note)


@rule("Ashborn", "Ashborn (Dunmer)", side=Side.DEFENCE)
def ashborn() -> Effects:
    """Feel No Pain (5+) against Flame."""
    return when(TYPES["Flame"], feel_no_pain())


@rule("Eternal Warrior", side=Side.DEFENCE)
def eternal_warrior() -> Effects:
    """Instant Death costs it only the usual Wounds, though Feel No Pain is still denied."""
    feels = when(reads(Reading.ETERNAL_FEELS), a.IMMUNE_TO_DEATH(True))
    return a.KEYWORD("Eternal Warrior"), a.USUAL_LOSS(True), feels


@rule("Dragonborn", side=Side.DEFENCE)
def dragonborn() -> Effects:
    """As Eternal Warrior. A Tongue also passes its Shout tests."""
    return eternal_warrior()


@rule("Physical God", side=Side.DEFENCE)
def physical_god() -> Effects:
    """Wards off wounds on 2+, shrugs off the rest on 5+, and counts as an Eternal Warrior."""
    return a.INVULNERABLE(2), eternal_warrior(), feel_no_pain()


@rule("Shield", side=Side.DEFENCE)
def shield() -> Effects:
    """Rolls failed armour saves again against a Dagger. Give its `save` with the shield counted."""
    return a.KEYWORD("Shield")


@rule("Parry", side=Side.DEFENCE)
def parry() -> Effects:
    """A Shield, and in melee a Ward save one better, or 6+. That value is the Beta's."""
    note = NOTE("Parry makes a Ward save one better, or 6+: the Beta's value, and unconfirmed.")
    return shield(), a.KEYWORD("Parry"), when(c.MELEE, a.INVULNERABLE_BONUS(1), note)


@rule(
    "Stealth ({bonus})",
    "Stealth",
    "Stealth ({terrain})",
    "Stealth ({bonus}) ({terrain})",
    side=Side.DEFENCE,
    stacks=True,
)
def stealth(bonus: Signed = 1, terrain: Terrain = None) -> Effects:
    """Against shooting its cover save is X better, and in the open 7 less X; only in that
    `terrain`, if named. Copies add up."""
    if not terrain:
        return _harder_to_see(bonus)
    return when(c.in_terrain(singular_and_plural(terrain)), _harder_to_see(bonus))


@rule("Chameleon ({points})", "Chameleon (+{points})", "Chameleon", side=Side.DEFENCE)
def chameleon(points: Points = 1) -> Effects:
    """A cover save of 7 less X in melee and, while every model left has it, Stealth (+X)."""
    hidden = when(c.every_model_is("Chameleon"), _harder_to_see(points))
    return a.KEYWORD("Chameleon"), _hidden_in_melee(7 - points), hidden


@rule("Invisibility", "Invisible", side=Side.EITHER)
def invisibility() -> Effects:
    """A 4+ cover save in melee, and Initiative 10 in the `first_round`. While every model left has
    it, the unit has Stealth (+3), cannot be counter-attacked, and is hit only by stray markers."""
    unseen = (
        _harder_to_see(3),
        when(c.all_of(c.RANGED, ~c.MARKER), a.BARRED("an Invisible unit cannot be shot at")),
        when(
            c.MARKER, NOTE("An Invisible unit is no target; the marker is taken to stray onto it.")
        ),
    )
    return (
        attacking(a.TAG(INVISIBLE), when(c.FIRST_ROUND, a.INITIATIVE(_PAST_ANY_PENALTY))),
        defending(
            a.KEYWORD("Invisible"),
            _hidden_in_melee(4),
            when(c.every_model_is("Invisible"), unseen),
            when(c.MELEE, NOTE("The Invisible models have not yet attacked, which would end it.")),
        ),
    )


@rule("Swarms", "Swarm", side=Side.DEFENCE)
def swarms() -> Effects:
    """An unsaved wound from a Blast or Template costs double. Against other weapons it has Stealth
    (+1), and suffers no Instant Death from Strength."""
    note = NOTE("A Swarm's doubled wound stays on one model, as does Instant Death.")
    return (
        when(c.MARKER, a.DOUBLE_LOSS(True), note),
        when(~c.MARKER, _harder_to_see(1), a.STRENGTH_NEVER_SLAYS(True)),
    )


UNIT_TYPES = (
    shared.unit_type(
        "Is not slowed by Slow or an Unwieldy weapon, nor slain by a Killing Blow.",
        "Monstrous Creature",
        attack=a.TAG(Tag.MIGHTY),
    ),
    shared.unit_type("Is not slain by a Killing Blow, heroic or not.", "Artillery"),
    swarms,
    shield,
)
