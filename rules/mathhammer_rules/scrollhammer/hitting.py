"""The rules that bear on how many attacks are made, in what order, and how they hit."""

from typing import Annotated

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, once, when
from mathhammer.effects.parameters import number
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import WEAPON
from mathhammer_rules.classic.rules.values import Foe, singular_and_plural
from mathhammer_rules.classic.terms import D3, Faces, Tag
from mathhammer_rules.restating import reworded
from mathhammer_rules.scrollhammer.damage_types import MAGIC_WEAPON

Gems = Annotated[int, number(0, 5, "1", "2")]

HATES, IS_HATED, INVISIBLE, VOLLEYS = "hates", "is hated", "invisible", "volleys"
CHARGING = c.all_of(c.MELEE, c.CHARGED)

SHARED = (
    *shooting.BLASTS[:2],
    shooting.master_crafted,
    fighting.instant_death,
    fighting.pinning,
    fighting.preferred_enemy,
    reworded(shooting.ignores_cover, summary="No cover saves are taken against it."),
    reworded(fighting.two_handed, "Two-Handed", summary="Gains nothing from Two Weapons."),
)


@rule("Command", side=Side.EITHER)
def command() -> Effects:
    """The model and a unit-mate fight each other: an ordinary melee, and a scenario of its own."""
    return NOTE("Command is left out: solve the two unit-mates' melee as a scenario of its own.")


@rule("Two Weapons", "Dual Wield", "Dual Wielding", side=Side.OFFENCE)
def two_weapons() -> Effects:
    """+1 Attack in melee for a weapon in each hand."""
    return fighting.two_weapons()


@rule("Autohit", side=Side.OFFENCE)
def autohit() -> Effects:
    """Hits with no roll. A marker does not scatter."""
    return a.SKIP_HIT_ROLL(True), shooting.PLACED, a.TAG("Autohit")


@rule("Backfire", side=Side.OFFENCE, holders=ANYWHERE)
def backfire() -> Effects:
    """A hit roll of 1, after re-rolls, wounds the attacker. A marker rolls a D6 for it, and fires
    all the same."""
    note = NOTE("A Backfire's wound is Mundane, and has no AP.")
    rolls_a_die = c.any_of(c.MARKER, ~c.has("Autohit"))
    return when(rolls_a_die, a.OVERHEATS(6), a.OVERHEAT_STILL_FIRES(True), note)


@rule("Barrage", side=Side.OFFENCE, holders=WEAPON)
def barrage() -> Effects:
    """A Blast with Pinning whose markers land touching the first, and scatter in full if
    `indirect`."""
    note = NOTE("An indirect Barrage still stays on a Hit; `Scatter Die (0 Hits)` changes that.")
    return shooting.blast_of(3), a.BARRAGE(True), fighting.pinning(), when(c.INDIRECT, note)


@rule("Template", side=Side.OFFENCE, holders=WEAPON)
def template() -> Effects:
    """A hit on each model covered, with Ignores Cover."""
    return shooting.template_of(shooting.TEMPLATE)


@rule("Torrent", side=Side.OFFENCE, holders=WEAPON)
def torrent() -> Effects:
    """A Template that may start up to 12 inches from the firer."""
    return template(), a.MARKER_REACH(12)


@rule("Volley Fire", side=Side.OFFENCE)
def volley_fire() -> Effects:
    """Shoots from any `rank`, and not only the first two."""
    return a.TAG(VOLLEYS)


@rule("Counter-Attack", side=Side.OFFENCE, holders=ANYWHERE)
def counter_attack() -> Effects:
    """If it `was_charged`, one Leadership test for the unit: on a pass it counts as charging."""
    may = c.all_of(c.MELEE, c.WAS_CHARGED, ~c.every_model_is("Invisible"))
    return when(may, a.COUNTERS(True))


@rule("Furious Charge", side=Side.OFFENCE, holders=ANYWHERE)
def furious_charge() -> Effects:
    """+1 Strength in melee if it `charged` or counter-attacks."""
    return when(CHARGING, a.STRENGTH(1))


@rule("Rampage", side=Side.OFFENCE, holders=ANYWHERE)
def rampage() -> Effects:
    """+D3 Attacks if `outnumbered`, rolled for each model."""
    return when(c.all_of(c.MELEE, c.OUTNUMBERED), a.ATTACKS(D3))


@rule("Hatred ({foe})", "Hatred", side=Side.EITHER)
def hatred(foe: Foe = None) -> Effects:
    """In the `first_round` of melee against that keyword, or anyone, misses are rolled again.
    Charged by that foe it never flees, and a failed Fear or Terror test leaves it WS 1."""
    stands: Effects = a.TAG(IS_HATED)
    if foe and foe != ("Everything",):
        stands = when(c.attacker_is(*singular_and_plural(foe)), stands)
    return attacking(fighting.hatred(foe), fighting.against(foe, a.TAG(HATES))), defending(stands)


@rule("Precision Strike", "Precision Strikes", side=Side.OFFENCE, holders=ANYWHERE)
def precision_strike() -> Effects:
    """The attacker allocates a melee attack whose hit roll is 6. Look Out, Sir is 3+."""
    return fighting.precise_on(6, melee=True)


@rule("Precision Shot", "Precision Shots", side=Side.OFFENCE, holders=ANYWHERE)
def precision_shot() -> Effects:
    """The attacker allocates a shot whose hit roll is 6, unless it is a `stand_and_shoot`."""
    return when(~c.flag("stand_and_shoot"), fighting.precise_on(6, melee=False))


@rule("Precision", side=Side.OFFENCE, holders=ANYWHERE)
def precision() -> Effects:
    """Precision Strike in melee, and Precision Shot at range."""
    return precision_strike(), precision_shot()


@rule("Soul Trap ({gems})", "Soul Trap", side=Side.OFFENCE, holders=WEAPON)
def soul_trap(gems: Gems = 0) -> Effects:
    """Each copy of a Magic weapon that is no Spell holds X gems, and each rolls one miss or failed
    wound again."""
    gem = once(a.REROLL_HITS(Faces.FAILED), a.REROLL_WOUNDS(Faces.FAILED))
    spent = NOTE(
        f"Soul Trap holds {gems} gems, as `Soul Trap (X)` says. They go on the first failures, "
        "attack by attack, and those won here are kept for later."
    )
    useless = NOTE("Soul Trap's gems do nothing, as the weapon does not list Magic or is a Spell.")
    return when(MAGIC_WEAPON, [gem] * gems, spent), when(~MAGIC_WEAPON, useless if gems else ())


@rule("Unwieldy", side=Side.OFFENCE)
def unwieldy() -> Effects:
    """-1 Initiative, unless the attacker is a Monstrous Creature."""
    return when(~c.has(Tag.MIGHTY), a.INITIATIVE(-1))


@rule("Very Unwieldy", side=Side.OFFENCE)
def very_unwieldy() -> Effects:
    """Strikes at Initiative 1, unless the attacker is a Monstrous Creature."""
    return when(~c.has(Tag.MIGHTY), a.STRIKES_AT_ONE(True))
