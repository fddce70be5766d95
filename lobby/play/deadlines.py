"""Makes the moves of bots and clocks. The database is the queue, so any process may do it."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games import Move
from games.coach.bots import choose
from lobby.coach import solver_cache
from lobby.models import Presence, Room
from lobby.models.games import By, CorruptGame
from lobby.models.rooms import Ballot
from lobby.play import throws
from lobby.refusals import Refusal
from lobby.rooms.changes import changing, read_table
from lobby.rooms.clock import restart_clock
from lobby.rooms.moves import make_move_for
from lobby.rooms.presence import Attendance
from lobby.rooms.table import Table
from lobby.web.answers import DATABASE_FAULTS

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
SLEEP_AFTER = timedelta(minutes=5)
# A clock of days stops only in a room that everyone has forgotten.
FORGOTTEN_AFTER = timedelta(days=30)
RECONNECTING = timedelta(seconds=5)
_ROOMS_A_TICK = 50
_RETRY_AFTER = timedelta(minutes=10)


def meet_deadlines() -> None:
    now = timezone.now()
    due = Room.objects.filter(deadline__lte=now).order_by("deadline")
    for code in list(due.values_list("code", flat=True)[:_ROOMS_A_TICK]):
        try:
            meet_deadline(code)
        except Refusal as refusal:
            logger.debug("A deadline lapsed: %s", refusal.error)
        except DATABASE_FAULTS:
            raise
        except Exception:
            # To the back of the queue, or one broken room would hold up all the others.
            logger.exception("A room's deadline could not be met")
            due.filter(code=code).update(deadline=now + _RETRY_AFTER, version=F("version") + 1)
    throws.throw_where_due()


def leave_out(seen_at: datetime, now: datetime) -> None:
    """Keep time that the server did not see off every clock and every absence."""
    gap, lately = now - seen_at, seen_at - SLEEP_AFTER
    Presence.objects.filter(until__gt=lately).update(until=F("until") + gap)
    # A mover who had long been idle stays so. No push holds this, so the version can stay.
    Room.objects.filter(waiting_since__gt=lately).update(waiting_since=F("waiting_since") + gap)
    # Everyone needs a moment to find the server again, or the first back would throw for all.
    Ballot.objects.update(earliest=now + RECONNECTING, due=now + RECONNECTING)
    timed = Room.objects.filter(deadline__isnull=False)
    ran_out = [room.code for room in timed.filter(clock__gt=0, over_days=False, deadline__lt=now)]
    timed.update(deadline=F("deadline") + gap, version=F("version") + 1)
    for code in ran_out:
        # A full period, since the mover's device has yet to find the server again.
        with suppress(CorruptGame, Refusal), changing(code) as table:
            restart_clock(table)


def meet_deadline(code: str) -> None:
    """Do what is due in one room, unless a player or another process gets there first."""
    seen = read_table(code)
    deadline = seen.room.deadline
    if deadline is None or deadline > timezone.now():
        return
    # Thinking happens outside the lock, and never sees the seed.
    chosen = None if seen.choosing else _choose(seen)
    with changing(code) as table:
        room = table.room
        if room.deadline != deadline:
            return
        if _should_sleep(table):
            room.deadline, room.asleep = None, True
        elif chosen:
            make_move_for(table, seen.room.seq, *chosen)
        else:
            throws.throw(table, seen.room.seq, By.CLOCK)


def _should_sleep(table: Table) -> bool:
    room = table.room
    if room.over_days and (table.bot_to_move or timezone.now() - room.used_at < FORGOTTEN_AFTER):
        return False
    return Attendance.of(room).empty_for(SLEEP_AFTER) and not _is_new(table)


def _is_new(table: Table) -> bool:
    """Whether the game began so lately that its players may still be on their way."""
    game, _ = table.running()
    return timezone.now() - game.started_at < SLEEP_AFTER


def _choose(table: Table) -> tuple[Move, By]:
    _, match = table.running()
    if level := table.bot_to_move:
        try:
            solved = solver_cache.for_bot(match.game, match.state.rules, level)
            return choose(match.game, match.state, level, solved), By.BOT
        except Exception:
            # One broken bot must not stall its game.
            logger.exception("A bot failed, and plays the safe move")
    return match.game.safe_move(match.state), By.BOT if level else By.CLOCK
