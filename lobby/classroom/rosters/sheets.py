"""The rows of an Excel workbook, at a cost that no file can make large."""

import io
import zipfile
from contextlib import closing

from lobby.classroom.rosters import headings
from lobby.classroom.rosters.limits import Row, filled_rows
from lobby.refusals import Refusal

MAX_UNPACKED_BYTES = 8 * 2**20
MAX_TAGS = 200_000
MAX_PARTS = 500
MAX_SHEETS = 10
LAST_ROW, LAST_COLUMN = 5000, 100
_WORKBOOK = "xl/workbook.xml"
# Slow to parse, and no name depends on it.
_STYLES = "xl/styles.xml"


def rows_in(data: bytes) -> list[Row] | None:
    """The sheet with the class on it, or None if this zip file is no workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _WORKBOOK not in archive.namelist():
                return None
            return _class_sheet(_unpacked(archive))
    except Refusal:
        raise
    except Exception:  # noqa: BLE001 (a damaged workbook can make openpyxl raise anything)
        raise Refusal(
            "invalid", "That Excel file is damaged. Open it and save it again, or paste the names."
        ) from None


def _unpacked(archive: zipfile.ZipFile) -> io.BytesIO:
    """An uncompressed copy of the XML parts. The sizes that a zip file declares may be lies."""
    parts = {name for name in archive.namelist() if name.endswith((".xml", ".rels"))} - {_STYLES}
    if len(parts) > MAX_PARTS:
        raise _too_big()
    copy, room, tags = io.BytesIO(), MAX_UNPACKED_BYTES, 0
    with zipfile.ZipFile(copy, "w") as plain:
        for name in parts:
            # Python unpacks the other methods without a limit, and Excel uses none of them.
            if archive.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
                raise zipfile.BadZipFile
            with archive.open(name) as part:
                content = part.read(room + 1)
            room, tags = room - len(content), tags + content.count(b"<")
            if room < 0 or tags > MAX_TAGS or (name == _WORKBOOK and _lists_too_much(content)):
                raise _too_big()
            plain.writestr(name, content)
    return copy


def _lists_too_much(workbook: bytes) -> bool:
    # openpyxl opens every sheet listed, and one sheet can be listed any number of times.
    return workbook.count(b"sheetId") > MAX_PARTS // 10


def _class_sheet(file: io.BytesIO) -> list[Row]:
    import openpyxl  # slow to import, and seldom needed

    longest: list[Row] = []
    with closing(
        openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    ) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        # The sheet that the teacher last looked at is the likeliest.
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active)[:MAX_SHEETS]:
            values = sheet.iter_rows(max_row=LAST_ROW, max_col=LAST_COLUMN, values_only=True)
            rows = filled_rows(
                ["" if cell is None else str(cell) for cell in row] for row in values
            )
            if headings.find(rows):
                return rows
            longest = max(longest, rows, key=len)
    return longest


def _too_big() -> Refusal:
    return Refusal(
        "invalid",
        "That workbook holds too much to read. Copy the names into a new one, or paste them.",
    )
