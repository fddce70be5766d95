"""A pytest plugin that runs before Django's settings are read, and decides what they will see."""

import os
import shutil
import tempfile

import pytest

from tests.support.services import Postgres

SETTING_PREFIXES = ("DICEHALL_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests, as CI does")
    parser.addoption(
        "--postgres",
        action="store_true",
        help="run only the database tests, on a throwaway PostgreSQL instead of SQLite",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    # Whatever the developer's shell holds, no test may touch real data.
    for name in [name for name in os.environ if name.startswith(SETTING_PREFIXES)]:
        del os.environ[name]
    folder = tempfile.mkdtemp(prefix="dicehall-tests-")
    early_config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    os.environ["DICEHALL_DATA"] = folder
    if early_config.known_args_namespace.postgres:
        try:
            postgres = Postgres()
            postgres.settings["statement_timeout"] = "60s"  # a runaway query fails, and cannot hang
            postgres.start()
        except (pytest.skip.Exception, pytest.fail.Exception) as missing:
            raise pytest.UsageError(missing.msg) from None
        early_config.add_cleanup(postgres.close)
        os.environ["DATABASE_URL"] = postgres.new_database()
        os.environ["DICEHALL_DATABASE_CONNECTIONS"] = "50"
