"""Whatever a release stored or documented still works. Only routes and commands are used here.

Each numbered folder was written by that release (see make_fixture.py), and is never changed.
"""

import csv
import doctest
import gzip
import io
import json
import re
import sqlite3
import tomllib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest

from tests.releases import since_release_2
from tests.releases.visitors import (
    SECRET_KEY,
    back_at,
    cookies_for,
    holds,
    log_in,
    migrations_in,
    play,
    play_out,
    text_of,
)
from tests.support.clients import Visitor
from tests.support.server import ROOT, Server

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))
GAMES = ("polydi", "dicezee", "yardkle")
GAMES_AT_THE_END = {"1": 14, "2": 20}
DOCUMENTED_RESULTS = {
    "1": {"over": False, "turn": 1, "scores": [550, 0], "verified": False},
    "2": {"over": True, "turn": None, "scores": [7, 12, 12], "winners": [1, 2]},
}
COUNTED = ("Games", "Wins", "Points", "Sums", "Right at first try")
MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")


@pytest.fixture(params=RELEASES, ids=lambda folder: f"release {folder.name}")
def release(request):
    return request.param


def unpacked(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes()).decode()


def as_if_just_left(release, database):
    """The dump and what the visitors held, with every time moved up: idle lessons end."""
    texts = unpacked(release, f"{database}.sql"), unpacked(release, f"{database}.json")
    since = datetime.now(UTC) - datetime.fromisoformat(json.loads(texts[1])["at"])

    def shifted(moment):
        return (datetime.fromisoformat(moment[0]) + since).isoformat(moment[1], "seconds")

    dump, held = (MOMENT.sub(shifted, text) for text in texts)
    return dump, json.loads(held)


@pytest.fixture(params=["sqlite", "postgresql"])
def upgraded(request, release):
    """Today's server on a release's database, and what that release's visitors held."""
    env = request.getfixturevalue("shared_env") if request.param == "postgresql" else {}
    with closing(Server(env | {"DICEHALL_SECRET_KEY": SECRET_KEY})) as server:
        dump, held = as_if_just_left(release, request.param)
        server.data.mkdir()
        if erased := held.get("erased"):
            (server.data / "erasures.jsonl").write_text(erased["ledger"])
        if env:
            with psycopg.connect(env["DATABASE_URL"]) as database:
                database.execute(dump)
        else:
            with closing(sqlite3.connect(server.data / "dicehall.sqlite3")) as database:
                database.executescript(dump)
        yield server.start(), held


@pytest.mark.slow
def test_everyone_carries_on_after_the_upgrade(upgraded, release):
    server, held = upgraded
    rooms = {label: back_at(server, room) for label, room in held["rooms"].items()}
    for label, (host, *_) in rooms.items():
        if label != "waiting":
            assert any(holds(host.record(), record) for record in held["records"]), label
            assert host.http.get(f"/g/{host.state()['game_id']}/").status_code == 200

    new_phone = Visitor(server.url)
    new_phone.code = new_phone.post(held["seat_link"])["code"]
    rooms["running polydi"][1] = new_phone
    for game in GAMES:
        assert play_out(rooms[f"running {game}"])["winners"]
        again = rooms[f"finished {game}"]
        assert again[0].do("start")["players"] == ["Zoë O’Brien", "Ann"]
        play(again[::-1])
    assert rooms["waiting"][0].do("start")["phase"] == "playing"
    play(rooms["waiting"])

    carry_on_the_lesson(server, held["lesson"], timed=release.name != "1")
    if "erased" in held:
        assert new_phone.http.get(held["erased"]["path"]).status_code == 404
    look_as_the_admin(server, held)
    since_release_2.find_again(server, held.get("since release 2", {}))

    verified = server.command("verify", "--verbosity=0")
    assert (verified.returncode, verified.stderr) == (0, ""), verified.stdout
    assert verified.stdout.startswith(f"{GAMES_AT_THE_END[release.name]} games checked")
    server.assert_clean_log()


def carry_on_the_lesson(server, lesson, timed):
    teacher = Visitor(server.url, cookies_for(lesson["teacher"]))
    path = f"/c/{lesson['state']['code']}/"
    assert holds(teacher.http.get(f"{path}state.json").json(), lesson["state"])
    assert teacher.http.get(path).status_code == 200
    before = rows_of(lesson["report"])
    assert report(teacher, path) == before
    tallies = list(csv.DictReader(text_of(teacher, f"{path}progress.csv").splitlines()))
    for column in ("Sums", "Right at first try"):
        stored = sum(row[column] for row in before.values())
        assert sum(int(row[column]) for row in tallies) == stored > 0
    assert any(row["Median seconds"] for row in tallies) == timed
    assert timed or "None of these sums was timed" in text_of(teacher, f"{path}progress/")

    pupils = back_at(server, lesson["table"])
    colleague = Visitor(server.url)
    colleague.post(lesson["link"])
    assert not colleague.post(f"{path}resume/")["paused"]
    assert pupils[0].state()["deadline"] is None, "the clock still waits for the open sum"
    assert play_out(pupils)["winners"]
    after = report(teacher, path)
    assert sum(row["Wins"] for row in after.values()) == 2
    assert sum(after[name]["Sums"] - row["Sums"] for name, row in before.items()) > 0
    assert Visitor(server.url).post(f"{path}join/", name="Ida Berg")["name"] == "Ida"


def look_as_the_admin(server, held):
    still_in, fresh = Visitor(server.url, cookies_for(held["admin"])), Visitor(server.url)
    assert still_in.http.get("/admin/").status_code == 200
    log_in(fresh)
    found = fresh.http.get("/admin/lobby/game/", params={"q": "Zoë"}).text
    assert all(held["rooms"][f"finished {game}"]["state"]["code"] in found for game in GAMES)


def report(teacher, path):
    return rows_of(text_of(teacher, f"{path}report.csv"))


def rows_of(text):
    rows = csv.DictReader(io.StringIO(text))
    return {row["Name"]: {column: int(row[column]) for column in COUNTED} for row in rows}


@pytest.mark.slow
def test_its_records_replay_to_the_same_results(tmp_path, release):
    held = json.loads(unpacked(release, "sqlite.json"))
    states = {room["state"]["commitment"]: room["state"] for room in held["rooms"].values()}
    if later := held.get("since release 2"):
        held["records"].append(record := later["together"]["record"])
        states[record["commitment"]] = later["together"]["finished"]["state"]
    files = [tmp_path / f"{number}.json" for number in range(len(held["records"]))]
    for file, record in zip(files, held["records"], strict=True):
        file.write_text(json.dumps(record))
    with closing(Server()) as unstarted:
        done = unstarted.command("replay", release / "record.json", *files)
    assert done.returncode == 0, done.stdout
    documented, *results = map(json.loads, done.stdout.splitlines())
    assert holds(documented, DOCUMENTED_RESULTS[release.name])
    for record, result in zip(held["records"], results, strict=True):
        state = states[record["commitment"]]
        assert result["over"] == result["verified"] == (state["phase"] == "over")
        assert holds(result, {key: state[key] for key in ("turn", "scores", "winners")})


def test_its_documented_python_example_runs(release):
    result = doctest.testfile(str(release / "example.txt"), module_relative=False)
    assert result.attempted
    assert not result.failed


def test_its_migrations_are_unchanged(release):
    """Databases that have run a migration would never see an edit to it. Add a new one."""
    released = json.loads((release / "migrations.json").read_text())
    today = migrations_in(ROOT)
    assert released
    assert {name: today.get(name) for name in released} == released


def test_the_current_version_has_its_fixture():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"].split(".")[0] == RELEASES[-1].name
