"""A class's tables, which are rooms. All of these run inside `changing_class`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import chain, count
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.coach.bots import BotLevel
from games.messages import msg, pmsg
from games.state import MIN_PLAYERS
from lobby.coach import solver_cache as solved
from lobby.languages.speaking import speaking
from lobby.models import Classroom, Player, Pupil, Room, Round
from lobby.models.classes import Phase
from lobby.models.prepared import prepared
from lobby.refusals import Refusal
from lobby.rooms import ballots, clock, game_store, lifecycle, seating
from lobby.rooms.changes import changing
from lobby.rooms.table import Table
from lobby.text import NAME_LENGTH, name_key

# A game needs two seats. Both stay for as long as any child in the room is standing.
PAPER_SEATS = "AB"


def running_round(classroom: Classroom) -> Round | None:
    return classroom.last_round() if classroom.phase == Phase.PLAYING else None


def require_round(classroom: Classroom) -> Round:
    playing = running_round(classroom)
    if playing is None:
        raise Refusal("illegal", pmsg("class round", "No round is being played. Start one first."))
    return playing


def seats_in(playing: Round | None) -> dict[int, str]:
    """The code of each seated pupil's table, by the pupil's id."""
    return dict(_seats(playing.pk)) if playing else {}


@prepared
def _seats(round_id: int) -> QuerySet[Player, tuple[Any, str]]:
    seated = Player.objects.filter(
        room__round=round_id, room__closed=False, place__isnull=False, pupil__isnull=False
    )
    return seated.values_list("pupil", "room__code")


def open_codes(classroom: Classroom, pupil: Pupil | None = None) -> list[str]:
    """The codes of the tables that can still be opened: all, or those with this pupil."""
    rooms = Room.objects.filter(round__classroom=classroom, closed=False)
    if pupil:
        rooms = rooms.filter(players__pupil=pupil).distinct()
    return [room.code for room in rooms.order_by("pk")]


def open_table(
    classroom: Classroom, playing: Round, pupils: Sequence[Pupil], seats: int = 0
) -> None:
    """Start a game for these pupils. Bots fill it up to `seats`, and keep a lone pupil company."""
    with _new_table(classroom, playing) as table:
        _seat_all(table, [_player_for(pupil) for pupil in pupils])
        # A bot's name is stored for the pupils, so it is not in the teacher's own language.
        with speaking(classroom.language or settings.SITE_LANGUAGE):
            while len(table.lineup) < max(seats, MIN_PLAYERS):
                seating.seat_bot(table, BotLevel.EASY)
        game_store.begin(table)


def open_class_table(classroom: Classroom, playing: Round, pupils: Sequence[Pupil]) -> None:
    """One table for everyone, in a few queries. On paper its seats are nobody's."""
    with _new_table(classroom, playing) as table:
        players = [_player_for(pupil) for pupil in pupils]
        if playing.on_paper:
            cards = str(msg("Paper cards"))[: NAME_LENGTH - 2]
            players = [Player(name=f"{cards} {letter}") for letter in PAPER_SEATS]
        _seat_all(table, players)
        game_store.begin(table)


def seat(table: Table, pupil: Pupil) -> None:
    """Give a pupil a place in the table's next game."""
    seating.seat(table, _free_name(table, pupil.name), owner=pupil.owner, pupil=pupil)


def seat_arrivals(classroom: Classroom) -> None:
    """Where the whole class plays at one table, whoever has just come stands at once."""
    playing = running_round(classroom)
    if playing is None or playing.on_paper or not playing.engine.simultaneous:
        return
    seated = classroom.present().filter(players__room__round=playing, players__place__isnull=False)
    late = list(classroom.present().exclude(pk__in=seated.values("pk")))
    for code in playing.table_codes() if late else ():
        with changing(code) as table:
            for pupil in late:
                if has_room(table):
                    seat(table, pupil)


def has_room(table: Table) -> bool:
    """Those who left a running game still count, since a seat is never used twice."""
    taken = table.seated if table.phase == "playing" else table.lineup
    return len(taken) < table.engine.max_players


def unseat(classroom: Classroom, pupil: Pupil) -> None:
    """Take a pupil out of the running round."""
    if code := seats_in(running_round(classroom)).get(pupil.pk):
        with changing(code) as table:
            player = next(player for player in table.lineup if player.pupil_id == pupil.pk)
            seating.hand_over(table, player, "")
            seating.unseat(table, player)


def follow(classroom: Classroom, pupil: Pupil) -> None:
    """Bring a pupil's seats, past and present, into line with their name and device."""
    owner = "" if pupil.removed else pupil.owner
    for code in open_codes(classroom, pupil):
        with changing(code) as table:
            for player in (player for player in table.players if player.pupil_id == pupil.pk):
                seating.rename(table, player, _free_name(table, pupil.name, player))
                seating.hand_over(table, player, owner if player.place is not None else "")
    for code in pupil.home_rooms.filter(closed=False).values_list("code", flat=True):
        with changing(code) as table:
            for player in (player for player in table.players if player.pupil_id == pupil.pk):
                seating.rename(table, player, _free_name(table, pupil.name, player))
    gone = pupil.players.filter(room__closed=True) | pupil.players.filter(place=None, seat=None)
    gone.exclude(name=pupil.name).update(name=pupil.name, name_key=pupil.name_key, place=None)


def apply_settings(classroom: Classroom) -> None:
    playing = running_round(classroom)
    if playing is None:
        return
    for code in playing.table_codes():
        with changing(code) as table:
            room, seconds = table.room, _clock(classroom, playing)
            restart = room.clock != seconds or room.maths > classroom.maths
            room.clock, room.maths = seconds, classroom.maths
            room.hints, room.reactions = classroom.hints, classroom.reactions
            if restart:
                clock.restart_clock(table)
            if room.hints:
                solved.prepare(table.engine, table.rules)
            ballots.look_again(table)


def _new_table(classroom: Classroom, playing: Round) -> AbstractContextManager[Table]:
    return lifecycle.new_table(
        playing.engine,
        playing.engine.rules(playing.rules),
        round=playing,
        maths=classroom.maths,
        clock=_clock(classroom, playing),
        hints=classroom.hints,
        reactions=classroom.reactions,
        paused=classroom.paused,
    )


def _player_for(pupil: Pupil) -> Player:
    return Player(name=pupil.name, owner=pupil.owner, pupil=pupil)


def _seat_all(table: Table, players: Sequence[Player]) -> None:
    """At a new table, in one query."""
    taken: set[str] = set()
    for place, player in enumerate(players):
        seating.require_free_seat(table)
        player.room, player.place, player.name = table.room, place, _numbered(player.name, taken)
        player.name_key = name_key(player.name)
        taken.add(player.name_key)
        table.players.append(player)
    Player.objects.bulk_create(players)


def _clock(classroom: Classroom, playing: Round) -> int:
    return 0 if playing.on_paper else classroom.clock


def _free_name(table: Table, name: str, but_for: Player | None = None) -> str:
    """The name, or if a bot or another player at this table has it, the name and a number."""
    return _numbered(name, {player.name_key for player in table.lineup if player != but_for})


def _numbered(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: NAME_LENGTH - 3]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if name_key(each) not in taken)
