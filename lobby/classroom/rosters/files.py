"""From the bytes of a file to rows of cells. What a file is goes by its content, not its name."""

import csv
import io
import re
from pathlib import PurePath

from lobby.classroom.rosters import encodings, headings, sheets
from lobby.classroom.rosters.limits import MAX_BYTES, Row, filled_rows
from lobby.refusals import Refusal

_INSTEAD = "Save the list as CSV or XLSX, or copy the names and paste them here."
_SIGNATURES = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "a picture",
    rb"\0\0\0.ftyp": "a picture or a video",
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one locked with a password",
    rb"\{\\rtf": "a rich text (.rtf) file",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)": "a web page or XML file",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*"': "a JSON file",
}
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1b]")
_LINE_ENDS = re.compile("[\r\n\v\f\x85\u2028\u2029]+")
_SEPARATOR_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def rows_in(data: bytes, filename: str) -> list[Row]:
    if len(data) > MAX_BYTES:
        raise Refusal("invalid", "That file is larger than 1 MB. Keep only the names in it.")
    if data.startswith(b"PK\x03\x04"):
        if (rows := sheets.rows_in(data)) is None:
            raise _unreadable(f"not an Excel workbook{_ending(filename)}")
        return rows
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data[:1024], re.DOTALL):
            raise _unreadable(kind)
    text = encodings.decode(data)
    # A stray control character is cleaned out of its name; many mean that this is not text.
    if len(_CONTROL.findall(text)) > 2 + len(text) // 50:
        raise _unreadable(f"not text or a spreadsheet{_ending(filename)}")
    if not text.strip():
        raise Refusal("invalid", "That list is empty. Put one name on each line.")
    return _split(_LINE_ENDS.sub("\n", text))


def _unreadable(kind: str) -> Refusal:
    return Refusal("invalid", f"That file is {kind}, so it cannot be read. {_INSTEAD}")


def _ending(filename: str) -> str:
    suffix = PurePath(filename).suffix
    return f" (its name ends in {suffix})" if re.fullmatch(r"\.\w{1,10}", suffix) else ""


def _split(text: str) -> list[Row]:
    if (hint := _SEPARATOR_HINT.match(text)) and hint[1] != '"':
        return _cells(text[hint.end() :], hint[1])
    by_tab, by_semicolon, by_comma = splits = [_cells(text, separator) for separator in "\t;,"]
    best = max(splits, key=headings.known_columns)
    if headings.known_columns(best) > 1:
        return best
    # Commas come last, because they also stand inside "Last, First".
    for rows in (by_tab, by_semicolon):
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            return rows
    return by_comma


def _cells(text: str, separator: str) -> list[Row]:
    # A quotation mark that is never closed must not swallow the lines after it.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, strict=True)
        try:
            return filled_rows(reader)
        except csv.Error:
            continue
    raise Refusal("invalid", "That list has a line far too long to be a name.")
