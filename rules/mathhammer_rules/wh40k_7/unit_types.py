"""The unit types, which may be given as rules or as keywords."""

from mathhammer.effects.aspects import NOTE, Condition, when
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import conditions as c
from mathhammer_rules.classic.rules import defending as shared
from mathhammer_rules.classic.rules import shooting
from mathhammer_rules.classic.terms import D3, Moment, Tag
from mathhammer_rules.wh40k_7 import assault
from mathhammer_rules.wh40k_7.defences import feel_no_pain, independent_character, swarms

_STUCK = Condition("", Moment.ALLOCATED, lambda facts: facts.immobilised)
_MONSTER = assault.hammer_of_wrath(), assault.smash(), shooting.relentless(), a.TAG(Tag.MIGHTY)
_MONSTROUS = a.KEYWORD("Monstrous Creature")
_GARGANTUAN = _MONSTROUS, feel_no_pain(), a.INSTANT_DEATH_COSTS(D3), a.REMOVAL_COSTS(D3)
_STRIDES = shared.MACHINE, a.TAG(Tag.MIGHTY)
_FACES_ITS_FOE = when(c.all_of(c.MELEE, ~_STUCK), a.FACING("front"))
_SUPER_HEAVY = a.KEYWORD("Super-heavy"), shared.GIANT

UNIT_TYPES = (
    shared.unit_type(
        "A 5+ invulnerable save, and Fear.",
        "Daemon",
        defence=a.INVULNERABLE(5),
        either=assault.fear(),
    ),
    shared.unit_type(
        "Has Fear, Hammer of Wrath, Relentless and Smash.",
        "Monstrous Creature",
        attack=_MONSTER,
        either=assault.fear(),
    ),
    shared.unit_type(
        "A Monstrous Creature at which Skyfire fires normally. In the air it is also `Swooping`.",
        "Flying Monstrous Creature",
        "Flying Monstrous Creatures",
        attack=_MONSTER,
        defence=_MONSTROUS,
        either=assault.fear(),
    ),
    shared.unit_type(
        "A Fearless Monstrous Creature with Feel No Pain. Instant Death and removal cost it D3 "
        "Wounds; Sniper and Poisoned need a 6.",
        "Gargantuan Creature",
        "Gargantuan Monstrous Creature",
        attack=_MONSTER,
        defence=_GARGANTUAN,
        either=(assault.fear(), assault.fearless()),
    ),
    shared.unit_type(
        "Both a Gargantuan Creature and a Flying Monstrous Creature.",
        "Flying Gargantuan Creature",
        attack=_MONSTER,
        defence=(
            _GARGANTUAN,
            a.KEYWORD("Gargantuan Creature"),
            a.KEYWORD("Flying Monstrous Creature"),
        ),
        either=(assault.fear(), assault.fearless()),
    ),
    shared.unit_type(
        "Fights with its Weapon Skill and front armour, or its rear if Immobilised.",
        "Walker",
        attack=_STRIDES,
        defence=_FACES_ITS_FOE,
    ),
    shared.unit_type(
        "A Vehicle with a Chariot's Hammer of Wrath. No hit is given to its rider.",
        "Chariot",
        attack=(shared.MACHINE, assault.chariot_impact()),
        defence=NOTE("Every hit on the Chariot strikes the profile given, and none its rider."),
    ),
    shared.unit_type(
        "Both Super-heavy and a Vehicle.",
        "Super-heavy Vehicle",
        attack=shared.MACHINE,
        defence=_SUPER_HEAVY,
    ),
    shared.unit_type(
        "Both Super-heavy and a Walker.",
        "Super-heavy Walker",
        attack=_STRIDES,
        defence=(_SUPER_HEAVY, a.KEYWORD("Walker"), _FACES_ITS_FOE),
    ),
    shared.unit_type(
        "Both Super-heavy and a Flyer.",
        "Super-heavy Flyer",
        attack=shared.MACHINE,
        defence=(_SUPER_HEAVY, a.KEYWORD("Flyer")),
    ),
    shared.unit_type(
        "Zooms: it is hit only by Snap Shots or Skyfire. Immobilised crashes it on 1 or 2, or "
        "stuns it.",
        "Flyer",
        attack=shared.MACHINE,
        defence=a.CRASHES_ON(2),
    ),
    shared.unit_type(
        "A flying monster in the air, which is hit as a Flyer is.",
        "Swooping",
        attack=_MONSTER,
        defence=_MONSTROUS,
    ),
    shared.unit_type(
        "+1 on the vehicle damage table.", "Open-topped", defence=a.DAMAGE_MODIFIER(1)
    ),
    independent_character,
    swarms,
)
