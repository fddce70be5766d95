"""What a class says about itself: to anyone with its code, to a pupil and to its teacher."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self
from weakref import WeakValueDictionary

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from lobby.classroom.access import Claim, at_device, pupils_of, teaches, teaching_devices
from lobby.classroom.lessons import tables
from lobby.classroom.pupils import class_list
from lobby.models import Classroom, Player, Pupil
from lobby.models.classes import Phase
from lobby.models.prepared import prepared


@dataclass(frozen=True)
class Device:
    """The pupils at one browser, as `at_device` gives them, and their table's code."""

    pupils: Sequence[Pupil] = ()
    table: str | None = None

    @classmethod
    def load(cls, classroom: Classroom, visitor: str) -> Self:
        """For one request, at a cost that does not grow with the class."""
        pupils = pupils_of(classroom, visitor)
        if not pupils or classroom.phase != Phase.PLAYING:
            return cls(pupils)
        return cls(pupils, next(iter(_tables_of([pupil.pk for pupil in pupils])), None))

    def message(self, classroom: Classroom) -> dict[str, Any]:
        return _message(_state(classroom, self.pupils, self.table), page_stamp(classroom))


@dataclass(frozen=True)
class Snapshot:
    """A class at one moment, from which every visitor's state follows with no further query."""

    classroom: Classroom
    teachers: frozenset[str]
    # Each device's pupils, by the fingerprint of its visitor.
    claims: dict[str, list[Claim]]
    # Table codes, by pupil id.
    seats: dict[int, str]
    stamp: str

    @staticmethod
    def of(classroom: Classroom) -> "Snapshot":
        """The one that this process already has, if the class is still at that version."""
        known = _snapshots.get(classroom.code)
        if known is None or known.classroom.version != classroom.version:
            known = _snapshots[classroom.code] = Snapshot.load(classroom)
        return known

    @classmethod
    def load(cls, classroom: Classroom) -> Self:
        devices = defaultdict(list)
        for row in _claims(classroom.pk):
            devices[row[0]].append(Claim(*row[1:]))
        return cls(
            classroom,
            teaching_devices(classroom),
            {owner: at_device(claims) for owner, claims in devices.items()},
            tables.seats_in(tables.running_round(classroom)),
            page_stamp(classroom),
        )

    def message_for(self, visitor: str | None) -> dict[str, Any]:
        pupils = self.claims.get(visitor or "", [])
        table = next((self.seats[pupil.pk] for pupil in pupils if pupil.pk in self.seats), None)
        return _message(_state(self.classroom, pupils, table), self.stamp)


# By code. A class's subscription is what keeps its entry alive.
_snapshots: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()


def stamp_of(*facts: object) -> str:
    """Keyed, so that nobody can test a guess at the names behind it."""
    return salted_hmac("class stamp", repr(facts)).hexdigest()[:12]


def page_stamp(classroom: Classroom) -> str:
    """Changes when the page for joining or waiting does, but not with each pupil who joins."""
    settings = (classroom.title, classroom.game_name, classroom.naming, classroom.maths)
    names = _names_on_show(classroom.pk)
    return stamp_of(settings, classroom.language, names, classroom.experiments.stamp())


def state_for(classroom: Classroom, visitor: str) -> dict[str, Any]:
    """The state in an HTTP answer."""
    device = Device.load(classroom, visitor)
    state = _state(classroom, device.pupils, device.table)
    if not teaches(classroom, visitor):
        return state
    last = classroom.last_round()
    return state | {
        "pupils": [pupil.name for pupil in classroom.present()],
        "roster": [pupil.full_name for pupil in class_list.listed(classroom)],
        "tables": last.table_codes() if last else [],
    }


def _state(
    classroom: Classroom, pupils: Sequence[Pupil | Claim], table: str | None
) -> dict[str, Any]:
    state = {
        "code": classroom.code,
        "phase": classroom.phase,
        "paused": classroom.paused,
        "joining": classroom.joining,
        "table": table,
    }
    if pupils:
        first, names = pupils[0], [pupil.name for pupil in pupils]
        state |= {"name": first.name, "names": names, "removed": first.removed, "sums": first.sums}
    if len(pupils) > 1:
        state["sums_of"] = {pupil.name: pupil.sums for pupil in pupils}
    return state


def _message(state: dict[str, Any], stamp: str) -> dict[str, Any]:
    return {"type": "class", "state": state, "stamp": stamp}


@prepared
def _tables_of(pupil_ids: list[int]) -> QuerySet[Player, str]:
    seated = Player.objects.filter(
        pupil__in=pupil_ids,
        place__isnull=False,
        room__closed=False,
        room__round__isnull=False,
        room__round__ended_at=None,
    )
    return seated.order_by("pk").values_list("room__code", flat=True)


@prepared
def _claims(class_id: int) -> QuerySet[Pupil, tuple[Any, ...]]:
    claimed = Pupil.objects.filter(classroom=class_id).exclude(owner="")
    return claimed.values_list("owner", *Claim._fields)


@prepared
def _names_on_show(class_id: int) -> QuerySet[Pupil, tuple[Any, ...]]:
    unclaimed = Q(joined_at__isnull=False, owner="")
    shown = Pupil.objects.filter(unclaimed | Q(list_line__isnull=False), classroom=class_id)
    names = shown.order_by("pk").annotate(waits=unclaimed)
    return names.values_list("name", "list_line", "waits", "released")
