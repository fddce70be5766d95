"""Background work on kept rooms' standings: adding reviews, and games that were never counted."""

from contextlib import suppress

from django.db import connections, transaction

from games.coach.review import Part, Review
from lobby.coach.reviews import review_of
from lobby.models import Room
from lobby.models.games import CorruptGame
from lobby.models.kept import Result, Standing
from lobby.realtime.workers import Worker, every
from lobby.refusals import Refusal
from lobby.rooms import counting

REVIEW_SECONDS = 10
BATCH = 20

_REVIEWS = Worker("room-reviews")


async def run() -> None:
    """Started once by `serve`."""
    await every(REVIEW_SECONDS, _review_some)


async def _review_some() -> None:
    await _REVIEWS.run(add_reviews)
    # This thread is mostly idle, and the pool's connections are few.
    await _REVIEWS.run(connections.close_all)


def finish_counting() -> int:
    """For a room whose server stopped while its past games were being counted."""
    with transaction.atomic():
        rooms = Room.objects.filter(pk__in=counting.uncounted().values("room"))
        room = rooms.select_for_update(no_key=True).first()
        return counting.count_games(room) if room else 0


def add_reviews() -> int:
    """Add the luck and decisions of the newest games that lack them. Gives how many."""
    waiting = Result.objects.filter(reviewed=False).select_related("game").order_by("-pk")
    added = 0
    for result in list(waiting[:BATCH]):
        review = None
        with suppress(CorruptGame):
            try:
                if (review := review_of(result.game)) is None:
                    continue  # its solver's table is being built
            except Refusal as refusal:
                if refusal.error == "unavailable":
                    continue
        added += _add(result, review)
    return added


def _add(result: Result, review: Review | None) -> bool:
    """A game that can have no review is marked all the same, and adds nothing."""
    with transaction.atomic():
        Room.objects.select_for_update(no_key=True).get(pk=result.game.room_id)
        if not Result.objects.filter(pk=result.pk, reviewed=False).update(reviewed=True):
            return False
        seats = dict(zip(result.players, review.seats if review else (), strict=False))
        rows = list(counting.scopes_of(result.game).filter(player__in=seats))
        for row in rows:
            seat = seats[row.player_id]
            row.reviewed += 1
            row.lucky += seat.parts[Part.LUCK] > 0
            row.decisions += seat.decisions
            row.best_decisions += seat.best
        Standing.objects.bulk_update(rows, ["reviewed", "lucky", "decisions", "best_decisions"])
    return True
