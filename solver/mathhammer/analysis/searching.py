"""The best of a player's choices: by trying them all or, if they are too many, by climbing."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from mathhammer.analysis import limits, plotting
from mathhammer.analysis.measures import Measure, Scale
from mathhammer.analysis.report import Caveats, Report, Rows
from mathhammer.api import solve
from mathhammer.charts import style
from mathhammer.charts.fonts import legible
from mathhammer.places import under
from mathhammer.result import Result
from mathhammer.scenario.scenario import Scenario
from mathhammer.text import whole

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

C = TypeVar("C", bound=Hashable)
Names = tuple[str, ...]

_ROWS = 8


class Options(NamedTuple, Generic[C]):
    """The choices that are open. Of those that do equally well, the one tried first is kept."""

    usual: C
    size: int
    every: Callable[[], Iterable[C]]
    near: Callable[[C], Iterable[C]]
    scenario: Callable[[C], Scenario]
    names: Callable[[C], Names]


class Wording(NamedTuple):
    joiner: str
    nothing: str  # for a choice with no names
    usual: str
    plural: str


class Choice(Report):
    """The best choice that was found, beside the others that were tried."""

    def __init__(
        self,
        tried: list[tuple[Names, Fraction]],
        result: Result,
        possible: int,
        scale: Scale,
        wording: Wording,
        notes: list[str],
    ) -> None:
        title = f"{result.scenario._title()}: {scale.label.lower()}"
        super().__init__(title, Caveats.of([result], notes))
        self._usual = tried[0]
        self._ranked = sorted(tried, key=lambda choice: -choice[1])
        self._result, self._possible = result, possible
        self._scale, self._wording = scale, wording

    @property
    def best(self) -> Names:
        """The weapons in order, or the gambles to take."""
        return self._ranked[0][0]

    @property
    def value(self) -> Fraction:
        """The aim's figure with the best choice."""
        return self._ranked[0][1]

    @property
    def gain(self) -> Fraction:
        """How much better that is than the order as listed, or than no gamble."""
        return self.value - self._usual[1]

    @property
    def complete(self) -> bool:
        """Whether every choice was tried, so that none is better."""
        return len(self._ranked) == self._possible

    @property
    def result(self) -> Result:
        """The best choice's result, whose `scenario` has the choice written in."""
        return self._result

    def __bool__(self) -> bool:
        """Whether anything beats the usual choice."""
        return self.gain > 0

    def to_pandas(self, *, exact: bool = False) -> "pd.DataFrame":
        """Every choice that was tried, best first."""
        import pandas as pd

        index = pd.Index([self._label(names) for names, _ in self._ranked], name="choice")
        rows = [[value, value - self._usual[1]] for _, value in self._ranked]
        return self._frame(pd.DataFrame(rows, index, [self._scale.name, "gain"]), exact)

    def _label(self, names: Names) -> str:
        return self._wording.joiner.join(names) or self._wording.nothing

    def _shown(self) -> list[tuple[str, Fraction]]:
        """The best few, the usual one and the worst."""
        kept = {*range(_ROWS - 2), self._ranked.index(self._usual), len(self._ranked) - 1}
        return [(self._label(x), value) for n, (x, value) in enumerate(self._ranked) if n in kept]

    def _verdict(self) -> list[str]:
        words, tried = self._wording, len(self._ranked)
        if self._possible == 1:
            return [f"There are no other {words.plural} to choose from."]
        best = f"Best: {self._label(self.best)}, by {self._scale.show_change(self.gain)}."
        search = f"The search was complete: all {tried:,} {words.plural} were tried."
        if not self.complete:
            search = (
                f"The search was not complete: {tried:,} of {self._possible:,} {words.plural} "
                "were tried, so a better one may exist."
            )
        return [best if self else f"Nothing that was tried beats {words.usual}.", search]

    def _rows(self) -> Rows:
        show, change = self._scale.show, self._scale.show_change
        rows = ([name, show(x), change(x - self._usual[1])] for name, x in self._shown())
        return [["", self._scale.label, "Gain"], *rows]

    def _size(self) -> tuple[float, float]:
        return plotting.size_of_bars([name for name, _ in self._shown()])

    def plot(self, *, ax: "Axes | None" = None) -> "Axes":
        ax = style.axes(ax, self._size())
        gains = [(name, value - self._usual[1]) for name, value in self._shown()]
        label = f"Gain in {self._scale.label.lower()}"
        plotting.bars(ax, gains, self._scale, label, self._scale.show_change)
        return legible(ax)


def search(
    options: Options[C], aim: Measure, most: object, wording: Wording, notes: list[str]
) -> Choice:
    """Tries `most` choices at most. If there are more, it takes any better one nearby, in turn."""
    with under("most"):
        budget = whole(most, 1, limits.MOST_TRIED)
    best, result = options.usual, solve(options.scenario(options.usual))
    values = {best: aim.of(result)}

    def is_better(choice: C) -> bool:
        nonlocal best, result
        if choice in values or len(values) == budget:
            return False
        found = solve(options.scenario(choice))
        values[choice] = aim.of(found)
        if values[choice] > values[best]:
            best, result = choice, found
        return choice == best

    if options.size <= budget:
        for choice in options.every():
            is_better(choice)
    while options.size > budget and any(map(is_better, options.near(best))):
        pass
    tried = [(options.names(choice), value) for choice, value in values.items()]
    return Choice(tried, result, options.size, aim.scale, wording, notes)
