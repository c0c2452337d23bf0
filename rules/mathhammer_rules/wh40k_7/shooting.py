"""Weapon types, and the rules that bear on a shot or its hit roll."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.parameters import Amount
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default
from mathhammer_rules.classic.rules import fighting
from mathhammer_rules.classic.rules import shooting as shared
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.rules.values import Shots
from mathhammer_rules.classic.terms import D3, D6, ONE, TWO, Faces, Strike, Tag


@rule("Heavy {shots}", "Heavy", side=Side.OFFENCE, holders=WEAPON)
def heavy(shots: Shots = None) -> Effects:
    """X shots, which are Snap Shots if it `moved`."""
    return shared.heavy_weapon(shots)


@rule("Salvo {moving}/{still}", side=Side.OFFENCE, holders=WEAPON)
def salvo(moving: Amount, still: Amount) -> Effects:
    """The second number of shots, or the first if it `moved`."""
    return shared.printed(still), a.TAG(Tag.BASIC), when(shared.UNBRACED, a.SET_ATTACKS(moving))


@rule("Primary Weapon {shots}", "Primary Weapon", side=Side.OFFENCE, holders=WEAPON)
def primary_weapon(shots: Shots = None) -> Effects:
    """X shots. The lowest extra penetration die is discarded."""
    return shared.printed(shots), a.DISCARDED_DICE(1)


@rule("Melee", side=Side.OFFENCE, kind="none")
def melee() -> Effects:
    """The type of a melee weapon; `melee: true` says so."""
    return when(c.RANGED, NOTE("A weapon that lists Melee is fired, as it lacks `melee: true`."))


@rule("Tesla", "Tesla Weapon", side=Side.OFFENCE)
def tesla() -> Effects:
    """A hit roll of 6 scores two more hits, unless it is a Snap Shot."""
    return when(c.all_of(~c.SNAP, c.hit_die(6)), a.EXTRA_HITS(TWO))


@rule("Precision Shots", "Precision Shot", side=Side.OFFENCE, holders=ANYWHERE)
def precision_shots() -> Effects:
    """The attacker allocates a shot whose hit roll is 6, unless it is a Snap Shot."""
    return fighting.precise_on(6, melee=False)


@rule("Gets Hot", side=Side.OFFENCE)
def gets_hot() -> Effects:
    """A hit roll of 1 wounds the firer with no AP, or glances a vehicle on a further 1 to 3.
    With no hit roll, a D6 is rolled first and a 1 also loses the shot."""
    note = by_default(
        "A re-roll of 1s also covers a marker's Gets Hot die.", Reading.NO_OVERHEAT_REROLL
    )
    return when(c.RANGED, a.OVERHEATS(3), when(c.MARKER, note))


@rule("One Use Only", "One Shot Only", "One Use Only/One Shot Only", side=Side.OFFENCE, kind="none")
def one_use_only() -> Effects:
    """Fires once in a battle."""
    return a.TAG(Tag.ONE_USE)


@rule("Missile Lock", side=Side.OFFENCE, holders=ANYWHERE)
def missile_lock() -> Effects:
    """A One Use Only weapon rolls its misses again, or scatters one D6."""
    locked = when(~c.MARKER, a.REROLL_HITS(Faces.FAILED)), a.SCATTER(D6)
    return when(c.all_of(c.RANGED, c.has(Tag.ONE_USE)), locked)


@rule("Power of the Machine Spirit", side=Side.OFFENCE, holders=ANYWHERE)
def machine_spirit() -> Effects:
    """The weapon that lists it fires at full BS, though the situation has `snap`."""
    where = NOTE("Power of the Machine Spirit works for the one weapon that lists it.")
    return when(c.on_a_model_only_if(c.NEVER), a.TAG(Tag.STEADY)), when(c.flag("snap"), where)


@rule("Strafing Run", side=Side.OFFENCE, holders=ANYWHERE)
def strafing_run() -> Effects:
    """+1 BS with Assault, Heavy, Rapid Fire and Salvo weapons at targets on the ground."""
    aloft = c.target_is("Flyer", "Skimmer", "Swooping", "Jetbike", "Building")
    return when(c.all_of(c.RANGED, c.has(Tag.BASIC), ~aloft), a.SKILL(1))


@rule("Vector Strike", side=Side.OFFENCE, holders=WEAPON)
def vector_strike() -> Effects:
    """The weapon is one hit, or D3 on a target in flight, at AP 2 on a random model's side armour,
    with Ignores Cover and no other rule."""
    effects = a.TAG(Tag.IGNORES_COVER), a.RANDOM_VICTIM(True), a.FACING("side")
    aloft, grounded = (
        Strike("Vector Strike", hits, ap=2, melee=False, effects=effects) for hits in (D3, ONE)
    )
    return when(shared.IN_FLIGHT, a.STRIKE_INSTEAD(aloft)), a.STRIKE_INSTEAD(grounded)
