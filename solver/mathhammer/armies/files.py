"""A file's bytes and text, however it was saved or zipped."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from mathhammer.armies import limits
from mathhammer.errors import InputError, TooLargeError, quoted

CATALOGUE_SUFFIXES = (".gst", ".gstz", ".cat", ".catz", ".json")
READ_SUFFIXES = (*CATALOGUE_SUFFIXES, ".ros", ".rosz", ".csv", ".tsv", ".xlsx")
"""Those of the files that are read from a folder."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_TREES = (".cat", ".gst", ".ros", ".xml", ".json")


def contents(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("is not an ordinary file", file=str(path))
        if path.stat().st_size > most:
            raise TooLargeError(f"is larger than the limit of {most:,} bytes", file=str(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened_zip(source: bytes | Path, most: int) -> Iterator[zipfile.ZipFile]:
    """An archive whose paths stay inside it, and which unpacks to `most` bytes or fewer."""
    try:
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as opened:
            _check(opened.infolist(), most)
            yield opened
    except InputError:
        raise
    except _ZIP_FAULTS as error:
        raise InputError(f"is not a zip archive that can be read: {error}") from None


def _check(members: list[zipfile.ZipInfo], most: int) -> None:
    if len(members) > limits.ARCHIVE_FILES:
        raise TooLargeError(f"holds more than the limit of {limits.ARCHIVE_FILES:,} files")
    if sum(member.file_size for member in members) > most:
        raise TooLargeError(f"unpacks to more than the limit of {most:,} bytes")
    for member in members:
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or member.filename[1:2] == ":":
            raise InputError(f"holds a path that leaves the archive: {quoted(member.filename)}")
        # Python unpacks the other methods with no bound, whatever size the archive declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("is compressed in an unusual way; unzip it first")


def member_bytes(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int | None = None
) -> bytes:
    """Never unpacks more than the member's declared size, which may be a lie."""
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1 if most is None else most)


def unzipped(data: bytes, first: int | None = None) -> bytes:
    """The one catalogue or roster in a zip, or its `first` bytes; any other data as it is."""
    if not is_zip(data):
        return data[:first]
    with opened_zip(data, limits.FILE_BYTES) as archive:
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")
        ]
        if len(members) > 1:
            members = [member for member in members if member.filename.lower().endswith(_TREES)]
        if len(members) != 1:
            cause = f"should hold one catalogue or roster, not {len(members)}"
            raise InputError(f"{cause}; unzip it, and give the folder")
        return member_bytes(archive, members[0], first)


def decoded(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32, Windows-1252 or Mac Roman."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        old_mac = b"\r" in data and b"\n" not in data
        return data.decode("mac-roman" if old_mac else "cp1252", "replace")
