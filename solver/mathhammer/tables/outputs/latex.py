"""A table as LaTeX, to go in a document of the writer's own."""

import re
import textwrap
from collections.abc import Iterator
from typing import BinaryIO

from mathhammer.saving import write_lines
from mathhammer.tables.figures import Figures
from mathhammer.tables.outputs.prose import grid_lines

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {'"': "''", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"\u2264": r"$\le$", "\u2265": r"$\ge$", "\u2212": "$-$", "\u27a4": r"$\triangleright$"}
)
_LINE, _NAME, _HEADER = 76, 28, 10  # in letters


def _latex(words: str) -> str:
    r"""
    >>> print(_latex("A|B & C_D, 50%"))
    A\textbar{}B \& C\_D, 50\%
    """
    return re.sub("-(?=-)", "-{}", words.translate(_ESCAPES))


def _longtables(caption: str, lines: list[list[str]]) -> Iterator[str]:
    """As many as the columns need to fit a page, each with the rows' names."""
    header, *rows = lines
    wrapped = [textwrap.wrap(name, _HEADER, break_long_words=False) or [""] for name in header]
    names = min(_NAME, max(len(row[0]) for row in rows))
    parts, room = list[list[int]](), 0
    for position in range(1, len(header)):
        width = 2 + max(6, *map(len, wrapped[position]))
        if width > room:
            parts.append([])
            room = _LINE - names
        parts[-1].append(position)
        room -= width
    for number, part in enumerate(parts, start=1):
        stacks = (r"\\".join(map(_latex, wrapped[position])) for position in part)
        head = "".join(rf" & \shortstack[r]{{{stack}}}" for stack in stacks)
        head = f"\\toprule\n{head} \\\\\n\\midrule"
        first = "l" if names < _NAME else "p{13em}"
        yield f"\n{{\\small\\tabcolsep=4pt\\begin{{longtable}}{{{first}{'r' * len(part)}}}"
        which = f" ({number} of {len(parts)})" * (len(parts) > 1)
        yield rf"\caption{{{_latex(caption)}{which}}} \\"
        yield f"{head}\n\\endfirsthead\n{head}\n\\endhead"
        yield from (" & ".join(_latex(row[n]) for n in (0, *part)) + r" \\" for row in rows)
        yield "\\bottomrule\n\\end{longtable}}"


def write(figures: Figures, stream: BinaryIO) -> None:
    def lines() -> Iterator[str]:
        yield r"% To \input in a document that has \usepackage{booktabs,longtable}."
        if figures.job.description:
            yield _latex(figures.job.description)
        for panel in figures.panels():
            caption = " \u2014 ".join(filter(None, [figures.job.title, panel.heading]))
            yield from _longtables(caption, list(grid_lines(figures, panel)))
        yield "\n{\\footnotesize"
        for heading, sentences in figures.notes.sections().items():
            yield f"\\noindent {heading}:\n\\begin{{itemize}}"
            yield from (rf"\item {_latex(sentence)}" for sentence in sentences)
            yield r"\end{itemize}"
        yield rf"\noindent {_latex(figures.notes.byline)}\par}}"

    write_lines(lines(), stream)
