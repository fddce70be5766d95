import json
from contextlib import closing

from tests.support.server import Server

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


def test_backup_never_writes_over_a_file(server, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("keep me")
    assert "exists already" in server.command("backup", precious).stderr
    assert precious.read_text() == "keep me"


def test_backup_to_a_missing_folder_says_so(server, tmp_path):
    done = server.command("backup", tmp_path / "missing" / "copy")
    assert done.returncode == 1
    assert "could not be made" in done.stderr
