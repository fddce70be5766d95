import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.database import restore_database
from lobby import ledger


class Command(BaseCommand):
    help = "Put a backup in the SQLite database's place, and keep the database that it replaces."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This command restores SQLite. Restore PostgreSQL with pg_restore.")
        try:
            replaced, erased = restore_database(file)
        except (OSError, sqlite3.Error) as fault:
            raise CommandError(f"{file} could not be restored: {fault}") from fault
        self.stdout.write(f"Restored {file}")
        if replaced:
            self.stdout.write(f"The database that it replaced is kept as {replaced}")
        if ledger.path().exists():
            self.stdout.write(f"Names, classes and cards erased again: {erased}")
        else:
            self.stdout.write(
                f"There is no {ledger.path()}, so nobody was erased again. "
                "If the old data folder has one, copy it there before you start."
            )
        self.stdout.write(
            "Hand-overs, removed co-teachers and replaced links are as in the backup."
        )
