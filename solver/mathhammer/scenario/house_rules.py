"""Reading house rules that are written as data, as in a scenario's `house_rules`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mathhammer.effects.aspects import Side
from mathhammer.effects.definitions import VALUE, Definition, Member, Values
from mathhammer.effects.game import Game
from mathhammer.effects.house import house_rules
from mathhammer.effects.rulebook import Rulebook
from mathhammer.effects.vocabulary import vocabulary_of
from mathhammer.errors import InputError, Place, quoted, unknown
from mathhammer.places import under
from mathhammer.scenario.fields import names_in, text
from mathhammer.scenario.schema import HOUSE_RULES, keyed
from mathhammer.text import truth

_LISTS = {"rules": Side.EITHER, "attacking": Side.OFFENCE, "defending": Side.DEFENCE}


class Meaning(NamedTuple):
    """What a name stands for."""

    members: list[Member]
    summary: str = ""
    stacks: bool = False

    def lists(self) -> dict[str, list[str]]:
        found = {k: [m.text for m in self.members if m.side is side] for k, side in _LISTS.items()}
        return {key: rules for key, rules in found.items() if rules} or {"rules": []}

    def as_data(self) -> object:
        """Its shortest form."""
        extras = {"summary": self.summary, "stacks": self.stacks}
        data = self.lists() | {key: value for key, value in extras.items() if value}
        return data["rules"] if list(data) == ["rules"] else data

    def described(self) -> str:
        parts = [
            ("" if key == "rules" else f"when {key}, ") + (", ".join(rules) or "no effect")
            for key, rules in self.lists().items()
        ]
        return self.summary or f"Stands for {'; '.join(parts)}."


def with_house_rules(game: Game[Any], data: object) -> tuple[Game[Any], dict[str, Any]]:
    """The game in which a scenario's rules are read, and its `house_rules` as understood."""
    with under(HOUSE_RULES):
        meanings = {}
        for name, given in named(data):
            with under(name):
                meanings[name] = read_meaning(given)
        definitions = [defined(name, meaning, (name,)) for name, meaning in meanings.items()]
        rules = house_rules(definitions, words_of(game))
    return game.with_rules(*rules), {name: each.as_data() for name, each in meanings.items()}


def words_of(game: Game[Any]) -> Rulebook:
    """All that a house rule may be written in."""
    vocabulary = vocabulary_of(game)
    return game.rulebook.changed(added=vocabulary.rules, conditions=vocabulary.conditions)


def named(data: object) -> Iterator[tuple[str, object]]:
    """The items of a mapping whose keys are names."""
    if not isinstance(data, Mapping):
        raise InputError(f"should be a mapping from each name to its meaning, not {quoted(data)}")
    seen = set()
    for key, value in data.items():
        if (name := text(key)) in seen:
            raise InputError("is given twice", place=(name,))
        seen.add(name)
        yield name, value


def read_meaning(data: object) -> Meaning:
    if data is None:
        raise InputError("should list the rules that it stands for; `[]` is none")
    if callable(data):
        raise InputError("a function cannot be stored here; give it to `mathhammer.house.derive`")
    if not isinstance(data, Mapping):
        return Meaning([Member(rule, Side.EITHER, (at,)) for at, rule in names_in(data)])
    given = {key: value for key, value in keyed(data).items() if value is not None}
    members: list[Member] = []
    summary, stacks = "", False
    for key, value in given.items():
        with under(key):
            if key in _LISTS:
                members += (Member(rule, _LISTS[key], (key, at)) for at, rule in names_in(value))
            elif key == "summary":
                summary = text(value)
            elif key == "stacks":
                stacks = truth(value)
            else:
                raise InputError(unknown("key", key, [*_LISTS, "summary", "stacks"]))
    if ("rules" in given) == ("attacking" in given or "defending" in given):
        raise InputError("should have either `rules`, or `attacking` and `defending`")
    return Meaning(members, summary, stacks)


def defined(name: str, meaning: Meaning, place: Place) -> Definition:
    """A letter of the name stands for a value if the rules use it; `Mark X` may be only a name."""
    letters = [letter for letter, _ in VALUE.findall(name)]
    used = {letter for member in meaning.members for letter, _ in VALUE.findall(member.text)}
    if used.isdisjoint(letters):
        letters = []

    def members(values: Values) -> list[Member]:
        given = dict(zip(letters, values, strict=True))
        if None in values:
            raise InputError("needs every one of its values in this game")
        return [
            member._replace(
                text=VALUE.sub(
                    lambda found: f"{given.get(found[1], found[1])}{found[2]}", member.text
                )
            )
            for member in meaning.members
        ]

    return Definition(name, len(letters), members, meaning.described(), meaning.stacks, place)
