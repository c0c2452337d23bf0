"""How finely the direction of a barrage's first marker is cut, and the error that this leaves.

The middle of each cell stands for all of it. That misleads only where a later marker meets or
leaves a model within the cell, so a count of such crossings bounds the error.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

from flint import fmpq

from .arcs import TURN, measure
from .contact import contact
from .formation import Model
from .scatter import Scatter

_WANTED_ERROR = 0.009
_MOST_WORK = 250_000  # arcs of round bases; about two seconds
_HULL_WORK = 12  # the arcs of one hull, as so many of a round base
_CELL_WORK = 3  # the rest of a cell's work, likewise


class Arrows(NamedTuple):
    """What decides the hits of a later marker that rolls an arrow."""

    models: Sequence[Model]
    radius: fmpq
    offsets: Sequence[fmpq]
    """The distances from the first marker at which it may end."""


def arrows_for_each_shot(scatter: Scatter) -> Fraction:
    """The most arrows that a later shot rolls on average."""
    arrow = 1 - scatter.hit_chance
    return arrow + arrow**2 if scatter.reroll else arrow


def crossings(arrows: Arrows, distance: fmpq) -> Fraction:
    """A bound on how often a later marker meets or leaves a model as the first goes once round.

    With its own arrow fixed, the later marker goes round a circle of radius `distance`, which
    crosses the edge of a base's reach at most twice and a hull's at most eight times, and only if
    it comes near enough. The bound is an average over the arrow.
    """
    if not distance:
        return Fraction(0)
    ticks = 0
    for offset in arrows.offsets:
        for model in arrows.models:
            near = measure(contact(model, arrows.radius + distance, offset).possibly)
            if model.is_round:
                # Within this, one of the two circles lies wholly inside the other.
                nested = abs(arrows.radius + model.radius - distance) - model.radius
                ticks += 2 * (near - measure(contact(model, nested, offset).surely))
            else:
                ticks += 8 * near
    return Fraction(ticks, TURN)


def cell_widths(stakes: Mapping[int, Fraction], arrows: Mapping[int, Arrows]) -> dict[int, int]:
    """The width in ticks at each distance that buys the wanted error for the least work.

    A stake is the crossings at a distance, weighted by their chance. With n cells the error is
    stake / 2n and the work is cost * n, so n goes as √(stake / cost). Floats only choose the
    widths; the bound holds for any.
    """
    costs = {
        distance: _CELL_WORK + len(offsets) * sum(1 if m.is_round else _HULL_WORK for m in models)
        for distance, (models, _, offsets) in arrows.items()
    }
    size = sum(sqrt(stake * costs[distance]) for distance, stake in stakes.items())
    if not size:
        return dict.fromkeys(stakes, TURN)
    scale = min(size / (2 * _WANTED_ERROR), _MOST_WORK / size)
    return {
        distance: 2 * ceil(TURN / 2 / max(1, scale * sqrt(stake / costs[distance])))
        for distance, stake in stakes.items()
    }


def error_bound(stakes: Mapping[int, Fraction], widths: Mapping[int, int]) -> Fraction:
    """A crossing misleads the directions between it and its cell's nearer end: half at most."""
    misled = sum(stake * widths[distance] for distance, stake in stakes.items())
    return Fraction(misled, 2 * TURN)
