"""Words in no language yet: a whole English phrase, which is its key, and the values for its gaps.

`str()` says a message in the reader's language, and in English if nobody has set one. So messages
can be made on any thread, kept in any cache and shared by everyone at a table.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal
from weakref import WeakValueDictionary

Joint = Literal["and", "or", "comma", "sentences"]

_GAP = re.compile(r"%\((\w+)\)s|%%")


class Language:
    """English. The site has a subclass that reads a catalogue."""

    code = "en"

    def wording(self, phrase: "Phrase") -> str:
        return phrase.plural if phrase.plural and phrase.count != 1 else phrase.key

    def number(self, value: float, places: int = 0) -> str:
        return f"{value:,.{places}f}"

    def joined(self, items: Sequence[str], joint: Joint) -> str:
        if joint in ("comma", "sentences"):
            return (", " if joint == "comma" else " ").join(items)
        return f" {joint} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

    def quoted(self, text: str) -> str:
        """Text from elsewhere, such as a name, ready to stand in a sentence."""
        return text


ENGLISH = Language()
reader: ContextVar[Language] = ContextVar("reader", default=ENGLISH)


class Message:
    __slots__ = ()

    def __str__(self) -> str:
        return self.said_in(reader.get())

    def __format__(self, layout: str) -> str:
        return format(str(self), layout)

    def said_in(self, language: Language) -> str:
        raise NotImplementedError

    def filled(self, **values: "Value") -> "Message":
        """With values for the gaps that were left open, such as a stored story's for names."""
        return self


# A number here is whole. For any other, see `Figure`.
Value = Message | str | int
# What to call anything that people read. A plain `str` is a name, a sum, or "" for nothing.
Text = Message | str


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Phrase(Message):
    """Made only by `_phrase`, which makes equal ones one object, so that caches find them fast."""

    key: str
    values: tuple[tuple[str, Value], ...]
    plural: str
    # Tells apart two meanings of the same English.
    context: str

    def __reduce__(self) -> tuple[Any, ...]:
        return _phrase, (self.key, self.values, self.plural, self.context)

    @property
    def count(self) -> int:
        count = dict(self.values)["count"]
        assert isinstance(count, int)
        return count

    def said_in(self, language: Language) -> str:
        wording = language.wording(self)
        if "%" not in wording:
            return wording
        values = dict(self.values)

        def said(gap: re.Match[str]) -> str:
            if gap[1] in values:
                return _said(values[gap[1]], language)
            return gap[0] if gap[1] else "%"

        return _GAP.sub(said, wording)

    def filled(self, **values: Value) -> Message:
        own = {name: _filled(value, values) for name, value in self.values}
        return _phrase(self.key, tuple((values | own).items()), self.plural, self.context)


_phrases: WeakValueDictionary[tuple[Any, ...], Phrase] = WeakValueDictionary()
_phrasing = threading.Lock()


@lru_cache(maxsize=4096)
def _phrase(*fields: Any) -> Phrase:
    with _phrasing:
        return _phrases.setdefault(fields, Phrase(*fields))


@dataclass(frozen=True, slots=True)
class Listing(Message):
    items: tuple[Value, ...]
    joint: Joint

    def __bool__(self) -> bool:
        return bool(self.items)

    def said_in(self, language: Language) -> str:
        return language.joined([_said(item, language) for item in self.items], self.joint)

    def filled(self, **values: Value) -> Message:
        return Listing(tuple(_filled(item, values) for item in self.items), self.joint)


@dataclass(frozen=True, slots=True)
class Figure(Message):
    """A number to so many decimal places."""

    value: float
    places: int = 0

    def said_in(self, language: Language) -> str:
        return language.number(self.value, self.places)


def msg(key: str, /, **values: Value) -> Phrase:
    """Such as `msg("%(name)s has left.", name=name)`. A percent sign is written twice."""
    return _phrase(key, tuple(values.items()), "", "")


def nmsg(key: str, plural: str, count: int, /, **values: Value) -> Phrase:
    """Such as `nmsg("%(count)s point", "%(count)s points", 3)`."""
    return _phrase(key, (("count", count), *values.items()), plural, "")


def pmsg(context: str, key: str, /, **values: Value) -> Phrase:
    return _phrase(key, tuple(values.items()), "", context)


def listed(items: Iterable[Value], joint: Joint = "and") -> Listing:
    """Such as "a, b and c"."""
    return Listing(tuple(items), joint)


def sentences(*parts: Text) -> Listing:
    """Whole sentences, one after another. Empty ones are left out."""
    return Listing(tuple(filter(None, parts)), "sentences")


def english(text: Text) -> str:
    """For records, logs, spreadsheets and the commands."""
    return text if isinstance(text, str) else text.said_in(ENGLISH)


def pack(value: Value) -> Any:
    """As JSON, for a cache."""
    match value:
        case Phrase(key, values, plural, context):
            return [key, {name: pack(each) for name, each in values}, plural, context]
        case Listing(items, joint):
            return {joint: [pack(item) for item in items]}
        case Figure(number, places):
            return [number, places]
    return value


def unpack(packed: Any) -> Any:
    match packed:
        case [key, values, plural, context]:
            named = tuple((name, unpack(each)) for name, each in values.items())
            return _phrase(key, named, plural, context)
        case [number, places]:
            return Figure(number, places)
        case dict():
            ((joint, items),) = packed.items()
            return Listing(tuple(map(unpack, items)), joint)
    return packed


class GameError(ValueError):
    """Its `str()` is English, and its `message` is for the reader."""

    def __init__(self, message: Text = "") -> None:
        super().__init__(english(message))
        self.message = message


def _said(value: Value, language: Language) -> str:
    if isinstance(value, Message):
        return value.said_in(language)
    return language.quoted(value) if isinstance(value, str) else language.number(value)


def _filled(value: Value, values: dict[str, Value]) -> Value:
    return value.filled(**values) if isinstance(value, Message) else value
