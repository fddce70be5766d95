import json
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.clients import play_to_the_end, started_room
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.slow

RECORD = {"format": 1, "game": "yardkle", "players": ["A", "B"], "moves": []}


def test_replay_prints_a_line_for_each_file_and_needs_no_data_folder(tmp_path):
    good, missing = tmp_path / "good.json", tmp_path / "missing.json"
    good.write_text(json.dumps(RECORD))
    with closing(Server()) as unstarted:
        assert unstarted.command("replay", good).returncode == 0
        done = unstarted.command("replay", missing, good)
        assert not unstarted.data.exists()
    first, second = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (first["file"], first["move"]) == (str(missing), None)
    assert (second["file"], second["scores"]) == (str(good), [0, 0])


def test_version_is_dicehall_s_and_not_django_s():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with closing(Server()) as unstarted:
        assert unstarted.command("--version").stdout.strip() == project["version"]


def test_backup_never_writes_over_a_file(server, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("keep me")
    assert "exists already" in server.command("backup", precious).stderr
    assert precious.read_text() == "keep me"


def test_backup_to_a_missing_folder_says_so(server, tmp_path):
    done = server.command("backup", tmp_path / "missing" / "copy")
    assert done.returncode == 1
    assert "could not be made" in done.stderr


def test_a_backup_made_during_play_restores_everyone_to_their_seats(server, tmp_path):
    ann, bo = started_room(server.url)
    saved = ann.move("roll")
    with ThreadPoolExecutor() as meanwhile:
        other_game = meanwhile.submit(play_to_the_end, started_room(server.url, "dicezee"))
        assert server.command("backup", tmp_path / "dicehall.sqlite3").returncode == 0
        other_game.result()
    assert [path.name for path in tmp_path.iterdir()] == ["dicehall.sqlite3"]

    with Server({"DICEHALL_DATA": tmp_path}) as restored:
        players = [ann.at(restored.url), bo.at(restored.url)]
        assert [player.state()["you"] for player in players] == [0, 1]
        assert players[0].state()["last"] == saved["last"]
        mover = players[saved["turn"]]
        assert mover.move(**mover.safe_move())["seq"] == saved["seq"] + 1
