import logging
import secrets

import pytest
from django.urls import resolve

from config.logs import DiscreetFormatter, NoEchoes
from lobby.web.visitors import new_token


def logged(message, **extra):
    return DiscreetFormatter().format(logging.makeLogRecord({"msg": message, **extra}))


@pytest.mark.parametrize(
    ("line", "private"),
    [
        ("No seat for /link/{}/", new_token()),
        ("Game(seed='{}')", secrets.token_hex(32)),
        ("Cannot reach redis://:{}@localhost", "hunter2"),
        ("duplicate key\nDETAIL:  Key (name_key)=({}) already exists.", "zoë"),
    ],
    ids=["token", "seed", "password", "row"],
)
def test_secrets_and_quoted_rows_are_hidden(line, private):
    text = logged(line.format(private))
    assert private not in text
    assert line[:10] in text


def test_a_failed_request_is_logged_by_its_pattern_and_not_its_path(rf):
    request = rf.get("/admin/auth/user/private/change/")
    request.resolver_match = resolve(request.path)
    text = logged(f"Internal Server Error: {request.path}", request=request, status_code=500)
    assert text.endswith("Status 500 at /admin/auth/user/<path:object_id>/change/")


def test_a_warning_is_written_once_a_minute_and_an_error_every_time():
    once = NoEchoes()

    def written(words, second, level=logging.WARNING):
        return once.filter(
            logging.makeLogRecord({"msg": words, "created": second, "levelno": level})
        )

    assert [written("down", second) for second in (0, 1, 59, 60)] == [True, False, False, True]
    assert written("full", 61)
    assert [written("bug", 62, logging.ERROR) for _ in range(2)] == [True, True]
