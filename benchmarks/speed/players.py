"""Rooms of four sockets that play, and time each move to its last listener."""

import asyncio
import json
import random
import time
from collections.abc import Mapping, Sequence
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from games import Game, Move, State

SEATS = 4
# Targets high enough that few games end during a run.
LONG_GAMES: Mapping[str, Mapping[str, object]] = {
    "polydi": {"target": 100},
    "dicezee": {},
    "yardkle": {"target": 50_000},
}
PUSH = '{"type":"state"'
GIVE_UP_SECONDS = 60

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

    def __init__(self, url: str, tokens: Sequence[str] = ("",) * SEATS) -> None:
        self.url, self.tokens = url, tokens
        self.sockets: list[ClientConnection] = []
        self.push_size = 0
        self.playing = True

    async def open(self) -> None:
        for token in self.tokens:
            socket = await open_socket(self.url, token)
            await next_push(socket)
            self.sockets.append(socket)

    async def move(self) -> float:
        """Make one move. Gives the seconds until all four have it."""
        seat, message = self.next_message()
        began = time.perf_counter()
        await self.sockets[seat].send(message)
        async with asyncio.timeout(GIVE_UP_SECONDS):
            pushes = [await next_push(socket) for socket in self.sockets]
        took = time.perf_counter() - began
        self.follow(pushes[0])
        return took

    def next_message(self) -> tuple[int, str]:
        return 0, str(self.push_size)

    def follow(self, push: str) -> None:
        self.push_size = len(push)

    def close(self) -> None:
        for socket in self.sockets:
            socket.transport.abort()


class GameRoom(Room):
    """A room of Dicehall. It follows the game with the engine, so that every move is legal."""

    def __init__(self, url: str, tokens: Sequence[str], game: Game[Any], state: State, seq: int):
        super().__init__(url, tokens)
        self.game, self.state, self.seq = game, state, seq

    def next_message(self) -> tuple[int, str]:
        move = choose(self.game, self.state)
        return move.seat, json.dumps({"seq": self.seq, **move.as_json()})

    def follow(self, push: str) -> None:
        super().follow(push)
        told = json.loads(push)["state"]
        self.seq += 1
        if told["seq"] != self.seq:
            raise RuntimeError(f"Expected move {self.seq} but was pushed {told['seq']}.")
        self.state = self.game.apply(self.state, Move.read(told["last"]))
        self.playing = not self.state.over


async def open_socket(url: str, token: str) -> ClientConnection:
    return await connect(
        url,
        additional_headers={"Cookie": f"dicehall={token}"},
        proxy=None,
        compression=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=GIVE_UP_SECONDS,
    )


async def next_push(socket: ClientConnection) -> str:
    while True:
        text = await socket.recv(decode=True)
        if text.startswith(PUSH):
            return text
        if '"error"' in text:
            raise RuntimeError(text)
