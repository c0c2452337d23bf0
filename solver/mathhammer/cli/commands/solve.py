"""`solve`."""

from argparse import Namespace
from typing import Any

from mathhammer.api import solve
from mathhammer.cli.output import bar_block, json_text
from mathhammer.display import terminal


def run(options: Namespace) -> str:
    return report(options.file, options)


def report(scenario: str | dict[str, Any], options: Namespace) -> str:
    result = solve(scenario, method=options.method)
    if options.json or options.decimal:
        document = result.to_dict(stages=options.stages, decimal=options.decimal)
        if options.explain:
            document["funnel"] = result.explain()._document(decimal=options.decimal)
        return json_text(document)
    text = terminal.result_text(result, stages=options.stages, block=bar_block())
    return f"{text}\n\n{result.explain()._text()}" if options.explain else text
