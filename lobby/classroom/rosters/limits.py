"""How much of a class list is read."""

from collections.abc import Iterable, Sequence

from lobby.refusals import Refusal

MAX_BYTES = 2**20
MAX_PUPILS = 200
MAX_NAME_LENGTH = 100
# Room for titles, staff and totals around a full class.
MAX_ROWS = 1000
MAX_COLUMNS = 256
MAX_CELL_LENGTH = 200

Row = list[str]


def too_many_pupils() -> Refusal:
    return Refusal(
        "invalid", f"That list has more than {MAX_PUPILS} pupils. Split it into smaller classes."
    )


def filled_rows(rows: Iterable[Sequence[str]]) -> list[Row]:
    """The rows that hold anything, cut down to size."""
    filled: list[Row] = []
    for row in rows:
        if "".join(row).strip():
            filled.append([cell[:MAX_CELL_LENGTH] for cell in row[:MAX_COLUMNS]])
        if len(filled) > MAX_ROWS:
            raise too_many_pupils()
    return filled
