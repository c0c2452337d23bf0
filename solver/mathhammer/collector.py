"""Sparing Python's garbage collector work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making many objects that all stay, which would bring on collections of the whole heap.

    Only a thread that finds the collector on turns it off, so no two threads can leave it off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
