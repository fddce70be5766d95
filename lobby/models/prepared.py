"""Queries that are turned into SQL once, for the reads that every pupil's request makes.

The ORM takes ten times as long to build a small query as the database takes to answer it.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import FlatValuesListIterable, ModelIterable

Args = TypeVarTuple("Args")
Row = TypeVar("Row")

# A query is compiled for each length of its lists.
SHAPES_KEPT = 32


class _Gap(NamedTuple):
    """Stands for one of the values that a call brings."""

    place: int


def prepared(build: Callable[[*Args], "QuerySet[Any, Row]"]) -> Callable[[*Args], list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows.

    It runs once, with placeholders for its arguments, so it may only hand them to lookups, and
    must depend on nothing else that changes. Each is a plain value or a time, or a collection
    of those for `filter(…__in=)`. The rows are whole models or a `values_list`.
    """

    @lru_cache(SHAPES_KEPT)
    def compiled(*lengths: int) -> _Statement:
        gaps: Any = []
        for number, length in enumerate(lengths):
            first = sum(lengths[:number])
            marks = ", ".join(["%s"] * length) or "NULL"
            gaps.append(RawSQL(marks, [*map(_Gap, range(first, first + length))]))  # noqa: S611
        return _Statement(build(*gaps))

    @wraps(build)
    def fetch(*arguments: *Args) -> list[Row]:
        lists = [_as_list(argument) for argument in arguments]
        return compiled(*map(len, lists)).rows([value for each in lists for value in each])

    return fetch


def _as_list(argument: object) -> Collection[object]:
    many = isinstance(argument, Collection) and not isinstance(argument, str)
    return argument if many else [argument]  # type: ignore[return-value]


class _Statement:
    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        if queryset.query.select_related:
            raise TypeError("A prepared query cannot use select_related.")
        self._model, self._kind = queryset.model, queryset._iterable_class
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        self._columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(self._columns)

    def rows(self, values: list[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        stored = [
            database.ops.adapt_datetimefield_value(each) if isinstance(each, datetime) else each
            for each in values
        ]
        with database.cursor() as cursor:
            filled = [stored[one.place] if type(one) is _Gap else one for one in self._parameters]
            cursor.execute(self._sql, filled)
            found = cursor.fetchall()
        rows = self._compiler.apply_converters(found, self._converters)
        if self._kind is ModelIterable:
            names = [column.target.attname for column in self._columns]
            return [self._model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]
        if self._kind is FlatValuesListIterable:
            return [row[0] for row in rows]
        return [tuple(row[: len(self._columns)]) for row in rows]
