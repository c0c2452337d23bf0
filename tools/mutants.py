"""Plant faults, one at a time, and say which of them the tests miss.

With paths, it sweeps every fault in them and remembers the verdicts, so that the next sweep plants
only survivors and new faults. With --sample, it judges a random sample afresh, for a figure.
Needs `pip install cosmic-ray`, and a system that can fork. See docs/testing.md.
"""

import argparse
import gc
import os
import random
import shutil
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from mutation import project, report, scope
from mutation.faults import Fault, faults_of
from mutation.judging import Judge, Manner
from mutation.processes import in_parallel
from mutation.suite import Suite, with_suite
from mutation.tracing import Traces
from mutation.verdicts import Ledger

ROOT = Path(__file__).resolve().parents[1]
KEPT = ROOT / ".mutants_cache"
SWEEP_SECONDS, SAMPLE_SECONDS = 0.5, 20


def in_project(path: str) -> str:
    if not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{path} does not exist")
    return Path(path).resolve().relative_to(ROOT).as_posix()


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "paths", nargs="*", type=in_project, help="files or folders that take faults (default: all)"
    )
    add("--tests", nargs="+", type=in_project, default=[], help="files or folders of tests to use")
    add("--sample", type=int, help="how many faults to draw")
    add("--seed", type=int, default=1)
    add(
        "--seconds",
        type=float,
        help=f"CPU time for each fault's tests ({SWEEP_SECONDS}, or {SAMPLE_SECONDS} in a sample)",
    )
    add("--jobs", type=int, default=1, help="how many processes share the work")
    add("--more", action="store_true", help="give survivors the tests that they had no time for")
    add("--report", action="store_true", help="only print the verdicts that are remembered")
    add("--fresh", action="store_true", help="first forget every trace and verdict")
    add("--null", action="store_true", help="plant nothing, to see that nothing is then caught")
    return parser.parse_args()


def by_file(faults: Sequence[Fault]) -> list[list[Fault]]:
    return [list(group) for _, group in groupby(sorted(faults), lambda fault: fault.path)]


def judge_all(faults: list[Fault], verdicts: Path, asked: argparse.Namespace) -> None:
    files = scope.files_of_tests(asked.tests)
    if not files:
        raise SystemExit("There are no tests in those paths.")
    project.import_libraries()
    swept = [fault.path for fault in faults]
    traces = Traces(KEPT, files, swept, asked.jobs, exact=bool(asked.sample))
    if not traces.tests:
        raise SystemExit("No test passed, even with no fault planted.")
    print(f"planting {len(faults)} faults, against {len(traces.tests)} tests", flush=True)
    seconds = asked.seconds or (SAMPLE_SECONDS if asked.sample else SWEEP_SECONDS)
    manner = Manner(seconds, bool(asked.sample), asked.more, asked.null)

    def work(groups: Iterable[list[Fault]], suite: Suite) -> None:
        ledger = Ledger(verdicts)
        judge = Judge(suite, traces, ledger, manner)
        gc.freeze()
        for group in groups:
            for fault in group:
                judge.judge(fault)
            report.print_survivors(group, ledger)
        judge.close()

    in_parallel(lambda mine: with_suite(files, partial(work, mine)), by_file(faults), asked.jobs)


def main() -> None:
    asked = arguments()
    if asked.fresh:
        shutil.rmtree(KEPT, ignore_errors=True)
    KEPT.mkdir(exist_ok=True)
    with project.private_copy(ROOT):
        faults = [fault for path in scope.sources(asked.paths) for fault in faults_of(path)]
        if not faults:
            raise SystemExit("Nothing in those paths takes faults; see tools/mutation/scope.py.")
        print(f"{len(faults)} faults. {report.LEGEND}")
        if asked.sample:
            faults = random.Random(asked.seed).sample(faults, min(asked.sample, len(faults)))
        verdicts = (Path() if asked.sample or asked.null else KEPT) / "verdicts.jsonl"
        if asked.report:
            ledger = Ledger(verdicts)
            for group in by_file(faults):
                report.print_survivors(group, ledger)
        else:
            judge_all(faults, verdicts, asked)
            ledger = Ledger(verdicts)
        print(report.summary(faults, ledger))
        if asked.sample:
            print(report.interval(faults, ledger))
        print(f"{sum(os.times()[:4]):.0f} s of CPU")


if __name__ == "__main__":
    main()
