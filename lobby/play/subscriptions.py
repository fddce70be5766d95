"""A room as one process follows it: its newest snapshot, rendered once for each language."""

import json
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet
from django.http import HttpRequest

from lobby.languages.speaking import speaking
from lobby.models import Room
from lobby.models.prepared import prepared
from lobby.play.choice_news import ChoiceNews
from lobby.play.pushes import state_message
from lobby.play.reactions import worded
from lobby.realtime.hub import News, hub
from lobby.realtime.subscriptions import Seen, Subscription, unless_seen
from lobby.realtime.workers import UPKEEP
from lobby.refusals import Refusal
from lobby.rooms import absence
from lobby.rooms.ballots import Choices, choices_in_rooms, read_choices
from lobby.rooms.changes import keep_snapshot, pass_version, read_table, topic
from lobby.rooms.policy import not_admitted, policy_of
from lobby.rooms.presence import LEASE, Attendance, Visit, batches, note_sockets
from lobby.rooms.table import Table
from lobby.rooms.visits import MembersOnly, admit

# Picks and reactions are kept only so that a poll which comes a moment late still gets them.
SIGNALS_KEPT = 16
SIGNAL_NANOSECONDS = 5 * 10**9

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Signal(NamedTuple):
    at: int
    text: str


class RoomSubscription(Subscription):
    beats_a_sweep = 15

    def __init__(self, table: Table, attendance: Attendance, choices: Choices) -> None:
        super().__init__(table.room.code, topic(table.room.code))
        self.table = table
        # By language.
        self._pushes: dict[str, str] = {}
        self._seats = _seats_by_owner(table)
        self._choices = ChoiceNews(table, choices)
        self._people = _people(table)
        self._presence = json.dumps(absence.presence_message(table, attendance))
        self._stalled = attendance.idle_at is not None
        self._signals: list[Signal] = []
        # The visitors whom the database knows to be here through this process.
        self._noted: set[str] = set()

    @classmethod
    def load(cls, request: HttpRequest, code: str, visitor: str | None) -> Self:
        table = admit(request, code, visitor)
        attendance = Attendance.of(table.room)
        if visitor:
            attendance.until[visitor] = attendance.now + LEASE  # the next sweep stores this
        return cls(table, attendance, read_choices(table))

    def absorb(self, loaded: Self) -> None:
        self._take(loaded.table)
        self._take_choices(max(self._choices.choices, loaded._choices.choices))
        if loaded.table.room.version == self.table.room.version:
            self._presence = loaded._presence

    def belongs(self, visitor: str | None) -> bool:
        return bool(self.table.players_of(visitor))

    def news_for(self, visitor: str | None, seen: Seen, language: str) -> list[str]:
        news, version = [], self.table.room.version
        if self.is_due(seen):
            seen["v"] = version
            if language not in self._pushes:
                with speaking(language):
                    message = state_message(self.table, self._choices.count)
                self._pushes[language] = _as_json(message)
            news.append(self._pushes[language])
        seats = self._seats.get(visitor, [])
        news += unless_seen(seen, "y", _you(*seats))
        if self.table.choosing:
            news += self._choices.news_for(seats, seen, language)
            news += self._choices.presence_for(self._presence, seen, stalled=self._stalled)
        else:
            news += unless_seen(seen, "p", self._presence)
        latest = self._signals[-1].at if self._signals else 0
        if latest > seen.setdefault("s", latest):
            since, seen["s"] = max(seen["s"], time.time_ns() - SIGNAL_NANOSECONDS), latest
            news += [worded(signal.text, language) for signal in self._signals if signal.at > since]
        return news

    async def notify(self) -> None:
        await super().notify()
        if not self.lingering:  # every socket has had it, and no poll is on its way
            self._pushes = {}

    def holds_choice(self, visitor: str | None, message: Mapping[str, Any]) -> bool:
        return self._choices.holds(self._seats.get(visitor, []), message)

    def is_due(self, seen: Seen) -> bool:
        return self.table.room.version > seen.get("v", 0)

    async def check_ahead(self, seen: Seen) -> None:
        if seen.get("v", 0) > self.table.room.version:
            await self._reload(seen["v"])

    async def hear(self, news: News) -> None:
        if "choices" in news:
            await self._hear_choices(news["choices"])
            return
        if "signal" in news:
            at = max(time.time_ns(), self._signals[-1].at + 1 if self._signals else 0)
            self._signals = [*self._signals[1 - SIGNALS_KEPT :], Signal(at, news["signal"])]
        elif isinstance(news["table"], Table):
            self._take(news["table"])
        elif table := Table.unpack(news["table"], self.table):
            self._take(table)
        else:
            self.dirty = True
        if hub.is_behind:
            self.dirty = True
        else:
            await self.notify()

    @classmethod
    async def sweep(cls, due: Sequence[Self]) -> None:
        shown = {each: each.table.room.version for each in due}
        await _note_comings_and_goings(due)
        versions, attendances = await UPKEEP.run(_look_up, [each.table.room.pk for each in due])
        choosing = {each: each._choices.choices for each in due if each.table.choosing}
        ids = [each.table.room.pk for each in choosing]
        ballots = await UPKEEP.run(choices_in_rooms, ids) if ids else {}
        for each in due:
            room_id = each.table.room.pk
            # Unless news came meanwhile, what is stored holds, even if a backup took it back.
            if room_id in ballots and each._choices.choices is choosing[each]:
                each._take_choices(ballots[room_id])
            try:
                # Lower than what was shown before it was read, if a backup has been restored.
                if not shown[each] <= versions.get(room_id, -1) <= each.table.room.version:
                    await each._reload(shown[each])
                await each._tend(attendances[room_id])
            except Refusal as refusal:
                if refusal.error == "unavailable":
                    raise
                await each.turn_away(refusal)  # closed, deleted or unreadable

    def _take(self, table: Table) -> None:
        if table.room.version <= self.table.room.version:
            return
        before, self.table, self._pushes = self.table, table, {}
        keep_snapshot(table)
        self._choices.take_table(table)
        if _same_people(before, table):
            return
        self._seats = _seats_by_owner(table)
        if (people := _people(table)) != self._people:
            self._people, self.dirty = people, True

    def _take_choices(self, choices: Choices) -> set[str | None]:
        count = self._choices.count
        changed = self._choices.take(choices)
        if self._choices.count != count:
            self._pushes, self.dirty = {}, True
        return changed

    async def _hear_choices(self, heard: Choices | Sequence[Any]) -> None:
        """Only their own players hear at once. The next sweep tells everyone the count."""
        choices = heard if isinstance(heard, Choices) else Choices.unpack(*heard)
        changed = self._take_choices(max(self._choices.choices, choices))
        for reader in [reader for reader in self.readers if reader.visitor in changed]:
            await reader.refresh()

    async def _reload(self, past_version: int) -> None:
        self._take(await UPKEEP.run(lambda: pass_version(read_table(self.code), past_version)))
        await self.notify()

    async def _tend(self, attendance: Attendance) -> None:
        table = self.table
        keep_snapshot(table)
        self._presence = json.dumps(absence.presence_message(table, attendance))
        self._stalled = attendance.idle_at is not None
        if self._choices.announce():
            self.dirty = True
        await self.notify()
        if table.choosing:
            await UPKEEP.run(absence.tend_throw, table.copy(), self._choices.choices, attendance)
        if table.room.closed:
            await self._reload(0)  # which says so
        if absence.needs_tending(table, attendance):
            await UPKEEP.run(absence.tend, self.code)
        if table.room.kept:
            # The newest snapshot: someone may have been let in while this one was tended.
            members = {device for one in self.table.members for device in one.devices}
            await self.turn_away(MembersOnly(), self.visitors() - members)
        policy = policy_of(table.room)
        # Someone without a place here can lose their right to watch with no change to the room.
        if policy.private and (guests := self.visitors() - {one.owner for one in table.lineup}):
            room = table.copy().room
            unwelcome = await UPKEEP.run(lambda: {g for g in guests if not policy.admits(room, g)})
            await self.turn_away(not_admitted(), unwelcome)


def _seats_by_owner(table: Table) -> dict[str | None, list[int]]:
    seats: dict[str | None, list[int]] = {}
    for seat, player in enumerate(table.seated):
        for device in player.devices:
            seats.setdefault(device, []).append(seat)
    return seats


@lru_cache(maxsize=512)
def _you(*seats: int) -> str:
    return json.dumps({"type": "you", "seats": seats})


def _same_people(before: Table, table: Table) -> bool:
    """True after most moves, and far quicker to tell than to compare `_people`."""
    same_room = (before.room.closed, before.room.kept) == (table.room.closed, table.room.kept)
    return same_room and table.players is before.players


def _people(table: Table) -> object:
    """When this changes, so may who is present, and who may be."""
    people = [(one.devices, one.seat, one.place) for one in table.players]
    return table.room.closed, table.room.kept, people


async def _note_comings_and_goings(due: Sequence[RoomSubscription]) -> None:
    came: list[Visit] = []
    gone: list[Visit] = []
    present = {each: set(filter(None, each.visitors())) for each in due}
    for each, visitors in present.items():
        came += [(each.table.room.pk, visitor) for visitor in visitors - each._noted]
        gone += [(each.table.room.pk, visitor) for visitor in each._noted - visitors]
    if came or gone:
        await UPKEEP.run(note_sockets, came, gone)
    for each, visitors in present.items():
        each._noted = visitors


def _look_up(room_ids: Sequence[int]) -> tuple[dict[int, int], dict[int, Attendance]]:
    versions: dict[int, int] = {}
    for batch in batches(room_ids):
        versions.update(_versions(batch))
    return versions, Attendance.of_rooms(room_ids)


@prepared
def _versions(room_ids: list[int]) -> "QuerySet[Room, tuple[int, int]]":
    return Room.objects.filter(pk__in=room_ids).values_list("pk", "version")
