"""Reading settings from environment variables. A wrong value is refused in one clear line."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")
HOST_NAME = re.compile(r"[a-z0-9.-]+|\[[0-9a-f:.]+\]")
# The client secret is sent there, so plain HTTP will do only on this computer.
ISSUER = re.compile(r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1))(:[0-9]+)?(/[^\s?#]*)?")
ANY_MICROSOFT_TENANT = re.compile(
    r"microsoftonline\.\w+/(common|organizations|consumers)\b", re.IGNORECASE
)
STAFF_ADDRESS = re.compile(r"group:.+|[^\s@*;]*@[^\s@*;]+")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def _wrong(name: str, wanted: str) -> ImproperlyConfigured:
    # The value is not repeated, because an address may hold a password.
    return ImproperlyConfigured(f"{name} must be {wanted}.")


def _need_driver(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f"{name} is set, but the {module} package is not installed. "
            f"Run scripts/serve once with {name} set, which installs it."
        )


def _items(name: str, default: str = "") -> list[str]:
    return text(name, default).lower().replace(",", " ").split()


def phrases(name: str) -> list[str]:
    """Items with commas between, which keep their capitals and spaces."""
    return [item.strip() for item in text(name).split(",") if item.strip()]


def switch(name: str, default: str) -> bool:
    value = text(name, default).lower()
    if value not in ("on", "off"):
        raise _wrong(name, "on or off")
    return value == "on"


def one_of(name: str, choices: list[str]) -> str:
    """The first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise _wrong(name, f"one of {', '.join(choices)}")
    return value


def languages_in(folders: list[Path]) -> list[str]:
    """English, and the code of each language that has a catalogue."""
    found = (path for folder in folders for path in folder.glob("*/LC_MESSAGES/django.po"))
    codes = {path.parents[1].name.lower().replace("_", "-") for path in found}
    return ["en", *sorted(filter(LANGUAGE_CODE.fullmatch, codes - {"en"}))]


def number(name: str, default: int, lowest: int, highest: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or not lowest <= int(value) <= highest:
        raise _wrong(name, f"a whole number from {lowest} to {highest}")
    return int(value)


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise _wrong(name, "a time zone such as Europe/London") from None
    return value


def host_names(name: str) -> list[str]:
    names = _items(name)
    if not all(map(HOST_NAME.fullmatch, names)):
        raise _wrong(name, "host names with commas between, such as dice.school.example")
    return names


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in _items(name, default)]
    except ValueError:
        raise _wrong(name, "addresses or networks with commas between: 10.0.0.0/8,::1") from None


def origin(name: str) -> str:
    """A site's address as browsers write it in `Origin`, or "" if none is given."""
    value = text(name).lower().rstrip("/")
    if not value:
        return ""
    wrong = _wrong(name, "an address with no path, such as https://dice.example.org")
    if not re.fullmatch(rf"https?://({HOST_NAME.pattern})(:[0-9]+)?", value):
        raise wrong
    try:
        parts = urlsplit(value)
        is_default_port = parts.port == DEFAULT_PORTS[parts.scheme]
    except ValueError:
        raise wrong from None
    return value.rpartition(":")[0] if is_default_port else value


def issuer(name: str) -> str:
    """An OpenID provider, or "" if none is given. The other sign-in settings must come with it."""
    prefix, value = name.removesuffix("ISSUER"), text(name)
    names = [name, *(prefix + part for part in ("CLIENT_ID", "CLIENT_SECRET", "STAFF"))]
    missing = [each for each in names if not phrases(each)]
    if missing == names:
        return ""
    if missing:
        raise ImproperlyConfigured(f"Staff sign-in also needs {' and '.join(missing)}.")
    if not ISSUER.fullmatch(value) or "/.well-known/" in value:
        raise _wrong(name, "the provider's https address, such as https://accounts.google.com")
    if ANY_MICROSOFT_TENANT.search(value):
        raise _wrong(name, "your own tenant's: https://login.microsoftonline.com/TENANT_ID/v2.0")
    if any("@" in entry and not STAFF_ADDRESS.fullmatch(entry) for entry in phrases(names[3])):
        raise _wrong(names[3], "addresses, @domains and groups, with commas between")
    if not all(map(find_spec, ("authlib", "joserfc", "requests"))):
        raise ImproperlyConfigured(
            f"{name} is set, but the oidc extra (Authlib) is not installed. "
            f"Run pip install '.[oidc]' in a checkout, or scripts/serve with {name} set."
        )
    # It is part of who each person is, so a slash added later must not make them all new.
    return value.rstrip("/")


def redis_url(name: str) -> str:
    value = text(name)
    if value:
        _need_driver(name, "redis")
        from redis.connection import parse_url

        try:
            parse_url(value)
        except ValueError:
            raise _wrong(name, "an address such as redis://localhost:6379/0") from None
    return value


def database(name: str, sqlite_file: Path, pool_size: int) -> dict[str, Any]:
    """PostgreSQL if the variable is set, and otherwise SQLite."""
    value = text(name)
    if not value:
        return {
            "ENGINE": "config.sqlite",
            "NAME": sqlite_file,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
                ),
            },
        }
    wrong = _wrong(name, "an address such as postgres://user:password@localhost/dicehall")
    try:
        given = dj_database_url.parse(value, conn_max_age=0)
    except ValueError:
        raise wrong from None
    if given["ENGINE"] != "django.db.backends.postgresql" or not given["NAME"]:
        raise wrong
    _need_driver(name, "psycopg")
    # A long timeout, so that a rush of pages queues and is not refused. A short reconnect_timeout,
    # or the pool would wait ever longer between tries in an outage.
    pool = {"min_size": 2, "max_size": pool_size, "timeout": 20, "reconnect_timeout": 2}
    # A server that vanishes without a word would otherwise hold a thread for many minutes.
    waits = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
    options = {**waits, **given.get("OPTIONS", {}), "pool": pool}
    return {**given, "ENGINE": "config.postgresql", "OPTIONS": options}
