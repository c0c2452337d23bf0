"""`schema`."""

from argparse import Namespace

from mathhammer.cli.output import json_text
from mathhammer.scenario.json_schema import json_schema


def run(options: Namespace) -> str:
    return json_text(json_schema())
