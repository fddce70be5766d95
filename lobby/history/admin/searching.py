"""The search box of each list. Each alternative is a query of its own, so each uses its index."""

from typing import Any

from django.db.models import Q, QuerySet

from lobby.history.finding import PUBLIC_ID
from lobby.models import Classroom, Game, Player, Pupil, Room, Seat
from lobby.text import name_key

# A shorter search finds whole names only: one letter is part of nearly every name.
SHORTEST_PART = 3


def games(rows: QuerySet[Game], term: str) -> QuerySet[Game]:
    if public_id := PUBLIC_ID.search(term):  # an ID, or a whole link
        return rows.filter(public_id=public_id[0])
    return _any_of(
        rows,
        Seat.objects.filter(player__in=_players_called(term)).order_by().values("game"),
        Game.objects.filter(room__in=_rooms_coded(term)).values("pk"),
    )


def rooms(rows: QuerySet[Room], term: str) -> QuerySet[Room]:
    named = Player.objects.filter(pk__in=_players_called(term))
    return _any_of(rows, named.values("room"), _rooms_coded(term))


def players(rows: QuerySet[Player], term: str) -> QuerySet[Player]:
    seated = Player.objects.filter(room__in=_rooms_coded(term))
    return _any_of(rows, Player.objects.filter(pk__in=_players_called(term)), seated)


def classes(rows: QuerySet[Classroom], term: str) -> QuerySet[Classroom]:
    return _any_of(rows, _classes_called(term), _pupils_called(term).values("classroom"))


def pupils(rows: QuerySet[Pupil], term: str) -> QuerySet[Pupil]:
    in_class = Pupil.objects.filter(classroom__in=_classes_called(term))
    return _any_of(rows, _pupils_called(term), in_class)


def _any_of(rows: QuerySet[Any], *keys: QuerySet[Any, Any]) -> QuerySet[Any]:
    first, *rest = (part if part.query.values_select else part.values("pk") for part in keys)
    return rows.filter(pk__in=first.union(*rest, all=True))


def _players_called(term: str) -> QuerySet[Player, Any]:
    """By the name at the table, or by the name on the class list."""
    as_listed = Player.objects.filter(pupil__in=_pupils_called(term)).values("pk")
    return Player.objects.filter(_named(term)).values("pk").union(as_listed, all=True)


def _pupils_called(term: str) -> QuerySet[Pupil]:
    return Pupil.objects.filter(_named(term) | _holds("full_name", term))


def _classes_called(term: str) -> QuerySet[Classroom]:
    return Classroom.objects.filter(Q(code=_as_code(term)) | Q(title__icontains=term))


def _rooms_coded(term: str) -> QuerySet[Room, Any]:
    """The room with this code, or the tables of the classes with this code or title."""
    tables = Room.objects.filter(round__classroom__in=_classes_called(term)).values("pk")
    return Room.objects.filter(code=_as_code(term)).values("pk").union(tables, all=True)


def _named(term: str) -> Q:
    key = name_key(term)
    return Q(name_key__contains=key) if _is_a_part(key) else Q(name_key=key)


def _holds(field: str, term: str) -> Q:
    return Q((f"{field}__icontains" if _is_a_part(term) else f"{field}__iexact", term))


def _is_a_part(text: str) -> bool:
    return len(text.encode()) >= SHORTEST_PART  # in bytes: one Chinese character says enough


def _as_code(term: str) -> str:
    return "".join(term.replace("-", " ").split()).upper()
