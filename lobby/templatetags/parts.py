"""Like `include`, but remembered: most of a board is the same as after some earlier move.

A part sees only the values that it is given, which must be hashable and not methods. It is
remembered for each language.
"""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from itertools import repeat

from django import template
from django.template.base import Parser, Token, kwarg_re

from games.messages import Language, reader
from lobby.web.compiled_templates import DirectNode, Values, compiled, tuple_getter

register = template.Library()

_EMOJI = re.compile("[\\U00010000-\\U0010ffff]")


def render_quickly(file: str, values: Mapping[str, object]) -> str:
    return compiled(file)(Values(**values))


class _Part:
    """A file, and the names of the values that one tag gives it."""

    def __init__(self, file: str, *names: str) -> None:
        self.file, self.names = file, names


@lru_cache(maxsize=8192)
def _remembered(language: Language, part: _Part, *values: Hashable) -> str:
    html = compiled(part.file)(Values(**dict(zip(part.names, values, strict=True))))
    # One emoji would make Python take four bytes for every character of the board.
    return _EMOJI.sub(lambda found: f"&#{ord(found[0])};", html.strip())


class _PartsNode(DirectNode):
    """Reads a tag of so many quoted words, then any unnamed value, then named ones."""

    words = 1

    def __init__(self, parser: Parser, token: Token) -> None:
        bits = [bit for bit in map(kwarg_re.fullmatch, token.split_contents()[1:]) if bit]
        quoted, given = bits[: self.words], bits[self.words :]
        self.get = tuple_getter([parser.compile_filter(bit[2]) for bit in given])
        self.set_up([bit[2][1:-1] for bit in quoted], [bit[1] for bit in given if bit[1]])

    def set_up(self, words: list[str], names: list[str]) -> None:
        self.part = _Part(*words, *names)


@register.tag("part")
class PartNode(_PartsNode):
    """`{% part "file.html" name=value %}`"""

    def draw(self, values: Values) -> str:
        return _remembered(reader.get(), self.part, *self.get(values))


@register.tag("parts")
class EachNode(_PartsNode):
    """`{% parts "file.html" "item" items name=value %}`: the part once for each item."""

    words = 2

    def draw(self, values: Values) -> str:
        items, *shared = self.get(values)
        each = map(
            _remembered, repeat(reader.get()), repeat(self.part), items, *map(repeat, shared)
        )
        return "".join(each)


@register.tag("rows")
class RowsNode(_PartsNode):
    """`{% rows "head.html" "cell.html" rows name=value %}`: a whole row seldom comes again."""

    words = 2

    def set_up(self, words: list[str], names: list[str]) -> None:
        self.head, self.part = _Part(words[0], "head"), _Part(words[1], "cell", *names)

    def draw(self, values: Values) -> str:
        rows, *shared = self.get(values)
        language, drawn = reader.get(), list[str]()
        before, after = (repeat(language), repeat(self.part)), [*map(repeat, shared)]
        for head, cells in rows:
            drawn += "<tr>", _remembered(language, self.head, head)
            drawn += *map(_remembered, *before, cells, *after), "</tr>"
        return "".join(drawn)
