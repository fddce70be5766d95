"""Daphne with our limits, a background task, and an orderly start and stop."""

import asyncio
import errno
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any

import daphne.server
from daphne.endpoints import build_endpoint_description_strings
from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from config.server.capacity import Capacity
from config.server.loop import connection_limit
from config.server.requests import CappedChannel
from config.server.sockets import MESSAGE_BYTES, BoundedSocket

logger = logging.getLogger(__name__)

BACKLOG = 2048  # a school joins at once
HANDSHAKE_SECONDS = 20
# Each connection is looked at every two seconds, so a dead phone is noticed within 12 + 2 + 10.
CHECKING_SECONDS, CHECKING_STEPS = 2, 20
PING_AFTER_SECONDS = 12
PONG_WITHIN_SECONDS = 10
STOP_SECONDS = 5


class Server(daphne.server.Server):
    """After `run` returns, `failure` says why, or is empty if a signal stopped it."""

    def __init__(
        self,
        application: object,
        host: str,
        port: int,
        background: Callable[[], Coroutine[Any, Any, None]],
        announce: Callable[[int], None],
    ) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=self._ready,
            server_name="dicehall",
            ping_interval=PING_AFTER_SECONDS,
            ping_timeout=PONG_WITHIN_SECONDS,
            websocket_timeout=-1,
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_max_frame_size=MESSAGE_BYTES,
        )
        # Twisted times by the wall clock, so setting that back would hold up every timeout.
        daphne.server.reactor.seconds = time.monotonic
        self.host, self.port = host, port
        self.background, self.announce = background, announce
        self.capacity = Capacity(connection_limit(), daphne.server.reactor)
        self.failure = ""
        self._unchecked: list[Any] = []
        self._share = 0

    def _ready(self) -> None:
        self.http_factory.protocol = CappedChannel
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why, with a close code
        self.task = daphne.server.twisted_loop.create_task(self.background())
        self.task.add_done_callback(self._background_ended)
        # From inside the loop, so that whoever reads the address can already stop us by a signal.
        daphne.server.reactor.callWhenRunning(self.announce, self.listening_addresses[0][1])

    def _background_ended(self, task: "asyncio.Task[None]") -> None:
        """Without it clocks and bots stand still, so stop and let a supervisor start us again."""
        if not task.cancelled():
            logger.error("The background task ended.", exc_info=task.exception())
            self.failure = "the background task ended; the log above says why."
            self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Hold a long download to the reader's pace. Daphne would keep all of it in memory."""
        await super().handle_reply(protocol, message)
        if message.get("more_body") and isinstance(protocol.channel, CappedChannel):
            await protocol.channel.has_room.wait()

    def timeout_checker(self) -> None:
        """A share at a time. Daphne would ping a whole school at once, and hold up its moves."""
        if not self._unchecked:
            self._unchecked = list(self.connections)
            self._share = len(self._unchecked) // CHECKING_STEPS + 1
        due, self._unchecked = self._unchecked[: self._share], self._unchecked[self._share :]
        daphne.server.reactor.callLater(CHECKING_SECONDS / CHECKING_STEPS, self.timeout_checker)
        for protocol in due:
            if protocol in self.connections:
                protocol.check_timeouts()

    def listen_success(self, port: Any) -> None:
        self.capacity.port = port
        super().listen_success(port)

    def listen_error(self, failure: Failure) -> None:
        fault = getattr(failure.value, "socketError", failure.value)
        if getattr(fault, "errno", None) == errno.EADDRINUSE:
            self.failure = (
                f"port {self.port} is in use. Is Dicehall running already? "
                "To use another port, add --port and a number."
            )
        else:
            self.failure = f"cannot listen on {self.host}, port {self.port} ({fault})."
        self.stop()

    def kill_all_applications(self) -> "Deferred[Any]":
        """Daphne's own fails on a connection that has not yet sent a whole request."""
        running = (each.get("application_instance") for each in self.connections.values())
        tasks = [self.task, *filter(None, running)]
        for task in tasks:
            task.cancel()
        return Deferred.fromFuture(asyncio.ensure_future(asyncio.wait(tasks, timeout=STOP_SECONDS)))
