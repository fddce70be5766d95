"""A game that the whole class plays at once: what the projector shows, and the teacher's throw."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.coach.advice import Working
from games.coach.strategy import strategy_of
from games.messages import msg
from lobby.classroom.lessons import tables
from lobby.models import Classroom, Game, Round
from lobby.play.throws import call_throw
from lobby.refusals import Refusal
from lobby.rooms import ballots, game_store
from lobby.rooms.changes import changing, read_table
from lobby.rooms.markbook import sums_move
from lobby.rooms.table import Table
from lobby.web.fields import Fields, number, switch, text

LEADERS = 5
_ADDITION = re.compile(r"\d+(?: \+ \d+)+ = \d+")


class Tile(NamedTuple):
    seat: int
    name: str
    # They sat down at the last throw.
    new: bool = False


class Leader(NamedTuple):
    rank: int
    name: str
    # None while it is their sum to do.
    score: int | None


@dataclass(frozen=True)
class Stage:
    table: Table
    on_paper: bool
    # The game's own view of itself, which holds no choice.
    board: Any
    # Names this throw of this game, so that what was revealed for it is hidden again at the next.
    throw: str
    # At the end of a round, those who were standing when it ended and those who were not.
    standing: list[Tile]
    sitting: list[Tile]
    leaders: list[Leader]
    # How many more are level with the last of the leaders.
    level: int
    choosers: int
    chosen: int
    # How many have added the hand.
    added: int
    total_shown: bool
    working: Working | None

    @property
    def working_lines(self) -> list[str]:
        """The long addition stays whole: across two right-to-left lines it could not be read."""
        lines = map(str, self.working.lines if self.working else ())
        return [_ADDITION.sub(lambda sum_: sum_[0].replace(" ", "\xa0"), line) for line in lines]


def stage_of(playing: Round | None, revealed: Fields) -> Stage | None:
    """`revealed` names the throw for which the teacher has asked to see the `total` or `odds`."""
    if not (playing and playing.engine.simultaneous and (codes := playing.table_codes())):
        return None
    table = read_table(codes[0])
    if table.game is None or table.match is None:
        return None
    engine, state, thrown = table.engine, table.match.state, sums_move(table)
    throw = f"{table.game.public_id[:6]}-{thrown}"
    total_shown = text(revealed, "total") == throw
    hidden = table.room.maths and not total_shown
    board: Any = engine.view(state, hidden)
    coach = strategy_of(engine).by_seat
    standing, sitting = _tiles(board, table.names)
    # Showing the hand gives away nobody's own sum.
    leaders = _leaders(engine.view(state, True) if table.room.maths else board, table.names)
    cut_off = leaders[-1].rank if leaders else 0
    return Stage(
        table,
        playing.on_paper,
        board,
        throw,
        standing,
        sitting,
        leaders,
        level=sum(each.rank == cut_off for each in board.ranking[len(leaders) :]),
        choosers=len(table.choosers),
        chosen=ballots.read_choices(table).count(table),
        added=_added(table, table.game, thrown),
        total_shown=total_shown,
        working=coach.working(state, hidden) if coach and text(revealed, "odds") == throw else None,
    )


def throw(classroom: Classroom, visitor: str, fields: Fields) -> None:
    playing = tables.require_round(classroom)
    if not (playing.engine.simultaneous and (codes := playing.table_codes())):
        raise Refusal("illegal", msg("In this game pupils throw their own dice."))
    if playing.on_paper:
        _throw_on_paper(codes[0], fields)
    else:
        call_throw(codes[0], visitor, fields)


def _throw_on_paper(code: str, fields: Fields) -> None:
    """The class's seats stay for as long as any child does."""
    with changing(code) as table:
        if table.room.paused:
            raise Refusal("paused", msg("The game is paused. Resume it first."))
        if number(fields, "seq") != table.room.seq:
            raise Refusal("stale", msg("The game has moved on since that click."))
        state, simultaneous = table.running()[1].state, table.engine.simultaneous
        assert simultaneous is not None
        choosers, (stay, *_) = simultaneous.choosers(state), simultaneous.actions
        all_sat = switch(fields, "all_sat")
        if all_sat and not choosers:
            raise Refusal("illegal", msg("The hand is empty, so there is nothing to lock in."))
        table.note_use()
        staying = {} if all_sat else dict.fromkeys(choosers, stay)
        game_store.play(table, simultaneous.throw(state, staying))


def _tiles(board: Any, names: list[str]) -> tuple[list[Tile], list[Tile]]:
    last = board.last
    up = set(last.lost if last and last.ended_round else board.standing)
    new = set(last.sat_down if last else ())
    tiles = [Tile(s.seat, names[s.seat], s.seat in new) for s in board.seats if not s.left]
    tiles.sort(key=lambda tile: (not tile.new, tile.name.casefold()))
    return [t for t in tiles if t.seat in up], [t for t in tiles if t.seat not in up]


def _leaders(board: Any, names: list[str]) -> list[Leader]:
    """Never more than half the class, and nobody who is level with the last."""
    ranking = board.ranking
    # An equal's score would give away the answer to a sum.
    hidden = {each.rank for each in ranking if each.score is None}
    return [
        Leader(each.rank, names[each.seat], None if each.rank in hidden else each.score)
        for each in ranking[: min(LEADERS, len(ranking) // 2)]
        if each.rank < ranking[-1].rank
    ]


def _added(table: Table, game: Game, thrown: int) -> int:
    simultaneous = table.engine.simultaneous
    if not (simultaneous and table.room.maths and table.choosers):
        return 0
    # Those who are standing have no sum but the one that everyone has.
    common = simultaneous.sums(table.running()[1].state, table.choosers[0]).values()
    right = game.attempts.filter(move_number=thrown, right=True).values_list("terms", flat=True)
    return sum(tuple(terms) == tuple(each.terms) for terms in right for each in common)
