"""Running a command: its output, its errors and its exit code."""

import io
import os
import sys
from argparse import Namespace
from importlib import import_module

from mathhammer.cli import exit_codes
from mathhammer.cli.output import Printed
from mathhammer.errors import InputError, TooLargeError, printable


def run(command: str, options: Namespace) -> int:
    """The output is printed only once all of it has been worked out."""
    try:
        output = import_module(f"mathhammer.cli.commands.{command}").run(options)
        text, exit_code = output if isinstance(output, Printed) else (output, exit_codes.DONE)
        if text:
            _print(text)
    except InputError as error:
        print(f"mathhammer: {error}", file=sys.stderr)
        return exit_codes.TOO_LARGE if isinstance(error, TooLargeError) else exit_codes.BAD_INPUT
    except BrokenPipeError:  # of standard error, which a command may write to as it goes
        return exit_codes.DONE
    except Exception as error:
        fault = printable(f"{type(error).__name__}: {error}")
        print(f"mathhammer: a fault of ours; please report it. {fault}", file=sys.stderr)
        return exit_codes.OUR_FAULT
    return exit_code


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            cause = f"cannot be written: {error.strerror}"
            raise InputError(cause, file="standard output") from None
