"""The faults that can be planted: cosmic-ray's near misses, and two of the rule packs' own."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.plugins import get_operator

from mutation.source import Definition, Place, Source, digest, source_at

# Slips that a person might make. cosmic-ray's wilder ones, such as `+` to `>>`, fail so loudly
# that they would flatter the figure.
_BINARY = "Add_Sub Sub_Add Mul_Add Div_Mul FloorDiv_Mul Mod_FloorDiv Pow_Mul"
_COMPARISON = "Lt_LtE LtE_Lt Gt_GtE GtE_Gt Eq_NotEq NotEq_Eq Is_IsNot IsNot_Is"
_OPERATORS = {
    name: get_operator(f"core/{name}")()
    for name in (
        *(f"ReplaceBinaryOperator_{change}" for change in _BINARY.split()),
        *(f"ReplaceComparisonOperator_{change}" for change in _COMPARISON.split()),
        *(f"ReplaceUnaryOperator_Delete_{sign}" for sign in ("USub", "Invert", "Not")),
        *("ReplaceTrueWithFalse", "ReplaceFalseWithTrue", "ReplaceAndWithOr", "ReplaceOrWithAnd"),
        *("ReplaceBreakWithContinue", "ReplaceContinueWithBreak", "ZeroIterationForLoop"),
        *("AddNot", "NumberReplacer"),
    )
}


class Fault(NamedTuple):
    """The text of a file from `start` to `end`, replaced by `new`."""

    path: str
    start: int
    end: int
    new: str

    @property
    def source(self) -> Source:
        return source_at(self.path)

    @property
    def definition(self) -> Definition:
        return self.source.definition_at(self.start)

    @property
    def place(self) -> Place | None:
        return self.source.place_of(self.start, self.end)

    @property
    def old(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def key(self) -> str:
        """The same for as long as its definition's text is."""
        around = self.definition
        owner = sorted(around.defines)
        return digest(self.path, owner, around.key, self.start - around.start, self.old, self.new)

    def planted(self) -> str:
        """The whole file, with the fault in it."""
        return self.source.text[: self.start] + self.new + self.source.text[self.end :]


def faults_of(path: str) -> list[Fault]:
    source = source_at(path)
    return sorted([*_near_misses(source), *_dropped(source)])


def _near_misses(source: Source) -> Iterator[Fault]:
    for node in ast_nodes(get_ast(source.text)):
        if node.type not in ("name", "newline") and not _is_no_arithmetic(node):
            for operator in _OPERATORS.values():
                for index, (start, end) in enumerate(operator.mutation_positions(node)):
                    changed = operator.mutate(_copied(node), index).get_code()
                    span = source.offset(*start), source.offset(*end)
                    yield Fault(source.path, *span, _replacement(source, node, changed, *span))


def _is_no_arithmetic(node: Any) -> bool:
    """As in `def f(a, *, b)` or `{**a}`. Changed, it would not compile, and be falsely caught."""
    return bool(node.type == "operator" and node.parent.type in ("parameters", "dictorsetmaker"))


def _copied(node: Any) -> Any:
    """An operator changes a node or its children, and nothing deeper."""
    twin = copy(node)
    if hasattr(node, "children"):
        twin.children = [copy(child) for child in node.children]
    return twin


def _replacement(source: Source, node: Any, changed: str, start: int, end: int) -> str:
    """What stands between `start` and `end` once `node` reads as `changed`."""
    changed = changed.removeprefix(node.get_first_leaf().prefix).lstrip(" ")
    before = source.text[source.offset(*node.start_pos) : start].rstrip()
    after = source.text[end : source.offset(*node.end_pos)]
    new = changed.removeprefix(before).removesuffix(after.lstrip(" ")).strip(" ")
    return f"not ({new[4:]})" if re.match(r"not \w+ :=", new) else new  # or it would not compile


def _dropped(source: Source) -> Iterator[Fault]:
    """Each `when(condition, ...)` made unconditional, and each `a.HIT_MODIFIER(-1)` removed."""
    for call in ast.walk(source.tree):
        if isinstance(call, ast.Call):
            called = ast.unparse(call.func)
            if called == "when":
                yield Fault(source.path, *source.span(call), ast.unparse(ast.Tuple(call.args[1:])))
            elif re.fullmatch(r"a\.[A-Z_]+", called):
                yield Fault(source.path, *source.span(call), "()")
