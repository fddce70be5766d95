"""The servers under test, each a process on 127.0.0.1, and what the kernel says they cost."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.players import GameRoom
from games import GAMES
from games.match import Match
from tests.support.environment import SETTING_PREFIXES
from tests.support.services import free_port

ROOT = Path(__file__).resolve().parents[2]
START_SECONDS = 60


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def url(self, path: str, scheme: str = "ws") -> str:
        return f"{scheme}://127.0.0.1:{self.port}{path}"

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_kb(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1024


@contextmanager
def dicehall(name: str, rooms: int, moves: int) -> Iterator[tuple[Server, list[GameRoom]]]:
    """`serve` as a laptop runs it, on SQLite, with rooms whose games are so many moves old."""
    with _fresh_settings() as env:
        command = [sys.executable, "-m", "benchmarks.speed.rooms", name, str(rooms), str(moves)]
        stored = json.loads(subprocess.check_output(command, cwd=ROOT, env=env))
        with _running(env, "manage.py", "serve", "--port") as server:
            game, made = GAMES[name], []
            for room in stored:
                match = Match.load(game, room["saved"])
                assert match
                url = server.url(f"/ws/r/{room['code']}/")
                made.append(GameRoom(url, room["tokens"], game, match.state, room["seq"]))
            yield server, made


@contextmanager
def floor() -> Iterator[Server]:
    daphne = ("-m", "daphne", "-v0", "benchmarks.speed.floor:application", "--port")
    with _fresh_settings() as env, _running(env, *daphne) as server:
        yield server


@contextmanager
def _fresh_settings() -> Iterator[Mapping[str, str]]:
    env = {
        name: value for name, value in os.environ.items() if not name.startswith(SETTING_PREFIXES)
    }
    with tempfile.TemporaryDirectory() as data:
        yield env | {
            "DICEHALL_DATA": data,
            "DICEHALL_RATE_LIMITS": "off",
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }


@contextmanager
def _running(env: Mapping[str, str], *arguments: str) -> Iterator[Server]:
    port = free_port()  # type: ignore[no-untyped-call]
    command = [sys.executable, *arguments, str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(port)
            yield Server(process.pid, port)
        finally:
            process.kill()


def _wait_for(port: int) -> None:
    give_up = time.monotonic() + START_SECONDS
    while time.monotonic() < give_up:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("A server did not start.")
