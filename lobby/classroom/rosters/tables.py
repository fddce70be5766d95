"""From rows of cells to names: by the headings if there are any, else by the look of the cells."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest

from lobby.classroom.rosters import headings
from lobby.classroom.rosters import vocabulary as words
from lobby.classroom.rosters.headings import Headings, Holds
from lobby.classroom.rosters.limits import Row
from lobby.classroom.rosters.names import Name, from_cell, from_halves, tidy
from lobby.refusals import Refusal

_COLUMNS_WITHOUT_HEADINGS = 12
_WHOLE_NAMES = (Holds.WHOLE, Holds.FAMILY_THEN_GIVEN, Holds.NAME, Holds.PUPIL)
_FAMILY_PARTS = (Holds.PARTICLE, Holds.FAMILY, Holds.SECOND_FAMILY)


def names_in(rows: list[Row]) -> list[Name]:
    found = headings.find(rows)
    names = _by_headings(rows, found) if found else _by_looks(rows)
    return [name for name in names if name]


def _by_headings(rows: list[Row], found: Headings) -> Iterable[Name | None]:
    width, heading_key = len(found.columns), words.key("".join(rows[found.row]))
    for row in rows[found.row + 1 :]:
        fitted = _rejoined(row, even_unspaced=width == 1) if len(row) > width else row
        cells = list(zip(found.columns, fitted + [""] * width, strict=False))
        standing = {words.key(cell) for holds, cell in cells if holds is Holds.STANDING}
        if words.key("".join(row)) != heading_key and not standing & words.NOT_IN_CLASS:
            # The first column of each kind counts: a later "First name" is a parent's.
            yield _name(dict(reversed(cells)))


def _name(cells: dict[Holds | None, str]) -> Name | None:
    whole = next((holds for holds in _WHOLE_NAMES if holds in cells), None)
    rest = cells[whole] if whole else ""
    given = cells.get(Holds.GIVEN, "")
    family = " ".join(cells.get(holds, "") for holds in _FAMILY_PARTS).strip()
    if Holds.GIVEN in cells and Holds.FAMILY in cells:
        return from_halves(given, family) if tidy(given + family) else from_cell(rest)
    if given.strip():
        return from_halves(given, _without(given, rest))
    if family:
        return from_halves(_without(family, rest), family)
    name = from_cell(rest, family_first=whole is Holds.FAMILY_THEN_GIVEN)
    # A title such as "Students" may have been taken for the heading below it.
    return None if headings.what_is_under(rest) in (Holds.NAME, Holds.WHOLE) else name


def _without(half: str, name: str) -> str:
    """The other half, whether the "Name" column holds just that or the whole name."""
    parts, known = tidy(name).replace(",", " ").split(), tidy(half).split()
    return " ".join(part for part in parts if part not in known) or name


def _by_looks(rows: list[Row]) -> Iterable[Name | None]:
    if len(rows) == 1 and _is_a_line_of_names(rows[0]):
        return map(from_cell, rows[0])
    if rows and sum(headings.what_is_under(cell) is Holds.OTHER for cell in rows[0]) > 1:
        raise _which_column()
    rows = [row[:_COLUMNS_WITHOUT_HEADINGS] for row in rows]
    mostly_single = 2 * sum(sum(map(_is_wordy, row)) > 1 for row in rows) < len(rows)
    rows = [_rejoined(row, even_unspaced=mostly_single and len(row) == 2) for row in rows]
    columns = _name_columns(rows)
    if len(columns) == 2:
        given, family = sorted(columns, key=lambda column: _mostly(map(str.isupper, column)))
        return map(from_halves, given, family)
    # Cells of a plain list stray sideways when only some lines are numbered or indented.
    main = columns[0] if columns else [""] * len(rows)
    return (
        from_cell(cell if tidy(cell) else _only_text(row))
        for cell, row in zip(main, rows, strict=True)
    )


def _name_columns(rows: list[Row]) -> list[tuple[str, ...]]:
    """One column of whole names, or two of halves. More would be a guess."""
    wordy = [column for column in zip_longest(*rows, fillvalue="") if _holds_names(column)]
    columns = [column for column in wordy if not _mostly(map(_has_digits, column))] or wordy
    whole = [_mostly(" " in tidy(cell) for cell in column) for column in columns]
    if whole and whole[0]:
        if len(columns) > 1 and whole[1] and _mostly(map(str.istitle, columns[1])):
            raise _which_column()
        return columns[:1]
    if len(columns) > 2:
        raise _which_column()
    return columns


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, tidy(cell)))


def _only_text(row: Row) -> str:
    texts = [cell for cell in row if tidy(cell)]
    return texts[0] if len(texts) == 1 else ""


def _is_a_line_of_names(row: Row) -> bool:
    names = [cell for cell in row if tidy(cell)]
    return len(_rejoined(names)) > 2 or (len(names) == 2 and all("," in name for name in names))


def _rejoined(row: Row, *, even_unspaced: bool = False) -> Row:
    """A row in which an unquoted "Last, First" or "Last, Jr., First" is one cell again."""
    joints = [
        place
        for place, (left, right) in enumerate(pairwise(row))
        if (even_unspaced or right.startswith(" "))
        and (tidy(left) or left == "-")
        and tidy(right)
        and (len(row) == 2 or _is_wordy(right))
        and not (len(row) == 2 and tidy(right)[0].isdigit())
    ]
    if len(joints) == 1 or (len(joints) == 2 and words.key(row[joints[1]]) in words.SUFFIXES):
        start, end = joints[0], joints[-1] + 2
        return [*row[:start], ",".join(row[start:end]), *row[end:]]
    return row


def _holds_names(column: tuple[str, ...]) -> bool:
    filled = [cell for cell in column if cell.strip()]
    varied = len(filled) < 3 or len(set(filled)) > 1
    return varied and _mostly(map(_is_wordy, column))


def _is_wordy(cell: str) -> bool:
    """Whether a cell looks like a name, not an ID, a mark or a tick."""
    text = tidy(cell)
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    return letters > min(digits, 2) and words.key(text) not in words.NOT_NAMES


def _mostly(tests: Iterable[bool]) -> bool:
    results = list(tests)
    return 2 * sum(results) > len(results)


def _which_column() -> Refusal:
    return Refusal(
        "invalid",
        "It is not clear which columns hold the names. Put the headings “First name” and "
        "“Last name”, or just “Name”, above them.",
    )
