"""The statements of a move, as plain SQL that both databases take.

Building them through the ORM costs several times what running them does.
"""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model

from lobby.rooms.rows import Row, from_values

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def versions(codes: Collection[str], *, lock: bool) -> list[tuple[str, int]]:
    """The code and version of each of these rooms that is open.

    Locks are taken in the order of the rooms' ids. On SQLite the transaction itself is the lock.
    """
    database = connections[DEFAULT_DB_ALIAS]
    marks = ", ".join(["%s"] * len(codes))
    query = f"SELECT code, version FROM lobby_room WHERE code IN ({marks}) AND NOT closed"
    if lock and database.features.has_select_for_update:
        query += " ORDER BY id FOR NO KEY UPDATE"
    with database.cursor() as cursor:
        cursor.execute(query, list(codes))
        return list(cursor.fetchall())


def insert(model: type[Row], **values: object) -> Row:
    """As `create()` with a value for every column, but the row does not learn its id."""
    row = from_values(model, {"id": None, **values})
    _execute(*_insert(model), row)
    return row


def update(row: Model, columns: Sequence[str]) -> None:
    """As `save(update_fields=columns)`."""
    _execute(*_update(type(row), tuple(columns)), row)


def update_all(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """As `bulk_update`, whose one long CASE takes far longer to build than to run."""
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    statement, fields = _update(type(rows[0]), tuple(columns))
    with database.cursor() as cursor:
        cursor.executemany(statement, [_values(row, fields, database) for row in rows])


def _execute(statement: str, fields: Sequence["Field[Any, Any]"], row: Model) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = _values(row, fields, database)
    if database.vendor == "sqlite" and database.in_atomic_block and not database.queries_logged:
        # Django's cursor would take longer to change the placeholders than SQLite to write.
        with database.wrap_database_errors:
            database.connection.execute(statement.replace("%s", "?"), values)
    else:
        with database.cursor() as cursor:
            cursor.execute(statement, values)


def _values(
    row: Model, fields: Sequence["Field[Any, Any]"], database: BaseDatabaseWrapper
) -> list[Any]:
    values = [getattr(row, field.attname) for field in fields]
    for place, field in enumerate(fields):
        if (value := values[place]) is None:
            continue
        if isinstance(field, JSONField):
            values[place] = _as_json(value)
        elif type(value) is datetime:
            values[place] = database.ops.adapt_datetimefield_value(value)
        elif type(value) not in (int, str, bool):
            values[place] = field.get_db_prep_save(value, database)
    return values


@cache
def _insert(model: type[Model]) -> tuple[str, Sequence["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", fields


@cache
def _update(
    model: type[Model], columns: tuple[str, ...]
) -> tuple[str, Sequence["Field[Any, Any]"]]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    changes = ", ".join(f'"{column}" = %s' for column in columns)
    statement = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
    return statement, [fields[column] for column in (*columns, "id")]
