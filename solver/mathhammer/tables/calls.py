"""The functions that users call."""

import os
from collections.abc import Iterable
from typing import Any

from mathhammer.errors import InputError, quoted
from mathhammer.saving import as_path
from mathhammer.tables import outputs
from mathhammer.tables.building import Means, build, with_spreads
from mathhammer.tables.odds import Table
from mathhammer.tables.reading import TableSpec, read_job

_SMALL = 2_500  # cells; such a table keeps its distributions, in case a page is made of it


def table(
    spec: TableSpec,
    *,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
    resume: str | os.PathLike[str] | None = None,
) -> Table:
    """Exact figures for every attacker into every target. `spec` is a mapping or a file's path.

    A slow table uses every core, or so many `workers`, or an `executor`: one from
    `concurrent.futures`, a Dask client, or a Dask scheduler's address. Finished cells are kept in
    the file `resume`, from which the same call carries on after an interrupt. A cell that fails is
    listed in the table's `failures`; only if all do is the error raised.

    >>> bolter = {"name": "Bolter", "attacks": 1, "skill": "3+", "strength": 4}
    >>> odds = table({"game": "wh40k-10", "rows": [{"weapons": [bolter]}], "columns": ["marine"]})
    >>> odds.figure("Bolter", "Marines", "mean wounds_lost")  # 2/3 hit, 1/2 wound, 1/3 unsaved
    Fraction(1, 9)
    """
    job = read_job(spec)
    means = Means(workers, executor, progress, None if resume is None else as_path(resume))
    return Table(build(with_spreads(job) if job.cells <= _SMALL else job, means))


def publish(
    tables: Iterable[Table], folder: str | os.PathLike[str], *, title: str = "Exact odds"
) -> None:
    """Writes a static site: a page and a CSV file for each table, and `index.html`."""
    given = list(tables) if isinstance(tables, Iterable) else [tables]
    if not given:
        raise InputError("should list at least one", place=("tables",))
    for each in given:
        if not isinstance(each, Table):
            cause = f"should list what `table` gave, not {quoted(each)}"
            raise InputError(cause, place=("tables",))
    outputs.save_site([each._figures for each in given], folder, title)
