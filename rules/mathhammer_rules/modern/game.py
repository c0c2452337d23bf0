"""Putting a modern game together from its own rules and rolls, the family's, and its style."""

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from mathhammer.effects.aspects import Condition
from mathhammer.effects.game import Game
from mathhammer.effects.procedures import Procedure
from mathhammer.effects.rulebook import Rulebook, declared_in
from mathhammer.effects.rules import Rule
from mathhammer.effects.spelling import Phrase
from mathhammer_rules.modern import abilities, core, modifiers, no_dice, rerolls, rolls, schema
from mathhammer_rules.modern.assumptions import Wording, assumptions
from mathhammer_rules.modern.battle import Battle, Situational, prepare
from mathhammer_rules.modern.plan import pools, turns
from mathhammer_rules.modern.style import Style
from mathhammer_rules.modern.targets import STANDARD_TARGETS
from mathhammer_rules.notes import finder
from mathhammer_rules.rolling import procedures_in, with_rolls

_ALSO_KEYWORDS = ("Leader", "Support")


def modern_game(
    game_id: str,
    title: str,
    style: Style,
    *,
    package: str,
    spec: type[BaseModel],
    situational: Situational,
    rules: Sequence[Rule],
    conditions: Sequence[Phrase[Condition]],
    procedures: Sequence[Procedure],
    wording: Wording,
) -> Game[Battle]:
    """A game's own rule takes the place of the family's rule of the same name."""
    common = declared_in(core, rerolls, modifiers, abilities, no_dice)
    own = {rule.name for rule in rules}
    in_order = [*rules, *(rule for rule in common if rule.name not in own)]
    procedures = tuple(dict.fromkeys([*procedures, *procedures_in(rolls)]))
    rulebook = Rulebook(with_rolls(in_order, procedures), conditions)
    mistaken = (r for r in in_order if r.kind == "attack" and r.name not in _ALSO_KEYWORDS)
    return Game(
        id=game_id,
        title=title,
        schema=spec,
        prepare=partial(prepare, style=style, situational=situational),
        rulebook=rulebook,
        procedures=procedures,
        plan=pools.plan if style.pools else turns.plan,
        attacker_losses=turns.hazard_plans,
        assumptions=partial(assumptions, wording, finder(mistaken, rulebook)),
        events=Battle.events,
        standard_targets=STANDARD_TARGETS,
        weapon_shorthand=schema.WEAPON_SHORTHAND,
        model_shorthand=schema.MODEL_SHORTHAND,
        packages=(package, "mathhammer_rules.modern"),
    )
