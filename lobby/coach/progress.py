"""One visitor's bests, and whether they choose better than they did.

It is all read from the seats that the visitor holds, so it goes wherever they go: to a new
phone, or away with erasure.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean, variance
from typing import Any, Literal, NamedTuple

from games import GAMES, Game
from lobby.coach.quality import JUDGING
from lobby.models import Seat
from lobby.models.games import Outcome
from lobby.models.rooms import on_device

# The first and the latest games are compared, at most this many of each.
COMPARED = 10
FEWEST_COMPARED, FEWEST_DECISIONS = 5, 30
# A change counts from this many standard errors: Student's t at 95%, for five games a side.
CLEAR = 2.3


class Played(NamedTuple):
    game_id: int
    public_id: str
    decisions: int
    best: int
    judged: bool

    @property
    def percent(self) -> int:
        return round(100 * self.best / self.decisions)


class Trend(NamedTuple):
    change: Literal["better", "worse", "unclear"]
    # On each side.
    games: int
    first_percent: int
    latest_percent: int


@dataclass(frozen=True)
class Progress:
    game: Game[Any]
    games: int
    wins: int
    best_score: int
    best_turn: int | None
    # The latest games that held a choice, oldest first.
    latest: list[Played]
    trend: Trend | None
    unjudged: list[int]


class _Result(NamedTuple):
    game_name: str
    played: Played
    score: int
    best_turn: int | None
    won: bool


def progress_of(visitor: str) -> list[Progress]:
    """For each game that the visitor has finished, the most played first."""
    results = _own_results(visitor)
    by_game = ((GAMES[name], [r for r in results if r.game_name == name]) for name in sorted(GAMES))
    found = [_progress(game, own) for game, own in by_game if own]
    return sorted(found, key=lambda each: -each.games)


def _progress(game: Game[Any], results: Sequence[_Result]) -> Progress:
    played = [one.played for one in results if one.played.decisions or not one.played.judged]
    ends = played[:COMPARED] + played[COMPARED:][-COMPARED:]
    unjudged = [each.game_id for each in ends if not each.judged]
    return Progress(
        game,
        len(results),
        sum(one.won for one in results),
        max(one.score for one in results),
        max((one.best_turn for one in results if one.best_turn is not None), default=None),
        [each for each in ends[-COMPARED:] if each.judged],
        None if unjudged else trend(ends),
        unjudged,
    )


def trend(played: Sequence[Played]) -> Trend | None:
    """The first games against the latest, or None while there are too few to tell."""
    count = min(len(played) // 2, COMPARED)
    first, latest = played[:count], played[-count:]
    fewest = min(sum(each.decisions for each in side) for side in (first, latest))
    if count < FEWEST_COMPARED or fewest < FEWEST_DECISIONS:
        return None
    before, now = _share(first), _share(latest)
    overall = _share([*first, *latest])
    margin = CLEAR * math.sqrt(_variance(first, overall) + _variance(latest, overall))
    percents = round(100 * before), round(100 * now)
    if abs(now - before) <= margin:
        return Trend("unclear", count, *percents)
    return Trend("better" if now > before else "worse", count, *percents)


def _share(played: Sequence[Played]) -> float:
    return sum(each.best for each in played) / sum(each.decisions for each in played)


def _variance(played: Sequence[Played], overall: float) -> float:
    """Of `_share`. One game's choices are alike, so games may differ by more than chance would."""
    share, sizes = _share(played), [each.decisions for each in played]
    surplus = [each.best - share * each.decisions for each in played]
    between_games = variance(surplus) / len(played) / fmean(sizes) ** 2
    return max(between_games, overall * (1 - overall) / sum(sizes))


def _own_results(visitor: str) -> list[_Result]:
    """Oldest first. Not a pupil's, nor those of a game in which people shared this device.

    One flat query, sifted here. Asked for "no pupil" or "finished", SQLite starts from every such
    row on the site, and with stale statistics PostgreSQL can take minutes over subqueries.
    """
    rows = Seat.objects.filter(on_device(visitor, "player__"), left=False).values_list(
        *("game_id", "game__public_id", "game__name", "game__outcome"),
        *("player__pupil", "player__room__pupil", "decisions", "best_decisions", "judging"),
        *("score", "best_turn", "earned"),
        named=True,
    )
    seats: list[Any] = sorted(rows.order_by(), key=itemgetter(0))
    own = [seat for seat in seats if not (seat.player__pupil or seat.player__room__pupil)]
    held = Counter(seat.game_id for seat in own)
    return [
        _Result(seat.game__name, _played(seat), seat.score, seat.best_turn, seat.earned)
        for seat in own
        if held[seat.game_id] == 1 and seat.game__outcome == Outcome.FINISHED
    ]


def _played(seat: Any) -> Played:
    judged = seat.judging >= JUDGING
    return Played(seat.game_id, seat.game__public_id, seat.decisions, seat.best_decisions, judged)
