"""Processes that stand ready to fork, plant one fault and run tests on it."""

import gc
import importlib
import mmap
import os
import resource
import signal
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from types import CodeType
from typing import NamedTuple, NoReturn

from mutation import project
from mutation.processes import silence, started
from mutation.source import source_at
from mutation.suite import FAILURES, SKIPS, Suite, file_of
from mutation.tracing import Test

_MEMORY = 4 << 30
_IMPORT_SECONDS = 20
_WARMING_SECONDS = 0.3


class Trial(NamedTuple):
    path: str
    text: str
    tests: Sequence[Test]
    seconds: float
    """No test is started once the tests have had this much CPU time."""
    patience: float
    """A test has hung after this much CPU time, and ten times its usual. Load plays no part."""


class Ending(IntEnum):
    PASSED = 10
    FAILED = 11
    HUNG = -signal.SIGPROF
    UNPLANTED = 12
    BROKEN = 1
    """The tool itself failed, or was killed. That is no catch."""


class Outcome(NamedTuple):
    ending: Ending
    started: int
    """How many tests were started. If none, a failure was at import."""


class _Server:
    def __init__(self, requests: "Connection[object, Trial | None]") -> None:
        self._requests = requests
        self._started = mmap.mmap(-1, 4)  # shared, so that it outlives a child that hangs

    def next_trial(self, prepare: Callable[[Trial], None] = lambda _: None) -> Trial:
        """Returns once for each trial that is asked for, each time in a new process."""
        with suppress(EOFError):
            while trial := self._requests.recv():
                prepare(trial)
                self._count(0)
                if not (child := os.fork()):
                    silence(2)
                    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
                    signal.setitimer(signal.ITIMER_PROF, _IMPORT_SECONDS)
                    return trial
                status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
                self._requests.send((status, *struct.unpack("i", self._started)))
        os._exit(0)

    def run(self, suite: Suite, trial: Trial) -> NoReturn:
        spent = 0.0
        for count, test in enumerate(trial.tests, start=1):
            if spent > trial.seconds:
                break
            self._count(count)
            start = time.process_time()
            try:
                signal.setitimer(signal.ITIMER_PROF, _IMPORT_SECONDS)
                if item := suite.items(file_of(test.name)).get(test.name):
                    signal.setitimer(signal.ITIMER_PROF, trial.patience + 10 * test.seconds)
                    suite.run(item)
            except SKIPS:
                pass
            except FAILURES:
                os._exit(Ending.FAILED)
            if count > 1:  # the first bears the cost of starting
                spent += time.process_time() - start
        os._exit(Ending.PASSED)

    def _count(self, started: int) -> None:
        self._started[:] = struct.pack("i", started)


class Bench:
    def __init__(self, serve: Callable[[_Server], None]) -> None:
        self._requests, theirs = Pipe()

        def work() -> None:
            self._requests.close()
            silence(1)
            serve(_Server(theirs))

        self._process = started(work)
        theirs.close()

    def outcome(self, trial: Trial) -> Outcome:
        self._requests.send(trial)
        status, count = self._requests.recv()
        if status in (-signal.SIGSEGV, -signal.SIGABRT, -signal.SIGFPE):  # as FLINT does
            status = Ending.FAILED
        return Outcome(Ending(status) if status in [*Ending] else Ending.BROKEN, count)

    def close(self) -> None:
        self._requests.send(None)
        os.waitpid(self._process, 0)


def swapping(suite: Suite) -> Bench:
    """Has imported the project, and changes functions' code: for faults that no import runs."""

    def prepare(memory: project.Memory, trial: Trial) -> None:
        memory.prepare_to_swap(trial.path)
        new = [test for test in trial.tests if not suite.has_collected(file_of(test.name))]
        for file, test in {file_of(test.name): test for test in reversed(new)}.items():
            item = suite.items(file).get(test.name)
            if item and test.seconds < _WARMING_SECONDS and file.startswith("tests"):
                with suppress(*SKIPS, *FAILURES):
                    suite.run(item)  # so that no child pays for what is done only once
        if new:
            memory.look()
            memory.forget()

    def serve(server: _Server) -> None:
        project.import_all()
        memory = project.Memory()
        memory.look()
        memory.forget()
        trial = server.next_trial(partial(prepare, memory))
        if not memory.swap(trial.path, trial.text):
            os._exit(Ending.UNPLANTED)
        server.run(suite, trial)

    return Bench(serve)


def importing(suite: Suite, path: str) -> Bench:
    """Has begun to import the project, and stopped just short of this file: for any fault in it."""

    def serve(server: _Server) -> None:
        trials: list[Trial] = []

        def code() -> CodeType:
            if not trials:
                gc.freeze()
                trials.append(server.next_trial())
            return project.compiled(path, trials[0].text)

        project.import_from({path: code})
        try:
            importlib.import_module("mathhammer.api")
            importlib.import_module(source_at(path).module)
        except FAILURES as error:
            if not trials or isinstance(error, SyntaxError):
                raise
            os._exit(Ending.FAILED)
        server.run(suite, trials[0])

    return Bench(serve)
