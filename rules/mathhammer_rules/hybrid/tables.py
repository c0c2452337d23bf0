"""The weapons that roll on a table in place of the wound roll."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.terms import D3, ONE, Kind, Result, Saves, Table, Tag
from mathhammer_rules.hybrid.conditions import VEHICLE
from mathhammer_rules.hybrid.wounding import MORTAL

_HAYWIRE, _DESTROYER, _SCYTHE = range(3)
"""Priorities: of the tables that one weapon has, the last of these is rolled on."""


@rule("Haywire", side=Side.OFFENCE)
def haywire() -> Effects:
    """Against a Vehicle, a D6 for each hit: 2 to 5 deals D3 mortal wounds, and 6 deals D3+3."""
    rows = (None, *[Result(Kind.MORTAL, D3)] * 4, Result(Kind.MORTAL, Dice((3,), 3)))
    return when(VEHICLE, a.TABLE(Table(_HAYWIRE, rows)), MORTAL)


def _destroys(priority: int, penalty: int, strength: int) -> Effects:
    """The Destroyer table, at a `penalty` to its die. A row's cost is for a weapon of Damage 1."""
    deathblow = Result(Kind.PENETRATES, ONE, Saves.NONE, mitigable=False, regardless=Dice((6,), 6))

    def table(solid: Result) -> Effects:
        rows = (*[None] * (1 + penalty), *[solid] * 4, deathblow)
        return a.TABLE(Table(priority, rows[:6]))

    note = NOTE(
        "A save against a Destroyer's 2 to 5 stops its Damage and not its mortal wounds, or on a "
        "Vehicle stops all. None of it passes to another model."
    )
    return (
        when(VEHICLE, table(Result(Kind.PENETRATES, Dice((3,), 1), mitigable=False))),
        when(~VEHICLE, table(Result(Kind.PENETRATES, mitigable=False, regardless=D3))),
        a.SET_STRENGTH(strength),
        a.TAG(Tag.DESTROYER),
        note,
    )


@rule("Destroyer", "Destroyers", "Destroyer Weapon", "Strength D", side=Side.OFFENCE)
def destroyer() -> Effects:
    """As `strength: D`. A D6 for each hit: 2 to 5 adds D3 mortal wounds to its Damage, and 6 adds
    D6+6 and allows no save. It allows no Feel no Pain, and is S20 for Instant Death."""
    return _destroys(_DESTROYER, penalty=0, strength=20)


@rule("Distort Scythe", side=Side.OFFENCE)
def distort_scythe() -> Effects:
    """A Destroyer weapon at -1 on its table, and S15 for Instant Death."""
    return _destroys(_SCYTHE, penalty=1, strength=15)


@rule("Vortex", side=Side.OFFENCE, holders=shooting.WEAPON)
def vortex() -> Effects:
    """A Destroyer weapon with a Blast. Its marker's later turns are a roll of their own."""
    later = NOTE("Only the Vortex's first strike is counted, and not its marker's later turns.")
    return destroyer(), shooting.blast_of(3), later
