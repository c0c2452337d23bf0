"""The command line's start, as a multiple of Python's own."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed import CASES
from benchmarks.timing import ROUNDS, milliseconds

_PYTHON, _OURS = sys.executable, os.path.join(sysconfig.get_path("scripts"), "mathhammer")
# What a solve cannot do without. pydantic imports much of itself at the first model.
_LIBRARIES = (
    "import gc, os; gc.disable(); os.environ['PYDANTIC_DISABLE_PLUGINS'] = '1'; "
    "import flint, networkx, pydantic, yaml; pydantic.create_model('M', x=(int, 0)); os._exit(0)"
)
_COMMANDS = {
    "`python -c pass`": [_PYTHON, "-c", "pass"],
    "`mathhammer --version`": [_OURS, "--version"],
    "`mathhammer --help`": [_OURS, "--help"],
    "`mathhammer solve --help`": [_OURS, "solve", "--help"],
    "`mathhammer solve squad.yaml`": [_OURS, "solve", str(CASES / "squad.yaml")],
    "Only importing networkx, pydantic, python-flint and PyYAML": [_PYTHON, "-c", _LIBRARIES],
}


def _seconds(command: list[str], bytecode: str) -> float:
    """With compiled modules kept, as they are once a package is installed."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    before = getrusage(RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
    after = getrusage(RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start() -> Iterator[str]:
    times: dict[str, list[float]] = {name: [] for name in _COMMANDS}
    with TemporaryDirectory() as bytecode:
        for command in _COMMANDS.values():
            _seconds(command, bytecode)  # untimed, since it compiles
        for _ in range(ROUNDS):
            for name, command in _COMMANDS.items():
                times[name].append(_seconds(command, bytecode))
    yield "| Command | Time | Times `python -c pass` |"
    yield "| --- | ---: | ---: |"
    bare = median(times["`python -c pass`"])
    for name, taken in times.items():
        yield f"| {name} | {milliseconds(median(taken))} | {median(taken) / bare:.1f} |"
