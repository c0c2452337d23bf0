"""Tail chances that hold at any number of trials. Nothing here is a large-sample approximation."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincinv

Floats: TypeAlias = NDArray[np.float64]

_TILTS = 2.0 ** np.arange(-40, 6, 0.125)


def binomial_tail(seen: Floats, trials: int, chance: Floats) -> Floats:
    """The chance of `seen` successes or more.

    >>> binomial_tail(np.array([0.0, 2.0, 3.0]), 2, np.array([0.5])).tolist()
    [1.0, 0.25, 0.0]
    """
    within = np.clip(seen, 1, trials)
    tail = betainc(within, trials - within + 1, np.minimum(chance, 1))
    return np.where(seen <= 0, 1.0, np.where(seen > trials, 0.0, tail))


def mean_tail(mean: float, trials: int, outcomes: Floats, chances: Floats) -> float:
    """Chernoff's bound on the chance that the trials' mean is `mean` or more.

    That chance is at most `E[exp(t (X - mean))] ** trials` for every positive `t`, so the least of
    a few is a bound too.
    """
    powers = np.outer(_TILTS, outcomes - mean)
    powers = powers[powers.max(axis=1) < 700]  # past that, `exp` overflows
    # As log(1 + E[exp - 1]), since the expectation is within rounding of 1 when trials are many.
    excess = np.maximum(np.expm1(powers) @ chances, -1 + 1e-15)
    return float(np.exp(trials * np.log1p(excess).min(initial=0.0)))


def caught_chance(chance: Floats, trials: int, level: float, power: float) -> Floats:
    """The least true chance at which a test of `chance`'s upper tail fails with this `power`."""
    passes, fails = np.zeros_like(chance), np.full_like(chance, trials + 1)
    while (fails - passes > 1).any():
        middle = np.floor((passes + fails) / 2)
        failing = binomial_tail(middle, trials, chance) <= level
        passes, fails = np.where(failing, passes, middle), np.where(failing, middle, fails)
    within = np.minimum(fails, trials)
    return np.where(fails > trials, 1.0, betaincinv(within, trials - within + 1, power))
