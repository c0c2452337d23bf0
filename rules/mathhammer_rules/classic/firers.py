"""The attacker's models that its own weapons can harm: by Gets Hot, Perils or the like."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from mathhammer.effects.aspects import Side
from mathhammer.effects.clauses import flattened
from mathhammer.effects.rules import held
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack, declared
from mathhammer_rules.classic.battle import Unit
from mathhammer_rules.classic.facts import Body, Facts, Group, standing
from mathhammer_rules.classic.fields import FACINGS
from mathhammer_rules.classic.forces import Forces
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.schema import Model
from mathhammer_rules.classic.terms import Tag

_UNARMOURED = Group(Model.model_construct(), Body(1), frozenset(), (), ())


class Firer(NamedTuple):
    """One model, as a target of its own."""

    group: Group
    forces: Forces
    facts: Facts


def firer(unit: Unit, group: Group, *, first: bool = True) -> Firer:
    hurt = group.model.wounds_lost if first else 0
    alone = group._replace(model=group.model.model_copy(update={"count": 1, "wounds_lost": hurt}))
    forces = Forces((), [*unit.core, *held(unit.attacker.rules, None, Side.DEFENCE)], [alone])
    itself = standing([alone], [(0, alone.at_start, 1)], challenge=False)
    tags = {Tag.IGNORES_COVER, *(tag for tag in unit.facts.tags if isinstance(tag, Reading))}
    return Firer(alone, forces, Facts(unit.facts.situation, False, itself, frozenset(tags)))


def turned_on(model: Firer, attack: Attack) -> Attack:
    """The weapon as it hits its own firer: with no cover, and on a vehicle's weakest armour."""
    armour = model.group.model.armour
    weakest = a.FACING(min(FACINGS, key=partial(getattr, armour))) if armour else ()
    more = flattened((weakest, a.TAG(Tag.IGNORES_COVER)))
    forces = model.forces.with_attacking([*attack.forces.attacking, *more])
    facts = declared(forces, attack.facts._replace(target=model.facts.target))
    return attack._replace(forces=forces, facts=facts, markers=None, follow_up=None)


class Risk(NamedTuple):
    """So many like models, each of which fires these copies of weapons."""

    model: Firer
    copies: list[Attack]
    models: int


def at_risk(unit: Unit) -> list[Risk]:
    """The copies of a group's weapons are dealt to its models in turn."""
    dealt: dict[int, tuple[Group, list[Attack]]] = {}
    for attack in filter(is_risky, unit.attacks):
        group = attack.bearer or _UNARMOURED
        dealt.setdefault(id(group), (group, []))[1].extend([attack] * attack.weapon.count)
    risks = []
    for group, copies in dealt.values():
        models = len(copies) if group is _UNARMOURED else min(group.model.count, len(copies))
        hands = [copies[i::models] for i in range(models)]
        if group.model.wounds_lost:
            risks.append(Risk(firer(unit, group), hands.pop(0), 1))
        unhurt = firer(unit, group, first=False)
        for _, alike in groupby(hands, key=lambda hand: list(map(id, hand))):
            same = list(alike)
            risks.append(Risk(unhurt, same[0], len(same)))
    return risks


def silenceable(unit: Unit, attack: Attack) -> Firer | None:
    """The firer of each copy, if the scenario reads its death as the end of its shots."""
    stops = Reading.SLAIN_FIRER_STOPS in attack.facts.tags
    hot = stops and attack.rules.has(a.OVERHEATS, attack.facts)
    return firer(unit, attack.bearer or _UNARMOURED) if hot else None


def backfires(attack: Attack) -> bool:
    """Whether the weapon has a way to harm its bearer."""
    aspects = (a.OVERHEATS, a.HAZARDOUS, a.PSYCHIC_CHECK, a.WILL_CHECK)
    return any(attack.rules.has(aspect, attack.facts) for aspect in aspects)


def is_risky(attack: Attack) -> bool:
    """Without the attacker's `models`, only a firer that may well have one Wound is."""
    rules, facts = attack.rules, attack.facts
    if attack.bearer is not None:
        return backfires(attack)
    if Tag.VEHICLE_FIRER in facts.tags or rules.has(a.OVERHEAT_IS_A_HIT, facts):
        return False
    hardy = rules.values(a.HAZARDOUS, facts)
    if any(not keywords.isdisjoint(facts.attacker) for keywords in hardy):
        return False
    return bool(hardy) or rules.has(a.OVERHEATS, facts)
