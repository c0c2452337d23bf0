"""One unit's attacks: a stage for each weapon, and the bookkeeping between them."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache, partial

from mathhammer.effects.steps import Change, Repeat, Source, Stage, Step, Volley
from mathhammer.probability.weights import Weights, certain, followed_by, mapped, summed
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import nerve
from mathhammer_rules.classic.attack import Attack, against
from mathhammer_rules.classic.battle import Battle, Unit
from mathhammer_rules.classic.facts import Body, Standing
from mathhammer_rules.classic.firers import firer, silenceable
from mathhammer_rules.classic.plan.backfire import OnFirer
from mathhammer_rules.classic.plan.hitting import Firing
from mathhammer_rules.classic.plan.morale import Tests
from mathhammer_rules.classic.plan.state import Groups, Squad, State
from mathhammer_rules.classic.plan.wounding import OnTarget, Tokens
from mathhammer_rules.classic.rolls import leadership_test
from mathhammer_rules.classic.terms import Test
from mathhammer_rules.rolling import TWO_D6

_View = tuple[Standing, frozenset[tuple[Hashable, int]]]


def _surely(change: Callable[[State], State]) -> Change:
    return Change(lambda state: certain(change(state)))


class Turn:
    """One unit's attacks."""

    def __init__(self, battle: Battle, unit: Unit, squad: Squad) -> None:
        self._battle = battle
        self._unit = unit
        self._squad = squad
        self._looks: dict[Hashable, Standing] = {}
        self.tests = Tests(battle, squad, self._look)

    def stages(self) -> Iterator[Stage | Change]:
        unit, style = self._unit, self._battle.style
        everything = unit.forces.against(unit.facts.target.living)
        if unit.facts.melee and everything.mentions(
            a.SHARED_ATTACKS, a.FRIGHTENS_TARGET, a.FRIGHTENS_ATTACKER, a.COUNTERS
        ):
            yield Change(self.shared_rolls)
        for step in unit.steps:
            remembers = len(step) > 1 or step[0].follow_up is not None
            if remembers:
                yield _surely(lambda state: state._replace(seen=self._look(state)))
            for attack in step:
                yield Stage(self._view, partial(self._volleys, attack, {}))
                if attack.follow_up:
                    yield Stage(
                        self._follow_up_view,
                        partial(self._follow_ups, attack, attack.follow_up, {}),
                    )
                ends_wreck = self._squad.wrecks and not style.wreck_lasts_the_turn
                if attack.follow_up or ends_wreck or attack.rules.mentions(a.IRRADIATES):
                    yield _surely(partial(_end_of_weapon, ends_wreck, cache(_settled)))
            if remembers:
                yield _surely(lambda state: state._replace(seen=None))
        if unit is not self._battle.units[-1] or everything.mentions(*a.TESTS):
            yield Change(self._end_of_turn)

    def _look(self, state: State) -> Standing:
        marks = self._battle.style.seen_by_weapons & state.marks
        if (key := (self._squad.make_up(state), marks)) not in self._looks:
            self._looks[key] = self._battle.standing(self._unit, self._squad.alive(state), marks)
        return self._looks[key]

    def _view(self, state: State) -> _View:
        return state.seen or self._look(state), state.rolled

    def _follow_up_view(self, state: State) -> tuple[_View, int]:
        return self._view(state), state.follow_ups

    def _volleys(self, attack: Attack, tokens: Tokens, view: _View) -> list[Volley]:
        target, rolled = view
        style = self._battle.style
        facts = against(attack, target, dict(rolled))
        rules = attack.forces.against(target.living)
        survives = Fraction(1)
        if attack.bearer and rules.mentions(a.PSYCHIC_CHECK):
            survives = OnFirer(attack, firer(self._unit, attack.bearer), style).survives_perils()
        model = silenceable(self._unit, attack)
        mortality = OnFirer(attack, model, style).mortality() if model else None
        follows = OnTarget(attack, facts, rules, style, self._squad, tokens)
        volley = Firing(
            attack,
            facts,
            rules,
            style,
            dict(rolled),
            self._unit.checks_against(rules, facts),
            follows,
            survives,
            mortality,
        ).volley()
        return [volley] if volley else []

    def _follow_ups(
        self, first: Attack, attack: Attack, tokens: Tokens, view: tuple[_View, int]
    ) -> list[Volley]:
        (target, rolled), triggers = view
        if not triggers:
            return []
        facts = against(attack, target, dict(rolled))
        rules = attack.forces.against(target.living)
        follows = OnTarget(attack, facts, rules, self._battle.style, self._squad, tokens)
        hit = Step.of("follow-up hit", certain(follows.hit()))
        name = "Deflagrate" if attack.label == first.label else attack.label
        source = Source(f"{first.label}: {name}", first.place, attacks=False)
        hits = summed(*[attack.hits_per_trigger] * triggers)
        return [Volley(Repeat(hit, hits, source))]

    def wounds_by_margin(self, test: Test) -> Stage:
        """The mortal wounds of a Leadership test at the end of the phase, whose rules are none."""
        battle, bare = self._battle, nerve.by_margin(self._unit, test)

        def volleys(target: Standing | None) -> list[Volley]:
            if target is None:
                return []
            leadership = nerve.best(battle, target, test.against)
            assert leadership is not None  # or the scenario was refused
            facts, rules = against(bare, target, {}), bare.forces.against(target.living)
            follows = OnTarget(bare, facts, rules, battle.style, self._squad, {})
            margin = mapped(TWO_D6, lambda total: max(0, total - leadership))
            return [Volley(follows.mortal_wounds(margin))]

        return Stage(lambda state: self._look(state) if test in state.marks else None, volleys)

    def shared_rolls(self, state: State) -> Weights[State]:
        target = self._look(state)
        rolls: dict[Hashable, Weights[int]] = {
            side: mapped(leadership_test(leadership), lambda passes: 1 - passes)
            for side, leadership in nerve.fear_tests(self._battle, self._unit, target).items()
        }
        for attack in self._unit.attacks:
            rolls |= {c.value: c.value.weights() for c in attack.rules.about(a.SHARED_ATTACKS)}
        states: Weights[State] = certain(state)
        for name, roll in rolls.items():
            states = followed_by(states, partial(_with_roll, name, roll))
        return states

    def _end_of_turn(self, state: State) -> Weights[State]:
        state = state.without_wreck()
        if state.rolled:
            state = state._replace(rolled=frozenset())
        return self.tests.after(self._unit, state)


def _with_roll(name: Hashable, roll: Weights[int], state: State) -> Weights[State]:
    return mapped(roll, lambda value: state._replace(rolled=state.rolled | {(name, value)}))


def _settled(groups: Groups) -> Groups:
    return tuple((tuple(map(Body.settled, hurt)), unhurt) for hurt, unhurt in groups)


def _end_of_weapon(ends_wreck: bool, settled: Callable[[Groups], Groups], state: State) -> State:
    groups, marks, wreck, seen, _, rolled = state
    state = State(settled(groups), marks, wreck, seen, 0, rolled)
    return state.without_wreck() if ends_wreck else state
