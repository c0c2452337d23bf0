"""The modifiers that 11th edition words or orders differently."""

from fractions import Fraction
from typing import Annotated

from mathhammer.effects.aspects import (
    NOTE,
    Condition,
    Effects,
    Side,
    attacking,
    defending,
    once,
    when,
)
from mathhammer.effects.parameters import Bonus, Signed, choice
from mathhammer.effects.rules import rule
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import conditions as c
from mathhammer_rules.modern import modifiers as family
from mathhammer_rules.modern.abilities import Timing
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.modifiers import FixedDamage, Skill, skill_steps
from mathhammer_rules.restating import reworded
from mathhammer_rules.wh40k_11.choices import DEVASTATING_ALLOCATED

Scope = Annotated[str | None, choice({"against attacks": "against attacks"})]

ALLOCATED = Condition(
    "allocated", Moment.ALLOCATED, lambda f: not f.mortal or DEVASTATING_ALLOCATED.holds(f)
)


def _defence(effect: Effects, scope: str | None) -> Effects:
    """With no `scope`, a target's rule acts on allocation, which Devastating Wounds skip."""
    return attacking(effect), defending(effect if scope else when(ALLOCATED, effect))


@rule("{amount} Damage", "{amount} Damage ({scope})", side=Side.EITHER, stacks=True)
def damage(amount: Bonus, scope: Scope = None) -> Effects:
    """Adds to Damage before any halving, or takes from it afterwards, to no less than 1. A target
    reduces Devastating Wounds only with `against attacks`."""
    return a.DAMAGE(amount) if amount.highest > 0 else _defence(a.DAMAGE(amount), scope)


@rule("Half Damage", "Halve Damage", "Half Damage ({scope})", side=Side.EITHER, stacks=True)
def half_damage(scope: Scope = None) -> Effects:
    """Halves Damage after additions, rounding up at the end. A target halves Devastating Wounds
    only with `against attacks`."""
    return _defence(a.SCALE_DAMAGE(Fraction(1, 2)), scope)


@rule("Set Damage to {value}", "Set Damage to {value} ({scope})", side=Side.EITHER, stacks=True)
def set_damage(value: FixedDamage, scope: Scope = None) -> Effects:
    """Damage becomes X before other modifiers, and 0 is final. A target sets that of Devastating
    Wounds only with `against attacks`."""
    return _defence(a.SET_DAMAGE(value), scope)


@rule("Negate One Attack ({timing})", "Negate One Attack", side=Side.DEFENCE)
def negate_one_attack(timing: Timing = "on failed save") -> Effects:
    """Once, an attack's Damage is set to 0, which is final. It is used with the saves in view."""
    effects: list[Effects] = [a.NO_DAMAGE_ON_FAILED_SAVE(True)]
    if timing == "on allocation":
        effects.append(when(c.MORTAL, when(ALLOCATED, a.NO_DAMAGE_ON_ALLOCATION(True))))
    return once(effects), NOTE("Damage is set to 0 for the first die that would deal any.")


attacks = reworded(family.attacks, summary="Modifies each weapon's Attacks, to no less than 1.")
to_saves = reworded(
    family.to_saves, summary="Modifies armour saves, with no cap. A natural 1 still fails."
)
to_invulnerable_saves = reworded(
    family.to_invulnerable_saves,
    summary="Modifies invulnerable saves, with no cap. A natural 1 still fails.",
)


@rule("{amount} AP", side=Side.EITHER, stacks=True)
def ap(amount: Signed) -> Effects:
    """A plus improves AP, so +1 turns -2 into -3. A minus worsens it, stopping at 0."""
    return a.AP(amount)


@rule("{amount} Sv", side=Side.EITHER, stacks=True)
def save(amount: Signed) -> Effects:
    """A plus improves the Save characteristic, to 2+ at best. -1 turns 3+ into 4+."""
    return a.SAVE(amount)


@rule("{amount} {which}", side=Side.EITHER, stacks=True)
def skill(amount: Signed, which: Skill) -> Effects:
    """A plus improves the characteristic. With cover, the sum is held between 2+ and 6+."""
    return skill_steps(which, amount)
