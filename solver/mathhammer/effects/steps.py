"""How a game describes an attack to the engine.

An attack is a branching process. Each node below stands for one kind of token, and says what it
becomes. Tokens that reach the target move it from one state to the next.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple, Protocol, TypeAlias

from mathhammer.effects.clauses import Use
from mathhammer.effects.outcomes import Outcome
from mathhammer.errors import Place
from mathhammer.probability.weights import Weights, mapped

State: TypeAlias = Any
"""What the target remembers: any hashable value that the game likes."""

Spent: TypeAlias = frozenset[Use]
NO_USES: Spent = frozenset()


class Token(Protocol):
    """A hashable value that lands on the target. Saves, allocation and overkill live here."""

    def __hash__(self) -> int: ...

    @property
    def uses(self) -> Spent:
        """The single uses that landing may look at or spend."""

    def land(
        self, state: State, spent: Spent, measure: str | None
    ) -> Iterable[tuple[State, Spent, int, int]]:
        """Each result: the new state, the uses spent, what it adds to `measure`, and its weight."""


class TakesPoints(ABC):
    """A token that can spare the engine its chain, where the plan has `wounds_each`."""

    @abstractmethod
    def points(self) -> Weights[int] | None:
        """What it takes from the model in front, with any excess lost. None if it does more."""


Branches: TypeAlias = "Weights[tuple[tuple[Node, ...], Spent]]"


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """A roll, which turns its token into others.

    For each set of its `uses` that may be spent already, `branches` gives the distribution of the
    nodes that follow, in order, and of the uses spent afterwards.

    `success` is for formulas and explanations: what follows an ordinary success, even if no face
    gives one. Any other result that leads somewhere is then a critical one.
    """

    name: str
    branches: "Mapping[Spent, Branches]"
    uses: Spent = NO_USES
    success: "tuple[Node, ...] | None" = None

    @classmethod
    def of(
        cls,
        name: str,
        branches: "Weights[tuple[Node, ...]]",
        success: "tuple[Node, ...] | None" = None,
    ) -> "Step":
        """A step that no single use bears on."""
        plain = mapped(branches, lambda nodes: (nodes, NO_USES))
        return cls(name, {NO_USES: plain}, NO_USES, success)


class Source(NamedTuple):
    """The weapon whose attacks a `Repeat` makes, for formulas and explanations."""

    name: str
    place: Place  # in the scenario
    attacks: bool = True  # false for hits that follow from earlier attacks


@dataclass(frozen=True, eq=False, slots=True)
class Repeat:
    """A random number of independent copies of a node."""

    node: "Step | Repeat | Land"
    times: Weights[int]
    source: Source | None = None


class Count(NamedTuple):
    """Adds one to a measure, such as `hits`, and does nothing else."""

    measure: str


class Land(NamedTuple):
    """A token that reaches the target: at once, or after all else in its stage if it `waits`.

    Waiting tokens land in order of `waits`, then of volley and copy, then of `place`.
    """

    token: Token
    waits: int = 0
    place: int = 0


Node: TypeAlias = Step | Repeat | Count | Land


class Volley(NamedTuple):
    """Copies of one weapon, one after another. Each copy has its `own` single uses afresh."""

    root: Step | Repeat
    copies: int = 1
    own: Spent = NO_USES


class Stage(NamedTuple):
    """Everything between two looks at the target.

    `view` is what the stage sees of the state, and it is folded once for each distinct view. The
    uses that it `renews` are unspent again afterwards.
    """

    view: Callable[[State], Hashable]
    volleys: Callable[[Any], Sequence[Volley]]
    renews: Spent = NO_USES


class Change(NamedTuple):
    """Bookkeeping between stages, or a roll that many attacks share: a state's next states."""

    apply: Callable[[State], Weights[State]]


class Records(NamedTuple):
    """Events that a state never forgets, and on which nothing else depends."""

    events: frozenset[str]
    given: Callable[[State, frozenset[str]], State]
    """A state as it would be if these events had happened too."""


class Plan(NamedTuple):
    """A whole attack on one unit.

    `remaining` is a number that no token raises, such as the wounds left. At 0 the state is final.

    `wounds_each` promises that every model is the same, with so many wounds. A state that equals
    its `remaining` is then just the wounds left, and only the model in front is hurt.
    """

    start: State
    stages: Sequence[Stage | Change]
    remaining: Callable[[State], int]
    outcome: Callable[[State], Outcome]
    wounds_each: int | None = None
    records: Records | None = None


def subsets(uses: Spent) -> list[Spent]:
    if not uses:
        return [NO_USES]
    return [frozenset(part) for size in range(len(uses) + 1) for part in combinations(uses, size)]
