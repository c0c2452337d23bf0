"""Working out cells, with whatever earlier cells had in common with them.

A batch is taken a step at a time: all its keys, then all the scenarios that it needs, and so on.
That is far quicker than a cell at a time, since each step's code stays in the processor's cache.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any, TypeAlias, TypeVar

from mathhammer.collector import collector_paused
from mathhammer.effects.sharing import Keys, Likeness
from mathhammer.tables.answers import Answerer, Remarks, packed
from mathhammer.tables.halves import Landing, Pieces, Rolling, Shots
from mathhammer.tables.job import Job, Strip

K = TypeVar("K")
A = TypeVar("A")
B = TypeVar("B")

_At: TypeAlias = tuple[int, int, int]
"""A cell's row, column and variant."""

# Rough sizes in bytes. Past the budget all that was kept is dropped, so that memory stays flat.
_BUDGET, _BUDGET_OF_ALL, _LEAST_BUDGET = 200_000_000, 400_000_000, 50_000_000
_CELL, _ANSWER, _SIDE, _STATE = 40, 400, 9_000, 1_500


class Calculator:
    """Solves strips of one job. It is for one thread."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.peers = 1  # the calculators that share this machine's memory
        self._answerer = Answerer(job)
        self._forget()

    def _forget(self) -> None:
        self._sharing = self.job.sharing() if self._answerer.needs_only_outcomes else None
        self._held = 0
        self._attackers: dict[tuple[int, int], Any] = {}
        self._targets: dict[int, dict[tuple[int, int], Any]] = {}  # by band
        self._answers: dict[Hashable, str] = {}
        self._remarks: dict[Hashable, Remarks] = {}
        self._shots: dict[Hashable, Shots] = {}
        self._rollings: dict[Hashable, Rolling | None] = {None: None}
        self._landings: dict[tuple[Hashable, tuple[int, ...]], Landing | None] = {}

    def solve(self, strips: Sequence[Strip]) -> list[str]:
        if self._held > min(_BUDGET, max(_BUDGET_OF_ALL // self.peers, _LEAST_BUDGET)):
            self._forget()
        with collector_paused():
            self._summarise(strips)
            cells: list[Any] = []
            waiting = [cell for strip in strips for cell in self._look_up(strip, cells)]
            with suppress(Exception):  # as in `_each`
                self._share({at: keys for _, at, keys in waiting if keys})
        answers, remarks = self._answers.get, self._remarks.get
        for position, at, keys in waiting:
            if keys and (answer := answers(keys[0])) and (said := remarks(keys[1])):
                cells[position] = answer, said
            else:
                cells[position] = self._alone(at, keys)
        self._held += _CELL * len(cells)  # for what the game keeps
        rest = iter(cells)
        return [packed(list(islice(rest, self.job.cells_in(strip)))) for strip in strips]

    def _summarise(self, strips: Sequence[Strip]) -> None:
        """What the game needs to know of each new row and column, in each variant."""
        sharing, job = self._sharing, self.job
        if sharing is None:
            return
        variants = range(len(job.variants))
        rows = {(x.row, variant) for x in strips for variant in variants}
        rows = {x for x in rows if x not in self._attackers}
        specs = _each(lambda x: job.spec(x[0], None, x[1]), {x: x for x in rows})
        self._attackers |= _each(sharing.attacker, specs)
        for band in {strip.band for strip in strips}.difference(self._targets):
            columns = {x: x for x in product(job.bands[band], variants)}
            self._targets[band] = _each(lambda x: sharing.target(job.spec(None, *x)), columns)
            self._held += _SIDE * len(columns)
        self._held += _SIDE * len(rows)

    def _look_up(self, strip: Strip, cells: list[Any]) -> Iterator[tuple[int, _At, Keys | None]]:
        """Adds the strip's cells, and yields each that is not known yet, with its position."""
        row, variants = strip.row, range(len(self.job.variants))
        attackers = [self._attackers.get((row, variant)) for variant in variants]
        targets = self._targets.get(strip.band)
        targets = targets or dict.fromkeys(product(self.job.bands[strip.band], variants))
        sharing, answers, remarks = self._sharing, self._answers.get, self._remarks.get
        for (column, variant), target in targets.items():
            try:
                attacker = attackers[variant]
                keys = sharing.keys(attacker, target) if sharing and attacker and target else None
            except Exception:  # as in `_each`
                keys = None
            if keys and (answer := answers(keys[0])) and (said := remarks(keys[1])):
                cells.append((answer, said))
            else:
                yield len(cells), (row, column, variant), keys
                cells.append(None)

    def _alone(self, at: _At, keys: Keys | None) -> tuple[str, Remarks]:
        try:
            battle = self._battle(at)
            alike = keys[0] if keys else self.job.profiles(*at)
            if alike not in self._answers:
                self._keep({alike: self._answerer.whole(battle)})
            return self._answers[alike], self._answerer.remarks(battle)
        except Exception as error:  # whatever it is, the other cells are still wanted
            return "", Remarks.of_failure(error)

    def _battle(self, at: _At) -> Any:
        return self.job.game.prepare(self.job.spec(*at))

    def _keep(self, answers: Mapping[Any, str]) -> None:
        self._answers.update(answers)
        self._held += _ANSWER * len(answers) + sum(map(len, answers.values()))

    def _share(self, keys: dict[_At, Keys]) -> None:
        """Works out, from one cell for each, whatever these cells need that is not yet kept."""
        unsaid = {said: at for at, (_, said) in keys.items() if said not in self._remarks}
        for said, remarks in _each(self._answerer.remarks, _each(self._battle, unsaid)).items():
            if remarks:
                self._remarks[said] = remarks
        new = {alike: at for at, (alike, _) in keys.items() if alike not in self._answers}
        pieces: dict[_At, Pieces | None] = {}

        def pieces_for(wanted: dict[K, _At]) -> dict[K, Pieces | None]:
            battles = _each(self._battle, {at: at for at in wanted.values() if at not in pieces})
            pieces.update(_each(Pieces.of, _each(self.job.game.plan, battles)))
            return {key: pieces[at] for key, at in wanted.items()}

        unrolled = {x[1]: at for x, at in new.items() if x[1] not in self._rollings}
        self._rollings |= _each(Rolling.of, pieces_for(unrolled))
        rolled = {x: rolling for x in new if (rolling := self._rollings[x[1]])}
        uncounted = {x[0]: new[x] for x in rolled if x[0] not in self._shots}
        self._shots |= {key: own.shots for key, own in pieces_for(uncounted).items() if own}
        unlanded = {(x[2], rolling.waits): x for x, rolling in rolled.items()}
        unlanded = {key: x for key, x in unlanded.items() if key not in self._landings}
        made = pieces_for({key: new[x] for key, x in unlanded.items()})
        given = {key: own and (own, unlanded[key][3:]) for key, own in made.items()}
        landings = _each(lambda both: Landing.of(*both), given)
        self._landings |= landings
        self._held += _STATE * sum(landing.states for landing in landings.values() if landing)
        self._join(rolled)

    def _join(self, rolled: dict[Likeness, Rolling]) -> None:
        halves = []
        for alike, rolling in rolled.items():
            shots, landing = self._shots.get(alike[0]), self._landings[alike[2], rolling.waits]
            if shots and landing and (terms := rolling.terms(shots, landing, alike[3:])):
                halves.append((alike, landing, terms))
        self._keep({x: self._answerer.by_halves(landing, terms) for x, landing, terms in halves})


def _each(work: Callable[[A], B], items: Mapping[K, A | None]) -> dict[K, B | None]:
    """None where it fails. The cell is then solved alone, which reports the cause."""
    done: dict[K, B | None] = dict.fromkeys(items)
    for key, item in items.items():
        if item is not None:
            with suppress(Exception):
                done[key] = work(item)
    return done
