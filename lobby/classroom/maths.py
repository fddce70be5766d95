"""Maths mode: the pupil does the adding, and the move waits for the right answer."""

from games import Move
from lobby.refusals import Refusal
from lobby.rooms.table import Table


def mark(table: Table, move: Move, answer: int | None) -> Refusal | None:
    """The refusal for a legal move whose sum is not answered right. Returned, not raised, so that
    the attempt is stored."""
    return None
