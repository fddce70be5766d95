"""One game as a file."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from lobby.history.finding import find_game
from lobby.history.names import names_for
from lobby.rooms.records import record_json
from lobby.web.answers import refusable


@require_safe
@refusable
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    return JsonResponse(record_json(game, names_for(game, request)))
