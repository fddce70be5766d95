"""The figures of the admin's first page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from math import erfc, exp, lgamma, log, sqrt
from typing import Any

from django.db.models import Count, Value
from django.utils import timezone

import games
from lobby.history import tallies
from lobby.models import Game, Tally
from lobby.models.games import Outcome

DAYS = 28
LIVE_MINUTES = 5
# With fewer throws of each face expected, the test means nothing.
LEAST_EXPECTED = 5


@dataclass(frozen=True)
class ChiSquare:
    statistic: float
    freedom: int

    @property
    def chance(self) -> float:
        """How often a fair die would be at least this uneven: the p-value."""
        half = self.statistic / 2
        if half == 0:
            return 1.0
        odd = self.freedom % 2
        chance = erfc(sqrt(half)) if odd else 0.0
        for degrees in range(odd, self.freedom, 2):
            chance += exp(degrees / 2 * log(half) - half - lgamma(degrees / 2 + 1))
        return min(chance, 1.0)


def chi_square(faces: Sequence[int]) -> ChiSquare | None:
    """Pearson's test of these counts against equal odds, or None if they are too few."""
    if not faces or (expected := sum(faces) / len(faces)) < LEAST_EXPECTED:
        return None
    return ChiSquare(sum((seen - expected) ** 2 for seen in faces) / expected, len(faces) - 1)


@dataclass(frozen=True)
class Bar:
    """`height` is out of 100."""

    label: object
    count: float
    share: float
    height: float


@dataclass(frozen=True)
class WinsBySeat:
    """The wins at tables of one size, by starting position."""

    players: int
    games: int
    shares: list[float]

    @property
    def even(self) -> float:
        return 100 / self.players


@dataclass(frozen=True)
class GameCounts:
    outcomes: Counter[str]

    @property
    def total(self) -> int:
        return self.outcomes.total()

    @property
    def finished_share(self) -> float | None:
        ended = self.total - self.outcomes[Outcome.RUNNING]
        return 100 * self.outcomes[Outcome.FINISHED] / ended if ended else None


@dataclass(frozen=True)
class GameFigures(GameCounts):
    game: games.Game[Any]
    tally: Tally

    @property
    def throws(self) -> int:
        return sum(self.tally.faces)

    @property
    def faces(self) -> list[Bar]:
        return _bars(dict(enumerate(self.tally.faces, 1)))

    @property
    def fair_share(self) -> float:
        return 100 / self.game.sides

    @property
    def fair_height(self) -> float:
        return 100 * self.throws / self.game.sides / int(max(self.tally.faces))

    @property
    def test(self) -> ChiSquare | None:
        return chi_square(self.tally.faces)

    @property
    def wins_by_seat(self) -> list[WinsBySeat]:
        return [
            WinsBySeat(len(wins), round(sum(wins)), [100 * won / sum(wins) for won in wins])
            for wins in sorted(self.tally.wins.values(), key=len)
        ]


@dataclass(frozen=True)
class Overview(GameCounts):
    days: list[Bar]
    live: int
    games: list[GameFigures]
    live_minutes: int = LIVE_MINUTES


def overview() -> Overview:
    outcomes = {name: Counter(dict.fromkeys(Outcome.values, 0)) for name in games.GAMES}
    everything = Counter(dict.fromkeys(Outcome.values, 0))
    for name, outcome, count in Game.objects.values_list("name", "outcome").annotate(n=Count("*")):
        outcomes.get(name, Counter())[outcome] += count
        everything[outcome] += count
    lately = timezone.now() - timedelta(minutes=LIVE_MINUTES)
    return Overview(
        days=_bars(_games_a_day()),
        live=Game.objects.filter(outcome=Outcome.RUNNING, room__used_at__gte=lately).count(),
        outcomes=everything,
        games=[GameFigures(outcomes[t.name], games.GAMES[t.name], t) for t in tallies.totals()],
    )


def start_of(day: date) -> datetime:
    """Midnight in the site's time zone."""
    return datetime.combine(day, time.min, timezone.get_current_timezone())


def _games_a_day() -> dict[date, int]:
    # A range for each day is read off the index; grouping by local date would convert every row.
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    first, *rest = (
        Game.objects.filter(
            started_at__gte=start_of(day), started_at__lt=start_of(day + timedelta(days=1))
        )
        .values_list(Value(index))
        .annotate(n=Count("*"))
        for index, day in enumerate(days)
    )
    counts = dict(first.union(*rest, all=True))
    return {day: counts.get(index, 0) for index, day in enumerate(days)}


def _bars(counts: dict[Any, int]) -> list[Bar]:
    total, most = sum(counts.values()) or 1, max(counts.values(), default=0) or 1
    return [Bar(label, n, 100 * n / total, 100 * n / most) for label, n in counts.items()]
