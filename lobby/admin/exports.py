"""Any number of games as one file, written as it is sent."""

import json
from collections.abc import Iterator

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from lobby.models import Game, Seat
from lobby.models.games import CorruptGame, in_batches
from lobby.refusals import damaged
from lobby.rooms.records import record_json
from lobby.web.spreadsheets import Download, csv_response


def games_csv(games: QuerySet[Game]) -> Download:
    """A row for each game."""
    return csv_response(f"games-{timezone.localdate()}.csv", _rows(games))


def games_jsonl(games: QuerySet[Game]) -> Download:
    """A line for each game: its record, which `replay` can read, and where and when it was."""
    return Download(f"games-{timezone.localdate()}.jsonl", "application/jsonl", _lines(games))


def _rows(games: QuerySet[Game]) -> Iterator[tuple[object, ...]]:
    zone = timezone.get_current_timezone_name()
    yield (
        *("Game ID", "Room", "Class", "Game", "Outcome", f"Started ({zone})", f"Ended ({zone})"),
        *("Moves", "Players", "Scores", "Winners", "Rules", "Commitment"),
    )
    for game in in_batches(_with_players(games)):
        seats, dealt = game.seats.all(), game.room.round
        yield (
            *(game.public_id, game.room.code, dealt.classroom.code if dealt else ""),
            *(game.name, game.outcome, game.started_at, game.ended_at, game.move_count),
            " | ".join(seat.player.name for seat in seats),
            "" if game.running else " | ".join(str(seat.score) for seat in seats),
            " | ".join(seat.player.name for seat in seats if seat.won),
            json.dumps(game.rules, sort_keys=True),
            game.commitment,
        )


def _lines(games: QuerySet[Game]) -> Iterator[str]:
    for game in in_batches(_with_players(games)):
        about = {"id": game.public_id, "room": game.room.code, "at": game.started_at.isoformat()}
        try:
            record = record_json(game, [seat.player.name for seat in game.seats.all()])
        except CorruptGame:
            record = {"error": str(damaged())}
        yield json.dumps(about | record, separators=(",", ":")) + "\n"


def _with_players(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    games = games.prefetch_related(None).prefetch_related(seats)
    return games.select_related("room__round__classroom").defer(None).defer("saved")
