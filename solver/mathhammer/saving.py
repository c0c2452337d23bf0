"""Writing files whole, or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mathhammer.errors import InputError, quoted


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or not (name := os.fsdecode(given)) or "\0" in name:
        raise InputError(f"should be a file's path, not {quoted(given)}")
    return Path(os.path.expanduser(name))


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    """What the system refuses becomes an `InputError` about `path`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", file=str(path)) from None


def check_writable(path: Path, inputs: Iterable[str] = (), *, new_folders: bool = False) -> Path:
    """The file that `path` leads to. A mistyped path is refused before the work, and not after it.

    `inputs` are files that it may not replace. With `new_folders`, its folder need not exist yet.
    """
    with naming_errors(path):
        if "\0" in str(path):
            raise OSError("its name holds a null character")
        real = Path(os.path.realpath(path))
        folder = next(filter(os.path.exists, real.parents), real)
        if path.exists():
            if any(os.path.exists(file) and path.samefile(file) for file in inputs):
                raise OSError("the table is read from it, and it would be lost")
            if not path.is_file():  # a pipe or a device would be lost if a file took its place
                raise OSError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        if not folder.is_dir():
            raise OSError("a file stands in place of its folder")
        if folder != real.parent and not new_folders:
            raise OSError("its folder does not exist")
        if not all(os.access(place, os.W_OK) for place in (folder, real) if place.exists()):
            raise OSError("it is read-only")
    return real


@contextmanager
def replacing(path: Path, *, new_folders: bool = False) -> Iterator[BinaryIO]:
    """A stream whose contents take the place of `path`, if no error is raised first."""
    real = check_writable(path, new_folders=new_folders)
    draft = real.with_name(f".{os.urandom(16).hex()}.tmp")
    try:
        with naming_errors(path):
            real.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as stream:
                yield stream
                _sync(stream)
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()


def save(files: Mapping[Path, str | bytes]) -> None:
    """No file takes its place until all of them have been written. Folders are made as needed."""
    with ExitStack() as drafts:
        for path, contents in files.items():
            stream = drafts.enter_context(replacing(path, new_folders=True))
            stream.write(contents.encode() if isinstance(contents, str) else contents)
            _sync(stream)


def _sync(stream: BinaryIO) -> None:
    """A full disk may not be reported until now."""
    stream.flush()
    os.fsync(stream.fileno())


def write_lines(lines: Iterable[str], stream: BinaryIO) -> None:
    stream.writelines(f"{line}\n".encode() for line in lines)
