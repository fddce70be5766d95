"""Costs that must not grow with use: a long game's replay, an old room's move, and memory."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import count
from statistics import median

from benchmarks.speed import servers
from benchmarks.speed.clients import Browser
from benchmarks.speed.figures import show
from benchmarks.speed.loads import IN_FLIGHT
from benchmarks.speed.races import WITHIN_A_QUARTER
from benchmarks.speed.rooms import LONG_GAMES, GameRoom, seeded_room
from benchmarks.speed.servers import Server
from games import GAMES

TURNS = 5
LONG_GAME, STRETCH = 3000, 100
GUESTS, MOVES_A_TURN, PAGES_A_TURN = 1000, 100, 20
ROOMS, ROOMS_AT_ONCE, MOVES_A_ROOM = 12_000, 16, 2
FILLING_MOVES, CHURN_SECONDS, READINGS = 9600, 900, 12
PLATEAU_KB_A_ROOM = 1


async def a_long_replay() -> None:
    async with servers.dicehall(long_game={"moves": LONG_GAME}) as (server, stored):
        browser, path = Browser(server), f"/g/{stored['long_game']}/"
        await browser.page("/")
        began = time.perf_counter()
        page = await browser.page(path)
        show("The replay's page", time.perf_counter() - began, "s")
        show("Its size, uncompressed", len(page.content) / 1000, "KB")

        def frames_from(first: int) -> Callable[[], Awaitable[object]]:
            moves = count(first)
            return lambda: browser.get(f"{path}frame.json?move={next(moves)}")

        late, early = frames_from(LONG_GAME - STRETCH), frames_from(1)
        where = (f"in the last {STRETCH} moves", f"in the first {STRETCH}")
        await _compare(server, "a frame", where, (late, early), STRETCH // TURNS)


async def a_much_visited_room() -> None:
    async with servers.dicehall(
        rooms={"game": "yardkle", "count": 1},
        much_visited_room={"game": "yardkle", "guests": GUESTS},
    ) as (server, stored):
        both = (stored["much_visited_room"], stored["rooms"][0])
        old, new = (seeded_room(server, room) for room in both)
        where = (f"after {GUESTS:,} guests", "in a new room")
        with closing(old), closing(new):
            await asyncio.gather(old.open(), new.open())
            await _compare(server, "a move", where, (old.move, new.move), MOVES_A_TURN)
        old_page, new_page = (
            partial(Browser(server, room["tokens"][0]).page, f"/r/{room['code']}/") for room in both
        )
        await _compare(server, "a page", where, (old_page, new_page), PAGES_A_TURN)


async def short_lived_rooms() -> None:
    async with servers.dicehall(rooms={"game": "yardkle", "count": IN_FLIGHT}) as (server, stored):
        show("Memory at the start", server.memory_kb() / 1024, "MB")
        # The caches of rendered parts are bounded, but short games fill them too slowly to show it.
        await asyncio.gather(*(_play_on(seeded_room(server, room)) for room in stored["rooms"]))
        show(f"Memory after {FILLING_MOVES:,} moves", server.memory_kb() / 1024, "MB")
        numbers, memory_kb = iter(range(ROOMS)), list[float]()
        give_up, cpu = time.monotonic() + CHURN_SECONDS, server.cpu_seconds()

        async def one_after_another(browser: Browser) -> None:
            for number in numbers:
                await _short_lived_room(browser, number)
                memory_kb.append(server.memory_kb())
                if time.monotonic() > give_up:
                    return

        await asyncio.gather(*(one_after_another(Browser(server)) for _ in range(ROOMS_AT_ONCE)))
        made = len(memory_kb)
        show("CPU a room", 1000 * (server.cpu_seconds() - cpu) / made, "ms")
    for reading in range(1, READINGS + 1):
        rooms = made * reading // READINGS
        show(f"Most memory in {rooms:,} rooms", max(memory_kb[:rooms]) / 1024, "MB")
    # Peaks, since memory rises between two full collections and may fall at one.
    third = made // 3
    growth = (max(memory_kb) - max(memory_kb[:-third])) / third
    show("Growth a room over the last third", growth, "KB", at_most=PLATEAU_KB_A_ROOM)


async def _play_on(room: GameRoom) -> None:
    with closing(room):
        await room.open()
        while room.playing and room.seq < FILLING_MOVES // IN_FLIGHT:
            await room.move()


async def _short_lived_room(browser: Browser, number: int) -> None:
    """Two players on one device make a few moves, and close the tab."""
    game = GAMES[list(LONG_GAMES)[number % len(LONG_GAMES)]]
    made = await browser.post("/rooms/", game=game.name, mode="here", name=f"Guest {number}")
    path = f"/r/{made['code']}/"
    await browser.post(f"{path}start/")
    with closing(_SharedDevice([partial(browser.socket, path)], game, game.start(2))) as room:
        await room.open()
        for _ in range(MOVES_A_ROOM):
            await room.move()


class _SharedDevice(GameRoom):
    def next_message(self) -> tuple[int, str]:
        return 0, super().next_message()[1]


async def _compare(
    server: Server,
    what: str,
    where: tuple[str, str],
    errands: tuple[Callable[[], Awaitable[object]], Callable[[], Awaitable[object]]],
    times: int,
) -> None:
    """The server's CPU for the first errand against the second, each done in turn."""
    costs: tuple[list[float], list[float]] = ([], [])
    for _ in range(TURNS):
        for errand, cost in zip(errands, costs, strict=True):
            before = server.cpu_seconds()
            for _ in range(times):
                await errand()
            cost.append(1000 * (server.cpu_seconds() - before) / times)
    for place, cost in zip(where, costs, strict=True):
        show(f"CPU {what} {place}", median(cost), "ms")
    ratio = median(costs[0]) / median(costs[1])
    show(f"{what.capitalize()} {where[0]} against {where[1]}", ratio, "×", at_most=WITHIN_A_QUARTER)
