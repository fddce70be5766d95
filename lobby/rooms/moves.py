"""The way of a move. Forms, sockets, bots and the clock all end in `carry_out`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from games import IllegalMove, Move, NotYourTurn
from games.engine import LEAVE
from games.messages import msg
from lobby.models.games import By
from lobby.refusals import Refusal
from lobby.rooms import game_store, seating
from lobby.rooms.changes import changing
from lobby.rooms.policy import policy_of, require_open_room
from lobby.rooms.requests import MoveRequest, read_request
from lobby.rooms.table import Table


def make_move(code: str, visitor: str | None, message: Mapping[str, Any]) -> Table:
    """A person's move."""
    with changing(code) as table:
        not_yet = carry_out(table, checked(table, visitor, message))
    if not_yet:
        raise not_yet
    return table


def make_move_for(table: Table, seq: int, move: Move, by: By) -> None:
    """The move of a bot or the clock, worked out for this `seq`. Runs inside `changing`."""
    request = MoveRequest(seq, move)
    _require_legal(table, request)
    carry_out(table, request, by)


def checked(table: Table, visitor: str | None, message: Mapping[str, Any]) -> MoveRequest:
    """A person's request, or a refusal in the order that the protocol promises. Changes nothing."""
    request = read_request(message, seat_of(table, visitor, message))
    if request.move.action == LEAVE:
        require_open_room(table)
    _require_legal(table, request)
    return request


def carry_out(table: Table, request: MoveRequest, by: str = "") -> Refusal | None:
    """Make a legal move inside `changing`, or give the policy's reason why it must wait."""
    move = request.move
    if not by:
        table.note_use()
    mover = table.seated[move.mover]
    if move.action == LEAVE:
        seating.unseat(table, mover)
        return None
    if not by:
        if not_yet := policy_of(table.room).before_move(table, move, request.answer):
            return not_yet
        seating.end_stand_in(mover)
    game_store.play(table, move, by)
    return None


def _require_legal(table: Table, request: MoveRequest) -> None:
    move = request.move
    require_current(table, request.seq, move.action)
    _, match = table.running()
    if table.choosing and move.action != LEAVE:
        raise Refusal("illegal", msg("In this game you only choose: stay, or lock in."))
    with as_refusals():
        match.game.check(match.state, move)


def require_current(table: Table, seq: int, action: str) -> None:
    """Refuse what comes during a pause, or was meant for an earlier position."""
    room = table.room
    if room.paused:
        raise Refusal("paused", msg("The teacher has paused the game."))
    oldest = room.seq
    if action == LEAVE and table.game:
        oldest -= table.game.move_count
    elif table.choosing:
        oldest = room.throw_seq  # someone else's joining or leaving spoils no choice
    if not oldest <= seq <= room.seq:
        raise Refusal("stale", msg("The game has moved on since that click."))


@contextmanager
def as_refusals() -> Iterator[None]:
    try:
        yield
    except NotYourTurn as early:
        raise Refusal("not_your_turn", early.message) from None
    except IllegalMove as illegal:
        raise Refusal("illegal", illegal.message) from None


def seat_of(
    table: Table,
    visitor: str | None,
    message: Mapping[str, Any],
    unlikely: Callable[[int], tuple[bool, bool]] | None = None,
) -> int:
    """The seat that a message speaks for: the one it names, or else the sender's likeliest."""
    seats, named = table.seats_of(visitor), message.get("seat")
    if not seats:
        raise Refusal("forbidden", msg("You have no seat in this game."))
    if type(named) is int and named not in seats:
        raise Refusal("forbidden", msg("That seat is not yours."))
    if table.match is None or len(seats) == 1:
        return seats[0]
    turn, left = table.turn, table.match.state.left
    return min(seats, key=unlikely or (lambda seat: (seat != turn, seat in left)))
