"""A stage as it is played from some of the target's positions."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product

from mathhammer.effects.steps import NO_USES, Plan, Spent, Stage, Volley, subsets
from mathhammer.engine import own_uses
from mathhammer.engine.chain import Chain, Position
from mathhammer.engine.graph import Graph
from mathhammer.engine.schedule import landing_uses, most_tokens, tokens_of


class Case:
    """The volleys of one view, with their graphs, and the positions that have this view."""

    def __init__(self, volleys: Sequence[Volley], renews: Spent) -> None:
        self.pairs = [(volley, Graph(volley.root)) for volley in volleys]
        self.in_chain = landing_uses(self.pairs)
        self.renews = renews
        self.starts: list[Position] = []
        if self.in_chain and any(volley.own & self.in_chain for volley in volleys):
            pairs = [own_uses.forgetting(volley, graph) for volley, graph in self.pairs]
            self.in_chain = landing_uses(pairs)
            lone = own_uses.lone_uses([volley for volley, _ in pairs]) & self.in_chain
            self.pairs = [(volley._replace(own=volley.own - lone), g) for volley, g in pairs]
            self.renews |= lone

    def shape(self) -> Hashable:
        volleys = ((graph.shape(), volley.copies, volley.own) for volley, graph in self.pairs)
        return self.renews, tuple(volleys)

    def chain(self, plan: Plan, measure: str | None) -> Chain:
        starts = [(state, spent & self.in_chain) for state, spent in self.starts]
        return Chain(starts, tokens_of(self.pairs, self.in_chain), plan.remaining, measure)

    def lasting(self) -> Spent:
        """The uses that its steps may leave spent."""
        return NO_USES.union(*(g.uses - self.renews - volley.own for volley, g in self.pairs))

    def ends(self, chain: Chain) -> Iterator[Position]:
        """The positions in which it may end, and perhaps some more."""
        elsewhere = {spent - self.in_chain for _, spent in self.starts}
        own = NO_USES.union(*(volley.own for volley, _ in self.pairs))
        # A mark takes a step of the chain too, so with uses in it no number of steps is sure.
        reached = range(len(chain.left)) if self.in_chain else chain.within(most_tokens(self.pairs))
        for number, other, more in product(reached, elsewhere, subsets(self.lasting())):
            state, spent = chain.positions[number]
            yield state, (spent | other | more) - self.renews - own


def cases(stage: Stage, positions: Iterable[Position]) -> list[Case]:
    """The positions grouped by what the stage does from them. Views may differ and not matter."""
    by_view: dict[Hashable, list[Position]] = {}
    for position in positions:
        by_view.setdefault(stage.view(position[0]), []).append(position)
    by_shape: dict[Hashable, Case] = {}
    for view, starts in by_view.items():
        case = Case(stage.volleys(view), stage.renews)
        by_shape.setdefault(case.shape() if len(by_view) > 1 else None, case).starts += starts
    return list(by_shape.values())
