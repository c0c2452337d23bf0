"""Templates: a round head, joined to the tip by its two tangents."""

from collections.abc import Sequence
from fractions import Fraction

from flint import arb, fmpq

from mathhammer.probability.weights import certain

from .arcs import (
    EVERYWHERE,
    NOWHERE,
    TURN,
    Arcs,
    around,
    bearing,
    complement,
    measure,
    sweep,
    union,
)
from .contact import contact
from .coverage import Coverage
from .formation import ORIGIN, ZERO, Formation, Model, laid_out, rational, seen_from, touches, under

TEMPLATE = (Fraction(8), Fraction(11, 4))
"""The length and greatest width in inches."""

HELLSTORM = (Fraction(16), Fraction(11, 2))

_TORRENT_STEP = fmpq(1, 2)


def template(
    formation: Formation, length: Fraction, width: Fraction, distance: Fraction, reach: Fraction
) -> Coverage:
    """The most models that a template can be turned to cover.

    The firer is `distance` from the middle of the front row's near edge, and the tip may start up
    to `reach` from the firer. The error is 0, or 1 if a better fit could not be ruled out.

    Models in single file start 2", 4", 6", 8" and 10" away, and the template just meets the fourth:

    >>> file = Formation(5, 5, spacing=Fraction(1), base=Fraction(1), hull=None)
    >>> template(file, *TEMPLATE, distance=Fraction(2), reach=Fraction(0)).weights
    {(4,): 1}
    """
    models, long, radius = laid_out(formation), rational(length), rational(width) / 2
    nearest = max(rational(distance - reach), ZERO)
    furthest = max(min(rational(distance), long), nearest)
    steps = int(((furthest - nearest) / _TORRENT_STEP).ceil())
    gaps = [*(nearest + step * _TORRENT_STEP for step in range(steps)), furthest]
    bounds = [_most(seen_from(models, (ZERO, -gap)), long, radius) for gap in gaps]
    surely, possibly = map(max, zip(*bounds, strict=True))
    return Coverage(certain((surely,)), Fraction(possibly > surely))


def _most(models: Sequence[Model], length: fmpq, radius: fmpq) -> tuple[int, int]:
    """Bounds on the most models covered from a tip at the origin, which none of them is behind."""
    models = under(models, ORIGIN, length)
    head = length - radius
    layers = [covering(model, head, radius) for model in models]
    pieces = list(sweep(layers))
    # Arcs leave out a fit that works in one direction only, so the rational ones are tried too:
    # the far end on a model, the head straight ahead, and the head against the side of a hull.
    fits = {ZERO}
    for hull in models:
        if not hull.is_round:
            apart = hull.half_width + radius
            fits |= {hull.x - apart, hull.x + apart}
    surely = max(
        min(1, len(models)),
        *(inner.bit_count() for _, _, inner, _ in pieces),
        *(_fitted(models, layers, x, head, radius) for x in fits if abs(x) <= head),
    )
    return surely, max(surely, *(outer.bit_count() for *_, outer in pieces))


def _fitted(
    models: Sequence[Model], layers: Sequence[Arcs], x: fmpq, head: fmpq, radius: fmpq
) -> int:
    """The models surely covered with the centre of the head `x` inches to the right."""
    y_squared = head**2 - x**2
    elsewhere = complement(around(bearing(x, arb(y_squared).sqrt()), arb(0)))

    def beside(model: Model) -> bool:
        near, far = model.y - model.half_length, model.y + model.half_length
        return abs(model.x - x) <= model.half_width + radius and near**2 <= y_squared <= far**2

    return sum(
        measure(union([arcs, elsewhere]).surely) == TURN
        or (beside(model) if x else touches(model, (ZERO, head), radius))
        for model, arcs in zip(models, layers, strict=True)
    )


def covering(model: Model, head: fmpq, radius: fmpq) -> Arcs:
    """The directions in which a template, whose head's centre is `head` out, meets the model."""
    return union([contact(model, radius, head), _cone(model, head, radius)])


def _cone(model: Model, head: fmpq, radius: fmpq) -> Arcs:
    """The directions in which the sector between the template's straight sides meets the model."""
    if touches(model, ORIGIN, ZERO):
        return EVERYWHERE
    side_squared = head**2 - radius**2
    spread = arb(radius / head).asin()
    if model.is_round:
        square = model.x**2 + model.y**2
        if square - model.radius**2 > side_squared:
            return NOWHERE  # the head meets it before a side does
        half = arb.atan2(model.radius, arb(square - model.radius**2).sqrt())
        return around(bearing(model.x, model.y), half + spread)
    aside = max(abs(model.x) - model.half_width, ZERO)
    if aside**2 + (model.y - model.half_length) ** 2 > side_squared:
        return NOWHERE
    right = _rightmost(model, side_squared)
    left = arb.pi() - _rightmost(model._replace(x=-model.x), side_squared)
    return around((left + right) / 2, (left - right) / 2 + spread)


def _rightmost(hull: Model, side_squared: fmpq) -> arb:
    """The least bearing of the part of a hull that lies within the sector's radius."""
    x, near, far = hull.x + hull.half_width, hull.y - hull.half_length, hull.y + hull.half_length
    if x > 0:
        return bearing(arb(min(x**2, side_squared - near**2)).sqrt(), near)
    return bearing(x, arb(min(far**2, side_squared - x**2)).sqrt())
