"""A pytest session that collects a file when it is first needed, and runs one test at a time."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import hypothesis
import pytest

_OPTIONS = (
    "--assert=plain --capture=no --doctest-modules -o addopts=--import-mode=importlib "
    "-p no:cacheprovider -p no:terminal -p no:warnings -p no:faulthandler "
    "-p no:unraisableexception -p no:threadexception -o python_classes="
)
FAILURES = (Exception, SystemExit, pytest.fail.Exception)
SKIPS = (pytest.skip.Exception, pytest.xfail.Exception)
_NOTHING = pytest.CallInfo.from_call(lambda: None, "setup")
Node = pytest.Item | pytest.Collector


def file_of(test: str) -> str:
    return test.partition("::")[0]


class Suite:
    def __init__(self, session: pytest.Session, files: Sequence[str]) -> None:
        self._session = session
        self._root = pytest.Dir.from_parent(session, path=session.path)
        self._children = cache(_children)
        self._items: dict[str, dict[str, pytest.Item]] = {}
        for file in files:  # a folder's own conftest.py may import the project, so it must wait
            if not any((folder / "conftest.py").exists() for folder in Path(file).parents[:-1]):
                self._modules(file)

    def has_collected(self, file: str) -> bool:
        return file in self._items

    def items(self, file: str) -> dict[str, pytest.Item]:
        """Raises whatever the import of the file does."""
        if file not in self._items:
            found = self._modules(file)
            for node in found:
                if isinstance(node, pytest.Collector):
                    found += node.collect()
            self._items[file] = {n.nodeid: n for n in found if isinstance(n, pytest.Item)}
        return self._items[file]

    def _modules(self, file: str) -> list[Node]:
        nodes: list[Node] = [self._root]
        for part in Path(file).parts:
            nodes = [node for node in self._children(nodes[0]) if node.path.name == part]
        return nodes

    def run(self, item: pytest.Item) -> None:
        """Raises whatever the test does. No report is made, since that takes longer than a test."""
        hooks = item.ihook
        try:
            hooks.pytest_runtest_setup(item=item)
            hooks.pytest_runtest_call(item=item)
        finally:
            # The fixture `tmp_path` cannot be torn down until there has been a report.
            hooks.pytest_runtest_makereport(item=item, call=_NOTHING)
            hooks.pytest_runtest_teardown(item=item, nextitem=self._session)
            if isinstance(item, pytest.Function):
                item._initrequest()  # so that it can be run again


def _children(folder: Node) -> list[Node]:
    report = folder.ihook.pytest_make_collect_report(collector=folder)
    if not report.passed:
        raise ImportError(report.longreprtext)
    return list(report.result)


def with_suite(files: Sequence[str], work: Callable[[Suite], object]) -> None:
    """Does `work` in a session that has imported nothing of the project."""

    class Plugin:
        def pytest_collection(self) -> bool:
            return True

        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            suite = Suite(session, files)
            if "mathhammer" in sys.modules:
                raise RuntimeError("the project was imported before a fault could be planted")
            work(suite)
            return True

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    unshrunk = (hypothesis.Phase.explicit, hypothesis.Phase.generate)
    hypothesis.settings.register_profile("mutants", phases=unshrunk, deadline=None, database=None)
    hypothesis.settings.load_profile("mutants")
    status = pytest.main(_OPTIONS.split(), plugins=[Plugin()])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise RuntimeError(f"pytest ended with {status!r}")
