"""Finding the files that a catalogue links to, by their ids."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mathhammer.armies import files, trees
from mathhammer.errors import InputError
from mathhammer.places import in_file

_ROOT_ID = re.compile(r"""<(?:\w+:)?(?:catalogue|gameSystem)\b[^<]*?\sid\s*=\s*["']([^"']*)""")


def files_in(folder: Path, suffixes: Sequence[str] = files.CATALOGUE_SUFFIXES) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    wanted = (path for path in paths if path.suffix.lower() in suffixes)
    return [path for path in wanted if not path.name.startswith((".", "~$")) and path.is_file()]


def system_of(root: Element) -> str:
    return root.get("id" if root.tag == "gameSystem" else "gameSystemId", "")


class Linked(NamedTuple):
    roots: list[Element]  # the catalogue, all that it links to, and its game system
    imported: list[Element]  # those whose units it offers
    missing: list[str]


class Library:
    """Reads each file once."""

    def __init__(self) -> None:
        self.read: dict[Path, Element] = {}
        self.faults: dict[Path, InputError] = {}
        self._ids: dict[Path, str | None] = {}

    def root(self, path: Path) -> Element:
        if path not in self.read:
            with in_file(path):
                self.read[path] = trees.parsed(files.unzipped(files.contents(path)))
        return self.read[path]

    def empty(self) -> None:
        """Frees the trees. Cycles of entries hold them, which the collector is far slower with."""
        for root in self.read.values():
            for element in list(root.iter()):
                element.clear()
        self.read.clear()

    def find(self, wanted: str, system: str, folders: Sequence[Path]) -> Element | None:
        """Two games may share ids, so a file of another game system is passed over."""
        for path in self._candidates(wanted, folders):
            try:
                root = self.root(path)
            except InputError as error:
                self.faults[path] = error
                continue
            if root.get("id") == wanted and system_of(root) == system and root.tag != "roster":
                return root
        return None

    def _candidates(self, wanted: str, folders: Sequence[Path]) -> Iterator[Path]:
        declared = re.compile(rb'"id"\s*:\s*"' + re.escape(wanted.encode(errors="replace")) + b'"')
        for path in (path for folder in folders for path in files_in(folder)):
            with suppress(InputError):
                if path in self.read:
                    fits = self.read[path].get("id") == wanted
                elif (known := self._id_of(path)) is not None:
                    fits = known == wanted
                else:  # JSON may give its id anywhere
                    data = files.unzipped(files.contents(path))
                    fits = b"\0" in data[:4] or bool(declared.search(data))
                if fits:
                    yield path

    def _id_of(self, path: Path) -> str | None:
        if path not in self._ids:
            head = files.decoded(files.unzipped(files.contents(path), 8192))
            match = _ROOT_ID.search(head)
            self._ids[path] = match[1] if match else None
        return self._ids[path]

    def linked(self, root: Element, folders: Sequence[Path]) -> Linked:
        """Catalogues may link to each other both ways; each is taken once."""
        system = system_of(root)
        found = Linked([root], [root], [])
        seen = {root.get("id", "")}
        for catalogue in found.roots:
            for link in trees.within(catalogue, "catalogueLinks"):
                wanted = link.get("targetId", "")
                target = self.find(wanted, system, folders)
                if target is None and wanted not in seen:
                    found.missing.append(trees.tidy(link.get("name", "")) or wanted)
                elif target is not None and wanted not in seen:
                    found.roots.append(target)
                seen.add(wanted)
                imports = link.get("importRootEntries") == "true" and catalogue in found.imported
                if imports and target is not None and target not in found.imported:
                    found.imported.append(target)
        if root.tag != "gameSystem":
            game_system = self.find(system, system, folders)
            if game_system is None:
                found.missing.append("its game system (.gst)")
            else:
                found.roots.append(game_system)
        return found
