"""The project as it is imported: a private copy, changed code, and what it remembers."""

import gc
import importlib
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from mutation import scope
from mutation.source import source_at

_LIBRARIES = ("flint", "hypothesis.strategies", "networkx", "numpy", "pydantic.main", "yaml")
# These remember only how rules are spelled, which takes no faults and is slow to work out again.
_SPELLINGS = ("mathhammer.effects.spelling", "mathhammer.effects.rulebook")


@contextmanager
def private_copy(root: Path) -> Iterator[None]:
    """Works in a copy of the checkout, which may then be edited while faults are planted."""
    with tempfile.TemporaryDirectory(prefix="mutants-") as folder:
        copy = Path(folder).resolve() / "project"
        shutil.copytree(root, copy, ignore=shutil.ignore_patterns(".*"))
        os.chdir(copy)
        os.environ.update(OPENBLAS_NUM_THREADS="1", PYTEST_DEBUG_TEMPROOT=folder)
        sys.path[:0] = [str(copy / "solver"), str(copy / "rules")]
        sys.dont_write_bytecode = False  # or every child would compile the whole project
        try:
            yield
        finally:
            os.chdir(root)


def import_libraries() -> None:
    for name in _LIBRARIES:
        importlib.import_module(name)


def import_all() -> None:
    for path in scope.sources():
        importlib.import_module(source_at(path).module)


def compiled(path: str, text: Any) -> CodeType:
    code: CodeType = compile(text, os.path.abspath(path), "exec", dont_inherit=True)
    return code


def import_from(makers: Mapping[str, Callable[[], CodeType]]) -> None:
    """From now on each of these files is imported from the code that its maker gives."""
    by_path = {os.path.abspath(path): maker for path, maker in makers.items()}
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return by_path[loader.path]() if loader.path in by_path else usual(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]


class Memory:
    """The project's functions and caches, among the objects that are alive."""

    def __init__(self) -> None:
        self._functions: dict[str, list[FunctionType]] = defaultdict(list)
        self._caches: list[Any] = []
        self._properties: list[tuple[dict[str, object], str]] = []

    def look(self) -> None:
        """Takes in what has been made since the last look."""
        gc.collect()
        kind_of_cache = type(cache(print))
        for found in gc.get_objects():
            kind: type = type(found)
            if kind is FunctionType:
                self._functions[found.__code__.co_filename].append(found)
            elif kind is kind_of_cache:
                if _is_ours(getattr(found, "__module__", None)):
                    self._caches.append(found)
            else:
                self._properties += [(vars(found), name) for name in _cached_properties(kind)]
        gc.freeze()  # which also spares each fork the copying of pages

    def forget(self) -> None:
        for found in self._caches:
            found.cache_clear()
        for values, name in self._properties:
            values.pop(name, None)

    def swap(self, path: str, text: str) -> bool:
        """Gives the file's functions the code that they have in `text`, if they can take it."""
        before, after = _original_code(path), _code_by_name(compiled(path, text))
        for function in self._functions[os.path.abspath(path)]:
            code = function.__code__
            old, new = before[code.co_qualname], after[code.co_qualname]
            if code not in old or len(old) != len(new):
                return False
            if new[old.index(code)].co_freevars != code.co_freevars:
                return False
            function.__code__ = new[old.index(code)]
        return True

    def prepare_to_swap(self, path: str) -> None:
        _original_code(path)


def _is_ours(module: object) -> bool:
    file = getattr(sys.modules.get(str(module)), "__file__", None)
    return bool(file and file.startswith(os.getcwd()))


@cache
def _cached_properties(kind: type) -> list[str]:
    owners = (o for o in kind.__mro__ if _is_ours(o.__module__) and o.__module__ not in _SPELLINGS)
    members = (member for owner in owners for member in vars(owner).items())
    return [name for name, member in members if isinstance(member, cached_property)]


@cache
def _original_code(path: str) -> dict[str, list[CodeType]]:
    return _code_by_name(compiled(path, source_at(path).text))


def _code_by_name(module: CodeType) -> dict[str, list[CodeType]]:
    found: dict[str, list[CodeType]] = defaultdict(list)
    waiting = [module]
    for code in waiting:
        found[code.co_qualname].append(code)
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return found
