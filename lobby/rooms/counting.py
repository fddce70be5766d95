"""Adding a kept room's finished games to its standings and records, once each and in order.

In a kept room a name is one person, however often they have left and come back.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from django.db.models import QuerySet

from games.record import BadRecord, states
from lobby.models import Game, Player, Room, Seat
from lobby.models.games import CorruptGame, Outcome
from lobby.models.kept import Feat, Result, RoomRecord, Standing
from lobby.rooms import sql
from lobby.rooms.records import match_of, record_of
from lobby.rooms.standings import ALL, month_of, places

# Games counted under one lock, so that a long past holds up nobody's move.
BATCH = 2
SHORTEST_STREAK = 2

Change = dict[str, Any]


def uncounted() -> QuerySet[Game]:
    return Game.objects.filter(room__kept=True, outcome=Outcome.FINISHED, result=None)


def count_games(room: Room) -> int:
    """Count the oldest few that are waiting, and give how many. The room must be locked."""
    finished = room.games.filter(outcome=Outcome.FINISHED)
    counted = finished.exclude(result=None).order_by("-pk").values_list("pk", flat=True)
    waiting = list(finished.filter(pk__gt=counted.first() or 0).order_by("pk")[:BATCH])
    for game in waiting:
        _count(game)
    return len(waiting)


def scopes_of(game: Game) -> QuerySet[Standing]:
    """Every standing of a kind that this game counts in."""
    names, months = _scopes(game)
    return Standing.objects.filter(room=game.room_id, game_name__in=names, month__in=months)


def _scopes(game: Game) -> tuple[tuple[str, str], tuple[str, str]]:
    return (ALL, game.name), (ALL, month_of(game.ended_at or game.started_at))


def _count(game: Game) -> None:
    seats = list(game.seats.select_related("player"))
    ids = _counted_as(game, [seat.player for seat in seats])
    # Someone who left a game and joined it again is counted by their later seat.
    seat_of = dict(zip(ids, seats, strict=True))
    rows = {(row.game_name, row.month, row.player_id): row for row in scopes_of(game)}
    before = places(row for key, row in rows.items() if key[:2] == (ALL, ALL))
    changed = []
    for name, month, player_id in product(*_scopes(game), seat_of):
        fresh = Standing(room_id=game.room_id, player_id=player_id, game_name=name, month=month)
        changed.append(row := rows.setdefault((name, month, player_id), fresh))
        _add(row, seat_of)
    sql.update_all([row for row in changed if row.pk], ("games", "wins", "streak", "ahead_of"))
    Standing.objects.bulk_create(row for row in changed if not row.pk)
    overall = {key[2]: row for key, row in rows.items() if key[:2] == (ALL, ALL)}
    changes = [*_progress(seat_of, overall, before), *_new_records(game, seat_of, overall)]
    Result.objects.create(game=game, players=ids, changes=changes)


def _counted_as(game: Game, players: Sequence[Player]) -> list[int]:
    """For each, the player under whom their name already stands, or else themselves."""
    rows = Standing.objects.filter(room=game.room_id, game_name=ALL, month=ALL)
    known = {
        (key, level): player_id
        for key, level, player_id in rows.values_list(
            "player__name_key", "player__bot_level", "player"
        )
    }
    return [known.setdefault((one.name_key, one.bot_level), one.pk) for one in players]


def _add(row: Standing, seat_of: dict[int, Seat]) -> None:
    seat = seat_of[row.player_id]
    row.games += 1
    row.wins += seat.earned
    row.streak = row.streak + 1 if seat.earned else 0
    for rival_id, rival in seat_of.items():
        if not (seat.left or rival.left) and (seat.won, seat.score) > (rival.won, rival.score):
            row.ahead_of[str(rival_id)] = row.ahead_of.get(str(rival_id), 0) + 1


def _progress(
    seat_of: dict[int, Seat], overall: dict[int, Standing], before: dict[int, int]
) -> Iterator[Change]:
    after = places(overall.values())
    for player_id, seat in seat_of.items():
        if not seat.earned:
            continue
        row, place = overall[player_id], after[player_id]
        yield _change("win", seat, row.wins)
        if place < before.get(player_id, place):
            shared = [*after.values()].count(place) > 1
            yield _change("level" if shared else "place", seat, place)
        if row.streak >= SHORTEST_STREAK:
            yield _change("run", seat, row.streak)


def _new_records(
    game: Game, seat_of: dict[int, Seat], overall: dict[int, Standing]
) -> Iterator[Change]:
    """Store those that this game set. A first one beat nothing, so it is no news."""
    stored = RoomRecord.objects.filter(room=game.room_id, game_name__in=(ALL, game.name))
    records = {record.feat: record for record in stored}
    people = {key: seat for key, seat in seat_of.items() if not seat.player.bot_level}
    for feat, values in _feats(game, people, overall).items():
        holder = max(values, key=values.__getitem__, default=None)
        old = records.get(feat)
        if holder is None or values[holder] <= (old.value if old else 0):
            continue
        if old:
            yield _change(feat, people[holder], values[holder]) | {"was": old.value}
        RoomRecord(
            pk=old.pk if old else None,
            room_id=game.room_id,
            feat=feat,
            game_name=ALL if feat == Feat.STREAK else game.name,
            value=values[holder],
            player_id=holder,
            game=game,
        ).save()


def _feats(
    game: Game, people: dict[int, Seat], overall: dict[int, Standing]
) -> dict[str, dict[int, int]]:
    """What each person did towards each record."""
    winners = {key: seat for key, seat in people.items() if seat.earned}
    feats: dict[str, dict[int, int]] = {
        Feat.SCORE: {key: seat.score for key, seat in people.items() if not seat.left},
        Feat.STREAK: {
            key: overall[key].streak for key in winners if overall[key].streak >= SHORTEST_STREAK
        },
    }
    # `verify` reports such a game. Its result still counts.
    with suppress(CorruptGame, BadRecord):
        best_turns = match_of(game).best_turns
        feats[Feat.TURN] = {key: best_turns[seat.number] for key, seat in people.items()}
        behind = _furthest_behind(game) if winners else {}
        feats[Feat.COMEBACK] = {key: behind.get(seat.number, 0) for key, seat in winners.items()}
    return feats


def _furthest_behind(game: Game) -> dict[int, int]:
    """For each seat, the most that it trailed by when everyone had had as many turns."""
    behind: dict[int, int] = {}
    turn_number = 0
    for state in states(record_of(game, with_seed=False)):
        new_turn, turn_number = state.turn_number != turn_number, state.turn_number
        if not new_turn or state.over:
            continue
        first = min(state.playing, key=lambda seat: (seat - state.starter) % len(state.scores))
        if game.engine.simultaneous or state.turn == first:
            lead = max(state.scores[seat] for seat in state.playing)
            for seat in state.playing:
                behind[seat] = max(behind.get(seat, 0), lead - state.scores[seat])
    return behind


def _change(kind: str, seat: Seat, value: int) -> Change:
    return {"kind": kind, "seat": seat.number, "value": value}
