"""Plans of no real game, and what they mean by the definitions in `mathhammer.effects.steps`.

The target's state is the wounds that it has left, in models of `wounds_each`.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from flint import fmpq

from mathhammer import Distribution
from mathhammer.effects.clauses import Use
from mathhammer.effects.outcomes import Outcome
from mathhammer.effects.steps import (
    NO_USES,
    Change,
    Count,
    Land,
    Plan,
    Repeat,
    Stage,
    Step,
    TakesPoints,
    Volley,
    subsets,
)
from mathhammer.engine import run
from mathhammer.engine.chain import Chain
from mathhammer.engine.method import methods
from mathhammer.engine.outlook import Size
from mathhammer.probability.weights import mapped

LUCK, FATE, CHARGE, FUSE = (
    frozenset([Use("toy", name)]) for name in ("luck", "fate", "charge", "fuse")
)


@dataclass(frozen=True, eq=False)
class Harm(TakesPoints):
    """Takes one of the `rolls` from the model in front. A roll of 0 is a save.

    Its points spill if there is no `wounds_each`. It leaves alone a target with only `spared`
    wounds. The first time that it rolls its lowest, it spends its `uses` on one more point.
    """

    rolls: tuple[int, ...] = (1,)
    wounds_each: int | None = None
    spared: int = 0
    uses: frozenset = NO_USES

    def points(self):
        if self.wounds_each and not self.spared and not self.uses:
            return {points: self.rolls.count(points) for points in self.rolls}
        return None

    def land(self, left, spent, measure):
        for points in self.rolls:
            after = spent
            if points == min(self.rolls) and not self.uses <= spent:
                points, after = points + 1, spent | self.uses
            if self.spared and left <= self.spared:
                points = 0
            in_front = (left - 1) % self.wounds_each + 1 if self.wounds_each else left
            lost = min(points, in_front) if left > 0 else 0
            yield left - lost, after, {"damage": points, "lost": lost}.get(measure, 0), 1


@dataclass(frozen=True, eq=False)
class Wreck:
    """On one face in three it leaves a wreck, which is a second final state."""

    uses = NO_USES

    def land(self, left, spent, measure):
        return [(left, spent, 0, 2), (-1 if left > 0 else left, spent, 0, 1)]


def plan(wounds, *stages, wounds_each=None):
    return Plan(
        wounds, stages, remaining, lambda left: Outcome(0, wounds - left, left <= 0), wounds_each
    )


def remaining(left):
    return max(left, 0)


def always(*volleys, renews=NO_USES):
    return Stage(lambda left: None, lambda view: volleys, renews)


def roll(*results, misses=1, reroll=NO_USES):
    """A face for each result, which is a node or several in order. `reroll` is spent on a miss."""
    faces = [result if type(result) is tuple else (result,) for result in results] + [()] * misses
    branches = {spent: defaultdict(int) for spent in subsets(reroll)}
    for spent, weights in branches.items():
        for face in faces:
            if face or spent == reroll:
                weights[face, spent] += 1 if spent == reroll else len(faces)
            else:
                for second in faces:
                    weights[second, reroll] += 1
    return Step("roll", {spent: dict(weights) for spent, weights in branches.items()}, reroll)


def gun(*landings, copies=1, attacks=1, reroll=NO_USES, own=NO_USES):
    lands = [x if isinstance(x, Land) else Land(x) for x in landings]
    return Volley(Repeat(roll(*lands, reroll=reroll), {attacks: 1}), copies, own)


def played(plan, measure=None):
    """The chance of each final state, or of each count of the measure, with no shortcut."""
    after_stage = cache(partial(_after_stage, plan, measure))

    def following(number, left, spent, count):
        return {(*at, count + n): p for (*at, n), p in after_stage(number, left, spent).items()}

    chances = {(plan.start, NO_USES, 0): fmpq(1)}
    for number in range(len(plan.stages)):
        chances = _then(chances, lambda at, number=number: following(number, *at))
    chances = _then(chances, lambda at: {at[2] if measure else at[0]: 1})
    return {key: Fraction(int(chance.p), int(chance.q)) for key, chance in chances.items()}


def _then(chances, following):
    after = defaultdict(int)
    for now, chance in chances.items():
        for later, share in following(now).items():
            after[later] += chance * share
    return dict(after)


def _shares(pairs):
    pairs, shares = list(pairs), defaultdict(int)
    total = sum(weight for _, weight in pairs)
    for result, weight in pairs:
        shares[result] += fmpq(weight, total)
    return shares


def _after_stage(plan, measure, number, left, spent):
    stage, count = plan.stages[number], 0
    if measure is None and left <= 0:
        return {(left, spent, count): 1}
    if isinstance(stage, Change):
        return _shares(((after, spent, count), n) for after, n in stage.apply(left).items())

    @cache
    def named(uses, copy):
        """Each copy's own uses are told apart by its number."""
        return frozenset((copy[0], use) if use in copy[1] else use for use in uses)

    def seen(spent, uses, copy):
        return frozenset(use for use in uses if named((use,), copy) <= spent)

    @cache
    def landed(path, token, copy):
        left, spent, count, queue = path
        results = token.land(left, seen(spent, token.uses, copy), measure)
        return _shares(
            ((after, spent | named(now, copy), count + n, queue), weight)
            for after, now, n, weight in results
        )

    def in_turn(path, nodes, copy):
        chances = {path: 1}
        for node in nodes:
            chances = _then(chances, lambda path, node=node: rolled(path, node, copy))
        return chances

    @cache
    def rolled(path, node, copy):
        left, spent, count, queue = path
        if isinstance(node, Count):
            return {(left, spent, count + (node.measure == measure), queue): 1}
        if isinstance(node, Land):
            if not node.waits:
                return landed(path, node.token, copy)
            queue = (*queue, ((node.waits, copy[0], node.place), node.token, copy))
            return {(left, spent, count, tuple(sorted(queue, key=lambda entry: entry[0]))): 1}
        if isinstance(node, Repeat):
            return _then(
                _shares(node.times.items()), lambda n: in_turn(path, [node.node] * n, copy)
            )

        def followed(branch):
            return in_turn((left, spent | named(branch[1], copy), count, queue), branch[0], copy)

        return _then(_shares(node.branches[seen(spent, node.uses, copy)].items()), followed)

    def first_landed(path):
        *rest, queue = path
        return landed((*rest, queue[1:]), *queue[0][1:]) if queue else {path: 1}

    chances = {(left, spent, count, ()): 1}
    copies = [volley for volley in stage.volleys(stage.view(left)) for _ in range(volley.copies)]
    for number, (root, _, own) in enumerate(copies):
        chances = _then(chances, lambda path, r=root, copy=(number, own): rolled(path, r, copy))
    while any(queue for *_, queue in chances):
        chances = _then(chances, first_landed)

    def renewed(path):
        lasting = frozenset(use for use in path[1] if isinstance(use, Use)) - stage.renews
        return {(path[0], lasting, path[2]): 1}

    return _then(chances, renewed)


def chain_of(wounds, *tokens, measure=None):
    return Chain([(wounds, NO_USES)], tokens, remaining, measure)


def method_for(wounds, *volleys, measure=None, wounds_each=None, renews=NO_USES):
    """How the engine chooses to run a plan of one stage."""
    whole = plan(wounds, always(*volleys, renews=renews), wounds_each=wounds_each)
    size = Size(1, None if measure is None else 1)
    [method] = methods(whole, whole.stages[0], [(wounds, NO_USES)], size, measure)
    return method


def left_by(plan):
    """The engine's answer, in the form of `played`."""
    return Distribution(mapped(run.outcomes(plan), lambda end: plan.start - end.wounds_lost))


def calls_of(monkeypatch, owner, name):
    """A list that gains the arguments of each call from now on."""
    calls, usual = [], getattr(owner, name)

    def counted(*arguments, **keywords):
        calls.append(arguments)
        return usual(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)
    return calls
