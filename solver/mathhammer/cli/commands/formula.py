"""`formula`."""

from argparse import Namespace

from mathhammer.api import solve
from mathhammer.cli.output import json_text
from mathhammer.display import formula


def run(options: Namespace) -> str:
    result = solve(options.file)
    form = result.closed_form(options.of, symbols=options.symbols)
    if options.json:
        return json_text(formula.document(result, form))
    return formula.as_latex(result, form) if options.latex else formula.as_text(result, form)
