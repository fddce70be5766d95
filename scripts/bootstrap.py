"""Makes .venv with the locked versions, and runs a program in it. Needs only Python itself."""

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
OLDEST_PYTHON = (3, 11)


def install(for_development: bool) -> None:
    """Install what is needed, unless the same was asked for last time."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Dicehall needs Python 3.11 or newer. Get it from https://www.python.org/")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"]
    if for_development:
        wanted += project["optional-dependencies"]["dev"]
    stamp = VENV / ("installed-dev" if for_development else "installed")
    digest = hashlib.sha256(repr(wanted).encode() + LOCK.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return

    print("Installing what Dicehall needs into .venv. This takes a minute, once.", flush=True)
    if not (PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip")):
        made = _succeeds(sys.executable, "-m", "venv", "--clear", VENV)
        if not made:
            sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = (PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet")
    if not _succeeds(*pip, "install", "--constraint", LOCK, *wanted):
        sys.exit("The install failed. Check the internet connection, and run this again.")
    stamp.write_text(digest)


def run_python(*arguments: str) -> NoReturn:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # noqa: S606 (signals must reach the program itself)
    with subprocess.Popen(command) as program:
        while program.returncode is None:
            with suppress(KeyboardInterrupt):  # it gets the Ctrl+C too, and stops by itself
                program.wait()
    sys.exit(program.returncode)


def _succeeds(*command: "str | Path") -> bool:
    return subprocess.call(command) == 0
