"""`units`."""

import sys
from argparse import Namespace

from mathhammer.armies import showing
from mathhammer.armies.loading import read_units
from mathhammer.cli.output import json_text
from mathhammer.errors import printable


def run(options: Namespace) -> str:
    units = read_units(options.path, options.name, game=options.game, catalogues=options.catalogues)
    for problem in units.problems:
        print(f"mathhammer: warning: {printable(problem)}", file=sys.stderr)
    if options.json:
        return json_text(units)
    return showing.in_brief(units) if options.name is None else showing.in_full(units)
