"""Django's `translate` and `static`, which say a fixed string once for each language.

A table's page has over a hundred of them, and they were a quarter of its rendering.
"""

from django import template
from django.template.base import Node, Parser, Token
from django.templatetags import i18n, static

from games.messages import Language, reader

register = template.Library()


class _Remembered(Node):
    child_nodelists = ()

    def __init__(self, node: Node) -> None:
        self._node = node
        self._said: dict[tuple[Language, bool], str] = {}

    def render(self, context: template.Context) -> str:
        key = reader.get(), context.autoescape
        if key not in self._said:
            self._said[key] = self._node.render(context)
        return self._said[key]


def _remembered(node: Node, token: Token) -> Node:
    """Unless the tag has a variable, a filter or `as`."""
    words = [word for word in token.split_contents()[1:] if word != "context"]
    fixed = all(word[0] in "\"'" and word.find(word[0], 1) == len(word) - 1 for word in words)
    return _Remembered(node) if fixed else node


@register.tag
def translate(parser: Parser, token: Token) -> Node:
    return _remembered(i18n.do_translate(parser, token), token)


@register.tag("static")
def static_url(parser: Parser, token: Token) -> Node:
    return _remembered(static.do_static(parser, token), token)


register.tag(static.get_static_prefix)
