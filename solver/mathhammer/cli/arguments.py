"""Each command's arguments and help. It imports none of the solver, so that help is quick."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from mathhammer.version import __version__

TYPE_CHECKING = False  # importing `typing` for this would add a fifth to the time of `--help`
if TYPE_CHECKING:
    from typing import NoReturn

_GAMES = (
    "horus-heresy-2, horus-heresy-3, hybrid, scrollhammer, wh40k-10, wh40k-11, wh40k-7, "
    "or one that a package adds"
)
_MEASURES = "models_slain, wounds_lost, attacker_models_slain, hits, wounds, unsaved_wounds, damage"


def _solve(command: ArgumentParser) -> None:
    """The exact odds of a scenario file."""
    _add_file(command)
    _add_result_flags(command)


def _quick(command: ArgumentParser) -> None:
    """The exact odds of some stat lines, with no file."""
    add = command.add_argument
    _add_game(command)
    add("weapons", metavar="WEAPON", nargs="+", help='such as "10x A2 BS3+ S4 AP-1 [Lethal Hits]"')
    add("--vs", required=True, metavar="TARGET", help='such as "5 terminators" or "5x T4 Sv3+ W2"')
    add("--situation", action="append", default=[], metavar="KEY[=VALUE]", help="such as cover")
    _add_result_flags(command)


def _roll(command: ArgumentParser) -> None:
    """The distribution of a dice procedure, such as a charge."""
    _add_game(command)
    command.add_argument("name", metavar="NAME", nargs="?", help="left out, the rolls are listed")
    command.add_argument("values", metavar="KEY=VALUE", nargs="*", help="such as needs=9")
    _add_json_flags(command)


def _rules(command: ArgumentParser) -> None:
    """The rules that a game knows."""
    _add_game(command)
    formats = command.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--markdown", action="store_true", help="print the reference page")


def _formula(command: ArgumentParser) -> None:
    """A scenario's generating function, mean and variance, in closed form."""
    _add_file(command)
    command.add_argument("--of", default="wounds_lost", metavar="NAME", help=f"one of {_MEASURES}")
    command.add_argument(
        "--symbols",
        action="append",
        metavar="NAME[=SYMBOL]",
        help="counts and chances to leave open, such as attacks=n,wound; or all",
    )
    formats = command.add_mutually_exclusive_group()
    formats.add_argument("--latex", action="store_true", help="print LaTeX")
    formats.add_argument("--json", action="store_true", help="print JSON")


def _units(command: ArgumentParser) -> None:
    """The units of a catalogue, roster, export, spreadsheet or folder."""
    add = command.add_argument
    add("path", metavar="PATH", help="a file, a folder, or a downloaded game's id")
    add("name", metavar="NAME", nargs="?", help="show this unit in full")
    add("--game", help="the game of a spreadsheet")
    add("--catalogues", metavar="FOLDER", help="where else linked files may be")
    add("--json", action="store_true", help="print JSON")


def _data(command: ArgumentParser) -> None:
    """Download a game's catalogues, so that units can be named with no path."""
    command.add_argument("action", choices=["get"], help="download, in place of any earlier copy")
    _add_game(command)
    command.add_argument("--url", help="a zip archive to take, such as one of an older release")


def _table(command: ArgumentParser) -> None:
    """A table of exact odds, as a file, a page or a site."""
    add = command.add_argument
    add("files", metavar="FILE", nargs="+", help="a table file, in YAML or JSON")
    add(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="OUT",
        help="a .csv, .json, .md, .tex, .xlsx, .parquet, .png, .svg, .pdf or .html file, or a "
        "folder for a site; may be repeated. Without it, the table is printed",
    )
    add("--title", default="Exact odds", help="of a site's index")
    add("--workers", type=int, metavar="N", help="every core, if left out")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--progress", action="store_true", help="show it even with no terminal")


def _check(command: ArgumentParser) -> None:
    """Test a simulator's samples, or the simulator itself, against the exact odds."""
    add = command.add_argument
    add("file", metavar="FILE", nargs="?", help="a scenario; with --command, or a suite's folder")
    add("samples", metavar="SAMPLES", nargs="?", help="CSV or JSON; - for standard input")
    add("--of", metavar="MEASURE", help="what the samples count; models_slain unless they say")
    add("--alpha", metavar="CHANCE", help="the most that a right simulator fails; 0.001 by default")
    add("--trials", metavar="N", help="behind shares or a mean; with --command, for each case")
    add("--tolerance", metavar="CHANCE", help="how far a calculator's chances may be off")
    add("--plot", metavar="PATH", help="draw the comparison, as .png, .svg or .pdf")
    add("--trials-for", metavar="ERROR", help="say how many trials would catch this error")
    add("--command", metavar="COMMAND", help='a simulator to run, such as "node simulator.js"')
    add("--game", metavar="GAME", help="with --command: make the game's suite, in place of FILE")
    _add_suite_flags(command)
    add("--timeout", metavar="SECONDS", help="for each case; 30 by default")
    add("--no-shrink", action="store_true", default=None, help="leave failing cases as they are")
    add("--junit", metavar="PATH", help="write JUnit XML as well")
    add("--json", action="store_true", help="print JSON")


def _suite(command: ArgumentParser) -> None:
    """Write scenarios with exact answers, to test a simulator against."""
    _add_game(command)
    command.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder to fill")
    _add_suite_flags(command)


def _schema(command: ArgumentParser) -> None:
    """A JSON Schema of scenario files, for editors."""


def _add_game(command: ArgumentParser) -> None:
    command.add_argument("game", metavar="GAME", help=_GAMES)


def _add_file(command: ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE", help="YAML or JSON; - for standard input")


def _add_json_flags(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    command.add_argument("--decimal", action="store_true", help="print JSON, with numbers")


def _add_result_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--method", choices=("convolve", "enumerate"), default="convolve", help="how to solve it")
    add("--stages", action="store_true", help="add hits, wounds, saves and damage")
    add("--explain", action="store_true", help="add each weapon's rolls and funnel")
    _add_json_flags(command)


def _add_suite_flags(command: ArgumentParser) -> None:
    command.add_argument(
        "--rules",
        action="append",
        metavar="NAMES",
        help='those that the simulator has, such as "Lethal Hits, Melta, cover"; by default all',
    )
    command.add_argument("--rules-file", metavar="PATH", help="the same, one to a line")
    command.add_argument("--seed", type=int, metavar="N", help="0 by default")


COMMANDS: dict[str, Callable[[ArgumentParser], None]] = {
    "solve": _solve,
    "quick": _quick,
    "roll": _roll,
    "rules": _rules,
    "formula": _formula,
    "units": _units,
    "data": _data,
    "table": _table,
    "check": _check,
    "suite": _suite,
    "schema": _schema,
}
"""Each function declares a command's arguments, and its docstring is the command's help."""


def parsed(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The command that is asked for, and its options. Help and mistakes end the program."""
    if not arguments or arguments[0] not in COMMANDS:
        root = _root()
        root.parse_args(arguments)
        root.error("the command should come first")
    name, *rest = arguments
    command = _Parser(f"mathhammer {name}", COMMANDS[name].__doc__)
    COMMANDS[name](command)
    # A flag may stand anywhere. Python before 3.13 would then lose a `--`, which ends the flags.
    return name, command.parse_args(rest) if "--" in rest else command.parse_intermixed_args(rest)


def _root() -> ArgumentParser:
    root = _Parser("mathhammer", "Exact odds for tabletop wargame attacks.")
    root.add_argument("--version", action="version", version=f"mathhammer {__version__}")
    listed = root.add_subparsers(
        title="commands", metavar="COMMAND", required=True, parser_class=ArgumentParser
    )
    for name, declare in COMMANDS.items():
        listed.add_parser(name, help=declare.__doc__, add_help=False)
    return root


class _Parser(ArgumentParser):
    def __init__(self, name: str, description: str | None) -> None:
        # Abbreviated flags would stop working whenever a new flag began with the same letters.
        super().__init__(name, description=description, allow_abbrev=False)

    def error(self, message: str) -> "NoReturn":
        from mathhammer.errors import printable

        super().error(printable(message))  # it repeats what the user typed
