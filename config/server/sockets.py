"""Bounds on what one socket may send us, and on what we keep waiting for it."""

import time
from functools import lru_cache

from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol

MESSAGE_BYTES = 16 * 1024
UNREAD_BYTES = 256 * 1024


class BoundedSocket(WebSocketProtocol):
    """Drops a client that has stopped reading. If it comes back, one snapshot catches it up."""

    unread: int | None = None  # sent since the connection filled up; None while it has room

    def connectionMade(self) -> None:
        # Take over from the HTTP connection as the one that is told when the line is full.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        self.factory.server_class.capacity.upgraded(self.transport)
        super().connectionMade()

    def connectionLost(self, reason: object) -> None:
        self.factory.server_class.capacity.closed(self.transport)
        super().connectionLost(reason)

    def check_timeouts(self) -> None:
        if self.state == self.STATE_OPEN:  # the wall clock may have been set back since the ping
            self.last_ping: float = min(self.last_ping, time.time())
        super().check_timeouts()

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        pass

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # the library would first colour a log line that nobody reads

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return  # Daphne would raise, into whatever is pushing to the rest of the room
        if self.unread is not None:
            self.unread += len(content)
            if self.unread > UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        self.sendPreparedMessage(_framed(self.factory, content))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Straight to the system if nothing waits. Twisted would first ask the loop for a turn."""
        line = self.transport
        if line.connected and not (line.dataBuffer or line._tempDataLen or line.disconnecting):
            sent = line.writeSomeData(data)
            if isinstance(sent, int):  # else the line is broken, as Twisted will find
                data = data[sent:]
        if data:
            line.write(data)


@lru_cache(maxsize=2)
def _framed(factory: WebSocketFactory, content: str | bytes) -> object:
    """Once for all who get the same push."""
    binary = isinstance(content, bytes)
    return factory.prepareMessage(
        content if isinstance(content, bytes) else content.encode(), binary
    )
