"""Opening a file or a folder, of whichever kind, as a list of units."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from mathhammer.armies import files, rosters, spreadsheets, tabular, trees, workbooks
from mathhammer.armies.catalogues import Catalogue
from mathhammer.armies.index import Index
from mathhammer.armies.library import Library, files_in, system_of
from mathhammer.armies.readers import game_of, readers
from mathhammer.armies.sheets import Listing, Reader, Row, Unit
from mathhammer.armies.store import data_folder
from mathhammer.effects.game import Game
from mathhammer.errors import InputError, quoted
from mathhammer.games import find_game
from mathhammer.places import in_file


class Offer(NamedTuple):
    """A unit that a source has: one that can be ordered from a game's reader, or one ready made."""

    name: str
    catalogue: str
    game: Game[Any]
    unit: tuple[Listing, Reader] | Unit
    twin_key: str = ""  # shared by one entry's offers in several catalogues


class Source:
    """`searched` is every folder on whose files the offers may depend."""

    def __init__(self, path: Path, game: Game[Any] | None, catalogues: Path | None) -> None:
        self.path, self._game = path, game
        self._library = Library()
        self.searched = [path if path.is_dir() else path.parent]
        self.searched += [catalogues] if catalogues else []
        self.problems: list[str] = []
        self._spare: list[Offer] = []
        with in_file(path):
            found = list(self._folder() if path.is_dir() else self._file(path, True))
        offered = {(offer.game, offer.twin_key) for offer in found}
        found += [offer for offer in self._spare if (offer.game, offer.twin_key) not in offered]
        self.offers = _numbered(found)
        self.problems += map(str, self._library.faults.values())

    def close(self) -> None:
        """After this, no offer can be made into a unit."""
        self._library.empty()

    def _folder(self) -> Iterator[Offer]:
        if export := list(self._export(self.path)):
            yield from export
            return
        paths = files_in(self.path, files.READ_SUFFIXES)
        if not paths:
            raise InputError("holds no catalogue, roster, export or spreadsheet")
        for path in paths:
            try:
                with in_file(path):
                    yield from self._file(path, False)
            except InputError as error:
                self._library.faults[path] = error

    def _file(self, path: Path, alone: bool) -> Iterator[Offer]:
        data = files.contents(path)
        is_tree = trees.opening(data) in ("<", "{") or path.suffix.lower() in (
            *files.CATALOGUE_SUFFIXES,
            ".ros",
        )
        if not workbooks.is_workbook(data) and (is_tree or files.is_zip(data)):
            root = self._library.root(path)
            game, reader = game_of(root, self._game)
            if root.tag == "roster":
                found = rosters.listings(root, reader, partial(self._index, root, game, reader))
                yield from (Offer(x.name, x.catalogue, game, (x, reader)) for x in found)
            else:
                yield from self._catalogue(root, game, reader, alone)
        elif alone and (export := list(self._export(path.parent, path))):
            yield from export
        else:
            for unit in spreadsheets.units(data, self._game, self.problems):
                yield Offer(unit["name"], "", find_game(unit["game"]), unit)

    def _catalogue(
        self, root: Element, game: Game[Any], reader: Reader, alone: bool
    ) -> Iterator[Offer]:
        linked = self._library.linked(root, self.searched)
        catalogue = Catalogue(linked, reader)
        for entry_id, listing in catalogue.listings(imported=alone):
            yield Offer(listing.name, listing.catalogue, game, (listing, reader), entry_id)
        for entry_id, listing in catalogue.spare_listings():
            self._spare.append(
                Offer(listing.name, listing.catalogue, game, (listing, reader), entry_id)
            )
        name = quoted(trees.tidy(root.get("name", "")))
        lost = ", ".join(dict.fromkeys(catalogue.lost))
        if linked.missing:
            self.problems.append(
                f"{name} links to {' and '.join(map(quoted, linked.missing))}, which is not beside "
                "it. Lost: any units offered there, what each unit's problems name"
                + (f", and {lost}" if lost else "")
            )
        elif lost:
            self.problems.append(f"{name} has links that lead nowhere: {lost}")

    def _index(self, roster: Element, game: Game[Any], reader: Reader, wanted: str) -> Index | None:
        self.searched += [
            folder for folder in [data_folder(game.id)] if folder not in self.searched
        ]
        root = self._library.find(wanted, system_of(roster), self.searched)
        if root is None:
            return None
        linked = self._library.linked(root, self.searched)
        self.problems += [f"{quoted(name)} is not at hand" for name in linked.missing]
        return Index(linked.roots, reader)

    def _export(self, folder: Path, member: Path | None = None) -> Iterator[Offer]:
        paths = {path.stem.lower(): path for path in files_in(folder, (".csv",))}
        if len(paths) < 2 or (member and b"|" not in files.contents(member).partition(b"\n")[0]):
            return

        def table(name: str) -> Sequence[Row]:
            if name not in paths:
                raise InputError(f"the export lacks its table {name.capitalize()}.csv")
            return tabular.export_table(paths[name])

        tables: Callable[[str], Sequence[Row]] = cache(table)
        for game, reader in readers(self._game):
            if found := list(reader.export(tables, set(paths))):
                if self._game is not None and game is not self._game:
                    raise InputError(f"is for {game.id}, not {self._game.id}")
                yield from (Offer(x.name, x.catalogue, game, (x, reader)) for x in found)
                return


def _numbered(offers: list[Offer]) -> list[Offer]:
    """Namesakes in one catalogue or roster become `Name`, `Name #2`, and so on."""
    seen: Counter[tuple[str, str]] = Counter()
    numbered = []
    for offer in offers:
        seen[offer.name, offer.catalogue] += 1
        nth = seen[offer.name, offer.catalogue]
        numbered.append(offer._replace(name=f"{offer.name} #{nth}") if nth > 1 else offer)
    return numbered
