"""The unit types, which may be given as rules or as keywords."""

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, when
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import defending as shared
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.rules.values import Shots
from mathhammer_rules.classic.terms import Faces, Tag
from mathhammer_rules.horus_heresy_2.defences import fearless, vehicles_only


@rule("Heavy {shots}", "Heavy", side=Side.EITHER)
def heavy(shots: Shots = None) -> Effects:
    """On a weapon: X shots, which snap if it `moved`. As a sub-type of every model in the target:
    failed armour saves against a Blast or Template are rolled again."""
    sturdy = when(c.all_of(c.MARKER, c.every_model_is("Heavy")), a.REROLL_ARMOUR(Faces.FAILED))
    weapon = when(c.on_a_model_only_if(c.NEVER), shooting.heavy_weapon(None))
    return attacking(shooting.printed(shots), weapon), defending(a.KEYWORD("Heavy"), sturdy)


_CONSTRUCT = fearless(), when(c.has(Tag.TOXIC), a.REROLL_WOUNDS(Faces.PASSED))
_TOWERING = shared.GIANT, when(c.MELEE, when(~c.has(Tag.CHARGE_IMPACT), a.FACING("front")))

UNIT_TYPES = (
    heavy,
    shared.unit_type(
        "Fearless; Poisoned and Fleshbane re-roll their successes on it. "
        "Fires as if it had not moved.",
        "Dreadnought",
        attack=(shooting.relentless(), a.TAG(Tag.MIGHTY)),
        defence=_CONSTRUCT,
    ),
    shared.unit_type(
        "Fearless; Poisoned and Fleshbane re-roll their successes on it.",
        "Automata",
        defence=_CONSTRUCT,
    ),
    shared.unit_type(
        "Both Super-heavy and a Vehicle.",
        "Super-heavy Vehicle",
        attack=shared.MACHINE,
        defence=(a.KEYWORD("Super-heavy"), shared.GIANT),
    ),
    shared.unit_type("Is not slowed by an Unwieldy weapon.", "Monstrous", attack=a.TAG(Tag.MIGHTY)),
    shared.unit_type(
        "Eternal Warrior, Fearless and Relentless. It snaps at full BS, allocates its hits, "
        "and ignores penalties to its characteristics.",
        "Primarch",
        attack=(
            shooting.relentless(),
            a.SNAP_AT_FULL_SKILL(True),
            a.PRECISE(True),
            a.TAG(Tag.UNHINDERED),
            NOTE("A Primarch's hits go to the target's characters, in the order listed."),
        ),
        defence=(shared.eternal_warrior(), fearless()),
    ),
    shared.unit_type(
        "Is hit only by Snap Shots or Skyfire, and never by a marker or in melee.",
        "Flyer",
        attack=shared.MACHINE,
    ),
    shared.unit_type(
        "Rolls two dice on the damage table, and takes the lower.",
        "Slow",
        "Slow Vehicles",
        attack=shared.MACHINE,
        defence=(a.LOWER_DAMAGE_DIE(True), vehicles_only("Slow")),
    ),
    *(
        shared.unit_type(
            "A Super-heavy that fights with its Weapon Skill and front armour.",
            *names,
            attack=shared.MACHINE,
            defence=_TOWERING,
        )
        for names in (("Knight", "Knights and Titans"), ("Titan",))
    ),
)
