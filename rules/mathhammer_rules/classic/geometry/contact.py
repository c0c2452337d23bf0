"""The directions in which a marker, moved a given distance, touches a model."""

from itertools import product

from flint import arb, fmpq

from .arcs import EVERYWHERE, NOWHERE, Arcs, Real, around, bearing, complement, union
from .formation import ORIGIN, Model


def contact(model: Model, radius: fmpq, distance: fmpq, start: tuple[Real, Real] = ORIGIN) -> Arcs:
    """The directions in which a marker moved `distance` from `start` touches the model."""
    x, y, reach = model.x - start[0], model.y - start[1], radius + model.radius
    if model.is_round:
        return within_circle(x, y, reach, distance)
    across, along = model.half_width, model.half_length
    wide, long = across + reach + distance, along + reach + distance
    if x > wide or x < -wide or y > long or y < -long:
        return NOWHERE
    # The points within reach of a rectangle: a circle on each corner, and two longer rectangles.
    corners = product((x - across, x + across), (y - along, y + along))
    return union(
        [
            *(within_circle(*corner, reach, distance) for corner in corners),
            _within_rectangle(x, y, across + reach, along, distance),
            _within_rectangle(x, y, across, along + reach, distance),
        ]
    )


def within_circle(x: Real, y: Real, radius: fmpq, distance: fmpq) -> Arcs:
    """The directions in which the point `distance` from the origin is within `radius` of (x, y).

    By the law of cosines, with s the distance to (x, y), these are the angles a from its bearing
    with 2 s distance cos(a) >= s² + distance² - radius². Rationals settle tangency exactly.
    """
    square, moved = x * x + y * y, distance * distance
    cosine = square + (moved - radius * radius)
    sine_squared = square * (4 * moved) - cosine * cosine
    if sine_squared <= 0:
        if cosine > 0:
            return NOWHERE
        if cosine <= 0:
            return EVERYWHERE
    return around(bearing(x, y), _angle(cosine, sine_squared))


def _within_rectangle(x: Real, y: Real, across: fmpq, along: fmpq, distance: fmpq) -> Arcs:
    sides = (x + across, y + along, across - x, along - y)
    return complement(union(_beyond(side, quarter, distance) for quarter, side in enumerate(sides)))


def _beyond(line: Real, quarter: int, distance: fmpq) -> Arcs:
    """The directions that end past a line, which is `line` inches out after `quarter` turns."""
    if line >= distance:
        return NOWHERE
    if line <= -distance:
        return EVERYWHERE
    return around(arb.pi() * quarter / 2, _angle(line, distance * distance - line * line))


def _angle(cosine: Real, sine_squared: Real) -> arb:
    """An angle of up to half a turn, from the sides of a right triangle of any size."""
    return arb.atan2(arb(sine_squared).nonnegative_part().sqrt(), cosine)
