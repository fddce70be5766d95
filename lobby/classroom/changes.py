"""The one way to change a class.

The class is locked first, then all its open tables in the order that the move queue locks rooms.
An action may then change those tables in any order without a deadlock.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lobby.codes import read_code, unknown_code
from lobby.models import Classroom, Room, Round
from lobby.models.prepared import prepared
from lobby.realtime.hub import hub
from lobby.rooms import rows, sql

_COLUMNS = [column for column in rows.columns(Classroom) if column != "id"]


def topic(code: str) -> str:
    return f"class.{code}"


@contextmanager
def changing_class(code: str, *, by_person: bool = True) -> Iterator[Classroom]:
    """The class, locked. Its own fields are saved on the way out; an exception undoes all.

    Timers, housekeeping and admins are not `by_person`: what they do is no use of the class.
    """
    with transaction.atomic():
        classroom = _find(_lock_class, code)
        _lock_tables(classroom.pk)
        yield classroom
        if classroom.pk is not None:
            classroom.version += 1
            classroom.used_at = timezone.now() if by_person else classroom.used_at
            sql.update(classroom, _COLUMNS)
        transaction.on_commit(lambda: hub.publish(topic(classroom.code), {}), robust=True)


def read_class(code: str) -> Classroom:
    return _find(_read_class, code)


@prepared
def class_by_id(class_id: int) -> QuerySet[Classroom]:
    return Classroom.objects.filter(pk=class_id)


@prepared
def _read_class(code: str) -> QuerySet[Classroom]:
    return Classroom.objects.filter(code=code)


@prepared
def _lock_class(code: str) -> QuerySet[Classroom]:
    return Classroom.objects.filter(code=code).select_for_update(no_key=True)


@prepared
def _lock_tables(class_id: int) -> QuerySet[Room, int]:
    tables = Room.objects.filter(round__in=Round.objects.filter(classroom=class_id), closed=False)
    return tables.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)


def _find(look_up: Callable[[str], list[Classroom]], typed: str) -> Classroom:
    code = read_code(typed)
    if found := look_up(code):
        return found[0]
    raise unknown_code(code, "class")
