"""The players' choices and disputed readings that a result depends on."""

from collections.abc import Iterator

from mathhammer.effects.aspects import Side
from mathhammer.effects.rules import Holder
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import events, nerve
from mathhammer_rules.classic.attack import Attack, has_hit_roll
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.firers import backfires, is_risky, silenceable
from mathhammer_rules.classic.muster import parts, typed, unit_type, with_parts
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.schema import Attacker, Model, Target
from mathhammer_rules.classic.terms import MORALE, PINNING, Moment
from mathhammer_rules.notes import Finder, doubts, idle_keyword, noted

_POOLS = (a.AP_AT_WORST, a.MURDEROUS, a.PRECISE, a.DAMAGE_AT_LEAST)


def assumptions(battle: Battle, rule_named: Finder) -> list[str]:
    notes = [*_target(battle), *_tests(battle), *_idle_keywords(battle, rule_named)]
    if len(battle.units) > 1:
        phase = ", in one phase" if battle.in_one_phase else ""
        notes.append(f"Units attack in the order listed{phase}.")
    defence = [*battle.spec.target.rules, *(rule for g in battle.groups for rule in g.model.rules)]
    for unit in battle.units:
        notes += unit.notes
        notes += _unit(battle, unit)
        notes += _firers(unit)
        for attack in unit.attacks:
            notes += _attack(battle, attack)
            notes += doubts([*attack.weapon.rules, *unit.attacker.rules, *defence], attack.facts)
        notes += noted(unit.forces.against(unit.facts.target.living), unit.facts, Moment.FIRE)
    for listed in defence:
        if listed.clauses and all(clause.side is Side.OFFENCE for clause in listed.clauses):
            notes.append(f"The target's {listed.text} bears only on its own attacks.")
    return notes


def _idle_keywords(battle: Battle, rule_named: Finder) -> Iterator[str]:
    """A word for each keyword that names a rule which the unit does not have."""
    sides: list[Target | Attacker] = [battle.spec.target, *battle.spec.units]
    for side in sides:
        holders: list[Target | Attacker | Model] = [side, *side.models]
        rules = [listed for holder in holders for listed in holder.rules]
        keywords = parts(word for holder in holders for word in holder.keywords)
        had = with_parts([*rules, *typed(rules, keywords, battle.style)])
        for word in (word for holder in holders for word in holder.keywords):
            # `Ward (4+)` names one rule as a whole, and not also the one that is called `Ward`.
            whole = not unit_type(word, battle.style) and rule_named(word)
            for keyword in [word] if whole else parts([word]):
                rule = None if unit_type(keyword, battle.style) else rule_named(keyword)
                if rule and rule not in had:
                    yield idle_keyword(keyword, rule)


def _target(battle: Battle) -> Iterator[str]:
    groups, style = battle.groups, battle.style
    if len(groups) > 1:
        yield "The target's models take wounds in the order listed, each until it falls."
        if battle.style.hurt_go_first and any(group.model.character for group in groups):
            yield "A model that this attack has hurt takes the wounds that follow."
        if any(group.goes_last for group in groups):
            yield "The defender keeps its Command and Paragon models till last, hurt or not."
    if any(clause.aspect is a.TARGET_SKILL and not clause.conditions for clause in style.core):
        if len({group.model.toughness for group in groups}) > 1:
            yield "Majority Toughness is read for each weapon, or Initiative step."
    elif len({(group.model.toughness, group.model.weapon_skill) for group in groups}) > 1:
        yield "Majority Toughness and Weapon Skill are read for each weapon, or Initiative step."
    if battle.vehicles and sum(group.model.count for group in groups) > 1:
        yield "Hits on a squadron are resolved one at a time, against one vehicle until it is lost."
    armed = any("vehicle" in group.keywords and group.model.weapons is None for group in groups)
    if armed and battle.style.has_damage_table:
        yield "A vehicle has enough weapons to lose, as it gives no number of `weapons`."


def _tests(battle: Battle) -> Iterator[str]:
    apart = not battle.vehicles and not battle.style.nerve.once_a_turn
    if apart and not battle.in_one_phase:
        yield "Morale is left out, as shooting and melee are tested apart; solve each alone for it."
    elif apart and battle.units[-1].facts.melee:
        yield battle.style.nerve.melee_note
    elif apart and not battle.tests_morale:
        yield "Morale is left out, as each unit's shooting is tested apart; solve each alone."
    for test in events.tests(battle):
        given = any(getattr(group.model, test.against) is not None for group in battle.groups)
        if test.failed and test != MORALE and not given:
            yield f"The target gives no `{test.against}`, so `{test.failed}` is left out."
        if test == PINNING and not given and len(battle.units) > 1:
            yield "No unit finds the target pinned by an earlier one."


def _unit(battle: Battle, unit: Unit) -> Iterator[str]:
    attacks, facts = unit.attacks, unit.facts
    if len(attacks) > 1:
        yield "Weapons are resolved in the order listed, each one's wounds before the next's."
    steps = [step[0].initiative or 0 for step in unit.steps] if facts.melee else []
    known = [step for step in steps if step > 0]
    if (len(steps) > 1 and steps[0] == 1) or known != sorted(known, reverse=True):
        yield "The weapons are not listed in Initiative order, in which they would really strike."
    rules = unit.forces.against(facts.target.living)
    tested = nerve.fear_tests(battle, unit, facts.target)
    for side, aspect in (("target", a.FRIGHTENS_TARGET), ("attacker", a.FRIGHTENS_ATTACKER)):
        immune = side == "target" and rules.has(a.PASSES_FEAR, facts)
        if rules.has(aspect, facts) and side not in tested and not immune:
            yield f"The {side} gives no `leadership`, so it passes its Fear test."


def _firers(unit: Unit) -> Iterator[str]:
    """What backfires do to the attacker's models, and which of their rules play no part."""
    attacks = unit.attacks
    risky = [attack for attack in attacks if is_risky(attack)]
    if risky:
        yield "Each firer takes its own backfires, even if the target is already destroyed."
    hot = (x for x in risky if x.rules.has(a.OVERHEATS, x.facts))
    if any(not silenceable(unit, x) and not x.rules.mentions(a.OVERHEAT_IS_A_HIT) for x in hot):
        yield (
            "A firer's shots are all fired, even if one slays it. "
            f"For another reading, list `Reading ({Reading.SLAIN_FIRER_STOPS})`."
        )
    if any(attack.bearer is None for attack in risky):
        yield "Each firer has one Wound and no save, as the attacker gives no `models`."
    for attack in attacks:
        if backfires(attack) and not is_risky(attack):
            yield (
                f"The bearer of {attack.label} comes to no harm, as the attacker gives no `models`."
            )
    defensive = [
        listed for listed in unit.attacker.rules if Holder.ATTACKER not in listed.rule.holders
    ]
    for listed in () if risky else defensive:
        yield f"The attacker's {listed.text} plays no part in its own attacks."
    for listed in (rule for group in unit.groups for rule in group.model.rules):
        if listed.clauses and (not risky or any(c.side is Side.OFFENCE for c in listed.clauses)):
            yield f"{listed.text} on the attacker's `models` bears on no attack; its `rules` do."


def _attack(battle: Battle, attack: Attack) -> Iterator[str]:
    rules, facts = attack.rules, attack.facts
    if barred := rules.values(a.BARRED, facts):
        yield f"Unused: {attack.label}, since {barred[0]}."
        return
    if attack.weapon.skill == 0 and has_hit_roll(rules, facts):
        yield f"Unused: {attack.label}, since a skill of 0 cannot attack."
    tests = (test for x in _POOLS for clause in rules.about(x) for test in clause.conditions)
    pools = len(attack.zones) > 1 or any(test.known_at >= Moment.HIT_ROLLED for test in tests)
    pools = pools and not rules.mentions(a.POOLS_BY_DAMAGE)
    if pools and not battle.vehicles and Reading.WORST_AP_FIRST not in facts.tags:
        slays = rules.mentions(a.MURDEROUS, a.MURDERS_ALL_BUT)
        first = ", after the rolls that slay outright" if slays else ""
        yield (
            f"A weapon's wound pools go best AP first{first}. "
            f"For another reading, list `Reading ({Reading.WORST_AP_FIRST})`."
        )
    for group in facts.target.living:
        yield from noted(attack.forces.against(facts.target.living, group), facts, Moment.FIRE)
