"""The models under blast markers and templates, worked out from arcs. See docs/markers.md."""

from .clover import CIRCLE, apocalyptic_barrage
from .coverage import Counts, Coverage
from .formation import Formation
from .marker import blast
from .policies import POLICIES
from .scatter import HIT_FACES, Scatter
from .teardrop import HELLSTORM, TEMPLATE, template
from .volley import barrage

__all__ = [
    "CIRCLE",
    "HELLSTORM",
    "HIT_FACES",
    "POLICIES",
    "TEMPLATE",
    "Counts",
    "Coverage",
    "Formation",
    "Scatter",
    "apocalyptic_barrage",
    "barrage",
    "blast",
    "template",
]
