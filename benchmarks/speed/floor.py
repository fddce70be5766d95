"""The floor: bare Daphne, which answers a message by sending a fixed string to its room."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

rooms: defaultdict[str, list[Send]] = defaultdict(list)


@cache
def _push(size: str) -> str:
    return '{"type":"state"'.ljust(int(size) - 1) + "}"


async def application(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Send
) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    room = rooms[scope["path"]]
    room.append(send)
    await send({"type": "websocket.send", "text": _push("5000")})
    while (message := await receive())["type"] == "websocket.receive":
        for listener in room:
            await listener({"type": "websocket.send", "text": _push(message["text"])})
    room.remove(send)
