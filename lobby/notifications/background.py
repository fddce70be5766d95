"""Sends "your turn". It follows rooms' versions, so a move does nothing for it and never waits.

Any number of processes may run it: the one that marks a turn as told sends the message.
"""

import logging
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.messages import ENGLISH, msg
from lobby.languages.headers import offered
from lobby.languages.speaking import speaking
from lobby.models.games import CorruptGame
from lobby.models.notifications import PushSubscription
from lobby.notifications import webpush
from lobby.notifications.subscribing import turn_key
from lobby.notifications.webpush import Delivery
from lobby.realtime.workers import Worker
from lobby.refusals import Refusal
from lobby.rooms.ballots import read_choices
from lobby.rooms.changes import read_table
from lobby.rooms.presence import WANDERED_OFF, Attendance
from lobby.rooms.table import Table
from lobby.rooms.turns import among_friends, awaits
from lobby.web.answers import DATABASE_FAULTS

logger = logging.getLogger(__name__)

TICK_SECONDS = 3
LOOK_AGAIN = timedelta(seconds=10)
RETRY_AFTER = timedelta(minutes=15)
# A day of tries.
MOST_FAILURES = 96
_SUBSCRIPTIONS_A_TICK = 100


async def run() -> None:
    if webpush.is_available():
        # A thread of its own, since a push service may be slow.
        await Worker("notifications").repeat(TICK_SECONDS, tell_whose_turn)


def tell_whose_turn() -> None:
    behind = PushSubscription.objects.exclude(seen_version=F("room__version"))
    due = behind.filter(not_before__lte=timezone.now()).select_related("room")
    for subscription in list(due.order_by("not_before")[:_SUBSCRIPTIONS_A_TICK]):
        try:
            look_at(subscription)
        except DATABASE_FAULTS:
            raise
        except Exception:
            # To the back of the queue, or one broken row would hold up all the others.
            logger.exception("A notification could not be sent")
            _put_off(subscription)


def look_at(subscription: PushSubscription) -> None:
    """Send what this device is owed, unless another process gets there first."""
    row, visitor = PushSubscription.objects.filter(pk=subscription.pk), subscription.visitor
    try:
        table = read_table(subscription.room.code)
    except (Refusal, CorruptGame):  # it has closed, or can never be played again
        row.delete()
        return
    room = table.room
    if not (among_friends(room) and table.players_of(visitor)):
        row.delete()
        return
    waits = room.over_days and awaits(table, read_choices(table), visitor)
    if not waits or turn_key(table) == subscription.told:
        row.update(seen_version=room.version)
    elif _is_watching(table, visitor):
        row.update(not_before=timezone.now() + LOOK_AGAIN)
    elif row.filter(told=subscription.told).update(told=turn_key(table), seen_version=room.version):
        _send(subscription, table)


def _is_watching(table: Table, visitor: str) -> bool:
    """An open page counts for only so long, as it may be a forgotten tab."""
    game, _ = table.running()
    attendance = Attendance.of(table.room)
    here = any(map(attendance.sees, table.players_of(visitor)))
    return here and timezone.now() - game.moved_at < WANDERED_OFF


def _send(subscription: PushSubscription, table: Table) -> None:
    room = table.room
    with speaking(offered(subscription.language) or ENGLISH.code):
        message = {
            "title": str(msg("Your turn in %(game)s", game=table.engine.title)),
            "body": room.title or str(msg("Room %(code)s", code=room.code)),
            "path": f"/r/{room.code}/",
        }
    # The browser may have subscribed afresh while we wait for the answer.
    row = PushSubscription.objects.filter(pk=subscription.pk, endpoint=subscription.endpoint)
    delivery = webpush.send(subscription, message)
    if delivery is Delivery.DEAD:
        row.delete()
    elif delivery is Delivery.TRY_LATER:
        row.filter(told=turn_key(table)).update(told=subscription.told, seen_version=0)
        _put_off(subscription)
    elif subscription.failures:
        row.update(failures=0)


def _put_off(subscription: PushSubscription) -> None:
    row = PushSubscription.objects.filter(pk=subscription.pk)
    row.update(failures=F("failures") + 1, not_before=timezone.now() + RETRY_AFTER)
    row.filter(failures__gte=MOST_FAILURES).delete()
