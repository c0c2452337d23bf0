"""Numbers in place of large values, since a state is hashed at every step."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Numbering(Generic[T]):
    """Gives each different value the next number.

    >>> kinds = Numbering()
    >>> [kinds.number(kind) for kind in ("hit", "critical hit", "hit")], kinds.values[1]
    ([0, 1, 0], 'critical hit')
    """

    def __init__(self) -> None:
        self.values: list[T] = []
        self._numbers: dict[T, int] = {}

    def number(self, value: T) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number
