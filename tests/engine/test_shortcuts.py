"""Each shortcut against the plain definition, on scenarios too large to enumerate."""

from functools import cache

import pytest

from mathhammer import solve
from mathhammer.engine import (
    blind,
    books,
    chain,
    cost,
    landing,
    method,
    odds,
    own_uses,
    pools,
    schedule,
    simple,
)
from mathhammer.engine.guessing import Guessing

DEVASTATING = "Devastating Wounds"
SINGLES = ["Re-roll Hits (single)", "Re-roll Wounds (single)"]
SQUAD = [{"count": 4, "toughness": 5, "save": 2, "wounds": 3}]
LED = [*SQUAD, {"toughness": 5, "save": 3, "wounds": 4, "character": True}]


def weapon(damage, *rules):
    return {"count": 2, "attacks": 3, "skill": 3, "strength": 6, "ap": -1} | {
        "damage": damage,
        "rules": list(rules),
    }


def attack(models, *weapons, rules=(), units=1):
    return {
        "game": "wh40k-10",
        "attackers": [{"weapons": list(weapons), "rules": list(rules)}] * units,
        "target": {"models": models, "rules": ["Feel No Pain 5+"]},
    }


def eleventh(*weapons, rules=(), pain=()):
    """Three different saves, so that a pool's dice fall into three classes."""
    models = [
        {"count": 2, "toughness": 5, "save": 4, "wounds": 2},
        {"toughness": 5, "save": 3, "wounds": 2, "character": True, "rules": list(pain)},
        {"toughness": 5, "save": 2, "wounds": 2, "character": True},
    ]
    return attack(models, *weapons, rules=rules) | {"game": "wh40k-11"}


OWN, SUSTAINED = "Re-roll Damage (single)", "Sustained Hits 1"
SCENARIOS = {
    "uniform": attack(SQUAD, weapon("D3", "Sustained Hits 2", DEVASTATING), weapon(2)),
    "single re-rolls": attack(LED, weapon(1, DEVASTATING), weapon(2, DEVASTATING), rules=SINGLES),
    "precision": attack(LED, weapon(2, DEVASTATING, "Precision"), weapon("D6", DEVASTATING)),
    "spilling": attack(
        SQUAD, weapon(2, DEVASTATING, "Mortal Wounds 1 on Critical Wound"), weapon(3)
    ),
    "own damage re-roll": attack(SQUAD, weapon("D6", DEVASTATING, OWN)),
    "one shot each": attack(LED, weapon("D6", DEVASTATING, OWN) | {"count": 3, "attacks": 1}),
    "one copy": attack(LED, weapon("D3", DEVASTATING, OWN) | {"count": 1}, weapon(1)),
    "two units": attack(LED, weapon(2, "Blast", DEVASTATING), weapon(1), units=2),
    "sorted": eleventh(weapon(2, DEVASTATING, SUSTAINED)),
    "sorted, lethal": eleventh(weapon(1, DEVASTATING, SUSTAINED, "Lethal Hits")),
    "sorted, never at rest": eleventh(weapon(2, SUSTAINED), pain=["Feel No Pain 4+"]),
    "sub-pools": eleventh(weapon(1, "Improve AP (1) (on critical hit)", SUSTAINED) | {"count": 1}),
    "one pool": eleventh(weapon(1, *SINGLES), weapon(1, *SINGLES) | {"attacks": 1}),
    "sorted, own re-roll": eleventh(weapon("D3", OWN) | {"attacks": 2}),
    "sorted, shared re-roll": eleventh(weapon("D3", DEVASTATING), rules=["Command Re-roll"]),
}


def guessing(count):
    def choose(salvos, chain, size):
        waits = sorted({slot.waits for salvo in salvos for slot in salvo.slots} - {0})[:count]
        estimate = cost.choose_guessing(salvos, chain, size)[1]
        return Guessing(salvos, chain, waits) if waits else None, estimate

    return choose


WITHOUT = {
    "truncating": (chain.Chain, "always_progresses", lambda self, transition: False),
    "commuting": (chain.Chain, "commute", lambda self, first, second: first == second),
    "guessing": (method, "choose_guessing", guessing(0)),
    "queueing": (method, "choose_guessing", guessing(1)),
    "any queue": (method, "choose_guessing", guessing(2)),
    "a simple stage": (simple, "are_simple", lambda salvos: False),
    "factors": (simple, "is_by_factors", lambda slot, *sizes: False),
    "multiplying factors": (simple, "is_by_factors", lambda slot, *_: len(slot.transitions) < 3),
    "large books": (books, "MOST_LABELS", 5),
    "bundles": (books, "FEWEST_LABELS", 10**9),
    "sharing a variable": (method, "pooled", lambda salvo, chain, measure: salvo.slots),
    "coming to rest": (pools, "resting_places", lambda pool, chain: None),
    "multiplying like volleys": (schedule, "are_alike", lambda first, second, chain: False),
    "forgetting own uses": (own_uses, "forgetting", lambda volley, graph: (volley, graph)),
    "renewing lone uses late": (own_uses, "lone_uses", lambda volleys: frozenset()),
    "dense steps": (landing.Landing, "_dense_is_quicker", lambda self, weights, step: False),
    "sparse steps": (landing.Landing, "_dense_is_quicker", lambda self, weights, step: True),
}


@cache
def with_shortcuts(name):
    return solve(SCENARIOS[name])


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("shortcut", WITHOUT)
def test_a_shortcut_changes_no_fraction(name, shortcut, monkeypatch):
    expected = with_shortcuts(name)
    monkeypatch.setattr(*WITHOUT[shortcut])
    assert solve(SCENARIOS[name]) == expected


@pytest.mark.parametrize("measure", ["hits", "unsaved_wounds", "damage"])
def test_counting_without_the_chain_changes_no_fraction(measure, monkeypatch):
    expected = getattr(solve(SCENARIOS["uniform"]), measure)
    monkeypatch.setattr(blind, "ending", lambda plan, measure, budget: [])
    assert getattr(solve(SCENARIOS["uniform"]), measure) == expected


@pytest.mark.parametrize(
    "name",
    ["single re-rolls", "precision", "spilling", "two units", "own damage re-roll", "sorted"],
)
def test_counting_waiting_tokens_without_landing_them_changes_no_fraction(name, monkeypatch):
    expected = solve(SCENARIOS[name]).damage
    monkeypatch.setattr(method, "last_wait_to_tell", lambda pairs, chain: None)
    assert solve(SCENARIOS[name]).damage == expected


@pytest.mark.parametrize("measure", ["unsaved_wounds", "damage"])
@pytest.mark.parametrize("name", ["sorted", "sorted, never at rest", "sub-pools"])
def test_counting_pools_by_their_total_changes_no_fraction(name, measure, monkeypatch):
    expected = getattr(solve(SCENARIOS[name]), measure)
    monkeypatch.setattr(*WITHOUT["sharing a variable"])
    assert getattr(solve(SCENARIOS[name]), measure) == expected


@pytest.mark.parametrize("more", [[], ["Master-crafted"], ["Shred", "Deflagrate"]])
def test_splitting_pools_as_they_land_changes_no_fraction(more, monkeypatch):
    rules = ["Breaching (5+)", "Murderous Strike (6+)", "Precision Shots (5+)", *more]
    model = {"toughness": 4, "wounds": 2, "save": 3}
    scenario = {
        "game": "horus-heresy-2",
        "attacker": {
            "weapons": [{"count": 3, "attacks": 2, "skill": 4, "strength": 5, "rules": rules}]
        },
        "target": {
            "models": [model | {"count": 3}, model | {"character": True, "invulnerable": 4}]
        },
    }
    expected, joined = solve(scenario), []

    def apart(salvo, chain, measure):
        joined.extend(len(slot.transitions) for slot in odds.pooled(salvo, chain, measure))
        return salvo.slots

    monkeypatch.setattr(method, "pooled", apart)
    assert solve(scenario) == expected
    assert max(joined) >= 4


def test_many_kinds_of_waiting_token_stay_within_the_limit():
    weapons = [weapon(damage, DEVASTATING) for damage in (1, 2, 3, "D3", "D6", "D6+2") * 2]
    result = solve(attack(SQUAD, *weapons))
    # Twelve queues of up to six would make 7**12 entries; guessing needs 78.
    assert result.models_slain[4] == result.chance_destroyed > 0
