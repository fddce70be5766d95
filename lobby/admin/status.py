"""The status page: how the site is doing, and what its admin should see to."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.views.decorators.http import require_safe

from lobby import sqlite, version
from lobby.admin.base import local
from lobby.history import backups
from lobby.models import Presence, Uptime
from lobby.rooms import move_times
from lobby.web import uptime
from lobby.web.health import database_works, redis_answers

PERMISSION = "lobby.change_room"
LITTLE_DISK = 1024**3
OLD_BACKUP = timedelta(days=2)
OLD_HOUSEKEEPING = timedelta(hours=1)
RECENT_JUMP = timedelta(days=7)


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm(PERMISSION):
        raise PermissionDenied
    clock = Uptime.objects.first() or Uptime()
    stored, size = backups.stored(), _database_size()
    free = shutil.disk_usage(settings.DATA_DIR).free
    redis = redis_answers() if settings.REDIS_URL else None
    here = Presence.objects.filter(until__gt=timezone.now())
    context = {
        "title": "Status",
        "warnings": [
            *_service_warnings(redis, clock),
            *_storage_warnings(stored, size, free),
            *_clock_warnings(clock),
        ],
        "version": version(),
        "database": connection.display_name,
        "size": size,
        "free": free,
        "redis": redis,
        "backups": stored,
        "housekept_at": clock.housekept_at,
        "devices": here.values("visitor").distinct().count(),
        "rooms": here.values("room").distinct().count(),
        "move_times": move_times.recent(),
        "in_force": _settings_in_force(),
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)


def _service_warnings(redis: bool | None, clock: Uptime) -> Iterator[str]:
    if not database_works():
        yield "The database is damaged or takes no writes. The log says which."
    if redis is False:
        yield "Redis does not answer, so moves reach other processes’ players late."
    if not settings.PUBLIC_URL.startswith("https:"):
        yield (
            "This site has no https address, so others on the network can read names and "
            "passwords. That is fine for one laptop in one room. For a school, set "
            "DICEHALL_PUBLIC_URL."
        )
    if not settings.RATE_LIMITS:
        yield "Rate limits are off, so anyone can guess at codes without end."
    if clock.housekept_at and timezone.now() - clock.housekept_at > OLD_HOUSEKEEPING:
        yield (
            f"Housekeeping has not finished since {local(clock.housekept_at)}. Unless the site "
            "has only just started, old names are not being erased: see the log."
        )


def _storage_warnings(stored: list[backups.Backup], size: int, free: int) -> Iterator[str]:
    on_sqlite = connection.vendor == "sqlite"
    if not on_sqlite:
        yield "Dicehall makes no backup of PostgreSQL, and cannot see yours. Run pg_dump daily."
    elif backups.last_failure:
        yield f"The last daily backup failed: {backups.last_failure}."
    elif not settings.BACKUP_DAYS:
        yield "Daily backups are off, since DICEHALL_BACKUP_DAYS is 0."
    elif not stored:
        yield "There is no backup yet. The first is made within a minute of starting."
    elif timezone.now() - stored[0].made_at > OLD_BACKUP:
        yield f"There has been no backup since {local(stored[0].made_at)}."
    if free < max(LITTLE_DISK, 3 * size if on_sqlite else 0):
        yield f"The data folder’s disk has only {filesizeformat(free)} free."


def _clock_warnings(clock: Uptime) -> Iterator[str]:
    if clock.jumped_at and clock.jumped_by and abs(timezone.now() - clock.jumped_at) < RECENT_JUMP:
        span = timedelta(seconds=round(abs(clock.jumped_by).total_seconds()))
        if clock.jumped_by < timedelta():
            yield f"At {local(clock.jumped_at)} the clock had jumped back by {span}."
        else:
            yield (
                f"At {local(clock.jumped_at)} the clock had jumped on by {span}, "
                "or the computer had slept that long."
            )
    if (gap := uptime.in_grace()) and gap.gap_began and gap.gap_ended:
        yield (
            f"The site did not run from {local(gap.gap_began)} to {local(gap.gap_ended)}. In case "
            f"the date is wrong, deletion waits until {local(gap.gap_ended + uptime.GRACE)}."
        )


def _database_size() -> int:
    if path := sqlite.database_file():
        return sum(file.stat().st_size for file in (path, Path(f"{path}-wal")) if file.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _settings_in_force() -> dict[str, object]:
    """Each is listed by hand, so that a new secret is never shown by accident."""
    database = connection.settings_dict
    pool = database["OPTIONS"].get("pool")
    redis = urlsplit(settings.REDIS_URL)
    return {
        "DICEHALL_SITE_NAME": settings.SITE_NAME,
        "DICEHALL_CONTACT": settings.CONTACT,
        "DICEHALL_DATA": settings.DATA_DIR,
        "DATABASE_URL": pool and f"{database['NAME']} on {database['HOST'] or 'this computer'}",
        "DICEHALL_DATABASE_CONNECTIONS": pool and pool["max_size"],
        "REDIS_URL": redis.hostname or redis.path,
        "DICEHALL_PUBLIC_URL": settings.PUBLIC_URL,
        "DICEHALL_EXTRA_HOSTS": ", ".join(settings.EXTRA_HOSTS),
        "DICEHALL_TRUSTED_PROXIES": ", ".join(map(str, settings.TRUSTED_PROXIES)),
        "DICEHALL_LANGUAGE": settings.SITE_LANGUAGE,
        "DICEHALL_TIME_ZONE": settings.TIME_ZONE,
        "DICEHALL_RETENTION_DAYS": settings.RETENTION_DAYS,
        "DICEHALL_BACKUP_DAYS": str(settings.BACKUP_DAYS),
        "DICEHALL_PUBLIC_ROOMS": "on" if settings.PUBLIC_ROOMS else "off",
        "DICEHALL_RATE_LIMITS": "on" if settings.RATE_LIMITS else "off",
        "DICEHALL_CLASS_PASSPHRASE": settings.CLASS_PASSPHRASE and "set, and secret",
        "DICEHALL_OIDC_ISSUER": settings.OIDC_ISSUER,
        "DICEHALL_OIDC_CLIENT_ID": settings.OIDC_CLIENT_ID,
        "DICEHALL_OIDC_CLIENT_SECRET": settings.OIDC_CLIENT_SECRET and "set, and secret",
        "DICEHALL_OIDC_STAFF": ", ".join(settings.OIDC_STAFF),
    }
