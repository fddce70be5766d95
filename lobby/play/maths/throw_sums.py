"""Maths mode where everyone chooses at once: the sums that follow each throw.

They stand beside the game. Answering one changes no room, so it holds up no choice and no clock,
and one that is left unanswered leaves no trace.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.template.loader import render_to_string

from games.messages import ENGLISH, msg
from games.words import Sum
from lobby.languages.speaking import speaking
from lobby.models import Player
from lobby.models.classes import Sums
from lobby.play.maths.marking import MISSES_KEPT
from lobby.play.maths.pad import pad_for, written
from lobby.refusals import Refusal
from lobby.rooms.markbook import Answer, Learner, Markbook, sums_move
from lobby.rooms.policy import policy_of
from lobby.rooms.table import Table
from lobby.web.fields import number, text

LARGEST_ANSWER = 9_999_999


@dataclass(eq=False)
class SumRequest:
    """One device asks for its sums, and may bring an answer to one of them."""

    table: Table
    visitor: str | None
    fields: Mapping[str, Any]
    language: str = ENGLISH.code
    reply: dict[str, Any] | Refusal | None = None


@dataclass
class Task:
    """One sum for one player."""

    seat: int
    name: str
    problem: Sum
    learner: Learner

    @property
    def tries(self) -> list[bool]:
        return self.learner.tries[tuple(self.problem.terms)]

    @property
    def open(self) -> bool:
        return self.learner.sums != Sums.OFF and not any(self.tries)

    @property
    def written(self) -> str:
        return written(self.problem.terms)

    def as_json(self) -> dict[str, object]:
        return {
            "seat": self.seat,
            "sum": self.name,
            "question": str(self.problem.question),
            "terms": list(self.problem.terms),
            "open": self.open,
            "misses": self.tries.count(False),
        }


def serve(requests: Sequence[SumRequest]) -> None:
    """Give each request its reply. Those about one table share a few queries and one commit."""
    by_table = defaultdict(list)
    for request in requests:
        by_table[request.table.room.pk, request.table.room.version].append(request)
    for group in by_table.values():
        for request, reply in zip(group, _serve_table(group[0].table, group), strict=True):
            request.reply = reply


def _serve_table(table: Table, requests: list[SumRequest]) -> list[dict[str, Any] | Refusal]:
    game = table.game
    if not (game and game.running and table.room.maths and table.engine.simultaneous):
        return [_reply(0, [], None, None)] * len(requests)
    throw, answers, markbook = sums_move(table), list[Answer](), policy_of(table.room).markbook
    seats = _seats(table, {request.visitor for request in requests})
    answering = any("answer" in request.fields for request in requests)
    marks: list[bool | Refusal | None] = []
    with transaction.atomic() if answering else nullcontext():
        if answering:
            markbook.lock(table)
        tasks = _tasks(table, markbook, seats)
        for request in requests:
            own_seats = [seat for one, seat in seats.items() if one.is_on(request.visitor)]
            try:
                marks.append(_mark(request, throw, own_seats, tasks[request.visitor], answers))
            except Refusal as refusal:
                marks.append(refusal)
        if answers:
            markbook.record(table, answers)
    # Drawing is slow, so it waits until the lock is free.
    replies: list[dict[str, Any] | Refusal] = []
    for request, mark in zip(requests, marks, strict=True):
        if isinstance(mark, Refusal):
            replies.append(mark)
            continue
        with speaking(request.language):
            seat = number(request.fields, "seat")
            replies.append(_reply(throw, tasks[request.visitor], seat, mark))
    return replies


def _seats(table: Table, visitors: set[str | None]) -> dict[Player, int]:
    seated = enumerate(table.seated)
    return {player: seat for seat, player in seated if not visitors.isdisjoint(player.devices)}


def _tasks(
    table: Table, markbook: Markbook, seats: Mapping[Player, int]
) -> dict[str | None, list[Task]]:
    simultaneous, state = table.engine.simultaneous, table.running()[1].state
    assert simultaneous is not None
    tasks = defaultdict(list)
    for learner in markbook.learners(table, seats):
        seat = seats[learner.player]
        for name, problem in simultaneous.sums(state, seat).items():
            for device in learner.player.devices:
                tasks[device].append(Task(seat, name, problem, learner))
    return defaultdict(list, tasks.items())


def _mark(
    request: SumRequest, throw: int, seats: list[int], tasks: list[Task], answers: list[Answer]
) -> bool | None:
    """Whether the answer is right, or None if there is none to mark."""
    fields = request.fields
    seat = number(fields, "seat")
    if not seats or seat not in (None, *seats):
        raise Refusal("forbidden", msg("That seat is not yours."))
    if "answer" not in fields:
        return None
    answer = number(fields, "answer", msg("Your answer"))
    if answer is None or abs(answer) > LARGEST_ANSWER:
        raise Refusal("invalid", msg("Type your answer first, with seven digits at most."))
    if request.table.room.paused:
        raise Refusal("paused", msg("The teacher has paused the game."))
    if (asked_at := number(fields, "throw")) is None:
        raise Refusal("invalid", msg("An answer needs the throw that its sum came with."))
    if seat is None and len({task.seat for task in tasks}) > 1:
        raise Refusal("invalid", msg("On a shared device an answer needs its seat."))
    named = (t for t in tasks if t.name == text(fields, "sum") and seat in (None, t.seat))
    task = next(named, None)
    if asked_at != throw or not tasks:
        return None
    if task is None:
        raise Refusal("invalid", msg("That is not one of your sums for this throw."))
    if not task.open:
        return None
    right = answer == task.problem.answer
    if right or len(task.tries) < MISSES_KEPT:
        answers.append(task.learner.answer(task.problem.terms, answer))
    return right


def _reply(throw: int, tasks: list[Task], seat: int | None, correct: bool | None) -> dict[str, Any]:
    """No total is in it while anyone on the device has a sum to do."""
    waiting = [task for task in tasks if task.open]
    task = min(waiting, key=lambda each: each.seat != seat, default=None)
    context: dict[str, object] = {
        "throw": throw,
        "task": task,
        "shared": len({each.seat for each in tasks}) > 1,
    }
    choices = None
    if task:
        pad = pad_for(task.problem, task.learner, len(task.tries), throw)
        others = {each.seat: each.learner.name for each in waiting if each.seat != task.seat}
        context |= {**pad, "others": others.items()}
        choices = pad["choices"]
    else:
        # The hand is everyone's, so it is shown once.
        context["done"] = {(each.name, each.written): each for each in tasks}.values()
        context["praised"] = any(each.tries for each in tasks)
    return {
        "type": "sums",
        "throw": throw,
        "correct": correct,
        "sums": [each.as_json() | {"choices": choices if each is task else None} for each in tasks],
        "html": render_to_string("maths/throw_sums.html", context) if tasks else "",
    }
