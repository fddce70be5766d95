"""Adding ended games to the running totals."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from games import GAMES, State
from lobby.models import Game, Tally
from lobby.models.games import CorruptGame, Outcome, decoding, in_batches
from lobby.rooms.records import state_of

BATCH = 200


def roll_up() -> int:
    """Tally a batch of games, briefly enough not to hold up a move. Gives how many."""
    ids = list(_waiting().values_list("pk", flat=True)[:BATCH])
    if not ids:
        return 0
    with transaction.atomic():
        Tally.objects.bulk_create((Tally(name=name) for name in GAMES), ignore_conflicts=True)
        # With these locked, a game that another process has just tallied is no longer waiting.
        tallies = list(Tally.objects.select_for_update().order_by("name"))
        _add(tallies, _waiting().filter(pk__in=ids))
        Tally.objects.bulk_update(tallies, ["faces", "wins"])
        Game.objects.filter(pk__in=ids).update(tallied=True)
    return len(ids)


def totals() -> list[Tally]:
    """For each game, the totals of all that have ended, rolled up yet or not."""
    stored = {tally.name: tally for tally in Tally.objects.all()}
    tallies = [stored.get(name) or Tally(name=name) for name in GAMES]
    _add(tallies, _waiting())
    return tallies


def _waiting() -> QuerySet[Game]:
    return Game.objects.filter(tallied=False).exclude(outcome=Outcome.RUNNING).order_by("pk")


def _add(tallies: Iterable[Tally], games: QuerySet[Game]) -> None:
    by_name = defaultdict(Tally, {tally.name: tally for tally in tallies})
    for game in in_batches(games):
        # `verify` reports such a game; it must not stop the count.
        with suppress(CorruptGame), decoding():
            _add_faces(by_name[game.name], game.faces, game.engine.sides)
            _add_win(by_name[game.name], state_of(game))


def _add_faces(tally: Tally, faces: list[int], sides: int) -> None:
    tally.faces = [old + new for old, new in zip(tally.faces or [0] * sides, faces, strict=True)]


def _add_win(tally: Tally, state: State) -> None:
    """Only games that everyone played to the end count. A shared win is split.

    Where all choose at once nobody goes first, so there is nothing to count.
    """
    players, winners = len(state.scores), state.winners
    if state.left or not winners or GAMES[tally.name].simultaneous:
        return
    positions = [(seat - state.starter) % players for seat in winners]
    wins = tally.wins.setdefault(str(players), [0] * players)
    for position in positions:
        wins[position] += 1 / len(winners)
