import asyncio
import socket

import pytest
from django.contrib.auth.models import User
from django.http import HttpResponse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lobby.web.security import same_origin_only, security_middleware

PUBLIC = "https://dice.example.org"
answer = security_middleware(lambda request: HttpResponse())


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.168.1.7:8000", 200),
        ("[::1]:8000", 200),
        ("annas-laptop.local", 200),
        ("dice.example.org", 200),
        ("dice.school.example", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("127.0.0.1.other.example", 400),
        ("not a host", 400),
    ],
)
def test_only_addresses_and_our_own_names_are_answered(rf, settings, monkeypatch, host, status):
    monkeypatch.setattr(socket, "gethostname", lambda: "Annas-Laptop")
    settings.PUBLIC_URL, settings.EXTRA_HOSTS = PUBLIC, ["dice.school.example"]
    assert answer(rf.get("/", HTTP_HOST=host)).status_code == status


def test_pages_may_run_and_reach_only_what_is_ours(rf):
    policy = answer(rf.get("/", HTTP_HOST="localhost:8000"))["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert policy.endswith("connect-src 'self' ws://localhost:8000")
    assert "unsafe" not in policy


def test_what_the_proxy_took_in_clear_is_sent_to_https(rf, settings):
    settings.PUBLIC_URL = PUBLIC
    in_clear = {"X-Forwarded-Proto": "http"}
    assert answer(rf.get("/r/A/?b=c", headers=in_clear)).url == f"{PUBLIC}/r/A/?b=c"
    assert answer(rf.get("/healthz", headers=in_clear)).status_code == 200
    assert answer(rf.get("/", HTTP_HOST="localhost")).status_code == 200


@pytest.mark.parametrize(
    ("public", "host", "origin", "outcome"),
    [
        ("", "localhost:8000", "http://localhost:8000", "accept"),
        ("", "localhost:8000", None, "accept"),
        ("", "localhost:8000", "http://localhost:9000", "close"),
        ("", "localhost:8000", "http://other.example", "close"),
        ("", "localhost:8000", "null", "close"),
        ("", "localhost:8000", "", "close"),
        ("", "other.example", "http://other.example", "close"),
        (PUBLIC, "dice.example.org", PUBLIC, "accept"),
        (PUBLIC, "localhost:8000", PUBLIC, "accept"),  # a tunnel that rewrites Host
        (PUBLIC, "dice.example.org", "http://dice.example.org", "close"),
    ],
)
def test_a_socket_from_another_site_is_refused(settings, public, host, origin, outcome):
    settings.PUBLIC_URL = public
    headers = [(b"host", host.encode())]
    if origin is not None:
        headers.append((b"origin", origin.encode()))
    sent = asyncio.Queue()

    async def accept(scope, receive, send):
        await send({"type": "websocket.accept"})

    scope = {"type": "websocket", "path": "/", "headers": headers}
    asyncio.run(same_origin_only(accept)(scope, lambda: asyncio.sleep(0), sent.put))
    assert sent.get_nowait() == {"type": f"websocket.{outcome}"}


def test_a_socket_to_an_unknown_path_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/ws/nowhere/", proxy=None)


@pytest.mark.django_db
def test_failed_logins_lock_one_name_at_one_address(client):
    for name in ("head", "deputy"):
        User.objects.create_superuser(name, password="right")

    def log_in(name, password, at="203.0.113.9"):
        form = {"username": name, "password": password}
        status = client.post("/admin/login/", form, REMOTE_ADDR=at).status_code
        client.cookies.clear()
        return status

    assert [log_in("head", "wrong") for _ in range(5)] == [200] * 4 + [429]
    assert log_in("head", "right") == 429
    assert log_in("deputy", "right") == 302
    assert log_in("head", "right", at="203.0.113.10") == 302
