"""`data get`."""

from argparse import Namespace

from mathhammer.armies.download import download
from mathhammer.armies.library import files_in
from mathhammer.errors import printable


def run(options: Namespace) -> str:
    folder = download(options.game, options.url)
    return printable(f"Saved {len(files_in(folder))} files in {folder}")
