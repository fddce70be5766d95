"""How the admin copes with a lot of history.

    python -m benchmarks.history --games 100000 [--postgres] [--keep FOLDER]

It fills a throwaway database, and asks for each page through Django's whole stack in this process.
Then it downloads both exports from a real `serve`, and watches that process's memory (on Linux).
"""

import argparse
import os
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import django
import httpx

from tests.support.environment import SETTING_PREFIXES
from tests.support.server import Server
from tests.support.services import Postgres

REPEATS = 7
GAMES = "/admin/lobby/game/"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the admin on a large database.")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    parser.add_argument("--keep", type=Path, help="a folder for SQLite, to use again next time")
    parser.add_argument("--no-exports", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.keep or stack.enter_context(tempfile.TemporaryDirectory())
        Path(folder).mkdir(parents=True, exist_ok=True)
        env = {"DICEHALL_DATA": str(folder), "DICEHALL_SECRET_KEY": "for this benchmark only"}
        cpu_seconds: Callable[[], float] = time.process_time
        if options.postgres:
            postgres = Postgres()  # type: ignore[no-untyped-call]
            env["DATABASE_URL"] = stack.enter_context(postgres).new_database()
            cpu_seconds = partial(cpu_with, postgres)
        cookies = prepare(env, options.games)
        time_pages(cookies, cpu_seconds)
        if not options.no_exports:
            watch_exports(env, cookies)


def prepare(env: dict[str, str], game_count: int) -> dict[str, str]:
    """Fill the database if it is empty. Gives an admin's cookies."""
    for name in [name for name in os.environ if name.startswith(SETTING_PREFIXES)]:
        del os.environ[name]
    os.environ.update(env, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from benchmarks.history_data import fill
    from lobby.models import Game, Move, Player

    call_command("migrate", verbosity=0)
    if not Game.objects.exists():
        fill(game_count)
    counts = (f"{kind.objects.count():,} {kind.__name__.lower()}s" for kind in (Game, Move, Player))
    print(f"{connection.vendor}: {', '.join(counts)}")
    admin, _ = User.objects.get_or_create(username="benchmark", is_staff=True, is_superuser=True)
    client = Client()
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    return {name: cookie.value for name, cookie in client.cookies.items()}


def pages() -> dict[str, str]:
    from lobby.models import Game, Pupil

    middle = Game.objects.order_by("pk")[Game.objects.count() // 2]
    pupil = Pupil.objects.exclude(players=None).order_by("pk")[0]
    day = middle.started_at.date()
    found = {
        "overview": "/admin/",
        "games": GAMES,
        "games, last page": f"{GAMES}?p={Game.objects.count() // 50}",
        "games of one kind": f"{GAMES}?game=yardkle",
        "games by outcome": f"{GAMES}?outcome=abandoned",
        "games of one day": f"{GAMES}?from={day}&to={day}",
        "games, every filter": f"{GAMES}?game=polydi&outcome=finished&to={day}",
        "games by a rare name": f"{GAMES}?q=Gusdorfi",
        "games by a common name": f"{GAMES}?q=Maya",
        "games by a very common part": f"{GAMES}?q=ann",
        "games by name, with filters": f"{GAMES}?q=Maya&game=polydi&outcome=finished&to={day}",
        "games by no one's name": f"{GAMES}?q=Nobody",
        "games by room code": f"{GAMES}?q={middle.room.code}",
        "games by class": f"{GAMES}?q={pupil.classroom.code}",
        "games by every class's title": f"{GAMES}?q=Year",
        "one game": f"{GAMES}{middle.pk}/change/",
        "one class": f"/admin/lobby/classroom/{pupil.classroom_id}/change/",
        "one pupil": f"/admin/lobby/pupil/{pupil.pk}/change/",
        "replay": f"/g/{middle.public_id}/",
    }
    for kind in ("room", "player", "classroom", "pupil"):
        found[f"{kind}s"] = f"/admin/lobby/{kind}/"
        found[f"{kind}s by a common name"] = f"/admin/lobby/{kind}/?q=Maya"
    return found


def time_pages(cookies: dict[str, str], cpu_seconds: Callable[[], float]) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"Host": "localhost"})
    client.cookies.load(cookies)
    print(f"Medians of {REPEATS}. CPU includes the database's.")
    print(f"{'page':32}{'wall ms':>9}{'CPU ms':>8}{'queries':>9}")
    for label, path in pages().items():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200, path
        queries, wall, cpu = len(captured), [], []
        for _ in range(REPEATS):
            wall_before, cpu_before = time.perf_counter(), cpu_seconds()
            client.get(path)
            wall.append(1000 * (time.perf_counter() - wall_before))
            cpu.append(1000 * (cpu_seconds() - cpu_before))
        print(f"{label:32}{statistics.median(wall):9.0f}{statistics.median(cpu):8.0f}{queries:9}")


def cpu_with(postgres: Postgres) -> float:
    """The CPU seconds of this process and all of PostgreSQL's, ended ones included."""
    assert postgres.process
    main, ticks = str(postgres.process.pid), 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            _, parent, *fields = (process / "stat").read_text().rpartition(")")[2].split()
            if main in (process.name, parent):
                ticks += sum(map(int, fields[9:13]))
    return time.process_time() + ticks / os.sysconf("SC_CLK_TCK")


def watch_exports(env: dict[str, str], cookies: dict[str, str]) -> None:
    with (
        Server(env) as server,  # type: ignore[no-untyped-call]
        httpx.Client(base_url=server.url, cookies=cookies, timeout=120, trust_env=False) as http,
    ):
        http.get(GAMES).raise_for_status()
        everything = {"select_across": "1", "_selected_action": "1", "index": "0"}
        everything["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
        print(f"The server's peak memory before exporting: {peak_megabytes(server):.0f} MB")
        for action in ("export_csv", "export_jsonl"):
            began, lines, size = time.perf_counter(), 0, 0
            with http.stream("POST", GAMES, data={**everything, "action": action}) as answer:
                for chunk in answer.raise_for_status().iter_bytes():
                    lines, size = lines + chunk.count(b"\n"), size + len(chunk)
            print(
                f"{action}: {lines:,} lines, {size / 1e6:,.0f} MB in "
                f"{time.perf_counter() - began:.0f} s; peak memory {peak_megabytes(server):.0f} MB"
            )


def peak_megabytes(server: Server) -> float:
    assert server.process
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


if __name__ == "__main__":
    main()
