"""Firing a salvo whose dice must be taken in order: the fold remembers the target's state."""

from collections.abc import Iterable

from mathhammer.effects.steps import Spent
from mathhammer.engine.backlog import Entries, Entry
from mathhammer.engine.chain import Chain
from mathhammer.engine.firing import Counts, Firing
from mathhammer.engine.fold import Spread, common_denominator
from mathhammer.engine.schedule import Salvo
from mathhammer.engine.vector import Row, add

_Parts = dict[tuple[Spent, Counts], Row]


class OneByOne(Firing):
    """The salvo is folded from each entry of the ledger, or from each state if those are fewer."""

    def __init__(self, salvo: Salvo, chain: Chain, in_chain: Spent, measure: str | None) -> None:
        super().__init__(salvo, chain, in_chain, measure)
        self._folded: dict[tuple[Spent, int], Spread] = {}
        self._from_state: dict[tuple[Spent, int], _Parts] = {}
        self._from_entry: dict[Entry, _Parts] = {}

    def prepare(self, entries: Entries, denominator: int) -> int:
        states = {(entry.spent, n) for entry, weights in entries for n in weights}
        if len(entries) < len(states - self._folded.keys()):
            spreads = {entry: self._spread(entry.spent, row) for entry, row in entries}
            common = common_denominator(spreads.values())
            self._from_entry = {entry: self._split(s, common) for entry, s in spreads.items()}
        else:
            for spent, number in states - self._folded.keys():
                self._folded[spent, number] = self._spread(spent, {number: 1})
            common = common_denominator(self._folded[state] for state in states)
            self._from_state = {s: self._split(self._folded[s], common) for s in states}
            self._from_entry = {}
        self.takes_bundles = self._measure is None and not self._from_entry
        return denominator * common

    def _parts(self, entry: Entry, weights: Row) -> Iterable[tuple[Spent, Counts, Row]]:
        if self._from_entry:
            parts = self._from_entry.pop(entry)
        else:
            parts = {}
            for number, weight in weights.items():
                for key, row in self._from_state[entry.spent, number].items():
                    add(parts.setdefault(key, {}), row, weight)
        return ((spent, counts, part) for (spent, counts), part in parts.items())

    def _spread(self, spent: Spent, weights: Row) -> Spread:
        start: Spread = {}
        for number, weight in weights.items():
            state, landed = self._chain.positions[number]
            start[spent | landed, state] = self._as_series(weight, 1)
        return self._fold(start)

    def _split(self, spread: Spread, common: int) -> _Parts:
        kept = self._in_chain - self.salvo.carried
        parts: _Parts = {}
        for (after, state), series in spread.items():
            number = self._chain.number(state, after & kept)
            if number != self._chain.sink:
                for counts, weight in self._terms(series, common // series.denominator).items():
                    add(
                        parts.setdefault((after - kept - self.salvo.done_with, counts), {}),
                        {number: weight},
                    )
        return parts
