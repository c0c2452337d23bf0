"""`check`."""

import os
from argparse import Namespace
from io import BytesIO
from pathlib import Path
from typing import Any

from mathhammer.charts import style
from mathhammer.checking import Verdict, check, check_simulator, trials_needed
from mathhammer.checking.report import Report
from mathhammer.checking.suite import CASES, MANIFEST
from mathhammer.cli import exit_codes
from mathhammer.cli.commands.suite import suite_from
from mathhammer.cli.output import Printed, json_text
from mathhammer.errors import InputError
from mathhammer.saving import check_writable, save

_PICTURES = (".png", ".svg", ".pdf")
_WAYS = {
    "--command": (
        *("command", "game", "rules", "rules_file", "seed"),
        *("trials", "tolerance", "timeout", "no_shrink", "junit"),
    ),
    "--trials-for": ("trials_for", "of"),
    "SAMPLES": ("samples", "of", "trials", "tolerance", "plot", "junit"),
}


def run(options: Namespace) -> str | Printed:
    given = [key for keys in _WAYS.values() for key in keys if getattr(options, key) is not None]
    way = next((way for way, keys in _WAYS.items() if keys[0] in given), None)
    if way is None or (options.file is None and way != "--command"):
        raise InputError("give FILE and SAMPLES, or FILE and --trials-for, or --command")
    for key in given:
        if key not in _WAYS[way]:
            flag = "SAMPLES" if key == "samples" else f"--{key.replace('_', '-')}"
            raise InputError(f"{flag} does not go with {way}")
    _check_outputs(options)
    if way == "--trials-for":
        return str(trials_needed(options.file, options.trials_for, **_set(options, "of", "alpha")))
    return _simulator(options) if way == "--command" else _samples(options)


def _check_outputs(options: Namespace) -> None:
    """Before a long run, and lest a slip write over the samples."""
    taken = [os.path.realpath(p) for p in _set(options, "file", "samples", "rules_file").values()]
    if options.file is not None and os.path.isdir(options.file):
        taken += (os.path.realpath(Path(options.file, name)) for name in (MANIFEST, CASES))
    for path in _set(options, "plot", "junit").values():
        if os.path.realpath(path) in taken:
            raise InputError("is given for something else too", file=path)
        check_writable(Path(path), new_folders=True)
        taken.append(os.path.realpath(path))


def _set(options: Namespace, *keys: str) -> dict[str, Any]:
    return {key: getattr(options, key) for key in keys if getattr(options, key) is not None}


def _samples(options: Namespace) -> Printed:
    if options.file == options.samples == "-":
        raise InputError("only one of FILE and SAMPLES can be standard input")
    if options.plot is not None and Path(options.plot).suffix.lower() not in _PICTURES:
        raise InputError(f"should end in {', '.join(_PICTURES)}", file=options.plot)
    settings = _set(options, "of", "alpha", "trials", "tolerance")
    verdict = check(options.file, options.samples, **settings)
    files: dict[Path, str | bytes] = {}
    if options.plot is not None:
        files[Path(options.plot)] = _picture(verdict, Path(options.plot).suffix[1:].lower())
    if options.junit is not None:
        files[Path(options.junit)] = Report._of_verdict(verdict).to_junit()
    return _printed(verdict, files, options)


def _picture(verdict: Verdict, kind: str) -> bytes:
    from matplotlib.figure import Figure

    figure, image = verdict.plot(ax=style.detached_axes()).figure, BytesIO()
    assert isinstance(figure, Figure)
    figure.savefig(image, format=kind, dpi=150)
    return image.getvalue()


def _simulator(options: Namespace) -> Printed:
    if (options.file is None) == (options.game is None):
        raise InputError("--command needs a suite's folder, a scenario or --game, and only one")
    if options.file is not None and _set(options, "rules", "rules_file"):
        raise InputError("a list of rules goes with --game, or with `mathhammer suite`")
    settings = _set(options, "trials", "alpha", "tolerance", "seed", "timeout")
    suite = suite_from(options) if options.file is None else options.file
    report = check_simulator(options.command, suite, shrink=not options.no_shrink, **settings)
    files = {} if options.junit is None else {Path(options.junit): report.to_junit()}
    return _printed(report, files, options)


def _printed(found: Any, files: dict[Path, Any], options: Namespace) -> Printed:
    text = json_text(found.to_dict()) if options.json else str(found)
    save(files)
    return Printed(text, exit_codes.DONE if found.passed else exit_codes.DIFFERENT)
