"""The Apocalyptic Barrage marker: five circles that scatter as one, and a D6 for each strike."""

from collections.abc import Mapping, Sequence
from itertools import product

from flint import fmpq, fmpz_poly

from mathhammer.errors import InputError
from mathhammer.probability.weights import gathered

from .arcs import settled
from .contact import contact
from .coverage import Coverage, by_hits, in_all, repeated, rounded
from .formation import ORIGIN, Formation, Model, Point, centres, laid_out, seen_from, touches
from .limits import check_size
from .scatter import Scatter, landings

CIRCLE = 5
"""The diameter of each circle, in inches."""

_RADIUS = fmpq(CIRCLE, 2)
_FACES = (2, 1, 1, 1, 1)  # of the D6, for the middle circle and for each of the others

_TURNS = ((1, 0, 1), (24, 7, 25), (15, 8, 17), (21, 20, 29), (8, 15, 17), (7, 24, 25))
"""Right triangles about 15 degrees apart: turning by them keeps every point rational."""


def apocalyptic_barrage(
    formation: Formation, scatter: Scatter, shots: Mapping[int, int]
) -> Coverage:
    """The total hits of the strikes on the five-circle marker. `shots` weighs each number of them.

    Raises:
        InputError: if the marker may be shifted.
        TooLargeError: past the limits of a barrage.
    """
    if scatter.shift:
        raise InputError(
            "an Apocalyptic Barrage marker cannot be shifted on a formation; "
            "give the models covered instead"
        )
    check_size(formation.models, max(shots))
    models = laid_out(formation)
    placings = [_circles(aim, *turn) for aim, turn in product(centres(models), _TURNS)]
    circles = max(placings, key=lambda circles: _promise(models, circles))
    views = [model for circle in circles for model in seen_from(models, circle)]
    size, everyone = len(models), (1 << len(models)) - 1

    def by_face(mask: int) -> tuple[int, ...]:
        counts = [(mask >> size * circle & everyone).bit_count() for circle in range(len(circles))]
        return tuple(
            sorted(c for c, faces in zip(counts, _FACES, strict=True) for _ in range(faces))
        )

    def ring(distance: int) -> list[tuple[int, int, tuple[int, ...]]]:
        layers = [contact(model, _RADIUS, fmpq(distance)) for model in views]
        return [(start, end, by_face(mask)) for start, end, mask in settled(layers)]

    landed, total = landings(scatter, ring, in_all, sum(_FACES) * size)
    least, strikes = fmpz_poly(), repeated(shots, sum(_FACES))
    for faces, weight in gathered((landing.outcome, landing.weight) for landing in landed).items():
        least += weight * strikes(fmpz_poly([faces.count(n) for n in range(max(faces) + 1)]))
    return rounded(by_hits(least), total * sum(shots.values()) * sum(_FACES) ** max(shots))


def _circles(aim: Point, cosine: int, sine: int, hypotenuse: int) -> list[Point]:
    """The circles' centres. The outer four stand on a square, each touching its neighbours."""
    x, y = (_RADIUS * side / hypotenuse for side in (cosine - sine, cosine + sine))
    return [(aim[0] + i, aim[1] + j) for i, j in (ORIGIN, (x, y), (-y, x), (-x, -y), (y, -x))]


def _promise(models: Sequence[Model], circles: Sequence[Point]) -> tuple[int, int]:
    """The models under the marker, and the hits of one strike with each face of the die."""
    faces = [
        sum(n for n, circle in zip(_FACES, circles, strict=True) if touches(model, circle, _RADIUS))
        for model in models
    ]
    return len(faces) - faces.count(0), sum(faces)
