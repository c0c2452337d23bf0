"""Deciding when each of a stage's tokens lands, and which shortcuts hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import lcm
from typing import NamedTuple, TypeAlias

from mathhammer.effects.steps import NO_USES, Land, Spent, Token, Volley, subsets
from mathhammer.engine import own_uses
from mathhammer.engine.chain import Chain, Mark, Move
from mathhammer.engine.graph import Graph
from mathhammer.engine.vector import Transition

Pair: TypeAlias = tuple[Volley, Graph]


class Slot(NamedTuple):
    """One variable of a salvo's polynomial: tokens that land together.

    They have one transition, or else each is drawn into one of several pools with the same odds.
    """

    waits: int  # 0 for those that land before the next salvo
    transitions: tuple[int, ...]
    moves: dict[Land, Move]
    odds: tuple[int, ...] = (1,)

    def pools(self, chain: Chain) -> list[Transition]:
        """The transitions, with denominators in proportion to their odds."""
        steps = [chain.transitions[transition] for transition in self.transitions]
        if len(steps) == 1:
            return steps
        common = lcm(*(step.denominator for step in steps))
        pairs = zip(self.odds, steps, strict=True)
        return [step.times(odds * common // step.denominator) for odds, step in pairs]

    def progresses(self, chain: Chain) -> bool:
        return all(map(chain.always_progresses, self.transitions))


@dataclass
class Salvo:
    """What is folded as one: volleys whose tokens are alike, or one copy of a volley."""

    volleys: list[Pair]
    one_by_one: bool = False
    """Whether the order of its dice matters, so that tokens land during the fold."""
    carried: Spent = NO_USES
    """The copy's own uses that its waiting tokens can still spend."""
    done_with: Spent = NO_USES
    """The uses that nothing will look at again. Paths that differ only in them are merged."""
    slots: list[Slot] = field(default_factory=list)
    """In the order that they land. A waiting token that is in none is only counted."""

    @property
    def uses(self) -> Spent:
        """Those that its steps look at."""
        return NO_USES.union(*(graph.uses for _, graph in self.volleys))

    def landings(self) -> list[Land]:
        return [land for _, graph in self.volleys for land in graph.landings]

    def landings_at(self, waits: int) -> list[Land]:
        in_slots = [land for slot in self.slots if slot.waits == waits for land in slot.moves]
        return in_slots + [land for land in self.landings() if not waits and not land.waits]


def most_tokens(pairs: Sequence[Pair]) -> int:
    return sum([graph.most(graph.landings) * volley.copies for volley, graph in pairs])


def landing_uses(pairs: Sequence[Pair]) -> Spent:
    """The uses that tokens touch as they land. These are kept in the chain's states."""
    return NO_USES.union(*[land.token.uses for _, graph in pairs for land in graph.landings])


def tokens_of(pairs: Sequence[Pair], in_chain: Spent) -> list[Token]:
    """The tokens that can move the chain, with marks for its uses that change in other ways."""
    tokens = [land.token for _, graph in pairs for land in graph.landings]
    for volley, graph in pairs if in_chain else ():
        if own := volley.own & in_chain:
            tokens += (Mark(own, spent) for spent in subsets(own))
        for use in graph.uses & in_chain:
            tokens.append(Mark(frozenset([use]), frozenset([use])))
    return tokens


def last_wait_to_tell(pairs: Sequence[Pair], chain: Chain) -> int:
    """Tokens that wait longer add the same to the measure from every state of the target.

    They need not land, if only the measure is asked and no stage follows.
    """

    def tells(token: Token, own: Spent) -> bool:
        if not token.uses:
            return chain.counts(token) is None
        return not token.uses <= own or own_uses.tally(token, chain) is None

    waiting = ((x, volley.own) for volley, graph in pairs for x in graph.landings if x.waits)
    return max((land.waits for land, own in waiting if tells(land.token, own)), default=0)


def schedule(
    pairs: Sequence[Pair], chain: Chain, in_chain: Spent, last_to_land: int | None = None
) -> list[Salvo]:
    salvos: list[Salvo] = []
    for volley, graph in pairs:
        for salvo in _salvos(volley, graph, chain, in_chain):
            if salvos and are_alike(salvos[-1], salvo, chain):
                salvos[-1].volleys += salvo.volleys
            else:
                salvos.append(salvo)
    # A use that steps or copies change is no transition, so nothing can be checked against it.
    checkable = not in_chain or not any((g.uses | v.own) & in_chain for v, g in pairs)
    waiting: set[tuple[int, int]] = set()
    for position, salvo in enumerate(salvos, start=1):
        later = salvos[position:]
        for land, move, waits in _in_order(salvo, chain, last_to_land):
            if waits and (checkable or not (later or salvo.carried)):
                # It may land early if it commutes with every token that it would overtake.
                overtaken = {transition for wait, transition in waiting if wait <= waits}
                overtaken.update(
                    chain.move(other.token).transition
                    for other in {other for s in later for other in s.landings()}
                    if other.waits < waits
                )
                if all(checkable and chain.commute(move.transition, t) for t in overtaken):
                    waits = 0
            if not salvo.slots or salvo.slots[-1][:2] != (waits, (move.transition,)):
                salvo.slots.append(Slot(waits, (move.transition,), {}))
            salvo.slots[-1].moves[land] = move
            if waits:
                waiting.add((waits, move.transition))
        salvo.slots.sort(key=lambda slot: slot.waits)
    return salvos


def are_alike(first: Salvo, second: Salvo, chain: Chain) -> bool:
    """Whether two salvos' polynomials may be multiplied, as their tokens have the same slots."""
    if first.one_by_one or second.one_by_one or first.carried or second.carried:
        return False
    return _kinds(first, chain) == _kinds(second, chain) and not _clashes(second.landings(), chain)


def _kinds(salvo: Salvo, chain: Chain) -> set[tuple[int, int]]:
    return {(land.waits, chain.move(land.token).transition) for land in salvo.landings()}


def _clashes(landings: Sequence[Land], chain: Chain) -> set[int]:
    """The waits at which two of these tokens do not commute."""
    return {
        a.waits
        for a, b in combinations(landings, 2)
        if a.waits == b.waits
        and not chain.commute(chain.move(a.token).transition, chain.move(b.token).transition)
    }


def _salvos(volley: Volley, graph: Graph, chain: Chain, in_chain: Spent) -> Iterator[Salvo]:
    """The volley whole, or copy by copy where its copies' waiting tokens cannot be pooled."""
    landings = graph.landings
    clashes = _clashes(landings, chain) if len(landings) > 1 else set()
    if not in_chain and not clashes:
        yield Salvo([(volley, graph)])
        return
    carried = volley.own & NO_USES.union(*(land.token.uses for land in landings if land.waits))
    shares_a_use = (graph.uses | volley.own) & in_chain and not all(x.waits for x in landings)
    whole = Salvo([(volley, graph)], 0 in clashes or bool(shares_a_use), carried)
    if carried or clashes - {0}:
        for _ in range(volley.copies):
            yield replace(whole, volleys=[(volley._replace(copies=1), graph)], slots=[])
    else:
        yield whole


def _in_order(
    salvo: Salvo, chain: Chain, last_to_land: int | None
) -> Iterator[tuple[Land, Move, int]]:
    """The tokens that need a slot, each with its move and its wait. Like ones stand together."""
    alike: dict[tuple[int, int, int], dict[Land, Move]] = {}
    for land in salvo.landings():
        if last_to_land is None or land.waits <= last_to_land:
            if land.waits or not salvo.one_by_one:
                move = chain.move(land.token)
                alike.setdefault((land.waits, land.place, move.transition), {})[land] = move
        elif land.token.uses:
            tally = own_uses.tally(land.token, chain)
            assert tally is not None
            move = Move(chain.index(tally), 0, 1)
            alike.setdefault((land.waits, land.place, move.transition), {})[land] = move
    for key in sorted(alike, key=lambda key: key[:2]):
        for land, move in alike[key].items():
            yield land, move, land.waits if last_to_land is None else min(land.waits, last_to_land)
