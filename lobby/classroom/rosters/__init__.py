"""Class lists as they really come, read down to the names and nothing else."""

from collections.abc import Iterable

from lobby.classroom.rosters import files, tables
from lobby.classroom.rosters.headings import names_a_column
from lobby.classroom.rosters.limits import MAX_BYTES, MAX_NAME_LENGTH, MAX_PUPILS, too_many_pupils
from lobby.classroom.rosters.names import Name, from_cell
from lobby.refusals import Refusal

__all__ = ["MAX_BYTES", "MAX_NAME_LENGTH", "MAX_PUPILS", "Name", "read_roster", "write_roster"]


def read_roster(data: bytes, filename: str = "") -> list[Name]:
    """The pupils in an upload or in pasted text, in its order, or a refusal naming the cause."""
    names = tables.names_in(files.rows_in(data, filename))
    if not names:
        raise Refusal(
            "invalid",
            "No names were found in that list. Put one name on each line, "
            "or put the heading “Name” above the column of names.",
        )
    if len(names) > MAX_PUPILS:
        raise too_many_pupils()
    for name in names:
        if len(name.full) > MAX_NAME_LENGTH:
            raise Refusal(
                "invalid",
                f"“{name.full[:30]}…” is too long to be a name. Put one name on each line.",
            )
    return names


def write_roster(names: Iterable[Name]) -> str:
    """One line for each pupil, for a teacher to correct. It reads back as the same names."""
    return "\n".join(map(_line, names))


def _line(name: Name) -> str:
    if from_cell(name.full) == name and not names_a_column(name.full):
        return name.full
    # Only "Last, First" can show where a first name of several words ends.
    return f"{name.family or '-'}, {name.given}"
