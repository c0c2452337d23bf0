"""A source file as definitions, and the places in them that a test may or may not reach."""

import ast
import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


@cache
def package_of(path: str) -> str:
    return "/".join(Path(path).parent.parts[:3])


class Definition(NamedTuple):
    """A function, or any other statement of a module or a class."""

    key: str
    """Its package and a digest of its text, so that it outlasts changes around it."""
    path: str
    start: int
    end: int
    defines: frozenset[str]
    mentions: frozenset[str]

    @property
    def name(self) -> str:
        return " ".join([package_of(self.path), *sorted(self.defines)])


Place = tuple[str, int]
"""A definition's key, and where in its text a statement or a branch starts; 0 for all of it."""


class Source:
    def __init__(self, path: str) -> None:
        self.path = path
        self.module = ".".join(Path(path).with_suffix("").parts[1:]).removesuffix(".__init__")
        self.text = Path(path).read_text(encoding="utf-8")
        self.lines = self.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.tree = ast.parse(self.text)
        self._nodes = {self._definition(*found): found[0] for found in _statements(self.tree)}
        self.definitions = list(self._nodes)

    def offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + column

    def span(self, node: ast.stmt | ast.expr) -> tuple[int, int]:
        def at(line: int, bytes_in: int) -> int:
            return self.offset(line, len(self.lines[line - 1].encode()[:bytes_in].decode()))

        first = min([node, *getattr(node, "decorator_list", ())], key=lambda part: part.lineno)
        return at(first.lineno, node.col_offset), at(node.end_lineno or 0, node.end_col_offset or 0)

    def definition_at(self, offset: int) -> Definition:
        """For the head of a class, which is in no definition, the first of its body."""
        return next(found for found in self.definitions if offset < found.end)

    def place_of(self, start: int, end: int) -> Place | None:
        """The smallest place that holds this text, unless only the import runs it."""
        definition = self.definition_at(start)
        spans = (self.span(node) for node in _branches(self._nodes[definition]))
        around = [first for first, last in spans if first <= start and end <= last]
        return (definition.key, max(around) - definition.start) if around else None

    def probed(self, number: Callable[[Place], int]) -> ast.Module:
        """The module, calling `_reach` with the `number` of each place that it comes to."""
        tree = ast.parse(self.text)
        for definition, (top, _) in zip(self.definitions, _statements(tree), strict=True):
            numbers = {
                node: number((definition.key, self.span(node)[0] - definition.start))
                for node in _branches(top)
            }
            if numbers:
                _Prober(numbers).visit(top)
        return tree

    def _definition(self, node: ast.stmt, owner: str | None) -> Definition:
        start, end = self.span(node)
        defines, mentions = {owner, getattr(node, "name", None)}, set()
        is_function = isinstance(node, ast.FunctionDef)
        for part in ast.walk(node):
            if isinstance(part, ast.Attribute):
                mentions.add(part.attr)
            elif isinstance(part, ast.Name):
                is_defined = isinstance(part.ctx, ast.Store) and not is_function
                defines.add(part.id) if is_defined else mentions.add(part.id)
        key = f"{package_of(self.path)}:{digest(self.text[start:end])}"
        names = frozenset(filter(None, defines))
        return Definition(key, self.path, start, end, names, frozenset(mentions))


source_at = cache(Source)


def _statements(owner: ast.Module | ast.ClassDef) -> Iterator[tuple[ast.stmt, str | None]]:
    for node in owner.body:
        if isinstance(node, ast.ClassDef):
            yield from _statements(node)
        else:
            yield node, getattr(owner, "name", None)


def _branches(top: ast.stmt) -> Iterator[ast.stmt | ast.expr]:
    """The statements within `top`, and the expressions that their statement may not evaluate."""
    for node in ast.walk(top):
        match node:
            case ast.Expr(value=ast.Constant()):
                pass  # a docstring must stay first
            case ast.stmt() if node is not top:
                yield node
            case ast.BoolOp():
                yield from node.values[1:]
            case ast.IfExp():
                yield from (node.body, node.orelse)
            case ast.Lambda():
                yield node.body
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                yield node.elt
            case ast.DictComp():
                yield node.value


class _Prober(ast.NodeTransformer):
    def __init__(self, numbers: dict[ast.stmt | ast.expr, int]) -> None:
        self.numbers = numbers

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node, ast.stmt | ast.expr) or node not in self.numbers:
            return node
        call = ast.Call(ast.Name("_reach", ast.Load()), [ast.Constant(self.numbers[node])], [])
        for new in ast.walk(call):
            ast.copy_location(new, node)
        if isinstance(node, ast.stmt):
            return [ast.copy_location(ast.Expr(call), node), node]
        return ast.copy_location(ast.BoolOp(ast.Or(), [call, node]), node)
