"""Like `include`, but remembered: most of a board is the same as after some earlier move.

A part sees only the values that it is given, and they must be hashable.
"""

from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache

from django import template
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

register = template.Library()


@cache
def _template(file: str) -> Template:
    return Engine.get_default().get_template(file)


def render_quickly(file: str, values: Mapping[str, object]) -> SafeString:
    """Without the cost of localising numbers."""
    return _template(file).render(Context(dict(values), use_l10n=False, use_tz=False))


@lru_cache(maxsize=8192)
def _remembered(file: str, *values: tuple[str, Hashable]) -> SafeString:
    # Without the template's indentation, to keep a push small.
    return SafeString(" ".join(render_quickly(file, dict(values)).split()))


@register.simple_tag
def part(file: str, **values: Hashable) -> SafeString:
    return _remembered(file, *values.items())


@register.simple_tag
def parts(file: str, each: str, items: Iterable[Hashable], **values: Hashable) -> SafeString:
    """The part once for each of `items`, which it knows by the name `each`."""
    return SafeString("".join([_remembered(file, (each, item), *values.items()) for item in items]))


@register.simple_tag
def rows(
    head_file: str,
    cell_file: str,
    items: Iterable[tuple[Hashable, Iterable[Hashable]]],
    **values: Hashable,
) -> SafeString:
    """A table's rows, from parts that know a `head` or a `cell`. A whole row seldom comes again."""
    drawn = (
        f"<tr>{part(head_file, head=head)}{parts(cell_file, 'cell', cells, **values)}</tr>"
        for head, cells in items
    )
    return SafeString("".join(drawn))
