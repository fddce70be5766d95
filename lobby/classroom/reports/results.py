"""What each pupil did, in one lesson or in all."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet, Sum

from games import GAMES
from games.messages import Message, msg
from lobby.classroom.lessons.standings import results_in
from lobby.classroom.practice.skills import Fact, classify
from lobby.classroom.progress.needs import Need, needs_by_skill, needs_of
from lobby.classroom.progress.term import Score
from lobby.coach.quality import JUDGING, Quality, decision_quality
from lobby.models import Attempt, Classroom, Game, Pupil, Seat
from lobby.models.practice import FactTally, LessonTally
from lobby.play.maths.pad import written
from lobby.rooms.records import match_of
from lobby.text import name_key

MOST_MISSED = 5
# Counts are stored in the background. A report spends no longer than this on games that have only
# just ended, and says so if some are left.
PATIENCE_SECONDS = 2

# A fact's key, or a sum's terms with the largest first: 7 + 5 and 5 + 7 are one.
Missed = str | tuple[int, ...]


@dataclass(frozen=True)
class Played:
    game: Game
    score: int
    won: bool


@dataclass
class Results:
    # Whose they are, as the teacher knows them.
    name: str = ""
    games: list[Played] = field(default_factory=list)
    # In lessons, quick sums included.
    sums: int = 0
    sums_right: int = 0
    missed: Counter[Missed] = field(default_factory=Counter)
    decisions: int = 0
    best_decisions: int = 0
    # Some games' decisions are still being worked out.
    unfinished: bool = False
    needs: list[Need] = field(default_factory=list)
    # Practice at home belongs to no lesson, so only a report of them all has it.
    home_sums: Score = field(default_factory=Score)
    home_games: int = 0

    @property
    def wins(self) -> int:
        return sum(played.won for played in self.games)

    @property
    def points(self) -> dict[str, int]:
        """By the game's title: one game's points cannot be added to another's."""
        totals: dict[str, int] = {}
        for played in self.games:
            title = played.game.engine.title
            totals[title] = totals.get(title, 0) + played.score
        return totals

    @property
    def percent_right(self) -> int | None:
        return round(100 * self.sums_right / self.sums) if self.sums else None

    @property
    def at_home(self) -> bool:
        return bool(self.home_sums.sums or self.home_games)

    @property
    def percent_best(self) -> int | None:
        return round(100 * self.best_decisions / self.decisions) if self.decisions else None

    @property
    def most_missed(self) -> list[tuple[str, int]]:
        return [(_written(fact), times) for fact, times in self.missed.most_common(MOST_MISSED)]


@dataclass
class Report:
    pupils: dict[Pupil, Results]

    @cached_property
    def whole_class(self) -> Results:
        each, missed = self.pupils.values(), Counter[Missed]()
        for results in each:
            missed.update(results.missed)
        return Results(
            "",
            [played for results in each for played in results.games],
            sum(results.sums for results in each),
            sum(results.sums_right for results in each),
            missed,
            sum(results.decisions for results in each),
            sum(results.best_decisions for results in each),
            any(results.unfinished for results in each),
            home_sums=sum((results.home_sums for results in each), Score()),
            home_games=sum(results.home_games for results in each),
        )

    @cached_property
    def titles(self) -> list[str]:
        """Of the games that were played. Each has its own column of points."""
        played = self.whole_class.points
        return [game.title for game in GAMES.values() if game.title in played]

    @property
    def points_headings(self) -> list[Message]:
        if len(self.titles) > 1:
            return [msg("%(game)s points", game=title) for title in self.titles]
        return [msg("Points")]

    def rows(self) -> Iterator[tuple[Pupil, Results, list[int]]]:
        """Each pupil, with their results and what goes under each of `points_headings`."""
        for pupil, results in self.pupils.items():
            points = results.points
            yield pupil, results, [points.get(title, 0) for title in self.titles] or [0]

    @property
    def game_count(self) -> int:
        return len({played.game.pk for played in self.whole_class.games})


def games_of(classroom: Classroom, lesson: int | None = None) -> QuerySet[Game]:
    games = Game.objects.filter(room__round__classroom=classroom)
    return games.filter(room__round__lesson=lesson) if lesson else games


def make_report(
    classroom: Classroom,
    lesson: int | None = None,
    only: Pupil | None = None,
    *,
    decisions: bool = True,
) -> Report:
    pupils = [only] if only else list(classroom.pupils.all())
    results = {pupil.pk: Results(name) for pupil, name in told_apart(pupils).items()}
    games, report = games_of(classroom, lesson), Report({})
    seats = Seat.objects.filter(game__in=games, player__pupil__in=list(results))
    played = games.filter(pk__in=seats.values("game"), move_count__gt=0)
    by_id, seat_results = played.defer("saved").in_bulk(), results_in(seats)
    live = {pk: match_of(game).state.scores for pk, game in by_id.items() if game.running}
    waiting = {each.game for each in seat_results if each.judging < JUDGING} & by_id.keys()
    fresh = _qualities_of(by_id[pk] for pk in sorted(waiting, reverse=True)) if decisions else {}
    seated = {each.pupil for each in seat_results}
    for each in (each for each in seat_results if each.game in by_id):
        own, quality = results[each.pupil], Quality(each.decisions, each.best_decisions)
        points = live[each.game][each.seat] if each.game in live else each.score
        own.games.append(Played(by_id[each.game], points, each.won))
        if each.game in waiting:
            own.unfinished |= each.game not in fresh and each.game not in live
            quality = fresh.get(each.game, {}).get(each.seat, Quality())
        own.decisions += quality.decisions
        own.best_decisions += quality.best
    _add_sums(results, lesson)
    _add_misses(results, games, lesson)
    if lesson is None:
        _add_home_games(results)
    for pupil in sorted(pupils, key=lambda pupil: name_key(results[pupil.pk].name)):
        if only or pupil.pk in seated or results[pupil.pk].sums or _belongs(pupil, lesson):
            report.pupils[pupil] = results[pupil.pk]
    return report


def told_apart(pupils: Sequence[Pupil]) -> dict[Pupil, str]:
    """Each pupil's full name, and beside one that two share, the name that the class sees."""
    uses = Counter(name_key(pupil.known_as) for pupil in pupils)
    return {
        pupil: f"{pupil.known_as} ({pupil.name})"
        if uses[name_key(pupil.known_as)] > 1 and pupil.known_as != pupil.name
        else pupil.known_as
        for pupil in pupils
    }


def _qualities_of(games: Iterable[Game]) -> dict[int, dict[int, Quality]]:
    """By game id and seat. A game that cannot be worked out in time is left out."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    asked = ((game.pk, decision_quality(game)) for game in games if time.monotonic() < give_up)
    return {game_id: quality for game_id, quality in asked if quality is not None}


def _belongs(pupil: Pupil, lesson: int | None) -> bool:
    """Whether a pupil who has played nothing still gets a row."""
    if pupil.list_line is not None:
        return True
    return not pupil.removed and lesson is None


def _add_sums(results: dict[int, Results], lesson: int | None) -> None:
    """A lesson's needs are those that it showed. Otherwise they are today's."""
    tallies = LessonTally.objects.filter(pupil__in=list(results))
    if lesson:
        tallies = tallies.filter(lesson=lesson, home=False)
    by_skill: defaultdict[int, dict[str, Score]] = defaultdict(dict)
    totals = tallies.values_list("pupil", "home", "skill").annotate(Sum("sums"), Sum("right"))
    for pupil_id, home, skill, sums, right in totals:
        if home:
            results[pupil_id].home_sums += Score(sums, right)
        else:
            results[pupil_id].sums += sums
            results[pupil_id].sums_right += right
            by_skill[pupil_id][skill] = Score(sums, right)
    if lesson:
        needs = {pupil_id: needs_by_skill(scores) for pupil_id, scores in by_skill.items()}
    else:
        needs = needs_of(list(results))
    for pupil_id, own in needs.items():
        results[pupil_id].needs = own


def _add_misses(results: dict[int, Results], games: QuerySet[Game], lesson: int | None) -> None:
    """Facts are not tallied by lesson, so one lesson has only the misses of its games."""
    misses = Attempt.objects.filter(game__in=games, pupil__in=list(results), number=1, right=False)
    if lesson is None:
        facts = FactTally.objects.filter(pupil__in=list(results), right__lt=F("sums"))
        for pupil_id, key, sums, right in facts.values_list("pupil", "fact", "sums", "right"):
            results[pupil_id].missed[key] = sums - right
        # Sums such as 8 + 5 + 3 and 150 - 1,000 are no facts, and have no tally.
        misses = misses.filter(Q(terms__2__isnull=False) | Q(terms__1__lt=0))
    for pupil_id, terms in misses.order_by("-pk").values_list("pupil", "terms"):
        if len(terms) > 1 and (lesson or classify(terms)[1] is None):
            results[pupil_id].missed[tuple(sorted(terms, reverse=True))] += 1


def _add_home_games(results: dict[int, Results]) -> None:
    played = Game.objects.filter(room__pupil__in=list(results), move_count__gt=0)
    for pupil_id, count in played.values_list("room__pupil").annotate(Count("pk")).order_by():
        results[pupil_id].home_games = count


def _written(missed: Missed) -> str:
    return Fact.from_key(missed).written if isinstance(missed, str) else written(missed)
