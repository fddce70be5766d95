"""Finding the row of headings, and what each column under it holds."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress

from lobby.classroom.rosters import vocabulary as words
from lobby.classroom.rosters.limits import Row

ROWS_SEARCHED = 30
_LONGEST_HEADING = 60


class Holds(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    PARTICLE = auto()
    NAME = auto()
    WHOLE = auto()
    FAMILY_THEN_GIVEN = auto()
    PUPIL = auto()
    STANDING = auto()
    OTHER = auto()


_NO_NAME = {None, Holds.STANDING, Holds.OTHER}
_HEADINGS = {
    heading: holds
    for holds, headings in {
        Holds.GIVEN: words.GIVEN,
        Holds.FAMILY: words.FAMILY,
        Holds.SECOND_FAMILY: words.SECOND_FAMILY,
        Holds.PARTICLE: words.PARTICLE,
        Holds.NAME: words.NAME,
        Holds.WHOLE: words.WHOLE,
        Holds.PUPIL: words.PUPIL,
        Holds.STANDING: words.ROLE | words.STATUS,
        Holds.OTHER: words.OTHER,
    }.items()
    for heading in headings
}
_PAIRS = {
    (Holds.GIVEN, Holds.FAMILY): Holds.WHOLE,
    (Holds.GIVEN, Holds.NAME): Holds.WHOLE,
    (Holds.NAME, Holds.FAMILY): Holds.WHOLE,
    (Holds.FAMILY, Holds.GIVEN): Holds.FAMILY_THEN_GIVEN,
    (Holds.FAMILY, Holds.NAME): Holds.FAMILY_THEN_GIVEN,
    (Holds.NAME, Holds.GIVEN): Holds.FAMILY_THEN_GIVEN,
}


@dataclass(frozen=True)
class Headings:
    row: int
    columns: tuple[Holds | None, ...]

    @property
    def known(self) -> int:
        return sum(holds is not None for holds in self.columns)


def find(rows: list[Row]) -> Headings | None:
    """Of the top rows that head a column of names, the first with the most known headings."""
    found = []
    for number, row in enumerate(rows[:ROWS_SEARCHED]):
        headings = Headings(number, tuple(map(what_is_under, row)))
        known = list(compress(row, headings.columns))
        if any(map(names_a_column, known)) and not _is_label_or_pupil(row, known):
            found.append(headings)
    return max(found, key=lambda headings: headings.known, default=None)


def known_columns(rows: list[Row]) -> int:
    headings = find(rows)
    return headings.known if headings else 0


def names_a_column(cell: str) -> bool:
    return what_is_under(cell) not in _NO_NAME


def what_is_under(cell: str) -> Holds | None:
    if len(cell) > _LONGEST_HEADING:
        return None
    if holds := _look_up(cell):
        return holds
    # A remark may follow, as in "Name (Last, First)" or "Surname (required)".
    heading, bracket, remark = cell.partition("(")
    holds = _look_up(heading) if bracket else None
    return (
        Holds.FAMILY_THEN_GIVEN if holds and _look_up(remark) is Holds.FAMILY_THEN_GIVEN else holds
    )


def _look_up(heading: str) -> Holds | None:
    parts = words.words_of(heading)
    whole = "".join(parts)
    core = [part for part in parts if part not in words.FILLER and part not in words.PUPIL]
    # As in "studentFirstName", which has no spaces to part it by.
    unprefixed = whole.removeprefix("student").removeprefix("pupil").removeprefix("legal")
    for form in (whole, "".join(core), unprefixed if len(parts) == 1 else ""):
        if form in _HEADINGS:
            return _HEADINGS[form]
    for cut in range(1, len(core)):
        first, second = _HEADINGS.get("".join(core[:cut])), _HEADINGS.get("".join(core[cut:]))
        if first and second and (first, second) in _PAIRS:
            return _PAIRS[first, second]
    return None


def _is_label_or_pupil(row: Row, known: list[str]) -> bool:
    """Such as "Name:, Quiz 1", "Student, Test" or a pupil called Nev."""
    if words.ALSO_NAMES.issuperset(map(words.key, known)):
        return True
    if len(known) > 1 or sum(bool(cell.strip()) for cell in row) == 1:
        return False
    return known[0].strip().endswith(":") or words.key("".join(row)) in words.NOT_PUPILS
