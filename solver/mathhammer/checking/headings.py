"""What the name of a column, or a key, says of the figures under it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mathhammer.checking.evidence import MEASURES, Kind
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.text import plain


class Role(Enum):
    OUTCOME = auto()
    COUNT = auto()
    CHANCE = auto()
    PERCENT = auto()
    RUNNING = auto()  # cumulative, in units that only the figures can tell
    MEAN = auto()
    TRIALS = auto()
    TOLERANCE = auto()
    MEASURE = auto()  # says which measure each row is of
    UNKNOWN = auto()


class Heading(NamedTuple):
    role: Role
    measure: str | None = None
    kind: Kind | None = Kind.EXACTLY
    """None for cumulative figures whose direction is not named."""
    sampled: bool = False
    """Whether the name is one for a simulation's shares, and never for a calculator's chances."""


_MEASURE_WORDS = {
    "attacker_models_slain": "attackers? (?:models )?(?:slain|killed|lost|losses)",
    "wounds_lost": "wounds? lost|lost wounds|hull points lost",
    "unsaved_wounds": "unsaved(?: wounds?)?|failed saves",
    "models_slain": "(?:models? )?(?:slain|killed|destroyed)|kills?|casualties",
    "hits": "hits",
    "wounds": "wounds",
    "damage": "damage|dmg",
}
_KIND_WORDS = {
    Kind.AT_LEAST: r"at ?least|or more|or better|survival|ccdf|\u2265|>=",
    Kind.AT_MOST: r"at ?most|or fewer|or less|up to|cdf|\u2264|<=",
    None: "cumulative|cumul|cum|running",
}
_ROLE_WORDS = {
    Role.TOLERANCE: "tolerance",
    Role.MEAN: "mean|average|avg|expected",
    Role.PERCENT: "%|percent(?:ages?|s)?|per cent|pct",
    Role.CHANCE: "probabilit(?:y|ies)|probs?|pr?|pmf|chances?|shares?|proportions?|fraction"
    "|relative frequency|likelihood|exactly",
    Role.COUNT: "counts?|frequenc(?:y|ies)|freq|histogram|occurrences|times|tally",
    Role.TRIALS: "trials|iterations|runs|simulations|sample size|n",
    Role.MEASURE: "measure|stage",
    Role.OUTCOME: "outcomes?|results?|values?|samples?|k|x",
}
_FILLERS = (
    "number|num|no|of|total|the|per|each|trial|run|sim|simulated|observed|dealt|inflicted|done"
    "|scored|successful|models?|enemy|target|dist|distribution|hist|empirical|estimated|[0-9]+"
)
_PATTERNS = (*_MEASURE_WORDS.values(), *_KIND_WORDS.values(), *_ROLE_WORDS.values(), _FILLERS)
_ALL_WORDS = re.compile(rf"(?<![a-z])(?:{'|'.join(_PATTERNS)})(?![a-z])")
_SAMPLED = "shares?|proportions?|frequenc(?:y|ies)|freq|sim|simulated|observed|empirical"
_N_TRIALS = "(?:trial|iter|iteration|run|sim|simulation|sample|rep)s?|obs|total"
_TRIAL_NUMBER = re.compile(r"(?:trial|run|iter|iteration|sim|simulation)(?: (?:id|no|number))?")
_STRICT = re.compile(r"[<>](?!=)|(?:more|less|fewer|greater) than")


def _finds(pattern: str, words: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", words))


def _words(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|[<>]=?|[%\u2264\u2265]", plain(parted)))


def heading(name: object) -> Heading:
    """
    >>> heading("Kills").measure, heading("P(at least k), %").role.name, heading("CDF").kind.value
    ('models_slain', 'PERCENT', 'at most')
    """
    return _heading(name if isinstance(name, str) and len(name) <= 100 else "")


@lru_cache(maxsize=1024)  # a label may stand in every row
def _heading(name: str) -> Heading:
    words = _words(name)
    measure = next((m for m, pattern in _MEASURE_WORDS.items() if _finds(pattern, words)), None)
    if qualified := bool(_ALL_WORDS.sub("", words).strip()):
        measure = None  # such as `mortal wounds` or `wounds left`
    kind = next((k for k, pattern in _KIND_WORDS.items() if _finds(pattern, words)), Kind.EXACTLY)
    role = next((r for r, pattern in _ROLE_WORDS.items() if _finds(pattern, words)), Role.UNKNOWN)
    if _STRICT.search(words) and role in (Role.CHANCE, Role.PERCENT, Role.COUNT):
        cause = f"{quoted(name)} leaves out the outcome itself; give `at least` or `at most`"
        raise InputError(cause)
    if kind is not Kind.EXACTLY and role not in (Role.COUNT, Role.CHANCE, Role.PERCENT):
        role = Role.RUNNING
    elif measure and (role is Role.UNKNOWN or (role is Role.TRIALS and _finds("n", words))):
        role = Role.OUTCOME
    elif (role is Role.MEAN and qualified) or (role is Role.TRIALS and _counts_another(words)):
        role = Role.UNKNOWN  # such as `mean time` or `n attacks`
    return Heading(role, measure, kind, _finds(_SAMPLED, words))


def _counts_another(words: str) -> bool:
    return words.startswith("n ") and not _finds(_N_TRIALS, words)


def numbers_trials(name: str) -> bool:
    """Whether a column with this name says which trial each row is."""
    return bool(_TRIAL_NUMBER.fullmatch(_words(name)))


def measure_named(name: object) -> str:
    """The measure that a user means, such as `unsaved_wounds` by `unsaved`."""
    if isinstance(name, str) and (measure := _measure_named(name)):
        return measure
    raise InputError(unknown("measure", name, MEASURES))


@lru_cache(maxsize=1024)
def _measure_named(name: str) -> str | None:
    words = _words(name)
    return next((m for m, pattern in _MEASURE_WORDS.items() if re.fullmatch(pattern, words)), None)
