"""Sockets' moves that wait at the same moment share one transaction.

That is one trip to the thread, one set of reads and one wait for the disk for all of them. A lone
move waits for nothing. A room's choices share one write as well.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from lobby.realtime.workers import MOVES
from lobby.refusals import Refusal
from lobby.rooms import move_times
from lobby.rooms.changes import changing, lock_table, lock_tables
from lobby.rooms.choosing import is_choice, make_choices
from lobby.rooms.moves import carry_out, checked
from lobby.web.answers import DATABASE_FAULTS

LARGEST_BATCH = 64
# Turns of the event loop from a socket's bytes to this queue. Between two batches the loop gets so
# many, since reading beside the writing thread costs both more than taking turns does.
READING_TURNS = 6


class QueuedMove(NamedTuple):
    code: str
    visitor: str | None
    message: Mapping[str, Any]


class MoveQueue:
    def __init__(self) -> None:
        self._waiting: list[tuple[QueuedMove, asyncio.Future[Exception | None]]] = []
        self._working: asyncio.Task[None] | None = None

    async def make(self, move: QueuedMove) -> None:
        """Returns once the move is stored, or raises what it raised."""
        outcome: asyncio.Future[Exception | None] = asyncio.Future()
        self._waiting.append((move, outcome))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        with move_times.timing():
            if failure := await outcome:
                raise failure

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            try:
                failures = await MOVES.run(make_moves, [move for move, _ in batch])
            except Exception as failure:  # noqa: BLE001 - each sender's `make` raises it
                failures = [failure] * len(batch)
            for (_, outcome), result in zip(batch, failures, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(result)
            for _ in range(READING_TURNS if self._waiting else 0):
                await asyncio.sleep(0)


def make_moves(moves: Sequence[QueuedMove]) -> list[Exception | None]:
    """For each move, why it was not made, or None. One that breaks harms no other."""
    try:
        return _make_together(moves)
    except DATABASE_FAULTS:
        raise
    except Exception as failure:  # noqa: BLE001 - its sender's `make` raises it
        if len(moves) == 1:
            return [failure]
    # That is rare, so only now does each move pay for a savepoint.
    with transaction.atomic():
        return [make_moves([move])[0] for move in moves]


def _make_together(moves: Sequence[QueuedMove]) -> list[Exception | None]:
    refusals: dict[int, Refusal | None] = {}
    with transaction.atomic():
        tables = lock_tables({move.code for move in moves})
        for code, table in tables.items():
            if table.simultaneous:
                choices = {
                    place: (move.visitor, move.message)
                    for place, move in enumerate(moves)
                    if move.code == code and is_choice(table, move.message)
                }
                refusals |= zip(choices, make_choices(table, [*choices.values()]), strict=True)
        for place, (code, visitor, message) in enumerate(moves):
            if place in refusals:
                continue
            try:
                before = tables.get(code) or lock_table(code)
                request = checked(before, visitor, message)
            except Refusal as refusal:
                refusals[place] = refusal
                continue
            with changing(code, before) as table:
                refusals[place] = carry_out(table, request)
            tables[code] = table
    return [refusals[place] for place in range(len(moves))]


move_queue = MoveQueue()
