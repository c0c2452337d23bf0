"""The `format` number that every stored file may carry."""

from mathhammer.errors import InputError, quoted
from mathhammer.text import whole


def check_format(number: object, readable: int) -> None:
    try:
        whole(number, readable, readable)
    except InputError:
        cause = f"this version of mathhammer reads format {readable}, not {quoted(number)}"
        raise InputError(cause, place=("format",)) from None
