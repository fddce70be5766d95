"""From the ID in an address to its game."""

import re

from lobby.models import Game
from lobby.refusals import Refusal

PUBLIC_ID = re.compile(r"[0-9a-f]{24}")


def find_game(public_id: str) -> Game:
    games = Game.objects.select_related("room")
    game = games.filter(public_id=public_id).first() if PUBLIC_ID.fullmatch(public_id) else None
    if game is None:
        raise Refusal("not_found", "There is no game at this address. Check the link.")
    return game
