"""Downloads that are written as they are sent, so that their size costs no memory."""

import csv
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import datetime
from io import StringIO

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

CHUNK_CHARACTERS = 64 * 1024
# Without it Excel reads the file in a local code page.
BYTE_ORDER_MARK = "\ufeff"
# Where a cell could begin with a formula's sign. Much of Europe splits cells at semicolons.
_BEFORE_A_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


class Download(StreamingHttpResponse):
    """Under ASGI, Django reads a plain iterator to its end before it sends a byte. This does not.

    An async iterator is no way out: Django would gzip each of its chunks as a file of its own.
    """

    def __init__(self, filename: str, content_type: str, pieces: Iterable[str]) -> None:
        super().__init__(_chunks(pieces), content_type=f"{content_type}; charset=utf-8")
        self["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = iter(self)
        read = sync_to_async(lambda: next(chunks, None))
        while (chunk := await read()) is not None:
            yield chunk


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> Download:
    """A spreadsheet. `rows` includes the header, and may query the database as it is read."""
    return Download(filename, "text/csv", _lines(rows))


def cell(value: object) -> object:
    """Numbers stay numbers, times are local, and text can never run as a formula."""
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    if value is None or isinstance(value, int | float):
        return value
    return _BEFORE_A_FORMULA.sub(r"\1'", str(value))


def _lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    for row in rows:
        line = StringIO()
        csv.writer(line).writerow(map(cell, row))
        yield line.getvalue()


def _chunks(pieces: Iterable[str]) -> Iterator[str]:
    chunk = StringIO()
    for piece in pieces:
        chunk.write(piece)
        if chunk.tell() >= CHUNK_CHARACTERS:
            yield chunk.getvalue()
            chunk = StringIO()
    yield chunk.getvalue()
