"""The look that all charts share. It is set on each axes, and never in matplotlib's settings.

Series differ in marker as well as in colour, and the colours are Okabe and Ito's, which
colour-blind readers can tell apart.
"""

from io import BytesIO
from typing import TYPE_CHECKING

from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, printable, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, BLACK, YELLOW = "#CC79A7", "#56B4E9", "#000000", "#F0E442"
COLOURS = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, BLACK, YELLOW)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
INK, GREY, FAINT = "#222222", "#767676", "#E4E4E4"
HEAT_MAP = "cividis"
"""A colour map that rises evenly in lightness, with or without colour vision."""

SIZE = (6.4, 3.6)
_LONGEST_LABEL = 70


def colour(series: int) -> str:
    return COLOURS[series % len(COLOURS)]


def marker(series: int) -> str:
    return MARKERS[series % len(MARKERS)]


def axes(ax: "Axes | None", size: tuple[float, float] = SIZE, *, current: bool = False) -> "Axes":
    """`ax`, or else a new pyplot figure's. With `current`, an open figure's axes comes first."""
    from matplotlib.axes import Axes

    if ax is not None:
        if not isinstance(ax, Axes):
            raise InputError(f"should be one matplotlib Axes, not {quoted(ax)}", place=("ax",))
        return ax
    from matplotlib import pyplot

    if current and pyplot.get_fignums():
        return pyplot.gca()
    return pyplot.figure(figsize=size, layout="constrained").add_subplot()


def detached_axes(size: tuple[float, float] = SIZE) -> "Axes":
    """Axes that pyplot does not know, so that no window or notebook shows them."""
    from matplotlib.figure import Figure

    return Figure(figsize=size, layout="constrained").add_subplot()


def png(figure: "Figure", dpi: int = 110) -> bytes:
    image = BytesIO()
    legible(figure).savefig(image, format="png", dpi=dpi, metadata={"Software": None})
    return image.getvalue()


def dress(
    ax: "Axes", *, x: str = "", y: str = "", title: str = "", percent: str = "", grid: str = "y"
) -> None:
    """Labels the axes. `percent` and `grid` name an axis (`x`, `y`), both (`xy`) or none."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.set_axisbelow(True)
    for name, axis, label in (("x", ax.xaxis, x), ("y", ax.yaxis, y)):
        if label:
            axis.set_label_text(literal(label))
        if name in percent:
            axis.set_major_formatter(lambda share, _: f"{round(100 * share, 9):g}%")
        if name in grid:
            axis.grid(True, color=FAINT)
    if title:
        ax.set_title(literal(title), fontsize="medium", fontweight="bold")


def literal(text: object) -> str:
    r"""A user's text, of which matplotlib will read none as mathematics or leave out of a legend.

    >>> print(literal("$5 or $6"))
    \$5 or \$6
    """
    shown = printable(str(text))
    if len(shown) > _LONGEST_LABEL:
        shown = f"{shown[: _LONGEST_LABEL - 3]}..."
    return " " * shown.startswith("_") + shown.replace("$", r"\$")


def heading(name: str) -> str:
    """An identifier as an axis or a table shows it.

    >>> heading("models_slain")
    'Models slain'
    """
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]
