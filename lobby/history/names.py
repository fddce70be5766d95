from django.http import HttpRequest

from lobby.models import Game


def names_for(game: Game, request: HttpRequest) -> list[str]:
    return [seat.player.name for seat in game.seats.select_related("player")]
