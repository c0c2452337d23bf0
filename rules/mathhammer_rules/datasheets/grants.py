"""The few sentences that plainly grant a save, Feel No Pain or Stealth.

A sentence counts only if all of it fits the grammar here. Auras, once-per-battle abilities and
anything else with a condition that a scenario cannot state stay prose.
"""

import html
import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mathhammer.armies.names import likeness

INVULNERABLE, FEEL_NO_PAIN, STEALTH = "Invulnerable Save", "Feel No Pain", "Stealth"
SAVE, WOUNDS = "save", "wounds"


class Reach(Enum):
    BEARER = auto()
    UNIT = auto()
    LED_UNIT = auto()


class Grant(NamedTuple):
    what: str
    value: int | None = None
    condition: str = ""
    reach: Reach = Reach.BEARER
    only: str = ""  # the model that it is for, or unit types with `/` between them
    excluding: str = ""

    @property
    def rule(self) -> str:
        value = f" {self.value}+" if self.value else ""
        return self.what + value + (f" ({self.condition})" if self.condition else "")


def unconditional(grants: Iterable[Grant], what: str) -> list[int]:
    """The values that are granted of one thing, whatever the attack."""
    return [x.value for x in grants if x.what == what and x.value and not x.condition]


class Reading(NamedTuple):
    grants: tuple[Grant, ...] = ()
    whole: bool = False  # nothing else is said


_MARKUP = re.compile(r"<[^<>]*>|\*\*|\^\^")
_MENTION = re.compile(r"invul|feel|stealth|wounds|armour s", re.IGNORECASE)
_SENTENCE = re.compile(
    r"(?P<leading>while this model is leading a unit, )?(?P<subject>[^,:]{1,140}?) "
    r"(?:has|have|gains?|confers?|grants?|provides?) "
    r"(?:the (?:wearer|bearer) (?:with )?)?(?P<gifts>.+)"
)
# A character is the last to fall, so what holds while it lives holds throughout.
_OPENING = re.compile(r"^(?:as long as the \w+ is alive|in addition|additionally), ")
_NEW_CLAUSE = re.compile(
    r",? and (?=any model|also |allows |should |each time |increases |forces )"
    r"|, but (?=a model with )| [-\u2013] (?=invulnerable saves granted)"
)
_BEARER = re.compile(r"this model|(?:the )?bearer|this|it")
_UNIT = re.compile(
    r"(?:(?:all )?models? in )?(?:this|the bearer's) units?"
    r"(?: \(excluding (?:the )?(.+)\))?"
)
_AMONG = re.compile(
    r"(?:all )?models (?:with the (.+) unit types? )?"
    r"in a unit that includes at least one model with .+"
    r"|all models in his unit|bearer (?:&|and) (?:his |its )?(?:squad|unit)"
)
_WEARER = re.compile(r"(?:an? |any )?models? (?:equipped with|with|in|wearing) (.+)")
_GIFT = re.compile(
    r"(?:an? |the )?(?:"
    r"(?P<invulnerable>[2-6])\+ invul\w* save|invulnerable save of (?P<of>[2-6])\+"
    r"|(?P<save>[2-6])\+ armour save|wounds characteristic of (?P<wounds>[1-9][0-9]?)"
    r"|(?P<pain>feel no pain)(?: \(?(?P<needs>[2-6])\+\)?)?(?: ability| special rule)?"
    r"|(?P<stealth>stealth) (?:ability|special rule)"
    r")(?: against (?P<against>.+?)(?: only)?)?"
)
_NEXT_GIFT = re.compile(r"(?:,? and |, )(?:additionally, )?(?=an? |the |[2-6]\+|it |its )")
_IMPROVED = re.compile(
    r",? \(?(?:this is |which is )?(?:improv|increas)(?:ed|ing) to (?:feel no pain |a )?"
)
_HEDGE = re.compile(
    r"\b(?:while|whilst|if|when|unless|until|once|except|instead|against|within|may|can|or|but)\b"
)
_CONDITIONS = {
    "ranged": "ranged",
    "shooting": "ranged",
    "melee": "melee",
    "close combat": "melee",
    "attacks in close combat": "melee",
    "psychic": "psychic",
    "mortal wounds": "mortal wounds",
}


def plain_prose(text: str) -> str:
    text = re.sub(r"<(?:br|li|/p|/li)\b[^<>]*>", " ", text)
    return " ".join(html.unescape(_MARKUP.sub("", text)).replace("\u2019", "'").split())


@lru_cache(maxsize=4096)
def reading(name: str, text: str) -> Reading:
    """
    >>> [grant.rule for grant in reading("Ward", "The bearer has a 4+ invulnerable save.").grants]
    ['Invulnerable Save 4+']
    >>> reading("Ward", "Once per battle, the bearer has a 2+ invulnerable save.").grants
    ()
    """
    if not _MENTION.search(text):
        return Reading()
    grants: list[Grant] = []
    whole = True
    prose = plain_prose(text[:5000]).lower().replace(". this invulnerable save is impr", ", impr")
    prose = re.sub(r"\binvul\.?(?: sv\b| save\b|(?=\W))", "invulnerable save", prose + " ").strip()
    prose = prose.replace("armour sv", "armour save")
    for sentence in re.split(r"(?<=\.) ", prose):
        if re.search("[:\u25a0\u2022]|once per|select|choose", sentence):
            return Reading(tuple(grants))  # what follows hangs on a choice
        first, *rest = _NEW_CLAUSE.split(_OPENING.sub("", sentence.strip(". *")), maxsplit=1)
        terse = not grants and whole and _GIFT.match(first)
        found = _list(first) if terse else _sentence(name, first)
        grants += found.grants
        whole &= found.whole and not rest
    return Reading(tuple(grants), whole)


def _list(sentence: str) -> Reading:
    """Notes such as `2+ Armour Sv, 5+ Invul Sv, Bulky`."""
    parts = re.split("[,;] ", sentence)
    if any(re.match("only|but|against|if|when|whil|unless|except|for|in |on ", x) for x in parts):
        return Reading()
    found = [_gift(part, Grant("")) for part in parts]
    return Reading(tuple(grant for grants in found for grant in grants), all(found))


def _sentence(name: str, sentence: str) -> Reading:
    sentence = re.sub(r"^confers (.+) to (?:the |his )?unit$", r"this unit has \1", sentence)
    match = _SENTENCE.fullmatch(re.sub("^(?=confers |grants )", "this ", sentence))
    holder = match and _holder(name, match["subject"], bool(match["leading"]))
    if not match or not holder:
        return Reading()
    grants: list[Grant] = []
    whole = True
    for gift in _NEXT_GIFT.split(match["gifts"]):
        usual, *better = _IMPROVED.split(gift, maxsplit=1)
        found = _gift(usual, holder)
        if not found and _HEDGE.search(gift) and not _GIFT.match(gift):
            return Reading()  # the condition may govern the whole sentence
        if not found and _GIFT.match(gift) and not re.search(" against | and ", gift):
            return Reading()
        if found and better:
            improved = re.fullmatch(
                r"([2-6])\+(?: invulnerable save)? (?:against|in) (.+?)\)?", better[0]
            )
            conditions = _conditions(improved[2]) if improved else []
            whole &= bool(conditions)
            if improved:
                found += [
                    found[0]._replace(value=int(improved[1]), condition=c) for c in conditions
                ]
        grants += found
        whole &= bool(found)
    return Reading(tuple(grants), whole)


def _holder(name: str, subject: str, leading: bool) -> Grant | None:
    """Whom a sentence is about, as a grant of nothing."""
    if leading:
        fits = subject in ("models in that unit", "that unit")
        return Grant("", reach=Reach.LED_UNIT) if fits else None
    if _BEARER.fullmatch(subject):
        return Grant("")
    if unit := _UNIT.fullmatch(subject):
        return Grant("", reach=Reach.UNIT, excluding=unit[1] or "")
    if among := _AMONG.fullmatch(subject):
        return Grant("", reach=Reach.UNIT, only="/".join(re.split(" or |, ", among[1] or "")))
    if _HEDGE.search(subject):
        return None
    wearer = _WEARER.fullmatch(subject)
    thing = re.sub(r"^(?:an?|the) | special rule$", "", wearer[1] if wearer else subject)
    if thing in ("this", "this upgrade") or likeness(thing, name.rpartition(":")[2]) > 0.5:
        return Grant("")
    if name.lower().startswith("invulnerable"):
        return Grant("", only=re.sub(r"^this unit's |^the | models?$", "", subject))
    return None


def _gift(gift: str, holder: Grant) -> list[Grant]:
    match = _GIFT.fullmatch(gift)
    if match is None:
        return []
    kinds = {"invulnerable": INVULNERABLE, "of": INVULNERABLE, "save": SAVE, "wounds": WOUNDS}
    kinds |= {"pain": FEEL_NO_PAIN, "stealth": STEALTH}
    group = next(group for group in kinds if match[group])
    number = match["needs"] or match[group]
    grant = holder._replace(what=kinds[group], value=int(number) if number.isdigit() else None)
    if match["against"] is None:
        return [grant]
    conditions = [] if grant.what in (SAVE, WOUNDS) else _conditions(match["against"])
    return [grant._replace(condition=condition) for condition in conditions]


def _conditions(against: str) -> list[str]:
    """The conditions of which one must hold; none, if any is not known."""
    parts = [re.sub("^all | attacks$", "", part) for part in against.split(" and ")]
    return [_CONDITIONS[part] for part in parts] if set(parts) <= _CONDITIONS.keys() else []
