"""Expressions as text and as LaTeX. sympy's own printers refuse numbers of over 4,300 digits."""

from collections.abc import Mapping

from flint import fmpz
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from mathhammer.formulas.expressions import Expression

_UNDERSCORE = r"\_"


class _Text(StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, number: Expression) -> str:
        return f"{fmpz(number.p)}" if number.q == 1 else f"{fmpz(number.p)}/{fmpz(number.q)}"

    _print_Integer = _print_Rational


class _Latex(LatexPrinter):  # type: ignore[misc]
    def _print_Rational(self, number: Expression) -> str:
        if number.q == 1:
            return str(fmpz(number.p))
        return rf"{'- ' * (number.p < 0)}\frac{{{fmpz(abs(number.p))}}}{{{fmpz(number.q)}}}"

    def _print_Symbol(self, symbol: Expression, style: str = "plain") -> str:
        """A name of several words is set as words, and not with all but the first as subscripts."""
        *words, last = symbol.name.split("_")
        numbered = bool(words) and last.isdigit()
        words += [] if numbered else [last]
        if len(words[0]) < 2 or (written := super()._print_Symbol(symbol)).startswith("\\"):
            return str(super()._print_Symbol(symbol, style))
        if not all(word.isalpha() for word in words):
            return str(written)
        return rf"\mathrm{{{_UNDERSCORE.join(words)}}}" + f"_{{{last}}}" * numbered


def text(expression: Expression) -> str:
    return str(_Text().doprint(expression))


def latex(expression: Expression) -> str:
    return str(_Latex({"mul_symbol": r"\,"}).doprint(expression))


def aligned(equations: Mapping[str, Expression]) -> str:
    def left(name: str) -> str:
        return rf"\text{{{name}}}" if name.isalpha() else name

    lines = " \\\\\n".join(f"{left(name)} &= {latex(e)}" for name, e in equations.items())
    return f"\\begin{{aligned}}\n{lines}\n\\end{{aligned}}"
