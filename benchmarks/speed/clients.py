"""What a browser does, without the browser: requests, and a line by socket or by held poll."""

import asyncio
import json
import ssl
from collections import deque
from collections.abc import Mapping
from typing import Any, Protocol
from urllib.parse import urlencode

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.speed.servers import Server

GIVE_UP_SECONDS = 60
# As in static/js/connection.js.
POLL_WAIT_SECONDS = 20
PING_SECONDS = 4

_LANGUAGE = {"language": "en"}  # a page tells its line which it is in
_JSON = {"Accept": "application/json"}
# Never used, but httpx would load the system's certificates again for each client.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Line(Protocol):
    async def send(self, text: str) -> None: ...

    async def receive(self) -> str: ...

    def close(self) -> None: ...


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    @classmethod
    async def open(cls, url: str, token: str = "") -> "Socket":
        return cls(
            await connect(
                url,
                additional_headers={"Cookie": f"dicehall={token}"},
                proxy=None,
                compression=None,
                ping_interval=None,
                max_queue=None,
                open_timeout=GIVE_UP_SECONDS,
            )
        )

    async def send(self, text: str) -> None:
        await self._connection.send(text)

    async def receive(self) -> str:
        return await self._connection.recv(decode=True)

    def close(self) -> None:
        self._connection.transport.abort()


class Browser:
    """One person's cookies and connections. An answer that is not a success raises."""

    def __init__(self, server: Server, token: str = "") -> None:
        self.server = server
        self.http = httpx.AsyncClient(
            base_url=server.url("", "http"),
            cookies={"dicehall": token} if token else None,
            headers={"Accept": "text/html"},
            follow_redirects=True,
            timeout=GIVE_UP_SECONDS,
            trust_env=False,
            verify=_TLS,
        )

    async def page(self, path: str) -> httpx.Response:
        return (await self.http.get(path)).raise_for_status()

    async def get(self, path: str) -> Any:
        return (await self.http.get(path, headers=_JSON)).raise_for_status().json()

    async def submit(self, path: str, /, **fields: object) -> httpx.Response:
        """A form, and the page that it leads to."""
        return await self._post(path, fields, {})

    async def post(self, path: str, /, **fields: object) -> Any:
        return (await self._post(path, fields, _JSON)).json()

    async def socket(self, path: str, extra: Mapping[str, str] | None = None) -> Line:
        url = self.server.url(f"/ws{path}?{urlencode({**_LANGUAGE, **(extra or {})})}")
        return await Socket.open(url, self.http.cookies["dicehall"])

    async def _post(
        self, path: str, fields: Mapping[str, object], headers: Mapping[str, str]
    ) -> httpx.Response:
        if "csrftoken" not in self.http.cookies:
            await self.page("/")
        headers = {**headers, "X-CSRFToken": self.http.cookies["csrftoken"]}
        return (await self.http.post(path, data=fields, headers=headers)).raise_for_status()


class HeldPolls:
    """The line of a page whose sockets are blocked: one held poll at a time, and moves by POST."""

    def __init__(self, browser: Browser, path: str, extra: Mapping[str, str]) -> None:
        self._browser, self._path = browser, path
        self._heard: deque[Any] = deque()
        self._news = asyncio.Event()
        self._polling = asyncio.create_task(self._poll({**_LANGUAGE, **extra, "version": 0}))
        self._polling.add_done_callback(lambda _: self._news.set())

    async def send(self, text: str) -> None:
        await self._browser.post(f"{self._path}move/", **json.loads(text))

    async def receive(self) -> str:
        while not self._heard:
            if self._polling.done():
                self._polling.result()
            self._news.clear()
            await self._news.wait()
        return json.dumps(self._heard.popleft(), separators=(",", ":"))

    def close(self) -> None:
        self._polling.cancel()

    async def _poll(self, asked: dict[str, object]) -> None:
        while True:
            answer = await self._browser.get(f"{self._path}poll.json?{urlencode(asked)}")
            asked |= {"wait": POLL_WAIT_SECONDS, "cursor": answer["cursor"]}
            for message in answer["messages"]:
                if message["type"] == "state":
                    asked["version"] = message["state"]["version"]
            self._heard += answer["messages"]
            self._news.set()


async def next_message(line: Line, kind: str) -> Any:
    """The next of this type. A quiet line is pinged, as a page pings it."""
    while True:
        try:
            async with asyncio.timeout(PING_SECONDS):
                message = json.loads(await line.receive())
        except TimeoutError:
            await line.send('{"type": "ping"}')
            continue
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        if message["type"] == kind:
            return message
