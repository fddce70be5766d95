"""What classes need with no request to answer: their sockets kept current, and round timers."""

import asyncio

from django.utils import timezone

from lobby.classroom import following, lessons, tables
from lobby.classroom.changes import changing_class
from lobby.live.workers import DEADLINES, every
from lobby.models import Round

TIMER_SECONDS = 1


async def run() -> None:
    """Started once by `serve`."""

    async def watch_timers() -> None:
        await DEADLINES.run(end_rounds_on_time)

    await asyncio.gather(
        every(following.TICK_SECONDS, following.Sweeper().tick), every(TIMER_SECONDS, watch_timers)
    )


def end_rounds_on_time() -> None:
    due = Round.objects.filter(ends_at__lte=timezone.now(), classroom__paused_at=None)
    for code in list(due.values_list("classroom__code", flat=True)):
        with changing_class(code) as classroom:
            # Again under the lock: the teacher or another process may have got there first.
            playing = tables.running_round(classroom)
            if playing and due.filter(pk=playing.pk).exists():
                lessons.end_round(classroom, {})
