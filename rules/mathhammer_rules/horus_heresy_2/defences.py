"""The rules that protect a unit."""

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.parameters import Needs, Number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import defending as shared
from mathhammer_rules.classic.terms import D3, Moment, Tag

_ARMOURED = c.model_is("Vehicle", "Building")
_FROM_THE_FRONT = Condition("", Moment.ALLOCATED, lambda facts: facts.facing == "front")


def vehicles_only(name: str) -> Effects:
    return when(~c.VEHICLE, NOTE(f"{name} does nothing for a model without `armour`."))


@rule("Feel No Pain ({needs})", side=Side.DEFENCE)
def feel_no_pain(needs: Needs) -> Effects:
    """On X+ an unsaved wound counts as saved, unless it is Instant Death. One mitigation per
    wound."""
    idle = when(c.VEHICLE, NOTE("Feel No Pain does nothing for a model with `armour`."))
    return when(c.all_of(~c.INSTANT_DEATH, ~_ARMOURED), a.MITIGATION(needs)), idle


@rule("Shrouded ({needs})", "Shrouded", side=Side.DEFENCE)
def shrouded(needs: Needs = 6) -> Effects:
    """On X+ an unsaved wound or hit from shooting is ignored. One mitigation per wound, and none
    for a Fearless model that is no Primarch."""
    seen = c.all_of(c.has(Tag.NIGHT_VISION), ~_ARMOURED)
    scorned = c.all_of(c.model_is("Fearless"), ~c.model_is("Primarch"))
    denied = c.any_of(c.MELEE, c.has(Tag.IGNORES_COVER), c.has(Tag.UNSHROUDED), seen, scorned)
    return when(~denied, a.MITIGATION(needs))


@rule("Battle-hardened ({bonus})", "Battle-hardened", side=Side.DEFENCE)
def battle_hardened(bonus: Number = 1) -> Effects:
    """+X Toughness, only for whether Strength brings Instant Death."""
    return a.HARDINESS(bonus)


@rule("Adamantium Will ({needs})", "Adamantium Will", side=Side.DEFENCE)
def adamantium_will(needs: Needs = 5) -> Effects:
    """An invulnerable save of X+ against Force, Psychic Focus and Perils of the Warp."""
    return when(c.has(Tag.PSYCHIC), a.INVULNERABLE(needs))


@rule("Atomantic Deflector", side=Side.DEFENCE)
def atomantic_deflector() -> Effects:
    """A 5+ invulnerable save, and Instant Death costs D3 Wounds."""
    return a.INVULNERABLE(5), a.INSTANT_DEATH_COSTS(D3)


@rule("Swarm", side=Side.DEFENCE)
def swarm() -> Effects:
    """An unsaved wound from a Blast or Template costs two Wounds, unless it is Instant Death."""
    return shared.swarm_effects()


@rule("Fearless", side=Side.DEFENCE, kind="roll")
def fearless() -> Effects:
    """Its unit takes no Morale or Pinning test, and the model no Shrouded roll."""
    return a.PASSES_TESTS(True), a.KEYWORD("Fearless")


@rule("Inexorable", side=Side.DEFENCE, kind="roll")
def inexorable() -> Effects:
    """Takes Morale and Pinning tests with no penalty but Fear's."""
    return a.IGNORES_PENALTIES(False)


@rule("Flare Shield", side=Side.DEFENCE)
def flare_shield() -> Effects:
    """Shots at its front have -1 Strength, or -2 with a marker. Destroyer weapons ignore it."""
    weaker = a.STRENGTH_AGAINST_ARMOUR(-1), when(c.MARKER, a.STRENGTH_AGAINST_ARMOUR(-1))
    shielded = c.all_of(c.RANGED, _FROM_THE_FRONT, ~c.has(Tag.DESTROYER))
    return when(shielded, weaker), vehicles_only("A Flare Shield")


@rule("Void Shields ({shields})", side=Side.DEFENCE)
def void_shields(shields: Number) -> Effects:
    """Shots strike X shields of armour 12 first. Any damage, or a Destroyer hit, drops one."""
    return a.SHIELDS(shields)


@rule("Deadly Cargo", side=Side.DEFENCE)
def deadly_cargo() -> Effects:
    """Each time that it loses Hull Points and survives, it explodes on a 6."""
    return a.VOLATILE_ON(6), vehicles_only("Deadly Cargo")
