"""The real `serve`, in a process of its own."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

from tests.support.environment import SETTING_PREFIXES
from tests.support.services import Service

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# Browsers treat localhost as secure, which would hide what a page on a LAN has to do without.
BROWSER_HOST = "dicehall.test"
READY = "Dicehall is ready"


class Server(Service):
    """Use as `with Server() as server:`, or by start, stop, kill, restart and close.

    It has a fresh SQLite database and no rate limits unless `env` says otherwise. Programs use
    `url` and browsers `browser_url`; neither ends in a slash. `log` is all that it has printed.
    """

    def __init__(self, env=None, args=(), port=None, program=MANAGE):
        super().__init__(port)
        self.url = f"http://127.0.0.1:{self.port}"
        self.browser_url = f"http://{BROWSER_HOST}:{self.port}"
        self.program, self.args = program, args
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith(SETTING_PREFIXES)},
            "PYTHONUTF8": "1",
            "DICEHALL_DATA": str(self.folder / "data"),
            "DICEHALL_EXTRA_HOSTS": BROWSER_HOST,
            "DICEHALL_RATE_LIMITS": "off",
            **{name: str(value) for name, value in (env or {}).items()},
        }
        self.data = Path(self.env["DICEHALL_DATA"])
        self.process_options = {"env": self.env}

    def arguments(self):
        return [*self.program, "serve", "--port", str(self.port), *self.args]

    def launch(self):
        self._earlier_starts = self.log.count(READY)
        return super().launch()

    def answers(self):
        return self.log.count(READY) > self._earlier_starts

    def command(self, *args, env=None):
        """Run `dicehall ARGS` with this server's settings, and return the finished process."""
        return subprocess.run(
            [*self.program, *map(str, args)],
            env={**self.env, **(env or {})},
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=False,
        )

    def python(self, code):
        """Run code in another process on this server's database, and return what it prints.

        Django is set up, and `tests.support` can be imported.
        """
        done = self.command("shell", "--verbosity=0", "--command", textwrap.dedent(code))
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def assert_clean_log(self):
        assert "Traceback" not in self.log, self.log
