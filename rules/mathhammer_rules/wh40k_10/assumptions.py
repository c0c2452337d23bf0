"""The players' choices and disputed readings that a result depends on."""

from collections.abc import Iterator, Sequence

from mathhammer.effects.clauses import InForce
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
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
from mathhammer_rules.notes import noted


def _allocation(battle: Battle) -> Iterator[str]:
    groups = battle.groups
    if len(groups) == 1:
        return
    bodyguard = [group for group in groups if not group.leader] or groups
    last = ", with leaders last" if len(bodyguard) < len(groups) else ""
    yield f"The target's models take attacks in the order listed{last}."
    if len({group.model.toughness for group in bodyguard}) > 1:
        yield "A unit of mixed Toughness is wounded against its highest."
    if any(group.model.wounds_lost for group in bodyguard[1:]):
        yield "A wounded model is not listed first. The rules would have it take attacks first."
    yield from partly_held(groups)


def _unit(unit: Unit, units: int) -> Iterator[str]:
    if len(unit.attacks) > 1:
        yield "A unit's weapons are resolved in the order listed."
    risky = hazardous(unit)
    if risky and not unit.attacker.models:
        yield "Each Hazardous weapon has a one-wound bearer, as the attacker gives no `models`."
    elif any(not attack.weapon.bearer for attack in risky) and len(unit.attacker.models) > 1:
        yield (
            "A Hazardous weapon that names no `bearer` is carried one to a model, "
            "in the order listed and with characters last."
        )
    if risky and units > 1:
        yield "Every unit takes its Hazardous tests, even if an earlier one destroyed the target."
    yield from idle_defences(unit)


def _attack(attack: Attack, groups: Sequence[Group], target: Standing) -> Iterator[str]:
    _, weapon, declared, forces, _ = attack
    rules = forces.common
    yield from as_read(attack)
    if rules.all:
        yield from _hit_and_wound(rules, weapon.skill or 0, declared)
        yield from random_numbers(rules, weapon)
    if rules.mentions(a.LEADERS_FIRST):
        if target.led:
            yield "Precision attacks go to the leaders, in the order listed, while any lives."
        elif len(groups) > 1:
            yield "Precision changes nothing, as the target is not a bodyguard with a leader."
    for group, in_force in zip(groups, forces.against, strict=True):
        if in_force.all:
            yield from _save_and_damage(in_force, group, declared)
            yield from noted(in_force, declared, Moment.DECLARE)


def _hit_and_wound(rules: InForce, skill: int, declared: Facts) -> Iterator[str]:
    if rules.mentions(a.CRITICAL_HIT_ON, a.CRITICAL_IF_HIT_ON):
        lowest = min((clause.value for clause in rules.about(a.CRITICAL_HIT_ON)), default=7)
        if declared.situation.overwatch:
            yield "In Overwatch only a natural 6 is a critical hit."
        elif lowest <= skill or (lowest < 6 and rules.mentions(a.SKILL)):
            yield "A critical hit roll hits even where the skill and modifiers would miss."
        if lowest <= max(rules.values(a.ALWAYS_MISS_UP_TO, declared), default=0):
            yield "Indirect Fire misses on a natural 1 to 3, even one that would be critical."
    if declared.situation.attacker_engaged and declared.situation.target_engaged:
        yield "Both penalties of Big Guns Never Tire count towards the cap on hit modifiers."
    yield from failures_only(rules)


def _save_and_damage(rules: InForce, group: Group, declared: Facts) -> Iterator[str]:
    if rules.mentions(a.DAMAGE_AS_MORTALS):
        if rules.mentions(a.MORTALS_ON_HIT, a.MORTALS_ON_WOUND):
            yield "Devastating Wounds land before the mortal wounds that spill."
        if rules.mentions(a.NO_DAMAGE_ON_FAILED_SAVE):
            yield "Devastating Wounds fail no save, so a rule that needs one leaves them alone."
    if rules.mentions(a.COVER):
        yield from cover_condition(rules, declared)
    if rules.mentions(a.ARMOUR_MODIFIER):
        yield "The cap of +1 on a saving throw applies after AP."
    yield from save_and_damage_modifiers(rules, group)


WORDING = Wording(_allocation, _unit, _attack)
