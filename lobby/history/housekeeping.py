"""What is cleared away with time. Each chore does a little, and says how much it found to do.

Any number of processes may do them at once: each change is checked again under its room's lock,
or is the same whoever makes it.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypeVar

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from lobby.classroom import deletion
from lobby.classroom.staff import members
from lobby.history import room_totals, tallies
from lobby.models import Classroom, Game, Player, Presence, Pupil, Room, Seat, Uptime
from lobby.models.games import Outcome
from lobby.models.kept import Knock
from lobby.models.maths import OpenSums
from lobby.models.notifications import PushSubscription
from lobby.rooms.erasure import erase_players, not_yet_erased
from lobby.rooms.lifecycle import close_room
from lobby.sqlite import scrub_on_commit
from lobby.web import uptime

logger = logging.getLogger(__name__)

Used = TypeVar("Used", Classroom, Pupil)

BATCH = 50
# How long things last unused. The privacy page states these.
EMPTY_ROOM_DAYS = 7
IDLE_ROOM_DAYS = 30
KNOCK_DAYS = 30
PRESENCE_DAYS = 1


def close_idle_rooms() -> int:
    """A running game in one ends as abandoned."""
    idle = _idle_rooms(_expiry_time())
    codes = list(idle.values_list("code", flat=True)[:BATCH])
    closed = 0
    for code in codes:
        with transaction.atomic():
            if idle.filter(code=code).select_for_update(no_key=True).first():
                close_room(code, Outcome.ABANDONED)
                closed += 1
    return _logged("Idle rooms closed", closed)


def delete_unplayed_rooms() -> int:
    """A closed room without a game has no history, only names."""
    unplayed = _some(Room.objects.filter(closed=True, current_game=None, games=None))
    if unplayed:
        Room.objects.filter(pk__in=unplayed).delete()
        scrub_on_commit()
    return _logged("Rooms without a game deleted", len(unplayed))


def erase_old_players() -> int:
    expired = Player.objects.filter(pk__in=_some(_old_players(_expiry_time())))
    return _logged("Players' names erased", erase_players(expired, twins=False))


def erase_old_titles() -> int:
    """A kept room's name is often a family's, so it goes when its members' do."""
    cutoff = _expiry_time() - timedelta(days=settings.RETENTION_DAYS)
    erased = Room.objects.filter(closed=True, used_at__lt=cutoff).exclude(title="").update(title="")
    if erased:
        scrub_on_commit()
    return _logged("Rooms' names erased", erased)


def forget_knocks() -> int:
    """Requests to join that nobody answered, or that nobody now can."""
    cutoff = _expiry_time() - timedelta(days=min(KNOCK_DAYS, settings.RETENTION_DAYS))
    forgotten, _ = Knock.objects.filter(Q(asked_at__lt=cutoff) | Q(room__closed=True)).delete()
    if forgotten:
        scrub_on_commit()
    return _logged("Requests to join forgotten", forgotten)


def erase_old_pupils() -> int:
    """Pupils who have stopped coming to a class that goes on."""
    unused = _unused(Pupil, _expiry_time())
    erased = 0
    for pupil in list(unused[:BATCH]):
        with transaction.atomic():
            its_class = Classroom.objects.filter(pk=pupil.classroom_id)
            if its_class.select_for_update(no_key=True).first() and unused.contains(pupil):
                deletion.erase_pupil(pupil, asked=False)
                erased += 1
    return _logged("Pupils erased", erased)


def delete_old_classes() -> int:
    """One at a time, as a class may have a year of tables."""
    unused = _unused(Classroom, _expiry_time())
    if not unused.exists():
        return 0
    with transaction.atomic():
        if classroom := unused.select_for_update(no_key=True).first():
            deletion.delete_class(classroom, asked=False)
    return _logged("Classes deleted", int(classroom is not None))


def erase_old_staff() -> int:
    cutoff = _expiry_time() - timedelta(days=settings.RETENTION_DAYS)
    return _logged("Staff erased", members.erase_unseen_since(cutoff))


def back_up_after_a_gap(back_up: Callable[[], Path] | None) -> None:
    """Once after a very long gap, if anything is waiting to be cleared away because of it."""
    gap, now = uptime.in_grace(), timezone.now()
    if gap is None or gap.gap_backed_up:
        return
    waiting = (_idle_rooms(now), _old_players(now), _unused(Pupil, now), _unused(Classroom, now))
    if any(rows.exists() for rows in waiting):
        if back_up:
            logger.info("After the long gap, the database is backed up as %s", back_up())
        else:
            logger.warning("After the long gap, back the database up: deletion will resume.")
    Uptime.objects.update(gap_backed_up=True)


def forget_visits() -> int:
    """Who had a room open, how a sum was going, admins' failed logins, and ended sessions."""
    now = timezone.now()
    spent = (
        Presence.objects.filter(until__lt=now - timedelta(days=PRESENCE_DAYS)),
        PushSubscription.objects.filter(room__closed=True),
        OpenSums.objects.filter(at__lt=now - timedelta(hours=23)),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        Session.objects.filter(expire_date__lt=now),
    )
    return sum(rows.delete()[0] for rows in spent)


CHORES: tuple[Callable[[], int], ...] = (
    close_idle_rooms,
    delete_unplayed_rooms,
    delete_old_classes,
    erase_old_pupils,
    erase_old_players,
    erase_old_titles,
    forget_knocks,
    members.end_old_sign_ins,
    erase_old_staff,
    forget_visits,
    tallies.roll_up,
    room_totals.finish_counting,
)


def _expiry_time() -> datetime:
    """The time by which things expire: now, or soon after a very long gap the time before it."""
    gap = uptime.in_grace()
    return gap.gap_began if gap and gap.gap_began else timezone.now()


def _idle_rooms(at: datetime) -> QuerySet[Room]:
    empty = Q(current_game=None, used_at__lt=at - timedelta(days=EMPTY_ROOM_DAYS))
    idle = Q(used_at__lt=at - timedelta(days=IDLE_ROOM_DAYS))
    # A game played over days may stand for as long as its players' names last.
    named = Q(used_at__gte=at - timedelta(days=settings.RETENTION_DAYS))
    idle &= ~(Q(Exists(_running_game()), over_days=True) & named)
    watched = Presence.objects.filter(room=OuterRef("pk"), until__gt=timezone.now())
    expired = Q(used_at__lt=at - timedelta(days=settings.RETENTION_DAYS))
    unused = (Q(kept=False) & (empty | idle)) | (Q(kept=True) & expired)
    return Room.objects.filter(unused, ~Exists(watched), closed=False)


def _running_game() -> QuerySet[Game]:
    return Game.objects.filter(pk=OuterRef("current_game"), outcome=Outcome.RUNNING)


def _old_players(at: datetime) -> QuerySet[Player]:
    """A name lasts as long as its room is used, or if it has left, from its last game's end.

    A pupil's seats last as long as the pupil.
    """
    cutoff = at - timedelta(days=settings.RETENTION_DAYS)
    seats = Seat.objects.filter(player=OuterRef("pk")).exclude(game__ended_at__lt=cutoff)
    # A member's standings may be under the row that they had before they once left.
    member = Player.objects.filter(
        room=OuterRef("room"), room__kept=True, name_key=OuterRef("name_key"), place__isnull=False
    )
    gone = Q(place=None) & ~Exists(seats) & ~Exists(member)
    players = not_yet_erased().filter(pupil=None, joined_at__lt=cutoff)
    return players.filter(Q(room__used_at__lt=cutoff) | gone)


def _unused(model: type[Used], at: datetime) -> QuerySet[Used]:
    cutoff = at - timedelta(days=settings.RETENTION_DAYS)
    # Practice at home keeps a class, as it keeps its pupil.
    at_home = Q(pupils__cards__used_at__gte=cutoff) if model is Classroom else Q()
    return model.objects.filter(used_at__lt=cutoff).exclude(at_home)


def _some(rows: QuerySet[Room] | QuerySet[Player]) -> list[int]:
    return list(rows.values_list("pk", flat=True)[:BATCH])


def _logged(what: str, count: int) -> int:
    if count:
        logger.info("%s: %d", what, count)
    return count
