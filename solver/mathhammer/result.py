"""What an attack does, and the document that stores it."""

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from mathhammer import document
from mathhammer.charts import page, style
from mathhammer.document import Contents
from mathhammer.effects.outcomes import STAGES
from mathhammer.errors import InputError, unknown
from mathhammer.methods import solver_for
from mathhammer.places import under
from mathhammer.probability import views
from mathhammer.probability.distribution import Distribution
from mathhammer.probability.fractions import decimal, percent
from mathhammer.scenario.scenario import Scenario
from mathhammer.text import name_key, word

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from mathhammer.explanation import Explanation
    from mathhammer.formulas import ClosedForm

MEASURES = ("models_slain", "wounds_lost", "attacker_models_slain", *STAGES)


class Result:
    """The exact odds of one scenario. It comes from `solve` or from `Result.from_dict`."""

    def __init__(self, contents: Contents, scenario: Scenario | None, method: str) -> None:
        self._contents = contents
        self._scenario = scenario
        self._method = method
        self._stages: dict[str, Distribution] = {}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Result":
        """The result that `to_dict` wrote. Keys that this version does not know are passed over."""
        return cls(document.read(data), None, "convolve")

    def to_dict(self, *, stages: bool = False, decimal: bool = False) -> dict[str, Any]:
        """The result document, ready for `json.dump`.

        With `stages` it also holds the distribution of each stage. With `decimal` it has numbers
        in place of fractions, for other programs: `from_dict` refuses it.
        """
        contents = self._with_scenario()
        if stages:
            counted = {stage: self._stage(stage) for stage in STAGES}
            contents = contents._replace(distributions={**contents.distributions, **counted})
        return document.write(contents, decimal=decimal)

    @property
    def game(self) -> str:
        return self._contents.game

    @property
    def scenario(self) -> Scenario:
        """The scenario that this answers."""
        if self._scenario is None:
            if self._contents.scenario is None:
                raise InputError("is not in this result's document", place=("scenario",))
            with under("scenario"):
                self._scenario = Scenario.from_dict(self._contents.scenario)
        return self._scenario

    @property
    def exact(self) -> bool:
        """False only where a continuous quantity was rounded."""
        return not self._contents.error_bound

    @property
    def error_bound(self) -> Fraction:
        """How far any chance in this result, or sum of chances, may be from the truth."""
        return self._contents.error_bound

    @property
    def models_slain(self) -> Distribution:
        return self._contents.distributions["models_slain"]

    @property
    def wounds_lost(self) -> Distribution:
        """The wounds that the target loses to this attack, without overkill."""
        return self._contents.distributions["wounds_lost"]

    @property
    def attacker_models_slain(self) -> Distribution:
        """The attacker's own losses, as to Hazardous weapons; surely 0 where it can have none."""
        name = "attacker_models_slain"
        return self._contents.distributions.get(name, Distribution({0: 1}, name))

    @property
    def chance_destroyed(self) -> Fraction:
        """The chance that the whole target is gone."""
        return self._contents.chance_destroyed

    @property
    def events(self) -> Mapping[str, Fraction]:
        """The chance of each named event, such as `leader_slain`."""
        return MappingProxyType(self._contents.events)

    @property
    def assumptions(self) -> list[str]:
        """Each player's choice or disputed reading that this result depends on."""
        return list(self._contents.assumptions)

    @property
    def ignored(self) -> list[str]:
        """The scenario's `abilities`, which are not modelled and changed nothing."""
        return list(self._contents.ignored)

    @property
    def hits(self) -> Distribution:
        """The hits scored, extra ones included. This and the next three ignore the target's cap."""
        return self._stage("hits")

    @property
    def wounds(self) -> Distribution:
        """The hits that wound, automatic wounds included."""
        return self._stage("wounds")

    @property
    def unsaved_wounds(self) -> Distribution:
        """The wounds that are not saved, or that allow no save."""
        return self._stage("unsaved_wounds")

    @property
    def damage(self) -> Distribution:
        """The damage and mortal wounds that get past Feel No Pain, overkill included."""
        return self._stage("damage")

    def formula(self, of: str = "wounds_lost", symbols: object = None) -> Any:
        """A distribution's generating function: a sympy expression in `z`, factored if it can be.

        `symbols` names the counts and chances to leave open, as a list, or as a mapping to what
        is to stand for each. `closed_form` lists them, and adds the mean and the variance.
        """
        return self.closed_form(of, symbols).expression

    def closed_form(self, of: str = "wounds_lost", symbols: object = None) -> "ClosedForm":
        """As `formula`, with the mean and the variance, and why it is not short if it is not."""
        from mathhammer.formulas.deriving import derived  # which imports sympy

        name, plans = measure_named(of), None
        if scenario := self._scenario_if_usable():
            game, battle = scenario._game, scenario._battle
            own = name == "attacker_models_slain"
            plans = game.attacker_losses(battle) if own else [game.plan(battle)]
        return derived(name, plans, lambda: self._measure(name), symbols)

    def explain(self) -> "Explanation":
        """How it comes about: each weapon's rolls, and its funnel from attacks to damage."""
        from mathhammer.explanation.explaining import explained

        scenario = self.scenario
        units = [unit.name or f"attacker {n}" for n, unit in enumerate(scenario._spec.units, 1)]
        notes = [] if self.exact else [self._rounding_note()]
        with scenario._locating_errors():
            return explained(scenario._game.plan(scenario._battle), self._title(), units, notes)

    def to_pandas(self, *, stages: bool = False, exact: bool = False) -> "DataFrame":
        """Each distribution's `to_pandas`, in one frame indexed by `measure` and `outcome`."""
        import pandas as pd

        frames = {name: d.to_pandas(exact=exact) for name, d in self._measures(stages).items()}
        return pd.concat(frames, names=["measure", "outcome"])

    def to_scipy(self, of: str = "models_slain") -> Any:
        """One of the distributions as a `scipy.stats.rv_discrete`."""
        return self._measure(of).to_scipy()

    def plot(
        self,
        of: str | None = None,
        kind: str = "exactly",
        *,
        ax: "Axes | None" = None,
        label: str | None = None,
        **looks: Any,
    ) -> "Axes":
        """Draws one distribution: by default the models slain, or a lone model's wounds lost."""
        chances = self._measure(self._headline() if of is None else of)
        return chances.plot(kind, ax=ax, label=label, **looks)

    def _measure(self, name: object) -> Distribution:
        chances: Distribution = getattr(self, measure_named(name))
        return chances

    def _measures(self, stages: bool) -> dict[str, Distribution]:
        """The distributions that a summary shows, in the order of the attack."""
        names = [*(STAGES if stages else ()), "models_slain", "wounds_lost"]
        if self.attacker_models_slain != {0: 1}:
            names.append("attacker_models_slain")
        return {name: getattr(self, name) for name in names}

    def _headline(self) -> str:
        if scenario := self._scenario_if_usable():
            models = sum(group.count for group in scenario._spec.target.models)
            return "wounds_lost" if models == 1 else "models_slain"
        return "models_slain"

    def _title(self) -> str:
        if scenario := self._scenario_if_usable():
            title = scenario._title()
            return f"{title[:1].upper()}{title[1:]} ({scenario._game.title})"
        return self.game

    def _chances(self) -> list[tuple[str, Fraction]]:
        """The chance to destroy and each event's, with labels for people."""
        scenario = self._scenario_if_usable()
        labels = scenario._game.events(scenario._battle) if scenario else {}
        events = dict(self.events)
        if "leader_1_slain" in events and "leader_2_slain" not in events:
            events.pop("leader_slain", None)  # with one leader, the two say the same
        labelled = [(labels.get(event, event), chance) for event, chance in events.items()]
        return [("Chance to destroy", self.chance_destroyed), *labelled]

    def _rounding_note(self) -> str:
        bound = decimal(self.error_bound, 9).rstrip("0")
        return f"Not exact: scatter directions are rounded, and a chance may be off by {bound}."

    def _scenario_if_usable(self) -> Scenario | None:
        """A document may hold no scenario, or one of a game that is not installed."""
        try:
            return self.scenario
        except InputError:
            return None

    def _stage(self, stage: str) -> Distribution:
        if stage in self._contents.distributions:
            return self._contents.distributions[stage]
        if stage not in self._stages:
            scenario = self.scenario
            with scenario._locating_errors():
                weights = solver_for(scenario._game, self._method).measure(scenario._battle, stage)
            self._stages[stage] = Distribution(weights, stage)
        return self._stages[stage]

    def _with_scenario(self) -> Contents:
        if self._scenario is None or self._contents.scenario is not None:
            return self._contents
        return self._contents._replace(scenario=self._scenario.to_dict())

    def _answer(self) -> Contents:
        """The contents, apart from which version wrote them and whether it added the stages."""
        contents = self._with_scenario()
        kept = {name: d for name, d in contents.distributions.items() if name not in STAGES}
        return contents._replace(distributions=kept, version=None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._answer() == other._answer()

    def __hash__(self) -> int:
        return hash((self.game, self.models_slain, self.wounds_lost))

    def __repr__(self) -> str:
        return (
            f"<Result {self.game}: mean {decimal(self.models_slain.mean(), 2)} models slain, "
            f"{decimal(self.wounds_lost.mean(), 2)} wounds lost; "
            f"{percent(self.chance_destroyed)} to destroy>"
        )

    def _repr_html_(self) -> str:
        figures = views.summaries_html(self._measures(stages=False))
        figures += page.table((), ((label, percent(chance)) for label, chance in self._chances()))
        ax = self.plot(kind="at least", ax=style.detached_axes((5.4, 2.9)))
        chart = page.image(ax, f"{ax.get_xlabel()}: the chance of at least each number")
        parts = [
            page.title(self._title()),
            page.side_by_side(figures, chart),
            "" if self.exact else page.paragraph(self._rounding_note()),
            page.folded_list("Assumptions", self.assumptions),
            page.folded_list("Ignored, as they are not modelled", self.ignored),
        ]
        return f"<div>{''.join(parts)}</div>"


def measure_named(name: object) -> str:
    """A distribution's name, however it is spaced or capitalised."""
    for measure in MEASURES:
        if name_key(word(name)) == name_key(measure):
            return measure
    raise InputError(unknown("distribution", name, MEASURES))
