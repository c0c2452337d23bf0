"""Making a game from another and a list of changes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple

from mathhammer.effects.aspects import Side
from mathhammer.effects.definitions import VALUE, Definition, examples
from mathhammer.effects.game import Game
from mathhammer.effects.house import DerivedGame, always_in, house_rules
from mathhammer.effects.rulebook import Rulebook
from mathhammer.effects.rules import Holder, Listed, Rule
from mathhammer.effects.vocabulary import Replaced, vocabulary_of
from mathhammer.errors import InputError, Place, quoted, unknown
from mathhammer.house import functions
from mathhammer.places import under
from mathhammer.scenario.house_rules import Meaning, defined, words_of
from mathhammer.scenario.schema import Spec
from mathhammer.text import name_key


class Changes(NamedTuple):
    """The arguments of `derive`, with nothing left in them that the caller can still change."""

    id: str
    base: Callable[[], Game[Any]]
    title: str
    add: dict[str, Meaning | Callable[..., object]]
    replace: dict[str, Meaning | Callable[..., object]]
    remove: list[tuple[int, str]]
    always: list[tuple[int, str]]
    conditions: dict[str, object]
    wound_chart: object


def changed_game(changes: Changes, remake: Callable[[], Game[Any]]) -> Game[Any]:
    base = changes.base()
    vocabulary, words = vocabulary_of(base), words_of(base)
    conditions = []
    for name, test in changes.conditions.items():
        with under("conditions", name):
            conditions.append(functions.condition_of(name, test, vocabulary.facts, words))
        words = words.changed(conditions=conditions[-1:])

    replaced: dict[Rule, Rule | None] = {}
    for position, name in changes.remove:
        with under("remove", position):
            replaced[_rule_named(name, base.rulebook, replaced)] = None
    definitions = [_definition(name, given, ("add", name)) for name, given in changes.add.items()]
    for name, given in changes.replace.items():
        definition = _definition(name, given, ("replace", name))
        with under(*definition.place):
            old = _rule_named(name, base.rulebook, replaced)
            if definition.values not in (0, len(old.parameters)):
                raise InputError(f"should hold as many values as {quoted(old.name)}")
        replaced[old] = None
        definitions.append(definition._replace(replaces=old))
    added = []
    for definition, rule in zip(definitions, house_rules(definitions, words), strict=True):
        if definition.replaces:
            replaced[definition.replaces] = rule
        else:
            added.append(rule)

    game = _adapted(base, replaced, changes.wound_chart)
    kept = {old: new for old, new in replaced.items() if new}
    always = _always(changes.always, words.changed(added=added, replaced=kept))
    removed = {name_key(old.bare_name) for old, new in replaced.items() if not new}
    return replace(
        DerivedGame(**{field.name: getattr(game, field.name) for field in fields(Game)}),
        id=changes.id,
        title=changes.title,
        rulebook=base.rulebook.changed(added=added, replaced=replaced, conditions=conditions),
        procedures=[p for p in base.procedures if removed.isdisjoint(map(name_key, p.names))],
        prepare=_preparing(game.prepare, always) if always else game.prepare,
        assumptions=partial(_assumptions, base, list(_told(changes, replaced, always))),
        always=[*always_in(base), *always],
        base=base,
        remake=remake,
    )


def _definition(name: str, given: Meaning | Callable[..., object], place: Place) -> Definition:
    if isinstance(given, Meaning):
        return defined(name, given, place)
    with under(*place):
        return functions.rule_of(name, given, place)


def _rule_named(name: str, rulebook: Rulebook, taken: Replaced) -> Rule:
    """A rule by any of its spellings, with or without the letters that stand for its values."""

    def bare(spelling: str) -> str:
        return name_key(VALUE.sub("", spelling))

    rules = rulebook.rules
    found = (
        [rule for rule in rules if name_key(name) in map(name_key, rule.spellings)]
        or [rule for rule in rules if bare(name) in map(bare, rule.spellings)]
        or [rule for rule in rules if bare(name) in map(_words_only, rule.templates)]
    )
    if not found:
        raise InputError(unknown("rule", name, [rule.name for rule in rules]))
    if len(found) > 1:
        raise InputError(f"could be {' or '.join(quoted(rule.name) for rule in found)}")
    [rule] = found
    if rule in taken:
        raise InputError(f"{quoted(rule.name)} is replaced or removed twice")
    if rule.kind == "attack" and not rule.made_of and _has_no_effects(rule, rulebook):
        raise InputError(f"{quoted(rule.name)} is part of the attack sequence, and stays as it is")
    return rule


def _words_only(template: str) -> str:
    return name_key(re.sub(r"\{\w+\}", "", template))


def _has_no_effects(rule: Rule, rulebook: Rulebook) -> bool:
    return not rulebook.read(rule.templates[0].format(**next(examples(rule)))).clauses


def _adapted(base: Game[Any], replaced: Replaced, wound_chart: object) -> Game[Any]:
    adapt, chart = vocabulary_of(base).adapt, None
    if wound_chart is not None:
        with under("wound_chart"):
            if adapt is None:
                raise InputError(f"{base.id} has no chart that can be changed")
            chart = functions.chart_of(wound_chart)
    return adapt(base, replaced, chart) if adapt else base


def _always(names: Sequence[tuple[int, str]], words: Rulebook) -> list[Listed]:
    always = []
    for position, name in names:
        with under("always", position):
            listed = words.read(name)
            if {Holder.ATTACKER, Holder.TARGET}.isdisjoint(listed.rule.holders):
                raise InputError(f"{quoted(listed.text)} cannot hold for a whole unit")
        always.append(listed)
    return always


def _preparing(prepare: Callable[..., Any], always: Sequence[Listed]) -> Callable[..., Any]:
    """It keeps the keywords of `prepare`, which a game derived from this one may change again."""
    keywords = prepare.keywords if isinstance(prepare, partial) else {}
    return partial(_prepared, prepare, always, **keywords)


def _prepared(
    prepare: Callable[..., Any], always: Sequence[Listed], spec: Spec[Any, Any, Any], **rest: Any
) -> Any:
    def having(unit: Any, rules: Sequence[Listed]) -> Any:
        return unit.model_copy(update={"rules": (*unit.rules, *rules)})

    offence = [listed for listed in always if Holder.ATTACKER in listed.rule.holders]
    defence = list(filter(None, map(_for_the_target, always)))
    sides = {
        "attacker": spec.attacker and having(spec.attacker, offence),
        "attackers": tuple(having(unit, offence) for unit in spec.attackers),
        "target": having(spec.target, defence),
    }
    return prepare(spec.model_copy(update=sides), **rest)


def _for_the_target(listed: Listed) -> Listed | None:
    """Its part for defending. What counts for either side is the attacker's, and counts once."""
    if Holder.ATTACKER not in listed.rule.holders:
        return listed
    clauses = tuple(clause for clause in listed.clauses if clause.side is Side.DEFENCE)
    return replace(listed, clauses=clauses) if clauses else None


def _told(changes: Changes, replaced: Replaced, always: Sequence[Listed]) -> Iterator[str]:
    """The changes that a reader of a scenario could not guess."""
    if changes.wound_chart is not None:
        yield f"{changes.id} has a to-wound chart of its own."
    if names := [old.name for old, new in replaced.items() if new]:
        yield f"{changes.id} gives its own meaning to {', '.join(names)}."
    if always:
        yield f"In {changes.id} these always hold: {', '.join(each.text for each in always)}."


def _assumptions(base: Game[Any], told: Sequence[str], battle: Any) -> list[str]:
    return [*told, *base.assumptions(battle)]
