"""`suite`."""

from argparse import Namespace

from mathhammer.checking import Suite, make_suite
from mathhammer.checking.sample_files import read_text
from mathhammer.display.terminal import wrapped
from mathhammer.errors import InputError, printable


def suite_from(options: Namespace) -> Suite:
    rules = options.rules
    if options.rules_file:
        try:
            lines = read_text(options.rules_file).splitlines()
        except InputError as error:
            error.file = options.rules_file
            raise
        rules = [*(rules or ()), *(line for line in lines if not line.lstrip().startswith("#"))]
    return make_suite(options.game, rules, options.seed or 0)


def run(options: Namespace) -> str:
    suite = suite_from(options)
    suite.write(options.output)
    lines = [f"Wrote {len(suite.cases)} cases of {suite.game} to {printable(options.output)}."]
    if suite.untested:
        lines += wrapped(f"Not tested, as they changed no measure: {'; '.join(suite.untested)}.")
    return "\n".join(lines)
