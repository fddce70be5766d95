"""A room's socket, which in maths mode also carries the sums that follow a throw."""

from collections.abc import Mapping
from typing import Any

from lobby.play.consumers import RoomSocket
from lobby.play.maths import throw_sums
from lobby.play.subscriptions import RoomSubscription
from lobby.realtime.workers import Worker
from lobby.refusals import Refusal

# Moves wait while answers are stored, so a crowd's take several turns at the write lock.
LARGEST_BATCH = 32

# A thread of their own, so that no move or choice queues behind a class's answers.
_SUMS = Worker("sums")
_waiting: list[throw_sums.SumRequest] = []


class MathsSocket(RoomSocket):
    async def handle(self, message: Mapping[str, Any]) -> None:
        if message.get("type") != "sums":
            return await super().handle(message)
        room = self.subscriptions[0]
        assert isinstance(room, RoomSubscription)
        request = throw_sums.SumRequest(room.table, self.visitor, message, self.language)
        _waiting.append(request)
        try:
            await _SUMS.run(_serve, request)
        finally:
            _waiting.remove(request)
        if isinstance(request.reply, Refusal):
            raise request.reply
        assert request.reply is not None
        return await self.tell(request.reply)


def _serve(request: throw_sums.SumRequest) -> None:
    """With those that wait behind it, so that a crowd's answers are stored together."""
    if request.reply is None:
        behind = [each for each in _waiting.copy() if each.reply is None and each is not request]
        throw_sums.serve([request, *behind][:LARGEST_BATCH])
