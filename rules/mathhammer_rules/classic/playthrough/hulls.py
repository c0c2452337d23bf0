"""One hit on a vehicle, from the penetration roll to the last Hull Point."""

from mathhammer.enumeration.worlds import Die
from mathhammer_rules.classic import aspects as a
from mathhammer_rules.classic import events
from mathhammer_rules.classic.playthrough.rolling import total
from mathhammer_rules.classic.playthrough.striking import Strike
from mathhammer_rules.classic.readings import Reading
from mathhammer_rules.classic.terms import (
    NO_AP,
    Kind,
    Result,
    Saves,
    Tag,
)


class Hit(Strike):
    def _strike(self) -> None:
        self._facts = self._facts._replace(immobilised=self._body.immobilised)
        facings = self._all(a.FACING) or [self._facts.situation.facing or "front"]
        self._facts = self._facts._replace(facing=facings[-1])
        strength = self._scored.strength
        shielded = bool(self._body.shields) and not self._facts.melee
        statuses = self._all(a.GLANCE_STATUSES)
        if shielded and not statuses:
            if Tag.DESTROYER in self._facts.tags or self._penetrate(strength, 12):
                self._body = self._body._replace(shields=self._body.shields - 1)
            return
        armour = min([getattr(self._group.model.armour, facings[-1]), *self._all(a.ARMOUR_AT_MOST)])
        result = self._penetrate(strength + sum(self._all(a.STRENGTH_AGAINST_ARMOUR)), armour)
        if result is None:
            return
        if statuses:
            self._take_plain_hit(
                result, statuses[0], shielded and Tag.PSYCHIC not in self._facts.tags
            )
            return
        unsaved = self._take_hit(result, first=True)
        needs = self._all(a.SECOND_PENETRATION_ON)
        follows = unsaved or Reading.EXOSHOCK_SAVED in self._facts.tags
        if needs and result.kind == Kind.PENETRATES and follows and self._rolls(min(needs)):
            self._take_hit(Result(Kind.PENETRATES, saves=Saves.NO_COVER), first=False)

    def _penetrate(self, strength: int, armour: int) -> Result | None:
        if self._scored.table:
            return self._scored.table.rows[self._die(6) - 1]
        tags, rerolls = self._facts.tags, self._all(a.REROLL_PENETRATION)
        extras = [
            sum(self._all(a.EXTRA_DICE)),
            0 if self._all(a.NO_MELTA_DICE) else sum(self._all(a.MELTA_DICE)),
        ]
        keep = 1 + (max(extras) if Reading.MELTA_OR_ARMOURBANE in tags else sum(extras))
        thrown = keep + sum(self._all(a.DISCARDED_DICE))
        rends, glances = self._all(a.ADDS_D3_ON), self._all(a.GLANCES_ON)

        def roll(die: Die) -> Kind | None:
            dice = sorted((die(6) for _ in range(thrown)), reverse=True)[:keep]
            looked_at = dice[:1] if Reading.ONE_D3 in tags else dice
            if Reading.RENDING_TOTAL in tags:
                looked_at = [sum(dice)]
            rent = sum(die(3) for face in looked_at if rends and face >= min(rends))
            score = strength + sum(dice) + rent
            if score > armour or (score == armour and self._all(a.EQUAL_PENETRATES)):
                return Kind.PENETRATES
            return (
                Kind.GLANCES if score == armour or (glances and dice[0] >= min(glances)) else None
            )

        name = (self._forces, self._facts, strength, armour)
        kind = self._die.settled(name, roll)
        if rerolls and (kind is None or (kind == Kind.GLANCES and any(rerolls))):
            kind = self._die.settled(name, roll)
        return (
            None
            if kind is None
            else Result(kind, max(self._all(a.HULL_COST) or [self._scored.result.cost]))
        )

    def _take_plain_hit(self, result: Result, statuses: tuple[str, ...], shielded: bool) -> None:
        """In a game with no damage table."""
        self._count("wounds")
        if result.kind == Kind.GLANCES:
            self._count("unsaved_wounds")
            status = statuses[self._die(len(statuses)) - 1]
            self._lose_hull(status in self.table.marks)
            self._marks.append(status)
        elif shielded:
            left = self._body.shields - max(self._all(a.SHIELDS_LOST) or [1])
            self._body = self._body._replace(shields=max(0, left))
        elif not self._saves(NO_AP, result.saves) and not self._mitigates(result):
            self._count("unsaved_wounds")
            breaks = self._all(a.EXTRA_COST_ON)
            cost = total(self._die, result.cost) + bool(breaks and self._rolls(min(breaks)))
            self._lose_hull(max(1, cost - sum(self._all(a.LESS_DAMAGE))))

    def _take_hit(self, result: Result, *, first: bool) -> bool:
        self._count("wounds")
        if self._saves(NO_AP, result.saves) or self._mitigates(result):
            return False
        self._count("unsaved_wounds")
        if result.kind == Kind.REMOVES:
            self._explode()
            return True
        self._lose_hull(total(self._die, result.cost))
        if result.kind == Kind.IMMOBILISES:
            self._damage(6)
        elif result.kind == Kind.PENETRATES:
            face = (
                self._die.settled("lower", lambda die: min(die(6), die(6)))
                if self._all(a.LOWER_DAMAGE_DIE)
                else self._die(6)
            )
            face += sum(self._all(a.DAMAGE_MODIFIER)) + (
                max(0, 3 - self._scored.ap) if result.ap_counts else 0
            )
            if first:
                self._marks += self._all(a.TEST_ON_UNSAVED)
                face += sum(self._all(a.WEAPON_DAMAGE_MODIFIER))
            self._damage(face)
        volatile = self._all(a.VOLATILE_ON)
        if volatile and self._body.wounds and self._rolls(min(volatile)):
            self._explode()
        return True

    def _damage(self, face: int) -> None:
        if "building" in self._group.keywords:
            self._marks.append(events.building_damage(face))
        elif face >= 7:
            self._explode()
        elif not self._body.wounds or self._all(a.EXPLOSION_COSTS):
            return
        elif face <= 3:
            self._marks.append(events.SHAKEN)
        elif face == 4:
            self._marks.append(events.STUNNED)
        elif face == 5 and self._body.weapons != 0:
            self._marks.append(events.WEAPON_DESTROYED)
            self._body = self._body._replace(weapons=self._body.weapons - (self._body.weapons > 0))
        elif crashes := self._all(a.CRASHES_ON):
            if self._die(6) <= max(crashes):
                self._destroy(events.CRASHES)
            else:
                self._marks.append(events.STUNNED)
        else:
            self._marks.append(events.IMMOBILISED)
            self._lose_hull(self._body.immobilised)
            self._body = self._body._replace(immobilised=True)

    def _explode(self) -> None:
        costs = self._all(a.EXPLOSION_COSTS)
        if costs:
            self._marks += [events.EXPLODES] * bool(self._body.wounds)
            self._lose_hull(total(self._die, costs[0]))
        elif not self._blown_up:
            self._destroy(events.EXPLODES)

    def _destroy(self, event: str) -> None:
        self._lose_hull(self._body.wounds)
        self._marks.append(event)
        self._blown_up = True

    def _lose_hull(self, points: int) -> None:
        self._count("damage", points)
        self._body = self._body._replace(wounds=max(0, self._body.wounds - points))
