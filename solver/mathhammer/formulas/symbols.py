"""Reading which quantities a user leaves open, and what is to stand for each."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import sympy

from mathhammer import limits
from mathhammer.errors import InputError, quoted, unknown
from mathhammer.formulas.expressions import Expression, Z, rational
from mathhammer.formulas.quantities import COUNTS, Quantities, Slot
from mathhammer.probability.fractions import read_share
from mathhammer.text import name_key, plain, whole

_ALL = "all"
_ONLY_FIXED = "a roll has a symbol only if it is made, and at odds that do not change on the way"
_SYMBOL = re.compile(r"[^\W\d_]\w{0,39}")

Request = dict[str, object]
"""From each name that was given to what stands for it, or to None for a symbol of that name."""


def read_request(symbols: object) -> Request:
    """From a mapping, a list of names, or text such as `attacks=n, wound`."""
    pairs: Iterable[tuple[object, object]]
    if isinstance(symbols, Mapping):
        pairs = symbols.items()
    elif isinstance(symbols, str | sympy.Symbol):
        pairs = _pairs([symbols])
    elif isinstance(symbols, list | tuple | set | frozenset):
        pairs = _pairs(symbols)
    else:
        raise InputError(f"should be a list of names or a mapping, not {quoted(symbols)}")
    request: Request = {}
    for name, value in pairs:
        if name_key(_name(name)) in map(name_key, request):
            raise InputError(f"{quoted(name)} is given twice")
        if len(request) >= limits.LIST_LENGTH:
            raise InputError(f"has more than {limits.LIST_LENGTH} names; give `{_ALL}` for all")
        request[_name(name)] = value
    return request


def _name(name: object) -> str:
    if not isinstance(name, str | sympy.Symbol):
        raise InputError(f"a name should be text, not {quoted(name)}")
    return str(name)


def _pairs(items: Iterable[object]) -> Iterable[tuple[str, str | None]]:
    for item in items:
        plain(_name(item))  # which refuses what is too long
        for entry in filter(str.strip, _name(item).split(",")):
            name, equals, value = entry.partition("=")
            yield name.strip(), value.strip() if equals else None


def asks_for_counts(request: Request) -> bool:
    return any(name_key(name).rstrip("0123456789") in COUNTS for name in request)


def asks_for_all(request: Request) -> bool:
    return _ALL in map(name_key, request)


def chosen(request: Request, quantities: Quantities, *, counts: bool) -> dict[Slot, Expression]:
    """What stands for each slot that was asked for. The more particular name wins."""
    names, openings = quantities.names(), quantities.openings
    offered = {s: n for s, (n, _) in names.items() if counts or s.role not in COUNTS}
    ranked: list[tuple[int, Slot, Expression]] = []
    for asked, value in request.items():
        key = name_key(asked)
        if key == _ALL and value is None:
            ranked += ((0, s, sympy.Symbol(n)) for s, n in offered.items() if openings[s].tells)
            continue
        ranks = {slot: 1 for slot in offered if key == name_key(names[slot][1])}
        ranks |= {slot: 2 for slot, name in offered.items() if key == name_key(name)}
        # A critical result that does no more than an ordinary one has no branch, and no effect.
        idle = any(key == name_key(f"critical {n}") for both in names.values() for n in both)
        if not ranks and not idle:
            known = [name for slot, name in offered.items() if openings[slot].tells]
            raise InputError(f"{unknown('symbol', asked, known)} ({_ONLY_FIXED})")
        for slot, rank in ranks.items():
            try:
                ranked.append((rank, slot, _standing_for(slot, value, offered[slot])))
            except InputError as error:
                error.place = (asked,)
                raise
    return {slot: expression for _, slot, expression in sorted(ranked, key=lambda each: each[0])}


def _standing_for(slot: Slot, value: Any, name: str) -> Expression:
    """Text is a name or a number, and is never evaluated."""
    if value is None or (isinstance(value, str) and _SYMBOL.fullmatch(value)):
        value = sympy.Symbol(value or name)
    if isinstance(value, sympy.Expr) and value.free_symbols:
        if Z.name in map(str, value.free_symbols):
            raise InputError("z is the formula's own variable; choose another name")
        if value.has(sympy.Float):
            raise InputError("has a float in it; write it with sympy.Rational")
        return value
    if slot.role in COUNTS:
        return sympy.Integer(whole(value, 1))
    return rational(read_share(value))
