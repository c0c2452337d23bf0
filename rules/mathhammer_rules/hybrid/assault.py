"""The special rules of melee."""

from mathhammer.effects.aspects import NOTE, Effects, Side, attacking, defending, when
from mathhammer.effects.rules import rule
from mathhammer.probability.dice import Dice
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting, shooting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.rules.shooting import PLACED
from mathhammer_rules.classic.rules.values import Foe
from mathhammer_rules.classic.terms import (
    D3,
    ONE,
    REMOVAL,
    Faces,
    Kind,
    Result,
    Strike,
    Table,
    Tag,
    worsens_saves_by,
)
from mathhammer_rules.hybrid.aftermath import UNAFRAID
from mathhammer_rules.hybrid.conditions import VEHICLE
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_7 import assault as seventh

SHARED = (
    fighting.two_weapons,
    fighting.two_handed,
    reworded(fighting.specialist_weapon, "Specialist", "Specialist Weapon"),
    fighting.unwieldy,
    seventh.furious_charge,
    reworded(seventh.hammer_of_wrath, "Hammer of Wrath", "Hammer of Wrath (HoW)"),
    seventh.chariot_impact,
    seventh.precision_strikes,
    seventh.rage,
    seventh.rampage,
)
_MISSES_AGAIN = when(c.MELEE, a.REROLL_HITS(Faces.FAILED))


@rule("Counter-attack", side=Side.OFFENCE, holders=ANYWHERE)
def counter_attack() -> Effects:
    """+1 Attack if it `was_charged`, unless `attacker_engaged` says that it was already in
    combat."""
    busy = c.flag("attacker_engaged")
    note = NOTE("Counter-attack does nothing for a unit that was `attacker_engaged` when charged.")
    return when(~busy, seventh.counter_attack()), when(c.all_of(c.MELEE, c.WAS_CHARGED, busy), note)


@rule("Blade Whip", side=Side.OFFENCE)
def blade_whip() -> Effects:
    """In melee, misses are rolled again."""
    return _MISSES_AGAIN


@rule("Hatred ({foe})", "Hatred", side=Side.OFFENCE, holders=ANYWHERE)
def hatred(foe: Foe = None) -> Effects:
    """In every round of melee against that keyword, or anyone, misses are rolled again."""
    return fighting.against(foe, _MISSES_AGAIN)


@rule("Impale", side=Side.OFFENCE)
def impale() -> Effects:
    """In melee, wound rolls of 1 are rolled again."""
    return when(c.MELEE, a.REROLL_WOUNDS(Faces.ONES))


@rule("Ritual Pair", side=Side.OFFENCE)
def ritual_pair() -> Effects:
    """In melee it has the Attack for two weapons, and hit and wound rolls of 1 are rolled again."""
    return when(c.MELEE, a.SECOND_WEAPON(True), a.REROLL_HITS(Faces.ONES)), impale()


@rule("Extra Attacks", side=Side.OFFENCE)
def extra_attacks() -> Effects:
    """+1 Attack with this weapon in melee."""
    return when(c.MELEE, a.ATTACKS(ONE))


@rule("Reaping Blow", side=Side.OFFENCE)
def reaping_blow() -> Effects:
    """-1 Initiative, and +1 Attack if `touching_several` enemies."""
    return when(c.MELEE, a.INITIATIVE(-1), when(c.flag("touching_several"), a.ATTACKS(ONE)))


@rule("Colossal", side=Side.OFFENCE)
def colossal() -> Effects:
    """Strikes at Initiative step 1, whoever wields it."""
    return a.STRIKES_AT_ONE(True)


@rule("Fight First", "Fights First", side=Side.OFFENCE, holders=ANYWHERE)
def fight_first() -> Effects:
    """Strikes at Initiative step 10, unless a rule or the terrain has it strike at step 1."""
    return a.INITIATIVE(20)  # more than any penalty takes away


@rule("Lance", side=Side.OFFENCE)
def lance() -> Effects:
    """A Vehicle's Toughness counts as 13 at most. If it `charged`, +2 Strength and +1 to wound."""
    note = NOTE("Lance gives both of its charge bonuses: +2 Strength and +1 to wound.")
    charge = when(c.all_of(c.MELEE, c.CHARGED), a.STRENGTH(2), a.WOUND_MODIFIER(1), note)
    return when(VEHICLE, a.TOUGHNESS_AT_MOST(13)), charge


@rule("Smash", side=Side.OFFENCE, holders=ANYWHERE)
def smash() -> Effects:
    """Its melee attacks have AP -4, unless theirs is better."""
    return when(c.MELEE, a.AP_AT_WORST(worsens_saves_by(4)))


@rule("Smash Attack", side=Side.OFFENCE)
def smash_attack() -> Effects:
    """With Smash, one attack at twice its `model_strength`."""
    note = NOTE(
        "A Smash Attack is one attack, whatever would add to it. It doubles `model_strength`, or "
        "else the weapon's Strength, and bonuses are added after that."
    )
    return smash(), when(c.MELEE, a.ONE_ATTACK(True), a.DOUBLE_MODEL_STRENGTH(True), note)


@rule("Snatched", side=Side.OFFENCE)
def snatched() -> Effects:
    """Instant Death in a `challenge`."""
    return when(c.all_of(c.MELEE, c.CHALLENGE), a.INSTANT_DEATH(True))


@rule("Earthshatter", side=Side.OFFENCE, holders=shooting.WEAPON)
def earthshatter() -> Effects:
    """In place of its attacks, a hit at S8, AP -3 and Damage 3 on each model under a 3 inch
    marker."""
    placed = shooting.blast_of(3), PLACED
    strike = Strike("Earthshatter", ONE, 8, -3, effects=placed, damage=Dice((), 3))
    return when(
        c.MELEE, a.STRIKE_INSTEAD(strike), NOTE("Earthshatter replaces the weapon's attacks.")
    )


@rule("Stomp", side=Side.OFFENCE, holders=ANYWHERE)
def stomp() -> Effects:
    """Last of all, D3 markers with a D6 each: 2 to 5 hits the models covered at S6 and AP -2, or
    gives a Vehicle a mortal wound; 6 removes them. Flyers and Super-heavies are immune."""
    effects = (
        shooting.blast_of(3),
        PLACED,
        a.DIE_PER_MARKER(True),
        when(VEHICLE, a.TABLE(Table.always(seventh.CRUSHED, Result(Kind.MORTAL)))),
        when(c.hit_die(6), a.TABLE(Table.always(seventh.REMOVED, REMOVAL))),
        when(~VEHICLE, NOTE("Stomp's AP4 is on the old scale, and is read as -2.")),
        when(
            VEHICLE, NOTE("Stomp gives each Vehicle covered a mortal wound, or on a 6 destroys it.")
        ),
    )
    immune = c.target_is("Flyer", "Super-Heavy", "Building")
    return when(
        c.MELEE,
        when(~immune, a.STRIKE_LAST(Strike("Stomp", D3, 6, -2, effects=effects))),
        when(immune, NOTE("A Flyer, a Super-Heavy or a Building cannot be stomped.")),
    )


@rule("Fear", side=Side.EITHER, kind="roll")
def fear() -> Effects:
    """Before melee the other side takes a Leadership test, and on a failure hits on 6."""
    afraid = c.all_of(c.MELEE, ~c.has(Tag.FEARLESS_FIRER))
    return defending(when(afraid, a.FRIGHTENS_ATTACKER(True)))


_UNAFRAID = attacking(a.TAG(Tag.FEARLESS_FIRER)), defending(a.KEYWORD(UNAFRAID))


@rule("Fearless", side=Side.EITHER, kind="roll")
def fearless() -> Effects:
    """Its unit takes no Morale, Pinning or Fear test, and Soulfright cannot wound it."""
    return _UNAFRAID, defending(a.PASSES_TESTS(True))


@rule("And They Shall Know No Fear", side=Side.EITHER, kind="roll")
def know_no_fear() -> Effects:
    """Its unit takes no Fear test, regroups at once and survives a Sweeping Advance. Soulfright
    cannot wound it."""
    return _UNAFRAID


@rule("Zealot", side=Side.EITHER)
def zealot() -> Effects:
    """Its unit takes no Morale, Pinning or Fear test, and in every round of melee its misses are
    rolled again."""
    return attacking(a.TAG(Tag.FEARLESS_FIRER), _MISSES_AGAIN), defending(a.PASSES_TESTS(True))
