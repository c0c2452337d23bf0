"""The conditions that several of this game's rules ask."""

from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.terms import Tag

VEHICLE = c.target_is("Vehicle")
UNBRACED = c.all_of(c.RANGED, c.any_of(c.MOVED, c.flag("cruising")), ~c.has(Tag.RELENTLESS))
