"""Erasures that people ask for, and doing them again when a restored backup has undone them."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from lobby import ledger
from lobby.classroom import deletion
from lobby.classroom.staff import members
from lobby.models import Classroom, Erasure, HomeCard, Knock, Player, Pupil, Room
from lobby.rooms.erasure import erase_players
from lobby.sqlite import scrub_on_commit

logger = logging.getLogger(__name__)


def erase_title(room: Room) -> None:
    """Not through `changing`, as the room may be closed. Its readers notice the version."""
    Room.objects.filter(pk=room.pk).update(title=str(room), version=F("version") + 1)
    scrub_on_commit()


def erase_knocks(*knocks: Knock) -> None:
    rises = {column: F(column) + 1 for column in ("version", "door_version")}
    Room.objects.filter(pk__in={knock.room_id for knock in knocks}).update(**rises)
    Knock.objects.filter(pk__in=[knock.pk for knock in knocks]).delete()
    scrub_on_commit()


def _erase_player(player: Player) -> None:
    erase_players(Player.objects.filter(pk=player.pk))


_KINDS: dict[str, tuple[type[ledger.Erasable], Callable[[Any], object]]] = {
    "classroom": (Classroom, partial(deletion.delete_class, asked=False)),
    "pupil": (Pupil, partial(deletion.erase_pupil, asked=False)),
    "player": (Player, _erase_player),
    "room": (Room, erase_title),
    "knock": (Knock, erase_knocks),
    "homecard": (HomeCard, HomeCard.delete),
}


def erase_again() -> int:
    """Carry out the ledger's lines that this database has not. Gives how many rows were erased."""
    erased = 0
    for line in ledger.not_carried_out():
        if line.who or line.kind in _KINDS:  # any other is a later release's, and waits for it
            with transaction.atomic():
                Erasure.objects.get_or_create(key=line.key)
                erased += _carry_out(line)
    if erased:
        logger.info("Erased again, as %s asks: %d", ledger.path().name, erased)
    return erased


def _carry_out(line: ledger.Line) -> int:
    if line.who:
        members.do_again(line.kind, line.who)
        return 0
    model, erase = _KINDS[line.kind]
    erased = 0
    for pk, made_at in line.rows:
        row = model.objects.filter(pk=pk).first()
        if row and ledger.made_at(row) == made_at:
            erase(row)
            erased += 1
    return erased
