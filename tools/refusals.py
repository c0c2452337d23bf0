"""Time the refusal of what is too large, each in a process of its own.

`stated` tries input past each limit that the docs state. The others try drawn scenarios that are
within those limits, and may yet be too much work. Needs a system that can fork. See docs/method.md.
"""

import argparse
import gc
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from oversized import drawn, stated

from mathhammer import Scenario, TooLargeError, analysis, solve
from mathhammer.games import game_ids
from mathhammer.methods import solver_for

TO_REFUSE, TO_ANSWER, MEGABYTES = 1, 45, 500  # a drawn scenario that takes more is listed


class Trial(NamedTuple):
    name: str
    verdict: str
    seconds: float  # of processor time
    megabytes: int  # the whole process's peak
    said: str = ""

    def __str__(self) -> str:
        figures = f"{self.verdict:9} {self.seconds:6.2f} s {self.megabytes:4} MB"
        return f"{self.name:42} {figures}  {self.said}"


def tried(name: str, action: Callable[[], object], most_seconds: int) -> Trial:
    forking = get_context("fork")
    receiver, sender = forking.Pipe(duplex=False)

    def run() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
        began, verdict, said = time.process_time(), "answered", ""
        try:
            action()
        except TooLargeError as error:
            verdict, said = "refused", str(error).rpartition("/")[2][:100]
        except Exception as error:
            verdict, said = "FAILED", repr(error)[:200]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
        sender.send(Trial(name, verdict, time.process_time() - began, peak, said))

    gc.freeze()  # or a collection would copy every page that is shared with this process
    child = forking.Process(target=run)
    child.start()
    child.join()
    return receiver.recv() if receiver.poll() else Trial(name, "cut off", most_seconds, 0)


def try_stated(most_seconds: int) -> list[Trial]:
    trials = []
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix, make, read in stated.every_one():
            path = Path(folder, "input").with_suffix(suffix)
            tried(name, partial(_write, path, make), most_seconds)  # to keep this process small
            trials.append(tried(name, partial(read, path), most_seconds))
            print(trials[-1], flush=True)
    return trials


def _write(path: Path, make: Callable[[], str | bytes]) -> None:
    contents = make()
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def _solved(method: str, data: dict[str, Any], stage: str | None) -> object:
    """A stage is asked alone, so that the time is not that of solving the result first."""
    if stage is None:
        return solve(data, method)
    scenario = Scenario.from_dict(data)
    return solver_for(scenario._game, method).measure(scenario._battle, stage)


_QUESTIONS: dict[str, Callable[[dict[str, Any], str | None], object]] = {
    "solve": partial(_solved, "convolve"),
    "enumerate": partial(_solved, "enumerate"),
    "rounds": lambda data, _: analysis.rounds_needed(data),
}


def try_drawn(question: str, seeds: range, most_seconds: int) -> list[Trial]:
    trials = []
    for seed in seeds:
        scales = (drawn.SKIRMISH, drawn.ARMY) if question == "enumerate" else drawn.SCALES
        data, stage = drawn.drawn(seed, scales)
        name = f"{seed} {data['game']} {stage or ''}"
        trials.append(
            trial := tried(name, partial(_QUESTIONS[question], data, stage), most_seconds)
        )
        if _is_amiss(trial):
            print(trial, flush=True)
    return trials


def _is_amiss(trial: Trial) -> bool:
    most_seconds = {"refused": TO_REFUSE, "answered": TO_ANSWER}.get(trial.verdict, -1)
    return trial.seconds > most_seconds or trial.megabytes > MEGABYTES


def summary(trials: Sequence[Trial]) -> str:
    lines = []
    for verdict, count in Counter(trial.verdict for trial in trials).items():
        some = [trial for trial in trials if trial.verdict == verdict]
        seconds = [trial.seconds for trial in some]
        lines.append(
            f"{count} {verdict}: median {median(seconds):.2f} s, "
            f"{sum(x > 1 for x in seconds)} over 1 s, at most {max(seconds):.2f} s "
            f"and {max(trial.megabytes for trial in some)} MB"
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["stated", *_QUESTIONS])
    parser.add_argument("--count", type=int, default=700, help="how many scenarios to draw")
    parser.add_argument("--seed", type=int, default=0, help="that of the first")
    parser.add_argument("--seconds", type=int, default=120, help="after which one is cut off")
    asked = parser.parse_args()
    for seed in range(len(game_ids())):  # so that no trial pays for an import
        solve(drawn.drawn(seed, (drawn.SKIRMISH,))[0])
    if asked.what == "stated":
        trials = try_stated(asked.seconds)
    else:
        trials = try_drawn(asked.what, range(asked.seed, asked.seed + asked.count), asked.seconds)
    print(summary(trials))


if __name__ == "__main__":
    main()
