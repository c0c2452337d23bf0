"""The game played as players would, a die at a time. It shares only the effects with `plan`."""

from mathhammer.effects.game import Solver
from mathhammer_rules.modern.playthrough.hazards import attacker_losses
from mathhammer_rules.modern.playthrough.units import measured, outcomes

PLAYTHROUGH = Solver(outcomes, measured, attacker_losses)
