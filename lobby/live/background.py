"""Everything that a serving process does with no request to answer."""

import asyncio

from django.conf import settings

from lobby.classroom import background as classes
from lobby.history import background as history
from lobby.live import deadlines, heartbeat
from lobby.live.hub import hub
from lobby.live.workers import DEADLINES, every


async def run() -> None:
    due = deadlines.Deadlines()

    async def meet_deadlines() -> None:
        await DEADLINES.run(due.tick)

    await asyncio.gather(
        hub.run(settings.REDIS_URL),
        every(heartbeat.TICK_SECONDS, heartbeat.Heartbeat().tick),
        every(deadlines.TICK_SECONDS, meet_deadlines),
        classes.run(),
        history.run(),
    )
