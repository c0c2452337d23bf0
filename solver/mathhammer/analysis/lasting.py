"""How many rounds the target lasts."""

from fractions import Fraction
from itertools import islice, pairwise
from operator import attrgetter, truediv
from typing import TYPE_CHECKING

from mathhammer.analysis import limits, plotting
from mathhammer.analysis.carrying import Siege, besiege, each_round
from mathhammer.analysis.report import Caveats, Report, Rows
from mathhammer.analysis.variants import Source, as_scenario, read_confidence, tactics_of
from mathhammer.api import solve
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.engine.vector import Vector
from mathhammer.errors import TooLargeError
from mathhammer.places import under
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import percent
from mathhammer.probability.weights import mapped
from mathhammer.text import whole

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_SHOWN_UNTIL = Fraction(99, 100)
_ROWS = 10


class RoundsNeeded(Report):
    """When the target is destroyed, if the attack is made again in every round."""

    def __init__(self, title: str, siege: Siege, confidence: Fraction, caveats: Caveats) -> None:
        self._siege, self._confidence = siege, confidence
        self._within: list[Fraction] = []  # by the number of rounds, from none
        for vector in islice(siege.vectors(), limits.ROUNDS + 1):
            self._within.append(siege.destroyed(vector))
            if self._within[-1] >= max(confidence, _SHOWN_UNTIL):
                break
        super().__init__(title, caveats)

    @property
    def rounds(self) -> int | None:
        """The fewest that reach the confidence; None if 200 do not."""
        enough = (n for n, chance in enumerate(self._within) if chance >= self._confidence)
        return next(enough, None)

    def within(self, rounds: int) -> Fraction:
        """The chance that the target is destroyed in so many rounds, or fewer."""
        return self._siege.destroyed(self._after(rounds))

    def mean(self) -> Fraction | None:
        """The average number of rounds, however many it takes; None if that may be for ever."""
        return self._siege.mean()

    def distribution(self, rounds: int) -> Distribution:
        """The round in which the target is destroyed. `rounds + 1` is any later, or none."""
        vectors = islice(self._siege.vectors(), _read_rounds(rounds) + 1)
        steps = pairwise([*map(self._siege.destroyed, vectors), Fraction(1)])
        return Distribution({n: b - a for n, (a, b) in enumerate(steps, start=1)}, name="rounds")

    def models_slain(self, rounds: int) -> Distribution:
        """The models slain in all, after so many rounds."""
        return self._harm(rounds, "models_slain")

    def wounds_lost(self, rounds: int) -> Distribution:
        """The wounds lost in all, after so many rounds."""
        return self._harm(rounds, "wounds_lost")

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        """A row for each round, until the chance is 99% and the confidence is reached."""
        import pandas as pd

        rows = [[now - before, now] for before, now in pairwise(self._within)]
        index = pd.RangeIndex(1, len(self._within), name="rounds")
        return self._frame(pd.DataFrame(rows, index, ["exactly", "within"]), exact)

    def _after(self, rounds: int) -> Vector:
        return next(islice(self._siege.vectors(), _read_rounds(rounds), None))

    def _harm(self, rounds: int, name: str) -> Distribution:
        read, outcomes = attrgetter(name), self._siege.outcomes
        weights: dict[int, int] = mapped(self._after(rounds).weights, lambda n: read(outcomes[n]))
        return Distribution(weights, name=name)

    def _verdict(self) -> list[str]:
        wanted = percent(self._confidence)
        needed = f"Rounds needed to reach {wanted}: {self.rounds}."
        if self.rounds is None:
            needed = f"Even {limits.ROUNDS} rounds do not reach {wanted}."
        try:
            mean = self._siege.mean_in(truediv)  # only to be shown, and much quicker than `mean`
        except OverflowError:
            return [needed]
        usual = "It may never fall." if mean is None else f"The mean is {mean:.2f}."
        return [f"{needed} {usual}"]

    def _rows(self) -> Rows:
        last, within = len(self._within) - 1, self._within
        shown = sorted({*range(1, last + 1, -(-last // _ROWS)), self.rounds or last})
        rows = ([str(n), percent(within[n] - within[n - 1]), percent(within[n])] for n in shown)
        return [["Round", "Destroyed in it", "By its end"], *rows]

    def plot(self, *, ax: "Axes | None" = None, label: str | None = None) -> "Axes":
        ax = style.axes(ax, self._size())
        plotting.curve(ax, list(enumerate(self._within))[1:], self._confidence, self.rounds, label)
        style.dress(ax, x="Rounds", y="Chance destroyed by then", percent="y")
        return legible(ax)


def _read_rounds(rounds: object) -> int:
    with under("rounds"):
        if (number := whole(rounds, 0)) > limits.ROUNDS:
            raise TooLargeError(f"is past the limit of {limits.ROUNDS}")
    return number


def rounds_needed(scenario: Source, confidence: float | Fraction | str = 0.9) -> RoundsNeeded:
    """How many rounds of this attack it takes to destroy the target, with its harm carried over.

    >>> gun = {"attacks": 1, "skill": "4+", "strength": 4, "ap": -3}
    >>> shot = {"game": "wh40k-10", "attacker": {"weapons": [gun]}, "target": "2 guardsmen"}
    >>> found = rounds_needed(shot)  # each round slays one on 1/3
    >>> found.within(2), found.mean(), found.rounds
    (Fraction(1, 9), Fraction(6, 1), 11)
    """
    base, wanted = as_scenario(scenario), read_confidence(confidence)
    first = solve(base)
    rounds, differences = each_round(base)
    notes = [
        tactics_of(base).CARRIED,
        "Nothing heals or returns, and both sides have their once-only rules again each round.",
        *differences,
    ]
    if first.attacker_models_slain != {0: 1}:
        notes.append("The attacker is at full strength in every round, whatever it does to itself.")
    if not first.exact:
        notes.append("`error_bound` is for one round, and grows by as much with each.")
    with base._locating_errors():
        siege = besiege(rounds)
    return RoundsNeeded(base._title(), siege, wanted, Caveats.of([first], notes))
