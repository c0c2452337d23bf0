"""A multiple barrage: later markers are placed around the first, so their hits are correlated.

Given where the first marker lands, the later ones are independent and their arcs are known. So the
first one's direction is cut into cells, and the middle of each cell stands for all of it.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from flint import arb, fmpq, fmpz_poly

from .arcs import NOWHERE, TURN, Arcs, settled
from .cells import Arrows, arrows_for_each_shot, cell_widths, crossings, error_bound
from .contact import contact
from .coverage import Coverage, by_hits, repeated, rounded
from .formation import ORIGIN, Formation, aimed, rational, under
from .limits import BARRAGE_ERROR, check_size, too_large
from .marker import rings
from .scatter import Landing, Scatter, landings


class _Hits(NamedTuple):
    """The models under the first marker, and under a later one that rolls a Hit."""

    first: int
    chosen: int


def barrage(
    formation: Formation, diameter: Fraction, scatter: Scatter, shots: Mapping[int, int]
) -> Coverage:
    """The total hits of markers that are fired together. `shots` weighs each number of them.

    Raises:
        TooLargeError: for too many shots or models, or a bound on the error that is too wide.
    """
    check_size(formation.models, max(shots))
    later_shots = {n - 1: weight for n, weight in shots.items() if n}
    across, shift = rational(diameter), rational(scatter.shift)
    models = aimed(formation, across / 2)
    ring = rings(models, [across / 2], scatter)

    def hits(distance: int) -> list[tuple[int, int, _Hits]]:
        return [
            (max(start, low), min(end, high), _Hits(first, max(first, nearer)))
            for start, end, (first,) in ring(fmpq(distance))
            for low, high, (nearer,) in ring(max(distance - across, fmpq(0)))
            if start < high and low < end
        ]

    landed, total = landings(scatter, hits, lambda hits: hits.first, formation.models)
    by_distance = defaultdict(list)
    for landing in landed:
        by_distance[landing.distance].append(landing)
    offsets = sorted({across, max(across - shift, fmpq(0))})
    arrows = {
        distance: Arrows(under(models, ORIGIN, distance + across * 3 / 2), across / 2, offsets)
        for distance in by_distance
    }
    # A stake bounds the changes in any later marker's hits, weighted by the first one's chance.
    on_average = Fraction(sum(n * weight for n, weight in later_shots.items()), sum(shots.values()))
    rolled = on_average * arrows_for_each_shot(scatter)
    stakes = {
        distance: rolled
        * Fraction(max(landing.density for landing in group) * TURN, total)
        * crossings(arrows[distance], fmpq(distance))
        for distance, group in by_distance.items()
    }
    widths = cell_widths(stakes, arrows)
    error = error_bound(stakes, widths)
    if error > BARRAGE_ERROR:
        raise too_large(
            f"a barrage of {max(shots)} shots on {formation.models} models cannot be worked out "
            f"to within {float(BARRAGE_ERROR)}"
        )

    faces = (scatter.hit_chance.denominator * TURN) ** (2 if scatter.reroll else 1)
    all_later, total = repeated(later_shots, faces), total * faces ** max(later_shots)
    least = fmpz_poly([shots.get(0, 0) * total])
    for landing in landed:
        for cell in _cells(landing, widths[landing.distance]):
            later = _later_marker(cell, arrows[cell.distance], scatter)
            least += (cell.weight * all_later(later)).left_shift(cell.outcome.first)
    return rounded(by_hits(least), total * sum(shots.values()), error)


def _later_marker(cell: Landing[_Hits], arrows: Arrows, scatter: Scatter) -> fmpz_poly:
    """The least weight of each number of hits, with the first marker in the middle of the cell."""
    sine, cosine = arb.sin_cos_pi_fmpq(fmpq(cell.start + cell.end, TURN))
    start = (cosine * cell.distance, sine * cell.distance) if cell.distance else ORIGIN
    layers: list[Arcs] = []
    groups = []
    for offset in arrows.offsets:
        found = (contact(model, arrows.radius, offset, start) for model in arrows.models)
        touched = [arcs for arcs in found if arcs is not NOWHERE]
        groups.append((1 << len(touched)) - 1 << len(layers))
        layers += touched
    chosen = cell.outcome.chosen
    weights = [0] * (max(len(layers), chosen) + 1)
    for low, high, mask in settled(layers):
        weights[max([(mask & group).bit_count() for group in groups])] += high - low
    hits, faces = scatter.hit_chance.as_integer_ratio()
    weights = [(faces - hits) * weight for weight in weights]
    poor = fmpz_poly(weights[: chosen // 2 + 1])
    weights[chosen] += hits * TURN
    roll = fmpz_poly(weights)
    if not scatter.reroll:
        return roll
    return (roll - poor) * (faces * TURN) + roll * poor(1)


def _cells(landing: Landing[_Hits], width: int) -> list[Landing[_Hits]]:
    edges = [*range(landing.start, landing.end, width), landing.end]
    return [landing._replace(start=start, end=end) for start, end in pairwise(edges)]
