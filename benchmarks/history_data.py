"""Fills a database with years of history, quickly.

A few hundred games are really played. All others are copies of those, with the same seeds and
moves but their own rooms, players and dates, so every one of them verifies.
"""

import random
from dataclasses import dataclass
from datetime import timedelta
from itertools import count, islice, product

from django.db import connection, transaction
from django.utils import timezone
from tqdm import tqdm

import games
from games.match import Match
from lobby.codes import ALPHABET
from lobby.history import tallies
from lobby.models import Classroom, Game, Move, Player, Pupil, Room, Round, Seat
from lobby.models.games import Outcome
from lobby.text import name_key

ORIGINALS = 300
MOVES_A_GAME = 100
GAMES_A_ROOM = 2
ROOMS_A_ROUND = 8
ROUNDS_A_CLASS = 10
SPAN = timedelta(days=300)
QUICK_RULES = {"polydi": {"target": 60}, "dicezee": {}, "yardkle": {"target": 2000}}
# Some names are far more common than others, as in life.
COMMON_NAMES = ("Maya", "Leo", "Anna", "Omar", "Ida", "Sam", "Hannah", "Bo", "Player 1", "Player 2")
SYLLABLES = ("an", "bel", "ca", "dor", "el", "fi", "gus", "ha", "jo", "ka", "li", "mo", "na", "ri")


@dataclass
class Original:
    match: Match
    seed: bytes
    moves: list[Move]
    outcome: Outcome
    stored_as: int | None = None


def fill(game_count: int) -> None:
    rng = random.Random(1)
    originals = _originals(rng)
    maker = Maker(rng, originals, game_count)
    with tqdm(total=game_count, unit="game", mininterval=10) as progress:
        for batch in count():
            if maker.made >= game_count:
                break
            with transaction.atomic():
                maker.make_rooms(as_a_class=batch % 2 == 0)
            progress.update(maker.made - progress.n)
    while tallies.roll_up():
        pass
    if connection.vendor == "postgresql":  # as autovacuum would have, over the years
        connection.cursor().execute("VACUUM ANALYZE")


def _originals(rng: random.Random) -> list[Original]:
    """Real games, picked so that they average MOVES_A_GAME moves or just over."""
    chosen: list[Original] = []
    surplus = 0
    while len(chosen) < ORIGINALS:
        game = _play(rng)
        extra = len(game.moves) - MOVES_A_GAME
        if 0 <= surplus + extra <= 2 * MOVES_A_GAME:
            chosen.append(game)
            surplus += extra
    return chosen


def _play(rng: random.Random) -> Original:
    name, seed = rng.choice(list(QUICK_RULES)), rng.randbytes(32)
    match = Match.start(games.GAMES[name], rng.randint(2, 4), QUICK_RULES[name])
    patience = rng.randint(10, 100) if rng.random() < 0.1 else 300
    moves: list[Move] = []
    while not match.state.over and len(moves) < patience:
        legal = match.game.legal_moves(match.state)
        action = rng.choice(sorted({move.action for move in legal}))
        move = rng.choice([move for move in legal if move.action == action])
        move = match.game.with_dice(match.state, move, games.cup(seed, len(moves)))
        moves.append(
            Move(
                number=len(moves),
                turn_number=match.state.turn_number,
                seat=move.seat,
                action=move.action,
                details=move.details(),
                dice=list(move.dice),
            )
        )
        match = match.after(move)
    return Original(match, seed, moves, Outcome.FINISHED if match.state.over else Outcome.ABANDONED)


class Maker:
    def __init__(self, rng: random.Random, originals: list[Original], game_count: int) -> None:
        self.rng, self.originals, self.game_count = rng, originals, game_count
        self.made = 0
        self.codes = ("".join(letters) for letters in product(ALPHABET, repeat=6))
        self.saves = {id(original): original.match.save() for original in originals}

    def make_rooms(self, *, as_a_class: bool) -> None:
        """One class's rooms, or as many of friends', with their players and games."""
        when = timezone.now() - SPAN * (1 - self.made / self.game_count)
        wanted = min(ROOMS_A_ROUND * ROUNDS_A_CLASS, (self.game_count - self.made + 1) // 2)
        rounds, pupils = self._class() if as_a_class else ([], [])
        rooms = Room.objects.bulk_create(
            Room(
                code=code,
                round=rounds[index // ROOMS_A_ROUND] if rounds else None,
                game_name="polydi",
                rules={},
                closed=True,
                created_at=when,
                changed_at=when,
            )
            for index, code in enumerate(islice(self.codes, wanted))
        )
        players, seats, copies = [], [], []
        for index, room in enumerate(rooms):
            original = self.originals[(self.made // GAMES_A_ROOM) % ORIGINALS]
            state = original.match.state
            here = [
                self._player(room, pupils[(index * 4 + seat) % len(pupils)] if pupils else None)
                for seat in range(len(state.scores))
            ]
            players += here
            for _ in range(GAMES_A_ROOM):
                game = self._game(room, original)
                copies.append((game, original))
                seats += [
                    Seat(game=game, number=n, player=one, score=score, won=n in state.winners)
                    for n, (one, score) in enumerate(zip(here, state.scores, strict=True))
                ]
        Player.objects.bulk_create(players)
        Game.objects.bulk_create(game for game, _ in copies)
        Seat.objects.bulk_create(seats)
        for game, original in copies:
            _copy_moves(game, original)
            game.room.current_game = game
        Room.objects.bulk_update(rooms, ["current_game"])

    def _class(self) -> tuple[list[Round], list[Pupil]]:
        code = next(self.codes)
        classroom = Classroom.objects.create(code=code, title=f"Year {self.made % 7} {code}")
        names = [self._name() for _ in range(30)]
        pupils = Pupil.objects.bulk_create(
            Pupil(classroom=classroom, name=name, name_key=name_key(name), full_name=f"{name} Oak")
            for name in names
        )
        rounds = (Round(classroom=classroom, number=n) for n in range(1, ROUNDS_A_CLASS + 1))
        return Round.objects.bulk_create(rounds), pupils

    def _name(self) -> str:
        if self.rng.random() < 0.3:
            return self.rng.choice(COMMON_NAMES)
        return "".join(self.rng.choices(SYLLABLES, k=3)).title()

    def _player(self, room: Room, pupil: Pupil | None) -> Player:
        name, owner = pupil.name if pupil else self._name(), self.rng.randbytes(32).hex()
        return Player(room=room, name=name, name_key=name_key(name), pupil=pupil, owner=owner)

    def _game(self, room: Room, original: Original) -> Game:
        match, dice = original.match, [face for move in original.moves for face in move.dice]
        self.made += 1
        return Game(
            room=room,
            name=match.game.name,
            rules=match.state.rules.spelled_out(),
            seed=original.seed.hex(),
            commitment=games.commitment(original.seed),
            outcome=original.outcome,
            started_at=room.created_at,
            ended_at=room.created_at + timedelta(minutes=12),
            saved=self.saves[id(original)],
            last_move=original.moves[-1].as_json(),
            move_count=len(original.moves),
            faces=[dice.count(face) for face in range(1, match.game.sides + 1)],
        )


def _copy_moves(game: Game, original: Original) -> None:
    if original.stored_as is None:
        for move in original.moves:
            move.game = game
        Move.objects.bulk_create(original.moves)
        original.stored_as = game.pk
        return
    columns = 'number, turn_number, seat, action, details, dice, "by", at'
    connection.cursor().execute(
        f"INSERT INTO lobby_move (game_id, {columns}) "
        f"SELECT %s, {columns} FROM lobby_move WHERE game_id = %s",
        [game.pk, original.stored_as],
    )
