"""Copies of the SQLite database in the data folder's `backups/`. Only daily ones are pruned."""

import logging
import re
import shutil
import sqlite3
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from lobby import sqlite

logger = logging.getLogger(__name__)

_DAILY = re.compile(r"dicehall-daily-\d{4}-\d\d-\d\d\.sqlite3")

# Why the last daily backup was not made, for the status page. SQLite has only one process.
last_failure = ""


class Backup(NamedTuple):
    name: str
    made_at: datetime
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def stored() -> list[Backup]:
    """Every copy in the folder, whoever made it, newest first."""
    files = ((path.name, path.stat()) for path in folder().glob("*.sqlite3") if path.is_file())
    found = (Backup(name, datetime.fromtimestamp(s.st_mtime, UTC), s.st_size) for name, s in files)
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def new_path(occasion: str) -> Path:
    """Where to keep a copy until someone deletes it."""
    folder().mkdir(exist_ok=True)
    stem, copies = f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}", 1
    path = folder() / f"{stem}.sqlite3"
    while path.exists():
        copies += 1
        path = folder() / f"{stem}-{copies}.sqlite3"
    return path


def back_up(occasion: str) -> Path:
    path = new_path(occasion)
    sqlite.copy_database(path)
    return path


def back_up_daily() -> None:
    """Make today's copy if it is missing. Old ones go only once that has passed its check."""
    global last_failure  # noqa: PLW0603
    if not settings.BACKUP_DAYS or (database := sqlite.database_file()) is None:
        return
    today = _daily_path(timezone.localdate())
    try:
        if not today.exists():
            folder().mkdir(exist_ok=True)
            # Games must still be saved afterwards.
            if shutil.disk_usage(folder()).free < 2 * database.stat().st_size:
                raise OSError("the disk is nearly full")
            sqlite.copy_database(today)
        _prune(today)
    except (OSError, sqlite3.Error) as fault:
        last_failure = str(fault)
        logger.error("The daily backup failed: %s", fault)
    else:
        last_failure = ""


def _daily_path(day: date) -> Path:
    return folder() / f"dicehall-daily-{day.isoformat()}.sqlite3"


def _prune(today: Path) -> None:
    for draft in folder().glob("*.partial"):  # left by a process that was killed
        if _DAILY.fullmatch(draft.stem):
            draft.unlink()
    daily = [path for path in folder().glob("*") if _DAILY.fullmatch(path.name)]
    # One dated after today was made under a wrong clock, and must not outlast the true ones.
    daily.sort(key=lambda path: (path.name <= today.name, path.name), reverse=True)
    for path in daily[settings.BACKUP_DAYS :]:
        path.unlink()
