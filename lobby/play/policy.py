"""What every kind of room needs from the layers above `rooms`: sums and the solvers."""

from typing import Any

from games import Game, Move
from games.options import Rules
from lobby.coach import solver_cache
from lobby.play.maths import marking
from lobby.refusals import Refusal
from lobby.rooms.policy import Policy
from lobby.rooms.table import Table


class PlayPolicy(Policy):
    """A room among friends as it is played, and the base of the other kinds."""

    def before_move(self, table: Table, move: Move, answer: int | None) -> Refusal | None:
        return marking.mark(table, move, answer, self.markbook) if table.room.maths else None

    def prepare_solver(self, game: Game[Any], rules: Rules) -> None:
        solver_cache.prepare(game, rules)
