"""The enumerator foresees what cannot finish, and lets through what just can."""

from math import comb

import pytest
from flint import fmpq

from mathhammer import TooLargeError, limits, solve
from mathhammer.enumeration.worlds import Budget, Worlds

THIRD = fmpq(1, 3)


def gathered(times, limit, monkeypatch, rolls):
    """Rolls of a D3, all kept. After `n` there are `comb(n + 2, 2)` worlds, each of 3 steps."""
    monkeypatch.setattr(limits, "ENUMERATION_STEPS", limit)

    def roll(worlds):
        rolls.append(worlds)
        return worlds.then(lambda kept: [(tuple(sorted((*kept, x))), THIRD) for x in range(3)])

    return Worlds.at((), Budget()).gather(times, roll)


def test_rolls_that_just_fit_are_all_made(monkeypatch):
    worlds = gathered(20, 3 * comb(22, 3), monkeypatch, [])
    assert len(worlds.chances) == comb(22, 2)
    assert worlds.budget.left == 0


@pytest.mark.parametrize(("limit", "made"), [(1_712, 3), (1_713, 4)])
def test_the_rolls_to_come_grow_at_least_as_the_last_did(limit, made, monkeypatch):
    # Three rolls take 3 + 9 + 18 steps, and 17 more at least 27 + 36 + ... + 171 = 1,683.
    rolls = []
    with pytest.raises(TooLargeError):
        gathered(20, limit, monkeypatch, rolls)
    assert len(rolls) == made


@pytest.mark.parametrize(("limit", "played"), [(2_999, 200), (3_000, 1_000)])
def test_a_roll_from_many_worlds_is_judged_by_the_first(limit, played, monkeypatch):
    monkeypatch.setattr(limits, "ENUMERATION_STEPS", limit)
    seen = []

    def roll(state):
        seen.append(state)
        return [(state + face, THIRD) for face in range(3)]

    try:
        Worlds(dict.fromkeys(range(1_000), fmpq(1, 1_000)), Budget()).then(roll)
    except TooLargeError:
        assert played < 1_000
    assert len(seen) == played


@pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11", "wh40k-7"])
def test_a_refusal_names_the_weapon_with_the_most_attacks(game):
    guns = [{"count": count, "attacks": 2, "skill": 3, "strength": 4} for count in (9, 900, 9)]
    horde = {"models": [{"count": 100, "toughness": 4, "wounds": 1}]}
    with pytest.raises(TooLargeError, match=r"^attacker.weapons\[1\]: too large to enumerate"):
        solve({"game": game, "attacker": {"weapons": guns}, "target": horde}, method="enumerate")
