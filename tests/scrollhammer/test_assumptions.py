"""A result states each default that it rests on, and none that it does not."""

import pytest

from classic_shots import squad
from heresy_shots import blade, gun, model, shell
from mathhammer import solve
from modern_shots import says, unit
from scroll_shots import fight, scenario, sure

MONSTER = {"rules": ["Monstrous Creature"]}
ANSWERING = {"stand_and_shoot": True}


@pytest.mark.parametrize(
    ("words", "matters", "does_not"),
    [
        ("charts to hit", scenario(gun()), [scenario(shell()), scenario(sure())]),
        (
            "above 5 re-rolls",
            scenario(gun(skill=6)),
            [scenario(gun(skill=5)), scenario(blade(skill=6))],
        ),
        (
            "in the Beta it ignored armour",
            scenario(unit(blade(), **MONSTER)),
            [scenario(unit(gun(), **MONSTER)), scenario(blade())],
        ),
        (
            "Stand and Shoot is",
            scenario(gun(), **ANSWERING),
            [scenario(gun()), scenario(blade(), **ANSWERING)],
        ),
        (
            "better of armour and cover",
            scenario(gun(), cover=6),
            [
                scenario(gun(), cover=False),
                scenario(blade(), cover=6),
                scenario(gun("Ignores Cover"), cover=6),
                scenario(gun("Reading (one best save)"), cover=6),
                scenario(gun(), squad(model("Chameleon"), model())),
            ],
        ),
        (
            "still stays on a Hit",
            scenario(shell("Barrage"), indirect=True),
            [scenario(shell("Barrage"))],
        ),
        (
            "gems do nothing",
            scenario(blade("Soul Trap (1)")),
            [scenario(blade("Soul Trap")), scenario(blade("Magic", "Soul Trap (1)"))],
        ),
        (
            "the Beta's value",
            scenario(blade(), model("Parry")),
            [scenario(gun(), model("Parry"))],
        ),
        (
            "denies an Eternal",
            scenario(gun(), model("Dragonborn", "Feel No Pain")),
            [scenario(gun(), model("Feel No Pain"))],
        ),
        (
            "taken to stray",
            scenario(shell(), model("Invisible")),
            [scenario(blade(), model("Invisible"))],
        ),
        (
            "not yet attacked",
            scenario(blade(), model("Invisible")),
            [scenario(shell(), model("Invisible"))],
        ),
        (
            "`No Retreat`",
            scenario(blade(), model("Fearless")),
            [scenario(gun(), model("Fearless"))],
        ),
        (
            "List `Mundane` too",
            scenario(gun("Otherworldly")),
            [scenario(gun("Otherworldly", "Mundane"))],
        ),
        (
            "Weakness counts only",
            scenario(gun("Frost"), squad(model("Weakness"), model())),
            [scenario(gun("Frost"), model("Weakness"))],
        ),
        (
            "Immunity to Poison counts only",
            scenario(gun("Poisoned"), squad(model("Immune to Poison"), model())),
            [scenario(gun("Poisoned"))],
        ),
        (
            "not the element",
            scenario(gun("Poisoned"), model("Weakness to Poison")),
            [scenario(gun("Poisoned", "Poison"), model("Weakness to Poison"))],
        ),
        (
            "for melee only",
            scenario(unit(gun(), rules=["Shred"])),
            [scenario(gun("Shred")), scenario(unit(blade(), rules=["Shred"]))],
        ),
    ],
)
def test_a_choice_is_stated_only_where_it_is_made(words, matters, does_not):
    assert says(solve(matters), words)
    assert [other for other in does_not if says(solve(other), words)] == []


@pytest.mark.parametrize(
    ("words", "weapon", "target", "other"),
    [
        ("better of armour and cover", gun(), model("Stealth"), model()),
        ("better of armour and cover", blade(), model("Chameleon"), model("Stealth")),
        ("fails a save of 1+", gun(), model(save=1), model(save=2)),
        ("the Beta's value", blade(), model("Parry"), model()),
        ("denies an Eternal", gun(), model("Physical God"), model("Eternal Warrior")),
        ("exception to Weakness", gun("Frost"), model("Weakness"), model("Weakness to Flame")),
        ("not the element", gun("Poisoned"), squad(model(), rules=["Weakness"]), model()),
    ],
)
def test_a_default_is_stated_where_it_matters(words, weapon, target, other):
    assert says(fight(weapon, target), words)
    assert not says(fight(weapon, other), words)


def test_command_says_that_it_is_left_out():
    assert says(fight(gun("Command")), "Command is left out")
