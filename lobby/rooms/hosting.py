"""The host's powers. Each runs inside `changing`."""

from django.conf import settings

from games.messages import msg, nmsg
from lobby.languages.speaking import speaking
from lobby.models import Game
from lobby.models.games import By, Outcome
from lobby.refusals import Refusal
from lobby.rooms import ballots, game_store, seating, setup
from lobby.rooms.changes import changing
from lobby.rooms.clock import restart_clock, set_timing
from lobby.rooms.joining import named_player
from lobby.rooms.moves import make_move_for
from lobby.rooms.policy import is_host, not_the_host, policy_of, require_host, require_open_room
from lobby.rooms.presence import Attendance
from lobby.rooms.table import Table
from lobby.web.fields import Fields, number, switch, text


def start(table: Table, visitor: str, fields: Fields) -> None:
    if refusal := policy_of(table.room).start_refusal(table, visitor):
        raise refusal
    if table.room.paused:
        raise Refusal("paused", msg("The teacher has paused the game."))
    game_store.begin(table)


def stop(table: Table, visitor: str, fields: Fields) -> None:
    _act_as_host(table, visitor)
    game_store.cut_short(table, Outcome.STOPPED)


def add_bot(table: Table, visitor: str, fields: Fields) -> None:
    _act_as_host(table, visitor)
    if table.phase == "playing":
        raise Refusal("started", msg("This game has started. Add a bot when it is over."))
    # Everyone sees its name, so it does not take the host's language.
    with speaking(settings.SITE_LANGUAGE):
        seating.seat_bot(table, text(fields, "level"))
    policy_of(table.room).prepare_solver(table.next_engine, table.next_rules)


def set_rules(table: Table, visitor: str, fields: Fields) -> None:
    """Choose the next game and its rules."""
    _act_as_host(table, visitor)
    require_open_room(table)
    if table.phase == "playing":
        raise Refusal("started", msg("The rules can change when this game is over."))
    game = setup.read_game(fields)
    if len(table.lineup) > game.max_players:
        raise Refusal(
            "full",
            nmsg(
                "%(game)s takes %(count)s player at most, and this room has %(here)s.",
                "%(game)s takes %(count)s players at most, and this room has %(here)s.",
                game.max_players,
                game=game.title,
                here=len(table.lineup),
            ),
        )
    table.room.rules = setup.read_rules(game, fields).spelled_out()
    table.room.game_name = game.name


def set_table(table: Table, visitor: str, fields: Fields) -> None:
    """Set the clock, hints, reactions and maths mode, which may change in mid-game."""
    _act_as_host(table, visitor)
    require_open_room(table)
    room = table.room
    clock, over_days = setup.read_timing(fields, room)
    room.hints, room.reactions = switch(fields, "hints"), switch(fields, "reactions")
    maths = switch(fields, "maths")
    # A sum that is open has stopped the clock.
    restart = room.sum_open and not maths and not room.over_days
    room.maths = maths
    set_timing(table, clock, over_days=over_days)
    if restart:
        restart_clock(table)
    if room.hints:
        policy_of(table.room).prepare_solver(table.engine, table.rules)


def stand_in(table: Table, visitor: str, fields: Fields) -> None:
    """Let a bot play for an absent player until they are back."""
    _act_as_host(table, visitor)
    _require_hurry(table)
    player = named_player(table, fields)
    if not table.is_playing(player):
        raise Refusal("illegal", msg("%(name)s is not in a running game.", name=player.name))
    if player.bot_level or Attendance.of(table.room).sees(player):
        raise Refusal(
            "illegal", msg("%(name)s is here, so no bot needs to stand in.", name=player.name)
        )
    player.stand_in = True
    player.save(update_fields=["stand_in"])
    if player == table.mover:
        restart_clock(table)
    ballots.look_again(table)
    policy_of(table.room).prepare_solver(table.engine, table.rules)


def hand_on_host(table: Table, visitor: str, fields: Fields) -> None:
    _act_as_host(table, visitor)
    require_open_room(table)
    player = named_player(table, fields)
    if player.bot_level:
        raise Refusal("illegal", msg("A bot cannot be the host."))
    reachable = table.room.over_days and player.owner
    if not reachable and not Attendance.of(table.room).sees(player):
        raise Refusal(
            "illegal", msg("%(name)s is away. Choose someone who is here.", name=player.name)
        )
    table.room.host = player


def may_skip(table: Table, visitor: str) -> bool:
    """The host may skip anyone, and any player the host, who could otherwise stall the game."""
    if is_host(table, visitor):
        return True
    mover, host = table.mover, table.host
    hosts_turn = mover is not None and host is not None and mover.owner == host.owner
    return hosts_turn and any(map(table.is_playing, table.players_of(visitor)))


def mover_is_absent(table: Table, attendance: Attendance) -> bool:
    mover = table.mover
    if mover is None or table.room.paused or table.room.over_days or table.bot_to_move:
        return False
    return attendance.idle_at == table.room.seq or not attendance.sees(mover)


def skip_turn(code: str, visitor: str, fields: Fields) -> Table:
    """Get past an absent player, by playing safe moves for them until their turn is over."""
    with changing(code) as table:
        if not may_skip(table, visitor):
            raise not_the_host(table)
        _require_hurry(table)
        table.note_use()
        game, match = table.running()
        if table.choosing:
            raise Refusal("illegal", msg("Nobody has a turn in this game. Throw the die instead."))
        seq = number(fields, "seq")
        absent = mover_is_absent(table, Attendance.of(table.room))
        if policy_of(table.room).run_by_players and not absent:
            raise Refusal("illegal", msg("That player is here. Give them a minute to move."))
        _safe_move(table, table.room.seq if seq is None else seq)
    # Each move is a change of its own, so that everyone sees each.
    while _in_turn(table, game, match.state.turn_number):
        with changing(code) as table:
            if _in_turn(table, game, match.state.turn_number):
                _safe_move(table, table.room.seq)
    return table


def _in_turn(table: Table, game: Game, turn_number: int) -> bool:
    state = table.match.state if table.match and table.game == game else None
    return state is not None and not state.over and state.turn_number == turn_number


def _safe_move(table: Table, seq: int) -> None:
    _, match = table.running()
    make_move_for(table, seq, match.game.safe_move(match.state), By.SKIP)


def _require_hurry(table: Table) -> None:
    if table.room.over_days:
        raise Refusal("illegal", msg("This game is played over days, so it waits for everyone."))


def _act_as_host(table: Table, visitor: str) -> None:
    require_host(table, visitor)
    table.note_use()
