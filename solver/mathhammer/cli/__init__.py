"""The `mathhammer` command. Most of a run is imports, so each waits until it is needed."""

import atexit
import gc
import os
import sys

from mathhammer.cli import exit_codes
from mathhammer.version import __version__


def main(arguments: list[str] | None = None) -> int:
    """Runs one command, and returns its exit code."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments == ["--version"]:
        try:  # noqa: SIM105 (`contextlib` is slow to import)
            print(f"mathhammer {__version__}")
        except OSError:  # the reader may have gone
            pass
        return exit_codes.DONE
    try:
        from mathhammer.cli.arguments import parsed

        command, options = parsed(arguments)
        from mathhammer.cli.running import run

        return run(command, options)
    except KeyboardInterrupt:
        return exit_codes.INTERRUPTED


def program() -> None:
    """`main`, in a process that does nothing else, and so need not be kept tidy."""
    gc.set_threshold(400_000)  # imports make some 100,000 objects, and no garbage
    if "check" not in sys.argv:  # whose simulator would inherit the setting
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # a search of every package
    exit_code: int = exit_codes.OUR_FAULT
    atexit.register(lambda: _leave(exit_code))  # first, so that libraries clean up before it
    try:
        exit_code = main()
    except SystemExit as stop:  # help, or a mistake in the arguments
        exit_code = int(stop.code or 0)


def _leave(exit_code: int) -> None:
    """Exits without freeing every object one by one."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:  # the reader may have gone
        os._exit(exit_code)
