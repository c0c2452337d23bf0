"""A result states each default that it rests on, and none that it does not."""

import pytest

from hybrid_shots import (
    blade,
    captain,
    gun,
    model,
    says,
    scenario,
    shell,
    squad,
    tank,
    troops,
    typed,
    unit,
)
from mathhammer import solve

FORMED = squad(model(), formation={"base": "32mm"})
LED = squad(captain(), troops(2))


def notes(*attack, **situation):
    return list(solve(scenario(*attack, **situation)).assumptions)


@pytest.mark.parametrize(
    ("words", "matters", "does_not"),
    [
        ("twice the Toughness", scenario(gun(strength=8)), scenario(gun(strength=8), tank())),
        (
            "each point of Damage",
            scenario(gun(damage=2), model("Feel no Pain")),
            scenario(gun(), model("Feel no Pain")),
        ),
        (
            "usual Damage",
            scenario(gun("Pulverise", damage=2), model("Eternal Warrior")),
            scenario(gun(damage=2), model("Eternal Warrior")),
        ),
        ("stops its Damage", scenario(gun(strength="D")), scenario(gun())),
        (
            "no wound roll",
            scenario(gun("Haywire", "Shred"), tank()),
            scenario(gun("Haywire", "Shred")),
        ),
        ("pass from model to model", scenario(gun("Haywire"), tank()), scenario(gun("Haywire"))),
        ("best AP first", scenario(gun("Bladestorm")), scenario(blade("Smash"))),
        ("AP does not worsen", scenario(gun(ap=-1), cover=5), scenario(gun(), cover=5)),
        ("no cover saves in melee", scenario(blade(), model("Stealth")), scenario(blade())),
        ("natural 6", scenario(gun(), overwatch=True), scenario(gun("Template"), overwatch=True)),
        ("7th edition's 4+", scenario(gun(), LED), scenario(blade(), LED, challenge=True)),
        (
            "no `character`",
            scenario(blade(), challenge=True),
            scenario(blade(), LED, challenge=True),
        ),
        ("two Hits", scenario(gun("Blast"), FORMED), scenario(shell(), FORMED)),
        (
            "7 minus",
            scenario(gun("Barrage"), FORMED),
            scenario(gun("Barrage"), FORMED, indirect=True),
        ),
        ("2D6 at most", scenario(gun("Pinning"), model(leadership=7)), scenario(gun("Pinning"))),
        (
            "2D6 at most",
            scenario(unit(blade(), leadership=7), model("Fear")),
            scenario(unit(gun(), leadership=7), model("Fear")),
        ),
        (
            "2D6 at most",
            scenario(gun("Psy-Shock"), tank("Psychic Pilot")),
            scenario(gun("Psy-Shock")),
        ),
        ("a 6 fails", scenario(gun("Blind"), model(initiative=3)), scenario(gun("Blind"))),
        (
            "then flee",
            scenario(gun(), troops(5, leadership=7)),
            scenario(gun(), model(leadership=7)),
        ),
        ("zooming", scenario(gun(), model("Flyer")), scenario(gun(), model("Skimmer"))),
        (
            "one mortal wound",
            scenario(unit(gun("Gets Hot"), keywords=["Vehicle"])),
            scenario(gun("Gets Hot")),
        ),
        (
            "starts hurt",
            scenario(gun(), squad(troops(1), model(wounds_lost=1))),
            scenario(gun(), squad(model(wounds_lost=1), troops(1))),
        ),
        (
            "Majority Toughness is",
            scenario(blade(), squad(model(), model(toughness=5))),
            scenario(blade(), squad(model(weapon_skill=3), model(weapon_skill=4))),
        ),
        (
            "majority's armour save",
            scenario(gun("Graviton"), squad(model(save=2), model(save=3))),
            scenario(gun("Graviton"), model(save=3)),
        ),
        (
            "majority's Initiative",
            scenario(gun("Monofilament"), squad(model(initiative=2), model(initiative=3))),
            scenario(gun("Monofilament"), model(initiative=3)),
        ),
        (
            "whole unit as Vehicles",
            scenario(gun(), squad(model(), tank())),
            scenario(gun(), tank()),
        ),
        (
            "within half range",
            scenario(typed("Salvo 1/2"), moved=True),
            scenario(typed("Salvo 1/2"), moved=True, half_range=True),
        ),
        (
            "both of its charge bonuses",
            scenario(blade("Lance"), charged=True),
            scenario(blade("Lance")),
        ),
        ("none its rider", scenario(gun(), model("Chariot")), scenario(gun(), tank())),
    ],
)
def test_a_default_is_stated_only_where_it_matters(words, matters, does_not):
    assert says(solve(matters), words)
    assert not says(solve(does_not), words)


@pytest.mark.parametrize(
    ("idle", "words"),
    [
        (scenario(gun("Grenades")), "until their kind is listed"),
        (scenario(unit(gun(), rules=["Krak Grenades"])), "make no attack"),
        (scenario(gun("Krak Grenades", attacks=3)), "own Strength and single attack"),
        (scenario(gun("Krak Grenades", count=2)), "only one grenade"),
        (scenario(unit(gun(), rules=["Vector Strike"])), "makes no attack"),
        (scenario(unit(gun(), rules=["Shred"])), "its guns too"),
        (scenario(gun("Deflagrate", strength="D")), "as one wound"),
        (scenario(gun("Dragon's Breath")), "does not list Template"),
        (scenario(gun("Searchlight"), night=True), "`illuminated`"),
        (scenario(gun("Power of the Machine Spirit", count=2), snap=True), "every copy"),
        (scenario(gun(), jink=True), "`jink` gives no save"),
        (scenario(gun(), tank(), smoke=True), "`smoke` gives no save"),
        (scenario(gun(), tank(), facing="rear"), "`facing` changes nothing"),
        (scenario(blade("Stomp"), model("Super-Heavy")), "cannot be stomped"),
        (scenario(unit(gun(), keywords=["Flyer"]), model("Flyer")), "may choose to have Skyfire"),
    ],
)
def test_what_is_listed_in_vain_or_beyond_the_rules_is_pointed_out(idle, words):
    assert says(solve(idle), words)


def test_a_plain_attack_rests_on_no_assumption():
    assert notes(gun(ap=-1, damage=2), model(save=3)) == notes(blade(), charged=True) == []
    assert notes(gun(), model(keywords=["Psyker"])) == []


def test_unused_grenades_are_called_by_their_usual_name():
    assert says(solve(scenario(of_a("Assault Grenades", gun()))), "Frag Grenades make no attack")


def of_a(kind, weapon):
    return unit(weapon, rules=[kind])


@pytest.mark.parametrize(
    ("words", "matters", "does_not"),
    [
        (
            "no cover for going to ground",
            scenario(gun(), gone_to_ground=True),
            [scenario(gun()), scenario(blade(), gone_to_ground=True)],
        ),
        ("no Instant Death or damage table", scenario(gun(), tank()), [scenario(gun())]),
        (
            "Heavy gives +1",
            scenario(gun("Heavy")),
            [scenario(shell("Heavy")), scenario(gun("Heavy"), snap=True)],
        ),
        (
            "A Searchlight lifts",
            scenario(gun("Searchlight"), night=True),
            [
                scenario(gun("Searchlight")),
                scenario(blade("Searchlight"), night=True),
                scenario(gun("Searchlight"), night=True, illuminated=True),
            ],
        ),
        (
            "Counter-attack does nothing",
            scenario(blade("Counter-attack"), was_charged=True, attacker_engaged=True),
            [scenario(blade("Counter-attack"), was_charged=True)],
        ),
        (
            "Stomp's AP4",
            scenario(blade("Stomp"), models_covered=1),
            [scenario(blade("Stomp"), tank(), models_covered=1)],
        ),
        (
            "each Vehicle covered",
            scenario(blade("Stomp"), tank(), models_covered=1),
            [scenario(blade("Stomp"), models_covered=1)],
        ),
        (
            "cannot be stomped",
            scenario(blade("Stomp"), model("Super-Heavy")),
            [scenario(blade("Stomp"), models_covered=1)],
        ),
        (
            "lists Stomp",
            scenario(of_a("Super-Heavy Walker", blade())),
            [scenario(of_a("Super-Heavy Walker", gun()))],
        ),
        (
            "At Cruising Speed",
            scenario(of_a("Fast", gun()), cruising=True),
            [scenario(of_a("Fast", gun())), scenario(of_a("Fast", blade()), cruising=True)],
        ),
        (
            "may choose to have Skyfire",
            scenario(of_a("Flyer", gun()), model("Flyer")),
            [
                scenario(of_a("Flyer", gun())),
                scenario(of_a("Flyer", gun("Skyfire")), model("Flyer")),
            ],
        ),
        (
            "`No Escape`",
            scenario(gun("Template", models_covered=1), model("Open-topped")),
            [scenario(gun("Template", models_covered=1), tank())],
        ),
        (
            "does not list Template",
            scenario(gun("Dragon's Breath")),
            [scenario(gun("Dragon's Breath", "Template", models_covered=1))],
        ),
        (
            "its guns too",
            scenario(of_a("Shred", gun())),
            [scenario(of_a("Shred", blade())), scenario(gun("Shred"))],
        ),
        (
            "Moonsilver's two wounds",
            scenario(gun("Moonsilver"), model("Psyker")),
            [scenario(gun("Moonsilver"))],
        ),
        ("as one wound", scenario(gun("Deflagrate", strength="D")), [scenario(gun("Deflagrate"))]),
        (
            "Psy-Shock brings Perils",
            scenario(gun("Psy-Shock"), tank("Psychic Pilot")),
            [scenario(gun("Psy-Shock"))],
        ),
        ("Luminagen worsens", scenario(gun("Luminagen")), [scenario(blade("Luminagen"))]),
    ],
)
def test_a_choice_is_stated_only_where_it_is_made(words, matters, does_not):
    assert says(solve(matters), words)
    assert [other for other in does_not if says(solve(other), words)] == []
