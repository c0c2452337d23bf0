"""Weapon types, and the rules that bear on a shot or a hit roll."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, when
from mathhammer.effects.parameters import Amount, Keywords, Signed, number
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting, modifiers, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.rules.values import Shots
from mathhammer_rules.classic.terms import D3, NO_DIE, ONE, Faces, Strike, Tag
from mathhammer_rules.hybrid.conditions import UNBRACED, VEHICLE
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_7 import shooting as seventh

Charge = Annotated[int | None, number(1, 100, "1", "2")]

PISTOL, FROM_THE_SIDE = "pistol", "from the side"

SHARED = (
    shooting.master_crafted,
    shooting.relentless,
    shooting.slow_and_purposeful,
    fighting.pinning,
    seventh.melee,
    seventh.missile_lock,
    seventh.one_use_only,
    seventh.machine_spirit,
    seventh.precision_shots,
    seventh.strafing_run,
    reworded(shooting.ignores_cover, summary="No cover saves are taken against it."),
    reworded(shooting.night_vision, summary="Its attacks ignore `night`."),
    reworded(
        shooting.twin_linked,
        summary="Misses, or scatter, are rolled again. A Template rolls failed wounds again.",
    ),
    reworded(
        fighting.preferred_enemy,
        *(f"Preferred {enemy}{foe}" for enemy in ("Enemy", "Ennemy") for foe in (" ({foe})", "")),
    ),
    reworded(fighting.blind, summary="A unit that is hit takes an Initiative test, or hits on 6."),
)


@rule("Assault {shots}", "Assault", side=Side.OFFENCE, kind="none", holders=WEAPON)
def assault(shots: Shots = None) -> Effects:
    """X shots, even after it Runs."""
    return shooting.assault(shots)


@rule("Pistol {shots}", "Pistol", side=Side.OFFENCE, kind="none", holders=WEAPON)
def pistol(shots: Shots = None) -> Effects:
    """X shots, or one. It takes no penalty for an engaged Monster or Vehicle."""
    return shooting.pistol(shots), a.TAG(PISTOL)


@rule("Burst Pistol", side=Side.OFFENCE, holders=WEAPON)
def burst_pistol() -> Effects:
    """A Pistol with five shots."""
    return pistol(), a.SET_ATTACKS(Dice((), 5))


@rule(
    "Primary {shots}", "Primary", "Primary Weapon", side=Side.OFFENCE, kind="none", holders=WEAPON
)
def primary(shots: Shots = None) -> Effects:
    """X shots, moving or not."""
    return shooting.printed(shots)


@rule("Heavy {shots}", "Heavy", side=Side.OFFENCE, holders=WEAPON)
def heavy(shots: Shots = None) -> Effects:
    """X shots, at +1 to hit unless it `moved`."""
    still = NOTE("Heavy gives +1 to hit, as the attacker has not `moved` or counts as stationary.")
    braced = when(c.all_of(c.RANGED, ~UNBRACED), a.HIT_MODIFIER(1), when(c.AIMED, still))
    return shooting.printed(shots), a.TAG(Tag.BASIC), braced


@rule("Rapid Fire {extra}", side=Side.OFFENCE, holders=WEAPON)
def rapid_fire(extra: Amount) -> Effects:
    """X more shots at `half_range`."""
    return a.TAG(Tag.BASIC), when(c.all_of(c.RANGED, c.HALF_RANGE), a.ATTACKS(extra))


@rule("Salvo {moving}/{still}", side=Side.OFFENCE, holders=WEAPON)
def salvo(moving: Amount, still: Amount) -> Effects:
    """The second number of shots, or the first if it `moved`."""
    near = when(~c.HALF_RANGE, NOTE("A Salvo that `moved` is taken to be within half range."))
    return shooting.printed(still), a.TAG(Tag.BASIC), when(UNBRACED, a.SET_ATTACKS(moving), near)


@rule("Bombs", "Bomb", side=Side.EITHER, kind="none")
def bombs() -> Effects:
    """Dropped as a Flyer moves, and One Use Only."""
    return attacking(when(c.ON_A_WEAPON, seventh.one_use_only()))


@rule("Ordnance {shots}", "Ordnance", side=Side.OFFENCE, holders=WEAPON)
def ordnance(shots: Shots = None) -> Effects:
    """X shots, never as Snap Shots nor by infantry that `moved`. Against a Vehicle the wound die is
    the better of two."""
    carried = c.all_of(UNBRACED, ~c.has(Tag.VEHICLE_FIRER))
    note = NOTE("Ordnance's two penetration dice are read as two wound dice against a Vehicle.")
    return (
        shooting.printed(shots),
        when(VEHICLE, a.BETTER_WOUND_DIE(True), note),
        when(carried, a.BARRED("only a vehicle or a Relentless model moves and fires Ordnance")),
        when(c.SNAP, a.BARRED("Ordnance cannot fire Snap Shots")),
    )


@rule("Absorbed Warp Charge ({shots})", "Absorbed Warp Charge", side=Side.OFFENCE, holders=WEAPON)
def absorbed_warp_charge(shots: Charge = None) -> Effects:
    """X shots, or its `attacks`: the Mastery Levels within 12 inches, and up to three more."""
    return shooting.printed(Dice((), shots) if shots else None)


@rule("{amount} CT", side=Side.EITHER, stacks=True)
def ct(amount: Signed) -> Effects:
    """Modifies Ballistic Skill, which the rules call CT: +1 makes 4+ a 3+."""
    return modifiers.skill(amount, "BS")


@rule("Searchlight", "Searchlights", side=Side.EITHER)
def searchlight() -> Effects:
    """The target and the bearer are `illuminated`, which lifts `night`."""
    dark = c.all_of(c.RANGED, c.flag("night"), ~c.flag("illuminated"))
    return when(dark, NOTE("A Searchlight lifts `night` only if the situation has `illuminated`."))


@rule("Anti-{keywords}", side=Side.OFFENCE, holders=ANYWHERE)
def anti(keywords: Keywords) -> Effects:
    """Against that keyword, misses and failed wounds are rolled again."""
    return fighting.against(keywords, a.REROLL_HITS(Faces.FAILED), a.REROLL_WOUNDS(Faces.FAILED))


@rule("Lethal Hits", "Lethal Hit", side=Side.OFFENCE)
def lethal_hits() -> Effects:
    """A hit roll of 6 wounds with no wound roll, unless a table takes that roll's place."""
    return when(c.hit_die(6), a.SKIP_WOUND_ROLL(NO_DIE))


@rule("Sustained Hits {extra}", "Sustained Hit {extra}", side=Side.OFFENCE)
def sustained_hits(extra: Amount) -> Effects:
    """A hit roll of 6 scores X more hits, which have no die of their own."""
    return when(c.hit_die(6), a.EXTRA_HITS(extra))


@rule("Indirect Fire", side=Side.OFFENCE)
def indirect_fire() -> Effects:
    """If `indirect`: -1 to hit, and the target has a 5+ cover save."""
    return when(c.all_of(c.RANGED, c.INDIRECT), a.HIT_MODIFIER(-1), a.COVER(5))


@rule("Skyfire", side=Side.OFFENCE, holders=ANYWHERE)
def skyfire() -> Effects:
    """Fires normally at Flyers, Flying Monsters and Skimmers, and Snap Shots at all else."""
    aloft = c.any_of(shooting.IN_FLIGHT, c.target_is("Flying Monster", "Skimmer"))
    return a.TAG(Tag.SKYFIRE), when(~aloft, a.SNAP(True))


@rule("Gets Hot", side=Side.OFFENCE)
def gets_hot() -> Effects:
    """A hit roll of 1 wounds the firer, or gives a Vehicle a mortal wound on a further 1 to 3. With
    no hit roll, a D6 is rolled first and a 1 also loses the shot."""
    note = NOTE("The glancing hit that Gets Hot gives a Vehicle is read as one mortal wound.")
    return seventh.gets_hot(), when(c.all_of(c.RANGED, c.has(Tag.VEHICLE_FIRER)), note)


@rule("Hazardous", side=Side.OFFENCE, kind="roll")
def hazardous() -> Effects:
    """A D6 for each weapon used: a 1 destroys its bearer, or gives a Character, Monster or Vehicle
    D3 mortal wounds."""
    return a.HAZARDOUS(frozenset(map(name_key, ("Character", "Monster", "Vehicle"))))


@rule("Vector Strike", side=Side.OFFENCE, holders=ANYWHERE)
def vector_strike() -> Effects:
    """The weapon is one hit, or D3 on a Flyer, at AP -4 and Damage 1 on a random model, with
    Ignores Cover and no other rule."""
    effects = a.TAG(Tag.IGNORES_COVER), a.TAG(FROM_THE_SIDE), a.RANDOM_VICTIM(True)
    aloft, grounded = (
        Strike("Vector Strike", hits, ap=-4, melee=False, effects=effects) for hits in (D3, ONE)
    )
    strikes = (
        when(c.target_is("Flyer"), a.STRIKE_INSTEAD(aloft)),
        a.STRIKE_INSTEAD(grounded),
        NOTE("Vector Strike's AP2 is on the old scale, and is read as -4."),
    )
    unused = NOTE("The attacker's Vector Strike makes no attack; list it on a weapon for that.")
    return when(c.ON_A_WEAPON, strikes), c.on_a_unit(unused)
