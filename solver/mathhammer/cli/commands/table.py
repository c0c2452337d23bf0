"""`table`."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from mathhammer.cli import exit_codes
from mathhammer.cli.output import Printed
from mathhammer.errors import InputError, printable
from mathhammer.saving import as_path, naming_errors
from mathhammer.tables import outputs
from mathhammer.tables.answers import BAD_INPUT, FAULT, TOO_LARGE
from mathhammer.tables.building import Means, build, with_spreads
from mathhammer.tables.figures import Figures
from mathhammer.tables.outputs.prose import for_terminal
from mathhammer.tables.reading import read_job

_MOST_GAPS_SHOWN = 10


def run(options: Namespace) -> Printed:
    jobs = [read_job(file) for file in options.files]
    sites, files = _destinations(options.output, options.files)
    for path in files:
        outputs.check(jobs[0], path)
    if sites or any(path.suffix.lower() in outputs.PAGES for path in files):
        for job in jobs:
            outputs.check_size(job, ".html")
        jobs = list(map(with_spreads, jobs))
    for site in sites:
        outputs.make_folder(site)
        # A site's pages are told apart by their titles.
        jobs = [
            replace(job, title=job.title or printable(Path(job.file or "").stem)) for job in jobs
        ]
    partials: list[Path | None] = [None] * len(jobs)
    if options.output:
        beside = str(files[0] if files else sites[0] / "table")
        partials = [Path(f"{beside}{f'.{n}' * bool(n)}.partial") for n in range(len(jobs))]
    means = Means(options.workers, options.scheduler, options.progress or None)
    try:
        tables = [build(j, means._replace(resume=p)) for j, p in zip(jobs, partials, strict=True)]
        for path in files:
            outputs.save(tables[0], path)
        for site in sites:
            outputs.save_site(tables, site, options.title)
    except KeyboardInterrupt:
        if options.output:
            print("mathhammer: interrupted; the same command carries on", file=sys.stderr)
        raise
    for partial in filter(None, partials):
        partial.unlink(missing_ok=True)
    code = max(map(_report, options.files, tables))
    shown = [] if options.output else ["\n".join(for_terminal(figures)) for figures in tables]
    return Printed("\n\n".join(shown), code)


def _destinations(given: list[str], sources: list[str]) -> tuple[list[Path], list[Path]]:
    """The folders for a site, and the files."""
    sites, files = [], []
    for name in given:
        with naming_errors(path := as_path(name)):
            if name.endswith(("/", "\\")) or path.is_dir() or not path.suffix:
                sites.append(path)
            elif len(sources) > 1:
                raise InputError("holds one table; several need a folder, for a site", file=name)
            else:
                files.append(path)
    return sites, files


def _report(file: str, figures: Figures) -> int:
    """Says why any figures are missing, and gives the exit code."""
    gaps, failed = figures.notes.gaps(), figures.notes.failed
    said = gaps[:_MOST_GAPS_SHOWN]
    if len(gaps) > len(said):
        said.append(f"and {len(gaps) - len(said):,} more, which the output lists")
    if failed:
        said.append(f"{failed.total():,} of {figures.job.cells:,} cells failed; the rest are done")
    for sentence in said:
        print(printable(f"mathhammer: {file}: {sentence}"), file=sys.stderr)
    codes = {
        FAULT: exit_codes.OUR_FAULT,
        BAD_INPUT: exit_codes.BAD_INPUT,
        TOO_LARGE: exit_codes.TOO_LARGE,
    }
    return next((code for kind, code in codes.items() if kind in failed), exit_codes.DONE)
