"""Daily copies of a real SQLite file."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from lobby.history import backups

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is backed up")


@pytest.fixture
def database(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.BACKUP_DAYS = tmp_path, 3
    path = tmp_path / "dicehall.sqlite3"
    with closing(sqlite3.connect(path)) as made:
        made.executescript("CREATE TABLE names (name); INSERT INTO names VALUES ('Ann')")
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    monkeypatch.setattr(backups, "last_failure", "")
    return path


@pytest.fixture
def on_days(database, monkeypatch):
    def run(*days, year=2030):
        for day in days:
            monkeypatch.setattr(timezone, "localdate", lambda day=day: date(year, 1, day))
            backups.back_up_daily()
        names = sorted(path.name for path in backups.folder().glob("dicehall-daily-*"))
        return [name.removeprefix("dicehall-daily-").removesuffix(".sqlite3") for name in names]

    return run


def test_each_day_gets_one_plain_copy_and_only_old_daily_ones_go(on_days):
    on_days(1)
    others = [backups.back_up("before"), backups.folder() / "dicehall-2020-01-01.sqlite3"]
    others[1].write_text("mine")
    assert on_days(2, 2, 9, 16, 16) == ["2030-01-02", "2030-01-09", "2030-01-16"]
    assert all(path.exists() for path in others)
    with closing(sqlite3.connect(backups.folder() / "dicehall-daily-2030-01-16.sqlite3")) as copy:
        assert copy.execute("SELECT * FROM names").fetchall() == [("Ann",)]


def test_a_copy_made_under_a_wrong_clock_does_not_outlast_the_true_ones(on_days):
    on_days(1, year=2099)
    assert on_days(1, 2, 3) == ["2030-01-01", "2030-01-02", "2030-01-03"]


def test_none_is_made_or_deleted_when_they_are_off(on_days, settings):
    on_days(1)
    settings.BACKUP_DAYS = 0
    assert on_days(2) == ["2030-01-01"]


def test_a_damaged_database_pushes_out_no_good_copy(on_days, database):
    good = on_days(1, 2, 3)
    database.write_bytes(database.read_bytes()[:4096] + bytes(4096))
    assert on_days(4, 5) == good
    assert "malformed" in backups.last_failure


def test_a_backup_does_not_fill_the_disk_and_is_tried_again(on_days, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
        assert (on_days(1), backups.last_failure) == ([], "the disk is nearly full")
    assert (on_days(1), backups.last_failure) == (["2030-01-01"], "")
