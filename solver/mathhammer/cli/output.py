"""What several commands print alike."""

import sys
from typing import NamedTuple

_FULL_BLOCK = "\u2588"


class Printed(NamedTuple):
    """A command's output, where its exit code need not be 0."""

    text: str
    exit_code: int


def json_text(data: object) -> str:
    import json  # which a result in plain text has no need of

    return json.dumps(data, indent=2)


def bar_block() -> str:
    """What bars are drawn with, in this terminal's encoding."""
    encodable = _FULL_BLOCK.encode(getattr(sys.stdout, "encoding", None) or "ascii", "ignore")
    return _FULL_BLOCK if encodable else "#"
