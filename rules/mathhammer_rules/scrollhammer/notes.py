"""The default that a result rests on where no one rule can tell: how a Ward save is taken."""

from collections.abc import Callable, Iterator, Sequence

from mathhammer.effects.clauses import InForce, flattened
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic.battle import Battle
from mathhammer_rules.classic.readings import Reading, by_default
from mathhammer_rules.classic.terms import Moment
from mathhammer_rules.notes import noted

_HOW_WARDS_WORK = by_default(
    "A Ward save follows armour or cover, and ignores AP.",
    Reading.ONE_SAVE,
    Reading.AP_WORSENS_WARDS,
)


def assumptions(of_the_family: Callable[[Battle], Sequence[str]], battle: Battle) -> list[str]:
    return [*of_the_family(battle), *_wards(battle)]


def _wards(battle: Battle) -> Iterator[str]:
    for attack in (attack for unit in battle.units for attack in unit.attacks):
        living = attack.facts.target.living
        if not attack.rules.has(a.BARRED, attack.facts) and any(
            any(battle.groups[index].model.invulnerable_saves)
            or attack.forces.against(living, index).mentions(a.INVULNERABLE, a.INVULNERABLE_BONUS)
            for index in living
        ):
            yield from noted(InForce(flattened(_HOW_WARDS_WORK)), attack.facts, Moment.FIRE)
