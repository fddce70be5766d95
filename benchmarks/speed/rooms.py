"""Rooms that play, and time each move to its last listener."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import Any

from benchmarks.speed.clients import GIVE_UP_SECONDS, Line, Socket
from benchmarks.speed.servers import Server
from games import GAMES, Game, Move, State
from games.match import Match

SEATS = 4
# The games of turns, with targets high enough that few end during a run.
LONG_GAMES: Mapping[str, Mapping[str, object]] = {
    "polydi": {"target": 100},
    "dicezee": {},
    "yardkle": {"target": 50_000},
}
PUSH = '{"type":"state"'

# How each seat opens its line.
Openers = Sequence[Callable[[], Awaitable[Line]]]

_chance = random.Random(0)


def choose(game: Game[Any], state: State) -> Move:
    """A mix of rolling on and stopping, as people play. Wipes keep a Polydi game going."""
    legal = game.legal_moves(state)
    if wipes := [move for move in legal if move.target is not None]:
        return max(wipes, key=lambda move: state.scores[move.target or 0])
    rolls = [move for move in legal if move.action == "roll"]
    rolls_on = rolls and _chance.random() < 2 / 3
    return _chance.choice(rolls) if rolls_on else game.safe_move(state)


class Room:
    """A room of the floor. Its move is the size of the push that it wants."""

    def __init__(self, openers: Openers, push_size: int = 0) -> None:
        self.openers, self.push_size = openers, push_size
        self.lines: list[Line] = []
        self.playing = True

    async def open(self) -> None:
        for opener in self.openers:
            self.lines.append(line := await opener())
            await self.greet(line)

    async def greet(self, line: Line) -> None:
        await read_until(line, PUSH)

    async def push_on(self, line: Line) -> str:
        return await read_until(line, PUSH)

    async def move(self) -> float:
        """Make one move. Gives the seconds until every seat has it."""
        seat, message = self.next_message()
        began = time.perf_counter()
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await self.lines[seat].send(message)
            pushes = [await self.push_on(line) for line in self.lines]
        took = time.perf_counter() - began
        self.push_size = len(pushes[0])
        self.follow(pushes[0])
        return took

    def next_message(self) -> tuple[int, str]:
        return 0, str(self.push_size)

    def follow(self, push: str) -> None:
        """The floor has no game to follow."""

    def close(self) -> None:
        while self.lines:
            self.lines.pop().close()


class GameRoom(Room):
    """A room of Dicehall. It follows the game with the engine, so that every move is legal."""

    def __init__(self, openers: Openers, game: Game[Any], state: State, seq: int = 0) -> None:
        super().__init__(openers)
        self.game, self.state, self.seq = game, state, seq

    async def push_on(self, line: Line) -> str:
        """A room also pushes changes that are no move, such as a new host."""
        while f'"seq":{self.seq + 1},' not in (push := await super().push_on(line)):
            pass
        return push

    def next_message(self) -> tuple[int, str]:
        move = choose(self.game, self.state)
        return move.mover, json.dumps({"seq": self.seq, **move.as_json()})

    def follow(self, push: str) -> None:
        told = json.loads(push)["state"]
        self.apply(told["seq"], told["last"], told["scores"])

    def apply(self, seq: int, move: Mapping[str, Any], scores: Sequence[int]) -> None:
        self.seq += 1
        self.state = self.game.apply(self.state, Move.read(move))
        if (seq, tuple(scores)) != (self.seq, self.state.scores):
            raise RuntimeError(f"Move {self.seq} was not played by the rules.")
        self.playing = not self.state.over


def seeded_room(
    server: Server, stored: Mapping[str, Any], languages: Sequence[str] = ("en",)
) -> GameRoom:
    """One that `seeding` has described. Its seats take the languages in turn."""
    game, url = GAMES[stored["game"]], server.url(f"/ws/r/{stored['code']}/")
    match = Match.load(game, stored["saved"])
    assert match
    openers = [
        partial(Socket.open, f"{url}?language={language}", token)
        for token, language in zip(stored["tokens"], cycle(languages))
    ]
    return GameRoom(openers, game, match.state, stored["seq"])


async def read_until(line: Line, beginning: str) -> str:
    """Without parsing what it skips, so that the clients take little of the machine."""
    while not (text := await line.receive()).startswith(beginning):
        if '"error"' in text:
            raise RuntimeError(text)
    return text
