"""What a weapon does to its own firer: Gets Hot, Perils of the Warp and the like."""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property

from mathhammer.effects.steps import NO_USES, Land, Node, Repeat, Step
from mathhammer.probability.weights import Weights, certain, followed_by, gathered, successes
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.attack import Attack
from mathhammer_rules.classic.firers import Firer, turned_on
from mathhammer_rules.classic.plan.hitting import Nodes
from mathhammer_rules.classic.plan.hulls import Hit
from mathhammer_rules.classic.plan.mortality import Mortality
from mathhammer_rules.classic.plan.state import Squad, State
from mathhammer_rules.classic.plan.tokens import Blow
from mathhammer_rules.classic.plan.wounding import OnTarget
from mathhammer_rules.classic.plan.wounds import Wound
from mathhammer_rules.classic.style import Style
from mathhammer_rules.classic.terms import (
    D3,
    MORTAL_WOUND,
    NO_AP,
    REMOVAL,
    Kind,
    Result,
    Saves,
    Table,
    Tag,
)

_OVERHEAT = Result(Kind.GLANCES, saves=Saves.NO_COVER)
_PERILS = Result(Kind.GLANCES, saves=Saves.INVULNERABLE, mitigable=False)
_PERILS_WITH_NO_TABLE = _PERILS._replace(kind=Kind.PENETRATES)  # where a glance costs nothing


class OnFirer:
    """The consequences of one copy of a weapon, for which its firer is the target."""

    def __init__(self, attack: Attack, firer: Firer, style: Style) -> None:
        self._attack = attack
        self._squad = Squad([firer.group], style)
        self._firer = firer
        self._style = style
        self._peril = self._blow(
            _PERILS if self._squad.wrecks else _PERILS_WITH_NO_TABLE, tags={Tag.PSYCHIC}
        )

    def hit(self, *args: object, **kwargs: object) -> Nodes:
        """However it hits, that is nothing to the firer."""
        return ()

    def overheat(self) -> Nodes:
        if self._attack.rules.has(a.OVERHEAT_IS_A_HIT, self._attack.facts):
            own = turned_on(self._firer, self._attack)
            return OnTarget(own, own.facts, own.rules, self._style, self._squad, {}).hit()
        if "vehicle" not in self._firer.group.keywords and not self._squad.vehicles:
            return (Land(self._overheat, waits=1),)
        faces = max(self._attack.rules.values(a.OVERHEATS, self._attack.facts))
        harm = self._overheat if self._squad.vehicles else self._blow(MORTAL_WOUND)
        return (Repeat(Land(harm, waits=1), successes(1, faces, 6 - faces)),)

    @cached_property
    def _overheat(self) -> Blow:
        _, ap = self._attack.zones[0]
        return self._blow(_OVERHEAT, ap if self._style.overheat_has_ap else NO_AP)

    def perils(self, wounds: Weights[int]) -> Nodes:
        return (Repeat(Land(self._peril), wounds),)

    def hazard(self) -> Step:
        """On a 1 the bearer is removed or, if it is hardy, takes D3 mortal wounds."""
        hardy = self._attack.rules.values(a.HAZARDOUS, self._attack.facts)[0]
        harm: Node = Repeat(Land(self._blow(MORTAL_WOUND)), D3.weights())
        if hardy.isdisjoint(self._firer.group.keywords):
            harm = Land(self._blow(REMOVAL))
        return Step.of("Hazardous", {(harm,): 1, (): 5})

    def mortality(self) -> Mortality:
        start = self._squad.start
        results = self._overheat.land(start, NO_USES, None)
        hurt = sum(weight for after, _, _, weight in results if after.groups != start.groups)
        total = sum(weight for *_, weight in results)
        return Mortality(self._squad.wounds(start), Fraction(hurt, total))

    def survives_perils(self) -> Fraction:
        def wounded(state: State) -> Weights[State]:
            if not self._squad.wounds(state):
                return certain(state)
            return gathered(
                (after, weight) for after, _, _, weight in self._peril.land(state, NO_USES, None)
            )

        after: list[Weights[State]] = [certain(self._squad.start)]
        for _ in range(D3.highest):
            after.append(followed_by(after[-1], wounded))
        states = followed_by(D3.weights(), after.__getitem__)
        alive = sum(weight for state, weight in states.items() if self._squad.wounds(state))
        return Fraction(alive, sum(states.values()))

    def _blow(self, result: Result, ap: int = NO_AP, tags: Collection[Tag] = ()) -> Blow:
        """One that has this result with no roll."""
        _, forces, facts = self._firer
        harm: Wound | Hit = Wound(ap=ap, result=result)
        if self._squad.vehicles:
            harm = Hit(0, ap, Table(0, (result,)))
        return Blow(self._squad, harm, "usual", forces, facts._replace(tags=facts.tags.union(tags)))
