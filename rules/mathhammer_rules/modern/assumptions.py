"""The players' choices and disputed readings that a result depends on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from mathhammer.effects.aspects import NOTE, Side
from mathhammer.effects.clauses import InForce
from mathhammer.effects.rules import Listed, held
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Faces, Moment
from mathhammer_rules.modern.battle import Attack, Battle, Unit
from mathhammer_rules.modern.bearers import hazardous
from mathhammer_rules.modern.facts import Facts, Group, Standing
from mathhammer_rules.modern.forces import before_allocation, likeness, shared_by
from mathhammer_rules.modern.schema import Attacker, Target, Weapon
from mathhammer_rules.notes import Finder, doubts, idle_keyword, may_be_doubted, noted

_CRITICALS = (
    (Moment.HIT_ROLLED, a.HIT_ROLL, "Hits"),
    (Moment.WOUND_ROLLED, a.WOUND_ROLL, "Wounds"),
)


class Wording(NamedTuple):
    """One edition's own assumptions: about the target, each unit of so many, and each weapon."""

    target: Callable[[Battle], Iterable[str]]
    unit: Callable[[Unit, int], Iterable[str]]
    attack: Callable[[Attack, Sequence[Group], Standing], Iterable[str]]


def assumptions(wording: Wording, rule_named: Finder, battle: Battle) -> list[str]:
    target = battle.at_start
    notes = list(wording.target(battle))
    notes += _idle_keywords(battle.spec.target.keywords, battle.spec.target, rule_named)
    for rule in battle.spec.target.rules:
        if _is_all_for(Side.OFFENCE, rule):
            notes.append(f"The target's {rule.text} plays no part, as the target does not attack.")
    if len(battle.units) > 1:
        notes.append(
            "Units attack in the order listed, and each finds the target as the last left it."
        )
    for unit in battle.units:
        notes += unit.notes
        notes += _idle_keywords(unit.attacker.unit_keywords(), unit.attacker, rule_named)
        notes += wording.unit(unit, len(battle.units))
        for attack in unit.attacks:
            notes += wording.attack(attack, battle.groups, target)
        listed = [*unit.attacker.rules, *battle.spec.target.rules]
        listed += (rule for group in battle.groups for rule in group.model.rules)
        for facts, own in [(x.facts, x.weapon.rules) for x in unit.attacks] or [(unit.facts, ())]:
            if may_be_doubted([*own, *listed]):
                notes += doubts([*own, *listed], facts._replace(target=target))
        notes += noted(unit.forces.common, unit.facts, Moment.DECLARE)
    return notes


def _idle_keywords(
    keywords: Sequence[str], side: Target | Attacker, rule_named: Finder
) -> Iterator[str]:
    """A word for each keyword of a unit, or of its models, that names a rule which it lacks."""
    for keyword in chain(keywords, *[model.keywords for model in side.models]):
        if rule := rule_named(keyword):
            had = chain(side.rules, *[model.rules for model in side.models])
            if all(listed.rule.name != rule.name for listed in had):
                yield idle_keyword(keyword, rule)


def partly_held(groups: Sequence[Group]) -> Iterator[str]:
    shared = set(map(likeness, shared_by(groups)))
    for group in groups:
        for listed in group.model.rules:
            early = filter(before_allocation, held([listed], None, Side.DEFENCE))
            if not shared.issuperset(map(likeness, early)):
                yield f"{listed.text} counts only while every model left in the target has it."


def idle_defences(unit: Unit) -> Iterator[str]:
    if not unit.attacker.rules and not unit.attacker.models:
        return
    used: set[object] = {a.FEEL_NO_PAIN, a.WOUNDS, a.LEADER} if hazardous(unit) else set()
    defensive = [listed for listed in unit.attacker.rules if _is_all_for(Side.DEFENCE, listed)]
    for listed in (*defensive, *(r for model in unit.attacker.models for r in model.rules)):
        if any(clause.aspect not in used for clause in listed.clauses):
            yield f"The attacker's {listed.text} plays no part in its own attacks."


def _is_all_for(side: Side, listed: Listed) -> bool:
    return {clause.side for clause in listed.clauses if clause.aspect is not NOTE} == {side}


def failures_only(rules: InForce) -> Iterator[str]:
    for moment, roll, name in _CRITICALS:
        if moment in rules.last_read:
            taken = {clause.value for clause in rules.about(roll.reroll) if clause.use is None}
            if Faces.FAILED in taken and Faces.NON_CRITICAL not in taken:
                yield f"Only failures are re-rolled; `Re-roll {name} (non-critical)` takes more."


def random_numbers(rules: InForce, weapon: Weapon) -> Iterator[str]:
    for name, roll, added, printed in (
        ("Attacks", a.ATTACKS_ROLL, (a.ATTACKS, a.ATTACK_DICE), weapon.attacks),
        ("Damage", a.DAMAGE_ROLL, (a.DAMAGE,), weapon.damage),
    ):
        if not rules.mentions(*roll):
            continue
        if any(clause.value.sides for aspect in added for clause in rules.about(aspect)):
            yield f"Dice that a rule adds to {name} are not re-rolled or replaced."
        if len(printed.sides) > 1 and any(c.value is Faces.ONES for c in rules.about(roll.reroll)):
            yield f"{name} of {printed} is rolled as a sum, which is never a 1 to re-roll."


def cover_condition(rules: InForce, declared: Facts) -> Iterator[str]:
    if declared.situation.cover is None:
        asked = (test.text for clause in rules.all for test in clause.conditions)
        if any(text.removeprefix("not ") == "cover" for text in asked):
            yield "The condition `cover` is met by the situation's `cover`, and by no rule."


def as_read(attack: Attack) -> Iterator[str]:
    """How what the user wrote of a weapon is taken, where it may have been meant otherwise."""
    label, weapon, declared, forces, _ = attack
    if weapon.ap > 0:
        yield f"The AP of {label} is given as {weapon.ap}, and read as -{weapon.ap}."
    unseen = declared.situation.indirect and not weapon.melee
    if unseen and not forces.common.mentions(a.ALWAYS_MISS_UP_TO):
        yield f"With no Indirect Fire, {label} is taken to see the target."


def save_and_damage_modifiers(rules: InForce, group: Group) -> Iterator[str]:
    if rules.mentions(a.ARMOUR_MODIFIER) and (
        group.model.invulnerable or rules.mentions(a.INVULNERABLE)
    ):
        yield "A modifier to Saves is for armour only; `+1 to Invulnerable Saves` is the other."
    if len(rules.about(a.SCALE_DAMAGE)) > 1:
        yield "Every halving or doubling of Damage applies, and the result is rounded once."
