"""What a weapon's markers hit, however that was found."""

from fractions import Fraction
from typing import NamedTuple

from mathhammer.effects.clauses import InForce
from mathhammer.probability.weights import Weights, certain, followed_by, gathered
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.facts import Facts
from mathhammer_rules.classic.geometry import HIT_FACES, Counts

BLAST, CLOVER, TEMPLATE, LINE = "blast", "clover", "template", "line"
"""The shapes of a marker. The clover is an Apocalyptic Barrage's five circles."""

NO_HITS: dict[Counts, int] = certain((0,))


class Markers(NamedTuple):
    hits: dict[Counts, int]
    """The models covered in each zone by one marker, before any re-roll."""
    low: frozenset[Counts] = frozenset()
    """The results that the firer would scatter again."""
    copies: int | None = None
    """Where markers land as one pattern, the number of patterns, each of which `hits` describes."""
    error: Fraction = Fraction(0)
    """A bound on the error from all of the weapon's markers together."""
    missed: dict[Counts, int] | None = None
    """Where a hit roll places the marker, `hits` is after a pass and this after a miss."""


def hit_faces(rules: InForce, facts: Facts) -> int:
    """The faces of the scatter die that show a Hit."""
    return max(rules.values(a.SCATTER_DIE_HITS, facts), default=HIT_FACES)


def arrows(rules: InForce, facts: Facts) -> Weights[bool]:
    """Whether the scatter die shows an arrow."""
    hits = hit_faces(rules, facts)
    return gathered([(False, hits), (True, 6 - hits)])


def aimed(
    stays: dict[Counts, int], scatters: dict[Counts, int], rules: InForce, facts: Facts
) -> Markers:
    """A marker that stays on a passed hit roll or, fired unseen, on the scatter die's Hit."""
    if rules.has(a.UNSEEN_SCATTER, facts):
        return Markers(
            followed_by(arrows(rules, facts), lambda arrow: scatters if arrow else stays)
        )
    return Markers(stays, missed=scatters)
