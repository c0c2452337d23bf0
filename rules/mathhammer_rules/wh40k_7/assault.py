"""The special rules of melee."""

from mathhammer.effects.aspects import NOTE, Bundle, Effects, Side, attacking, defending, when
from mathhammer.effects.rules import rule
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.readings import Reading, by_default, reads
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.terms import (
    D3,
    D6,
    ONE,
    REMOVAL,
    Faces,
    Kind,
    Result,
    Strike,
    Table,
    Tag,
)

CRUSHED, REMOVED = range(1, 3)
"""The priorities of a Stomp's tables: its 6 overrules the other."""


@rule("Counter-attack", side=Side.OFFENCE, holders=ANYWHERE)
def counter_attack() -> Effects:
    """+1 Attack if it `was_charged` while not already in combat."""
    return when(c.all_of(c.MELEE, c.WAS_CHARGED), a.ATTACKS(ONE))


@rule("Furious Charge", side=Side.OFFENCE, holders=ANYWHERE)
def furious_charge() -> Effects:
    """+1 Strength if it `charged` and is not `disordered`."""
    return when(c.ORDERLY_CHARGE, a.STRENGTH(1))


@rule("Rage", side=Side.OFFENCE, holders=ANYWHERE)
def rage() -> Effects:
    """An orderly charge gives two more Attacks, in place of one."""
    return when(c.ORDERLY_CHARGE, a.CHARGE_BONUS(2))


@rule("Rampage", side=Side.OFFENCE, holders=ANYWHERE)
def rampage() -> Effects:
    """+D3 Attacks if `outnumbered` and not `disordered`, rolled once for the unit."""
    return when(c.all_of(c.MELEE, c.OUTNUMBERED, ~c.DISORDERED), a.SHARED_ATTACKS(D3))


def _impact(strike: Strike) -> Effects:
    allowed = c.any_of(~c.DISORDERED, ~reads(Reading.ORDERLY_HAMMER))
    note = by_default("Hammer of Wrath follows even a disordered charge.", Reading.ORDERLY_HAMMER)
    hits = a.STRIKE_FIRST(strike._replace(effects=a.TAG(Tag.CHARGE_IMPACT)))
    effects = when(c.all_of(c.MELEE, c.CHARGED), when(allowed, hits), when(c.DISORDERED, note))
    return Bundle(effects, ability="Hammer of Wrath", rank=(strike.attacks.highest,))


@rule("Hammer of Wrath", side=Side.OFFENCE, holders=ANYWHERE)
def hammer_of_wrath() -> Effects:
    """After a charge, each model first scores one hit at its `model_strength`, with no AP."""
    return _impact(Strike("Hammer of Wrath", ONE))


@rule("Hammer of Wrath (Chariot)", side=Side.OFFENCE, holders=ANYWHERE)
def chariot_impact() -> Effects:
    """After a charge, each Chariot first scores D6 hits at S6, with no AP."""
    return _impact(Strike("Hammer of Wrath", D6, 6))


@rule("Smash", side=Side.OFFENCE, holders=ANYWHERE)
def smash() -> Effects:
    """Its melee attacks have AP 2, unless they have AP 1."""
    return when(c.MELEE, a.AP_AT_WORST(2))


@rule("Smash Attack", side=Side.OFFENCE)
def smash_attack() -> Effects:
    """With Smash, one attack at twice its `model_strength`, which rolls failed penetration
    again."""
    note = by_default(
        "A Smash Attack adds bonuses, such as Furious Charge, after doubling.", Reading.SMASH_ALONE
    )
    single = a.ONE_ATTACK(True), a.DOUBLE_MODEL_STRENGTH(True), fighting.reroll_penetration()
    return smash(), when(c.MELEE, single, note)


@rule("Stomp", side=Side.OFFENCE, holders=ANYWHERE)
def stomp() -> Effects:
    """Last of all, D3 markers with a D6 each: 2 to 5 hits the models covered at S6 AP4, or
    penetrates a vehicle; 6 removes them."""
    effects = (
        shooting.blast_of(3),
        shooting.PLACED,
        a.DIE_PER_MARKER(True),
        when(c.VEHICLE, a.TABLE(Table.always(CRUSHED, Result(Kind.PENETRATES)))),
        when(c.hit_die(6), a.TABLE(Table.always(REMOVED, REMOVAL))),
    )
    return when(c.MELEE, a.STRIKE_LAST(Strike("Stomp", D3, 6, 4, effects=effects)))


@rule("Precision Strikes", side=Side.OFFENCE, holders=ANYWHERE)
def precision_strikes() -> Effects:
    """The attacker allocates a melee attack whose hit roll is 6."""
    return fighting.precise_on(6, melee=True)


@rule("Fear", side=Side.EITHER, kind="roll")
def fear() -> Effects:
    """Before melee the other side takes a Leadership test, and on a failure has WS 1."""
    return (
        attacking(when(c.all_of(c.MELEE, ~c.VEHICLE), a.FRIGHTENS_TARGET(True))),
        defending(
            when(
                c.all_of(c.MELEE, ~c.has(Tag.FEARLESS_FIRER), ~c.has(Tag.VEHICLE_FIRER)),
                a.FRIGHTENS_ATTACKER(True),
            )
        ),
    )


UNAFRAID = attacking(a.TAG(Tag.FEARLESS_FIRER)), defending(a.PASSES_FEAR(True))


@rule("Fearless", side=Side.EITHER, kind="roll")
def fearless() -> Effects:
    """Its unit takes no Morale, Pinning or Fear test."""
    note = NOTE("A Fearless unit cannot go to ground, but `gone_to_ground` is taken as given.")
    return UNAFRAID, defending(a.PASSES_TESTS(True), when(c.flag("gone_to_ground"), note))


@rule("And They Shall Know No Fear", side=Side.EITHER, kind="roll")
def know_no_fear() -> Effects:
    """Its unit takes no Fear test, regroups at once, and survives a Sweeping Advance."""
    return UNAFRAID


@rule("Zealot", side=Side.EITHER)
def zealot() -> Effects:
    """Fearless, and in the `first_round` of melee its misses are rolled again."""
    zeal = when(c.all_of(c.MELEE, c.FIRST_ROUND), a.REROLL_HITS(Faces.FAILED))
    return fearless(), attacking(zeal)
