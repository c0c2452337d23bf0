"""`explain`, worked out by hand."""

import json
import pickle
from fractions import Fraction as F

import networkx as nx
import pytest

from mathhammer import InputError, TooLargeError, solve
from mathhammer.charts import style
from mathhammer.games import game_ids


def edges(graph):
    return {(a, b): (edge["tries"], edge["chance"]) for a, b, edge in graph.edges(data=True)}


@pytest.fixture(params=["wh40k-10", "wh40k-11"])
def two_weapons(request, shot):
    """Each kills the one model on 1/9. In 11th edition they make one pool."""
    scenario = shot({"name": "Gun", "damage": 3}, {"wounds": 2}, game=request.param)
    scenario["attacker"]["weapons"] *= 2
    return scenario


def test_a_weapon_wastes_its_excess_and_whatever_it_fires_at_the_dead(two_weapons):
    explanation = solve(two_weapons).explain()
    kill, lives = F(1, 9), F(8, 9)
    rolled = (1, F(2, 3), F(1, 3), kill, 3 * kill)
    assert explanation.weapons == {
        "Gun": (*rolled, 2 * kill, kill, kill),
        "Gun (2)": (*rolled, 2 * kill * lives, 3 * kill - 2 * kill * lives, kill * lives),
    }
    assert explanation.total.models_slain == 1 - lives**2
    assert explanation.to_pandas(exact=True).overkill["Gun"] == kill
    assert explanation.to_pandas().attacks.sum() == 2
    assert str(pickle.loads(pickle.dumps(explanation))) == str(explanation)


def test_the_funnel_is_drawn_as_stacked_bars(two_weapons):
    ax = solve(two_weapons).explain().plot(ax=style.detached_axes())
    hits = ax.containers[1][1]
    assert (hits.get_x(), hits.get_width()) == pytest.approx((2 / 3, 2 / 3))
    assert [text.get_text() for text in ax.get_legend().texts] == ["Gun", "Gun (2)"]


def test_the_graph_has_each_rolls_chances(shot):
    rules = ["Sustained Hits D3", "Lethal Hits", "Devastating Wounds"]
    explanation = solve(shot({"attacks": "D6", "damage": 2, "rules": rules})).explain()
    graph = explanation.graph()
    assert nx.is_directed_acyclic_graph(graph)
    assert edges(graph) == {
        ("Weapon", "Attack"): (F(7, 2), 1),
        ("Attack", "Hit"): (1, F(3, 6)),
        ("Attack", "Critical hit"): (1, F(1, 6)),
        ("Critical hit", "Hit"): (2, 1),
        ("Critical hit", "Unsaved wound"): (1, F(1, 3)),
        ("Hit", "Wound"): (1, F(2, 6)),
        ("Hit", "Critical wound"): (1, F(1, 6)),
        ("Wound", "Unsaved wound"): (1, F(1, 3)),
        ("Critical wound", "Unsaved wound"): (1, 1),
    }
    assert graph.nodes["Unsaved wound"]["damage"] == 2
    ax = explanation.draw("Weapon 1", ax=style.detached_axes())
    assert {"Critical wound", "1/6", "\u00d7 2"} <= {text.get_text() for text in ax.texts}


def test_a_hit_on_armour_shows_its_roll_and_its_save(shot):
    tank = {"armour": {"front": 12, "side": 12, "rear": 12}, "hull_points": 3, "invulnerable": 5}
    scenario = shot({"skill": 4, "strength": 8}, game="wh40k-7", target={"models": [tank]})
    found = edges(solve(scenario).explain().graph())
    assert found["Hit", "Wound"] == (1, F(3, 6))
    assert found["Wound", "Unsaved wound"] == (1, F(4, 6))


def test_hits_that_follow_from_a_weapon_have_a_row_and_no_attacks(shot):
    weapon = {"name": "Volkite", "skill": 4, "rules": ["Deflagrate"]}
    rows = solve(shot(weapon, {"count": 5}, game="horus-heresy-2")).explain().weapons
    assert list(rows) == ["Volkite", "Volkite: Deflagrate"]
    assert rows["Volkite: Deflagrate"][:4] == (0, F(1, 9), F(1, 18), F(1, 54))


def test_later_units_are_named_and_attack_what_is_left(shot):
    scenario = shot({"name": "Frag", "rules": ["Blast"]}, {"count": 5})
    scenario["attackers"] = [scenario["attacker"] | {"name": "Red"}, scenario.pop("attacker")]
    rows = solve(scenario).explain().weapons
    attacks = {name: row.attacks for name, row in rows.items()}
    assert attacks == {"Red: Frag": 2, "attacker 2: Frag": 1 + F(8, 9) ** 2}


def test_mistakes_and_limits(shot):
    for weapon in ("Lascannon", 1, None):
        with pytest.raises(InputError, match="unknown weapon"):
            solve(shot()).explain().graph(weapon)
    scenario = shot()
    scenario["attacker"]["weapons"] *= 41
    with pytest.raises(TooLargeError, match="40 weapons"):
        solve(scenario).explain()


def test_the_command_line_prints_it(run, saved, shot):
    path = saved(json.dumps(shot({"name": "Gun\x1b[2J", "damage": 2})))
    code, out, _ = run("solve", path, "--explain")
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert code == 0
    assert r"Gun\x1b[2J 1.00 0.67 0.33 0.11 0.22 0.11 0.11 0.11" in rows
    assert "Wound 1/3 -> Unsaved wound (2 damage)" in rows
    assert json.loads(run("solve", path, "--explain", "--json")[1])["funnel"] == [
        {"weapon": "Gun\x1b[2J", "attacks": "1", "hits": "2/3", "wounds": "1/3", "damage": "2/9"}
        | dict.fromkeys(("unsaved_wounds", "wounds_lost", "overkill", "models_slain"), "1/9")
    ]


@pytest.mark.parametrize("game", game_ids())
def test_a_weapon_s_row_is_what_it_adds_by_the_enumerator(game):
    skill = "3+" if game in ("wh40k-10", "wh40k-11", "hybrid") else 4
    weapons = [{"attacks": 2, "skill": skill, "strength": strength} for strength in (4, 9)]
    target = {"models": [{"toughness": 4, "wounds": 2, "save": "4+"}]}

    def firing(count, **how):
        attacker = {"weapons": weapons[:count]}
        return solve({"game": game, "attacker": attacker, "target": target}, **how)

    first, second = firing(2).explain().weapons.values()
    alone, both = (firing(count, method="enumerate") for count in (1, 2))
    for stage in ("hits", "wounds", "unsaved_wounds", "damage", "wounds_lost", "models_slain"):
        assert getattr(first, stage) == getattr(alone, stage).mean()
        assert getattr(first, stage) + getattr(second, stage) == getattr(both, stage).mean()
    assert second.overkill == both.damage.mean() - both.wounds_lost.mean() > 0


def test_of_targets_with_equal_wounds_a_graph_takes_the_one_that_nothing_has_touched():
    """Earlier glances may have left Statuses, and a glance that repeats one costs a Hull Point.

    With none, Strength 6 on Armour 10 glances on a 4 for nothing, and costs 1 on a 5 or a 6.
    """
    gun = {"count": 3, "attacks": 1, "skill": 4, "strength": 6, "damage": 1}
    tank = {"hull_points": 3, "armour": {"front": 10, "side": 10, "rear": 10}}
    explanation = solve(
        {
            "game": "horus-heresy-3",
            "attackers": [{"weapons": [gun]}] * 4,
            "target": {"models": [tank]},
        }
    ).explain()
    damage = [explanation.graph(n).nodes["Unsaved wound"]["damage"] for n in range(4)]
    assert damage == [F(2, 3)] * 4
