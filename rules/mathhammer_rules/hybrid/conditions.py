"""The conditions that several of this game's rules ask."""

from mathhammer.effects.aspects import Effects, when
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.terms import Tag

VEHICLE = c.target_is("Vehicle")
UNBRACED = c.all_of(c.RANGED, c.any_of(c.MOVED, c.flag("cruising")), ~c.has(Tag.RELENTLESS))
ON_A_WEAPON = c.on_a_model_only_if(c.NEVER)
"""Met only where a weapon lists the rule, and not its attacker."""


def on_a_unit(*effects: Effects) -> Effects:
    """Only where the attacker lists the rule, and not one of its weapons."""
    return when(c.only_on_a_model(~c.NEVER), *effects)
