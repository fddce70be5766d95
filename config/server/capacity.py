"""Keeps the number of open connections under what the process can watch.

On Windows the event loop's select() raises past 512 sockets, which would end the server.
"""

import logging
import time
from typing import Any

logger = logging.getLogger(__name__)

SOCKETS_PER_DEVICE = 2  # one for news, and one for its pages
IDLE_SECONDS = 1  # a browser opens spare connections that it may never use
STALLED_SECONDS = 10  # in the middle of sending a request
SWEEP_SECONDS = 0.25


class Capacity:
    """Past half of `limit`, connections are not kept for later. At `limit`, new ones must wait.

    WebSockets stay open, so they get only part of it. A page that is refused one polls instead.
    """

    def __init__(self, limit: int, reactor: Any) -> None:
        self.limit = limit
        self.socket_limit = limit * 5 // 6
        self.reactor = reactor
        self.port: Any = None
        # Both by transport, which a connection keeps when it changes from HTTP to a socket.
        self.channels: dict[Any, Any] = {}
        self.sockets: set[Any] = set()
        self._is_sweeping = False
        self._has_warned = False

    @property
    def devices(self) -> int:
        return self.socket_limit // SOCKETS_PER_DEVICE

    @property
    def is_crowded(self) -> bool:
        return self._count > self.limit // 2

    @property
    def _count(self) -> int:
        return len(self.channels) + len(self.sockets)

    def admits_socket(self) -> bool:
        has_room = len(self.sockets) < self.socket_limit
        if not has_room and not self._has_warned:
            self._has_warned = True
            logger.warning(
                "This computer can keep about %d devices live. Further ones update more slowly.",
                self.devices,
            )
        return has_room

    def opened(self, channel: Any) -> None:
        self.channels[channel.transport] = channel
        if self._count >= self.limit:
            self.port.stopReading()  # the system queues newcomers, and refuses past its backlog
        if self.is_crowded and not self._is_sweeping:
            self._sweep()

    def upgraded(self, transport: Any) -> None:
        del self.channels[transport]
        self.sockets.add(transport)

    def closed(self, transport: Any) -> None:
        was_full = self._count >= self.limit
        self.channels.pop(transport, None)
        self.sockets.discard(transport)
        if was_full and self._count < self.limit and self.port.connected:
            self.port.startReading()

    def _sweep(self) -> None:
        self._is_sweeping = self.is_crowded
        if not self._is_sweeping:
            return
        self.reactor.callLater(SWEEP_SECONDS, self._sweep)
        now = time.monotonic()
        for channel in list(self.channels.values()):
            patience = STALLED_SECONDS if channel.requests else IDLE_SECONDS
            if channel.is_waiting and now - channel.active_at > patience:
                channel.timeoutConnection()
