"""A room's push: its state, its board and its last move in words."""

import hashlib
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from lobby.models import Player
from lobby.play.board import CROWD, last_move_in_words, render_board, render_own
from lobby.play.state import public_state
from lobby.rooms.table import Table
from lobby.templatetags.tokens import with_tokens

_ON_THE_PAGE = attrgetter("id", "name", "owner", "second_owner", "stand_in", "sitting_out", "token")


def state_message(table: Table, chosen: int = 0) -> dict[str, Any]:
    board, state = board_of(table), public_state(table, chosen)
    step = table.match.last_step if table.match else None
    return {
        "type": "state",
        "state": state,
        "html": with_tokens(board, table.seated) if table.room.kept else board,
        "said": last_move_in_words(step, state["players"]) if step else "",
        "tone": step.account.tone if step else "plain",
        "page": page_stamp(table),
    }


def own_message(
    table: Table, seated: Sequence[Player], choices: Mapping[int, str]
) -> dict[str, Any]:
    """For one visitor alone: their seats' screens, with each one's stored choice or ""."""
    assert table.match is not None
    names = {seat: seated[seat].name for seat in choices if seated[seat].place is not None}
    html = render_own(table.match, names, choices, maths=table.room.maths)
    return {
        "type": "mine",
        "seq": table.room.seq,
        "choices": {seat: action for seat, action in choices.items() if action},
        "html": with_tokens(html, seated) if table.room.kept else html,
    }


def board_of(table: Table) -> SafeString:
    if table.game is None or table.match is None:
        return render_to_string("rooms/arrivals.html", {"table": table})
    seated = table.seated
    return render_board(
        table.match,
        [player.name for player in seated],
        game_id=table.game.public_id,
        bots=[seat for seat, player in enumerate(seated) if player.bot_level or player.stand_in],
        maths=table.room.maths,
    )


def page_stamp(table: Table) -> str:
    """Changes when the page around the board does, so that browsers know to fetch it again."""
    room = table.room
    # In a crowd, one latecomer must not make everyone fetch the page.
    crowd = table.phase != "over" and len(table.players) > CROWD and not room.kept
    people = [] if crowd else table.players
    facts = (
        (table.phase, room.current_game_id, room.host_id, room.paused, room.closed),
        (room.game_name, sorted(room.rules.items())),
        (room.clock, room.over_days, room.hints, room.reactions, room.maths),
        (room.title, room.door_version),
        sorted([(_ON_THE_PAGE(player), player.place is None) for player in people]),
    )
    return hashlib.blake2s(repr(facts).encode(), digest_size=6).hexdigest()
