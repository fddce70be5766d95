"""How a room differs when it is a pupil's own game at home."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction

from games import Move
from games.messages import msg
from lobby.classroom.access import posts_of
from lobby.classroom.home import cards
from lobby.classroom.maths.markbook import PupilMarkbook
from lobby.models import HomeDevice, Room
from lobby.play.policy import PlayPolicy
from lobby.refusals import Refusal
from lobby.rooms.markbook import Answer
from lobby.rooms.table import Table


class HomeMarkbook(PupilMarkbook):
    at_home = True

    def lock(self, table: Table) -> None:
        """One child's room, so nobody else waits for it."""
        Room.objects.select_for_update(no_key=True).filter(pk=table.room.pk).first()

    def record(self, table: Table, answers: Sequence[Answer]) -> None:
        super().record(table, answers)
        if table.choosing:
            _note_use(table)


class HomePolicy(PlayPolicy):
    host_only = msg("Only the teacher can do that.")
    private = True
    run_by_players = False
    markbook = HomeMarkbook()

    def admits(self, room: Room, visitor: str | None) -> bool:
        """The devices that hold the pupil's card, and the teacher. No classmate."""
        devices = HomeDevice.objects.filter(visitor=visitor or "", card__pupil=room.pupil_id)
        return devices.exists() or self._teaches(room, visitor)

    def is_host(self, table: Table, visitor: str) -> bool:
        return False

    def start_refusal(self, table: Table, visitor: str) -> Refusal | None:
        if table.players_of(visitor):
            return None
        return Refusal("forbidden", msg("Start a game from your practice page."))

    def before_move(self, table: Table, move: Move, answer: int | None) -> Refusal | None:
        _note_use(table)
        return super().before_move(table, move, answer)

    def _teaches(self, room: Room, visitor: str | None) -> bool:
        return bool(posts_of(visitor, classroom__pupils=room.pupil_id))


def _note_use(table: Table) -> None:
    # After the commit: whoever changes a class locks its pupils before their rooms.
    for player in table.members:
        if player.pupil_id:
            transaction.on_commit(
                partial(cards.note_use, player.pupil_id, player.owner), robust=True
            )
