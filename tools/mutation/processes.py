"""Forked processes, which start with everything that their parent has imported."""

import os
import sys
import traceback
from collections.abc import Callable
from functools import partial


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


def in_parallel(work: Callable[[int], object], jobs: int) -> None:
    children = [started(partial(work, job)) for job in range(jobs)]
    statuses = [os.waitpid(child, 0)[1] for child in children]
    if any(statuses):
        raise SystemExit("A process of the tool itself failed, so there is no figure.")


def silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
