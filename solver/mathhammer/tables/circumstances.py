"""What a table's file says of its cells that the names of its rows and columns do not show."""

import json
from collections.abc import Mapping
from typing import Any

from mathhammer.errors import printable
from mathhammer.scenario.fighter import written
from mathhammer.scenario.schema import HOUSE_RULES
from mathhammer.tables.job import Job, Variant


def situation_words(situation: Mapping[str, Any]) -> list[str]:
    """
    >>> situation_words({"half_range": True, "distance": 9})
    ['half range', 'distance 9']
    """
    return [
        key.replace("_", " ") + ("" if value is True else f" {value}".lower())
        for key, value in situation.items()
    ]


def circumstances(job: Job, only: Variant | None = None) -> list[str]:
    """The situation, what each variant does where its name may not say, and the house rules."""
    variants = [only] if only else job.variants
    each = [_words(variant) for variant in variants]
    common = [words for words in each[0] if all(words in other for other in each)]
    sentences = [f"{'Throughout: ' * (not only)}{', '.join(common)}."] if common else []
    for variant, said in zip(variants, each, strict=True):
        own = ", ".join(words for words in said if words not in common)
        if own and not f" {variant.name}".endswith(f" {own}"):
            sentences.append(f"{variant.name}: {own}.")
    for name, meaning in job.setting.get(HOUSE_RULES, {}).items():
        if isinstance(meaning, Mapping):
            sentences.append(f"House rule {name}: {json.dumps(meaning, ensure_ascii=False)}.")
        else:
            sentences.append(f"House rule {name}: {', '.join(meaning) or 'no effect'}.")
    return list(map(printable, sentences))


def _words(variant: Variant) -> list[str]:
    _, situation, attacker, target = variant
    return [
        *situation_words(written(situation)),
        *filter(None, [attacker.phase]),
        *(f"attackers have {rule.text}" for rule in attacker.rules),
        *(f"targets have {rule.text}" for rule in target.rules),
    ]
