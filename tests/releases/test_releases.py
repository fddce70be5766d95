"""Whatever release 1 stored or documented still works. Only routes and commands are used here.

The files in 1/ were written by release 1 (see make_fixture.py), and are never changed.
"""

import csv
import doctest
import gzip
import io
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.releases.visitors import SECRET_KEY, log_in, play, play_out
from tests.support.clients import Visitor
from tests.support.server import Server

FIXTURE = Path(__file__).with_name("1")
GAMES = ("polydi", "dicezee", "yardkle")
COUNTED = ("Games", "Wins", "Points", "Sums", "Right at first try")
MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")


def unpacked(name):
    return gzip.decompress((FIXTURE / f"{name}.gz").read_bytes()).decode()


def as_if_just_left(database):
    """The dump and what the visitors held, with every time moved up: idle lessons end."""
    texts = unpacked(f"{database}.sql"), unpacked(f"{database}.json")
    since = datetime.now(UTC) - datetime.fromisoformat(json.loads(texts[1])["at"])

    def shifted(moment):
        return (datetime.fromisoformat(moment[0]) + since).isoformat(moment[1], "seconds")

    dump, held = (MOMENT.sub(shifted, text) for text in texts)
    return dump, json.loads(held)


@pytest.fixture(params=["sqlite", "postgresql"])
def upgraded(request):
    """Today's server on release 1's database, and what release 1's visitors held."""
    env = request.getfixturevalue("shared_env") if request.param == "postgresql" else {}
    with closing(Server(env | {"DICEHALL_SECRET_KEY": SECRET_KEY})) as server:
        dump, held = as_if_just_left(request.param)
        if env:
            with psycopg.connect(env["DATABASE_URL"]) as database:
                database.execute(dump)
        else:
            server.data.mkdir()
            with closing(sqlite3.connect(server.data / "dicehall.sqlite3")) as database:
                database.executescript(dump)
        yield server.start(), held


@pytest.mark.slow
def test_everyone_carries_on_after_the_upgrade(upgraded):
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

    carry_on_the_lesson(server, held["lesson"])
    look_as_the_admin(server, held)

    verified = server.command("verify", "--verbosity=0")
    assert (verified.returncode, verified.stderr) == (0, ""), verified.stdout
    assert verified.stdout.startswith("14 games checked")
    server.assert_clean_log()


def back_at(server, room):
    """The room's visitors, who find it as they left it."""
    left = room["state"]
    visitors = [Visitor(server.url, cookies_for(cookies)) for cookies in room["cookies"]]
    for visitor in visitors:
        visitor.code = left["code"]
        assert visitor.http.get(f"/r/{visitor.code}/").status_code == 200
    state = visitors[0].state()
    assert state["version"] >= left["version"]
    assert holds(state, left | {"version": state["version"], "deadline": state["deadline"]})
    return visitors


def carry_on_the_lesson(server, lesson):
    teacher = Visitor(server.url, cookies_for(lesson["teacher"]))
    path = f"/c/{lesson['state']['code']}/"
    assert holds(teacher.http.get(f"{path}state.json").json(), lesson["state"])
    assert teacher.http.get(path).status_code == 200
    before = rows_of(lesson["report"])
    assert report(teacher, path) == before
    progress = teacher.http.get(f"{path}progress.csv").content.decode("utf-8-sig")
    tallies = list(csv.DictReader(progress.splitlines()))
    for column in ("Sums", "Right at first try"):
        stored = sum(row[column] for row in before.values())
        assert sum(int(row[column]) for row in tallies) == stored > 0
    assert not any(row["Median seconds"] for row in tallies)
    assert "None of these sums was timed" in teacher.http.get(f"{path}progress/").text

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


def cookies_for(values):
    cookies = httpx.Cookies()
    for name, value in values.items():
        cookies.set(name, value, domain="127.0.0.1")  # so that a renewed one replaces it
    return cookies


def report(teacher, path):
    return rows_of(teacher.http.get(f"{path}report.csv").content.decode("utf-8-sig"))


def rows_of(text):
    rows = csv.DictReader(io.StringIO(text))
    return {row["Name"]: {column: int(row[column]) for column in COUNTED} for row in rows}


def holds(now, then):
    """Whether the two are equal but for new keys, which a later release may add."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.slow
def test_its_records_replay_to_the_same_results(tmp_path):
    held = json.loads(unpacked("sqlite.json"))
    files = [tmp_path / f"{number}.json" for number in range(len(held["records"]))]
    for file, record in zip(files, held["records"], strict=True):
        file.write_text(json.dumps(record))
    with closing(Server()) as unstarted:
        done = unstarted.command("replay", FIXTURE / "record.json", *files)
    assert done.returncode == 0, done.stdout
    documented, *results = map(json.loads, done.stdout.splitlines())
    assert holds(documented, {"over": False, "turn": 1, "scores": [550, 0], "verified": False})
    states = {room["state"]["commitment"]: room["state"] for room in held["rooms"].values()}
    for record, result in zip(held["records"], results, strict=True):
        state = states[record["commitment"]]
        assert result["over"] == result["verified"] == (state["phase"] == "over")
        assert holds(result, {key: state[key] for key in ("turn", "scores", "winners")})


def test_its_documented_python_example_runs():
    result = doctest.testfile(str(FIXTURE / "example.txt"), module_relative=False)
    assert (result.failed, result.attempted) == (0, 13)
