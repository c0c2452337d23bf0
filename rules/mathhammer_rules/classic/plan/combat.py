"""A unit's melee attack in the parts that a fight needs, since the foe strikes between them."""

from collections.abc import Hashable

from mathhammer.effects.steps import Change, Plan
from mathhammer.probability.weights import Weights, mapped
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.plan.state import Squad, State
from mathhammer_rules.classic.plan.turn import Turn


def _turn(battle: Battle) -> tuple[Squad, Turn]:
    squad = Squad(battle.groups, battle.style)
    return squad, Turn(battle, battle.units[0], squad)


def shared_rolls(battle: Battle) -> Weights[frozenset[tuple[Hashable, int]]]:
    """The dice that are rolled once for the whole unit, as a state's `rolled`."""
    squad, turn = _turn(battle)
    return mapped(turn.shared_rolls(squad.start), lambda state: state.rolled)


def blows(battle: Battle) -> Plan:
    """The attacks alone, from a state that has the shared rolls, and with no tests at the end."""
    squad, turn = _turn(battle)
    stages = [stage for stage in turn.stages() if stage != Change(turn.shared_rolls)]
    return squad.plan(stages)


def dread(battle: Battle, state: State) -> Plan:
    """The wounds from a test that the blows have forced, which come after them all."""
    squad, turn = _turn(battle)
    test = nerve.wounding_test(battle)
    return Plan(
        state, [turn.wounds_by_margin(test)] if test else [], squad.remaining, squad.outcome
    )
