from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment as env

READERS = {
    "origin": env.origin,
    "redis": env.redis_url,
    "zone": env.time_zone,
    "hosts": env.host_names,
    "networks": lambda name: env.networks(name, ""),
    "switch": lambda name: env.switch(name, "on"),
    "number": lambda name: env.number(name, 5, lowest=1, highest=10),
    "database": lambda name: env.database(name, Path("unused"), pool_size=8),
}


@pytest.mark.parametrize(
    ("reader", "value"),
    [
        ("origin", "dice.example.org"),
        ("origin", "https://"),
        ("origin", "ftp://dice.example.org"),
        ("origin", "https://example.org/dice"),
        ("origin", "https://example.org:99999"),
        ("origin", "https://me:hunter2@example.org"),
        ("redis", "localhost:6379"),
        ("redis", "redis://:hunter2@localhost:port"),
        ("zone", "Mars/Olympus"),
        ("zone", "../etc"),
        ("zone", "Europe"),
        ("hosts", "https://dice.example.org"),
        ("hosts", "*"),
        ("networks", "proxy"),
        ("switch", "maybe"),
        ("number", "0"),
        ("number", "²"),
        ("number", "a year"),
        ("database", "nonsense"),
        ("database", "mysql://me:hunter2@localhost/dicehall"),
        ("database", "postgres://me:hunter2@localhost"),
        ("database", "postgres://me:hunter2@localhost:port/dicehall"),
    ],
)
def test_a_wrong_value_is_refused_by_name_without_repeating_it(monkeypatch, reader, value):
    monkeypatch.setenv("THE_SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^THE_SETTING must be [^\n]+$") as refused:
        READERS[reader]("THE_SETTING")
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Dice.Example.org/ ", "https://dice.example.org"),
        ("https://dice.example.org:443", "https://dice.example.org"),
        ("http://dice.example.org:443", "http://dice.example.org:443"),
        ("http://[fd00::1]:80", "http://[fd00::1]"),
    ],
)
def test_the_public_address_is_written_as_browsers_write_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("THE_SETTING", given)
    assert env.origin("THE_SETTING") == origin


def test_options_in_the_database_address_are_kept_beside_the_pool(monkeypatch):
    monkeypatch.setenv("THE_SETTING", "postgres://me@db/dicehall?sslmode=require")
    options = READERS["database"]("THE_SETTING")["OPTIONS"]
    assert (options["sslmode"], options["pool"]["max_size"]) == ("require", 8)
