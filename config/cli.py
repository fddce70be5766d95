"""The `dicehall` command: Django's own commands and those in config/management/commands."""

import os
import sys
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.data_folder import make_data_folder
from lobby import version

NEED_NO_DATA = {"replay", "advise", "help", "--help", "-h"}
# With a mistyped DICEHALL_DATA these must leave nothing behind.
ONLY_READ_DATA = {"backup", "verify"}


def main() -> None:
    # Not setdefault: a value left over from another Django project must not win.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in ("version", "--version"):  # Django would give its own
        sys.stdout.write(f"{version()}\n")
        return
    try:
        data_folder = settings.DATA_DIR  # the first use of a setting reads and checks them all
        if command not in NEED_NO_DATA | ONLY_READ_DATA:
            make_data_folder(data_folder)
        execute_from_command_line()
    except ImproperlyConfigured as problem:
        sys.exit(f"Dicehall cannot start: {problem}")


def how_to_run(command: str) -> str:
    """A command line for people to copy, in the form that started this process."""
    if Path(sys.argv[0]).name == "manage.py":
        return f"{sys.executable} {sys.argv[0]} {command}"
    return f"dicehall {command}"
