"""The scatter dice, and the chance of each place where they leave a marker."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from mathhammer.probability.weights import gathered

from .arcs import TURN

A = TypeVar("A")

HIT_FACES = 2
"""Of the scatter die's six. The others are arrows."""


class Scatter(NamedTuple):
    """How a marker moves once it is aimed."""

    distances: tuple[tuple[int, int], ...]
    """The inches moved, 0 included, each with its weight."""
    reroll: bool
    """Whether all the scatter dice may be rolled again once."""
    shift: Fraction
    """The inches that the marker may then be moved to cover more models."""
    hit_faces: int = HIT_FACES
    """For a barrage's later markers. The first marker's Hits are among its `distances`."""

    @property
    def hit_chance(self) -> Fraction:
        return Fraction(self.hit_faces, 6)


class Landing(NamedTuple, Generic[A]):
    """A range of directions at one distance, throughout which the outcome is the same."""

    distance: int
    start: int
    end: int
    outcome: A
    density: int
    """The weight of each tick in the range."""

    @property
    def weight(self) -> int:
        return (self.end - self.start) * self.density


def landings(
    scatter: Scatter,
    ring: Callable[[int], Sequence[tuple[int, int, A]]],
    score: Callable[[A], int],
    best: int,
) -> tuple[list[Landing[A]], int]:
    """The landings, and the total of which their weights fall short by what is in doubt.

    `ring` gives the ranges of directions at a distance with their outcomes. A re-roll is taken on
    a `score` below the average; no score is above `best`.
    """
    distances = gathered(scatter.distances)
    total = TURN * sum(distances.values())
    first = [
        Landing(distance, start, end, outcome, weight)
        for distance, weight in distances.items()
        for start, end, outcome in ring(distance)
    ]
    if not scatter.reroll:
        return first, total
    scores = gathered((score(landing.outcome), landing.weight) for landing in first)
    low = sum(value * weight for value, weight in scores.items())
    high = low + best * (total - sum(scores.values()))
    again = sum(weight for value, weight in scores.items() if value * total < low)
    # A score between the bounds on the average may go either way; a re-roll leaves it the least.
    ways = {
        value: again + (total if value * total >= high else weight if value * total >= low else 0)
        for value, weight in scores.items()
    }
    return [
        landing._replace(density=landing.density * ways[score(landing.outcome)])
        for landing in first
    ], total * total
