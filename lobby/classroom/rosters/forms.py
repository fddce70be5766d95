"""The preview's form. It carries the file and the choices, so the server stores neither."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from games.messages import Text, english, listed, msg
from lobby.classroom.rosters.columns import PARTS
from lobby.classroom.rosters.encodings import ENCODINGS
from lobby.classroom.rosters.headings import Holds
from lobby.classroom.rosters.names import Order
from lobby.classroom.rosters.reading import Choices
from lobby.classroom.rosters.sheets import MAX_BYTES, MAX_COLUMNS, column_letter
from lobby.refusals import Refusal
from lobby.web.fields import as_number, number, text

# The form must fit under the cap on an upload, with the names beside the file.
MAX_CARRIED = 900_000
_COLUMN_FIELDS = {f"column-{column_letter(column)}": column for column in range(MAX_COLUMNS)}


@dataclass(frozen=True)
class Source:
    data: bytes
    filename: str = ""
    pasted: bool = False

    def carried(self) -> str:
        """For a hidden field, or nothing if it is too big for one."""
        packed = base64.b64encode(zlib.compress(self.data, 1)).decode()
        return packed if len(packed) <= MAX_CARRIED else ""


@dataclass(frozen=True)
class Submission:
    source: Source
    choices: Choices
    # The teacher changed how the file is read, and has not seen the result.
    changed: bool = False
    # Corrections typed into the names before that change, which the new reading replaces.
    set_aside: str = ""


def submission(request: HttpRequest) -> Submission:
    """What to read: an upload, pasted names, or from a preview whichever of them was changed."""
    fields, choices = request.POST, _choices(request.POST)
    names = fields.get("names") or fields.get("file", "")
    source = _upload(request) or _carried(fields)
    if "shown" not in fields:
        return Submission(source or _pasted(names), choices)
    shown = QueryDict(fields.get("shown"))
    before, edited = _choices(shown), digest(names) != shown.get("names")
    changed = choices != before
    if changed and not source:
        raise Refusal("invalid", msg("Choose the file again, to read it in the new way."))
    if not source or (edited and not changed):
        return Submission(_pasted(names), Choices())
    settled = _settled(choices, before, order_was_chosen="ordered" in shown)
    return Submission(source, settled, changed, names if edited else "")


def shown_field(sent: Submission, used: Choices, names: str, seen: list[Text]) -> str:
    """What a preview shows, so that the next request can tell what was changed."""
    columns = {f"column-{column_letter(c)}": part for c, part in (used.columns or {}).items()}
    fields: dict[str, str | int | Sequence[str | int]] = {
        "sheet": used.sheet or "",
        "encoding": used.encoding,
        "heading": used.heading or 0,
        "order": used.order or "",
        "ordered": ["on"] if sent.choices.order else [],
        "keep": sorted(used.keep),
        "names": digest(names),
        "seen": list(map(digest, seen)),
    }
    return urlencode(fields | columns, doseq=True)


def has_unseen(fields: QueryDict, doubts: list[Text]) -> bool:
    """Whether a preview is being saved with a doubt that it did not show."""
    seen = QueryDict(fields.get("shown")).getlist("seen")
    return "shown" in fields and any(digest(doubt) not in seen for doubt in doubts)


def digest(words: Text) -> str:
    # In English, as the teacher may change language between two requests.
    lines = english(words)
    # A browser sends other line ends than it was given.
    return str(zlib.crc32("\n".join(lines.strip().splitlines()).encode(errors="replace")))


def numbers(fields: QueryDict, name: str) -> frozenset[int]:
    values = list(map(as_number, filter(None, fields.getlist(name))))
    if not all(isinstance(value, int) for value in values):
        raise Refusal("invalid", msg("“%(field)s” must be a whole number.", field=name))
    return frozenset(map(int, values))


def _choices(fields: QueryDict) -> Choices:
    order, encoding = text(fields, "order"), text(fields, "encoding")
    if order and order not in list(Order):
        raise Refusal("invalid", msg("order must be given_first or family_first."))
    if encoding and encoding not in ENCODINGS:
        raise Refusal(
            "invalid",
            msg("encoding must be one of %(choices)s.", choices=listed(ENCODINGS, "comma")),
        )
    parts = {column: text(fields, name) for name, column in _COLUMN_FIELDS.items()}
    if not set(parts.values()) <= {"", *PARTS}:
        raise Refusal(
            "invalid",
            msg("A column must be empty or one of %(choices)s.", choices=listed(PARTS, "comma")),
        )
    return Choices(
        sheet=number(fields, "sheet"),
        encoding=encoding,
        heading=number(fields, "heading"),
        columns={column: Holds(part) for column, part in parts.items() if part} or None,
        order=Order(order) if order else None,
        keep=numbers(fields, "keep"),
    )


def _settled(choices: Choices, before: Choices, *, order_was_chosen: bool) -> Choices:
    """Without the choices that were only guesses about what has now changed."""
    order = choices.order if choices.order != before.order else None
    columns = choices.columns if choices.columns != before.columns else None
    if (choices.sheet, choices.encoding) != (before.sheet, before.encoding):
        heading = choices.heading if choices.heading != before.heading else None
        keep = choices.keep if choices.sheet == before.sheet else frozenset()
        return Choices(choices.sheet, choices.encoding, heading, columns, order, keep)
    # A guessed order is only that of most lines, and must not be forced on the rest.
    return choices if order_was_chosen and not columns else replace(choices, order=order)


def _upload(request: HttpRequest) -> Source | None:
    upload = request.FILES.get("file")
    return Source(upload.read(MAX_BYTES + 1), upload.name or "") if upload else None


def _carried(fields: QueryDict) -> Source | None:
    if not (packed := text(fields, "carried")):
        return None
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise Refusal("invalid", msg("That form is damaged. Choose the file again.")) from None
    return Source(data, pasted=bool(text(fields, "pasted")))


def _pasted(names: str) -> Source:
    if not names.strip():
        raise Refusal("invalid", msg("Choose a file or paste some names first."))
    return Source(names.encode(errors="replace"), pasted=True)
