"""Planting faults, and making sure that each catch is the fault's doing."""

import sys
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from mutation import benches
from mutation.benches import Bench, Ending, Outcome, Trial
from mutation.choosing import Chooser
from mutation.faults import Fault
from mutation.source import digest, source_at
from mutation.suite import Suite
from mutation.tracing import Test, Traces
from mutation.verdicts import AT_IMPORT, HUNG, Ledger, Verdict

_PATIENCE = 10  # seconds before a test has hung; a sweep starts with one


class Manner(NamedTuple):
    seconds: float
    """CPU time for the tests of one fault."""
    thorough: bool
    """Whether every fault is imported afresh, and a catch is replayed with the tests before it."""
    more: bool
    """Whether a former survivor meets the old tests that it had no time for, as well as the new."""
    null: bool
    """Whether each fault is left out, so that any catch is a false one."""


class Judge:
    def __init__(self, suite: Suite, traces: Traces, ledger: Ledger, manner: Manner) -> None:
        self._suite, self._ledger, self._manner = suite, ledger, manner
        self._chooser = Chooser(traces)
        self._benches: dict[str | None, Bench] = {}
        self._controls: dict[tuple[object, ...], bool] = {}
        self._unsound: set[Test] = set()
        self._keys = frozenset(test.key for test in traces.tests)
        self._suite_name = digest(sorted(self._keys))
        ledger.add_suite(self._suite_name, self._keys)

    def judge(self, fault: Fault) -> None:
        former = self._ledger.verdict(fault)
        verdict = former if former and former.catcher else self._verdict(fault, former)
        if verdict.catcher:
            self._chooser.learn(fault, verdict.catcher)
        self._ledger.add(fault, verdict)

    def close(self) -> None:
        while self._benches:
            self._benches.popitem()[1].close()

    def _verdict(self, fault: Fault, former: Verdict | None) -> Verdict:
        tried = set(former.tried) if former else set()
        known = self._ledger.tests_known_to(former) if former else frozenset()
        if former and not self._manner.more and self._keys <= known and (tried or former.untried):
            return former
        untried = [test for test in self._chooser.tests_for(fault) if test.key not in tried]
        tests = [test for test in untried if test.key not in known]
        seconds = self._manner.seconds * (3 if tried and not self._manner.more else 1)
        if self._manner.more or not tried:
            tests += [test for test in untried if test.key in known]
        catcher, passed = self._first_catcher(fault, tests, seconds)
        if catcher:
            return Verdict(catcher, [], 0, self._suite_name)
        tried.update(test.key for test in passed)
        return Verdict(None, sorted(tried), len(untried) - len(passed), self._suite_name)

    def _first_catcher(
        self, fault: Fault, tests: Sequence[Test], seconds: float
    ) -> tuple[str | None, Sequence[Test]]:
        """The test that catches the fault, or else those that it passes."""
        manner = self._manner
        afresh = manner.thorough or self._chooser.runs_at_import(fault)
        text = fault.source.text if manner.null else fault.planted()
        patience = _PATIENCE if manner.thorough else 1
        while tests := [test for test in tests if test not in self._unsound]:
            # Tests are quicker than when they were traced, so more are offered than seem to fit.
            spent = accumulate(test.seconds for test in tests)
            offered = tests[: 2 + sum(total < 3 * seconds for total in spent)]
            trial = Trial(fault.path, text, offered, seconds, patience)
            ending, started = self._outcome(trial, afresh)
            if ending is Ending.PASSED:
                return None, tests[:started]
            if ending is Ending.BROKEN:
                print(f"could not be run: {fault.path}:{fault.line}", file=sys.stderr)
                break
            if ending is Ending.UNPLANTED:
                afresh = True
            elif manner.null or self._passes_unplanted(trial, started, afresh):
                name = tests[started - 1].name if started else AT_IMPORT
                return name + HUNG * (ending is Ending.HUNG), []
            elif patience < _PATIENCE:
                patience = _PATIENCE  # the test may only have had a large library to import
            elif started:
                self._unsound.add(tests[started - 1])
                print(f"fails with no fault: {tests[started - 1].name}", file=sys.stderr)
            else:
                raise RuntimeError(f"{fault.path} cannot be imported, even with no fault")
        return None, []

    def _passes_unplanted(self, trial: Trial, started: int, afresh: bool) -> bool:
        tests = tuple(trial.tests[:started])
        if not self._manner.thorough:
            tests = tests[-1:]
        key = (trial.patience, *tests) if tests else (trial.path,)
        if key not in self._controls:
            text = source_at(trial.path).text
            control = trial._replace(text=text, tests=tests, seconds=float("inf"))
            self._controls[key] = self._outcome(control, afresh).ending is Ending.PASSED
        return self._controls[key]

    def _outcome(self, trial: Trial, afresh: bool) -> Outcome:
        path = trial.path if afresh else None
        if path not in self._benches:
            for other in [other for other in self._benches if other and path]:
                self._benches.pop(other).close()
            suite = self._suite
            self._benches[path] = (
                benches.importing(suite, path) if path else benches.swapping(suite)
            )
        return self._benches[path].outcome(trial)
