"""What differs between kinds of room: who may enter, who runs it, and what a move waits for."""

from collections.abc import Callable
from typing import Any

from games import Game, Move
from games.messages import msg
from games.options import Rules
from lobby.models import Room
from lobby.models.rooms import on_device
from lobby.refusals import Refusal
from lobby.rooms.markbook import Markbook
from lobby.rooms.table import Table


class Policy:
    """A room among friends. Other kinds override what differs, and `config` says which is which."""

    # What anyone else is told who tries one of the host's powers.
    host_only = msg("Only the host can do that.")
    # Only some visitors may enter, and nobody else sees its games' names.
    private = False
    # Players join, leave and name themselves, and one of them is the host.
    run_by_players = True
    # What is kept of the answers in maths mode.
    markbook = Markbook()

    def admits(self, room: Room, visitor: str | None) -> bool:
        """Anyone, until the room is kept for its members."""
        if not room.kept:
            return True
        return bool(visitor and room.players.filter(on_device(visitor), place__isnull=False))

    def is_host(self, table: Table, visitor: str) -> bool:
        return table.host is not None and table.host.is_on(visitor)

    def start_refusal(self, table: Table, visitor: str) -> Refusal | None:
        """Why this visitor may not start the next game, if they may not."""
        if table.room.kept and table.players_of(visitor):
            return None
        return None if self.is_host(table, visitor) else not_the_host(table)

    def before_move(self, table: Table, move: Move, answer: int | None) -> Refusal | None:
        """Why a person's legal move must wait. Returned, not raised: what it stored is kept."""
        return None

    def prepare_solver(self, game: Game[Any], rules: Rules) -> None:
        """Told that the room will soon ask for hints or bots' moves under these rules."""

    def throws_by_itself(self, table: Table) -> bool:
        """Where all choose at once, whether the throw comes once all who are here have chosen."""
        return True


_choose: Callable[[Room], Policy]


def choose_by(choose: Callable[[Room], Policy]) -> None:
    global _choose  # noqa: PLW0603 - set once, as the process starts
    _choose = choose


def policy_of(room: Room) -> Policy:
    return _choose(room)


def require_entry(table: Table, visitor: str | None) -> None:
    if not policy_of(table.room).admits(table.room, visitor):
        raise not_admitted()


def not_admitted() -> Refusal:
    return Refusal("forbidden", msg("This table belongs to a class. Join with the class code."))


def is_host(table: Table, visitor: str) -> bool:
    return policy_of(table.room).is_host(table, visitor)


def require_host(table: Table, visitor: str) -> None:
    if not is_host(table, visitor):
        raise not_the_host(table)


def not_the_host(table: Table) -> Refusal:
    return Refusal("forbidden", policy_of(table.room).host_only)


def require_open_room(table: Table) -> None:
    """For what players arrange among themselves, which is not theirs to do in every room."""
    if not policy_of(table.room).run_by_players:
        raise Refusal("forbidden", msg("At a class's table the teacher decides who sits where."))
