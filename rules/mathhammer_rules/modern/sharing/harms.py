"""What a weapon's wounds do to a target, in a form that many weapons have in common."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from mathhammer.effects.clauses import Clause, InForce
from mathhammer.effects.steps import NO_USES
from mathhammer.probability.weights import mapped
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.plan import harm
from mathhammer_rules.modern.plan.die import Die
from mathhammer_rules.modern.plan.harm import Harm
from mathhammer_rules.modern.sharing.settling import MAKES_MORTALS
from mathhammer_rules.modern.sharing.sides import Foe, Gun, Numbers


class Harms(NamedTuple):
    """The weapon's `Harm` of each kind of wound, for each group."""

    number: int
    each: list[Harm]
    placing: int  # the rules that say where and when they land
    unsaved: int  # the share of the wounds that `each` is for
    out_of: int


def harms_of(gun: Gun, foe: Foe, against: Sequence[Sequence[Clause]], number: Numbers) -> Harms:
    """`against` has the effects that bear on a wound, for each group."""
    weapon, facts = gun.attack.weapon, gun.attack.facts
    wounds, mortals, early = [], [], []
    for group, clauses in zip(foe.battle.groups, against, strict=True):
        rules = InForce(clauses)
        wounds.append(harm.wound(weapon, group.model, rules, facts))
        early.append(tuple(x for x in clauses if x.aspect.read_at < Moment.ALLOCATED))
        if rules.mentions(*MAKES_MORTALS):
            mortals.append(harm.wound(weapon, group.model, rules, facts._replace(mortal=True)))
            mortals.append(harm.mortal_wounds(1, rules, facts))
    unsaved = Fraction(1)
    # A save that is the same for every group is a share of all the wounds that land at once.
    if len({wound.save for wound in wounds}) == 1 and facts.style.devastating_waits:
        unsaved = _failed(wounds[0].save)
        wounds = [wound._replace(save=None) for wound in wounds]
    each, placing = wounds + mortals, number(facts.style, *early)
    return Harms(number(placing, *each), each, placing, *unsaved.as_integer_ratio())


def capped(wound: Harm, wounds: int) -> Hashable:
    """To models of so many wounds, all Damage that is that or more is alike."""
    if wound != Harm(wound.damage, None):
        return wound
    lost = mapped(wound.damage.roll(NO_USES), lambda roll: min(roll[0], wounds))
    shared = gcd(*lost.values())
    return frozenset((points, weight // shared) for points, weight in lost.items())


def _failed(save: Die | None) -> Fraction:
    if save is None:
        return Fraction(1)
    rolls = save.roll()
    failed = sum(weight for (face, _), weight in rolls.items() if face in save.failed)
    return Fraction(failed, sum(rolls.values()))
