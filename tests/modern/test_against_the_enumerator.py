"""Meetings of rules that drawn scenarios seldom reach, and that are too long to work by hand.

The engine must give the enumerator's fractions, for the outcome and for the stage that is named.
"""

import pytest

from mathhammer import solve
from modern_shots import leader, model, scenario, squad, sure, unit, weapon

HOUSE_RULES = {"As Mortals": "Damage as Mortal Wounds", "Spilling": "Damage Spills Over"}
ON_CRITICALS = ("+1 Damage (on critical wound)", "+2 Damage (on critical hit)")
FRAIL_THEN_TOUGH = squad(model(wounds=1), model(wounds=5))
THREE_SAVES = squad(model(wounds=1, save=3), model(wounds=2, save=6), leader(wounds=2, save=2))
NUMB_LEADER = squad(model(wounds=1), leader("Feel No Pain 4+", wounds=1))


def flamer(*rules, **fields):
    return weapon("Torrent", *rules, **fields)


MEETINGS = {
    "held wounds of four sizes": (
        weapon("As Mortals", *ON_CRITICALS, attacks=2),
        FRAIL_THEN_TOUGH,
    ),
    "held wounds that a critical hit makes larger": (
        weapon("Devastating Wounds", "Anti-Character 2+", ON_CRITICALS[1], attacks=2),
        squad(model(wounds=1), leader(wounds=5)),
    ),
    "a critical hit that is read at the wound roll": (
        weapon("Devastating Wounds (on critical hit)"),
        model(save=2),
    ),
    "spilling wounds that a critical hit numbs": (
        weapon("Mortal Wounds 1 on Critical Wound", "Critical Wounds 2+", attacks=2, ap=-1),
        squad(
            model("Feel No Pain 2+ (on critical hit)", "Set Damage to 0", wounds=1),
            model("Set Damage to 0", wounds=3),
        ),
    ),
    "ordinary, held and spilling wounds of each size": (
        weapon("Devastating Wounds", "Mortal Wounds 1 on Critical Hit", *ON_CRITICALS, attacks=2),
        squad(model(wounds=2, save=5), model(wounds=4, save=3)),
    ),
    "sub-pools into three saves": (
        flamer("Improve AP (2) (on critical wound)", attacks=3),
        THREE_SAVES,
    ),
    "a unit's re-roll between three pools, and the next unit's": (
        [unit(*(weapon(strength=s) for s in (3, 4, 5)), rules=["Re-roll Hits (single)"])] * 2,
        model(),
    ),
    "a later unit with fewer pools than weapons": ([sure(), unit(weapon(), weapon())], THREE_SAVES),
    "a re-roll that the hit and the damage share": (
        unit(weapon(attacks=2, damage="D3"), rules=["Shared Re-roll (Hit/Damage)"]),
        model(),
    ),
    "each model's own save re-roll": (
        flamer(attacks=3),
        model("Re-roll Saves (single)", count=2, wounds=1, save=4),
    ),
    "one save re-roll between unlike groups": (
        flamer(attacks=3),
        THREE_SAVES | {"rules": ["Re-roll Saves (single)"]},
    ),
    "mortal wounds past the last model": (
        unit(weapon(), rules=["Mortal Wounds 4"]),
        NUMB_LEADER,
        "damage",
    ),
    "mortal wounds that are no unsaved wounds": (
        unit(weapon("Mortal Wounds 1 on Critical Hit"), rules=["Mortal Wounds 1"]),
        NUMB_LEADER,
        "unsaved_wounds",
    ),
    "an unsaved wound that does no damage": (
        flamer(attacks=2),
        model("Feel No Pain 2+", "Negate One Attack", save=4),
        "unsaved_wounds",
    ),
    "the worst of unlike dice": (
        unit(sure(damage="D6+D3"), rules=["Command Re-roll (damage)"]),
        model(),
    ),
    "the worst of three dice": (
        unit(flamer(attacks="3D3"), rules=["Command Re-roll (attacks)"]),
        model(wounds=1),
        "hits",
    ),
    "sums of dice for Damage and beside it": (sure("+2D2 Damage", damage="2D2"), model()),
    "added dice that may come to less than nothing": (
        flamer("+D3-2 Attacks", "Rapid Fire D3-2", "+D6-3 Damage", attacks=2, damage=3)
        | {"situation": {"half_range": True}},
        model("Half Damage"),
    ),
    "a wounded leader behind the group that re-rolls": (
        flamer(attacks=2),
        squad(
            model(wounds=1, save=2),
            leader(wounds=2, wounds_lost=1, save=6),
            rules=["Re-roll Saves"],
        ),
    ),
    "one group of which only the first model re-rolls": (
        flamer(attacks=2),
        squad(model("Re-roll Saves", wounds=1, save=4), model(wounds=1, save=4)),
    ),
    "a model's own negation, which a wound does not renew": (
        flamer(attacks=3),
        model("Negate One Attack", count=2, wounds=4),
    ),
    "a model's own negation, past the last model": (
        flamer(attacks=5),
        model("Negate One Attack", wounds=1),
        "damage",
    ),
    "a model's own negation, with damage that spills": (
        flamer("Spilling", attacks=4, damage="D2"),
        model("Negate One Attack", count=3, wounds=2),
    ),
    "damage that spills over like models": (flamer("Spilling", damage=3), model(count=2, wounds=2)),
    "Precision when no Character is left": (
        unit(weapon("Precision"), weapon("Precision", strength=5)),
        squad(model(wounds=2), leader(wounds=1)),
    ),
    "damage that is counted with saves between": (flamer(attacks=2), THREE_SAVES, "damage"),
    "random attacks with Blast": (flamer("Blast", attacks="D2"), model(count=5, wounds=1)),
    "a later unit at a target that is not yet weak": (
        [
            flamer(attacks=2),
            flamer(
                "+1 to Wound (target below half strength)",
                "+1 Damage (target below starting strength)",
                "Twin-linked (target led)",
            ),
        ],
        squad(model(count=2, wounds=1), leader(wounds=3)),
    ),
    "a later unit that ignores a penalty only for a led target": (
        [flamer(), weapon("Ignore Modifiers (Hit) (target led)")],
        squad(model(wounds=1), leader(), rules=["-1 to Hit"]),
    ),
}
for _place, _name in enumerate(("first", "middle", "last")):
    _models = [model(wounds=1), model(wounds=1)]
    _models.insert(_place, model("Feel No Pain 2+ (on critical hit)", wounds=1))
    MEETINGS[f"the {_name} group alone asks for a critical"] = weapon(attacks=3), squad(*_models)


@pytest.mark.parametrize("game", ["wh40k-10", "wh40k-11"])
@pytest.mark.parametrize("name", MEETINGS)
def test_the_engine_agrees_with_the_enumerator(game, name):
    attackers, target, *stages = MEETINGS[name]
    own = {"game": game, "house_rules": HOUSE_RULES}
    solved, played = (
        solve(scenario(attackers, target) | own, method=method)
        for method in ("convolve", "enumerate")
    )
    assert solved == played
    for stage in stages:
        assert getattr(solved, stage) == getattr(played, stage)
