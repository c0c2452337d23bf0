"""The models that many independent plans slay in all, such as one for each firer at risk."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from flint import fmpz_poly

from mathhammer.effects.steps import Plan
from mathhammer.engine import records, run
from mathhammer.engine.budget import Budget
from mathhammer.engine.cost import cost_of_product
from mathhammer.engine.outlook import Size
from mathhammer.probability.weights import Weights, mapped


def models_lost(plans: Sequence[Plan]) -> Weights[int] | None:
    """They share one budget. A plan that is listed several times is solved once."""
    if not plans:
        return None
    budget, times = Budget(plans[0], None), Counter(map(id, plans))
    bases, bits, degree = [], 0, 0
    for plan in map(records.unrecorded, {id(plan): plan for plan in plans}.values()):
        budget = budget.on_to(plan)
        slain = mapped(run.outcomes(plan, budget), attrgetter("models_slain"))
        base = fmpz_poly([slain.get(models, 0) for models in range(max(slain) + 1)])
        bases.append(base / base.content())
    for base, exponent in zip(bases, times.values(), strict=True):
        bits += exponent * (base(1) - 1).bit_length()
        degree += exponent * base.degree()
    budget.charge(cost_of_product(Size(bits, degree + 1), budget.dearest))
    factors = [base**exponent for base, exponent in zip(bases, times.values(), strict=True)]
    while len(factors) > 1:  # in pairs, so that few products are long
        factors.append(factors.pop(0) * factors.pop(0))
    return {models: int(weight) for models, weight in enumerate(factors[0].coeffs()) if weight}
