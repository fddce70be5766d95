"""Throwaway PostgreSQL and Redis on free ports of 127.0.0.1.

Each is a context manager, and has start, stop, restart (same port, same data) and close.
"""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def find_program(*names, package, folders=()):
    """The path of the first of these programs. Without one a test skips, or in CI fails."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    message = f"{names[0]} is missing. Install it (on Debian: apt install {package})."
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30, what="the condition"):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.03)
    return result


class Service:
    """A program of ours that listens on a port, with a folder and a log of its own."""

    stop_signal = signal.SIGTERM

    def __init__(self, port=None):
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dicehall-service-"))
        self.log_file = self.folder / "log"
        self.log_file.touch()
        self.process = None
        self.process_options = {}

    def arguments(self):
        raise NotImplementedError

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def log(self):
        """All that it has printed, over all its starts."""
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        """Start without waiting; follow with `wait_until_ready`."""
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.arguments(), stdout=log, stderr=log, cwd=self.folder, **self.process_options
            )
        return self

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, f"It stopped while starting:\n{self.log}"
            return self.answers()

        try:
            wait_until(is_ready, seconds=90, what=type(self).__name__)
        except BaseException:
            self.kill()
            raise
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def stop(self):
        """Ask it to stop, and return its exit code."""
        if self.process is None:
            return None
        self.process.send_signal(self.stop_signal)
        try:
            return self.process.wait(timeout=30)
        finally:
            self.kill()

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.close()


class Redis(Service):
    def __init__(self):
        self.program = find_program("redis-server", "valkey-server", package="redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def arguments(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, max_connections=100, fsync=False):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = find_program("initdb", package="postgresql", folders=debian)
        super().__init__()
        self.program = Path(initdb).resolve().with_name("postgres")
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": max_connections,
            "fsync": "on" if fsync else "off",
        }
        self._numbers = itertools.count()
        if IS_ROOT:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.process_options = {"user": "nobody"}
        subprocess.run(
            [initdb, "data", "--username=dicehall", "--auth=trust", "-N", "-EUTF8", "--no-locale"],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.process_options,
        )

    def arguments(self):
        return [self.program, "-Ddata", *(f"--{k}={v}" for k, v in self.settings.items())]

    def answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """Make an empty database, and return its DATABASE_URL."""
        name = f"dicehall_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgres://dicehall@127.0.0.1:{self.port}/{database}"
