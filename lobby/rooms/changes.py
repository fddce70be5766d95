"""The one way to change a room: lock it, change a copy, store that, and only then publish it.

A published snapshot is never changed again. While a process has readers for a room it keeps the
newest, as a guess: it is used only if the database still has that version.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.messages import msg, sentences
from lobby.codes import read_code, unknown_code
from lobby.models import Room
from lobby.models.prepared import prepared
from lobby.realtime.hub import hub
from lobby.refusals import Refusal
from lobby.rooms import sql
from lobby.rooms.table import Table

# So that a made-up version cannot overflow the column.
MOST_LOST_CHANGES = 1_000_000
# No screen shows these and no move goes by them, so alone they leave the version as it is.
_QUIET_COLUMNS = frozenset({"used_at", "sum_seq"})

# By code. A room's subscription is what keeps its entry alive.
_snapshots: WeakValueDictionary[str, Table] = WeakValueDictionary()


def topic(code: str) -> str:
    return f"room.{code}"


@contextmanager
def changing(code: str, locked: Table | None = None) -> Iterator[Table]:
    """A copy of the room, locked. If it differs on the way out it becomes the next version.

    The room's own fields are saved here, and players by the caller. Assign a new value to
    `room.rules` rather than editing it. An exception undoes all.
    `locked` is the room's snapshot, if this transaction has just locked or changed it. Then an
    exception must undo the caller's transaction too.
    """
    with nullcontext() if locked else transaction.atomic():
        before = locked or lock_table(code)
        table = before.copy()
        yield table
        _store(before, table)


def lock_table(code: str) -> Table:
    """The room's snapshot, locked until the transaction ends."""
    return _find(_locking, code)


def lock_tables(codes: Collection[str]) -> dict[str, Table]:
    """The snapshots of those of these rooms that are open, locked until the transaction ends."""
    tables, missing = {}, []
    for code, version in sql.versions(codes, lock=True):
        if guess := _guess(code, version):
            tables[code] = guess
        else:
            missing.append(code)
    if missing:
        loaded = Table.load(list(Room.objects.filter(code__in=missing)))
        tables |= {table.room.code: table for table in loaded}
    return tables


def read_table(code: str) -> Table:
    """A copy of the room at one version, without holding up its players."""
    if code in _snapshots:
        for _, version in sql.versions([code], lock=False):
            if guess := _guess(code, version):
                return guess.copy()
    table = _find(_reading, code)
    if sql.versions([table.room.code], lock=False) == [(table.room.code, table.room.version)]:
        return table
    with transaction.atomic():
        return lock_table(code)


def read_tables(rooms: QuerySet[Room]) -> list[Table]:
    """As `read_table` for each of these rooms, in a few queries however many they are."""
    tables = Table.load(list(rooms.all()))
    versions = dict(rooms.values_list("pk", "version"))
    return [
        table if versions[table.room.pk] == table.room.version else read_table(table.room.code)
        for table in tables
        if table.room.pk in versions
    ]


def pass_version(table: Table, seen: int) -> Table:
    """Raise the room's version past one that a client has seen, if it is behind that.

    It is after a backup is restored, and clients drop whatever is older than what they show.
    """
    if not 0 < seen - table.room.version <= MOST_LOST_CHANGES:
        return table
    with changing(table.room.code) as current:
        current.room.version = max(current.room.version, seen)
    return current


def keep_snapshot(table: Table) -> None:
    """Offer a stored snapshot as the room's guess, for as long as the caller holds on to it."""
    kept = _snapshots.get(table.room.code)
    if kept is None or kept.room.version < table.room.version:
        _snapshots[table.room.code] = table


def _store(before: Table, table: Table) -> None:
    room = table.room
    columns = table.room_changes(before)
    same_players = table.has_players_of(before)
    if not (_QUIET_COLUMNS.issuperset(columns) and same_players and table.match is before.match):
        room.version, room.changed_at = room.version + 1, timezone.now()
        columns |= {"version", "changed_at"}
        # With the very same list, subscribers can keep all that they worked out from it.
        snapshot = Table(room, before.players, table.game, table.match) if same_players else table
        # Robust: a stored change is not undone, or reported as failed, by a push that fails.
        transaction.on_commit(lambda: _publish(snapshot), robust=True)
    if columns:
        sql.update(room, sorted(columns))


def _publish(table: Table) -> None:
    keep_snapshot(table)
    hub.publish(topic(table.room.code), {"table": table})


def _guess(code: str, version: int) -> Table | None:
    guess = _snapshots.get(code)
    return guess if guess and guess.room.version == version else None


@prepared
def _reading(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


@prepared
def _locking(code: str) -> QuerySet[Room]:
    # On SQLite the transaction itself is the lock. The game is read by a later query, because
    # PostgreSQL would join the game as it was before waiting for the lock.
    return Room.objects.filter(code=code).select_for_update(no_key=True)


def _find(look_up: Callable[[str], list[Room]], typed: str) -> Table:
    code = read_code(typed)
    room = next(iter(look_up(code)), None)
    if room is None:
        raise unknown_code(code)
    if room.closed:
        closed = msg("Room %(code)s has closed.", code=code)
        if room.pupil_id or room.round_id or not settings.PUBLIC_ROOMS:
            raise Refusal("not_found", closed)
        raise Refusal("not_found", sentences(closed, msg("You can make a new one.")))
    return Table.load([room])[0]
