"""How well each seat of an ended game chose, for a class's reports and a player's own page.

A report covers hundreds of games, so the counts are stored with the seats.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.db import connections
from django.db.models import QuerySet

from lobby.coach.reviews import review_of
from lobby.models import Game, Round, Seat
from lobby.models.games import CorruptGame, Outcome
from lobby.realtime.workers import Worker, every
from lobby.refusals import Refusal

# Raise this when the review judges moves differently, and the counts are worked out again.
JUDGING = 2
WANTED_SECONDS = 1

# Games whose counts a page has missed. One that is lost here is asked for again by the next page.
_wanted: deque[int] = deque(maxlen=500)


@dataclass(frozen=True)
class Quality:
    """The moves that a player chose from several, and how many were best or as good as best."""

    decisions: int = 0
    best: int = 0


def decision_quality(game: Game) -> dict[int, Quality] | None:
    """By seat, and empty if the game runs or can have no review. None means "ask again soon"."""
    if game.running or not game.move_count:
        return {}
    try:
        review = review_of(game)
    except Refusal as refusal:
        return None if refusal.error == "unavailable" else {}
    except CorruptGame:
        return {}
    if review is None:
        return None
    return {number: Quality(seat.decisions, seat.best) for number, seat in enumerate(review.seats)}


def unjudged(rounds: QuerySet[Round]) -> QuerySet[Seat]:
    """The seats of these rounds' ended games whose counts are still to be stored."""
    seats = Seat.objects.filter(game__room__round__in=rounds, judging__lt=JUDGING)
    return seats.exclude(game__outcome=Outcome.RUNNING)


def judge(game_id: int) -> None:
    """Store an ended game's counts, if they can be had now. Only the storing takes a lock."""
    game = Game.objects.get(pk=game_id)
    qualities = decision_quality(game)
    if qualities is None or game.running:
        return
    seats = list(game.seats.all())
    for seat in seats:
        quality = qualities.get(seat.number, Quality())
        seat.decisions, seat.best_decisions, seat.judging = quality.decisions, quality.best, JUDGING
    Seat.objects.bulk_update(seats, ["decisions", "best_decisions", "judging"])


def want(game_ids: Iterable[int]) -> None:
    """Have these games judged soon. It only notes them, so a GET may call it."""
    _wanted.extend(set(game_ids))


def judge_wanted() -> None:
    while _wanted:
        game_id = _wanted.pop()
        if Seat.objects.filter(game=game_id, judging__lt=JUDGING).exists():
            with suppress(Game.DoesNotExist):
                judge(game_id)


async def run() -> None:
    """Started once by `serve`."""
    worker = Worker("judging")

    async def judge_any_wanted() -> None:
        if _wanted:
            await worker.run(judge_wanted)
            # This thread is mostly idle, and the pool's connections are few.
            await worker.run(connections.close_all)

    await every(WANTED_SECONDS, judge_any_wanted)
