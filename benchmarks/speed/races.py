"""What a move costs: Dicehall beside the floor and the peer, and beside itself when larger."""

import asyncio
import gc
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial
from statistics import median

from benchmarks.speed import peer, servers
from benchmarks.speed.clients import Browser, Socket
from benchmarks.speed.figures import amount, row, show
from benchmarks.speed.lessons import Lesson
from benchmarks.speed.loads import Contender
from benchmarks.speed.rooms import SEATS, Room, seeded_room

SOCKETS, MANY_SOCKETS = 1000, 10_000
EARLY_MOVE, LATE_MOVE, AGED_ROOMS = 10, 1000, 32
PACED_MOVES, PACED_TURNS = 2, 2
BUSY_PUPILS = 36
# The targets. Polydi's is about what the peer costs.
TIMES_THE_FLOOR = {"polydi": 4, "dicezee": 5.5, "yardkle": 5.5}
MEMORY_TIMES_THE_FLOOR = 1.5
P50_MS, P99_MS = 10, 50
WITHIN_A_QUARTER = 1.25


async def against_the_floor(name: str, bursts: int, with_peer: bool) -> None:
    if with_peer and (reason := await asyncio.to_thread(peer.install)):
        print(f"{peer.NAME} is skipped: {reason}.")
        with_peer = False
    async with AsyncExitStack() as stack:
        ours = await _dicehall(stack, name, name, SOCKETS // SEATS)
        await ours.burst()
        floor = await _floor(stack, ours)
        peers = [await _peer(stack, ours)] if with_peer else []
        contenders = [floor, *peers, ours]
        await _race(contenders, bursts)
        for contender in contenders * PACED_TURNS:
            await contender.pace(PACED_MOVES)
    _table(contenders)
    ratio, target = ours.flat_out_ms / floor.flat_out_ms, TIMES_THE_FLOOR[name]
    show("CPU a move against the floor", ratio, "×", at_most=None if peers else target)
    for rival in peers:
        show(
            f"CPU a move against {rival.name}", ours.flat_out_ms / rival.flat_out_ms, "×", at_most=1
        )
        show(f"Paced CPU a move against {rival.name}", ours.paced_ms / rival.paced_ms, "×")
    memory = ours.kb_a_socket / floor.kb_a_socket
    show("Memory a socket against the floor", memory, "×", at_most=MEMORY_TIMES_THE_FLOOR)
    _show_waits(ours)


async def on_a_busy_day() -> None:
    async with AsyncExitStack() as stack:
        ours = await _dicehall(stack, "polydi", "polydi", SOCKETS // SEATS)
        lesson = await Lesson.host(ours.server, BUSY_PUPILS, game="dicezee")
        tables = await lesson.deal()
        ours.rooms = [*ours.rooms, *tables]
        for table in tables:
            await table.open()
        async with lesson.teacher_watching():
            await _race([ours], bursts=1)
            await _ask_for_solver_tables(Browser(ours.server))
            await ours.pace(PACED_MOVES * PACED_TURNS)
    show("Paced CPU a move", ours.paced_ms, "ms")
    _show_waits(ours)


async def with_many_sockets(bursts: int) -> None:
    async with AsyncExitStack() as stack:
        sizes = [
            await _dicehall(stack, "polydi", f"{sockets:,} sockets", sockets // SEATS)
            for sockets in (MANY_SOCKETS, SOCKETS)
        ]
        await _race(sizes, bursts)
    _compare(*sizes)


async def late_in_a_game(bursts: int) -> None:
    async with AsyncExitStack() as stack:
        ages = [
            await _dicehall(stack, "polydi", f"move {moves:,}", AGED_ROOMS, moves)
            for moves in (LATE_MOVE, EARLY_MOVE)
        ]
        await _race(ages, bursts)
    _compare(*ages)


async def in_other_languages(bursts: int) -> None:
    mixes = {"English": ("en",), "Ukrainian": ("uk",), "four languages": ("en", "uk", "ar", "de")}
    async with AsyncExitStack() as stack:
        english, other, mixed = contenders = [
            await _dicehall(stack, "polydi", label, SOCKETS // SEATS, languages=languages)
            for label, languages in mixes.items()
        ]
        await _race(contenders, bursts)
    for each in contenders:
        show(f"CPU a move in {each.name}", each.flat_out_ms, "ms")
    ratio = other.flat_out_ms / english.flat_out_ms
    show(f"{other.name} against English", ratio, "×", at_most=WITHIN_A_QUARTER)
    show("Four languages at each table against one", mixed.flat_out_ms / english.flat_out_ms, "×")


async def _dicehall(
    stack: AsyncExitStack,
    game: str,
    label: str,
    count: int,
    moves: int = 0,
    *,
    languages: Sequence[str] = ("en",),
) -> Contender:
    seed = {"game": game, "count": count, "moves": moves}
    server, stored = await stack.enter_async_context(servers.dicehall(rooms=seed))
    rooms = [seeded_room(server, room, languages) for room in stored["rooms"]]
    return await _opened(stack, Contender(label, server, rooms))


async def _floor(stack: AsyncExitStack, ours: Contender) -> Contender:
    server, size = await stack.enter_async_context(servers.floor()), ours.push_size
    urls = (server.url(f"/{number}") for number in range(len(ours.rooms)))
    rooms = [Room([partial(Socket.open, url)] * SEATS, size) for url in urls]
    return await _opened(stack, Contender("floor", server, rooms))


async def _peer(stack: AsyncExitStack, ours: Contender) -> Contender:
    server = await stack.enter_async_context(peer.serving())
    rooms = [peer.PeerRoom(server, f"room-{number}") for number in range(len(ours.rooms))]
    return await _opened(stack, Contender(peer.NAME, server, rooms))


async def _opened(stack: AsyncExitStack, contender: Contender) -> Contender:
    stack.callback(contender.close)
    await contender.open()
    return contender


async def _race(contenders: Sequence[Contender], bursts: int) -> None:
    # A collection in this process would count as the server's delay.
    gc.collect()
    gc.freeze()
    for _ in range(bursts):
        for contender in contenders:
            await contender.burst()


async def _ask_for_solver_tables(browser: Browser) -> None:
    """Games against the computer, under rules that the server has no tables for."""
    for joker in ("none", "forced_joker", "free_joker"):
        await browser.post("/rooms/", game="dicezee", mode="computer", extra_dicezee=joker)
    await browser.post("/rooms/", game="polydi", mode="computer", target=100)


def _table(contenders: Sequence[Contender]) -> None:
    row("", "moves/s", "CPU ms", "paced CPU ms", "p50 ms", "p99 ms", "KB a socket", "push KB")
    for each in contenders:
        speed = (median(each.rates), each.flat_out_ms, each.paced_ms)
        rest = (each.wait_ms(50), each.wait_ms(99), each.kb_a_socket, each.push_size / 1000)
        row(each.name, *map(amount, (*speed, *rest)))
    print()


def _show_waits(ours: Contender) -> None:
    show("Paced p50", ours.wait_ms(50), "ms", at_most=P50_MS)
    show("Paced p99", ours.wait_ms(99), "ms", at_most=P99_MS)


def _compare(large: Contender, small: Contender) -> None:
    for each in (small, large):
        show(f"CPU a move at {each.name}", each.flat_out_ms, "ms")
    ratio = large.flat_out_ms / small.flat_out_ms
    show(f"At {large.name} against {small.name}", ratio, "×", at_most=WITHIN_A_QUARTER)
