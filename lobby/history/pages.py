"""The dice check, the privacy page, and what is stored about one person."""

from typing import Any

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lobby.classroom.pupils.actions import named_pupil
from lobby.classroom.views.answering import for_teacher
from lobby.history import backups, housekeeping, personal_data
from lobby.history.verifying import moves_digest, verify
from lobby.models import Classroom, Player, Pupil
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


@require_safe
@for_teacher
def pupils_data(request: HttpRequest, classroom: Classroom, pupil_id: str) -> HttpResponse:
    pupil = named_pupil(classroom, {"pupil": pupil_id})
    return stored_about(request, pupil, back=f"{classroom.get_absolute_url()}pupils/{pupil.pk}/")


def stored_about(request: HttpRequest, person: Pupil | Player, back: str) -> HttpResponse:
    """The page, or with `?file` the file. The caller has checked who is asking."""
    if "file" in request.GET:
        layout = {"ensure_ascii": False, "indent": 1}
        headers = {"Content-Disposition": 'attachment; filename="stored-data.json"'}
        return JsonResponse(
            personal_data.as_json(person), json_dumps_params=layout, headers=headers
        )
    name = person.known_as if isinstance(person, Pupil) else person.name
    context = {"name": name, "sections": personal_data.sections_of(person), "back": back}
    return render(request, "history/personal_data.html", context)


def _backups() -> dict[str, Any]:
    if database_file() is None:
        return {}
    stored = backups.stored()
    return {
        "on_sqlite": True,
        "daily_backups": settings.BACKUP_DAYS,
        "oldest_backup": stored[-1].made_at if stored else None,
    }
