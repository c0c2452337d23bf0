"""Landing like tokens on a line of like models, where a dying model's excess points are lost.

Each model is a fresh start. If `K(x)` counts the tokens that one takes to die, and `G(x)` those
that reach it, then those that reach the next are counted by `G(x)·K(1/x)`, without its negative
powers. So the work is a product for each model, where a chain takes a step for each token.
"""

from collections.abc import Sequence
from itertools import accumulate

from flint import fmpz, fmpz_mat, fmpz_poly


def landed(
    lost: fmpz_poly, tokens: fmpz_poly, points: Sequence[int], wounds: int, models: int
) -> fmpz_poly:
    """The weight of each number of wounds lost afterwards, short of them all.

    `lost` has those weights beforehand. `tokens` has one for each number of tokens, and `points`
    for each number that a token takes, from 1 to `wounds`. Nothing is divided by their sum.

    Two tokens of 1 or 2 points: of four throws, two slay a two-wound model and go no further.

    >>> landed(fmpz_poly([1]), fmpz_poly([0, 0, 1]), [0, 1, 1], wounds=2, models=2)
    x^3 + 2*x^2
    """
    survives, dies = _one_model(points, wounds)
    before = fmpz_mat(models, wounds, lost.coeffs() + [0] * (models * wounds - len(lost)))

    # For each model, the tokens that reach it unhurt and may be too few to slay it.
    too_few, reaching, fresh_dies = [fmpz(0)] * wounds, fmpz_poly(), fmpz_poly(dies[0])
    for model, deaths in enumerate((before * fmpz_mat(dies)).tolist()[:-1]):
        reaching = reaching.mul_low(fresh_dies, (models - model) * wounds)
        if any(deaths):
            reaching += tokens * fmpz_poly(deaths)
        reaching = reaching.right_shift(wounds)
        too_few += map(reaching.__getitem__, range(wounds))

    taken = (fmpz_mat(1, wounds, list(map(tokens.__getitem__, range(wounds)))) * survives).entries()
    stays = fmpz_mat([[0] * hurt + taken[: wounds - hurt] for hurt in range(wounds)])
    return fmpz_poly((before * stays + fmpz_mat(models, wounds, too_few) * survives).entries())


def _one_model(points: Sequence[int], wounds: int) -> tuple[fmpz_mat, list[list[fmpz]]]:
    """Two tables of weights.

    By tokens, then points: that a fresh model has lost so many, and lives. By wounds already lost,
    then `wounds` less the tokens: that the last of so many slays it.
    """
    or_more = fmpz_poly([0, *reversed([*accumulate(reversed(points[1:]))])])
    survives: list[fmpz] = []
    slays, taken, once = [], fmpz_poly([1]), fmpz_poly(list(points))
    for _ in range(wounds):
        survives += map(taken.__getitem__, range(wounds))
        slays.append(taken * or_more)
        taken = taken.mul_low(once, wounds)
    dies = [[last[left] for last in reversed(slays)] for left in range(wounds, 0, -1)]
    return fmpz_mat(wounds, wounds, survives), dies
