"""Reading any number of games in constant memory."""

import gc
from collections.abc import Iterator

from django.db.models import QuerySet

from lobby.models import Game

BATCH = 200


def in_batches(games: QuerySet[Game]) -> Iterator[Game]:
    """Oldest first. No cursor stays open between batches, so a slow reader holds up nobody."""
    games, after = games.order_by("pk"), 0
    while batch := list(games.filter(pk__gt=after)[:BATCH]):
        yield from batch
        after = batch[-1].pk
        gc.collect(1)  # prefetched rows point back at their games
