"""The limits on a whole scenario, whose parts may be shared many times over or hold themselves."""

from collections.abc import Mapping

from mathhammer import limits
from mathhammer.errors import Place, TooLargeError
from mathhammer.scenario.part import Part

TOO_MANY = f"holds more than the limit of {limits.FILE_VALUES:,} values, aliases included"
TOO_DEEP = f"is nested more than {limits.NESTING} deep"

_SCALARS = frozenset((str, int, bool))


def check_size(data: object, place: Place = ()) -> None:
    level, room = [data], limits.FILE_VALUES
    for _ in range(limits.NESTING + 1):
        within: list[object] = []
        for value in level:
            if type(value) in _SCALARS:
                continue
            if isinstance(value, (list, tuple)):
                within += value
            elif isinstance(value, (dict, Mapping)):
                within += value.values()
            elif isinstance(value, Part):
                within += value._given().values()
            if len(within) > room:
                raise TooLargeError(TOO_MANY, place=place)
        if not within:
            return
        level, room = within, room - len(within)
    raise TooLargeError(TOO_DEEP, place=place)
