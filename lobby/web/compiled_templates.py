"""Django templates that are drawn on every move, compiled into plain functions.

Django spends most of a board's time in walking `extends` and in trying each step of a path as a
key, an attribute, an index and a call. Here text, `extends`, `block`, `if`, simple tags and plain
paths are settled once, and Django renders every other tag. Numbers are not localised, times are not
converted, white space is squeezed, and there is no `block.super`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from html import escape
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from django.template import Context, Engine, Template
from django.template.base import FilterExpression, Node, NodeList, TextNode, Variable, VariableNode
from django.template.defaulttags import IfNode, LoadNode, TemplateLiteral
from django.template.library import SimpleNode
from django.template.loader_tags import BlockNode, ExtendsNode
from django.utils.safestring import SafeString

Values = SimpleNamespace
Draw = Callable[[Values], str]
Blocks = Mapping[str, BlockNode]

_SPACES = re.compile(r"\s+")


class DirectNode(Node):
    """A tag that can be drawn without a `Context`."""

    child_nodelists = ()

    def draw(self, values: Values) -> str:
        raise NotImplementedError

    def render(self, context: Context) -> SafeString:
        named: dict[Any, Any] = context.flatten()
        return SafeString(self.draw(Values(**named)))


@cache
def compiled(file: str) -> Draw:
    return _sequence(_template(file).nodelist, {})


def getter(
    expression: FilterExpression, *, missing_is_none: bool = False
) -> Callable[[Values], Any]:
    """As the expression's `resolve`, but a plain path is first tried as attributes."""

    def by_django(values: Values) -> Any:
        return expression.resolve(_context(values), missing_is_none)

    if not (path := _plain_path(expression)):
        if expression.filters or getattr(expression.var, "translate", False):
            return by_django
        constant = by_django(Values())
        return lambda values: constant
    by_attribute = attrgetter(path)

    def get(values: Values) -> Any:
        try:
            value = by_attribute(values)
        except AttributeError:
            return by_django(values)
        return by_django(values) if callable(value) else value

    return get


def tuple_getter(expressions: Sequence[FilterExpression]) -> Callable[[Values], Sequence[Any]]:
    """As a `getter` for each, but in one step if it can, and then it calls no method."""
    getters, paths = [*map(getter, expressions)], [*map(_plain_path, expressions)]
    by_attribute = attrgetter(*paths) if len(paths) > 1 and all(paths) else None

    def get(values: Values) -> Sequence[Any]:
        if by_attribute:
            try:
                found: Sequence[Any] = by_attribute(values)
                return found
            except AttributeError:
                pass
        return [each(values) for each in getters]

    return get


def _plain_path(expression: FilterExpression) -> str:
    variable = expression.var
    if expression.filters or not isinstance(variable, Variable) or variable.translate:
        return ""
    path = ".".join(variable.lookups or ())
    return "" if path in ("None", "True", "False") else path


def _sequence(nodes: NodeList, blocks: Blocks) -> Draw:
    texts, draws = [""], []
    for node, its_blocks in _flattened(nodes, blocks):
        if isinstance(node, TextNode):
            texts[-1] = _SPACES.sub(" ", texts[-1] + node.s)
        else:
            draws.append(_node(node, its_blocks))
            texts.append("")
    if not draws:
        return lambda values: texts[0]
    first, steps = texts[0], list(zip(draws, texts[1:], strict=True))

    def draw(values: Values) -> str:
        drawn = [first]
        for step, text in steps:
            drawn += step(values), text
        return "".join(drawn)

    return draw


def _flattened(nodes: NodeList, blocks: Blocks) -> Iterator[tuple[Node, Blocks]]:
    for node in nodes:
        if isinstance(node, BlockNode):
            yield from _flattened(blocks.get(node.name, node).nodelist, blocks)
        elif isinstance(node, ExtendsNode):
            assert isinstance(node.parent_name, FilterExpression)
            parent = _template(str(node.parent_name.var))
            yield from _flattened(parent.nodelist, {**node.blocks, **blocks})
        elif not isinstance(node, LoadNode):
            yield node, blocks


def _node(node: Node, blocks: Blocks) -> Draw:
    if isinstance(node, DirectNode):
        return node.draw
    if isinstance(node, IfNode):
        return _branches(node, blocks)
    if isinstance(node, VariableNode):
        return _escaped(getter(node.filter_expression))
    if type(node) is SimpleNode and not (node.takes_context or node.target_var or node.kwargs):
        arguments = [getter(each) for each in node.args]
        return _escaped(lambda values: node.func(*[get(values) for get in arguments]))
    return lambda values: node.render(_context(values))


def _branches(node: IfNode, blocks: Blocks) -> Draw:
    branches: list[tuple[Any, Draw]] = [
        (test and _condition(test).eval, _sequence(nodes, blocks))
        for test, nodes in node.conditions_nodelists
    ]

    def draw(values: Values) -> str:
        for test, branch in branches:
            if test is None or test(values):
                return branch(values)
        return ""

    return draw


def _condition(test: Any) -> Any:
    """Django's own tree of operators, with quicker leaves."""
    twin: Any = copy(test)
    if isinstance(test, TemplateLiteral):
        twin.eval = getter(twin.value, missing_is_none=True)
    else:
        twin.first, twin.second = _condition(test.first), test.second and _condition(test.second)
    return twin


def _escaped(get: Callable[[Values], Any]) -> Draw:
    def draw(values: Values) -> str:
        value = get(values)
        text = str(value)
        return text if isinstance(value, (int, float)) or type(text) is SafeString else escape(text)

    return draw


def _context(values: Values) -> Context:
    # On the same dictionary, so that what one tag sets with `as` the next can read.
    context = Context(vars(values), use_l10n=False, use_tz=False)
    context.template = context.render_context.template = _blank()
    return context


@cache
def _blank() -> Template:
    return Template("")


def _template(file: str) -> Template:
    return Engine.get_default().get_template(file)
