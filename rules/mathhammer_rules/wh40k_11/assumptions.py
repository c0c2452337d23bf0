"""The players' choices and disputed readings that a result depends on."""

from collections.abc import Iterator, Sequence

from mathhammer.effects.clauses import InForce
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Faces, Moment
from mathhammer_rules.modern.assumptions import (
    Wording,
    as_read,
    cover_condition,
    failures_only,
    idle_defences,
    partly_held,
    random_numbers,
    save_and_damage_modifiers,
)
from mathhammer_rules.modern.battle import Attack, Battle, Unit
from mathhammer_rules.modern.bearers import hazardous
from mathhammer_rules.modern.facts import Facts, Group, Standing
from mathhammer_rules.modern.pools import altering, is_character, pools
from mathhammer_rules.notes import noted
from mathhammer_rules.wh40k_11 import choices
from mathhammer_rules.wh40k_11.modifiers import ALLOCATED

_ROLLS = (a.ATTACKS_ROLL, a.HIT_ROLL, a.WOUND_ROLL, a.DAMAGE_ROLL)


def _target(battle: Battle) -> Iterator[str]:
    groups = battle.groups
    for unit in battle.units:
        for pool in pools(unit.attacks, groups, battle.at_start):
            if len(pool) > 1:
                labels = ", ".join(unit.attacks[position].label for position in pool)
                yield f"These make identical attacks, and are one pool: {labels}."
    if len(groups) == 1:
        return
    last = ", with Characters last" if any(map(is_character, groups)) else ""
    yield (
        f"Allocation groups, and models within them, go wounded first and then as listed{last}. "
        "Each pool's saves are placed from the lowest die up."
    )
    if len({group.model.toughness for group in groups if not group.leader}) > 1:
        yield "A unit of mixed Toughness is wounded against its highest."
    differ = len({(group.model.toughness, group.keywords) for group in groups}) > 1
    if differ and any(len(unit.attacks) > 1 for unit in battle.units):
        yield "Toughness and keywords are read for each pool; all else stays as it was declared."
    yield from partly_held(groups)


def _unit(unit: Unit, units: int) -> Iterator[str]:
    if len(unit.attacks) > 1:
        yield "Pools are resolved in the order listed, each with its own mortal wounds after it."
    if hazardous(unit):
        if not unit.attacker.models:
            yield "Each Hazardous weapon has a one-wound bearer, as the attacker gives no `models`."
        if not any(unit.facts.own.keywords):
            yield "The attacker has no `keywords`, so a failed hazard roll is one mortal wound."
        if units > 1:
            yield "Every unit makes its hazard rolls, even if an earlier one destroyed the target."
    yield from idle_defences(unit)


def _attack(attack: Attack, groups: Sequence[Group], target: Standing) -> Iterator[str]:
    _, weapon, declared, forces, _ = attack
    rules = forces.common
    yield from as_read(attack)
    if rules.all:
        yield from _hit_and_wound(rules, weapon.skill or 0, declared)
        yield from random_numbers(rules, weapon)
        yield from _single_uses(attack)
    if rules.mentions(a.LEADERS_FIRST):
        yield from _precision(rules, groups, declared)
    if altering(forces):
        yield "Attacks that a critical alters are a pool of their own, after the unaltered ones."
    for group, in_force in zip(groups, forces.against, strict=True):
        if in_force.all:
            yield from _save_and_damage(in_force, group, declared)
            yield from noted(in_force, declared, Moment.DECLARE)
        if len(groups) > 1 and in_force.mentions(*a.SAVE_ROLL):
            yield "Saves are re-rolled or changed as the first group would, and then sorted."


def _hit_and_wound(rules: InForce, skill: int, declared: Facts) -> Iterator[str]:
    situation = declared.situation
    if rules.has(a.OVERWATCH, declared):
        if rules.has(a.SKIP_HIT_ROLL, declared):
            yield "Torrent hits automatically in Overwatch, as it makes no roll."
        elif Moment.HIT_ROLLED in rules.last_read and rules.has(a.NO_CRITICAL_SIXES, declared):
            other = choices.overwatch_criticals.name
            yield f"No hit in Overwatch is critical. For another reading, list `{other}`."
    elif rules.has(a.ALWAYS_MISS_UP_TO, declared) and Moment.HIT_ROLLED in rules.last_read:
        yield "In indirect shooting a 6 is critical, and a face that must miss never is."
    elif rules.mentions(a.CRITICAL_HIT_ON):
        lowest = min(clause.value for clause in rules.about(a.CRITICAL_HIT_ON))
        if lowest <= skill or (lowest < 6 and rules.mentions(a.SKILL, a.OBSCURED)):
            yield "A critical hit roll hits even where the skill and modifiers would miss."
    if situation.attacker_engaged and situation.target_engaged and not declared.melee:
        yield "The two units are taken to be engaged with each other."
    lethal = rules.mentions(a.SKIP_WOUND_ROLL) and not choices.LETHAL_HITS_DECLINED.holds(declared)
    if lethal and Moment.WOUND_ROLLED in rules.last_read:
        other = choices.decline_lethal_hits.name
        yield f"Lethal Hits are always taken. To roll for critical wounds, list `{other}`."
    if not rules.has(a.NO_HIT_REROLLS, declared):
        yield from failures_only(rules)
    elif rules.mentions(a.HIT_ROLL.reroll):
        yield "No hit roll is re-rolled in Overwatch or in indirect shooting."
    if rules.mentions(a.OBSCURED):
        yield from cover_condition(rules, declared)


def _single_uses(attack: Attack) -> Iterator[str]:
    rules, weapon = attack.forces.common, attack.weapon
    uses = [clause.use for roll in _ROLLS for clause in rules.about(roll.reroll) if clause.use]
    if len(set(uses)) < len(uses):
        yield (
            "A re-roll that several rolls share goes to the first failure as each attack is taken "
            "through its hit and wound rolls in turn. Damage is rolled after all of the pool's."
        )
    for roll, dice in ((a.ATTACKS_ROLL, weapon.attacks), (a.DAMAGE_ROLL, weapon.damage)):
        if len(dice.sides) > 1 and any(c.value is Faces.ONE_DIE for c in rules.about(roll.reroll)):
            yield f"Of {dice}, only the die that is furthest below its mean is re-rolled."


def _precision(rules: InForce, groups: Sequence[Group], declared: Facts) -> Iterator[str]:
    if a.LEADERS_FIRST in rules.values(a.IGNORE_PENALTIES, declared):
        yield "Precision changes nothing on a Torrent weapon, which cannot have it."
    elif len(groups) > 1 and not any(map(is_character, groups)):
        yield "Precision changes nothing, as none of the target's models is a Character."
    elif len(groups) > 1:
        yield "Precision picks one Character for each pool: the first listed that lives."
        if rules.mentions(a.MORTALS_ON_HIT, a.MORTALS_ON_WOUND):
            yield "Mortal wounds in addition go in their usual order, even with Precision."


def _save_and_damage(rules: InForce, group: Group, declared: Facts) -> Iterator[str]:
    if rules.mentions(a.DAMAGE_AS_MORTALS):
        if rules.mentions(a.MORTALS_ON_HIT, a.MORTALS_ON_WOUND):
            yield "Devastating Wounds land before the mortal wounds that spill."
        reduces = any(ALLOCATED in clause.conditions for clause in rules.all)
        if reduces and not choices.DEVASTATING_ALLOCATED.holds(declared):
            yield (
                "Devastating Wounds are not allocated, so the target does not reduce their "
                f"Damage. For another reading, list `{choices.devastating_allocated.name}`."
            )
        if rules.mentions(a.NO_DAMAGE_ON_FAILED_SAVE) and not rules.mentions(
            a.NO_DAMAGE_ON_ALLOCATION
        ):
            yield "Devastating Wounds fail no save, so a rule that needs one leaves them alone."
    if rules.mentions(a.ARMOUR_MODIFIER, a.INVULNERABLE_MODIFIER):
        yield "Modifiers to a save roll have no cap, though a natural 1 fails."
    yield from save_and_damage_modifiers(rules, group)


WORDING = Wording(_target, _unit, _attack)
