"""A firer whose death ends its shots. Each of its Wounds is a single use, spent when it is lost."""

from fractions import Fraction
from typing import NamedTuple

from mathhammer.effects.clauses import Use
from mathhammer.effects.steps import Branches, Node, Spent, Step, subsets
from mathhammer.probability.weights import certain, gathered


class Mortality(NamedTuple):
    wounds: int
    hurt: Fraction  # the chance that an overheat costs a Wound

    @property
    def uses(self) -> Spent:
        return frozenset(Use("firer", wound) for wound in range(self.wounds))

    def overheat(self) -> Step:
        def branches(spent: Spent) -> Branches:
            one_more = self.uses & (spent | {Use("firer", len(spent))})
            hurt, total = self.hurt.as_integer_ratio()
            return gathered([(((), one_more), hurt), (((), spent), total - hurt)])

        return Step("overheat", {spent: branches(spent) for spent in subsets(self.uses)}, self.uses)

    def while_alive(self, shot: Node) -> Step:
        uses = self.uses
        return Step(
            "firer", {s: certain((() if s == uses else (shot,), s)) for s in subsets(uses)}, uses
        )
