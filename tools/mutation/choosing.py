"""The tests that may catch a fault, most promising first."""

import ast
import re
from collections import Counter, defaultdict
from functools import cache, lru_cache
from pathlib import Path

from mutation import scope
from mutation.faults import Fault
from mutation.source import Definition, package_of, source_at
from mutation.tracing import Test, Traces, function_of, text_of_test

_FAMILIES = {"modern": "modern|wh40k_1", "classic": "classic|wh40k_7|horus|hybrid|scroll"}
_LONGEST_ENTRY = 500
_COMMON_WORDS = {"test", "retur", "when", "self", "else", "none", "true", "false", "with", "that"}


class Chooser:
    def __init__(self, traces: Traces) -> None:
        self._traces = traces
        self._catches: dict[str, Counter[str]] = defaultdict(Counter)
        self._nearness = lru_cache(maxsize=1)(self._nearness_to)
        functions = {function_of(test.name) for test in traces.tests}
        self._uses = Counter(word for function in functions for word in _words_in_test(function))

    def runs_at_import(self, fault: Fault) -> bool:
        place = fault.place
        return place is None or place in self._traces.at_import

    def learn(self, fault: Fault, catcher: str) -> None:
        """A test that has caught one fault is likely to catch its neighbours."""
        for around in (fault.definition.key, fault.path):
            self._catches[around].update((catcher, function_of(catcher)))

    def tests_for(self, fault: Fault) -> list[Test]:
        """Those that reach the fault. What runs at import may bear on any test."""
        if (place := fault.place) and place not in self._traces.at_import:
            nearness = dict.fromkeys(self._traces.reaching([fault.definition], place[1]), 1.0)
        else:
            nearness = self._nearness(fault.path, fault.definition)
        words = _words(" ".join([*fault.definition.defines, _entry_around(fault)]))
        rarity = {word: 1 / (0.3 + self._uses[word] / 30) ** 0.5 for word in words}
        here, in_file = self._catches[fault.definition.key], self._catches[fault.path]
        home = _home(fault.path)

        def promise(test: Test) -> float:
            function = function_of(test.name)
            named = sum(rarity[word] for word in words & _words(test.name.partition("::")[2]))
            written = sum(rarity[word] for word in words & _words_in_test(function))
            record = 8 * bool(here[test.name]) + 3 * bool(here[function]) + bool(in_file[function])
            fit = (
                (1 + 2 * named + written) ** 2
                * (1 + 2 * record)
                * (3 if home.match(function) else 1)
            )
            return nearness[test] * fit / (test.seconds + 0.01)

        return _varied({test: promise(test) for test in nearness})

    def _nearness_to(self, path: str, definition: Definition) -> dict[Test, float]:
        """Tests of the package, of the file, and above all of what uses the definition."""
        home = _home(path)
        nearness = {t: 0.01 if home.match(t.name) else 0.001 for t in self._traces.tests}
        for test in self._traces.reaching(source_at(path).definitions):
            nearness[test] *= 5
        users = _users(path, definition)
        for user in users:
            reaching = self._traces.reaching([user])
            for test in reaching:
                nearness[test] += 0.1 + 5 / len(reaching)
        names = {name for user in users for name in user.defines if name.isupper()}
        for test in nearness:
            if not names.isdisjoint(_names_in_test(function_of(test.name))):
                nearness[test] += 1
        return nearness


def _varied(promises: dict[Test, float]) -> list[Test]:
    """Half of the time goes to the best tests, and half to the best case of each test function.

    Otherwise a few functions with hundreds of cases would crowd out all the rest.
    """
    seen: Counter[str] = Counter()
    firsts = []
    for test in sorted(promises, key=promises.__getitem__, reverse=True):
        function = function_of(test.name)
        promises[test] /= 1 + seen[function] / 4
        if not seen[function]:
            firsts.append(test)
        seen[function] += 1
    due: dict[Test, float] = {}
    for order in (sorted(promises, key=promises.__getitem__, reverse=True), firsts):
        spent = 0.0
        for test in order:
            due[test] = min(spent, due.get(test, spent))
            spent += test.seconds
    return sorted(due, key=due.__getitem__)


def _entry_around(fault: Fault) -> str:
    """The fault's line and, in a table of rules, the rest of its entry, which has the name."""
    around = (
        (start, end)
        for start, end in _calls_in(fault.path)
        if start <= fault.start and fault.end <= end and end - start < _LONGEST_ENTRY
    )
    start, end = min(around, default=(0, 0))
    return f"{fault.source.lines[fault.line - 1]} {fault.source.text[start:end]}"


@cache
def _calls_in(path: str) -> list[tuple[int, int]]:
    source = source_at(path)
    return [source.span(node) for node in ast.walk(source.tree) if isinstance(node, ast.Call)]


def _users(path: str, definition: Definition) -> list[Definition]:
    """The definition, what mentions it in its file, what mentions those, and so on; and what
    mentions it by name in other files."""
    users = [definition]
    for user in users:
        if user is definition or not source_at(path).text.startswith(("def ", "@"), user.start):
            found = (other for other in source_at(path).definitions if other not in users)
            users += [other for other in found if other.mentions & user.defines]
    public = {name for name in definition.defines if not name.startswith("_")}
    others = (other for name in scope.sources() for other in source_at(name).definitions)
    return users + [other for other in others if other.mentions & public and other not in users]


@cache
def _home(path: str) -> re.Pattern[str]:
    package = Path(package_of(path)).name
    return re.compile(f"tests/(corners/test_)?({_FAMILIES.get(package, package)})")


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(word[:5] for word in re.findall("[a-z]{4,}", text.lower())) - _COMMON_WORDS


@cache
def _words_in_test(function: str) -> frozenset[str]:
    return _words(text_of_test(function))


@cache
def _names_in_test(function: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text_of_test(function)))
