"""Which tests pass with no fault planted, what each costs, and which places each reaches."""

import builtins
import pickle
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from mutation import project, scope
from mutation.processes import in_parallel, silence
from mutation.source import Definition, Place, digest, package_of, source_at
from mutation.suite import FAILURES, SKIPS, Suite, file_of, with_suite

_SLOW_SECONDS = 10


class Test(NamedTuple):
    name: str
    seconds: float
    key: str
    """Changes with the test's text, and with that of the tables and helpers beside it."""


class Trace(NamedTuple):
    """Of one file of tests."""

    text: str
    tests: list[Test]
    reach: dict[Place, int]
    """A bit for each test that reaches the place, or a definition of that name, or that file."""
    keys: frozenset[str]
    """The definitions that there were."""

    def bits(self, definition: Definition, offset: int) -> int:
        if definition.key in self.keys:
            return self.reach.get((definition.key, offset), 0)
        return self.reach.get((definition.name, 0), 0) or self.reach.get((definition.path, 0), 0)


class Traces:
    """The traces of these files, which are kept in `folder` until they are stale.

    Unless they are to be `exact`, a slow file is not traced again for a change to the source. Its
    tests are then taken to reach all of a changed function if they reached any of the old one.
    """

    def __init__(
        self, folder: Path, files: Sequence[str], swept: Sequence[str], jobs: int, exact: bool
    ) -> None:
        self._folder, self._exact = folder, exact
        sources = [source_at(path) for path in scope.sources()]
        self._definitions = {found.key: found for source in sources for found in source.definitions}
        self._packages = set(map(package_of, swept))
        self._imported = folder / "import.pickle"
        self._version = digest(*(source.text for source in sources))
        stale = [file for file in files if self._is_stale(file)]
        if stale or self._kept_import()[0] != self._version:
            print(f"tracing {len(stale)} of {len(files)} test files", flush=True)
            stale.sort(
                key=lambda file: file.count("/")
            )  # the slow laws first, so none is left last
            in_parallel(lambda mine: with_suite(files, partial(self._trace, mine)), stale, jobs)
        self.at_import = self._kept_import()[1]
        self._traces: list[Trace] = [pickle.loads(self._path(f).read_bytes()) for f in files]
        self.tests = [test for trace in self._traces for test in trace.tests]

    def reaching(self, definitions: Sequence[Definition], offset: int = 0) -> list[Test]:
        found: list[Test] = []
        for trace in self._traces:
            bits = 0
            for definition in definitions:
                bits |= trace.bits(definition, offset)
            if bits:
                found += (test for n, test in enumerate(trace.tests) if bits >> n & 1)
        return found

    def _path(self, file: str) -> Path:
        return self._folder / f"{file.replace('/', '.')}.pickle"

    def _kept_import(self) -> tuple[str, set[Place]]:
        return pickle.loads(self._imported.read_bytes()) if self._imported.exists() else ("", set())

    def _is_stale(self, file: str) -> bool:
        """Whether the file has changed, or something that it reached in a package being swept."""
        if not self._path(file).exists():
            return True
        trace: Trace = pickle.loads(self._path(file).read_bytes())
        if trace.text != _text_of(file):
            return True
        if not self._exact and sum(test.seconds for test in trace.tests) > _SLOW_SECONDS:
            return False
        gone = {key for key, _ in trace.reach if key in trace.keys} - self._definitions.keys()
        return any(key.partition(":")[0] in self._packages for key in gone)

    def _trace(self, files: Iterable[str], suite: Suite) -> None:
        places: list[Place] = []
        reached: set[int] = set()

        def number(place: Place) -> int:
            places.append(place)
            return len(places) - 1

        def probed(path: str) -> CodeType:
            return project.compiled(path, source_at(path).probed(number))

        silence(1)
        vars(builtins)["_reach"] = reached.add
        project.import_from({path: partial(probed, path) for path in scope.sources()})
        project.import_all()
        _keep(self._imported, (self._version, {places[n] for n in reached}))
        memory = project.Memory()
        for file in files:
            tests: list[Test] = []
            bits: dict[int, int] = defaultdict(int)
            try:
                items = suite.items(file)
            except (*SKIPS, *FAILURES) as error:
                items = {}
                print(f"not used, as it cannot be imported: {file}: {error}", file=sys.stderr)
            memory.look()
            for name, item in items.items():
                memory.forget()
                reached.clear()
                start = time.process_time()
                try:
                    suite.run(item)
                except SKIPS:
                    continue
                except FAILURES:
                    print(f"not used, as it fails with no fault: {name}", file=sys.stderr)
                    continue
                seconds, bit = time.process_time() - start, 1 << len(tests)
                tests.append(Test(name, seconds, _key_of(name)))
                for n in reached:
                    bits[n] |= bit
            reach: dict[Place, int] = defaultdict(int)
            for n, reaching in bits.items():
                reach[places[n]] |= reaching
                definition = self._definitions[places[n][0]]
                for whole in (definition.key, definition.name, definition.path):
                    reach[whole, 0] |= reaching
            keys = frozenset(self._definitions)
            _keep(self._path(file), Trace(_text_of(file), tests, dict(reach), keys))


def function_of(test: str) -> str:
    return test.partition("[")[0]


def text_of_test(test: str) -> str:
    """The test's function, and whatever its file defines that the function mentions."""
    source, function = source_at(file_of(test)), function_of(test).rpartition("::")[2]
    own = [found for found in source.definitions if function.rpartition(".")[2] in found.defines]
    names = {name for found in own for name in found.mentions}
    used = [found for found in source.definitions if found.defines & names]
    return "\n".join(source.text[found.start : found.end] for found in own + used)


def _key_of(test: str) -> str:
    return digest(test, text_of_test(test))


def _text_of(file: str) -> str:
    return digest(Path(file).read_bytes())


def _keep(path: Path, value: object) -> None:
    """Whole or not at all, since a run may be stopped at any time."""
    partial_file = path.with_suffix(f".{time.time_ns()}")
    partial_file.write_bytes(pickle.dumps(value))
    partial_file.replace(path)
