"""Firing a salvo whose dice may be taken in any order: it is folded first, and then it lands."""

from collections.abc import Iterator

from mathhammer.effects.steps import NO_USES, Spent
from mathhammer.engine.backlog import Entries, Entry
from mathhammer.engine.chain import Chain
from mathhammer.engine.firing import Counts, Firing
from mathhammer.engine.fold import Spread, common_denominator, merged
from mathhammer.engine.landing import Landing
from mathhammer.engine.pools import Pools
from mathhammer.engine.schedule import Salvo
from mathhammer.engine.vector import Row, Transition

_NO_STEP = Transition([], 1)
_Landings = dict[Spent, tuple[list[tuple[Spent, Counts]], Landing]]
"""By the chain's uses afterwards: each polynomial's other uses and later slots, and them all."""


class AllAtOnce(Firing):
    """The first slot's tokens find one vector, and land by a polynomial for each count of the rest.

    Uses that both steps and waiting tokens look at are *lifted* out of the chain's states for the
    fold, and are put back before anything lands.
    """

    def __init__(self, salvo: Salvo, chain: Chain, in_chain: Spent, measure: str | None) -> None:
        super().__init__(salvo, chain, in_chain, measure)
        self.takes_bundles = measure is None
        self._lifted = in_chain and salvo.uses & in_chain - salvo.carried
        self._step: Transition | Pools = _NO_STEP
        if salvo.slots and not salvo.slots[0].waits and not salvo.carried:
            pools = self._pools[0]
            self._step = pools[0] if len(pools) == 1 else Pools(pools, chain)
            self._landed = 1
        self._folded: dict[Spent, Spread] = {}
        self._landings: dict[Spent, _Landings] = {}
        self._bits = 0

    def prepare(self, entries: Entries, denominator: int) -> int:
        spreads = {
            entry.spent | lifted: self._spread(entry.spent | lifted)
            for entry, weights in entries
            for lifted in self._by_lifted(weights)
        }
        common = common_denominator(spreads.values())
        self._landings = {spent: self._split(spread, common) for spent, spread in spreads.items()}
        denominator *= common
        self._bits = denominator.bit_length()
        return denominator

    def _parts(self, entry: Entry, weights: Row) -> Iterator[tuple[Spent, Counts, Row]]:
        # A bundle is longer than any one weight can be.
        plain = self.takes_bundles and max(weights.values()).bit_length() <= self._bits
        for lifted, some in self._by_lifted(weights).items():
            for put_back, (keys, landing) in self._landings[entry.spent | lifted].items():
                start = some if put_back == lifted else self._spending(some, put_back)
                parts = landing.apply(start, self._bits if plain else None)
                for (spent, counts), part in zip(keys, parts, strict=True):
                    yield spent, counts, part

    def _by_lifted(self, weights: Row) -> dict[Spent, Row]:
        if not self._lifted:
            return {NO_USES: weights}
        parts: dict[Spent, Row] = {}
        for number, weight in weights.items():
            parts.setdefault(self._chain.positions[number][1] & self._lifted, {})[number] = weight
        return parts

    def _spending(self, weights: Row, uses: Spent) -> Row:
        positions, number = self._chain.positions, self._chain.number
        return {number(positions[n][0], positions[n][1] | uses): w for n, w in weights.items()}

    def _spread(self, spent: Spent) -> Spread:
        if spent not in self._folded:
            spread = self._fold({(spent, None): self._ring.one})
            if self.salvo.done_with:
                parts = spread.items()
                spread = merged(((s - self.salvo.done_with, None), part) for (s, _), part in parts)
            self._folded[spent] = spread
        return self._folded[spent]

    def _split(self, spread: Spread, common: int) -> _Landings:
        """Over a common denominator, a polynomial in the first slot for each count of the rest."""
        first, grouped = self._landed, dict[Spent, dict[tuple[Spent, Counts], Row]]()
        for (after, _), series in spread.items():
            polynomials = grouped.setdefault(after & self._lifted, {})
            spent, scale = after - self._lifted, common // series.denominator
            for counts, weight in self._terms(series, scale).items():
                polynomials.setdefault((spent, counts[first:]), {})[first and counts[0]] = weight
        return {
            lifted: (list(polynomials), Landing(list(polynomials.values()), self._step))
            for lifted, polynomials in grouped.items()
            if polynomials
        }
