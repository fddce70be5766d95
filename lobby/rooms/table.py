"""A room as it stands at one moment: its players and its game, loaded together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, Self

from django.db.models import QuerySet
from django.utils import timezone

import games
from games.engine import Simultaneous
from games.match import Match
from games.messages import msg
from games.options import Rules
from lobby.models import Game, Player, Room
from lobby.models.prepared import prepared
from lobby.models.rooms import AT_TABLE
from lobby.refusals import Refusal
from lobby.rooms import rows
from lobby.rooms.records import match_of

Phase = Literal["waiting", "playing", "over"]

_CURRENT_GAME = Room.current_game.field
_SEAT = attrgetter("seat")


@dataclass
class Table:
    room: Room
    # Everyone who is in the current game or has a place.
    players: list[Player]
    game: Game | None = None
    match: Match | None = None

    @classmethod
    def load(cls, rooms: Sequence[Room]) -> list[Self]:
        """The tables of these rooms, in two queries however many they are."""
        tables = {room.pk: cls(room, []) for room in rooms}
        for player in _players_at(list(tables)):
            tables[player.room_id].players.append(player)
        for game in _games([room.current_game_id for room in rooms if room.current_game_id]):
            table = tables[game.room_id]
            table.room.current_game = table.game = game
            table.match = match_of(game)
            del game.saved  # the match holds all of it, in less memory
        return list(tables.values())

    def copy(self) -> "Table":
        """One whose rows can change, and load what they point to, without touching these."""
        room, game = rows.copy(self.room), self.game and rows.copy(self.game)
        _CURRENT_GAME.set_cached_value(room, game)
        return Table(room, [rows.copy(player) for player in self.players], game, self.match)

    def room_changes(self, before: "Table") -> set[str]:
        """The columns of the room's row that differ."""
        return rows.changes(self.room, before.room)

    def has_players_of(self, before: "Table") -> bool:
        return [*map(rows.values, self.players)] == [*map(rows.values, before.players)]

    def pack(self) -> dict[str, Any]:
        """As JSON for another process, without the seed."""
        return {
            "room": rows.pack(self.room),
            "players": [rows.pack(player) for player in self.players],
            "game": self.game and rows.pack(self.game, leave_out=("seed", "saved")),
            "match": self.match and self.match.save(),
        }

    @classmethod
    def unpack(cls, packed: Mapping[str, Any], earlier: "Table") -> Self | None:
        """What another process packed, or None if it runs a release that saves games otherwise."""
        room = rows.unpack(Room, packed["room"])
        table = cls(room, [rows.unpack(Player, player) for player in packed["players"]])
        if packed["game"]:
            room.current_game = table.game = game = rows.unpack(Game, packed["game"])
            table.match = Match.load(game.engine, packed["match"])
            # Without this, Django would fetch the seed again for each move.
            if earlier.game and earlier.game == game and "seed" in vars(earlier.game):
                game.seed = earlier.game.seed
        return None if table.game and table.match is None else table

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return "waiting"
        return "playing" if self.game.running else "over"

    def note_use(self) -> None:
        """A person is acting here, and not a clock, a bot, housekeeping or an admin."""
        self.room.used_at = timezone.now()

    def running(self) -> tuple[Game, Match]:
        if self.game is None or self.match is None:
            raise Refusal("illegal", msg("The game has not started yet."))
        if not self.game.running:
            raise Refusal("illegal", msg("The game is over."))
        return self.game, self.match

    @property
    def staying(self) -> list[Player]:
        """Who has not left the room, in their order round the table."""
        placed = (player for player in self.players if player.place is not None)
        return sorted(placed, key=lambda player: player.place or 0)

    @property
    def members(self) -> list[Player]:
        return [player for player in self.staying if not player.bot_level]

    @property
    def lineup(self) -> list[Player]:
        """Who will be in the next game."""
        return [player for player in self.staying if not player.sitting_out]

    @property
    def next_seats(self) -> list[Player]:
        """The next game's seats. After a game they rotate, so that everyone gets to start."""
        staying = self.staying
        rotated = staying[1:] + staying[:1] if self.game else staying
        return [player for player in rotated if not player.sitting_out]

    @property
    def seated(self) -> list[Player]:
        """The seats of the current or last game, or of the first while waiting."""
        if self.game is None:
            return self.lineup
        return sorted([player for player in self.players if player.seat is not None], key=_SEAT)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.seated]

    @property
    def host(self) -> Player | None:
        return next((player for player in self.players if player.pk == self.room.host_id), None)

    @property
    def turn(self) -> int | None:
        return self.match.game.turn(self.match.state) if self.match else None

    @property
    def mover(self) -> Player | None:
        return None if (turn := self.turn) is None else self.seated[turn]

    @property
    def bot_to_move(self) -> str:
        """The level of the bot whose move it is, or "" if it is a person's."""
        mover = self.mover
        return mover.played_by if mover else ""

    @property
    def simultaneous(self) -> Simultaneous[Any] | None:
        """None in a game of turns."""
        return self.engine.simultaneous

    @property
    def choosing(self) -> bool:
        """Whether a game is running in which all choose at once."""
        return self.simultaneous is not None and self.phase == "playing"

    @property
    def choosers(self) -> tuple[int, ...]:
        """The seats that have a choice to make for the next throw."""
        return self.match.game.to_act(self.match.state) if self.match and self.choosing else ()

    @property
    def admits_latecomers(self) -> bool:
        return self.match is not None and self.match.game.may_join(self.match.state)

    @property
    def next_engine(self) -> games.Game[Any]:
        return games.GAMES[self.room.game_name]

    @property
    def next_rules(self) -> Rules:
        return self.next_engine.rules(self.room.rules)

    @property
    def engine(self) -> games.Game[Any]:
        return self.match.game if self.match else self.next_engine

    @property
    def rules(self) -> Rules:
        return self.match.state.rules if self.match else self.next_rules

    def is_playing(self, player: Player) -> bool:
        """Whether they are in a running game, and have not left it."""
        state = self.match.state if self.match else None
        if state is None or state.over:
            return False
        return player.seat is not None and player.seat not in state.left

    def seats_of(self, visitor: str | None) -> list[int]:
        return [seat for seat, player in enumerate(self.seated) if player.is_on(visitor)]

    def players_of(self, visitor: str | None) -> list[Player]:
        """Those who have not left, and whom this visitor plays."""
        return [player for player in self.staying if player.is_on(visitor)]

    def player(self, player_id: int | None) -> Player:
        """One of those who have not left."""
        for player in self.staying:
            if player.pk == player_id:
                return player
        raise Refusal("invalid", msg("That player is not in this room any more."))


@prepared
def _players_at(room_ids: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(AT_TABLE, room__in=room_ids)


@prepared
def _games(ids: list[int]) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=ids)
