"""Care of the SQLite file itself: finding damage, copying it, and leaving nothing erased."""

import logging
import os
import sqlite3
import threading
import time
from contextlib import AbstractContextManager, closing
from pathlib import Path

from django.db import connection, transaction

from lobby.models import Classroom, Knock, Player, Pupil, Room, StaffMember, Teacher

logger = logging.getLogger(__name__)

# Moves wait while a scrub waits for readers, so it soon gives up and tries again later.
SCRUB_WAIT_SECONDS = 0.1
SCRUB_RETRY_SECONDS = 1
# Moves also wait while a table is rewritten, which for so many rows takes up to 0.1 s.
MOST_ROWS_TO_REWRITE = 10_000
WITH_NAMES = (Player, Pupil, Classroom, Room, Knock, StaffMember, Teacher)

_REWRITE = """
    BEGIN IMMEDIATE;
    CREATE TEMP TABLE kept AS SELECT * FROM {table};
    DELETE FROM {table};
    INSERT INTO {table} SELECT * FROM kept;
    DROP TABLE kept;
    COMMIT;
"""
_retrying = threading.Lock()


def database_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def connect(path: Path, timeout: float = 20) -> AbstractContextManager[sqlite3.Connection]:
    """A connection apart from Django's, which would make a new database of a missing file."""
    if not path.is_file():
        raise sqlite3.OperationalError("the file is missing")
    return closing(sqlite3.connect(path, timeout=timeout))


def find_damage(path: Path) -> str | None:
    """What is wrong with the file, if anything. This reads all of it."""
    try:
        with connect(path) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as fault:
        return str(fault)
    return None if verdict == "ok" else str(verdict).splitlines()[-1]


def copy_database(target: Path, source: Path | None = None) -> None:
    """Write a consistent copy as one file, while games go on, and check it."""
    draft = target.with_name(f"{target.name}.partial")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)  # it holds names
    try:
        with connect(source or Path(connection.settings_dict["NAME"])) as database:
            database.execute("VACUUM INTO ?", [str(draft)])
        if damage := find_damage(draft):
            raise sqlite3.DatabaseError(f"the copy is damaged ({damage})")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def scrub_on_commit() -> None:
    """Call this after erasing names, so that they leave the disk when the transaction commits."""
    if path := database_file():
        transaction.on_commit(lambda: scrub(path))


def scrub(path: Path) -> None:
    """`secure_delete` blanks a deleted row, but not its stray copies or old pages in the WAL."""
    try:
        with connect(path) as database:
            _rewrite_names(database)
    except sqlite3.Error as fault:
        logger.warning("Erased names may still be in the database's file: %s", fault)
    _empty_wal(path)


def _rewrite_names(database: sqlite3.Connection) -> None:
    """When SQLite moves a row to another page it may leave a copy. Emptying the table blanks it."""
    database.executescript(
        "PRAGMA secure_delete=ON; PRAGMA foreign_keys=OFF; PRAGMA temp_store=MEMORY"
    )
    for model in WITH_NAMES:
        table = model._meta.db_table
        (rows,) = database.execute(f"SELECT count(*) FROM {table}").fetchone()  # noqa: S608
        if rows <= MOST_ROWS_TO_REWRITE:
            database.executescript(_REWRITE.format(table=table))


def _empty_wal(path: Path) -> None:
    """Tries again later if a long reader, such as a backup, is in the way."""
    try:
        with connect(path, SCRUB_WAIT_SECONDS) as database:
            busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as fault:
        busy = getattr(fault, "sqlite_errorname", "").startswith("SQLITE_BUSY")
        if not busy:
            logger.warning("Erased names may still be in the database's WAL: %s", fault)
    if busy and _retrying.acquire(blocking=False):
        threading.Thread(target=_empty_wal_later, args=[path], daemon=True).start()


def _empty_wal_later(path: Path) -> None:
    time.sleep(SCRUB_RETRY_SECONDS)
    _retrying.release()
    _empty_wal(path)
