"""What all our sockets share: subscriptions, JSON messages, refusals and a rate limit."""

import asyncio
import json
import time
from collections.abc import Mapping
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest

from games.messages import ENGLISH, msg
from lobby.languages.choosing import chosen, language_of
from lobby.languages.headers import offered
from lobby.languages.speaking import is_loaded, language, speaking
from lobby.realtime.subscriptions import Seen, Subscription
from lobby.realtime.workers import UPKEEP
from lobby.refusals import Refusal
from lobby.web.security import handshake_request
from lobby.web.visitors import visitor_from

MESSAGES_A_SECOND = 20
MESSAGES_AT_ONCE = 400
# A socket closes with 4000 plus the status of the refusal, such as 4404.
REFUSED = 4000

# More to follow on the same line, each by the query parameter that gives its code.
Extras = Mapping[str, type[Subscription]]


class Socket(AsyncWebsocketConsumer):
    """Follows the `kind` whose code is in its address. A refusal goes to this client alone."""

    visitor: str | None = None
    language = ENGLISH.code
    _open = False
    _allowance: float = MESSAGES_AT_ONCE
    _counted_at = 0.0

    def __init__(self, kind: type[Subscription], extras: Extras | None = None) -> None:
        super().__init__()
        self._kind, self._extras = kind, extras
        self.subscriptions: list[Subscription] = []
        self.seen: Seen = {}

    async def dispatch(self, message: Mapping[str, Any]) -> None:
        # Channels would first hop to its one shared thread, to close connections that we never
        # open. It also skips `disconnect` when a handler fails.
        try:
            await getattr(self, get_handler_name(message))(message)
        except BaseException:
            self._leave()
            raise

    async def connect(self) -> None:
        request = handshake_request(self.scope)
        self.visitor = visitor_from(request.COOKIES)
        await self.accept()
        self._open = True
        wanted = [(self._kind, self.scope["url_route"]["kwargs"]["code"])]
        wanted += [(kind, request.GET.get(key)) for key, kind in (self._extras or {}).items()]
        try:
            self.language = await language_of_line(request)
            for kind, code in wanted:
                if code:
                    self.subscriptions.append(await kind.join(self, request, code))
        except Refusal as refusal:
            await self.turn_away(refusal)
        await self.refresh()

    async def disconnect(self, code: int) -> None:
        raise StopConsumer  # `dispatch` leaves, and Channels makes no last hop

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._open:
            return
        try:
            self.spend(1)
            await self.handle(_read(text_data))
        except Refusal as refusal:
            await self.refuse(refusal)

    async def handle(self, message: Mapping[str, Any]) -> None:
        if message.get("type") != "ping":
            raise Refusal("invalid", msg("This socket takes only pings."))
        # The last message again: it may have been lost after it left us.
        self.seen.clear()
        await self.refresh()
        await self.tell({"type": "pong"})

    async def refresh(self) -> None:
        for subscription in self.subscriptions:
            for text in subscription.news_for(self.visitor, self.seen, self.language):
                await self.send(text)

    async def tell(self, message: Mapping[str, Any]) -> None:
        if self._open:
            await self.send(json.dumps(message))

    async def refuse(self, refusal: Refusal) -> None:
        with speaking(self.language):
            told = refusal.as_json()
        await self.tell({"type": "error", **told})

    async def turn_away(self, refusal: Refusal) -> None:
        if self._open:
            await self.refuse(refusal)
            self._leave()
            await self.close(REFUSED + refusal.status)

    def spend(self, messages: int) -> None:
        """Count this many messages against the socket's rate."""
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(MESSAGES_AT_ONCE, self._allowance + earned), now
        if settings.RATE_LIMITS and self._allowance < messages:
            raise Refusal("rate_limited", msg("That is too many messages at once. Wait a moment."))
        self._allowance = max(0, self._allowance - messages)

    def _leave(self) -> None:
        for subscription in self.subscriptions:
            subscription.remove(self)
        self._open, self.subscriptions = False, []


async def language_of_line(request: HttpRequest) -> str:
    """Our pages say which they are in, so that their boards match and a poll needs no query."""
    code = offered(request.GET.get("language", "")) or chosen(request) or ""
    if not code:
        code = await UPKEEP.run(language_of, request)
    if not is_loaded(code):
        # Reading a catalogue for the first time must not stop the event loop.
        await asyncio.to_thread(language, code)
    return code


def _read(text: str | None) -> Mapping[str, Any]:
    if text is None:
        raise Refusal("invalid", msg("Send JSON as text, not as a binary frame."))
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("invalid", msg("That message is not valid JSON.")) from None
    if not isinstance(message, dict):
        raise Refusal("invalid", msg("A message must be a JSON object."))
    return message
