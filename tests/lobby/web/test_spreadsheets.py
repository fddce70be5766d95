import asyncio
import csv
import gzip
import io

import pytest
from django.middleware.gzip import GZipMiddleware

from lobby.web.spreadsheets import cell, csv_response


def test_excel_gets_a_byte_order_mark_quotes_and_plain_numbers():
    response = csv_response("Zoë’s.csv", [("Zoë", 'a "b", c', -5, 0.5, None)])
    assert b"".join(response) == '\ufeffZoë,"a ""b"", c",-5,0.5,\r\n'.encode()
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Zo%C3%AB%E2%80%99s.csv"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", "＝1", "a;=1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_never_becomes_a_formula(text, delimiter):
    written = b"".join(csv_response("a.csv", [("x", text)])).decode("utf-8-sig")
    (row,) = csv.reader(io.StringIO(written), delimiter=delimiter)
    assert not any(part.lstrip().startswith(tuple("=+-@＝")) for part in row)


def test_ordinary_text_is_left_alone():
    assert cell("Anne-Marie; 2 + 2 = 4") == "Anne-Marie; 2 + 2 = 4"


def test_under_asgi_rows_are_sent_as_they_are_made_in_one_gzip_stream(rf):
    made = []

    def rows():
        for number in range(100_000):
            made.append(number)
            yield (number,)

    async def receive(response):
        return [(chunk, len(made)) async for chunk in response]

    request = rf.get("/", headers={"Accept-Encoding": "gzip"})
    chunks = asyncio.run(receive(GZipMiddleware(lambda _: csv_response("a.csv", rows()))(request)))
    assert len({progress for _, progress in chunks}) > 3
    body = b"".join(chunk for chunk, _ in chunks)
    assert body.count(b"\x1f\x8b\x08\x08") == 1
    assert gzip.decompress(body).count(b"\n") == 100_000
