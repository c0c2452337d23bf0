"""A comparison as a chart."""

from typing import TYPE_CHECKING

from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.checking.comparison import Comparison, Row
from mathhammer.checking.evidence import Kind

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_VISIBLE = 1e-4


def plot(comparison: Comparison, ax: "Axes | None") -> "Axes":
    ax = style.axes(ax)
    rows = comparison.rows or [Row(k, float(p), 0, False) for k, p in comparison.exact.items()]
    rows = [row for row in rows if row.stands_out or max(row.exact, row.given) >= _VISIBLE] or rows
    outcomes, chances = [row.outcome for row in rows], [row.exact for row in rows]
    ax.bar(outcomes, chances, color=style.SKY, label="exact")
    if comparison.rows:
        for differs, label in ((False, "given"), (True, "given, differs")):
            if points := [(row.outcome, row.given) for row in rows if row.stands_out is differs]:
                colour, marker = (style.VERMILION, "X") if differs else (style.INK, "o")
                x, y = zip(*points, strict=True)
                ax.scatter(x, y, color=colour, marker=marker, label=label, zorder=3)
    elif comparison.given_mean is not None:
        ax.axvline(float(comparison.exact.mean()), color=style.BLUE, label="exact mean")
        ax.axvline(comparison.given_mean, color=style.VERMILION, ls="--", label="given mean")
    ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    name = style.heading(comparison.measure)
    chance = "Chance" if comparison.kind is Kind.EXACTLY else f"Chance of {comparison.kind}"
    finding = "agrees with" if comparison.passed else "differs from"
    style.dress(ax, x=name, y=chance, title=f"{name}: {finding} the exact answer", percent="y")
    ax.legend(frameon=False)
    return legible(ax)
