"""The keys of a cell, put together from what is known of its weapons and of its target.

The dice of an attack depend on the target only through the wound chart, the number of models and
the rules in force. What a wound does depends on the weapon only through its `Harm`.
"""

from collections.abc import Hashable
from typing import NamedTuple

from mathhammer.effects.clauses import Clause
from mathhammer.effects.game import Game
from mathhammer.effects.sharing import Keys
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern.aspects import Moment
from mathhammer_rules.modern.battle import Battle
from mathhammer_rules.modern.facts import Facts
from mathhammer_rules.modern.forces import shared_by
from mathhammer_rules.modern.plan.needs import wound_roll_needed
from mathhammer_rules.modern.schema import Spec, Target
from mathhammer_rules.modern.sharing import settling
from mathhammer_rules.modern.sharing.harms import Harms, capped, harms_of
from mathhammer_rules.modern.sharing.settling import DICE_ONLY, NUMBER, settled
from mathhammer_rules.modern.sharing.sides import Foe, Gun, Numbers, defence, foe_of, gun_of
from mathhammer_rules.notes import doubts

_PLAIN = {
    "attacker": {"weapons": [{"attacks": 1, "skill": 2, "strength": 1}]},
    "target": {"models": [{"toughness": 1, "wounds": 1}]},
}


class _Met(NamedTuple):
    """The rules in force between a weapon and a target, numbered by the key that they bear on."""

    attacks: int
    dice: int
    landing: int
    doubts: int
    by_chart: bool  # whether Strength is as printed
    against: list[list[Clause]]  # those that bear on a wound, for each group


class Matcher:
    """Each side is prepared once, against a plain other side. Each part of a key is kept."""

    def __init__(self, game: Game[Battle]) -> None:
        self._game = game
        self._plain: Spec = game.schema.model_validate(_PLAIN, context=game)
        self._number = Numbers()
        self._met: dict[Hashable, _Met | None] = {}
        self._dice: dict[tuple[int, int, int], int] = {}
        self._harms: dict[tuple[int, int, int], Harms] = {}
        self._landings: dict[tuple[int, int], int] = {}
        self._losses: dict[tuple[int, int], Hashable] = {}
        self._doubts: dict[tuple[str, int, int], tuple[str, ...]] = {}

    def neighbourhood(self, target: Target) -> list[int]:
        return [x for model in target.models for x in (model.wounds, model.count, model.toughness)]

    def attacker(self, spec: Spec) -> list[Gun] | None:
        battle = self._game.prepare(spec.model_copy(update={"target": self._plain.target}))
        unit, *others = battle.units
        # Which weapons make one pool depends on more than the keys hold.
        if others or (battle.style.pools and len(unit.attacks) > 1):
            return None
        if unit.forces.common.mentions(a.MORTALS_FIRST):
            return None
        notes = tuple(self._game.assumptions(battle))
        guns = [gun for x in unit.attacks if (gun := gun_of(x, battle, notes, self._number))]
        return guns if guns and len(guns) == len(unit.attacks) else None

    def target(self, spec: Spec) -> Foe | None:
        battle = self._game.prepare(self._plain.model_copy(update={"target": spec.target}))
        return foe_of(battle, tuple(self._game.assumptions(battle)), self._number)

    def keys(self, attacker: list[Gun], target: Foe) -> Keys | None:
        if len(attacker) > 1:
            each = [keys for gun in attacker if (keys := self.keys([gun], target))]
            if len(each) < len(attacker):
                return None
            pieces, notes = zip(*each, strict=True)
            return (None, None, self._number(*pieces), 1, 1), notes
        gun, foe = attacker[0], target
        try:
            met = self._met[gun.rules.number, foe.standing]
        except KeyError:
            met = self._met[gun.rules.number, foe.standing] = self._meet(gun, foe)
        if met is None:
            return None
        dice = self._dice.get(rolled := (gun.aim, met.dice, foe.toughness))
        if dice is None:
            dice = self._dice[rolled] = self._rolls(gun, foe, met)
        harms = self._harms.get(hurt := (gun.hurt, met.landing, foe.saves))
        if harms is None:
            harms = self._harms[hurt] = harms_of(gun, foe, met.against, self._number)
        landing = self._landings.get(landed := (harms.number, foe.layout))
        if landing is None:
            landing = self._landings[landed] = self._landing(harms, foe)
        if foe.sorts_saves:  # which are then among the dice
            dice = self._number(dice, landing)
        likeness = (gun.attacks, met.attacks), dice, landing, harms.unsaved, harms.out_of
        return likeness, (gun.notes, foe.notes, met.doubts)

    def _meet(self, gun: Gun, foe: Foe) -> _Met | None:
        """It is settled once for each way that the conditions can turn out."""
        facts = gun.attack.facts._replace(target=foe.battle.at_start)
        verdicts = [bool(test.holds(facts)) for test in (*gun.rules.tests, *foe.rules.tests)]
        counts = gun.attack.forces.common.mentions(a.ATTACKS_PER_FIVE_MODELS)
        fives = facts.target.models // 5 * counts
        doubted: list[str] = []
        for rule in (*gun.rules.doubtful, *foe.rules.doubtful):
            if (asked := (rule.text, gun.declared, foe.standing)) not in self._doubts:
                self._doubts[asked] = tuple(doubts([rule], facts))
            doubted += self._doubts[asked]
        case = gun.rules.number, foe.rules.number, fives, *verdicts, *doubted
        if case not in self._met:
            self._met[case] = self._settle(gun, foe, facts, fives, self._number(*doubted))
        return self._met[case]

    def _settle(self, gun: Gun, foe: Foe, facts: Facts, fives: int, doubted: int) -> _Met | None:
        groups = foe.battle.groups
        if not settling.can_be_settled([*gun.rules.clauses, *foe.rules.clauses]):
            return None
        common = list(settled([*gun.rules.clauses, *defence(foe.battle)], facts))
        if len(groups) == 1:
            common = [clause for clause in common if clause.aspect is not a.LEADERS_FIRST]
        dice = [clause for clause in common if clause.aspect.read_at < Moment.ALLOCATED]
        dice += settled(shared_by(groups), facts)
        against = [
            [x for x in (*settled(group.clauses, facts), *common) if x.aspect not in DICE_ONLY]
            for group in groups
        ]
        return _Met(
            attacks=self._number(fives, *(x for x in dice if x.aspect in NUMBER)),
            dice=self._number(*(x for x in dice if x.aspect not in NUMBER)),
            landing=self._number(*map(tuple, against)),
            doubts=doubted,
            by_chart=all(clause.aspect is not a.STRENGTH for clause in dice),
            against=against,
        )

    def _rolls(self, gun: Gun, foe: Foe, met: _Met) -> int:
        weapon, style = gun.attack.weapon, gun.attack.facts.style
        first, *others = {group.model.toughness or 0 for group in foe.battle.groups}
        needs: Hashable = weapon.strength, foe.toughness
        if met.by_chart and not others:
            needs = (style.wound_chart or wound_roll_needed)(weapon.strength, first)
        return self._number(style, weapon.skill, met.dice, needs)

    def _landing(self, harms: Harms, foe: Foe) -> int:
        wounds = max(group.wounds for group in foe.battle.groups)
        if (harms.number, wounds) not in self._losses:
            losses = (capped(each, wounds) for each in harms.each)
            self._losses[harms.number, wounds] = self._number(harms.placing, *losses)
        return self._number(self._losses[harms.number, wounds], foe.layout)
