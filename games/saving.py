"""Frozen dataclasses to JSON values and back, by their type hints."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
Convert = Callable[[Any], Any]

_PLAIN = frozenset({int, bool, str, NoneType})


def to_json(value: object) -> Any:
    if isinstance(value, tuple):
        return [item if type(item) in _PLAIN else to_json(item) for item in value]
    if value is None or isinstance(value, int | str):
        return value
    fields = vars(value).items()
    return {name: item if type(item) in _PLAIN else to_json(item) for name, item in fields}


def from_json(kind: type[T], value: object) -> T:
    reader: Callable[[object], T] = _reader(kind)  # type: ignore[arg-type]
    return reader(value)


@cache
def _reader(hint: Any) -> Convert:
    if isinstance(hint, type) and is_dataclass(hint):
        readers = {name: _reader(part) for name, part in get_type_hints(hint).items()}
        return lambda value: hint(**{name: readers[name](item) for name, item in value.items()})
    if get_origin(hint) is tuple:
        read_item = _reader(get_args(hint)[0])
        return lambda value: tuple(map(read_item, value))
    if get_origin(hint) is UnionType:
        read_present = _reader(get_args(hint)[0])
        return lambda value: None if value is None else read_present(value)
    return lambda value: value
