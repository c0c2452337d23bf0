"""The rules that change how an attack wounds, and what a wound costs."""

from mathhammer.effects.aspects import NOTE, Condition, Effects, Side, when
from mathhammer.effects.parameters import Amount, Needs
from mathhammer.effects.rules import rule
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import fighting
from mathhammer_rules.classic.rules.fighting import ANYWHERE
from mathhammer_rules.classic.terms import D3, Faces, Moment, worsens_saves_by
from mathhammer_rules.scrollhammer.hitting import CHARGING, INVISIBLE, precision_shot

_SIX = c.wound_die(6)


def _in_melee_if_on_a_model(name: str, *effects: Effects) -> Effects:
    note = NOTE(
        f"{name} on the attacker is the model's own rule, for melee only; "
        "its ranged weapons need their own."
    )
    in_melee = c.on_a_model_only_if(c.MELEE)
    return when(in_melee, *effects), when(c.only_on_a_model(c.RANGED), note)


@rule("Monster Hunter", side=Side.OFFENCE, holders=ANYWHERE)
def monster_hunter() -> Effects:
    """Failed wounds are rolled again on a unit with a Monstrous Creature."""
    return when(c.target_is("Monstrous Creature"), a.REROLL_WOUNDS(Faces.FAILED))


@rule("Shred", side=Side.OFFENCE, holders=ANYWHERE)
def shred() -> Effects:
    """Failed wound rolls are rolled again. On an attacker, only in melee."""
    return _in_melee_if_on_a_model("Shred", a.REROLL_WOUNDS(Faces.FAILED))


@rule("Fleshbane", side=Side.OFFENCE, holders=ANYWHERE)
def fleshbane() -> Effects:
    """Wounds on 2+. On an attacker, only in melee."""
    return _in_melee_if_on_a_model("Fleshbane", a.WOUNDS_AT_WORST_ON(2))


@rule("Poisoned ({needs})", "Poisoned", side=Side.OFFENCE, holders=ANYWHERE)
def poisoned(needs: Needs = 4) -> Effects:
    """Wounds on X+, or by the chart if better. In melee, Strength of at least the Toughness rolls
    failures again. On an attacker, only in melee."""
    strong = Condition(
        "", Moment.HIT_ROLLED, lambda facts: facts.strength >= facts.target.toughness
    )
    effects = (
        a.WOUNDS_AT_WORST_ON(needs),
        when(c.all_of(c.MELEE, strong), a.REROLL_WOUNDS(Faces.FAILED)),
    )
    mixed = NOTE("Immunity to Poison counts only while every model left has it.")
    no_element = NOTE("Poisoned is not the element Poison; Weakness needs `Poison` too.")
    weak = c.target_is("Weakness to Poison", "Weakness to Elements")
    notes = (
        when(c.target_is("Immune to Poison"), mixed),
        when(c.all_of(weak, ~c.has("Poison")), no_element),
    )
    return _in_melee_if_on_a_model(
        "Poisoned", when(~c.every_model_is("Immune to Poison"), effects, notes)
    )


@rule("Multiple Wounds ({wounds})", side=Side.OFFENCE)
def multiple_wounds(wounds: Amount) -> Effects:
    """An unsaved wound costs one model X Wounds, rolled after Feel No Pain."""
    note = NOTE("Multiple Wounds stay on one model, and come after one Feel No Pain roll.")
    return a.DAMAGE_AT_LEAST(wounds), note


@rule("Critical Strike", side=Side.OFFENCE, holders=ANYWHERE)
def critical_strike() -> Effects:
    """A wound whose roll is 6 has Multiple Wounds (D3), and allows no Feel No Pain. Beside other
    Multiple Wounds, the higher average counts."""
    note = NOTE(
        "A Critical Strike's Wounds stay on one model, before the weapon's others land. "
        "Beside other Multiple Wounds, only the higher average counts."
    )
    return when(_SIX, a.DAMAGE_AT_LEAST(D3), a.NO_MITIGATION(True)), note


_RENDS = when(_SIX, a.WOUNDS_ANYWAY(True), a.AP_AT_WORST(worsens_saves_by(5)))


@rule("Rending", side=Side.OFFENCE, holders=ANYWHERE)
def rending() -> Effects:
    """A wound roll of 6 always wounds, at AP 5 unless the weapon's is higher. On an attacker,
    only in melee."""
    return _in_melee_if_on_a_model("Rending", _RENDS)


def _kills_all_but(*spared: str) -> Effects:
    return _RENDS, when(_SIX, a.MURDERS_ALL_BUT(frozenset(map(name_key, spared))))


_KILLS = _kills_all_but("Monstrous Creature", "Artillery")


@rule("Killing Blow", side=Side.OFFENCE, holders=ANYWHERE)
def killing_blow() -> Effects:
    """Rending, and a wound roll of 6 is Instant Death to all but Monstrous Creatures and
    Artillery. On an attacker, only in melee."""
    return _in_melee_if_on_a_model("Killing Blow", _KILLS)


@rule("Heroic Killing Blow", side=Side.OFFENCE, holders=ANYWHERE)
def heroic_killing_blow() -> Effects:
    """Rending, and a wound roll of 6 is Instant Death to all but Artillery. On an attacker, only
    in melee."""
    return _in_melee_if_on_a_model("Heroic Killing Blow", _kills_all_but("Artillery"))


@rule("Dagger", side=Side.OFFENCE)
def dagger() -> Effects:
    """Killing Blow with Invisibility, or when charging or counter-attacking `from_cover`. Against
    it a model with a Shield rolls failed armour saves and Parries again."""
    unseen = c.any_of(c.has(INVISIBLE), c.all_of(CHARGING, c.flag("from_cover")))
    return (
        when(unseen, _KILLS),
        when(c.model_is("Shield"), a.REROLL_ARMOUR(Faces.FAILED)),
        when(c.all_of(c.MELEE, c.model_is("Parry")), a.REROLL_INVULNERABLE(Faces.FAILED)),
    )


@rule("Sniper", side=Side.OFFENCE, holders=ANYWHERE)
def sniper() -> Effects:
    """Its shots wound on 4+, or by the chart if better, with Precision Shot, Pinning and
    Rending."""
    note = NOTE("A Sniper wounds by the chart where that is better than 4+.")
    shots = when(c.RANGED, a.WOUNDS_AT_WORST_ON(4), _RENDS, note)
    return shots, precision_shot(), fighting.pinning()
