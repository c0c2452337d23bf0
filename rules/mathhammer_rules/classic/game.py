"""Putting a classic game together from its rules, its rolls and its style."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel

from mathhammer.effects.aspects import Condition
from mathhammer.effects.game import Game
from mathhammer.effects.procedures import Procedure
from mathhammer.effects.rulebook import Rulebook, declared_in
from mathhammer.effects.rules import Listed, Rule
from mathhammer.effects.spelling import Phrase
from mathhammer.text import name_key
from mathhammer_rules.classic import conditions, plan, schema
from mathhammer_rules.classic.assumptions import assumptions
from mathhammer_rules.classic.battle import Battle, prepare
from mathhammer_rules.classic.events import events
from mathhammer_rules.classic.rules import defending, fighting, modifiers, shooting
from mathhammer_rules.classic.style import Style
from mathhammer_rules.notes import finder
from mathhammer_rules.rolling import with_rolls

COMMON_RULES = declared_in(shooting, fighting, defending, modifiers)
"""Those that Heresy's 2nd edition and 40k's 7th word alike."""
VEHICLE_TYPES = (defending.vehicle, defending.super_heavy, defending.skimmer)


def by_keyword(*unit_types: Rule) -> dict[str, Listed]:
    """The rule that each spelling of a unit type brings, when it is given as a keyword."""
    return {
        name_key(spelling): Listed.of(rule, rule.defaults, ())
        for rule in unit_types
        for spelling in rule.templates
        if "{" not in spelling
    }


def classic_game(
    game_id: str,
    title: str,
    style: Style,
    rules: Sequence[Rule],
    procedures: Sequence[Procedure],
    standard_targets: Mapping[str, Mapping[str, Any]],
    *,
    package: str,
    spec: type[BaseModel] = schema.Spec,
    weapon_shorthand: Mapping[str, str] = schema.WEAPON_SHORTHAND,
    model_shorthand: Mapping[str, str] = schema.MODEL_SHORTHAND,
    phrases: Sequence[Phrase[Condition]] = conditions.PHRASES,
) -> Game[Battle]:
    in_order = sorted(dict.fromkeys(rules), key=lambda rule: rule.name.casefold())
    rulebook = Rulebook(with_rolls(in_order, procedures), phrases)
    return Game(
        id=game_id,
        title=title,
        schema=spec,
        prepare=partial(prepare, style=style),
        rulebook=rulebook,
        procedures=procedures,
        plan=plan.plan,
        attacker_losses=plan.firer_plans,
        assumptions=partial(assumptions, rule_named=finder(in_order, rulebook)),
        events=events,
        standard_targets=standard_targets,
        weapon_shorthand=weapon_shorthand,
        model_shorthand=model_shorthand,
        error_bound=Battle.error_bound,
        packages=(package, "mathhammer_rules.classic"),
    )
