"""Downloading a game's catalogues into the user's cache, whole or not at all."""

import http.client
import os
import shutil
import tempfile
import urllib.error
import urllib.request
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from mathhammer.armies import files, limits, store
from mathhammer.armies.library import Library, files_in, system_of
from mathhammer.armies.readers import reader_of
from mathhammer.armies.sheets import Reader
from mathhammer.errors import InputError, TooLargeError, quoted
from mathhammer.games import find_game
from mathhammer.places import in_file
from mathhammer.version import __version__

_PATIENCE = 60  # seconds without an answer
_BLOCK = 1 << 16


def usual_address(reader: Reader) -> str:
    return f"https://github.com/{reader.repository}/archive/HEAD.zip"


def download(game_id: str, url: str | None = None) -> Path:
    """Gives the folder that now holds the files. On any failure, earlier data stays as it was."""
    game = find_game(find_game(game_id).origin)
    reader = reader_of(game)
    if reader is None or not (url or reader.repository):
        raise InputError(f"there are no catalogues to download for {game.id}")
    url = url or usual_address(reader)
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(
            f"should start with https:// or http://, not {quoted(url)}", place=("url",)
        )
    folder = store.data_folder(game.id)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as name, in_file(url):
            archive, fresh = Path(name, "archive.zip"), Path(name, "new")
            _fetch(url, archive)
            _unpack(archive, fresh)
            _check(fresh, reader, game.id)
            _replace(folder, fresh, Path(name, "old"))
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(folder)) from None
    return folder


def _opener() -> urllib.request.OpenerDirector:
    """One that follows redirects only to other web addresses."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler(),
        urllib.request.UnknownHandler(),
        urllib.request.HTTPHandler(),
        urllib.request.HTTPSHandler(),
        urllib.request.HTTPDefaultErrorHandler(),
        urllib.request.HTTPRedirectHandler(),
        urllib.request.HTTPErrorProcessor(),
    ):
        opener.add_handler(handler)
    opener.addheaders = [("User-Agent", f"mathhammer/{__version__}")]
    return opener


def _fetch(url: str, archive: Path) -> None:
    too_large = TooLargeError(f"is larger than the limit of {limits.ARCHIVE_BYTES:,} bytes")
    try:
        with _opener().open(url, timeout=_PATIENCE) as response, archive.open("wb") as saved:
            size = response.length
            if size and size > limits.ARCHIVE_BYTES:
                raise too_large
            with tqdm(total=size, unit="B", unit_scale=True, desc="Downloading") as progress:
                while block := response.read(_BLOCK):
                    progress.update(saved.write(block))
                    if saved.tell() > limits.ARCHIVE_BYTES:
                        raise too_large
            if size and saved.tell() < size:
                raise InputError(f"the download ended after {saved.tell():,} of {size:,} bytes")
    except InputError:
        raise
    except (OSError, http.client.HTTPException, ValueError) as error:
        is_answer = isinstance(error, urllib.error.HTTPError)
        cause = error if is_answer else getattr(error, "reason", error)
        raise InputError(f"cannot be downloaded: {cause}") from None


def _unpack(archive: Path, folder: Path) -> None:
    """Takes the army files nearest to the archive's top, and writes each under its bare name."""
    folder.mkdir()
    with files.opened_zip(archive, limits.ARCHIVE_BYTES) as opened:
        paths = {PurePosixPath(x.filename.replace("\\", "/")): x for x in opened.infolist()}
        wanted = [
            path
            for path, member in paths.items()
            if path.suffix.lower() in files.CATALOGUE_SUFFIXES
            and not member.is_dir()
            and ":" not in path.name
            if not any(part.startswith(".") for part in path.parts)
        ]
        top = min((len(path.parts) for path in wanted), default=0)
        for path in wanted:
            if len(path.parts) == top:
                if paths[path].file_size > limits.FILE_BYTES:
                    raise TooLargeError(f"{quoted(path.name)} is over {limits.FILE_BYTES:,} bytes")
                (folder / path.name).write_bytes(files.member_bytes(opened, paths[path]))


def _check(folder: Path, reader: Reader, game_id: str) -> None:
    """Drops the files of other programs, and makes sure that the rest are this game's."""
    has_system = False
    for path in files_in(folder):
        try:
            root = Library().root(path)
        except InputError:
            if path.suffix.lower() == ".json" and b'"gameSystem' not in path.read_bytes():
                path.unlink()
            continue  # a broken catalogue is reported when it is used
        has_system |= root.tag == "gameSystem" and system_of(root) in reader.systems
    if not has_system:
        raise InputError(f"holds no game system file of {game_id}")


def _replace(folder: Path, fresh: Path, aside: Path) -> None:
    if folder.exists():
        os.replace(folder, aside)
    try:
        os.replace(fresh, folder)
    except BaseException:
        if aside.exists():
            shutil.move(aside, folder)
        raise
