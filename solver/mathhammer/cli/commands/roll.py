"""`roll`."""

from argparse import Namespace

from mathhammer.cli.output import bar_block, json_text
from mathhammer.display import reference, terminal
from mathhammer.effects.rolls import find_procedure
from mathhammer.errors import InputError, quoted
from mathhammer.games import find_game
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import write_fraction
from mathhammer.text import usual_signs


def run(options: Namespace) -> str:
    if options.name is None:
        if options.json or options.decimal:
            raise InputError("JSON is for one roll; give its NAME")
        return reference.rolls_text(find_game(options.game))
    values: dict[str, str] = {}
    for setting in options.values:
        key, equals, value = usual_signs(setting).partition("=")
        if not equals or key in values:
            raise InputError(f"{quoted(setting)} should be KEY=VALUE, with each key once")
        values[key] = value
    procedure, printed = find_procedure(find_game(options.game), options.name)
    distribution = Distribution(procedure(values, printed))
    if options.json or options.decimal:
        write = float if options.decimal else write_fraction
        return json_text({str(outcome): write(chance) for outcome, chance in distribution.items()})
    return terminal.roll_text(procedure.names[0], procedure.summary, distribution, bar_block())
