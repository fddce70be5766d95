"""What is cleared away with time. Each chore does a little, and says how much it found to do.

Any number of processes may do them at once: each change is checked again under its room's lock,
or is the same whoever makes it.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from lobby.classroom import keeping
from lobby.history import tallies
from lobby.history.damage import DAMAGE
from lobby.history.erasing import erase_players, not_yet_erased
from lobby.history.lifetimes import EMPTY_ROOM_DAYS, IDLE_ROOM_DAYS, PRESENCE_DAYS
from lobby.models import Classroom, Player, Presence, Pupil, Room
from lobby.models.games import Outcome
from lobby.refusals import Refusal
from lobby.rooms import log
from lobby.rooms.changes import changing

BATCH = 50


def close_idle_rooms() -> int:
    """A running game in one ends as abandoned."""
    codes = list(_idle_rooms().values_list("code", flat=True)[:BATCH])
    closed = 0
    for code in codes:
        with suppress(Refusal, *DAMAGE), changing(code) as table:
            table.unchanged = not _idle_rooms().filter(code=code).exists()
            if not table.unchanged:
                log.close(table, Outcome.ABANDONED)
                closed += 1
    return closed


def delete_unplayed_rooms() -> int:
    """A closed room without a game has no history, only names."""
    unplayed = Room.objects.filter(closed=True, current_game=None, games=None)
    return Room.objects.filter(pk__in=_some(unplayed)).delete()[0]


def erase_old_players() -> int:
    """A name runs out when it has not been used for the retention period."""
    cutoff = _days_ago(settings.RETENTION_DAYS)
    unused = not_yet_erased().filter(joined_at__lt=cutoff)
    unused = unused.exclude(seats__game__started_at__gte=cutoff)
    unused = unused.filter(Q(room__closed=True) | Q(place=None) | Q(room__changed_at__lt=cutoff))
    return erase_players(Player.objects.filter(pk__in=_some(unused)))


def erase_old_pupils() -> int:
    """Pupils who have stopped coming to a class that goes on."""
    unused = Pupil.objects.filter(used_at__lt=_days_ago(settings.RETENTION_DAYS))
    pupils = list(unused[:BATCH])
    for pupil in pupils:
        with transaction.atomic():
            its_class = Classroom.objects.filter(pk=pupil.classroom_id)
            before = its_class.select_for_update(no_key=True).first()
            if before and unused.filter(pk=pupil.pk).exists():
                keeping.erase_pupil(pupil)
                its_class.update(used_at=before.used_at)  # this was no use of the class
    return len(pupils)


def delete_old_classes() -> int:
    """One at a time, as a class may have a year of tables."""
    unused = Classroom.objects.filter(used_at__lt=_days_ago(settings.RETENTION_DAYS))
    if not unused.exists():
        return 0
    with transaction.atomic():
        if classroom := unused.select_for_update(no_key=True).first():
            keeping.delete_class(classroom)
    return 1


def forget_visits() -> int:
    """Who had a room open, admins' failed logins with their addresses, and ended sessions."""
    now = timezone.now()
    spent = (
        Presence.objects.filter(until__lt=_days_ago(PRESENCE_DAYS)),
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
    forget_visits,
    tallies.roll_up,
)


def _idle_rooms() -> QuerySet[Room]:
    empty = Q(current_game=None, changed_at__lt=_days_ago(EMPTY_ROOM_DAYS))
    idle = Q(changed_at__lt=_days_ago(IDLE_ROOM_DAYS))
    watched = Presence.objects.filter(room=OuterRef("pk"), until__gt=timezone.now())
    return Room.objects.filter(empty | idle, ~Exists(watched), closed=False)


def _some(rows: QuerySet[Room] | QuerySet[Player]) -> list[int]:
    return list(rows.values_list("pk", flat=True)[:BATCH])


def _days_ago(days: int) -> datetime:
    return timezone.now() - timedelta(days=days)
