"""The pages that account for the dice and for the data."""

from typing import Any

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lobby.history import backups, housekeeping
from lobby.history.verifying import moves_digest, verify
from lobby.rooms.finding import find_game
from lobby.sqlite import database_file
from lobby.web.answers import refusable


@require_safe
@refusable
def check(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    context = {
        "game": game,
        "sides": game.engine.sides,
        "seed": (game.public_seed or b"").hex(),
    }
    if not game.running:
        # One reading of the moves, so that the digest is of those that were verified.
        prefetch_related_objects([game], "moves")
        mismatch = verify(game)
        context |= {"mismatch": mismatch, "replayed": "" if mismatch else moves_digest(game)}
    return render(request, "history/check.html", context)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "retention": settings.RETENTION_DAYS,
        "empty_room": housekeeping.EMPTY_ROOM_DAYS,
        "idle_room": housekeeping.IDLE_ROOM_DAYS,
        "knock": min(housekeeping.KNOCK_DAYS, settings.RETENTION_DAYS),
        "presence": housekeeping.PRESENCE_DAYS,
        "staff_sign_in": bool(settings.OIDC_ISSUER),
    }
    return render(request, "history/privacy.html", context | _backups())


def _backups() -> dict[str, Any]:
    if database_file() is None:
        return {}
    stored = backups.stored()
    return {
        "on_sqlite": True,
        "daily_backups": settings.BACKUP_DAYS,
        "oldest_backup": stored[-1].made_at if stored else None,
    }
