"""The rest of a busy school day: a class whose dashboard is open, and solver tables building."""

import asyncio
from typing import Any

import httpx

from benchmarks.speed.players import SEATS, GameRoom, open_socket
from benchmarks.speed.servers import Server
from games import GAMES

PUPILS = 36


class Browser:
    def __init__(self, server: Server) -> None:
        self.http = httpx.Client(base_url=server.url("", "http"), trust_env=False, timeout=60)
        self.http.get("/")
        self.token = self.http.cookies["dicehall"]
        self.http.headers.update(
            {"Accept": "application/json", "X-CSRFToken": self.http.cookies["csrftoken"]}
        )

    def get(self, path: str) -> Any:
        return self.http.get(path).raise_for_status().json()

    def open_page(self, path: str) -> None:
        self.http.get(path, headers={"Accept": "text/html"}).raise_for_status()

    def post(self, path: str, **fields: object) -> Any:
        return self.http.post(path, data=fields).raise_for_status().json()


async def open_lesson(server: Server) -> tuple[asyncio.Task[None], list[GameRoom]]:
    """The open dashboard, and the tables of a class that has just started Dicezee."""
    teacher, pupils = Browser(server), [Browser(server) for _ in range(PUPILS)]
    code = teacher.post("/classes/", title="Class", game="dicezee", table_size=SEATS)["code"]
    for number, pupil in enumerate(pupils):
        pupil.post(f"/c/{code}/join/", name=f"Pupil {number}")
    tokens = {table: [""] * SEATS for table in teacher.post(f"/c/{code}/start/")["tables"]}
    for pupil in pupils:
        table = pupil.get(f"/c/{code}/state.json")["table"]
        tokens[table][pupil.get(f"/r/{table}/state.json")["you"]] = pupil.token
    game = GAMES["dicezee"]
    rooms = [
        GameRoom(server.url(f"/ws/r/{table}/"), seats, game, game.start(SEATS), seq=0)
        for table, seats in tokens.items()
    ]
    for room in rooms:
        await room.open()
    return asyncio.create_task(_follow_dashboard(server, teacher, code)), rooms


async def _follow_dashboard(server: Server, teacher: Browser, code: str) -> None:
    """Fetch the page again whenever its socket says so, as a browser does."""
    async with await open_socket(server.url(f"/ws/c/{code}/teacher/"), teacher.token) as socket:
        async for _ in socket:
            await asyncio.to_thread(teacher.open_page, f"/c/{code}/")


async def ask_for_solver_tables(server: Server) -> None:
    """Games against the computer under rules that the server has no tables for."""

    def ask() -> None:
        browser = Browser(server)
        for joker in ("none", "forced_joker", "free_joker"):
            browser.post("/rooms/", game="dicezee", mode="computer", extra_dicezee=joker)
        browser.post("/rooms/", game="polydi", mode="computer", target=100)

    await asyncio.to_thread(ask)
