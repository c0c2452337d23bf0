"""Solving with no chain, against the chain, where every model of the target is the same."""

import random
from fractions import Fraction

import pytest

from mathhammer import solve
from mathhammer.engine import method

RULES = [
    *("Sustained Hits 1", "Sustained Hits D3", "Lethal Hits", "Devastating Wounds", "Blast"),
    *("Twin-linked", "Torrent", "Mortal Wounds 1 on Critical Wound", "Re-roll Hits (single)"),
    *("Re-roll Damage (single)", "Improve AP (1) (on critical hit)", "Hazardous"),
]
DEFENCES = ["Feel No Pain 5+", "Feel No Pain 4+ (mortal wounds)", "-1 Damage", "Half Damage"]
GUN = {"attacks": 2, "skill": 3, "strength": 4}


def drawn(seed):
    dice = random.Random(seed)

    def weapon():
        return GUN | {
            "count": dice.randint(1, 3),
            "attacks": dice.choice([1, 2, "D3"]),
            "ap": dice.choice([0, -2]),
            "damage": dice.choice([1, 2, 3, "D3", "D6", "D3+1"]),
            "rules": dice.sample(RULES, dice.choice([0, 0, 1, 2])),
        }

    wounds = dice.choice([1, 2, 3, 4, 7])
    model = {"count": dice.choice([1, 2, 3, 6]), "toughness": 4, "save": 3, "wounds": wounds}
    units = [[weapon() for _ in range(dice.randint(1, 3))] for _ in range(dice.choice([1, 1, 2]))]
    return {
        "game": dice.choice(["wh40k-10", "wh40k-11"]),
        "attackers": [{"weapons": weapons} for weapons in units],
        "target": {
            "models": [model | {"wounds_lost": dice.randrange(wounds)}],
            "rules": dice.sample(DEFENCES, dice.randint(0, 2)),
        },
    }


@pytest.mark.parametrize("seed", range(60))
def test_doing_without_the_chain_changes_no_fraction(seed, monkeypatch):
    expected = solve(drawn(seed))
    monkeypatch.setattr(method, "if_direct", lambda plan, case, size: None)
    assert solve(drawn(seed)) == expected


def into(count, wounds, *weapons):
    models = [{"count": count, "toughness": 4, "wounds": wounds}]
    return {"game": "wh40k-10", "attacker": {"weapons": weapons}, "target": {"models": models}}


def test_excess_damage_is_lost_with_each_model():
    result = solve(into(2, 3, GUN | {"attacks": 3, "damage": 2}))
    wounds, fails = Fraction(1, 3), Fraction(2, 3)
    # The second wound slays a model and wastes a point; the third starts on the next.
    assert result.wounds_lost == {
        0: fails**3,
        2: 3 * wounds * fails**2,
        3: 3 * wounds**2 * fails,
        5: wounds**3,
    }


DEVASTATING = {"rules": ["Devastating Wounds"]}


@pytest.mark.parametrize(
    ("scenario", "needs_a_chain"),
    [
        (into(3, 3, GUN | {"damage": 2}, GUN | {"damage": "D6"}), False),
        (into(3, 3, GUN | DEVASTATING | {"damage": 2}, GUN | {"damage": 2}), False),
        (into(1, 9, GUN | DEVASTATING | {"damage": 2}, GUN | {"damage": 3}), False),
        (into(9, 1, GUN | DEVASTATING | {"damage": 2}, GUN | {"damage": 3}), False),
        (into(60, 3, GUN | {"count": 300, "damage": "D3"}), False),
        (into(3, 3, GUN | DEVASTATING | {"damage": 2}, GUN | {"damage": 3}), True),
        (into(3, 3, GUN | {"rules": ["Re-roll Hits (single)"]}), True),
    ],
)
def test_a_chain_is_built_only_where_order_or_a_single_use_matters(
    scenario, needs_a_chain, monkeypatch
):
    chains, chain = [], method.Case.chain
    monkeypatch.setattr(method.Case, "chain", lambda *given: chains.append(1) or chain(*given))
    solve(scenario)
    assert bool(chains) == needs_a_chain
