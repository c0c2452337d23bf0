"""What one modern game does differently from another, beside its rules."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mathhammer_rules.modern.schema import Situation

NO_LIMIT = 1_000_000


class Style(NamedTuple):
    """No edition departs from the defaults. A house rule or a misreading may, with `RESTYLE`."""

    no_situation: Situation
    """The game's situation with none of its keys given."""
    pools: bool
    """Whether attacks are rolled in pools, with sorted saves, and hazards harm the whole unit."""
    worst_skill: int
    best_save_modifier: int
    halves_last: bool
    """Whether Damage is halved after it is added to, and not before."""
    zero_damage_is_final: bool
    hazard_fails_up_to: int
    blast_adds_dice: bool
    """Whether the attacks for each five models are on top of the Attacks, and not part of them."""
    leaders_split_off: bool
    """Whether a leader or a bodyguard that is left alone goes back to its own starting strength."""

    wound_chart: Callable[[int, int], int | None] | None = None
    """In place of the usual chart: the roll needed by Strength and Toughness, if one will do."""
    modifier_cap: int = 1
    modified_criticals: bool = False
    rerolls_see: Literal["the rules", "modified 1s", "natural failures"] = "the rules"
    critical_extra_hits: bool = False
    critical_automatic_wounds: bool = False
    devastating_waits: bool = True
    cover_aids_any_save: bool = False
    obscured_changes: Literal["skill", "hit roll", "save"] = "skill"
    feel_no_pain: Literal["each point", "each attack", "each wound left"] = "each point"
