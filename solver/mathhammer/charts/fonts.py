"""Fonts for names that matplotlib's own font cannot spell, such as Japanese ones."""

from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from matplotlib.artist import Artist

Chart = TypeVar("Chart", bound="Artist")

_BOXES = "Last Resort"  # a font that has a box for every character


def legible(chart: Chart) -> Chart:
    """Has each text of a figure or axes fall back on installed fonts that have its characters."""
    from matplotlib.font_manager import findfont
    from matplotlib.text import Text

    for text in chart.findobj(Text):
        if not (words := text.get_text()).isascii():
            own = findfont(text.get_fontproperties())
            found = (_family_with(c) for c in words if c.isprintable() and not _has(own, c))
            if others := [f for f in dict.fromkeys(found) if f and f not in text.get_fontfamily()]:
                # Such a font often has no bold, and matplotlib would warn of that.
                text.set(fontfamily=[*text.get_fontfamily(), *others], fontweight="normal")
    return chart


@cache
def _family_with(character: str) -> str | None:
    from matplotlib.font_manager import fontManager

    upright = (f for f in fontManager.ttflist if f.style == "normal" and _BOXES not in f.name)
    fonts = sorted(upright, key=lambda font: ("Sans" not in font.name, font.name))
    return next((font.name for font in fonts if _has(font.fname, character)), None)


def _has(path: str, character: str) -> bool:
    from matplotlib.font_manager import get_font

    try:
        return bool(get_font(path).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # it has been removed since matplotlib listed it
        return False
