"""Choosing how each case of a stage will be worked out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mathhammer.effects.steps import Plan, Stage
from mathhammer.engine.case import Case, cases
from mathhammer.engine.chain import Chain, Position
from mathhammer.engine.cost import Cost, choose_guessing
from mathhammer.engine.direct import Direct, if_direct
from mathhammer.engine.guessing import Guessing
from mathhammer.engine.odds import pooled
from mathhammer.engine.outlook import Size
from mathhammer.engine.schedule import Salvo, last_wait_to_tell, schedule


class Chained(NamedTuple):
    """The shortcuts that are chosen for a case that needs its chain, and what it will then cost."""

    case: Case
    chain: Chain
    salvos: list[Salvo]
    guessing: Guessing | None
    cost: Cost

    def ends(self) -> Iterator[Position]:
        return self.case.ends(self.chain)


Method: TypeAlias = Chained | Direct


def methods(
    plan: Plan, stage: Stage, positions: Iterable[Position], size: Size, measure: str | None
) -> Iterator[Method]:
    """For each case. Unless a measure is counted, final positions are in none."""
    if measure is None:
        positions = [position for position in positions if plan.remaining(position[0])]
    for case in cases(stage, positions):
        if measure is None and (direct := if_direct(plan, case, size)):
            yield direct
        else:
            yield chained(plan, stage, case, case.chain(plan, measure), size)


def chained(plan: Plan, stage: Stage, case: Case, chain: Chain, size: Size) -> Chained:
    last_to_land = None
    if chain.measure is not None and stage is [s for s in plan.stages if isinstance(s, Stage)][-1]:
        last_to_land = last_wait_to_tell(case.pairs, chain)
    salvos = schedule(case.pairs, chain, case.in_chain, last_to_land)
    done_with = case.renews - case.in_chain
    for salvo in reversed(salvos):
        salvo.slots, salvo.done_with = pooled(salvo, chain, chain.measure), done_with
        done_with = done_with and done_with - salvo.uses
    return Chained(case, chain, salvos, *choose_guessing(salvos, chain, size))
