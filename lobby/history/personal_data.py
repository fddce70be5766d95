"""Everything that is stored about one person, for a parent who asks. It names nobody else."""

import json
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games import GAMES
from games.messages import Message, english, listed, msg
from lobby.classroom.practice.skills import SKILLS, STEPS, Fact
from lobby.models import (
    Knock,
    Move,
    OpenSums,
    Player,
    Practice,
    Presence,
    Pupil,
    RoomRecord,
    Seat,
    Standing,
)
from lobby.play.maths.pad import written

# By heading.
Row = dict[Message, Any]


class Section(NamedTuple):
    title: Message
    rows: list[Row]
    # One row, shown as a list of facts.
    single: bool = False


def sections_of(person: Pupil | Player) -> list[Section]:
    own = _of_a_pupil(person) if isinstance(person, Pupil) else ()
    players = _players(person)
    every = (*own, *_of_players(players), *_of_members(players))
    return [section for section in every if section.rows]


def as_json(person: Pupil | Player) -> dict[str, object]:
    """The sections in English, and every move too."""
    data: dict[str, object] = {"Made": _plain(timezone.now())}
    for title, rows, single in sections_of(person):
        in_english = [{english(key): _in_english(row[key]) for key in row} for row in rows]
        data[english(title)] = in_english[0] if single else in_english
    return data | {"Moves": list(_moves(_players(person)))}


def _players(person: Pupil | Player) -> QuerySet[Player]:
    if isinstance(person, Pupil):
        return person.players.all()
    return Player.objects.filter(pk=person.pk)


def _of_a_pupil(pupil: Pupil) -> Iterator[Section]:
    about: Row = {
        msg("Name shown to the class"): pupil.name,
        msg("Name on the class list"): pupil.full_name,
        msg("Line on the class list"): pupil.list_line,
        msg("Name chosen by the teacher"): pupil.renamed,
        msg("Class"): f"{pupil.classroom.title} ({pupil.classroom.code})",
        msg("First stored"): pupil.created_at,
        msg("Last seen"): pupil.used_at,
        msg("Records joined into this one"): len(pupil.absorbed),
        msg("Help with sums"): pupil.get_sums_display(),
        msg("Skills chosen for this child"): listed(SKILLS[key] for key in pupil.skills.split()),
        msg("Joined this lesson"): pupil.joined_at,
        msg("Has a device in this lesson"): bool(pupil.owner),
        msg("Taken out of this lesson"): pupil.removed,
        msg("Table for the next round"): pupil.planned_table,
    }
    yield Section(msg("The pupil"), _rows([about]), single=True)
    yield from _practice(pupil)
    cards = pupil.cards.annotate(browsers=Count("devices")).order_by("pk")
    yield _table(
        msg("Home practice cards"),
        (msg("Made"), msg("Last used"), msg("Browsers that opened it")),
        cards.values_list("made_at", "used_at", "browsers"),
    )
    yield _table(
        msg("Answers to the games’ sums"),
        (msg("When"), msg("Sum"), msg("Answer given"), msg("Right"), msg("Try")),
        (
            (each.at, written(each.terms), each.answer, each.right, each.number)
            for each in pupil.attempts.order_by("pk")
        ),
    )
    yield _table(
        msg("Predictions in experiments"),
        (msg("When"), msg("Experiment"), msg("Times in 100")),
        (
            (each.experiment.started_at, each.experiment.event.title, each.in_hundred)
            for each in pupil.predictions.select_related("experiment").order_by("pk")
        ),
    )
    yield _table(
        msg("Throws in experiments"),
        (msg("When"), msg("Experiment"), msg("Tries"), msg("Hits")),
        (
            (each.experiment.started_at, each.experiment.event.title, each.tries, each.hits)
            for each in pupil.batches.select_related("experiment").order_by("pk")
        ),
    )


def _practice(pupil: Pupil) -> Iterator[Section]:
    yield _table(
        msg("Quick sums"),
        (
            msg("Set so far"),
            msg("Usual seconds"),
            msg("The sum that is waiting"),
            msg("Misses at it"),
        ),
        (
            (
                each.asked,
                each.pace and round(each.pace, 1),
                each.sum and Fact(*each.sum).written,
                each.misses,
            )
            for each in Practice.objects.filter(pupil=pupil)
        ),
    )._replace(single=True)
    yield _table(
        msg("Sums in each lesson"),
        (
            msg("Lesson"),
            msg("Day"),
            msg("At home"),
            msg("Skill"),
            msg("Sums"),
            msg("Right at first try"),
            msg("Seconds for each"),
        ),
        (
            (
                *(each.lesson, each.day, each.home, SKILLS[each.skill], each.sums, each.right),
                ", ".join(str(int(tenths) / 10) for tenths in each.tenths.split()),
            )
            for each in pupil.lesson_tallies.order_by("day", "lesson", "skill")
        ),
    )
    yield _table(
        msg("Kinds of sum"),
        (msg("Kind"), msg("Sums"), msg("Right at first try"), msg("The latest, in order")),
        (
            (STEPS[each.step].label, each.sums, each.right, _marks(each.recent))
            for each in pupil.step_tallies.order_by("step")
        ),
    )
    yield _table(
        msg("Number facts"),
        (
            msg("Fact"),
            msg("Sums"),
            msg("Right at first try"),
            msg("Right and quick in a row"),
            msg("Known"),
        ),
        (
            (Fact.from_key(each.fact).written, each.sums, each.right, each.streak, each.known)
            for each in pupil.fact_tallies.order_by("skill", "fact")
        ),
    )


def _of_players(players: QuerySet[Player]) -> Iterator[Section]:
    # With no code or game's ID, since either could lead to other people's names.
    visits = Presence.objects.filter(room__players__in=players).order_by("until")
    last_open = {(visit.room_id, visit.visitor): visit.until for visit in visits}
    yield _table(
        msg("Places in rooms and at tables"),
        (
            msg("Joined"),
            msg("Name"),
            msg("Devices"),
            msg("Wins"),
            msg("Still there"),
            msg("Last open"),
        ),
        (
            (
                *(each.joined_at, each.name, len(each.devices), each.wins),
                each.place is not None and not each.room.closed,
                last_open.get((each.room_id, each.owner)),
            )
            for each in players.select_related("room").order_by("pk")
        ),
    )
    yield _table(
        msg("Games"),
        (
            msg("Began"),
            msg("Game"),
            msg("Outcome"),
            msg("Score"),
            msg("Won"),
            msg("Left early"),
            msg("Best decisions"),
        ),
        (
            (
                *(seat.game.started_at, GAMES[seat.game.name].title, seat.game.outcome),
                *(seat.score, seat.won, seat.left),
                f"{seat.best_decisions}/{seat.decisions}" if seat.judging else None,
            )
            for seat in _seats(players)
        ),
    )
    yield _table(
        msg("The last sums at a table"),
        (msg("When"), msg("Each sum’s numbers, and whether each try was right")),
        ((each.at, json.dumps(each.tries)) for each in OpenSums.objects.filter(player__in=players)),
    )


def _of_members(players: QuerySet[Player]) -> Iterator[Section]:
    members = players.filter(room__kept=True)
    yield _table(
        msg("In a kept room or a game over days"),
        (
            msg("Sitting out"),
            msg("Token"),
            msg("Devices that get notifications"),
            msg("Requests to add a device"),
        ),
        (
            (
                *(each.sitting_out, each.token, each.push_subscriptions.count()),
                Knock.objects.filter(player=each).count(),
            )
            for each in players.filter(Q(room__kept=True) | Q(room__over_days=True))
        ),
    )
    totals = Standing.objects.filter(player__in=members).exclude(Q(month="") | Q(game_name=""))
    yield _table(
        msg("Standings"),
        (msg("Month"), msg("Game"), msg("Games"), msg("Wins"), msg("Lucky games")),
        (
            (each.month, GAMES[each.game_name].title, each.games, each.wins, each.lucky)
            for each in totals.order_by("month", "game_name")
        ),
    )
    records = RoomRecord.objects.filter(player__in=members).order_by("pk")
    yield _table(
        msg("Records"),
        (msg("Kind"), msg("Game"), msg("Score")),
        records.values_list("feat", "game_name", "value"),
    )


def _moves(players: QuerySet[Player]) -> Iterator[dict[str, object]]:
    """Their own, and the throws that were made for everyone."""
    for seat in _seats(players):
        moves = Move.objects.filter(game=seat.game)
        made = [move.as_json() for move in moves.filter(seat=seat.number) | moves.filter(seat=None)]
        for move in made:
            if "seat" not in move:
                move["locked"] = seat.number in move.get("locked", ())
        yield {"Game began": _plain(seat.game.started_at), "Seat": seat.number, "Moves": made}


def _seats(players: QuerySet[Player]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player__in=players).select_related("game").defer("game__saved")
    return seats.order_by("game")


def _in_english(value: object) -> object:
    return english(value) if isinstance(value, Message) else value


def _marks(recent: str) -> str:
    return "".join("✓" if mark == "1" else "✗" for mark in recent)


def _table(
    title: Message, headings: tuple[Message, ...], rows: Iterable[tuple[Any, ...]]
) -> Section:
    return Section(title, _rows(dict(zip(headings, row, strict=True)) for row in rows))


def _rows(rows: Iterable[Row]) -> list[Row]:
    return [{heading: _plain(value) for heading, value in row.items()} for row in rows]


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    return value.isoformat() if isinstance(value, date) else value
