"""Writers queue in this process. The backend overrides private methods, which Django may change."""

import sqlite3
from contextlib import closing

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from config.sqlite.base import _turn
from lobby.models import Pupil

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks rows"),
]


def test_a_transaction_has_the_turn_until_it_commits_and_not_in_its_callbacks():
    held = []
    with transaction.atomic():
        with transaction.atomic():
            transaction.on_commit(lambda: held.append(_turn.locked()))
        held.append(_turn.locked())
    assert held == [True, False]


def test_the_turn_passes_on_however_a_transaction_fails():
    with pytest.raises(KeyError), transaction.atomic():
        raise KeyError
    assert not _turn.locked()
    with pytest.raises(IntegrityError), transaction.atomic():
        Pupil.objects.create(classroom_id=10**6)  # found out only by the commit
    assert not _turn.locked()
    with transaction.atomic():
        connection.close()
    assert not _turn.locked()


def test_the_turn_passes_on_when_another_program_has_the_file_locked():
    connection.cursor().execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic():
            pass
        assert not _turn.locked()
    connection.close()
