"""How a room differs when it is a table of a class."""

from django.db.models import QuerySet

from games.messages import msg, pmsg
from lobby.classroom.access import posts_of
from lobby.classroom.maths.markbook import PupilMarkbook
from lobby.models import Pupil, Room, Round
from lobby.models.prepared import prepared
from lobby.play.policy import PlayPolicy
from lobby.refusals import Refusal
from lobby.rooms.table import Table


class TablePolicy(PlayPolicy):
    host_only = msg("Only the teacher can do that.")
    private = True
    run_by_players = False
    markbook = PupilMarkbook()

    def admits(self, room: Room, visitor: str | None) -> bool:
        """The teacher, and the pupils of the lesson that is going on."""
        if not visitor:
            return False
        pupils = Pupil.objects.filter(owner=visitor, removed=False, classroom__rounds=room.round_id)
        return pupils.exists() or _teaches(room, visitor)

    def is_host(self, table: Table, visitor: str) -> bool:
        return _teaches(table.room, visitor)

    def start_refusal(self, table: Table, visitor: str) -> Refusal | None:
        """A table starts its own next game while its round lasts, unless it is the whole class."""
        seated = table.players_of(visitor) and not table.engine.simultaneous
        belongs = seated or _teaches(table.room, visitor)
        if belongs and _still_running(table.room.round_id or 0):
            return None
        return Refusal("forbidden", pmsg("class round", "The teacher starts the next round."))

    def throws_by_itself(self, table: Table) -> bool:
        return bool(_with_auto_throw(table.room.round_id or 0))


def _teaches(room: Room, visitor: str) -> bool:
    return bool(posts_of(visitor, classroom__rounds=room.round_id))


@prepared
def _still_running(round_id: int) -> QuerySet[Round, tuple[int]]:
    return Round.objects.filter(pk=round_id, ended_at=None).values_list("pk")


@prepared
def _with_auto_throw(round_id: int) -> QuerySet[Round, tuple[int]]:
    asked = Round.objects.filter(pk=round_id, on_paper=False, classroom__auto_throw=True)
    return asked.values_list("pk")
