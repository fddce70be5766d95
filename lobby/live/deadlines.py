"""Makes the moves of bots and clocks. The database is the queue, so any process may do it."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from games import Move
from lobby.coach.bots import bot_move
from lobby.live.attendance import Attendance
from lobby.models import Room
from lobby.models.games import By
from lobby.refusals import Refusal
from lobby.rooms.changes import changing, read_table
from lobby.rooms.moves import make_move_for
from lobby.rooms.pace import restart_clock
from lobby.rooms.table import Table
from lobby.web.answers import DATABASE_FAULTS

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
SLEEP_AFTER = timedelta(minutes=5)
# No look at the queue for this long means that the server, its laptop or its database was down.
OUTAGE = timedelta(seconds=5)
_ROOMS_A_TICK = 50
_RETRY_AFTER = timedelta(minutes=10)


class Deadlines:
    def __init__(self) -> None:
        self._up_since = self._looked_at = timezone.now()

    def tick(self) -> None:
        now = timezone.now()
        due = Room.objects.filter(deadline__lte=now).order_by("deadline")
        codes = list(due.values_list("code", flat=True)[:_ROOMS_A_TICK])
        if now - self._looked_at > OUTAGE:
            self._up_since = now
        for code in codes:
            try:
                meet_deadline(code, self._up_since)
            except Refusal as refusal:
                logger.debug("A deadline lapsed: %s", refusal.error)
            except DATABASE_FAULTS:
                raise
            except Exception:
                # To the back of the queue, or one broken room would hold up all the others.
                logger.exception("A room's deadline could not be met")
                due.filter(code=code).update(deadline=now + _RETRY_AFTER)
        self._looked_at = timezone.now()


def meet_deadline(code: str, up_since: datetime) -> None:
    """Do what is due in one room, unless a player or another process gets there first."""
    seen = read_table(code)
    deadline = seen.room.deadline
    if deadline is None or deadline > timezone.now():
        return
    # Thinking happens outside the lock, and never sees the seed.
    move, by = _choose(seen)
    with changing(code) as table:
        room = table.room
        if room.deadline != deadline:
            table.unchanged = True
        elif deadline < up_since and by == By.CLOCK:
            restart_clock(table)
        elif Attendance.of(room).empty_for(SLEEP_AFTER) and not _is_new(table):
            room.deadline, room.asleep = None, True
        else:
            make_move_for(table, seen.room.seq, move, by)


def _is_new(table: Table) -> bool:
    """Whether the game began so lately that its players may still be on their way."""
    game, _ = table.running()
    return timezone.now() - game.started_at < SLEEP_AFTER


def _choose(table: Table) -> tuple[Move, By]:
    _, match = table.running()
    if level := table.bot_to_move:
        try:
            return bot_move(match.game, match.state, level), By.BOT
        except Exception:
            # One broken bot must not stall its game.
            logger.exception("A bot failed, and plays the safe move")
    return match.game.safe_move(match.state), By.BOT if level else By.CLOCK
