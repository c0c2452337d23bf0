"""A fight: one unit makes all of its attacks, and then what is left of the other does."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from mathhammer.effects.fighting import Ending, Played, Referee, Stance
from mathhammer.probability.weights import Weights, certain, mapped
from mathhammer.scenario.fighter import Fighter, Survivors
from mathhammer_rules.modern import aspects as a
from mathhammer_rules.modern import tactics
from mathhammer_rules.modern.battle import Battle
from mathhammer_rules.modern.bearers import bearers
from mathhammer_rules.modern.plan.tokens import Squad
from mathhammer_rules.modern.plan.turns import hazard_plans
from mathhammer_rules.modern.tactics import Health
from mathhammer_rules.stances import helps_attacks

_FIGHTS_FIRST = "Fights First"
_OF_EITHER = ("engaged", "on_objective", "battle_shocked")
_GUARDS = (a.TOUGHNESS, a.SAVE, a.ARMOUR_MODIFIER, a.INVULNERABLE_MODIFIER)

STANCE = Stance(
    bare_hands={"melee": True, "attacks": 1, "skill": 4, "strength": 1},
    mirrored={"distance": "distance"}
    | {f"attacker_{key}": f"target_{key}" for key in _OF_EITHER}
    | {f"target_{key}": f"attacker_{key}" for key in _OF_EITHER},
    helps_attacks=partial(helps_attacks, _GUARDS),
    played=(_FIGHTS_FIRST,),
    of_every_model=(_FIGHTS_FIRST,),
)

_Position = tuple[Health, Health]


def play(
    attacker: Fighter, target: Fighter, referee: Referee, *, active_player_starts: bool = False
) -> Played:
    """Of two units in the same step, the first is that of the player whose turn it is not."""
    fighters = attacker, target
    battles = [x.attack_on(foe, x.situation)._battle for x, foe in (fighters, fighters[::-1])]
    sides = (
        _Side(attacker, target, battles[1], referee),
        _Side(target, attacker, battles[0], referee),
    )
    active = int(bool(target.situation.get("charged") and not attacker.situation.get("charged")))
    quick = list(map(_fights_first, fighters))
    first = quick.index(True) if quick[0] != quick[1] else active ^ (not active_player_starts)
    positions: Weights[_Position] = certain((sides[0].at_start, sides[1].at_start))
    for striker in (first, 1 - first):
        positions = referee.then(positions, partial(_strike, sides, striker))

    def ending(left: _Position) -> Ending:
        return Ending(tactics.outcome(battles[1], left[0]), tactics.outcome(battles[0], left[1]))

    why = "it alone charged or has Fights First"
    if quick[0] == quick[1]:
        why = f"both are in one step, in the turn of {fighters[active].name}"
    return Played(
        mapped(positions, ending),
        [
            f"{x.key}_{event}"
            for x, own in zip(fighters, battles[::-1], strict=True)
            for event in own.events()
        ],
        [f"The first to fight is {fighters[first].name}, as {why}."],
        [side.assumptions() for side in sides],
    )


def _fights_first(fighter: Fighter) -> bool:
    return bool(fighter.listed(_FIGHTS_FIRST, [0]) or fighter.situation.get("charged"))


def _strike(sides: Sequence["_Side"], striker: int, before: _Position) -> Weights[_Position]:
    own, theirs = before[striker], before[1 - striker]
    if not any(own) or not any(theirs):
        return certain(before)
    blows, burns = sides[striker].blows(own, theirs), sides[striker].burns(own)
    return {
        (hurt, burnt) if striker else (burnt, hurt): ways * others
        for hurt, ways in blows.items()
        for burnt, others in burns.items()
    }


class _Side:
    def __init__(self, fighter: Fighter, foe: Fighter, as_target: Battle, referee: Referee) -> None:
        self._fighter, self._foe, self._as_target, self._referee = fighter, foe, as_target, referee
        self.at_start = tactics.at_start(as_target)
        self._attack = cache(self._attack_with)
        self.burns: Callable[[Health], Weights[Health]] = cache(self._burns)

    def assumptions(self) -> list[str]:
        return self._fighter.assumptions(self._foe, self._situation(self.at_start))

    def blows(self, own: Health, theirs: Health) -> Weights[Health]:
        """What its attacks leave of the foe."""
        if (battle := self._attack(own)) is None:
            return certain(theirs)
        return self._referee.run(tactics.resumed(battle, theirs), tactics.health(battle))

    def _burns(self, own: Health) -> Weights[Health]:
        """What its Hazardous weapons leave of itself. Their dice are not those of its attacks."""
        battle = self._attack(own)
        if battle is None or not (carried := bearers(battle.units[0])):
            return certain(own)
        [plan], squad = hazard_plans(battle), Squad(carried.groups)
        groups = [self._fighter.group_names.index(group.model.name) for group in carried.groups]

        def read(state: int) -> Health:
            left = list(own)
            for index, was, now in zip(
                groups, squad.left(squad.start), squad.left(state), strict=True
            ):
                left[index] -= was - now
            return tuple(left)

        return self._referee.run(plan, read)

    def _attack_with(self, own: Health) -> Battle | None:
        fighter = self._fighter
        left = [
            Survivors(-(-wounds // group.wounds), -wounds % group.wounds)
            for group, wounds in zip(self._as_target.groups, own, strict=True)
        ]
        dead = [
            group.count - alive.models for group, alive in zip(fighter.groups, left, strict=True)
        ]
        if not any(arm.copies(dead[arm.group]) for arm in fighter.arms):
            return None
        battle: Battle = fighter.attack_on(self._foe, self._situation(own), left)._battle
        return battle

    def _situation(self, own: Health) -> dict[str, Any]:
        """Its own, with what its losses have made true of it."""
        now, given = self._as_target.standing(own), self._fighter.situation
        found = {
            "attacker_below_starting_strength": now.below_starting_strength,
            "attacker_below_half_strength": now.below_half_strength,
        }
        situation = given | {key: True for key, holds in found.items() if holds}
        if self._as_target.at_start.led:
            situation["attacker_led"] = now.led and given.get("attacker_led", True)
        return situation
