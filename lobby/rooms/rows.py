"""Model instances as plain values: copied, compared, and sent to other processes."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from functools import cache
from itertools import compress
from operator import itemgetter, ne
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import DateTimeField, Model
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)


@cache
def columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _reader(model: type[Model]) -> Callable[[dict[str, Any]], tuple[object, ...]]:
    return itemgetter(*columns(model))


def values(row: Model) -> tuple[object, ...]:
    return _reader(type(row))(row.__dict__)


def changes(row: Row, before: Row) -> set[str]:
    """The columns that differ."""
    return set(compress(columns(type(row)), map(ne, values(row), values(before))))


def copy(row: Row) -> Row:
    """Without the related rows that it has loaded, and far quicker than `copy.copy`."""
    return from_values(type(row), row.__dict__.copy())


def from_values(model: type[Row], by_column: dict[str, Any]) -> Row:
    """A stored row, without the constructor's defaults and signals."""
    row, state = object.__new__(model), ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    row.__dict__ = by_column
    row._state = state
    return row


def pack(row: Model, leave_out: Collection[str] = ()) -> dict[str, Any]:
    kept = ((name, getattr(row, name)) for name in columns(type(row)) if name not in leave_out)
    return {name: value.isoformat() if type(value) is datetime else value for name, value in kept}


def unpack(model: type[Row], packed: Mapping[str, Any]) -> Row:
    """A column that was left out is deferred: Django fetches it when it is read."""
    names = [name for name in columns(model) if name in packed]
    times = _time_columns(model)
    read = [
        datetime.fromisoformat(packed[name]) if name in times and packed[name] else packed[name]
        for name in names
    ]
    return model.from_db(DEFAULT_DB_ALIAS, names, read)


@cache
def _time_columns(model: type[Model]) -> frozenset[str]:
    fields = model._meta.concrete_fields
    return frozenset(field.attname for field in fields if isinstance(field, DateTimeField))
