"""The survivors, and the share that was caught."""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt

from mutation.faults import Fault
from mutation.verdicts import AT_IMPORT, HUNG, Ledger, Verdict

LEGEND = (
    "A fault is shown as «old→new». "
    "! no test reaches it; ? time ran out before every test that might catch it was run."
)


def print_survivors(faults: Sequence[Fault], ledger: Ledger) -> None:
    """Of one file. The faults of one line are shown in it together, where they do not overlap."""
    verdicts = {fault: verdict for fault in faults if (verdict := ledger.verdict(fault))}
    survivors = [fault for fault, verdict in verdicts.items() if not verdict.catcher]
    lines = [f"{faults[0].path}: {len(survivors)} of {len(verdicts)} survive"] if survivors else []
    for (number, mark), together in groupby(survivors, lambda f: (f.line, _mark(verdicts[f]))):
        lines += [f"{number:5}{mark} {shown}" for shown in _shown(list(together))]
    if lines:
        print("\n".join(lines), flush=True)


def summary(faults: Sequence[Fault], ledger: Ledger) -> str:
    verdicts = [verdict for fault in faults if (verdict := ledger.verdict(fault))]
    catchers = [verdict.catcher for verdict in verdicts if verdict.catcher]
    marks = [_mark(verdict) for verdict in verdicts if not verdict.catcher]
    hung = sum(catcher.endswith(HUNG) for catcher in catchers)
    return (
        f"caught {len(catchers)} of {len(verdicts)} ({len(catchers) / (len(verdicts) or 1):.1%}), "
        f"{hung} of them by a hang and {catchers.count(AT_IMPORT)} by a failed import; "
        f"of the {len(marks)} left, {marks.count('!')} are not reached "
        f"and {marks.count('?')} ran out of time"
    )


def interval(faults: Sequence[Fault], ledger: Ledger) -> str:
    """Wilson's, at 95%."""
    caught = sum(bool((verdict := ledger.verdict(fault)) and verdict.catcher) for fault in faults)
    size, z = len(faults), 1.96
    middle, half = caught + z * z / 2, z * sqrt(caught * (size - caught) / size + z * z / 4)
    low, high = ((middle + sign * half) / (size + z * z) for sign in (-1, 1))
    return f"95% interval: {low:.1%} to {high:.1%}"


def _mark(verdict: Verdict) -> str:
    return "?" if verdict.untried else " " if verdict.tried else "!"


def _shown(faults: Sequence[Fault]) -> list[str]:
    text = faults[0].source.text
    at = text.rfind("\n", 0, faults[0].start) + 1
    shown, overlapping = "", []
    for (start, end), same in groupby(faults, lambda fault: (fault.start, fault.end)):
        if start < at:
            overlapping += list(same)
        else:
            shown += f"{text[at:start]}«{_change(list(same))}»"
            at = end
    shown += text[at : text.find("\n", at)]
    return [" ".join(shown.split()), *(_shown(overlapping) if overlapping else [])]


def _change(faults: Sequence[Fault]) -> str:
    old = " ".join(faults[0].old.split())
    if old.startswith("when(") and len(faults) == 1:
        return f"{old[:90]}→always"
    news = (" ".join(fault.new.split()) for fault in faults)
    return f"{old[:90]}→{'|'.join('not …' if new == f'not {old}' else new for new in news)}"
