"""A stage against models that are all alike, worked out in polynomials with no chain.

The target is then a polynomial too, with a term for each number of wounds lost. Where no point can
be wasted before the last, as on one model or with one point a token, the attack's own generating
function in points multiplies it. Otherwise tokens are counted, and `overkill` lands them.
"""

from collections.abc import Iterator, Mapping
from math import gcd
from typing import NamedTuple

from flint import fmpz_poly

from mathhammer import limits
from mathhammer.effects.steps import NO_USES, Land, Plan, TakesPoints
from mathhammer.engine import overkill
from mathhammer.engine.case import Case
from mathhammer.engine.chain import Position
from mathhammer.engine.cost import Cost
from mathhammer.engine.fold import each_as_power, multiplied
from mathhammer.engine.outlook import Size
from mathhammer.engine.schedule import Pair, most_tokens
from mathhammer.engine.vector import Weight
from mathhammer.engine.work import ONE, work_of_convolution
from mathhammer.probability.polynomials import Ring, Series
from mathhammer.probability.weights import Weights

_Points = tuple[int, ...]
"""The weight of each number of points, from 0 up."""

_ONE_POINT: _Points = (0, 1)
_SHARE_OF_LIMIT = 150  # past which the chain's ways are weighed, as they may have shorter numbers
_PER_VOLLEY, _PER_WOUND = 2_000, 30
_BITS_PER_TOKEN = 10  # of the dice that lead to one


class _Run(NamedTuple):
    """Volleys in a row, whose variable stands for one token that takes these points."""

    points: _Points
    volleys: list[Pair]


class Direct(NamedTuple):
    case: Case
    wounds: int  # of each model
    leaves: dict[Land, Series]
    runs: list[_Run]
    cost: Cost

    def ends(self) -> Iterator[Position]:
        return ((left, NO_USES) for left in range(max(self.case.starts)[0] + 1))

    def run(
        self, before: Mapping[Position, Weight], denominator: int
    ) -> tuple[dict[Position, Weight], int]:
        """The weights afterwards, and their denominator."""
        starts = {position[0]: before[position] for position in self.case.starts}
        most_left = max(starts)
        models = -(-most_left // self.wounds)
        full, ring = models * self.wounds, Ring(most_left)
        lost = fmpz_poly([starts.get(left, 0) for left in range(full, min(starts) - 1, -1)])
        shared = scale = 1
        for points, volleys in self.runs:
            factor, tokens = multiplied(each_as_power(volleys, ring, self.leaves.__getitem__), ring)
            if points == _ONE_POINT:
                lost = lost.mul_low(tokens.numerator, full)
            else:
                tokens = tokens.with_variable_over(sum(points))
                lost = overkill.landed(lost, tokens.numerator, points, self.wounds, models)
            shared, scale = shared * factor, scale * tokens.denominator
        if shared != 1:
            lost *= shared
        weights = {(full - n, NO_USES): weight for n, weight in enumerate(lost.coeffs()) if weight}
        if destroyed := sum(starts.values()) * scale - lost(1):
            weights[0, NO_USES] = destroyed
        return weights, denominator * scale


def if_direct(plan: Plan, case: Case, size: Size) -> Direct | None:
    """Unless a single use bears on the case, or the order of unlike tokens does."""
    if plan.wounds_each is None or case.in_chain:
        return None
    if any(spent or state != plan.remaining(state) for state, spent in case.starts):
        return None
    wounds, most_left = plan.wounds_each, max(case.starts)[0]
    leaves: dict[Land, Series] = {}
    runs: list[_Run] = []
    for volley, graph in case.pairs:
        kinds = set()
        for land in graph.landings:
            taken = land.token.points() if isinstance(land.token, TakesPoints) else None
            if taken is None:
                return None
            kind, leaves[land] = _factored(taken, wounds, is_last_model=most_left <= wounds)
            kinds.add(kind)
        if graph.uses or len(kinds) != 1:
            return None
        if not runs or runs[-1].points not in kinds:
            runs.append(_Run(kinds.pop(), []))
        runs[-1].volleys.append((volley, graph))
    if len(runs) > 1 and any(land.waits for land in leaves):
        return None
    cost = _cost(runs, leaves, wounds, most_left, size)
    is_small = cost.work <= limits.WORK // _SHARE_OF_LIMIT
    return Direct(case, wounds, leaves, runs, cost) if is_small else None


def _factored(taken: Weights[int], wounds: int, *, is_last_model: bool) -> tuple[_Points, Series]:
    """What a variable stands for, and the token as a polynomial in it."""
    points = [0] * (min(max(taken), wounds) + 1)
    for number, weight in taken.items():
        points[min(number, wounds)] += weight
    idle, whole = points[0], sum(points)
    if is_last_model or len(points) <= len(_ONE_POINT):
        return _ONE_POINT, Series(fmpz_poly(points), whole).reduced()
    divisor = gcd(*points[1:])
    kind = (0, *[weight // divisor for weight in points[1:]])
    return kind, Series(fmpz_poly([idle, whole - idle]), whole).reduced()


def _cost(
    runs: list[_Run], leaves: dict[Land, Series], wounds: int, most_left: int, size: Size
) -> Cost:
    bits, work, volleys = size.bits, 0.0, 0
    for points, pairs in runs:
        tokens, volleys = most_tokens(pairs), volleys + len(pairs)
        longest = max([leaves[x].denominator for _, graph in pairs for x in graph.landings])
        more = tokens * (longest.bit_length() + _BITS_PER_TOKEN)
        work += len(pairs) * work_of_convolution(most_left, bits + more)
        if points != _ONE_POINT:
            products = most_left * (wounds + min(tokens, most_left)) / 4
            work += products * ONE.times(bits, more) + _PER_WOUND * wounds**2
        bits += more
    planning = _PER_VOLLEY * volleys + _PER_WOUND * most_left
    dearest = runs[0].volleys[0][1] if runs else None
    return Cost(planning + int(work), planning, 0, Size(bits, None), dearest)
