"""The usual stage, which needs no ledger: each salvo has one slot, no wait and no single use."""

from collections.abc import Sequence

from flint import fmpz_poly

from mathhammer.effects.steps import Land
from mathhammer.engine import powers
from mathhammer.engine.chain import Chain
from mathhammer.engine.fold import each_as_power, multiplied
from mathhammer.engine.landing import LONG, Landing
from mathhammer.engine.pools import Pools, resting_places
from mathhammer.engine.schedule import Salvo, Slot
from mathhammer.engine.vector import Row, Transition, add
from mathhammer.probability.polynomials import Ring, Series

_TRIANGLE = 6_000  # bits in a row of it, which cost as much as a token with a base of degree one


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
    [slot] = salvo.slots
    pools = slot.pools(chain)
    whole = sum([pool.denominator for pool in pools])
    ring = Ring(max(*chain.left, 1) if slot.progresses(chain) else None)

    def leaf(land: Land) -> Series:
        _, idle, active = slot.moves[land]
        return Series(fmpz_poly([idle, active]), idle + active)

    factors = each_as_power(salvo.volleys, ring, leaf)
    bits, degree, of_bases = denominator.bit_length(), 0, 0
    for (base, total), exponent in factors:
        bits += exponent * (total.bit_length() + base.degree() * whole.bit_length())
        degree, of_bases = degree + exponent * base.degree(), of_bases + base.degree()
    if is_by_factors(slot, chain, degree, of_bases, bits) and all(b for (b, _), _ in factors):
        return _by_factors(factors, pools, weights, denominator)
    shared, function = multiplied(factors, ring)
    tokens = function.with_variable_over(whole)
    denominator *= tokens.denominator
    if not tokens.numerator or not weights:
        return {}, denominator
    polynomial = {power: weight for power, weight in enumerate(tokens.numerator.coeffs()) if weight}
    landing = Landing([polynomial], pools[0] if len(pools) == 1 else Pools(pools, chain))
    [landed] = landing.apply(weights, denominator.bit_length())
    return landed if shared == 1 else add({}, landed, shared), denominator


def is_by_factors(slot: Slot, chain: Chain, degree: int, of_bases: int, bits: int) -> bool:
    """Whether `powers` is the quicker way, for a function of this degree and weights so long."""
    depth = max(chain.left)
    if len(slot.transitions) > 2 or (degree >= depth and slot.progresses(chain)):
        return False
    if len(slot.transitions) == 1:
        return bits >= LONG
    if degree > depth and all(resting_places(pool, chain) for pool in slot.pools(chain)):
        return False
    return min(degree, depth) * bits >= _TRIANGLE * of_bases**2


def _by_factors(
    factors: list[tuple[Series, int]], pools: list[Transition], weights: Row, denominator: int
) -> tuple[Row, int]:
    whole, bases = sum([pool.denominator for pool in pools]), []
    for base, exponent in factors:
        numerator, total = base.with_variable_over(whole)
        bases.append((numerator, exponent))
        denominator *= total**exponent
    first, *second = (pool.in_flint for pool in pools)
    if second:
        return powers.in_two_pools(bases, first, second[0], weights), denominator
    return powers.in_one_pool(bases, first, weights), denominator
