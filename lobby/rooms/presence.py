"""Who has a room open, over all their tabs and all processes."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, Self

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lobby.models import Player, Presence, Room
from lobby.models.prepared import prepared
from lobby.realtime.hub import hub

# A process renews its sockets' leases well before they run out.
LEASE = timedelta(seconds=25)
RENEW_SECONDS = 8
STORE_SECONDS = 0.5
# Covers a reload, so that nobody flickers to away.
GRACE = timedelta(seconds=3)
# Each request counts this long for a page that has no socket.
HTTP_LEASE = timedelta(seconds=20)
# A page with no script makes no request while its player thinks.
THINKING_LEASE = timedelta(minutes=3)
HTTP = "http"
PROCESS = secrets.token_hex(8)
# Someone whose page is open but who has not moved for this long has wandered off.
WANDERED_OFF = timedelta(seconds=60)

# A room's id and a visitor.
Visit = tuple[int, str]

# Requests that this process has seen and has yet to store, with when each stops counting.
_unstored: dict[Visit, datetime] = {}


@dataclass(frozen=True)
class Attendance:
    # For each visitor who has been in one room, when they stop or stopped counting as here.
    until: dict[str, datetime] = field(default_factory=dict)
    now: datetime = field(default_factory=timezone.now)
    # The room's `seq`, if the person to move has let it stand for too long.
    idle_at: int | None = None

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls.of_rooms([room.pk])[room.pk]

    @classmethod
    def of_rooms(cls, room_ids: Collection[int]) -> dict[int, Self]:
        rooms: defaultdict[int, dict[str, datetime]] = defaultdict(dict)
        now, idle, unstored = timezone.now(), dict[int, int](), _unstored.copy()
        for batch in batches(room_ids):
            idle.update(_stalled(batch, now - WANDERED_OFF))
            for room_id, visitor, until in _leases(batch):
                rooms[room_id][visitor] = until
        for (room_id, visitor), until in unstored.items():
            rooms[room_id][visitor] = max(until, rooms[room_id].get(visitor, until))
        return {room_id: cls(rooms[room_id], now, idle.get(room_id)) for room_id in room_ids}

    def is_here(self, visitor: str | None) -> bool:
        return visitor in self.until and self.until[visitor] > self.now

    def sees(self, player: Player) -> bool:
        """Whether they are here on either of their devices."""
        return any(map(self.is_here, player.devices))

    def away_for(self, visitor: str, span: timedelta) -> bool:
        return visitor not in self.until or self.until[visitor] <= self.now - span

    def empty_for(self, span: timedelta) -> bool:
        return all(self.away_for(visitor, span) for visitor in self.until)

    def message(self, seated: Sequence[Player], *, over_days: bool) -> dict[str, Any]:
        """The presence message for these seats. No bot is away, nor anyone in a game over days."""
        here = [over_days or bool(player.bot_level) or self.sees(player) for player in seated]
        playing = {device for player in seated for device in player.devices}
        return {
            "type": "presence",
            "here": [seat for seat, is_here in enumerate(here) if is_here],
            "away": [seat for seat, is_here in enumerate(here) if not is_here],
            "watching": sum(self.is_here(one) for one in self.until if one not in playing),
            **({} if self.idle_at is None else {"idle": self.idle_at}),
        }


def note_request(room: Room, visitor: str, *, reloading: bool = True) -> Attendance:
    """Count an HTTP request as being here. It writes only when the last one is wearing off.

    A page that is not `reloading` counts for longer, until its next request or its socket's end.
    """
    attendance, lease = Attendance.of(room), HTTP_LEASE if reloading else THINKING_LEASE
    left = attendance.until.get(visitor, attendance.now) - attendance.now
    if not lease / 2 < left <= max(lease, LEASE):
        attendance.until[visitor] = attendance.now + lease
        _unstored[room.pk, visitor] = attendance.until[visitor]
        if not hub.running:
            store_requests()
    return attendance


def store_requests() -> None:
    """`serve` does this for all requests at once, so that no GET waits for the write lock."""
    waiting = _unstored.copy()
    if not waiting:
        return
    try:
        with transaction.atomic():
            _write(waiting, HTTP)
    finally:
        for visit, until in waiting.items():
            if _unstored.get(visit) == until:
                del _unstored[visit]


def note_sockets(came: Collection[Visit], gone: Collection[Visit]) -> None:
    """Give leases to visitors with a socket in this process, and end those who now have none."""
    now = timezone.now()
    store_requests()
    with transaction.atomic():
        _write(dict.fromkeys(came, now + LEASE), PROCESS)
        # The page's own request must not keep a closed tab present, so this takes its row.
        _write(dict.fromkeys(gone, now + GRACE), HTTP)
        for room_id, visitor in gone:
            Presence.objects.filter(room_id=room_id, visitor=visitor, source=PROCESS).delete()


def renew_leases() -> None:
    Presence.objects.filter(source=PROCESS).update(until=timezone.now() + LEASE)


def batches(ids: Iterable[int]) -> Iterable[list[int]]:
    """Few enough at a time for one query on SQLite."""
    remaining = iter(ids)
    while batch := list(islice(remaining, 900)):
        yield batch


@prepared
def _stalled(room_ids: list[int], since: datetime) -> QuerySet[Room, tuple[int, int]]:
    return Room.objects.filter(pk__in=room_ids, waiting_since__lte=since).values_list("pk", "seq")


@prepared
def _leases(room_ids: list[int]) -> QuerySet[Presence, tuple[int, str, datetime]]:
    rows = Presence.objects.filter(room__in=room_ids).order_by("until")
    return rows.values_list("room", "visitor", "until")


def _write(visits: Mapping[Visit, datetime], source: str) -> None:
    # A room may have been deleted since.
    rooms = Room.objects.only("pk").in_bulk({room_id for room_id, _ in visits})
    Presence.objects.bulk_create(
        (
            Presence(room_id=room_id, visitor=visitor, source=source, until=until)
            for (room_id, visitor), until in sorted(visits.items())
            if room_id in rooms
        ),
        update_conflicts=True,
        unique_fields=["room", "visitor", "source"],
        update_fields=["until"],
    )
