"""A unit's model groups, with the rules that their unit types bring."""

import re
from collections.abc import Iterable, Sequence

from mathhammer import limits
from mathhammer.effects.aspects import Side
from mathhammer.effects.clauses import InForce
from mathhammer.effects.rules import Listed, Rule, held
from mathhammer.errors import InputError, Place, TooLargeError
from mathhammer.text import name_key
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import ENOUGH, Body, Group
from mathhammer_rules.classic.schema import Model
from mathhammer_rules.classic.style import Style


def parts(keywords: Iterable[str]) -> list[str]:
    """Each keyword, with the types and sub-types of one that is written as datasheets do.

    >>> parts(["Vehicle (Fast, Skimmer)"])
    ['Vehicle (Fast, Skimmer)', 'Vehicle', 'Fast', 'Skimmer']
    """
    found = (part.strip() for word in keywords for part in (word, *re.split("[(),]", word)))
    return list(dict.fromkeys(filter(None, found)))


def with_parts(rules: Iterable[Listed]) -> list[Rule]:
    """The rules listed, and those that a house rule among them stands for."""
    return [rule for listed in rules for rule in (listed.rule, *listed.rule.made_of)]


def unit_type(keyword: str, style: Style) -> Listed | None:
    key = name_key(keyword)
    return style.unit_types.get(key) or style.unit_types.get(key.removesuffix("s"))


def typed(rules: Iterable[Listed], keywords: Iterable[str], style: Style) -> list[Listed]:
    """The rules that these keywords bring, beyond those listed."""
    listed = list(rules)
    brought = (unit_type(keyword, style) for keyword in parts(keywords))
    return [rule for rule in dict.fromkeys(brought) if rule is not None and rule not in listed]


def muster(
    models: Sequence[Model],
    rules: Sequence[Listed],
    keywords: Sequence[str],
    style: Style,
    place: Place,
) -> list[Group]:
    common = held(rules, None, Side.DEFENCE)
    groups = []
    for index, model in enumerate(models):
        at = (*place, "models", index)
        words = parts([*keywords, *model.keywords])
        own_rules = (*model.rules, *typed([*rules, *model.rules], words, style))
        own = held(own_rules, None, Side.DEFENCE)
        in_force = InForce([*common, *own])
        words += in_force.values(a.KEYWORD, None)
        # A rule such as Psyker says what a model is, and so can be hated.
        words += (r.bare_name for r in with_parts([*rules, *own_rules]) if r.kind != "attack")
        if {"character", "independentcharacter"}.intersection(map(name_key, words)):
            model = model.model_copy(update={"character": True})
        words += ["Character"] * model.character
        if model.armour and "building" not in map(name_key, words):
            words.append("Vehicle")
        if skills := in_force.values(a.OWN_SKILL, None):
            model = model.model_copy(update={"weapon_skill": min(skills)})
        fresh = Body(
            wounds=model.hull_points or model.wounds or 0,
            shields=max(in_force.values(a.SHIELDS, None), default=0),
            weapons=ENOUGH if model.weapons is None else model.weapons,
        )
        _check(model, fresh, words if style.has_armour else (), in_force, at)
        keys, marks = frozenset(map(name_key, words)), frozenset(in_force.values(a.STATUS, None))
        goes_last = in_force.has(a.ALLOCATED_LAST, None)
        groups.append(Group(model, fresh, keys, own_rules, tuple(own), marks, goes_last))
    if len({model.armour is None for model in models}) > 1:
        raise InputError("mixes vehicles with other models", place=(*place, "models"))
    if sum(group.model.count * group.fresh.wounds for group in groups) > limits.WOUNDS:
        cause = f"has more than the limit of {limits.WOUNDS} wounds"
        raise TooLargeError(cause, place=(*place, "models"))
    return groups


def _check(
    model: Model, fresh: Body, keywords: Sequence[str], rules: InForce, place: Place
) -> None:
    if model.wounds_lost >= fresh.wounds:
        cause = f"should be less than the model's {fresh.wounds}; leave dead models out"
        raise InputError(cause, place=(*place, "wounds_lost"))
    armoured = {"vehicle", "building"}.intersection(map(name_key, keywords))
    if model.armour is None and (armoured or rules.mentions(a.SHIELDS)):
        cause = "is missing; a vehicle, a building or a model with Void Shields needs it"
        raise InputError(cause, place=(*place, "armour"))
