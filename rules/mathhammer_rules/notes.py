"""The parts of a result's assumptions that rules, conditions and keywords give themselves."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from mathhammer.effects.aspects import NOTE
from mathhammer.effects.clauses import InForce
from mathhammer.effects.rulebook import Rulebook
from mathhammer.effects.rules import Listed, Rule
from mathhammer.text import name_key

Finder = Callable[[str], Rule | None]


def noted(rules: InForce, facts: object, known_by: int) -> list[str]:
    """Rules' own notes, but for those that are ruled out by what is `known_by` this moment."""
    return [
        clause.value
        for clause in rules.about(NOTE)
        if all(test.holds(facts) for test in clause.conditions if test.known_at <= known_by)
    ]


def may_be_doubted(rules: Iterable[Listed]) -> bool:
    return any(test.doubt for x in rules for clause in x.clauses for test in clause.conditions)


def doubts(rules: Iterable[Listed], facts: object) -> Iterator[str]:
    """A word for each rule whose condition the user may not have meant as it turned out."""
    for listed in rules:
        for condition in [c for clause in listed.clauses for c in clause.conditions if c.doubt]:
            if condition.doubt and (why := condition.doubt(facts)):
                verdict = "applies" if condition.holds(facts) else "does not apply"
                yield f"{listed.text} {verdict}, as {why}."


def finder(rules: Iterable[Rule], rulebook: Rulebook) -> Finder:
    """Which of the `rules` with effects a keyword names: by any spelling, or without its value."""

    def key(name: str) -> str:
        return name_key(name).removesuffix("s")

    active = {key(rule.bare_name): rule for rule in rules if rule.kind != "none"}

    @lru_cache(maxsize=4096)
    def rule_named(keyword: str) -> Rule | None:
        rule = active.get(key(keyword)) or rulebook.rule_spelled(keyword)
        return rule if rule and key(rule.bare_name) in active else None

    return rule_named


def idle_keyword(keyword: str, rule: Rule) -> str:
    return f"{rule.bare_name or keyword} as a keyword brings no rule; list it in `rules` for that."
