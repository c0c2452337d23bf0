"""The rules that bear on what a hit does: wounds, penetration, and the tests that follow."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Bundle, Effects, Side, when
from mathhammer.effects.parameters import Amount, Needs, Number, choice
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.rules.values import Shots
from mathhammer_rules.classic.terms import (
    D3,
    D6,
    ONE,
    Faces,
    Kind,
    Result,
    Saves,
    Table,
    Tag,
    Test,
    VictimTest,
)

Bane = Annotated[str | None, choice({kind: kind for kind in ("Melta", "Melee", "Ranged")})]

_CONSTRUCT = c.target_is("Dreadnought", "Automata")
_HAYWIRE, _DISRUPTION = range(1, 3)
"""Priorities: a hit that disrupts does not roll on Haywire's table."""
_MACHINE = c.target_is("Vehicle", "Dreadnought", "Automata")


@rule("Armourbane", "Armourbane ({kind})", side=Side.OFFENCE)
def armourbane(kind: Bane = None) -> Effects:
    """An extra penetration die; failed wounds on Dreadnoughts and Automata are rolled again. Melta
    needs `half_range`."""
    effects = Bundle(
        (a.EXTRA_DICE(1), when(_CONSTRUCT, a.REROLL_WOUNDS(Faces.FAILED))), ability="Armourbane"
    )
    conditions = {"Melta": c.HALF_RANGE, "Melee": c.MELEE, "Ranged": c.RANGED}
    return when(conditions[kind], effects) if kind else effects


@rule("Breaching ({needs})", side=Side.OFFENCE)
def breaching(needs: Needs) -> Effects:
    """A successful wound roll of X+ has AP 2."""
    return when(c.wound_die(needs), a.AP_AT_WORST(2))


@rule("Rending ({needs})", "Rending", side=Side.OFFENCE)
def rending(needs: Needs = 6) -> Effects:
    """A wound roll of X+ always wounds, at AP 2. A penetration die of X+ adds D3."""
    return fighting.rends_on(needs)


@rule("Brutal ({wounds})", side=Side.OFFENCE)
def brutal(wounds: Amount) -> Effects:
    """Each wound becomes X on the same model, saved one by one. Any excess is lost."""
    return a.SAVES_PER_WOUND(wounds)


@rule("Murderous Strike ({needs})", side=Side.OFFENCE)
def murderous_strike(needs: Needs) -> Effects:
    """A successful wound roll of X+ is Instant Death, and is allocated first."""
    exact = c.any_of(~reads(Reading.MURDEROUS_EXACTLY), ~c.wound_die(needs + 1))
    always = when(reads(Reading.MURDEROUS_WOUNDS), a.WOUNDS_ANYWAY(True))
    default = "Murderous Strike needs a successful wound roll of its number or more."
    note = by_default(default, Reading.MURDEROUS_EXACTLY, Reading.MURDEROUS_WOUNDS)
    return when(c.all_of(c.wound_die(needs), exact), a.MURDEROUS(True), always), when(
        ~c.VEHICLE, note
    )


@rule("Shred", side=Side.OFFENCE)
def shred() -> Effects:
    """Failed wound rolls are rolled again."""
    return a.REROLL_WOUNDS(Faces.FAILED)


@rule("Deflagrate", side=Side.OFFENCE)
def deflagrate() -> Effects:
    """Each unsaved wound then scores one more hit, with the weapon's rules and not its firer's."""
    note = by_default("Deflagrate scores a hit for each unsaved wound.", Reading.DEFLAGRATE_LOST)
    return a.DEFLAGRATES(True), when(~c.VEHICLE, note)


@rule("Rad-phage", side=Side.OFFENCE)
def rad_phage() -> Effects:
    """A model that loses a Wound to it and lives has -1 Toughness, unless it is a Primarch."""
    note = by_default("Rad-phage lowers Toughness from the next weapon on.", Reading.RAD_AT_ONCE)
    return when(~c.model_is("Primarch"), a.IRRADIATES(True)), when(~c.VEHICLE, note)


@rule("Destroyer {shots}", "Destroyer", side=Side.OFFENCE, holders=WEAPON)
def destroyer(shots: Shots = None) -> Effects:
    """Penetrates with the best two of 3D6, for D3 Hull Points. Each wound becomes D3."""
    singly = reads(Reading.DESTROYER_SAVES)
    default = "A Destroyer's D3 wounds take one save, are mitigated singly, and stay on one model."
    return (
        shooting.printed(shots),
        a.TAG(Tag.DESTROYER),
        (a.EXTRA_DICE(1), a.DISCARDED_DICE(1), a.HULL_COST(D3)),
        (when(singly, a.SAVES_PER_WOUND(D3)), when(~singly, a.WOUNDS_PER_SAVE(D3))),
        when(reads(Reading.DESTROYER_SPILLS), a.SPILLS(True)),
        when(~c.VEHICLE, by_default(default, Reading.DESTROYER_SAVES, Reading.DESTROYER_SPILLS)),
    )


@rule("Sunder", side=Side.OFFENCE)
def sunder() -> Effects:
    """A failed penetration roll is rolled again."""
    return fighting.reroll_penetration()


@rule("Exoshock ({needs})", "Exoshock", side=Side.OFFENCE)
def exoshock(needs: Needs = 6) -> Effects:
    """On X+, a penetrating hit brings a second, which allows no cover save."""
    note = by_default("Exoshock follows only a hit that was not saved.", Reading.EXOSHOCK_SAVED)
    return a.SECOND_PENETRATION_ON(needs), when(c.VEHICLE, note)


@rule("Wrecker", side=Side.OFFENCE)
def wrecker() -> Effects:
    """+1 on the vehicle damage table."""
    return a.WEAPON_DAMAGE_MODIFIER(1)


@rule("Haywire", side=Side.OFFENCE)
def haywire() -> Effects:
    """Against machines, a D6 for each hit: 2 to 5 glances or wounds, with no armour or cover save;
    6 penetrates or wounds, with no save or mitigation at all."""

    def table(ap_counts: bool) -> Effects:
        glance = Result(Kind.GLANCES, saves=Saves.INVULNERABLE)
        surge = Result(Kind.PENETRATES, ONE, Saves.NONE, mitigable=False, ap_counts=ap_counts)
        return a.TABLE(Table(_HAYWIRE, (None, *[glance] * 4, surge)))

    no_ap = reads(Reading.HAYWIRE_NO_AP)
    note = by_default("Haywire's penetrating hit keeps its AP bonus.", Reading.HAYWIRE_NO_AP)
    return when(
        _MACHINE, when(no_ap, table(False)), when(~no_ap, table(True)), when(c.VEHICLE, note)
    )


@rule("Disruption ({needs})", side=Side.OFFENCE)
def disruption(needs: Needs) -> Effects:
    """Against machines, a hit roll of X+ glances or wounds with no further roll."""
    glances = Table.always(_DISRUPTION, Result(Kind.GLANCES))
    return when(c.all_of(_MACHINE, c.hit_die(needs)), a.TABLE(glances))


@rule("Graviton Pulse", side=Side.OFFENCE)
def graviton_pulse() -> Effects:
    """Machines aside, a model is wounded unless it rolls under its `strength`. A 6 always
    wounds."""
    normal = reads(Reading.GRAVITON_TEST)
    note = by_default("Graviton Pulse spares only a roll under Strength.", Reading.GRAVITON_TEST)
    tests = (
        when(~normal, a.VICTIM_TEST(VictimTest(D6, 0))),
        when(normal, a.VICTIM_TEST(VictimTest(D6, 1))),
    )
    return when(~_MACHINE, tests, note)


@rule("Graviton Collapse", side=Side.OFFENCE)
def graviton_collapse() -> Effects:
    """Wounds if 2D6 beat the model's `strength`, and allows no Shrouded. Penetration is 4D6."""
    armour = when(c.VEHICLE, a.SET_STRENGTH(0)), a.EXTRA_DICE(3)
    return a.VICTIM_TEST(VictimTest(Dice((6, 6)), 1)), armour, a.TAG(Tag.UNSHROUDED)


@rule("Monster Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def monster_hunter() -> Effects:
    """Failed wounds are rolled again on Dreadnoughts, Automata, Primarchs and Monstrous units."""
    prey = c.target_is("Dreadnought", "Automata", "Primarch", "Monstrous")
    return when(prey, a.REROLL_WOUNDS(Faces.FAILED))


@rule("Concussive ({penalty})", "Concussive", side=Side.OFFENCE, kind="roll")
def concussive(penalty: Number = 1) -> Effects:
    """A unit that is wounded, saved or not, takes a Leadership test or loses X Weapon Skill."""
    return a.TEST_ON_WOUND(Test("concussive_test", "concussive_failed"))


@rule("Shell Shock ({penalty})", side=Side.OFFENCE, kind="roll")
def shell_shock(penalty: Number) -> Effects:
    """The Pinning test that its unit forces is at -X Leadership."""
    note = NOTE("Shell Shock bears on its unit's Pinning test, whichever weapon forced it.")
    return a.PINNING_PENALTY(penalty), note


@rule("Shock Pulse", side=Side.OFFENCE, kind="roll")
def shock_pulse() -> Effects:
    """A machine that it penetrates, or wounds unsaved, must next fire Snap Shots."""
    return when(
        c.model_is("Vehicle", "Dreadnought", "Automata"), a.TEST_ON_UNSAVED(Test("shock_pulse"))
    )
