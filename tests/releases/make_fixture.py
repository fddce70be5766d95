"""Plays at a released version's own server, and keeps what it stored and what its visitors held.

    git archive RELEASE --prefix=release/ | tar -x -C ..
    python -m tests.releases.make_fixture ../release tests/releases/NUMBER

Run it once for each release, and add that release's documented record.json and example.txt by hand.
A fixture is never made again or edited.
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import django

from tests.releases import since_release_2
from tests.releases.visitors import (
    ADMIN,
    PASSWORD,
    SECRET_KEY,
    cookies_for,
    left_at,
    log_in,
    migrations_in,
    play,
    play_out,
    text_of,
)
from tests.support.clients import Visitor, started_room
from tests.support.server import Server
from tests.support.services import Postgres, Redis, wait_until

QUICK = {"polydi": {"target": 30}, "dicezee": {}, "yardkle": {"target": 1000}}
MOVES_SO_FAR = {"polydi": 3, "dicezee": 47, "yardkle": 3}


def main(release, folder):
    program = (sys.executable, str(release.resolve() / "manage.py"))
    env = {"DICEHALL_SECRET_KEY": SECRET_KEY}
    folder.mkdir(exist_ok=True)
    (folder / "migrations.json").write_text(json.dumps(migrations_in(release), indent=2) + "\n")
    with Server(env, program=program) as server:
        held = furnish(server)
        with closing(sqlite3.connect(server.data / "dicehall.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
        delete_the_class(server, held["erased"])
        save(folder / "sqlite", dump, held)
    with Postgres() as postgres, Redis() as redis:
        url = postgres.new_database()
        pg_dump = [postgres.program.with_name("pg_dump"), "--inserts", "--no-owner", url]
        with Server(env | {"DATABASE_URL": url, "REDIS_URL": redis.url}, program=program) as server:
            held = furnish(server)
            dump = subprocess.check_output(pg_dump, encoding="utf-8")
            delete_the_class(server, held["erased"])
        save(folder / "postgresql", re.sub(r"(?m)^(\\|--).*\n", "", dump), held)  # psql's own lines


def furnish(server):
    """Gives what the visitors held when they left. The server is stopped."""
    url = server.url
    account = ("createsuperuser", "--noinput", f"--username={ADMIN}", "--email=head@example.org")
    server.command(*account, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD}).check_returncode()
    admin = Visitor(url)
    log_in(admin)
    held = {
        "admin": dict(admin.http.cookies),
        "lesson": lesson(url),
        "erased": class_to_delete(url),
        "since release 2": since_release_2.leave(server),
    }
    rooms = dict(friends_rooms(url))  # last, since a clock runs in one
    held |= {
        "rooms": {label: left_at(visitors) for label, visitors in rooms.items()},
        "records": [
            visitors[0].record() for label, visitors in rooms.items() if label != "waiting"
        ],
        "seat_link": seat_link(rooms["running polydi"][1]),
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    server.stop()
    server.assert_clean_log()
    return held


def friends_rooms(url):
    for game, rules in QUICK.items():
        finished = started_room(url, game, ("Ann", "Zoë O’Brien"), **rules)
        play_out(finished)
        yield f"finished {game}", finished
        running = started_room(url, game, clock=300 if game == "yardkle" else 0, **rules)
        for _ in range(MOVES_SO_FAR[game]):
            play(running)
        assert running[0].state()["phase"] == "playing"
        yield f"running {game}", running

    stopped = started_room(url, "yardkle", ("Ann", "Bo", "Cy"))
    play(stopped)
    stopped[2].move("leave")
    assert stopped[0].do("stop")["phase"] == "over"
    yield "stopped", stopped

    alone = Visitor(url)
    alone.make_room("Ann", "polydi", mode="computer", pace="instant", target=20)

    def my_turn_or_over():
        return (state := alone.state())["turn"] in (state["you"], None)

    while wait_until(my_turn_or_over, seconds=120) and alone.state()["phase"] == "playing":
        alone.move(**alone.safe_move())
    yield "against a bot", [alone]

    host, guest = Visitor(url), Visitor(url)
    guest.join(host.make_room("Ann", "dicezee")["code"], "Bo")
    yield "waiting", [host, guest]


def lesson(url):
    """A round has been played. The next is paused, with a sum answered wrongly and still open."""
    teacher, pupils = Visitor(url), [Visitor(url), Visitor(url)]
    settings = {"game": "polydi", "target": 30, "table_size": 2, "maths": "on", "clock": 120}
    code = teacher.post("/classes/", title="Oak Class", **settings)["code"]
    teacher.post(f"/c/{code}/roster/", names="Maya Patel\nLeo Martin\nIda Berg")
    for pupil, name in zip(pupils, ("Maya", "Leo"), strict=True):
        pupil.post(f"/c/{code}/join/", name=name)

    def deal(**fields):
        (table,) = teacher.post(f"/c/{code}/start/", **fields)["tables"]
        for pupil in pupils:
            pupil.code = table
        pupils.sort(key=lambda pupil: pupil.state()["you"])

    deal()
    play_out(pupils)
    deal(minutes=30, game="polydi", target=60)  # long enough to hold more sums
    while (mover := pupils[pupils[0].state()["turn"]]).safe_move()["action"] != "bank":
        play(pupils)
    assert mover.move("bank", answer=999)["error"] == "wrong_answer"
    return {
        "state": teacher.post(f"/c/{code}/pause/"),
        "teacher": dict(teacher.http.cookies),
        "link": teacher.post(f"/c/{code}/link/")["link"].removeprefix(url),
        "table": left_at(pupils),
        "report": text_of(teacher, f"/c/{code}/report.csv"),
    }


def seat_link(visitor):
    page = visitor.http.get(f"/r/{visitor.code}/").text
    form = page[page.index("/seat-link/") :]
    player = re.search(r'name="player" value="(\d+)"', form)[1]
    return visitor.do("seat-link", player=player)["link"].removeprefix(visitor.url)


def class_to_delete(url):
    teacher = Visitor(url)
    code = teacher.post("/classes/", title="Elm Class", game="polydi")["code"]
    return {"path": f"/c/{code}/", "cookies": dict(teacher.http.cookies)}


def delete_the_class(server, erased):
    """After the dump, which is then like a backup that the ledger must be carried out on."""
    teacher = Visitor(server.start().url, cookies_for(erased["cookies"]))
    teacher.post(f"{erased['path']}delete/")
    erased["ledger"] = (server.data / "erasures.jsonl").read_text()


def save(stem, dump, held):
    stem.with_suffix(".sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    stem.with_suffix(".json.gz").write_bytes(gzip.compress(json.dumps(held).encode(), mtime=0))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    main(*map(Path, sys.argv[1:]))
