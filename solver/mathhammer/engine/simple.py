"""The usual stage, which needs no ledger: each salvo has one slot, no wait and no single use."""

from collections.abc import Sequence

from flint import fmpz_poly

from mathhammer.effects.steps import Land
from mathhammer.engine.chain import Chain
from mathhammer.engine.fold import all_copies
from mathhammer.engine.landing import Landing
from mathhammer.engine.pools import Pools
from mathhammer.engine.schedule import Salvo
from mathhammer.engine.vector import Row, add
from mathhammer.probability.polynomials import Ring, Series


def are_simple(salvos: Sequence[Salvo]) -> bool:
    for salvo in salvos:
        if salvo.one_by_one or len(salvo.slots) != 1 or salvo.slots[0].waits:
            return False
        for _, graph in salvo.volleys:
            if graph.uses:
                return False
    return True


def fire(salvo: Salvo, chain: Chain, weights: Row, denominator: int) -> tuple[Row, int]:
    """The weights after a simple salvo, and their denominator."""
    pools = salvo.slots[0].pools(chain)
    factor, tokens = _folded(salvo, chain)
    tokens = tokens.with_variable_over(sum([pool.denominator for pool in pools]))
    denominator *= tokens.denominator
    if not tokens.numerator or not weights:
        return {}, denominator
    polynomial = {power: weight for power, weight in enumerate(tokens.numerator.coeffs()) if weight}
    landing = Landing([polynomial], pools[0] if len(pools) == 1 else Pools(pools, chain))
    [landed] = landing.apply(weights, denominator.bit_length())
    return landed if factor == 1 else add({}, landed, factor), denominator


def _folded(salvo: Salvo, chain: Chain) -> tuple[int, Series]:
    [slot] = salvo.slots
    ring = Ring(max(*chain.left, 1) if slot.progresses(chain) else None)

    def leaf(land: Land) -> Series:
        _, idle, active = slot.moves[land]
        return Series(fmpz_poly([idle, active]), idle + active)

    return all_copies(salvo.volleys, ring, leaf)
