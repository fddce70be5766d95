"""The rules of Dicehall's games, as pure functions. `__all__` is the public API."""

from games.catalogue import GAMES
from games.dice import commitment, cup, new_seed
from games.engine import Game
from games.moves import IllegalMove, MalformedMove, Move, NotYourTurn
from games.options import BadRules
from games.record import BadRecord, Record, read_record, replay
from games.state import State

__all__ = [
    "GAMES",
    "BadRecord",
    "BadRules",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "NotYourTurn",
    "Record",
    "State",
    "commitment",
    "cup",
    "new_seed",
    "read_record",
    "replay",
]
