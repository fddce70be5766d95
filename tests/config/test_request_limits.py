import socket

import httpx
import pytest

from config.server.requests import FORM_BYTES, UPLOAD_BYTES

JSON = {"Accept": "application/json"}
ROSTER = "/c/ABCDEF/roster/"


@pytest.mark.parametrize(("path", "cap"), [("/rooms/", FORM_BYTES), (ROSTER, UPLOAD_BYTES)])
def test_a_body_reaches_django_up_to_its_cap_and_no_further(server, path, cap):
    fits = httpx.post(server.url + path, content=bytes(cap), headers=JSON)
    too_big = httpx.post(server.url + path, content=bytes(cap + 1), headers=JSON)
    assert fits.status_code in (403, 404)
    assert (too_big.status_code, too_big.json()["error"]) == (400, "invalid")


def test_a_teacher_who_uploads_a_huge_file_is_told_the_limit(server):
    answer = httpx.post(server.url + ROSTER, files={"file": bytes(20_000_000)})
    assert answer.status_code == 400
    assert "A class list can be up to 1 MB." in answer.text


def test_a_body_of_unannounced_length_is_capped_too(server):
    chunks = (bytes(10_000) for _ in range(100))
    answer = httpx.post(f"{server.url}/rooms/", content=chunks)
    assert (answer.status_code, "too big" in answer.text) == (400, True)


def test_an_announced_length_is_refused_before_the_body_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as line:
        line.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        assert line.recv(12) == b"HTTP/1.1 400"


def test_a_client_cannot_move_the_site_under_another_path(server):
    answer = httpx.get(f"{server.url}/admin/", headers={"Daphne-Root-Path": "/elsewhere"})
    assert answer.headers["location"] == "/admin/login/?next=/admin/"
