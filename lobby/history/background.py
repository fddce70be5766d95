"""Does the backups and the housekeeping while the server runs."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from django.db import connection
from django.utils import timezone

from lobby.history import backups
from lobby.history.housekeeping import CHORES, back_up_after_a_gap
from lobby.models import Uptime
from lobby.sqlite import database_file
from lobby.web import uptime
from lobby.web.answers import DATABASE_FAULTS

logger = logging.getLogger(__name__)

# The first round waits until the players of a restarted server are back.
FIRST_WAIT_SECONDS = 20
ROUND_SECONDS = 10 * 60
# SQLite has one writer at a time, and moves come first.
PAUSE_SECONDS = 0.2


async def run() -> None:
    await asyncio.sleep(FIRST_WAIT_SECONDS)
    while True:
        # Before anything is cleared away.
        await asyncio.to_thread(_attempt, backups.back_up_daily)
        await asyncio.to_thread(_attempt, _back_up_after_a_gap)
        await do_chores()
        await asyncio.sleep(ROUND_SECONDS)


async def do_chores() -> None:
    all_done = True
    for chore in CHORES:
        found: int | None = 1
        while found:
            found = await asyncio.to_thread(_attempt, chore)
            await asyncio.sleep(PAUSE_SECONDS)
        all_done &= found is not None
    if all_done:
        await asyncio.to_thread(_attempt, _note_the_round)


def _back_up_after_a_gap() -> None:
    back_up_after_a_gap(partial(backups.back_up, "after-gap") if database_file() else None)


def _note_the_round() -> None:
    Uptime.objects.update(housekept_at=timezone.now())


def _attempt(chore: Callable[[], int | None]) -> int | None:
    """A chore that fails gives None. It waits for the next round, and the others go on."""
    try:
        uptime.catch_up()
        return chore() or 0
    except DATABASE_FAULTS as fault:
        logger.warning("The database failed %s: %s", chore.__name__, type(fault).__name__)
    except Exception:
        logger.exception("%s failed", chore.__name__)
    finally:
        connection.close()
    return None
