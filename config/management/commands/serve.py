import io
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import segno
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.urls import resolve

from config import background
from config.cli import how_to_run
from config.database import claim_database
from config.server.loop import calm_the_collector, prepare_process, share_the_interpreter
from games import GAMES
from games.coach.strategy import strategy_of
from lobby.web.address import lan_addresses, listens_widely, numeric
from lobby.web.health import redis_answers

FEW_DEVICES = 1000  # a higher limit is not worth a line


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Set up the data folder and the database if needed, and serve Dicehall."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (127.0.0.1)")
        parser.add_argument("--port", type=port_number, default=8000, help="the port (8000)")
        parser.add_argument(
            "--lan", action="store_true", help="let other devices on this network play"
        )
        parser.add_argument("--open", action="store_true", help="open it in the browser when ready")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        settings.LISTEN_HOST = _listen_host(host, lan)
        settings.LAN = lan
        _check_sharing()
        str(settings.SECRET_KEY)  # makes the key now, when a failure can still be explained
        claim_database()
        self.has_admin = User.objects.filter(is_superuser=True, is_active=True).exists()
        connection.close()

        prepare_process()
        from config.asgi import application
        from config.server.daphne import Server

        server = Server(application, settings.LISTEN_HOST, port, background.run, self.announce)
        self.opens_browser = options["open"]
        self.devices = server.capacity.devices
        resolve("/")  # imports every view
        for game in GAMES.values():
            strategy_of(game)  # or the first bot's import would hold up every game for 0.3 s
        calm_the_collector()
        share_the_interpreter()
        server.run()
        if server.failure:
            raise CommandError(server.failure)
        self.stdout.write("Dicehall has stopped. Every game is saved.")

    def announce(self, port: int) -> None:
        host = "127.0.0.1" if listens_widely() else settings.LISTEN_HOST
        local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        lines = [f"Dicehall is ready at {local}/"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        elif settings.LAN:
            lines += self._lan_lines(port)
        elif (address := numeric(settings.LISTEN_HOST)) and address.is_loopback:
            lines.append(
                "Only this computer can open it. Add --lan to let in others on your Wi-Fi."
            )
        if self.devices < FEW_DEVICES:
            lines.append(f"This computer can keep about {self.devices} devices live at once.")
        lines.append(f"Data folder: {settings.DATA_DIR}")
        if not self.has_admin:
            lines.append(f"There is no admin yet. To make one: {how_to_run('createsuperuser')}")
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()
        if self.opens_browser:
            # In a thread, because some browsers do not return until they are closed.
            url = f"{settings.PUBLIC_URL or local}/"
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    def _lan_lines(self, port: int) -> list[str]:
        addresses = lan_addresses() if listens_widely() else [settings.LISTEN_HOST]
        if not addresses:
            return ["This computer is on no network, so no other device can join yet."]
        url, *others = (f"http://{address}:{port}/" for address in addresses)
        picture = io.StringIO()
        # Half-height blocks are neater, but not every terminal's encoding has them.
        has_blocks = (self.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(url).terminal(picture, border=2, compact=has_blocks)
        lines = [f"Other devices on this network can open {url}", picture.getvalue()]
        if others:
            lines.append(f"If they cannot, try {' or '.join(others)}")
        return lines


def _listen_host(host: str | None, lan: bool) -> str:
    if not host:
        return "0.0.0.0" if lan else "127.0.0.1"  # noqa: S104
    address = numeric("127.0.0.1" if host == "localhost" else host)
    if address is None:
        raise CommandError("--host takes a numeric address, such as 127.0.0.1 or 0.0.0.0.")
    if lan and address.is_loopback:
        raise CommandError(f"--lan lets other devices in, but --host {host} keeps them out.")
    return str(address)


def _check_sharing() -> None:
    """With only one of the two, processes would each see part of a game."""
    has_postgresql = connection.vendor == "postgresql"
    if has_postgresql != bool(settings.REDIS_URL):
        names = ("DATABASE_URL", "REDIS_URL")
        given, missing = names if has_postgresql else reversed(names)
        raise ImproperlyConfigured(f"{given} is set but {missing} is not. Set both, or neither.")
    if settings.REDIS_URL and not redis_answers():
        raise ImproperlyConfigured("Redis does not answer at REDIS_URL, or refuses its password.")
