"""The user's cache: downloaded data, and units that have been read before."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mathhammer.armies.files import READ_SUFFIXES
from mathhammer.errors import InputError
from mathhammer.saving import save
from mathhammer.version import __version__

FORMAT = 1
_KEPT = 200


def cache_folder() -> Path:
    if given := os.environ.get("MATHHAMMER_CACHE"):
        return Path(given).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("mathhammer", appauthor=False)


def data_folder(game_id: str) -> Path:
    return cache_folder() / "data" / game_id


def _stamps(paths: Iterable[Path]) -> list[object]:
    stamps: list[object] = []
    for path in sorted(paths):
        with suppress(OSError):
            found = path.stat()
            stamps.append([str(path), found.st_size, found.st_mtime_ns, found.st_ctime_ns])
    return stamps


def _neighbours(folders: Sequence[Path]) -> Iterable[Path]:
    for folder in folders:
        with suppress(OSError):
            yield from [path for path in folder.iterdir() if path.suffix.lower() in READ_SUFFIXES]


def _code(packages: Sequence[str]) -> Iterable[Path]:
    """The code that read the units, which can change within one version in a working copy."""
    for package in packages:
        top = package.partition(".")[0]
        spec = sys.modules[top].__spec__ if top in sys.modules else find_spec(top)
        for folder in (spec and spec.submodule_search_locations) or ():
            yield from Path(folder, *package.split(".")[1:]).rglob("*.py")


def state(path: Path, folders: Sequence[Path], packages: Sequence[str]) -> str:
    """Changes whenever the file, any file beside it, or the program does."""
    stamps = _stamps({path, *_neighbours(folders), *_code([__package__, *packages])})
    return hashlib.sha256(json.dumps([__version__, stamps]).encode()).hexdigest()


def _slot(request: object) -> Path:
    name = hashlib.sha256(json.dumps(request).encode()).hexdigest()[:32]
    return cache_folder() / "units" / f"{name}.json"


def recalled(request: object, path: Path) -> Any:
    """The answer that was kept, unless it is stale or damaged."""
    with suppress(OSError, ValueError, LookupError, TypeError, ImportError, AttributeError):
        head, _, body = _slot(request).read_bytes().partition(b"\n")
        kept = json.loads(head)
        if kept["format"] == FORMAT and kept["digest"] == hashlib.sha256(body).hexdigest():
            folders = [Path(folder) for folder in kept["folders"]]
            if kept["state"] == state(path, folders, kept["packages"]):
                return json.loads(body)
    return None


def last_change(path: Path, folders: Sequence[Path]) -> int:
    """When the file, or any beside it, last changed, in nanoseconds."""
    times = [0]
    for found in (path, *_neighbours(folders)):
        with suppress(OSError):
            times.append(found.stat().st_ctime_ns)
    return max(times)


def keep(
    request: object, answer: object, path: Path, folders: Sequence[Path], packages: Sequence[str]
) -> None:
    """A cache that cannot be written is done without."""
    body = json.dumps(answer).encode()
    head = {
        "format": FORMAT,
        "digest": hashlib.sha256(body).hexdigest(),
        "folders": [str(folder) for folder in folders],
        "packages": list(packages),
        "state": state(path, folders, packages),
    }
    slot = _slot(request)
    with suppress(OSError, InputError):
        save({slot: json.dumps(head).encode() + b"\n" + body})
        for old in sorted(slot.parent.iterdir(), key=lambda found: found.stat().st_mtime)[:-_KEPT]:
            old.unlink()
