"""The rules that bear on what a hit does: wounds, penetration, and what follows them."""

from mathhammer.effects.aspects import NOTE, Effects, Side, when
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.terms import D3, Faces, Kind, Result, Saves, Table, Tag, Test
from mathhammer_rules.wh40k_7.shooting import precision_shots

_SOLID = Result(Kind.PENETRATES, D3, mitigable=False)
_DEATHBLOW = Result(Kind.PENETRATES, Dice((6,), 6), Saves.NONE, mitigable=False)
_SIX = c.wound_die(6)
_GRAVITON, _HAYWIRE, _DESTROYER, _SCYTHE = range(1, 5)
"""Priorities: of the tables that one weapon has, the last of these is rolled on."""


def _in_melee_if_on_a_model(name: str, *effects: Effects) -> Effects:
    note = NOTE(
        f"{name} on the attacker is the model's own rule, for melee only; its guns need their own."
    )
    on_a_model = c.on_a_model_only_if(c.MELEE)
    return when(on_a_model, *effects), when(c.only_on_a_model(c.RANGED), note)


@rule("Armourbane", side=Side.OFFENCE)
def armourbane() -> Effects:
    """An extra penetration die."""
    return a.EXTRA_DICE(1), a.TAG(Tag.ARMOURBANE)


@rule("Melta", side=Side.OFFENCE)
def melta() -> Effects:
    """An extra penetration die at `half_range`."""
    both = by_default("Melta and Armourbane each add a die.", Reading.MELTA_OR_ARMOURBANE)
    return when(
        c.all_of(c.RANGED, c.HALF_RANGE), a.MELTA_DICE(1), when(c.has(Tag.ARMOURBANE), both)
    )


@rule("Rending", side=Side.OFFENCE)
def rending() -> Effects:
    """A wound roll of 6 always wounds, at AP 2. A penetration die of 6 adds D3. On an attacker
    it is for melee only."""
    return _in_melee_if_on_a_model("Rending", fighting.rends_on(6))


@rule("Shred", side=Side.OFFENCE)
def shred() -> Effects:
    """Failed wound rolls are rolled again. On an attacker it is for melee only."""
    return _in_melee_if_on_a_model("Shred", a.REROLL_WOUNDS(Faces.FAILED))


@rule("Bladestorm", side=Side.OFFENCE)
def bladestorm() -> Effects:
    """A wound roll of 6 always wounds, at AP 2."""
    return when(_SIX, a.WOUNDS_ANYWAY(True), a.AP_AT_WORST(2))


@rule("Gauss", "Gauss Weapon", side=Side.OFFENCE)
def gauss() -> Effects:
    """A wound roll of 6 always wounds, and a penetration die of 6 at least glances."""
    return when(_SIX, a.WOUNDS_ANYWAY(True)), a.GLANCES_ON(6)


@rule("Monofilament", side=Side.OFFENCE)
def monofilament() -> Effects:
    """Wounds against `initiative` in place of Toughness. A wound roll of 6 has AP 2."""
    return a.WOUND_AGAINST("initiative"), when(_SIX, a.AP_AT_WORST(2))


@rule("Sniper", side=Side.OFFENCE)
def sniper() -> Effects:
    """Wounds on 4+, with AP 2 on a 6. A hit roll of 6 is a Precision Shot. S4 against vehicles."""
    huge = c.target_is("Gargantuan Creature")
    wounds = when(~huge, a.WOUNDS_EXACTLY_ON(4)), when(huge, a.WOUNDS_EXACTLY_ON(6))
    armour = when(c.VEHICLE, a.SET_STRENGTH(4))
    return when(c.RANGED, wounds, when(_SIX, a.AP_AT_WORST(2)), armour), precision_shots()


@rule("Graviton", side=Side.OFFENCE)
def graviton() -> Effects:
    """Wounds on the majority armour save, or 6. A vehicle is Immobilised on a 6, and loses a Hull
    Point."""

    def table(saves: Saves) -> Effects:
        return a.TABLE(Table(_GRAVITON, (*[None] * 5, Result(Kind.IMMOBILISES, saves=saves))))

    bare = reads(Reading.GRAVITON_NO_SAVES)
    note = by_default("A vehicle takes its saves against Graviton.", Reading.GRAVITON_NO_SAVES)
    return (
        a.WOUND_AGAINST("save"),
        when(
            c.target_is("Vehicle"),
            when(bare, table(Saves.NONE)),
            when(~bare, table(Saves.ANY)),
            note,
        ),
        when(c.target_is("Building"), a.TABLE(Table.always(_GRAVITON, None))),
    )


@rule("Haywire", side=Side.OFFENCE)
def haywire() -> Effects:
    """Against a vehicle, a D6 for each hit: 2 to 5 glances, and 6 penetrates."""
    rows = (None, *[Result(Kind.GLANCES)] * 4, Result(Kind.PENETRATES))
    return when(c.VEHICLE, a.TABLE(Table(_HAYWIRE, rows)))


def _destroys(priority: int, rows: tuple[Result | None, ...], strength: int) -> Effects:
    default = "An Eternal Warrior loses all of a Destroyer's roll."
    note = when(c.target_is("Eternal Warrior"), by_default(default, Reading.ETERNAL_DESTROYER))
    blunted = when(reads(Reading.ETERNAL_DESTROYER), a.SINGLE_WOUND(True))
    return a.TABLE(Table(priority, rows)), a.SET_STRENGTH(strength), blunted, note


@rule(
    "Destroyer",
    "Destroyer Weapon",
    "Destroyer Weapons",
    "Strength D",
    "Destroyer (Strength D)",
    side=Side.OFFENCE,
)
def destroyer() -> Effects:
    """As `strength: D`. A D6 for each hit: 2 to 5 costs D3 Wounds or Hull Points after one save,
    and 6 costs D6+6 with no save. It allows no Feel No Pain, and is S10 for Instant Death."""
    return _destroys(_DESTROYER, (None, *[_SOLID] * 4, _DEATHBLOW), strength=10)


@rule("Distort Scythe", side=Side.OFFENCE)
def distort_scythe() -> Effects:
    """A Destroyer weapon at -1 on its table, and S4 for Instant Death."""
    return _destroys(_SCYTHE, (None, None, *[_SOLID] * 4), strength=4)


@rule("Vortex", side=Side.OFFENCE, holders=WEAPON)
def vortex() -> Effects:
    """A Destroyer weapon with a Blast. Its marker's later turns are a roll of their own."""
    later = NOTE("Only the Vortex's first strike is counted, and not its marker's later turns.")
    return destroyer(), shooting.blast_of(3), later


@rule("Force", side=Side.OFFENCE)
def force() -> Effects:
    """Instant Death while `force_active`."""
    return when(c.flag("force_active"), a.INSTANT_DEATH(True))


@rule("Monster Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def monster_hunter() -> Effects:
    """Failed wounds are rolled again on a unit with a Monstrous Creature."""
    return when(c.target_is("Monstrous Creature"), a.REROLL_WOUNDS(Faces.FAILED))


@rule("Tank Hunters", "Tank Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def tank_hunters() -> Effects:
    """A failed penetration roll is rolled again."""
    return fighting.reroll_penetration()


@rule("Concussive", "Concussion", side=Side.OFFENCE)
def concussive() -> Effects:
    """A model that it wounds strikes last. The event `concussed` is an unsaved wound from it."""
    return when(~c.VEHICLE, a.TEST_ON_UNSAVED(Test("concussed")))


@rule("Soul Blaze", side=Side.OFFENCE, kind="roll")
def soul_blaze() -> Effects:
    """An unsaved wound sets the unit ablaze. What the flames then do is a roll of its own."""
    return when(~c.VEHICLE, a.TEST_ON_UNSAVED(Test("set_ablaze")))
