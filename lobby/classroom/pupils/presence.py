"""Which pupils have their class open. At a table, the room's own attendance says who is there."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from lobby.models import Classroom, Pupil
from lobby.models.classes import PRESENT
from lobby.models.prepared import prepared
from lobby.realtime.hub import hub

RENEW_EVERY = timedelta(seconds=5)
AWAY_AFTER = timedelta(seconds=15)

# A class's id and a visitor, for each request that this process has yet to store.
_unstored: set[tuple[int, str]] = set()


def note_request(classroom: Classroom, visitor: str) -> None:
    _unstored.add((classroom.pk, visitor))
    if not hub.running:
        store_requests()


def store_requests() -> None:
    """`serve` does this for all requests at once, so that no GET waits for the write lock."""
    visitors = defaultdict(list)
    while _unstored:
        class_id, visitor = _unstored.pop()
        visitors[class_id].append(visitor)
    for class_id, each in visitors.items():
        note_here(class_id, each)


def note_here(class_id: int, visitors: Collection[str]) -> None:
    """It writes only when a sighting is wearing off, and waits for no pupil's row."""
    now = timezone.now()
    if set(visitors).isdisjoint(_unseen_between(class_id, now - RENEW_EVERY, now + RENEW_EVERY)):
        return
    here = Pupil.objects.filter(classroom=class_id, owner__in=visitors)
    with transaction.atomic():
        free = here.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
        Pupil.objects.filter(pk__in=list(free)).update(used_at=now)


def gone_quiet(classroom: Classroom) -> list[int]:
    """The ids of those who joined this lesson, and whose device has since left its pages."""
    return _unseen_since(classroom.pk, timezone.now() - AWAY_AFTER)


@prepared
def _unseen_since(class_id: int, since: datetime) -> QuerySet[Pupil, int]:
    quiet = Pupil.objects.filter(PRESENT, classroom=class_id, used_at__lt=since)
    return quiet.order_by("pk").values_list("pk", flat=True)


@prepared
def _unseen_between(class_id: int, start: datetime, end: datetime) -> QuerySet[Pupil, str]:
    unseen = Pupil.objects.filter(Q(used_at__lt=start) | Q(used_at__gt=end), classroom=class_id)
    return unseen.values_list("owner", flat=True)
