"""Writing a game down: its start, each move and its end. All run inside `changing`."""

from django.utils import timezone

import games
from games.match import Match
from games.messages import msg
from games.moves import THROW
from lobby.models import Game, Move, Player, Seat
from lobby.models.games import By, Chooser, Outcome
from lobby.refusals import Refusal
from lobby.rooms import ballots, counting, sql
from lobby.rooms.clock import restart_clock, time_next_move
from lobby.rooms.policy import policy_of
from lobby.rooms.table import Table

# Far past any real game. It keeps every record small enough for `replay` to read.
MAX_MOVES = 20_000

ChosenBy = dict[str, list[int]]


def begin(table: Table) -> None:
    """Start the room's next game."""
    if table.phase == "playing":
        raise Refusal("started", msg("The game has already started."))
    room, seats = table.room, table.next_seats
    if len(seats) < table.next_engine.min_players:
        raise Refusal("illegal", msg("A game needs at least two players."))
    match = Match.start(table.next_engine, len(seats), room.rules)
    seed = games.new_seed()
    game = Game.objects.create(
        room=room,
        name=room.game_name,
        rules=match.state.rules.spelled_out(),
        seed=seed.hex(),
        commitment=games.commitment(seed),
        saved=match.save(),
        faces=[0] * match.game.sides,
    )
    Seat.objects.bulk_create(
        Seat(game=game, number=number, player=player) for number, player in enumerate(seats)
    )
    numbers = {player.pk: number for number, player in enumerate(seats)}
    staying = seats + [player for player in table.staying if player.sitting_out]
    places = {player.pk: place for place, player in enumerate(staying)}
    for player in table.players:
        player.seat, player.place = numbers.get(player.pk), places.get(player.pk)
    sql.update_all(table.players, ("seat", "place"))
    room.current_game = table.game = game
    table.players, table.match = staying, match
    table.note_use()
    if table.choosing:
        ballots.open_ballot(table)
    restart_clock(table)
    if room.hints or any(player.bot_level for player in seats):
        policy_of(table.room).prepare_solver(match.game, match.state.rules)


def admit(table: Table, player: Player) -> None:
    """Give a latecomer the running game's next seat."""
    game, match = table.running()
    move = match.game.join_move(match.state)
    Seat.objects.create(game=game, number=move.mover, player=player)
    player.seat = move.mover
    player.save(update_fields=["seat"])
    play(table, move)


def play(table: Table, move: games.Move, by: str = "", chosen_by: ChosenBy | None = None) -> None:
    """Throw the dice for a legal move, and append it."""
    game, match = table.running()
    cup = games.cup(game.secret_seed, game.move_count)
    append(table, match.game.with_dice(match.state, move, cup), by, chosen_by)


def append(table: Table, move: games.Move, by: str = "", chosen_by: ChosenBy | None = None) -> None:
    game, before = table.running()
    table.match = match = before.after(move, by)
    stored = sql.insert(
        Move,
        game_id=game.pk,
        number=game.move_count,
        turn_number=before.state.turn_number,
        seat=move.seat,
        action=move.action,
        details=move.details(),
        dice=list(move.dice),
        by=by,
        chosen_by=chosen_by,
        at=timezone.now(),
    )
    game.saved, game.last_move = match.save(), stored.as_json()
    game.move_count += 1
    game.faces = [count + move.dice.count(face) for face, count in enumerate(game.faces, 1)]
    sql.update(game, ("saved", "last_move", "move_count", "faces"))
    del game.saved  # the match holds all of it, in less memory
    table.room.seq += 1
    if match.state.over:
        _end(table, game, match, Outcome.FINISHED)
    elif game.move_count >= MAX_MOVES:
        cut_short(table, Outcome.STOPPED)
    elif table.choosing:
        if move.action == THROW or match.state.turn_number != before.state.turn_number:
            ballots.open_ballot(table)
            restart_clock(table)
        else:
            ballots.look_again(table)
    elif move.seat == before.state.turn or match.state.turn != before.state.turn:
        # Someone else's leaving gives the mover no more time.
        time_next_move(table)


def cut_short(table: Table, outcome: Outcome) -> None:
    """End a running game with no winners."""
    game, match = table.running()
    _end(table, game, match.cut_short(), outcome)


def close(table: Table, outcome: Outcome) -> None:
    """Shut the room for good, cutting short any running game. Its games stay."""
    if table.phase == "playing":
        cut_short(table, outcome)
    table.room.closed = True


def _end(table: Table, game: Game, match: Match, outcome: Outcome) -> None:
    state, table.match = match.state, match
    game.outcome, game.ended_at = outcome, timezone.now()
    game.save(update_fields=["outcome", "ended_at"])
    seats = list(game.seats.all())
    throws = []
    if match.game.simultaneous:
        ballots.close_ballot(table)
        throws = list(game.moves.filter(action=THROW).only("game", "chosen_by"))
    rivals = len(state.playing) > 1
    for seat, player in zip(seats, table.seated, strict=True):
        seat.score, seat.best_turn = state.scores[seat.number], match.best_turns[seat.number]
        seat.won, seat.left = seat.number in state.winners, seat.number in state.left
        seat.earned = seat.won and rivals and _played_it(game, seat.number, player, throws)
        player.wins += seat.earned
    sql.update_all(seats, ("score", "best_turn", "won", "earned", "left"))
    sql.update_all(table.seated, ("wins",))
    if table.room.kept:
        counting.count_games(table.room)
    restart_clock(table)


def _played_it(game: Game, seat: int, player: Player, throws: list[Move]) -> bool:
    """A person must have made half of their seat's moves or choices, and no stand-in the last."""
    if player.bot_level:
        return True
    if throws:
        choosers = [by for throw in throws for by in Chooser if seat in throw.chosen(by)]
        by_hand = choosers.count(Chooser.PERSON)
        return by_hand * 2 >= len(choosers) and choosers[-1:] != [Chooser.STAND_IN]
    makers = list(game.moves.filter(seat=seat).values_list("by", flat=True))
    return makers.count("") * 2 >= len(makers) and makers[-1:] != [By.BOT]
