"""The computer's players. They see a state and a table, and never a seed."""

from games.coach.strategy import strategy_of
from games.coach.tables import Table
from games.engine import Game, S
from games.moves import Move

LEVELS = ("easy", "medium", "expert")


def choose(game: Game[S], state: S, level: str, table: Table | None) -> Move:
    """A legal move, without its dice. An expert with no table plays as the medium bot does."""
    strategy = strategy_of(game)
    if level == "expert" and table is not None:
        return strategy.expert(state, table)
    return strategy.easy(state) if level == "easy" else strategy.medium(state)
