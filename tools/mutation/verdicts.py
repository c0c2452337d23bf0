"""What became of each fault, kept in a file that is only ever added to."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mutation.faults import Fault

AT_IMPORT, HUNG = "(at import)", " (hung)"


class Verdict(NamedTuple):
    catcher: str | None
    """The test that failed or hung."""
    tried: list[str]
    """For a survivor, the keys of the tests that it has passed."""
    untried: int
    """How many more tests might have caught it, given time."""
    suite: str
    """Names the set of tests that there were."""


class Ledger:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._verdicts: dict[str, Verdict] = {}
        self._suites: dict[str, frozenset[str]] = {}
        for line in path.read_text().split("\n")[:-1] if path.exists() else ():
            kind, key, value = json.loads(line)
            if kind == "suite":
                self._suites[key] = frozenset(value)
            else:
                self._verdicts[key] = Verdict(*value)

    def verdict(self, fault: Fault) -> Verdict | None:
        return self._verdicts.get(fault.key)

    def tests_known_to(self, verdict: Verdict) -> frozenset[str]:
        return self._suites[verdict.suite]

    def add_suite(self, name: str, tests: Iterable[str]) -> None:
        if name not in self._suites:
            self._suites[name] = frozenset(tests)
            self._write("suite", name, list(self._suites[name]))

    def add(self, fault: Fault, verdict: Verdict) -> None:
        if self.verdict(fault) != verdict:
            self._verdicts[fault.key] = verdict
            self._write("fault", fault.key, verdict)

    def _write(self, *record: object) -> None:
        with self._path.open("ab", buffering=0) as file:  # one write, as processes share the file
            file.write(f"{json.dumps(record)}\n".encode())
