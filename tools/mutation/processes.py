"""Forked processes, which start with everything that their parent has imported."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import Value
from typing import TypeVar

T = TypeVar("T")


def started(work: Callable[[], object]) -> int:
    """The id of a new process that does `work`, and then ends."""
    sys.stdout.flush()
    if child := os.fork():
        return child
    status = 1
    try:
        work()
        sys.stdout.flush()
        status = 0
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(status)


def in_parallel(work: Callable[[Iterator[T]], object], tasks: Sequence[T], jobs: int) -> None:
    """Each process does `work` on the tasks that it comes to first."""
    taken = Value("i")

    def mine() -> Iterator[T]:
        while True:
            with taken.get_lock():
                number, taken.value = taken.value, taken.value + 1
            if number >= len(tasks):
                return
            yield tasks[number]

    children = [started(lambda: work(mine())) for _ in range(jobs)]
    statuses = [os.waitpid(child, 0)[1] for child in children]
    if any(statuses):
        raise SystemExit("A process of the tool itself failed, so there is no figure.")


def silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
