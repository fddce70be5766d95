import time

import pytest

from lobby.refusals import Refusal
from lobby.web import limits
from lobby.web.limits import WINDOW_SECONDS, Limit, check, spend
from lobby.web.visitors import COOKIE, new_token
from tests.support.services import free_port

TRIES = Limit("tries", per_browser=2, per_address=5, message="Too many tries.")


@pytest.fixture(params=["in this process", "in Redis"])
def anywhere(request, settings):
    if request.param == "in Redis":
        redis_server = request.getfixturevalue("redis_server")
        redis_server.flush()
        settings.REDIS_URL = redis_server.url


@pytest.fixture
def visitor(rf):
    return lambda at="203.0.113.9": rf.get(
        "/", REMOTE_ADDR=at, HTTP_COOKIE=f"{COOKIE}={new_token()}"
    )


def allowed(action, request, limit=TRIES):
    try:
        action(limit, request)
    except Refusal as refusal:
        if refusal.error != "rate_limited":
            raise
        return False
    return True


def test_one_browser_cannot_use_up_its_schools_share(anywhere, visitor):
    bored = visitor()
    assert [allowed(spend, bored) for _ in range(10)] == [True] * 2 + [False] * 8
    assert [allowed(spend, visitor()) for _ in range(4)] == [True] * 3 + [False]
    assert allowed(spend, visitor(at="203.0.113.10"))


def test_checking_spends_nothing_and_refuses_once_all_is_spent(anywhere, visitor):
    request = visitor()
    spend(TRIES, request)
    assert all(allowed(check, request) for _ in range(10))
    spend(TRIES, request)
    assert not allowed(check, request)


def test_an_ipv6_network_counts_as_one_address(visitor):
    assert sum(allowed(spend, visitor(at=f"2001:db8::{n}")) for n in range(9)) == 5


def test_the_count_starts_again_after_the_window(visitor, monkeypatch):
    request = visitor()
    assert not all(allowed(spend, request) for _ in range(3))
    later = time.time() + WINDOW_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert allowed(spend, request)


def test_redis_keeps_no_address_and_nothing_past_the_window(settings, redis_server, visitor):
    redis_server.flush()
    settings.REDIS_URL = redis_server.url
    spend(TRIES, visitor())
    client = limits.redis_client(redis_server.url)
    assert len(client.keys()) == 2
    assert all(b"203.0" not in k and 0 < client.ttl(k) <= WINDOW_SECONDS for k in client.keys())  # noqa: SIM118


@pytest.mark.parametrize("setting", ["RATE_LIMITS", "REDIS_URL"])
def test_nobody_is_refused_when_limits_are_off_or_redis_is_down(settings, visitor, setting):
    off = {"RATE_LIMITS": False, "REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    setattr(settings, setting, off[setting])
    request = visitor()
    assert all(allowed(spend, request) and allowed(check, request) for _ in range(6))


def test_a_school_of_a_thousand_behind_one_address_stays_under(visitor):
    uses = {limits.ROOMS: 500, limits.CLASSES: 40, limits.WRONG_CODES: 1000}
    for limit, times in uses.items():
        assert all(allowed(spend, visitor(), limit) for _ in range(times))
