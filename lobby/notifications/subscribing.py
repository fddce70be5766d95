"""Turning a device's notifications on and off, in one room, and the script that shows them."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.messages import Message, msg, reader
from lobby.models.notifications import PushSubscription
from lobby.notifications import webpush
from lobby.refusals import Refusal
from lobby.rooms.ballots import read_choices
from lobby.rooms.table import Table
from lobby.rooms.turns import among_friends, awaits
from lobby.web.fields import Fields, text


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the pages under its own address, so this one is at the root."""
    script = Path(str(finders.find("js/service-worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def offer_for(table: Table, visitor: str) -> dict[str, object] | None:
    """What the page needs for its switch, if this visitor may have notifications here."""
    if _objection(table, visitor):
        return None
    return {"key": webpush.public_key(), "on": _own(table, visitor).exists()}


def subscribe(table: Table, visitor: str, fields: Fields) -> None:
    """Runs inside `changing`. A second time, it replaces what the browser gave before."""
    if objection := _objection(table, visitor):
        raise Refusal("forbidden", objection)
    given = {name: text(fields, name) for name in ("endpoint", "p256dh", "auth")}
    if not webpush.is_known_service(given["endpoint"]):
        raise Refusal("invalid", msg("Dicehall does not know this browser’s notification service."))
    if not webpush.are_keys(given["p256dh"], given["auth"]):
        raise Refusal("invalid", msg("This browser’s keys for notifications cannot be read."))
    given["language"] = reader.get().code
    # They are looking at this turn, and need no telling.
    told = turn_key(table) if awaits(table, read_choices(table), visitor) else ""
    PushSubscription.objects.update_or_create(
        room=table.room,
        visitor=visitor,
        defaults={"player": table.players_of(visitor)[0], "told": told, "failures": 0, **given},
    )


def unsubscribe(table: Table, visitor: str, fields: Fields) -> None:
    _own(table, visitor).delete()


def turn_key(table: Table) -> str:
    """Names the turn being played, or the throw being chosen for, among all of a room's."""
    game, match = table.running()
    return f"{game.pk}:{table.room.throw_seq if table.choosing else match.state.turn_number}"


def _own(table: Table, visitor: str) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(room=table.room, visitor=visitor)


def _objection(table: Table, visitor: str) -> Message | None:
    if not among_friends(table.room):
        return msg("A class’s games never send notifications.")
    if not webpush.is_available():
        return msg("This Dicehall does not send notifications.")
    if not table.players_of(visitor):
        return msg("Only this room’s players can have its notifications.")
    if not table.room.over_days:
        return msg("Notifications are for games played over days.")
    return None
