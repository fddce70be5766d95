"""A class as one process follows it, for its pupils and for its teacher's screens.

News only says "look now". Every class is looked at once a second anyway, which heals lost news
and is all that a dashboard costs.
"""

import json
from collections.abc import Sequence
from typing import Self

from django.http import HttpRequest

from games.messages import msg
from lobby.classroom.access import admit, require_teacher, teaching_devices
from lobby.classroom.changes import class_by_id, topic
from lobby.classroom.lessons.dashboard_version import teacher_message
from lobby.classroom.pupils.presence import note_here
from lobby.classroom.state import Snapshot
from lobby.models import Classroom
from lobby.realtime.subscriptions import Seen, Subscription, unless_seen
from lobby.realtime.workers import UPKEEP
from lobby.refusals import Refusal


class ClassSubscription(Subscription):
    """Tells a pupil, or someone about to join, what the class is doing and where they sit."""

    beats_a_sweep = 5
    rest_seconds = 0.35

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom.code, topic(classroom.code))
        self.snapshot = Snapshot.of(classroom)
        # By visitor, for this snapshot.
        self._messages: dict[str | None, str] = {}

    @classmethod
    def load(cls, request: HttpRequest, code: str, visitor: str | None) -> Self:
        return cls(admit(request, code, visitor))

    def absorb(self, loaded: Self) -> None:
        # One thread does all the loading, so the later is the truer, even after a restore.
        if loaded.snapshot is not self.snapshot:
            self.snapshot, self._messages = loaded.snapshot, {}

    def belongs(self, visitor: str | None) -> bool:
        return visitor in self.snapshot.claims or visitor in self.snapshot.teachers

    def news_for(self, visitor: str | None, seen: Seen, language: str) -> list[str]:
        key = visitor if visitor in self.snapshot.claims else None
        if key not in self._messages:
            self._messages[key] = json.dumps(self.snapshot.message_for(key))
        return unless_seen(seen, "c", self._messages[key])

    @classmethod
    async def sweep(cls, due: Sequence[Self]) -> None:
        for each in due:
            if loaded := await UPKEEP.run(each._load_again, each.visitors()):
                each.absorb(loaded)
                await each._tell_readers()
            else:
                await each.turn_away(Refusal("not_found", msg("This class has been deleted.")))

    def _load_again(self, visitors: set[str | None]) -> Self | None:
        classroom = next(iter(class_by_id(self.snapshot.classroom.pk)), None)
        if classroom is None:
            return None
        if pupils := [visitor for visitor in self.snapshot.claims if visitor in visitors]:
            note_here(classroom.pk, pupils)
        return type(self)(classroom)

    async def _tell_readers(self) -> None:
        await self.notify()


class DashboardSubscription(ClassSubscription):
    """Tells the dashboard and the projector when to draw themselves again."""

    rest_seconds = 0.7

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self._message = json.dumps(teacher_message(classroom))
        # Not the snapshot's: signing in or out does not raise a class's version.
        self._teachers = teaching_devices(classroom)

    @classmethod
    def load(cls, request: HttpRequest, code: str, visitor: str | None) -> Self:
        classroom = admit(request, code, visitor)
        require_teacher(classroom, visitor)
        return cls(classroom)

    def absorb(self, loaded: Self) -> None:
        super().absorb(loaded)
        self._message, self._teachers = loaded._message, loaded._teachers

    def belongs(self, visitor: str | None) -> bool:
        return visitor in self._teachers

    def news_for(self, visitor: str | None, seen: Seen, language: str) -> list[str]:
        return unless_seen(seen, "t", self._message)

    async def _tell_readers(self) -> None:
        signed_out = self.visitors() - self._teachers
        await self.turn_away(
            Refusal("forbidden", msg("This device has been signed out.")), signed_out
        )
        await self.notify()
