"""Which cells of a table are alike; `mathhammer.effects.sharing` says what the keys promise."""

from mathhammer.effects.game import Game
from mathhammer_rules.modern.battle import Battle
from mathhammer_rules.modern.plan import pools, turns
from mathhammer_rules.modern.sharing.matching import Matcher


def sharing(game: Game[Battle]) -> Matcher | None:
    """None for a derived game with a plan of its own, of which the keys know nothing."""
    return Matcher(game) if game.plan in (turns.plan, pools.plan) else None
