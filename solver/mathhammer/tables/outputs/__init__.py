"""The formats that a table is saved in, by suffix."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import BinaryIO

from mathhammer.armies.loading import read_units
from mathhammer.errors import InputError, TooLargeError, printable, unknown
from mathhammer.places import in_file
from mathhammer.saving import as_path, check_writable, naming_errors, replacing
from mathhammer.scenario.fields import text
from mathhammer.tables import limits
from mathhammer.tables.building import Means, build, with_spreads
from mathhammer.tables.figures import Figures
from mathhammer.tables.job import Job
from mathhammer.tables.outputs import latex, picture, prose, tidy, web, workbook

PAGES = (".html", ".htm")
_PICTURES = (".png", ".svg", ".pdf")
_WRITERS: dict[str, Callable[[Figures, BinaryIO], None]] = {
    ".csv": tidy.write_csv,
    ".json": tidy.write_json,
    ".parquet": tidy.write_parquet,
    ".md": prose.write_markdown,
    ".tex": latex.write,
    ".xlsx": workbook.write,
    **{suffix: partial(picture.write, kind=suffix[1:]) for suffix in _PICTURES},
    **dict.fromkeys(PAGES, web.write_page),
}
_WORKBOOK_COLUMNS = 16_383
_SLUG_LENGTH = 60


def check(job: Job, path: Path) -> None:
    """Refuses a file that could not be written, or could not hold this table."""
    suffix = path.suffix.lower()
    with in_file(path):
        if suffix not in _WRITERS:
            raise InputError(unknown("suffix", suffix, _WRITERS))
        check_size(job, suffix)
    _check_spares(path, job)


def _check_spares(path: Path, job: Job) -> None:
    """Where units come from a folder, each file in it that holds some is an input too."""
    folder = check_writable(path, job.inputs).parent
    if path.exists() and any(os.path.isdir(x) and folder.samefile(x) for x in job.inputs):
        try:
            read_units(path, None, game=job.game.origin, catalogues=None)
        except InputError:
            return  # such as the table that the same command wrote before
        check_writable(path, inputs=[str(path)])


def check_size(job: Job, suffix: str) -> None:
    if suffix in _PICTURES:
        picture.check_size(job, len(job.measures) * len(job.variants))
    if suffix == ".xlsx" and len(job.columns) > _WORKBOOK_COLUMNS:
        raise TooLargeError(f"a workbook holds {_WORKBOOK_COLUMNS:,} columns at most")
    most = limits.PAGE_FIGURES if suffix in PAGES else limits.WORKBOOK_FIGURES
    if suffix in (*PAGES, ".xlsx") and job.figures > most:
        raise TooLargeError(
            f"this format holds {most:,} figures, and the table has {job.figures:,}; "
            "split the table, or save it as .csv or .parquet"
        )


def save(figures: Figures, given: object) -> None:
    path = as_path(given)
    check(figures.job, path)
    if path.suffix.lower() in PAGES:
        figures = _for_a_page(figures)
    with replacing(path) as stream:
        _WRITERS[path.suffix.lower()](figures, stream)


def _for_a_page(figures: Figures) -> Figures:
    """A large table keeps no distributions unless it was known to need them."""
    return figures if figures.job.spreads else build(with_spreads(figures.job), Means())


def make_folder(folder: Path) -> None:
    with naming_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    check_writable(folder / "index.html")


def save_site(tables: Sequence[Figures], given: object, title: object) -> None:
    """The index is written last, so that it never leads to a page that is not there."""
    folder, title = as_path(given), printable(text(title))
    for figures in tables:
        check_size(figures.job, ".html")
    make_folder(folder)
    slugs = _slugs([figures.title for figures in tables])
    for slug, suffix, figures in product(slugs, (".csv", ".html"), tables):
        _check_spares(folder / f"{slug}{suffix}", figures.job)
    for figures, slug in zip(tables, slugs, strict=True):
        save(figures, folder / f"{slug}.csv")
        with replacing(folder / f"{slug}.html") as stream:
            web.write_page(_for_a_page(figures), stream, site=title, slug=slug)
    with replacing(folder / "index.html") as stream:
        web.write_index(dict(zip(slugs, tables, strict=True)), title, stream)


def _slugs(titles: Sequence[str]) -> list[str]:
    """
    >>> _slugs(["Plasma, or melta?", "../Index", "Plasma or Melta"])
    ['plasma-or-melta', 'index-2', 'plasma-or-melta-2']
    """
    slugs = ["index", "con", "nul", "aux", "prn"]  # Windows keeps the last four for itself
    for title in titles:
        letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
        slug = stem = "-".join(re.findall("[a-z0-9]+", letters[:_SLUG_LENGTH])) or "table"
        number = 1
        while slug in slugs:
            slug = f"{stem}-{(number := number + 1)}"
        slugs.append(slug)
    return slugs[-len(titles) :]
