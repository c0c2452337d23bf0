"""`quick`."""

from argparse import Namespace

from mathhammer.cli.commands.solve import report
from mathhammer.games import find_game
from mathhammer.scenario.shorthand import quick_scenario


def run(options: Namespace) -> str:
    game = find_game(options.game)
    return report(quick_scenario(game, options.weapons, options.vs, options.situation), options)
