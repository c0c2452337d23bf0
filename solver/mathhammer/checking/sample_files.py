"""A file of samples as people save it: JSON, JSON lines, or a table with any usual separator."""

import sys
from pathlib import Path

from mathhammer.checking import limits
from mathhammer.checking.columns import too_many_samples
from mathhammer.checking.json_reading import json_values
from mathhammer.checking.text_tables import text_table
from mathhammer.errors import InputError, TooLargeError
from mathhammer.scenario.reading import decoded


def read_text(path: str) -> str:
    try:
        if path == "-":
            if sys.stdin is None:
                raise ValueError("it is closed")
            contents = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as stream:
                contents = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(contents) > limits.FILE_BYTES:
        raise TooLargeError(f"is larger than the limit of {limits.FILE_BYTES:,} bytes")
    if contents.startswith(b"PK\x03\x04"):
        raise InputError("is a workbook or an archive; save the samples as CSV")
    return decoded(contents)


def read_file(path: str) -> object:
    """What the JSON in a file holds, or else its `Table`."""
    text = read_text(path)
    if (bare := text.strip()).startswith("Counter({") and bare.endswith("})"):
        text = bare.removeprefix("Counter(").removesuffix(")")
    if text.lstrip()[:1] not in ("[", "{"):
        return text_table(text)
    if text.count(",") > limits.RAW_OUTCOMES and text.count("[") == 1 and "{" not in text:
        raise too_many_samples()  # without waiting for it to be parsed
    values = json_values(text)
    return values[0] if len(values) == 1 else values
