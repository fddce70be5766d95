"""What is public about a room. Pushes and JSON answers both come from here."""

from typing import Any

from lobby.rooms.ballots import read_choices
from lobby.rooms.table import Table


def public_state(table: Table, chosen: int) -> dict[str, Any]:
    """`chosen` is how many have chosen, where all choose at once."""
    room, game = table.room, table.game
    state = table.match.state if table.match else None
    ticking = room.deadline if room.clock and not table.bot_to_move else None
    seated, phase = table.seated, table.phase
    ids = [player.id for player in seated]
    return {
        "code": room.code,
        "title": room.title or None,
        "phase": phase,
        "game": table.engine.name,
        "rules": table.rules.spelled_out(),
        "players": [player.name for player in seated],
        "next": _next_game(table) if phase == "over" else None,
        "version": room.version,
        "seq": room.seq,
        "game_id": game.public_id if game else None,
        "commitment": game.commitment if game else None,
        "move_count": game.move_count if game else 0,
        "last": game.last_move if game else None,
        "turn": table.turn,
        "scores": list(state.scores) if state else [],
        "winners": list(state.winners) if state else [],
        "clock": room.clock,
        "over_days": room.over_days,
        "deadline": ticking.isoformat(timespec="milliseconds") if ticking else None,
        "paused": room.paused,
        "host": ids.index(room.host_id) if room.host_id in ids else None,
        **(_round(table, chosen) if table.simultaneous else {}),
    }


def state_for(table: Table, visitor: str) -> dict[str, Any]:
    """The state in an HTTP answer, which knows who is asking."""
    seats = table.seats_of(visitor)
    state = public_state(table, read_choices(table).count(table))
    # Someone who left and joined again has two seats, and means the one that is in play.
    left = table.match.state.left if table.match and table.simultaneous else ()
    return state | {"you": min(seats, key=left.__contains__, default=None), "yours": seats}


def _round(table: Table, chosen: int) -> dict[str, Any]:
    state, together = table.match and table.match.state, table.simultaneous
    return {
        "round": state.turn_number + 1 if state else None,
        "standing": list(together.standing(state)) if state and together else [],
        "chosen": chosen,
    }


def _next_game(table: Table) -> dict[str, Any]:
    return {
        "game": table.room.game_name,
        "rules": table.next_rules.spelled_out(),
        "players": [player.name for player in table.next_seats],
    }
