"""Weapon types, markers, and the rules that bear on a shot."""

from fractions import Fraction

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, once, when
from mathhammer.effects.rules import Holder, Rule, rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic import geometry
from mathhammer_rules.classic.markers import CLOVER
from mathhammer_rules.classic.readings import Reading, reads
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.values import Shots
from mathhammer_rules.classic.terms import ONE, Faces, Marker, Tag

WEAPON = (Holder.WEAPON,)
TEMPLATE, HELLSTORM = geometry.TEMPLATE, geometry.HELLSTORM
IN_FLIGHT = c.target_is("Flyer", "Swooping")
UNBRACED = c.all_of(c.RANGED, c.MOVED, ~c.has(Tag.RELENTLESS))
PLACED = a.SCATTER(Dice((), 0))
"""A marker that is put where it is wanted, and not fired."""


def printed(shots: Shots) -> Effects:
    """The number in a weapon's type, such as `Heavy 2`, if one is written."""
    return a.PRINTED_SHOTS(shots) if shots else ()


def heavy_weapon(shots: Shots) -> Effects:
    return printed(shots), a.TAG(Tag.BASIC), when(UNBRACED, a.SNAP(True))


@rule("Assault {shots}", "Assault", side=Side.OFFENCE, holders=WEAPON)
def assault(shots: Shots = None) -> Effects:
    """X shots, moving or not."""
    return printed(shots), a.TAG(Tag.BASIC)


@rule("Pistol {shots}", "Pistol", side=Side.OFFENCE, holders=WEAPON)
def pistol(shots: Shots = None) -> Effects:
    """X shots, moving or not; one, if neither X nor `attacks` is given."""
    return printed(shots), a.USUAL_SHOTS(ONE)


@rule("Rapid Fire", side=Side.OFFENCE, holders=WEAPON)
def rapid_fire() -> Effects:
    """One shot, or two at `half_range`."""
    tags = a.TAG(Tag.BASIC), a.TAG(Tag.RAPID_FIRE)
    return printed(ONE), tags, when(c.HALF_RANGE, a.ATTACKS(ONE))


@rule("Ordnance {shots}", "Ordnance", side=Side.OFFENCE, holders=WEAPON)
def ordnance(shots: Shots = None) -> Effects:
    """X shots, never as Snap Shots nor by infantry that `moved`. The lowest extra penetration die
    is discarded."""
    return (
        printed(shots),
        a.DISCARDED_DICE(1),
        when(UNBRACED, a.BARRED("only a vehicle or a Relentless model moves and fires Ordnance")),
        when(c.SNAP, a.BARRED("Ordnance cannot fire Snap Shots")),
    )


def marker(shape: str, *sizes: Fraction | int) -> Effects:
    flying = when(IN_FLIGHT, a.BARRED("no marker can hit a target in flight"))
    return a.MARKER(Marker(shape, tuple(map(Fraction, sizes)))), a.TAG(Tag.MARKER), flying


def blast_of(*diameters: int, shape: str = "blast") -> Effects:
    return marker(shape, *diameters), when(c.SNAP, a.BARRED("a Blast cannot fire Snap Shots"))


def _blast(name: str, diameter: int) -> Rule:
    def blast() -> Effects:
        return blast_of(diameter)

    blast.__doc__ = (
        f"A {diameter} inch marker in place of the hit roll: a hit on each model covered."
    )
    size = f'{diameter}"'
    spellings = (
        f"{name} ({size})",
        f"{size} Blast",
        f"{size} {name}",
        name.replace(" ", f" ({size}) "),
    )
    return rule(*dict.fromkeys([name, *spellings]), side=Side.OFFENCE, holders=WEAPON)(blast)


BLASTS = tuple(
    _blast(name, diameter)
    for name, diameter in (
        ("Blast", 3),
        ("Large Blast", 5),
        ("Massive Blast", 7),
        ("Apocalyptic Blast", 10),
    )
)
_FROM_ABOVE = a.TAG(Tag.BARRAGE), when(~reads(Reading.BARRAGE_FACING), a.FACING("side"))


@rule(
    "Apocalyptic Mega-blast",
    'Apocalyptic Mega-blast (5"/7"/10")',
    side=Side.OFFENCE,
    holders=WEAPON,
)
def mega_blast() -> Effects:
    """Three zones, each with its own Strength and AP, written `10/7/5`. Hits side armour."""
    return blast_of(5, 7, 10), a.FACING("side")


@rule("Barrage", side=Side.OFFENCE, holders=WEAPON)
def barrage() -> Effects:
    """A Blast whose markers land touching the first, and scatter in full if `indirect`. Hits side
    armour."""
    return blast_of(3), a.BARRAGE(True), _FROM_ABOVE


@rule("Apocalyptic Barrage ({shots})", "Apocalyptic Barrage", side=Side.OFFENCE, holders=WEAPON)
def apocalyptic_barrage(shots: Shots = None) -> Effects:
    """A Barrage with a five-circle marker: a D6 for each shot picks the circle that is struck."""
    return printed(shots), blast_of(geometry.CIRCLE, shape=CLOVER), a.BARRAGE(True), _FROM_ABOVE


def template_of(size: tuple[Fraction, Fraction]) -> Effects:
    rerolls = when(
        c.has(Tag.TWIN_LINKED), a.REROLL_WOUNDS(Faces.FAILED), a.REROLL_PENETRATION(False)
    )
    return marker("template", *size), a.TAG(Tag.TEMPLATE), a.TAG(Tag.IGNORES_COVER), rerolls


@rule("Twin-linked", side=Side.OFFENCE)
def twin_linked() -> Effects:
    """Misses, or scatter, are rolled again. A Template re-rolls failed wounds and penetration."""
    return a.TAG(Tag.TWIN_LINKED), a.REROLL_HITS(Faces.FAILED)


@rule("Master-crafted", side=Side.OFFENCE, holders=WEAPON)
def master_crafted() -> Effects:
    """Each copy of the weapon rolls one miss again."""
    note = NOTE("Master-crafted is spent on the first miss that no other special rule re-rolls.")
    return once(a.REROLL_HITS(Faces.FAILED)), note


@rule("Ignores Cover", "No Cover Saves", side=Side.OFFENCE)
def ignores_cover() -> Effects:
    """No cover saves are taken against it, nor Shrouded rolls."""
    return a.TAG(Tag.IGNORES_COVER)


@rule("Relentless", side=Side.OFFENCE, holders=ANYWHERE)
def relentless() -> Effects:
    """Fires as if it had not `moved`."""
    return a.TAG(Tag.RELENTLESS)


@rule("Slow and Purposeful", side=Side.OFFENCE, holders=ANYWHERE)
def slow_and_purposeful() -> Effects:
    """As Relentless, but it cannot fire in `overwatch`."""
    barred = a.BARRED("a Slow and Purposeful unit cannot fire Overwatch")
    return relentless(), when(c.all_of(c.RANGED, c.OVERWATCH), barred)


@rule("Skyfire", side=Side.OFFENCE)
def skyfire() -> Effects:
    """Fires normally at Flyers, Skimmers and flying monsters, and Snap Shots at all else."""
    aloft = c.target_is("Flyer", "Skimmer", "Swooping", "Flying Monstrous Creature")
    return a.TAG(Tag.SKYFIRE), when(~aloft, a.SNAP(True))


@rule("Night Vision", side=Side.EITHER, holders=ANYWHERE)
def night_vision() -> Effects:
    """The unit ignores `night`. In Horus Heresy its attacks also allow no Shrouded rolls against
    wounds."""
    return attacking(a.TAG(Tag.NIGHT_VISION)), defending(a.KEYWORD("Night Vision"))


@rule("Lance", side=Side.OFFENCE)
def lance() -> Effects:
    """Armour above 12 counts as 12."""
    return a.ARMOUR_AT_MOST(12)
