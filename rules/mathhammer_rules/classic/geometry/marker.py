"""One round marker: the models in each of its zones, wherever it scatters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise

from flint import fmpq

from mathhammer.probability.weights import gathered

from .arcs import settled, union
from .contact import contact, within_circle
from .coverage import Counts, Coverage, in_all, rounded
from .formation import ORIGIN, Formation, Model, Point, aimed, rational, under
from .limits import check_size
from .scatter import Scatter, landings

Ring = list[tuple[int, int, Counts]]
"""Ranges of directions, each with the models covered throughout it."""

SHIFT_STEP = fmpq(1, 4)
"""The inches between the points to which a marker may be shifted."""


def blast(formation: Formation, diameters: tuple[Fraction, ...], scatter: Scatter) -> Coverage:
    """The models under one marker, whose zones have these `diameters`, once it has scattered.

    A 3" marker stays on a 1" base when it moves 2", and leaves it when it moves 3":

    >>> lone = Formation(1, 1, spacing=Fraction(0), base=Fraction(1), hull=None)
    >>> blast(lone, (Fraction(3),), Scatter(((2, 2), (3, 1)), reroll=False, shift=Fraction(0)))
    Coverage(weights={(0,): 1, (1,): 2}, error=Fraction(0, 1))
    """
    if scatter.shift:
        check_size(formation.models)
    radii = [rational(diameter) / 2 for diameter in sorted(diameters)]
    ring = rings(aimed(formation, radii[-1]), radii, scatter)
    landed, total = landings(scatter, lambda inches: ring(fmpq(inches)), in_all, formation.models)
    return rounded(gathered((landing.outcome, landing.weight) for landing in landed), total)


def rings(
    models: Sequence[Model], radii: Sequence[fmpq], scatter: Scatter
) -> Callable[[fmpq], Ring]:
    """What a marker covers at each distance from the origin, after any shift."""
    shift, outer = rational(scatter.shift), radii[-1]
    furthest = max(inches for inches, _ in scatter.distances) + shift
    models = under(models, ORIGIN, furthest + outer)
    spots = _spots(models, radii, furthest) if shift else {}
    ranked = sorted(spots, key=lambda counts: (sum(counts), counts))
    just_one = (*[0] * (len(radii) - 1), 1)
    size, everyone = len(models), (1 << len(models)) - 1

    def covered(mask: int) -> Counts:
        unmoved = _zones((mask >> size * zone & everyone).bit_count() for zone in range(len(radii)))
        best = (mask >> size * len(radii)).bit_length()
        return max(unmoved, [just_one, *ranked][best - 1], key=sum) if best else unmoved

    @cache
    def ring(distance: fmpq) -> Ring:
        # A layer for each model in each zone, then one for each result of a shift, the best last.
        layers = [contact(model, radius, distance) for radius in radii for model in models]
        if shift:
            layers.append(union(contact(model, outer + shift, distance) for model in models))
        for counts in ranked:
            layers.append(union(within_circle(*spot, shift, distance) for spot in spots[counts]))
        return [(start, end, covered(mask)) for start, end, mask in settled(layers)]

    return ring


def _spots(
    models: Sequence[Model], radii: Sequence[fmpq], furthest: fmpq
) -> dict[Counts, list[Point]]:
    """The points of the grid on which a marker covers several models, by what it covers."""
    steps = int((furthest / SHIFT_STEP).floor())
    lines = [step * SHIFT_STEP for step in range(-steps, steps + 1)]
    *inner_radii, outer = radii
    spots = defaultdict(list)
    for y in lines:
        row = [m for m in models if abs(m.y - y) <= m.half_length + m.radius + outer]
        for x in lines:
            if x * x + y * y <= furthest**2 and len(near := under(row, (x, y), outer)) > 1:
                inner = [len(under(near, (x, y), radius)) for radius in inner_radii]
                spots[_zones([*inner, len(near)])].append((x, y))
    return spots


def _zones(within: Iterable[int]) -> Counts:
    """The models in each zone, from the number that each of the nested circles touches."""
    return tuple(outer - inner for inner, outer in pairwise([0, *within]))
