"""House rules: names for other rules. To list one is to list those that it stands for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from mathhammer import limits
from mathhammer.effects.aspects import Bundle, Effects, Side, only
from mathhammer.effects.definitions import Definition, Member, Values, examples
from mathhammer.effects.game import Game
from mathhammer.effects.rulebook import Rulebook
from mathhammer.effects.rules import Holder, Kind, Listed, Rule
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.places import under

_OFFENCE = frozenset((Holder.WEAPON, Holder.ATTACKER))
_DEFENCE = frozenset((Holder.TARGET, Holder.MODEL))
_KINDS: tuple[Kind, ...] = ("attack", "roll")


class _Read(NamedTuple):
    member: Member
    listed: Listed


class _Parts(list[Effects]):
    """A house rule's effects, with the rules that they come from."""

    def __init__(self, members: Sequence[_Read]) -> None:
        super().__init__(
            listed.effects if member.side is Side.EITHER else only(member.side, listed.effects)
            for member, listed in members
        )
        self.rules = [listed for _, listed in members]


@dataclass(frozen=True, eq=False, repr=False)
class DerivedGame(Game[Any]):
    always: Sequence[Listed] = ()
    """The rules that it adds to every scenario, with those that its base does."""


def always_in(game: Game[Any]) -> Sequence[Listed]:
    return game.always if isinstance(game, DerivedGame) else ()


def spelled_out(rules: Iterable[Listed]) -> Iterator[Listed]:
    """The game's own rules that these stand for, each with the conditions that it is under.

    It is for the rules that are known by name and not by effect, such as Fights First.
    """
    for listed in rules:
        bundle = listed.effects
        if not isinstance(bundle, Bundle) or not isinstance(bundle.effects, _Parts):
            yield listed
            continue
        tests = "".join(f" ({condition.text})" for condition in bundle.conditions)
        yield from (replace(x, text=x.text + tests) for x in spelled_out(bundle.effects.rules))


def house_rules(definitions: Sequence[Definition], words: Rulebook) -> list[Rule]:
    """A rule for each definition, made of `words` and of each other, in any order.

    Within a rule that replaces another, its own name still means the old one.
    """
    if len(definitions) > limits.LIST_LENGTH:
        raise TooLargeError(f"has more than the limit of {limits.LIST_LENGTH} rules")
    names: list[Rule] = []  # with no effects yet
    for definition in definitions:
        with under(*definition.place):
            names.append(definition.as_rule(lambda values: ()))
    every_name = words.changed(added=names)
    uses: dict[int, list[int]] = {}
    for position, (definition, name) in enumerate(zip(definitions, names, strict=True)):
        with under(*definition.place):
            if not definition.replaces:
                _check_name(name, words, names)
            used = {read.listed.rule for read in _tried(definition, name, every_name)}
        uses[position] = [
            at
            for at, other in enumerate(definitions)
            if names[at] in used or other.replaces in used
            if at != position or not other.replaces
        ]
    made: dict[int, Rule] = {}
    depths: dict[int, int] = {}
    for position in _in_order(uses, definitions):
        definition = definitions[position]
        depths[position] = 1 + max((depths[other] for other in uses[position]), default=0)
        with under(*definition.place):
            if depths[position] > limits.NESTING:
                raise TooLargeError(f"is made of rules more than {limits.NESTING} deep")
            rule = made[position] = _made(definition, words)
        if definition.replaces:
            words = words.changed(replaced={definition.replaces: rule})
        else:
            words = words.changed(added=[rule])
    return [made[position] for position in range(len(definitions))]


def _check_name(name: Rule, words: Rulebook, names: Sequence[Rule]) -> None:
    """A name must read as itself alone, so that it takes no spelling from another rule."""
    others = Rulebook([other for other in names if other is not name], words.conditions)
    alone = Rulebook([name])
    for values in examples(name):
        spelling = name.templates[0].format(**values)
        if clash := words.rule_spelled(spelling) or others.rule_spelled(spelling):
            raise InputError(
                f"{quoted(spelling)} is read as the rule {quoted(clash.name)}; "
                "choose another name, or derive a game that replaces it"
            )
        if not alone.rule_spelled(spelling):
            raise InputError(f"{quoted(spelling)} could not be read; put a word between values")


def _in_order(uses: dict[int, list[int]], definitions: Sequence[Definition]) -> list[int]:
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        cycle = [definitions[position] for position in reversed(error.args[1])]
        path = " -> ".join(definition.name for definition in cycle)
        raise InputError(f"is made of itself: {path}", place=cycle[0].place) from None


def _read(definition: Definition, values: Values, words: Rulebook) -> list[_Read]:
    found = []
    for member in definition.members(values):
        with under(*member.place):
            found.append(_Read(member, words.read(member.text)))
    return found


def _tried(definition: Definition, rule: Rule, words: Rulebook) -> list[_Read]:
    """What it stands for, with the first of some values that will do."""
    errors = []
    for written in examples(rule):
        values = [value.rstrip("+") for value in written.values()][: definition.values]
        try:
            return _read(definition, values, words)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _made(definition: Definition, words: Rulebook) -> Rule:
    def effects(values: Values) -> Effects:
        members = _read(definition, values, words)
        if not set(rule.holders) <= _holders(members):
            raise InputError("with this value it cannot be listed where it otherwise can")
        return _Parts(members)

    rule = definition.as_rule(effects)
    members = _tried(definition, rule, words)
    rules = [listed.rule for _, listed in members]
    rule.made_of = tuple(part for each in rules for part in (each, *each.made_of))
    if len(rule.made_of) > limits.LIST_LENGTH:
        raise TooLargeError(f"stands for more than the limit of {limits.LIST_LENGTH} rules")
    rule.side = _side(members)
    holders = _holders(members)
    if rule.side is Side.DEFENCE:
        holders &= _DEFENCE
    rule.holders = tuple(holder for holder in Holder if holder in holders)
    if not rule.holders:
        raise InputError("its rules cannot be listed in one place; use `attacking` and `defending`")
    rule.kind = next((kind for kind in _KINDS if any(r.kind == kind for r in rules)), "none")
    return rule


def _side(members: Sequence[_Read]) -> Side:
    sides = {listed.rule.side if m.side is Side.EITHER else m.side for m, listed in members}
    return sides.pop() if len(sides) == 1 else Side.EITHER


def _holders(members: Sequence[_Read]) -> set[Holder]:
    """Where all of them can be listed. An attacker may have defences, for its own backfires."""
    holders = set(Holder)
    sides = {member.side for member, _ in members}
    for member, listed in members:
        allowed = set(listed.rule.holders)
        if member.side is not Side.EITHER:
            own, other = (
                (_OFFENCE, _DEFENCE) if member.side is Side.OFFENCE else (_DEFENCE, _OFFENCE)
            )
            if allowed.isdisjoint(own):
                cause = f"{quoted(listed.text)} does nothing for a unit that is {member.place[0]}"
                raise InputError(cause, place=member.place)
            allowed &= own
            if len(sides) > 1:
                allowed |= other - {Holder.WEAPON}
        if Side.DEFENCE in (member.side, listed.rule.side):
            allowed.add(Holder.ATTACKER)
        holders &= allowed
    return holders
