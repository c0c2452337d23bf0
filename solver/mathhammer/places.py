"""Saying where an error is, as it passes out through the code that knows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mathhammer.errors import InputError


@contextmanager
def under(*place: str | int) -> Iterator[None]:
    """Errors raised within are below these keys, unless they are in another file."""
    try:
        yield
    except InputError as error:
        if error.file is None:
            error.place = (*place, *error.place)
        raise


@contextmanager
def in_file(path: Path | str) -> Iterator[None]:
    """Errors raised within are in this file, unless they name another."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(path)
        raise
