"""Many vectors side by side in one, so that a linear step takes them all at once.

The weights `w0, w1, ...` of one state become the digits of `w0 + w1·B + w2·B² + ...`. Sums and
multiples then act on each digit, as long as every result is below the base `B`. This spares
Python's cost for each operation, which is some ten times that of the arithmetic.
"""

from collections.abc import Sequence
from itertools import compress, zip_longest
from operator import itemgetter, ne
from struct import Struct

from flint import fmpz

from mathhammer.engine.vector import Row

_SHORT = 800  # bytes; up to this, Python's integers are quicker than flint's
_NOWHERE = -1


def width_for(highest: int) -> int:
    """The bytes for a digit that is at most `highest`, of either sign."""
    return highest.bit_length() // 8 + 1


def bundle(rows: Sequence[Row], width: int) -> Row:
    """The vectors as one, with the first in the lowest digit.

    >>> hex(bundle([{0: 0x12}, {}, {0: 0x34}], width=1)[0])
    '0x340012'
    """
    zero, bundled = bytes(width), {}
    signs = int.from_bytes(b"\x80".rjust(width, b"\0") * len(rows), "little")
    for state in set().union(*rows):
        digits = [
            int(row[state]).to_bytes(width, "little", signed=True) if state in row else zero
            for row in rows
        ]
        number = int.from_bytes(b"".join(digits), "little")
        if negative := number & signs:
            number -= 2 * negative  # each such digit borrows from the next
        bundled[state] = fmpz(number) if width * len(rows) > _SHORT else number
    return bundled


def unbundle(bundled: Row, widths: Sequence[int]) -> list[Row]:
    """The vectors of a bundle with no negative digit. Several digits wide, one is a bundle too."""
    rows: list[Row] = [{} for _ in widths]
    size, zeros, read = sum(widths), list(map(bytes, widths)), int.from_bytes
    split = Struct("".join([f"{width}s" for width in widths])).unpack
    for state, number in bundled.items():
        digits = split(int(number).to_bytes(size, "little"))
        for row, digit in compress(zip(rows, digits, strict=True), map(ne, digits, zeros)):
            row[state] = read(digit, "little")
    return rows


class Picking:
    """A new bundle's digits, each as the sum of the old digits in some places."""

    def __init__(self, places: Sequence[Sequence[int]]) -> None:
        self.count = len(places)
        self._layers = []
        for layer in map(list, zip_longest(*places, fillvalue=_NOWHERE)):
            while layer[-1] == _NOWHERE:
                layer.pop()
            self._layers.append(itemgetter(*layer, _NOWHERE))

    def __call__(self, digits: Sequence[bytes], padding: bytes) -> int:
        """The last of the `digits` is a zero, and each is widened by the `padding`."""
        return sum([int.from_bytes(padding.join(pick(digits)), "little") for pick in self._layers])


def rebundle(
    parts: Sequence[Row], count: int, width: int, pickings: Sequence[Picking], wider: int
) -> list[Row]:
    """New bundles from the digits of some `parts`, which have `count` each and none negative.

    Their places are numbered on from one part to the next.

    >>> [row] = rebundle([{0: 0x0201}, {0: 0x0403}], 2, 1, [Picking([[3], [], [0, 1]])], wider=2)
    >>> hex(row[0])
    '0x300000004'
    """
    rows: list[Row] = [{} for _ in pickings]
    size, padding = count * width, bytes(wider - width)
    split = Struct(f"{width}s" * (count * len(parts) + 1)).unpack
    for state in set().union(*parts):
        pieces = [int(part.get(state, 0)).to_bytes(size, "little") for part in parts]
        digits = split(b"".join([*pieces, bytes(width)]))
        for row, picking in zip(rows, pickings, strict=True):
            if number := picking(digits, padding):
                row[state] = fmpz(number) if wider * picking.count > _SHORT else number
    return rows
