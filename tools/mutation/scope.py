"""Which files take faults, and which tests are asked to find them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

_SOURCES = ("solver/mathhammer/engine", "solver/mathhammer/probability", "rules/mathhammer_rules")
_LEFT_OUT = {
    *(
        "catalogue",
        "datasheets",
        "fight",
        "tactics",
        "conformance",
        "misreadings",
    ),  # other features
    *("assumptions", "readings", "recalled", "notes", "no_dice", "schema"),  # words and fields
    "playthrough",  # what the plans are checked against
}
# Every other test is asked. These are of other features, and slow for what they would add.
_OTHER_TESTS = ("analysis", "armies", "checking", "formulas", "house", "surface", "tables")
_NOT_ASKED = (
    *(f"tests/{folder}" for folder in _OTHER_TESTS),
    "tests/test_benchmarks.py",
    "tests/test_examples.py",
)
_ASKED_ANYWAY = (
    "tests/house/test_bundles.py",
    "tests/house/test_vocabulary.py",
    "tests/surface/test_distribution.py",
    "tests/tables/test_sharing.py",
)


def sources(within: Sequence[str] = ()) -> list[str]:
    files = _files(_SOURCES, "*.py")
    kept = (name for name in files if _LEFT_OUT.isdisjoint(Path(name).with_suffix("").parts))
    return [name for name in kept if not within or _is_in(name, within)]


def files_of_tests(within: Sequence[str] = ()) -> list[str]:
    """The files of tests, and the sources with doctests. Any test may be asked for by its path."""
    tests = _files(["tests"], "test_*.py")
    doctests = [name for name in sources() if ">>> " in Path(name).read_text(encoding="utf-8")]
    if within:
        return [name for name in tests + doctests if _is_in(name, within)]
    return [n for n in tests if n in _ASKED_ANYWAY or not _is_in(n, _NOT_ASKED)] + doctests


def _files(folders: Iterable[str], pattern: str) -> list[str]:
    return sorted(path.as_posix() for folder in folders for path in Path(folder).rglob(pattern))


def _is_in(name: str, paths: Iterable[str]) -> bool:
    return any(Path(name).is_relative_to(path) for path in paths)
