"""Yardkle's big moments, and how a game was won."""

from collections.abc import Iterator

from games.messages import Text, msg, nmsg
from games.moments import Moment, last_round
from games.moves import Move
from games.yardkle.rules import Yardkle


def moments(before: Yardkle, move: Move, after: Yardkle) -> Iterator[Moment]:
    seat = before.mover
    if before.contenders:
        return
    if before.last_turns is None and after.last_turns is not None:
        yield last_round(msg("One more turn each to beat %(name)s."), seat)
    elif move.dice and not after.live:
        yield _yardkle(before, move, after)
    elif move.dice and after.worth(after.dice):
        yield Moment(
            "all-six", "luck", msg("All six score!"), msg("%(name)s may roll all six again."), seat
        )


def _yardkle(before: Yardkle, move: Move, after: Yardkle) -> Moment:
    seat = before.mover
    penalty = before.scores[seat] - after.scores[seat]
    lost = before.hand + before.worth(before.faces(move.keep)) + penalty
    words = (
        msg("That is three in a row for %(name)s.")
        if penalty
        else msg("Nothing scores for %(name)s.")
    )
    return Moment("yardkle", "loss", "Yardkle!", words, seat, lost=lost)


def how_won(state: Yardkle, best_turn: int) -> Text:
    return nmsg(
        "Won by %(count)s point, with a best turn of %(best)s.",
        "Won by %(count)s points, with a best turn of %(best)s.",
        state.lead,
        best=best_turn,
    )
