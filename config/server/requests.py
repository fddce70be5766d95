"""Daphne reads a whole request before Django sees it, so a large one is turned away here."""

import asyncio
import json
import re
import time
from http import HTTPStatus
from typing import Any

from django.template.loader import render_to_string
from twisted.web.http import HTTPChannel

from config.server.capacity import Capacity
from games.messages import msg
from lobby.languages.headers import language_in_headers
from lobby.languages.speaking import speaking
from lobby.refusals import Refusal

FORM_BYTES = 64 * 1024
UPLOAD_BYTES = 1024 * 1024 + FORM_BYTES  # a class list of 1 MB, and the form around it
UPLOAD_PATH = re.compile(rb"/c/[^/]+/roster/(\?.*)?")
FORM_TOO_BIG = msg(
    "That form is too big. The most it can hold is %(size)s KB.", size=FORM_BYTES // 1024
)
UPLOAD_TOO_BIG = msg("That file is too big. A class list can be up to 1 MB. Nothing was changed.")

# A browser reads the answer only when it has sent everything, so the rest is read and thrown away.
DRAIN_SECONDS = 20


class CappedChannel(HTTPChannel):
    """An HTTP connection that refuses a body by its announced length, or as it outgrows the cap."""

    def __init__(self) -> None:
        super().__init__()
        self.refused = False
        self.has_room = asyncio.Event()  # for more of the answer
        self.has_room.set()

    @property
    def capacity(self) -> Capacity:
        capacity: Capacity = self.factory.server.capacity
        return capacity

    @property
    def is_waiting(self) -> bool:
        """Whether it is the client's turn to speak."""
        return not (self._handlingRequest or self.transport.disconnecting)

    def connectionMade(self) -> None:
        super().connectionMade()
        self.active_at = time.monotonic()
        self.capacity.opened(self)

    def dataReceived(self, data: bytes) -> None:
        self.active_at = time.monotonic()
        super().dataReceived(data)

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if self.capacity.is_crowded:
            request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        self.active_at = time.monotonic()
        super().requestDone(request)

    def pauseProducing(self) -> None:
        self.has_room.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self.has_room.set()
        super().resumeProducing()

    def connectionLost(self, reason: object) -> None:
        self.has_room.set()
        self.capacity.closed(self.transport)
        super().connectionLost(reason)

    def allHeadersReceived(self) -> None:
        request = self.requests[-1]
        request.requestHeaders.removeHeader(b"Daphne-Root-Path")  # it would bend our links
        # We offer no subprotocol, and Daphne fails on one that is not ASCII.
        request.requestHeaders.removeHeader(b"Sec-WebSocket-Protocol")
        request._parsePOSTFormSubmission = False  # Django reads the form, and not on the event loop
        self.is_upload = UPLOAD_PATH.fullmatch(self._path) is not None
        self.cap = UPLOAD_BYTES if self.is_upload else FORM_BYTES
        if (self.length or 0) > self.cap:
            self._refuse()
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:
        if self.refused:
            return
        upgrade = self.requests[-1].requestHeaders.getRawHeaders(b"Upgrade", [b""])[0]
        if upgrade.lower() == b"websocket" and not self.capacity.admits_socket():
            self.refused = True
            headers = [(b"Content-Length", b"0"), (b"Connection", b"close")]
            self.writeHeaders(b"HTTP/1.1", b"503", b"Service Unavailable", headers)
            self.loseConnection()
        else:
            super().allContentReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.refused:
            return
        super().rawDataReceived(data)
        is_unfinished_and_chunked = self.length is None
        if is_unfinished_and_chunked and self.requests[-1].content.tell() > self.cap:
            self._refuse()

    def _refuse(self) -> None:
        self.refused = True
        refusal = Refusal("invalid", UPLOAD_TOO_BIG if self.is_upload else FORM_TOO_BIG)
        accepted, cookies, languages = (
            b";".join(self.requests[-1].requestHeaders.getRawHeaders(name, [])).decode("latin-1")
            for name in (b"Accept", b"Cookie", b"Accept-Language")
        )
        with speaking(language_in_headers(cookies, languages)):
            if "application/json" in accepted:
                kind, body = b"application/json", json.dumps(refusal.as_json()).encode()
            else:
                kind = b"text/html; charset=utf-8"
                body = render_to_string("refused.html", {"refusal": refusal}).encode()
        status = HTTPStatus(refusal.status)
        headers = [
            (b"Content-Type", kind),
            (b"Content-Length", b"%d" % len(body)),
            (b"Connection", b"close"),
        ]
        self.writeHeaders(b"HTTP/1.1", b"%d" % status, status.phrase.encode(), headers)
        self.write(body)
        self.callLater(DRAIN_SECONDS, self.loseConnection)
