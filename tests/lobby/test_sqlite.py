"""An erased name leaves the disk at once, while the server runs on."""

import random
import sqlite3
from contextlib import closing

import pytest

from lobby.sqlite import WITH_NAMES, scrub
from tests.support.clients import Visitor, started_room
from tests.support.services import wait_until


def on_disk(server, name):
    files = server.data.glob("dicehall.sqlite3*")
    return any(name.lower().encode() in file.read_bytes().lower() for file in files)


def class_with(server, title, *names):
    teacher = Visitor(server.url)
    code = teacher.post("/classes/", title=title, game="polydi")["code"]
    for name in names:
        Visitor(server.url).post(f"/c/{code}/join/", name=name)
    teacher.post(f"/c/{code}/start/")
    return teacher, f"/c/{code}/"


@pytest.mark.slow
def test_an_erased_player_and_pupil_are_in_neither_the_file_nor_its_wal(server):
    started_room(server.url, names=("Xanthippe", "Bo"))
    class_with(server, "Oak", "Ozymandias", "Leo", "Ida")
    assert all(on_disk(server, name) for name in ("Xanthippe", "Ozymandias"))
    server.python("""
        from lobby.classroom.deletion import erase_pupil
        from lobby.rooms.erasure import erase_players
        from lobby.models import Player, Pupil

        erase_players(Player.objects.filter(name="Xanthippe"))
        erase_pupil(Pupil.objects.get(name="Ozymandias"))
    """)
    assert not any(on_disk(server, name) for name in ("Xanthippe", "Ozymandias"))


@pytest.mark.slow
def test_a_class_deleted_during_a_backup_goes_when_the_backup_ends(server):
    names = ("Jacaranda", "Quetzal", "Wolfgang")
    teacher, path = class_with(server, *names)
    with closing(sqlite3.connect(server.data / "dicehall.sqlite3")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM lobby_pupil").fetchall()
        assert teacher.post(f"{path}delete/") == {"deleted": True}
    wait_until(lambda: not any(on_disk(server, name) for name in names))


@pytest.mark.slow
@pytest.mark.parametrize("holder", ["lobby_pupil", "lobby_room", "lobby_staffmember"])
def test_copies_that_sqlite_left_while_moving_rows_go_too(tmp_path, holder):
    path, rng = tmp_path / "file", random.Random(1)
    names = [rng.randbytes(rng.randint(5, 12)).hex() for _ in range(6000)]
    kept = names[::3]
    erased = set(names) - set(kept)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("PRAGMA secure_delete=ON; BEGIN")
        for table in (model._meta.db_table for model in WITH_NAMES):
            database.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, name, owner)")
        database.executemany(f"INSERT INTO {holder} VALUES (?, ?, '')", enumerate(names))
        for owner in ("x" * 64, ""):  # as in a lesson
            rows = [(owner, key) for key in rng.sample(range(len(names)), len(names))]
            database.executemany(f"UPDATE {holder} SET owner = ? WHERE id = ?", rows)
        keys = [[key] for key in range(len(names)) if key % 3]
        database.executemany(f"DELETE FROM {holder} WHERE id = ?", rng.sample(keys, len(keys)))
        database.commit()

        def readable():
            content = path.read_bytes()
            return [name for name in erased if name.encode() in content]

        if not readable():
            pytest.skip("this SQLite left no copies")
        scrub(path)
        assert readable() == []
        assert [name for (name,) in database.execute(f"SELECT name FROM {holder}")] == kept
