import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.clients import Visitor, started_room
from tests.support.server import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.slow


def test_a_backup_restored_to_a_fresh_folder_keeps_everyones_place(server, tmp_path):
    ann, bo = started_room(server.url, "dicezee")
    saved = ann.move("roll")
    teacher, pupils = Visitor(server.url), [Visitor(server.url) for _ in range(2)]
    code = teacher.post("/classes/", title="Oak", game="polydi", table_size=2)["code"]
    for pupil, name in zip(pupils, ("Maya", "Leo"), strict=True):
        pupil.post(f"/c/{code}/join/", name=name)
    (table,) = teacher.post(f"/c/{code}/start/")["tables"]
    assert server.command("backup", tmp_path / "backup").returncode == 0
    ann.move("roll")

    (tmp_path / "fresh").mkdir()
    shutil.copy(tmp_path / "backup", tmp_path / "fresh" / "dicehall.sqlite3")
    with Server(env={"DICEHALL_DATA": tmp_path / "fresh"}) as restored:
        assert ann.at(restored.url).state() == saved
        assert bo.at(restored.url).state()["you"] == 1
        assert ann.at(restored.url).move("roll")["last"]["dice"] == ann.state()["last"]["dice"]
        assert pupils[0].at(restored.url).http.get(f"/c/{code}/state.json").json()["table"] == table
        assert teacher.at(restored.url).post(f"/c/{code}/pause/")["paused"]
        restored.assert_clean_log()


def test_the_daily_backup_is_restored_without_an_erased_pupil_and_nothing_is_lost():
    with Server() as server:
        teacher = Visitor(server.url)
        code = teacher.post("/classes/", title="Oak", game="polydi")["code"]
        for name in ("Mayabelle", "Leo"):
            Visitor(server.url).post(f"/c/{code}/join/", name=name)
        # The first is made a little after a start, so this one starts afresh with the pupils in it.
        server.stop()
        shutil.rmtree(server.data / "backups", ignore_errors=True)
        server.start()
        wait_until(lambda: list(server.data.glob("backups/*.sqlite3")), seconds=60)
        (daily,) = server.data.glob("backups/*.sqlite3")
        assert "Stop it first" in server.command("restore", daily).stderr

        maya = server.python("print(Pupil.objects.get(name='Mayabelle').pk)")
        teacher.post(f"/c/{code}/erase/", pupil=maya)
        Visitor(server.url).post(f"/c/{code}/join/", name="Ida")
        server.kill()  # its last changes are only in the WAL

        restored = server.command("restore", daily)
        assert "erased again: 1" in restored.stdout, restored.stderr
        assert "Hand-overs" in restored.stdout
        database = server.data / "dicehall.sqlite3"
        assert (pupils_in(database), b"Mayabelle" in database.read_bytes()) == (["Leo"], False)
        (replaced,) = server.data.glob("backups/replaced-*")
        assert pupils_in(replaced) == ["Leo", "Ida"]

        shutil.copy(daily, database)
        server.start()
        assert pupils_in(database) == ["Leo"]
        server.assert_clean_log()


def test_restore_takes_only_a_sound_backup_and_keeps_a_damaged_database(server, tmp_path):
    good, text, foreign = tmp_path / "good", tmp_path / "text", tmp_path / "foreign"
    assert server.command("backup", good).returncode == 0
    text.write_text("not a database " * 100)
    with closing(sqlite3.connect(foreign)) as other:
        other.execute("CREATE TABLE recipes (name)")
    (tmp_path / "data").mkdir()
    database = tmp_path / "data" / "dicehall.sqlite3"
    database.write_bytes(b"damaged " * 100)

    def restore(file):
        return server.command("restore", file, env={"DICEHALL_DATA": str(database.parent)})

    assert "There is no file" in restore(tmp_path / "missing").stderr
    assert "is no database" in restore(text).stderr
    assert "not a backup of Dicehall" in restore(foreign).stderr
    assert database.read_bytes() == b"damaged " * 100

    assert "nobody was erased again" in restore(good).stdout
    (replaced,) = database.parent.glob("backups/replaced-*")
    assert replaced.read_bytes() == b"damaged " * 100
    assert pupils_in(database) == pupils_in(good)


def pupils_in(path):
    with closing(sqlite3.connect(path)) as database:
        return [name for (name,) in database.execute("SELECT name FROM lobby_pupil ORDER BY id")]
