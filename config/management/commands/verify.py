from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from config.database import require_database
from games.words import counted
from lobby.history.verifying import verify
from lobby.models import Game
from lobby.models.games import in_batches


class Command(BaseCommand):
    help = "Replay every stored game from its seed, and compare its moves and its result."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        try:
            checked, failed = self._check_all(quiet=options["verbosity"] == 0)
        except DatabaseError as fault:
            cause = str(fault).partition("\n")[0]
            raise CommandError(
                f"The database cannot be read ({cause}). Are DICEHALL_DATA and DATABASE_URL "
                "right, and has this release's `serve` been run on it?"
            ) from fault
        if failed:
            raise CommandError(f"{failed:,} of {counted(checked, 'game')} failed the check.")
        verdict = "All match their seeds and results." if checked else "The database holds none."
        self.stdout.write(f"{counted(checked, 'game')} checked. {verdict}")

    def _check_all(self, *, quiet: bool) -> tuple[int, int]:
        games = Game.objects.all()
        checked = failed = 0
        # A log file gets a line now and then, not ten a second.
        interval = 0.1 if self.stderr.isatty() else 10
        with tqdm(total=games.count(), unit="game", mininterval=interval, disable=quiet) as bar:
            for game in in_batches(games):
                if mismatch := verify(game):
                    failed += 1
                    bar.clear()
                    self.stdout.write(f"{game}: {mismatch}")
                checked += 1
                bar.update()
        return checked, failed
