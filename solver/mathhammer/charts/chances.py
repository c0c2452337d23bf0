"""The chart of a distribution. Several on one axes share it without hiding each other."""

from collections.abc import Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.errors import InputError, unknown
from mathhammer.text import name_key, word

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KINDS = {
    "exactly": "Chance of exactly this",
    "at least": "Chance of at least this",
    "at most": "Chance of at most this",
}
_OURS = "mathhammer-series"
_TAIL = 0.0005  # what rounds to 0.0%
_MOST_MARKERS = 30
_MOST_BARS = 150
_BARS_WIDTH = 0.8
_NARROWEST = 1.5  # below which one bar would fill the chart


def draw(
    chances: Mapping[int, float],
    kind: str,
    ax: "Axes | None",
    measure: str | None,
    label: str | None,
    looks: Mapping[str, Any],
) -> "Axes":
    """`chances` are in rising order of outcome. `looks` go to matplotlib's `bar` or `plot`."""
    from matplotlib.ticker import MaxNLocator

    kind = _known_kind(kind)
    ax = style.axes(ax, current=True)
    series = len(_our_bars(ax)) + sum(line.get_gid() == _OURS for line in ax.lines)
    heights = _heights(chances, kind)
    named = {} if label is None else {"label": style.literal(label)}
    if kind == "exactly" and max(heights) - min(heights) <= _MOST_BARS:
        _bars(ax, heights, series, {**named, **looks})
    else:
        _line(ax, heights, series, kind, {**named, **looks})
    x, y = style.heading(measure or "outcome"), _KINDS[kind]
    if series:
        x = _shared(ax.get_xlabel(), style.literal(x), "Outcome")
        y = _shared(ax.get_ylabel(), y, "Chance")
    style.dress(ax, x=x, y=y, percent="y")
    ax.relim()
    ax.autoscale()
    low, high = ax.get_xlim()
    if high - low < _NARROWEST:
        ax.set_xlim(low - 1, high + 1)
    ticks = 16 if max(-low, high) < 100 else 8
    ax.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.set_ylim(0, None if kind == "exactly" else 1.03)
    if label is not None:
        ax.legend(frameon=False)
    return legible(ax)


def _known_kind(kind: object) -> str:
    for known in _KINDS:
        if name_key(word(kind)) == name_key(known):
            return known
    raise InputError(unknown("kind", kind, _KINDS), place=("kind",))


def _shared(label: str, ours: str, neutral: str) -> str:
    """An axis keeps its label only while that is true of every series."""
    return "" if label == ours else neutral


def _heights(chances: Mapping[int, float], kind: str) -> dict[int, float]:
    """A short range has a point for every whole number, and a long one loses its far tails."""
    outcomes = list(chances)
    if outcomes[-1] - outcomes[0] <= _MOST_BARS and kind != "exactly":
        outcomes = list(range(outcomes[0], outcomes[-1] + 1))
    exactly = [chances.get(outcome, 0.0) for outcome in outcomes]
    at_most = list(accumulate(exactly))
    at_least = list(accumulate(reversed(exactly)))[::-1]
    heights = {"exactly": exactly, "at least": at_least, "at most": at_most}[kind]
    short = outcomes[-1] - outcomes[0] <= _MOST_MARKERS // 2
    return {
        outcome: height
        for outcome, height, below, above in zip(outcomes, heights, at_most, at_least, strict=True)
        if short or min(below, above) >= _TAIL
    }


def _our_bars(ax: "Axes") -> list[Any]:
    return [bars for bars in ax.containers if len(bars) and bars[0].get_gid() == _OURS]


def _bars(ax: "Axes", heights: Mapping[int, float], series: int, looks: Mapping[str, Any]) -> None:
    defaults: dict[str, Any] = {"color": style.colour(series), "width": _BARS_WIDTH, "gid": _OURS}
    ax.bar(list(heights), list(heights.values()), **defaults | dict(looks))
    together = _our_bars(ax)
    if len(together) > 1:
        width = _BARS_WIDTH / len(together)
        for place, bars in enumerate(together):
            for bar in bars:
                outcome = round(bar.get_x() + bar.get_width() / 2)
                bar.set(x=outcome - _BARS_WIDTH / 2 + place * width, width=width)


def _line(
    ax: "Axes", heights: Mapping[int, float], series: int, kind: str, looks: Mapping[str, Any]
) -> None:
    from matplotlib.cbook import normalize_kwargs
    from matplotlib.lines import Line2D

    defaults: dict[str, Any] = {
        "color": style.colour(series),
        "marker": style.marker(series),
        "markersize": 5,
        "markevery": len(heights) // _MOST_MARKERS + 1,
        "gid": _OURS,
    }
    gaps = max(heights) - min(heights) >= len(heights)
    if gaps and kind == "exactly":  # a line would promise the outcomes between
        defaults |= {"linestyle": "none", "markevery": 1, "markersize": 3}
    elif gaps:
        defaults["drawstyle"] = "steps-pre" if kind == "at least" else "steps-post"
    ax.plot(
        list(heights), list(heights.values()), **defaults | normalize_kwargs(dict(looks), Line2D)
    )
