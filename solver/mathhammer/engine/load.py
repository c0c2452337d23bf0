"""The work of folding and landing one salvo, in the units of `work`."""

from itertools import accumulate, pairwise
from math import comb, log2, prod
from typing import NamedTuple

from mathhammer.effects.steps import Node, Repeat, Volley
from mathhammer.engine.chain import Chain
from mathhammer.engine.graph import Graph
from mathhammer.engine.landing import FEW, LONG
from mathhammer.engine.pools import resting_places
from mathhammer.engine.schedule import Salvo, most_tokens
from mathhammer.engine.simple import is_by_factors
from mathhammer.engine.work import ONE, Numbers, work_of_convolution, work_of_term

_PER_TERM = 25  # to read one out of a polynomial in several variables
_PER_SERIES = 50  # to multiply and file one in the fold


class Load(NamedTuple):
    """The numbers that a salvo's cost turns on."""

    salvo: Salvo
    tokens: int
    lengths: list[int]  # the most tokens in each slot that need be told apart
    terms: int
    bits: int
    step_bits: int  # those that each step of the chain adds
    width: float  # the states to which a token can take one
    counts: int  # the most that a token adds to the measure
    lingering: float  # see `Chain.lingering`

    @classmethod
    def of(cls, salvo: Salvo, chain: Chain) -> "Load":
        tokens = most_tokens(salvo.volleys)
        bound, lengths = max(*chain.left, 1), []
        for slot in salvo.slots:
            most = sum(g.most(list(slot.moves)) * volley.copies for volley, g in salvo.volleys)
            lengths.append(min(most, bound) if slot.progresses(chain) else most)
        kinds = {land.token for land in salvo.landings()}
        moves = [chain.move(token) for token in kinds]
        idling = max((log2(idle + active) for _, idle, active in moves), default=0)
        moving = max(map(chain.bits, kinds), default=0)
        is_cut_off = len(lengths) == 1 and not salvo.one_by_one
        bits = sum(graph.denominator_bits() * volley.copies for volley, graph in salvo.volleys)
        bits += int(idling * tokens + moving * (lengths[0] if is_cut_off else tokens))
        width = max(map(chain.width, kinds), default=1)
        counts = max(map(chain.most_counted, kinds), default=0)
        lingering = max(map(chain.lingering, kinds), default=0)
        terms = _terms(lengths, tokens)
        return cls(salvo, tokens, lengths, terms, bits, moving, width, counts, lingering)

    def parts(self) -> int:
        """The vectors into which one is split, by the tokens that do not land first."""
        slots = self.salvo.slots
        rest = self.lengths[1:] if slots and not slots[0].waits else self.lengths
        return _terms(rest, self.tokens) << len(self.salvo.carried) * len(rest)

    def terms_of_fold(self, chain: Chain) -> int:
        """With those in the measure's variable."""
        return _with_counts(self, chain, self.terms, self.tokens)


def work_of_folding(load: Load, chain: Chain, bits: int, states: int, entries: float) -> float:
    """For a ledger with so many `entries`, whose weights are `bits` long."""
    salvo, terms = load.salvo, load.terms_of_fold(chain)
    several = len(salvo.slots) + (chain.measure is not None) > 1
    work = terms * _PER_TERM if several else work_of_convolution(terms, load.bits)
    depths = steps_of_pools(load, chain)
    resting = sum(0 < steps < load.lengths[0] for steps in depths)
    # The fold is shifted for each set of the pools that come to rest.
    work += ((1 << resting) - 1) * work_of_convolution(terms, load.bits)
    work *= 1 << len(salvo.uses)
    if salvo.one_by_one:
        # No harm is undone, so from a state half of the others can be reached on average.
        pushes = load.tokens * states / 2 * load.width * (1 << len(salvo.uses))
        each = _PER_SERIES + terms * ONE.times(bits + load.bits) / 2
        return min(entries, states) * (states * work / 4 + pushes * each)
    for volley, graph in salvo.volleys:
        work += work_of_pushes(volley, graph, terms * (1 + len(salvo.slots)) / 2, load.bits)
        if several:
            work += terms * _products_per_term(load, chain, volley, graph)
    return work


def bytes_of_folding(load: Load, chain: Chain) -> float:
    """Each term is held by flint, as it is read out, and shifted for each pool after the first."""
    copies = 1 + len(steps_of_pools(load, chain))
    return Numbers(copies * load.terms_of_fold(chain) << len(load.salvo.uses)).bytes(load.bits)


def work_of_pushes(volley: Volley, graph: Graph, terms: float, bits: int) -> float:
    """A volley with single uses is folded an attack at a time, from and to each set of them."""
    if not graph.uses:
        return 0
    pushes = max(1, graph.most(graph.landings))
    if graph.uses <= volley.own:
        terms, bits = terms / volley.copies, bits // volley.copies
    else:
        pushes *= volley.copies
    # The terms are half of them on average, but a random number of attacks adds up each twice.
    terms /= 1 if _base(volley) is volley.root else 2
    each = _PER_SERIES + Numbers(1, terms, are_polynomials=True).times(bits)
    return float(pushes * each * 3 ** len(graph.uses))


def _products_per_term(load: Load, chain: Chain, volley: Volley, graph: Graph) -> float:
    """In several variables, a product takes each term of one side to every term of the other."""

    def work(node: Node, copies: int = 1) -> float:
        tokens = graph.most(graph.landings, node) * copies
        each = (graph.most(list(slot.moves), node) * copies for slot in load.salvo.slots)
        terms = _terms(list(map(min, each, load.lengths)), tokens)
        share = load.bits * tokens / max(1, load.tokens)
        return _with_counts(load, chain, terms, tokens) * work_of_term(load.bits, share)

    repeats = [node for node in graph.leaves_first if isinstance(node, Repeat)]
    total = sum(work(node.node) * len(node.times) for node in repeats) / volley.copies
    if volley.copies > 1:
        total += work(volley.root if volley.own else _base(volley))
    return total + (work(volley.root, volley.copies) / 4 if len(load.salvo.volleys) > 1 else 0)


def _base(volley: Volley) -> Node:
    """The node of whose polynomial the volley's is a power: one attack, or else one copy."""
    root = volley.root
    return root.node if isinstance(root, Repeat) and len(root.times) == 1 else root


def _terms(lengths: list[int], tokens: int) -> int:
    return min(prod(n + 1 for n in lengths), comb(tokens + len(lengths), len(lengths)))


def _with_counts(load: Load, chain: Chain, terms: int, tokens: int) -> int:
    """What tokens count as they land is in their transitions, if they all have slots."""
    in_slots = {land for slot in load.salvo.slots for land in slot.moves}
    if chain.measure is None or (load.counts and in_slots.issuperset(load.salvo.landings())):
        return terms
    return terms * (1 + tokens * max(1, load.counts) // 2)


def steps_by_factors(load: Load, chain: Chain, bits: int) -> float | None:
    """Those that each weight takes, if a simple salvo will land by `powers`."""
    bases = sum(g.most(g.landings, _base(volley)) for volley, g in load.salvo.volleys)
    [slot] = load.salvo.slots
    if not is_by_factors(slot, chain, load.tokens, bases, bits):
        return None
    if len(slot.transitions) == 1:
        return load.tokens * (load.width + 1)
    return load.tokens * (bases + 1) * (load.width + bases / 2 + 2)


def work_of_landing(load: Load, chain: Chain, numbers: Numbers, before: int) -> float:
    """Of the tokens that do not wait, on these `numbers`, which are `before` bits long."""
    if load.salvo.one_by_one:
        reached = min(load.tokens * load.width, len(chain.left))
        return load.terms * reached * numbers.times(before, load.bits) / 3
    if not load.lengths or load.salvo.slots[0].waits:
        return load.terms * numbers.times(before, load.bits)
    depths = steps_of_pools(load, chain)
    stepped = load.step_bits * depths[-1] / 2
    terms = load.terms * (depths[-1] + 1) / (load.lengths[0] + 1)
    work = terms * numbers.times(before + stepped, load.bits - stepped)
    # Several polynomials are one product of matrices, and a vector is mostly not full.
    work /= 4 if load.parts() > FEW and numbers.digits == 1 and load.bits < LONG else 2
    step = load.width * numbers.times(before + stepped) * (1 + load.counts / 3)
    work += depths[0] * step
    for digits, steps in pairwise(depths):
        if numbers.are_polynomials:
            work += steps * digits / 4 * step
        else:
            work += steps * (load.width + 4) * numbers.times(digits * (before / 2 + stepped))
    parts = load.parts()
    for slot, length in zip(load.salvo.slots[1:], load.lengths[1:], strict=True):
        if not slot.waits:
            work += parts * (1 + (len(slot.transitions) - 1) * length / 2) * step
            parts = max(1, parts // (length + 1))
    return work


def bytes_of_landing(load: Load, chain: Chain, numbers: Numbers, before: int) -> float:
    """Pools keep a vector for each step. A product of matrices keeps a copy of it too."""
    depths = steps_of_pools(load, chain)
    is_by_matrix = load.parts() << len(load.salvo.uses) > FEW and numbers.digits == 1
    copies = 2 if is_by_matrix else len(depths) > 1
    return copies * depths[-1] * numbers.bytes(before + depths[-1] * load.step_bits / 2)


def steps_of_pools(load: Load, chain: Chain) -> list[int]:
    """Those that a vector takes by the end of each of the first slot's pools, if it lands at once.

    A pool that comes to rest takes no more than the target has wounds.
    """
    if load.salvo.one_by_one or not load.lengths or load.salvo.slots[0].waits:
        return [0]
    pools, length, depth = load.salvo.slots[0].pools(chain), load.lengths[0], max(chain.left)
    may_rest = len(pools) > 1 and length > depth and chain.measure is None
    steps = (depth if may_rest and resting_places(pool, chain) else length for pool in pools)
    return list(accumulate(steps, max))
