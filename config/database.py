"""Bringing the database up to this release, and copying it."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0xD1CE
LOCK_WAIT_SECONDS = 600


def prepare_database() -> None:
    """Migrate, one process at a time. SQLite is backed up first."""
    try:
        with _postgresql_lock() if connection.vendor == "postgresql" else _sqlite_lock():
            _migrate()
    except (DatabaseError, sqlite3.Error) as fault:
        raise _unusable(f"the database {connection.settings_dict['NAME']}", fault) from fault
    finally:
        connection.close()


def copy_sqlite(target: Path) -> None:
    """Write a consistent copy as one file, while games go on."""
    draft = target.with_name(f"{target.name}.partial")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)  # it holds names
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as source:
            source.execute("VACUUM INTO ?", [str(draft)])
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = set(loader.applied_migrations)
    known = set(loader.disk_migrations)
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    if unknown := sorted(name for app, name in applied - known if app == "lobby"):
        raise ImproperlyConfigured(
            f"the database is from a newer release (it has migration {unknown[-1]}). "
            "Install that release, or restore a backup."
        )
    if not executor.migration_plan(loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        backup = settings.DATA_DIR / "backups" / f"before-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        backup.parent.mkdir(exist_ok=True)
        copy_sqlite(backup)
        logger.info("Upgrading the database. The old one is kept as %s", backup)
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    """An empty database serves as a file lock that works everywhere and dies with its process."""
    path = settings.DATA_DIR / "migration.lock"
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    import psycopg

    # Outside the pool, which would hide why a connection fails behind a timeout.
    try:
        lock = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as fault:
        raise _unusable("PostgreSQL at DATABASE_URL", fault) from fault
    with lock:
        # Polled, because a statement that waits would hold up another process's index build.
        while lock.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK]).fetchone() != (
            True,
        ):
            time.sleep(0.2)
        yield


def _unusable(what: str, fault: Exception) -> ImproperlyConfigured:
    cause = str(fault).partition("\n")[0]
    return ImproperlyConfigured(f"{what} cannot be used ({cause}).")
