"""`rules`."""

from argparse import Namespace

from mathhammer.api import list_rules
from mathhammer.cli.output import json_text
from mathhammer.display import reference
from mathhammer.games import find_game


def run(options: Namespace) -> str:
    if options.json:
        return json_text(list_rules(options.game))
    write = reference.rules_markdown if options.markdown else reference.rules_text
    return write(find_game(options.game))
