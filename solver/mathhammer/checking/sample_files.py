"""A file of samples as people save it: JSON, JSON lines, or a table with any usual separator."""

from mathhammer.checking import limits, surplus
from mathhammer.checking.json_reading import json_values
from mathhammer.checking.text_tables import text_table
from mathhammer.errors import InputError
from mathhammer.scenario.reading import contents_of, decoded


def read_text(path: str) -> str:
    contents = contents_of(path, limits.FILE_BYTES)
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
    surplus.check_json(text)
    values = json_values(text)
    return values[0] if len(values) == 1 else values
