"""A cheap sign that the teacher's screens are out of date, so that no move has to tell them."""

import time
from typing import Any

from django.db.models import Max, QuerySet

from lobby.classroom.lessons import tables
from lobby.classroom.pupils.presence import gone_quiet
from lobby.classroom.state import stamp_of
from lobby.coach.quality import unjudged
from lobby.models import Attempt, Classroom, Room
from lobby.models.prepared import prepared
from lobby.models.rooms import Ballot
from lobby.rooms.presence import Attendance

# A table becomes stuck by nothing happening, so a running round is redrawn at least this often.
REDRAW_SECONDS = 10


def teacher_message(classroom: Classroom) -> dict[str, Any]:
    facts: list[object] = [classroom.version]
    if playing := tables.running_round(classroom):
        versions = dict(_versions(playing.pk))
        attendances = Attendance.of_rooms(versions).values()
        facts += [
            versions,
            [sorted(filter(each.is_here, each.until)) for each in attendances],
            _last_attempt(playing.pk),
            # It rises with each choice, and says nothing of what was chosen.
            _revisions(playing.pk),
            time.time() // REDRAW_SECONDS,
        ]
    else:
        facts += [
            gone_quiet(classroom),
            classroom.experiments.progress(),
            unjudged(classroom.rounds.filter(lesson=classroom.lesson)).exists(),
        ]
    state = {"code": classroom.code, "phase": classroom.phase, "paused": classroom.paused}
    return {"type": "class", "state": state, "stamp": stamp_of(*facts)}


@prepared
def _versions(round_id: int) -> QuerySet[Room, tuple[int, int]]:
    return Room.objects.filter(round=round_id).order_by("pk").values_list("pk", "version")


@prepared
def _last_attempt(round_id: int) -> QuerySet[Attempt, Any]:
    attempts = Attempt.objects.filter(game__room__round=round_id)
    return attempts.values_list("game__room__round").annotate(Max("pk"))


@prepared
def _revisions(round_id: int) -> QuerySet[Ballot, tuple[int]]:
    return Ballot.objects.filter(room__round=round_id).values_list("revision")
