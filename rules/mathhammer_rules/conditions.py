"""Declaring the conditions that every family of games lets a user write after a rule."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from mathhammer.effects.aspects import Condition
from mathhammer.effects.parameters import Keywords
from mathhammer.effects.spelling import Phrase
from mathhammer.text import name_key


class Conditions:
    """Collects a family's `phrases`. Its facts have `melee`, `situation` and `target.keywords`."""

    def __init__(self, situation_known: int, target_known: int) -> None:
        self.phrases: list[Phrase[Condition]] = []
        self._situation_known = situation_known
        self._target_known = target_known

    def simple(
        self, summary: str, known_at: int, test: Callable[[Any], object], *names: str
    ) -> Condition:
        made = Condition(names[0], known_at, test)

        def phrase() -> Condition:
            return made

        phrase.__doc__ = summary
        self.phrases.append(Phrase(phrase, names))
        return made

    def situation(self, key: str, *aliases: str) -> Condition:
        def test(facts: Any) -> object:
            return getattr(facts.situation, key)

        summary = f"The situation has `{key}`."
        return self.simple(summary, self._situation_known, test, key.replace("_", " "), *aliases)

    def melee_and_ranged(self) -> tuple[Condition, Condition]:
        known = self._situation_known
        melee = ("melee", "in melee", "vs melee", "against melee")
        ranged = ("ranged", "shooting", "vs ranged", "against ranged")
        return (
            self.simple("It is a melee attack.", known, lambda facts: facts.melee, *melee),
            self.simple("It is a ranged attack.", known, lambda facts: not facts.melee, *ranged),
        )

    def keywords(self) -> Callable[[tuple[str, ...]], Condition]:
        def versus(keywords: Keywords) -> Condition:
            """The target has the keyword, or one of several that a `/` separates."""
            keys = frozenset(map(name_key, keywords))

            def doubt(facts: Any) -> str | None:
                present = sorted(facts.target.keywords)
                if not present:
                    return "the target has no keywords"
                if keys.isdisjoint(present):
                    for key in sorted(keys):
                        if near := get_close_matches(key, present, cutoff=0.75):
                            return f"the target's keyword is spelled {near[0]}"
                return None

            def holds(facts: Any) -> bool:
                return not keys.isdisjoint(facts.target.keywords)

            return Condition("", self._target_known, holds, doubt)

        self.phrases.append(Phrase(versus, ("vs {keywords}", "against {keywords}")))
        return versus
