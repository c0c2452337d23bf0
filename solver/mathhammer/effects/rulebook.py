"""A game's rules and conditions, and reading them from a scenario's text."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, lru_cache
from types import ModuleType

from mathhammer.effects.aspects import NOTE, Condition
from mathhammer.effects.parameters import KEYWORDS
from mathhammer.effects.rules import Listed, Rule
from mathhammer.effects.spelling import Arguments, Phrase, Phrasebook, Typed, squeezed
from mathhammer.errors import InputError, TooLargeError, quoted

_JOINER = re.compile(r"\|?(?:and)?(?:if|when|while)?")
_NEGATION = re.compile(r"not|unless")
_VALUES = re.compile(r"[0-9]*d?[0-9]+|[+|-]")
# A dash that only parts words from a value, as in `Melta-2` and `Melta - 2`. `Melta -2` has a sign.
_PARTING_DASH = re.compile(
    r"(?<=[^\W\d]{2})(?:-|\s+-\s+)(?=[0-9])|(?<=[0-9+])\s*-\s*(?=[^\W\d]{2})"
)
_MOST_CONDITIONS = 6

_Reading = tuple[Phrase[Condition], Arguments, bool]
"""A condition as it was read: its phrase, its values, and whether it is negated."""


def declared_in(*modules: ModuleType) -> list[Rule]:
    """The rules that these modules hold, singly or in a tuple, in the order written."""
    values = (value for module in modules for value in vars(module).values())
    items = (item for value in values for item in (value if type(value) is tuple else (value,)))
    return list(dict.fromkeys(item for item in items if isinstance(item, Rule)))


class Rulebook:
    """Every rule of a game, and the conditions that may follow one."""

    def __init__(self, rules: Iterable[Rule], conditions: Iterable[Phrase[Condition]] = ()) -> None:
        self.rules = tuple(rules)
        self.conditions = tuple(conditions)
        # A rule with no values has one reading, so its usual spelling needs no parsing.
        self._plain = {rule.templates[0]: rule for rule in self.rules if not rule.parameters}

    @cached_property
    def _rules(self) -> Phrasebook[Rule]:
        return Phrasebook(self.rules)

    @cached_property
    def _conditions(self) -> Phrasebook[Phrase[Condition]]:
        return Phrasebook(self.conditions)

    def changed(
        self,
        *,
        added: Iterable[Rule] = (),
        replaced: Mapping[Rule, Rule | None] | None = None,
        conditions: Iterable[Phrase[Condition]] = (),
    ) -> "Rulebook":
        """Another rulebook. A rule that is replaced by None is left out."""
        kept = (replaced.get(rule, rule) for rule in self.rules) if replaced else self.rules
        return Rulebook([*filter(None, kept), *added], [*self.conditions, *conditions])

    def rule_spelled(self, text: str) -> Rule | None:
        """The rule that `text` would be read as, whatever its values and conditions then do."""
        typed = Typed(text)
        with suppress(InputError):
            for rule, _, end in self._rules.matches(typed, 0):
                if self._readings(typed, end, _MOST_CONDITIONS, set()) is not None:
                    return rule
        return None

    def conditions_spelled(self, text: str) -> list[Phrase[Condition]]:
        """The conditions that `text` would be read as, after a rule."""
        readings = self._readings(Typed(text), 0, _MOST_CONDITIONS, set())
        return [phrase for phrase, _, _ in readings or ()]

    def read(self, text: str) -> Listed:
        """The rule that `text` names, followed by any conditions."""
        return _remembered(self, text)

    def _parse(self, text: str) -> Listed:
        if text in self._plain:
            return Listed.of(self._plain[text], {}, ())
        typed = Typed(text)
        try:
            listed = self._listed(typed) or self._listed(Typed(_PARTING_DASH.sub(" ", typed.plain)))
        except InputError as error:
            kind = TooLargeError if isinstance(error, TooLargeError) else InputError
            raise kind(f"in the rule {quoted(text)}: {error.cause}") from None
        if listed is None:
            raise InputError(self._why_unknown(typed))
        return listed

    def _listed(self, typed: Typed) -> Listed | None:
        dead_ends: set[tuple[int, int]] = set()
        for rule, arguments, end in self._rules.matches(typed, 0):
            readings = self._readings(typed, end, _MOST_CONDITIONS, dead_ends)
            if readings is not None:
                if not readings:
                    return Listed.of(rule, arguments, ())
                conditions = tuple(self._condition(*reading) for reading in readings)
                return _in_time(Listed.of(rule, arguments, conditions), conditions)
        return None

    def _readings(
        self, typed: Typed, at: int, most: int, dead_ends: set[tuple[int, int]]
    ) -> list[_Reading] | None:
        """The first way to read the rest of the text as conditions, if there is one."""
        if at == len(typed.letters):
            return []
        if most and (at, most) not in dead_ends and (joiner := _JOINER.match(typed.letters, at)):
            negation = _NEGATION.match(typed.letters, joiner.end())
            start = (negation or joiner).end()
            for phrase, arguments, end in self._conditions.matches(typed, start):
                rest = self._readings(typed, end, most - 1, dead_ends)
                if rest is not None:
                    return [(phrase, arguments, negation is not None), *rest]
        dead_ends.add((at, most))
        return None

    def _condition(self, phrase: Phrase[Condition], values: Arguments, negated: bool) -> Condition:
        text = phrase.write(values)
        if KEYWORDS in phrase.parameters.values():
            self._check_keywords(text, values)
        condition = phrase.function(**values)._replace(text=text)
        return ~condition if negated else condition

    def _check_keywords(self, text: str, values: Arguments) -> None:
        """Any word can be a keyword, so `vs mortal wound` would pass for one and never be met."""
        fixed = (t for phrase in self.conditions if not phrase.parameters for t in phrase.templates)
        opening = text.split()[0]
        alike = {squeezed(t): t for t in fixed if t.split()[0] == opening}
        if near := get_close_matches(squeezed(text), alike, n=1, cutoff=0.75):
            raise InputError(
                f"unknown condition {quoted(text)}; did you mean {quoted(alike[near[0]])}?"
            )
        rules = {r.name.casefold() for r in self.rules if r.kind == "attack" and " " in r.name}
        for keyword in (k for value in values.values() if type(value) is tuple for k in value):
            if keyword.casefold() in rules:
                raise InputError(f"{quoted(keyword)} is a rule, not a keyword of the target")

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        """Each rule's usual spelling, by the letters of any spelling."""
        return {
            _VALUES.sub("", squeezed(re.sub(r"\{\w+\}", "", template))): rule.spellings[0]
            for rule in reversed(self.rules)
            for template in rule.templates
        }

    def _why_unknown(self, typed: Typed) -> str:
        cause = f"unknown rule {quoted(typed.text)}"
        by_letters = self._by_letters
        near = get_close_matches(_VALUES.sub("", typed.letters), by_letters, n=3, cutoff=0.7)
        begun = [rule.spellings[0] for rule, _, end in self._rules.opening(typed, 0) if end > 3]
        hints = list(dict.fromkeys([*(by_letters[letters] for letters in near), *begun]))[:3]
        for rule, arguments, end in self._rules.matches(typed, 0):
            if len(typed.words(end - 1, end + 1)) > 2:
                rest = typed.words(end, len(typed.letters))
                known = [phrase.spellings[0] for phrase in self.conditions]
                others = [hint for hint in hints if hint != rule.spellings[0]]
                hints = get_close_matches(rest, known, n=3, cutoff=0.5) or others
                cause += f": {quoted(rule.write(arguments))} is known, but not {quoted(rest)}"
                break
        if hints:
            return f"{cause}; did you mean {' or '.join(map(quoted, hints))}?"
        return f"{cause}; `mathhammer rules` lists the rules, and others go under `abilities`"


# A table or a sweep reads the same few rules in each of its scenarios.
_remembered = lru_cache(maxsize=4096)(Rulebook._parse)


def _in_time(listed: Listed, conditions: tuple[Condition, ...]) -> Listed:
    """Refuses a condition that could never be met, since the effect is read before it is known."""
    for clause in listed.clauses:
        for condition in conditions:
            if condition.known_at > clause.aspect.read_at:
                raise InputError(
                    f"{clause.aspect.name} cannot depend on {quoted(condition.text)}, "
                    "which is not known until later in the attack"
                )
            until = condition.known_until
            if until is not None and until < clause.aspect.read_at and clause.aspect is not NOTE:
                raise InputError(
                    f"{clause.aspect.name} cannot depend on {quoted(condition.text)}, "
                    "which is no longer known by then"
                )
    return listed
