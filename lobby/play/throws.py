"""The throw that carries out everyone's choices: called by the host, by the clock or by itself."""

import logging

from django.utils import timezone

from games.coach.bots import choose_for
from games.messages import msg
from games.moves import THROW
from lobby.coach import solver_cache
from lobby.models.games import Chooser
from lobby.models.rooms import Ballot
from lobby.refusals import Refusal
from lobby.rooms import ballots, game_store, hosting
from lobby.rooms.changes import changing, read_table
from lobby.rooms.moves import require_current
from lobby.rooms.policy import is_host, not_the_host, policy_of, require_host
from lobby.rooms.presence import Attendance
from lobby.rooms.table import Table
from lobby.web.answers import DATABASE_FAULTS
from lobby.web.fields import Fields, number

logger = logging.getLogger(__name__)

_ROOMS_A_TICK = 50


def call_throw(code: str, visitor: str, fields: Fields) -> Table:
    with changing(code) as table:
        require_host(table, visitor)
        seq = number(fields, "seq")
        if seq is None:
            raise Refusal("invalid", msg("A throw needs its seq, a whole number."))
        _require_nobody_hurried(table)
        table.note_use()
        throw(table, seq)
    return table


def skip(code: str, visitor: str, fields: Fields) -> Table:
    """Get past those who are not choosing. The host always may, and after a minute any player."""
    if read_table(code).simultaneous is None:
        return hosting.skip_turn(code, visitor, fields)
    with changing(code) as table:
        _require_nobody_hurried(table)
        if not is_host(table, visitor):
            in_game = any(map(table.is_playing, table.players_of(visitor)))
            if not (in_game and policy_of(table.room).run_by_players):
                raise not_the_host(table)
            if Attendance.of(table.room).idle_at != table.room.seq:
                raise Refusal("illegal", msg("Give the others a minute to choose."))
        seq = number(fields, "seq")
        table.note_use()
        throw(table, table.room.seq if seq is None else seq)
    return table


def throw(table: Table, seq: int, by: str = "") -> None:
    """Runs inside `changing`. Bots choose now, from a state that holds nobody's choice."""
    together = table.simultaneous
    if together is None:
        raise Refusal(
            "illegal", msg("This game is played in turns, so each player rolls their own.")
        )
    require_current(table, seq, THROW)
    _, match = table.running()
    actions = dict(ballots.read_choices(table).of(table))
    chosen_by: dict[str, list[int]] = {}
    seated = table.seated
    for seat in table.choosers:
        player = seated[seat]
        if seat in actions:
            chooser = Chooser.PERSON
        elif level := player.played_by:
            solved = solver_cache.for_bot(match.game, match.state.rules, level)
            actions[seat] = choose_for(match.game, match.state, seat, level, solved).action
            chooser = Chooser.PERSON if player.bot_level else Chooser.STAND_IN
        else:
            chooser = Chooser.NOBODY
        chosen_by.setdefault(chooser.value, []).append(seat)
    game_store.play(table, together.throw(match.state, actions), by, chosen_by)


def throw_where_due() -> None:
    """Make the throws that come by themselves. As with clocks, any process may."""
    due = Ballot.objects.filter(due__lte=timezone.now())
    for code in list(due.order_by("due").values_list("room__code", flat=True)[:_ROOMS_A_TICK]):
        ballot = due.filter(room__code=code)
        try:
            with changing(code) as table:
                # Under the lock, a choice or another process may turn out to have come first.
                if ballot.exists() and _throw_comes(table):
                    throw(table, table.room.seq)
        except Refusal as refusal:
            logger.debug("A throw lapsed: %s", refusal.error)
        except DATABASE_FAULTS:
            raise
        except Exception:
            # One broken room must not hold up all the others.
            logger.exception("A room's throw could not be made")
        ballot.update(due=None)


def _require_nobody_hurried(table: Table) -> None:
    if table.room.over_days and ballots.read_choices(table).waiting_for(table):
        raise Refusal(
            "illegal", msg("This game is played over days, so the die waits for everyone.")
        )


def _throw_comes(table: Table) -> bool:
    return ballots.throw_comes(table, ballots.read_choices(table), Attendance.of(table.room))
