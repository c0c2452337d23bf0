"""From text to YAML's nodes. What is too large or too deep is refused as soon as it shows."""

import re
from contextlib import suppress

import yaml
from yaml.composer import Composer
from yaml.resolver import BaseResolver

from mathhammer import limits
from mathhammer.errors import InputError, TooLargeError
from mathhammer.scenario.size import TOO_DEEP, TOO_MANY

_LONG = 10_000  # characters; a shorter text is parsed within a moment, whatever it holds
_DASH = "\ufdd0"  # not a character, so it can stand for a `-` that is text
_FOR_PYYAML = rf"(?i){_DASH}|fdd0|[|>][-+0-9]*#|[{{[,]\s*\?"  # which libyaml might read otherwise


class _Open:
    """A list or a mapping that has begun."""

    def __init__(self, start: yaml.CollectionStartEvent, values_before: int) -> None:
        self.start, self.values_before, self.nodes = start, values_before, 0

    def key_is_next(self) -> bool:
        return isinstance(self.start, yaml.MappingStartEvent) and self.nodes % 2 == 0


class _Size:
    """Counts a text's values as it is parsed. An alias counts as all that it stands for."""

    def __init__(self) -> None:
        self._values = 0
        self._open: list[_Open] = []
        self._anchored: dict[str | None, int] = {}

    def add(self, event: yaml.Event) -> None:
        line = event.start_mark.line + 1 if event.start_mark else None
        if isinstance(event, yaml.CollectionEndEvent):
            ended = self._open.pop()
            self._anchored[ended.start.anchor] = self._values - ended.values_before
        if not isinstance(event, yaml.NodeEvent):
            return
        before, is_key = self._values, bool(self._open) and self._open[-1].key_is_next()
        if self._open:
            self._open[-1].nodes += 1
        if isinstance(event, yaml.AliasEvent):
            if any(each.start.anchor == event.anchor for each in self._open):  # it holds itself
                raise TooLargeError(TOO_DEEP, line=line)
            self._values += self._anchored.get(event.anchor, 1)
        elif not is_key:
            self._values += 1
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append(_Open(event, before))
        if self._values > limits.FILE_VALUES:
            raise TooLargeError(TOO_MANY, line=line)
        # The exact depth is checked once merges, which are written up to twice as deep, are made.
        if len(self._open) > 2 * (limits.NESTING + 1):
            raise TooLargeError(TOO_DEEP, line=line)


class _Loader(yaml.BaseLoader):
    """Reads a `-` as text wherever it cannot start a list item, as in `ap: -`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._size = _Size()

    def get_event(self) -> yaml.Event:
        event: yaml.Event = super().get_event()  # type: ignore[no-untyped-call]
        self._size.add(event)
        return event

    def check_block_entry(self) -> bool:
        may_start_item = self.allow_simple_key and not self.flow_level
        return may_start_item and bool(super().check_block_entry())

    def check_plain(self) -> bool:
        return bool(self.peek() == "-" or super().check_plain())


class _QuickLoader(Composer, BaseResolver):
    """With libyaml's parser, which is ten times as fast but cannot be taught to read `ap: -`."""

    def __init__(self, text: str) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        self._parser = yaml.CBaseLoader(re.sub(r"(\S: +)-(?=\s|$)", rf"\1{_DASH}", text))
        self.check_event, self.peek_event = self._parser.check_event, self._parser.peek_event
        self.dispose, self._size = self._parser.dispose, _Size()

    def get_event(self) -> yaml.Event:
        event = self._parser.get_event()
        assert event is not None
        self._size.add(event)
        if isinstance(event, yaml.ScalarEvent):
            event.value, event.style = event.value.replace(_DASH, "-"), event.style or None
            if event.tag or (event.style is None and "?" in event.value):
                raise yaml.YAMLError("within brackets, the two parsers end these differently")
        return event


def composed(text: str) -> yaml.Node:
    """The root of the text's one document."""
    try:
        roots = [root for root in _roots(text) if root.value != ""]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        begun = error.context_mark
        context = f" {error.context} from line {begun.line + 1}" if begun and error.context else ""
        cause = f"is not valid YAML or JSON: {error.problem}{context}"
        raise InputError(cause, line=mark.line + 1 if mark else None) from None
    except yaml.reader.ReaderError as error:
        cause = "is not text: it holds a control character"
        raise InputError(cause, line=text.count("\n", 0, error.position) + 1) from None
    except TooLargeError:
        raise
    except (ValueError, OverflowError):
        raise InputError("is not valid YAML or JSON: an escape names no character") from None
    if not roots:
        raise InputError("is empty")
    if len(roots) > 1:
        raise InputError("holds a second document", line=roots[1].start_mark.line + 1)
    root: yaml.Node = roots[0]
    return root


def _roots(text: str) -> list[yaml.Node]:
    if len(text) > _LONG and yaml.__with_libyaml__ and not re.search(_FOR_PYYAML, text):
        with suppress(yaml.YAMLError, UnicodeError):  # `_Loader` then reads it, or says why not
            return list(yaml.compose_all(text, _QuickLoader))  # type: ignore[arg-type]
    return list(yaml.compose_all(text, _Loader))
