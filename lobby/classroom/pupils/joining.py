"""A pupil claims a name for the lesson. Runs inside `changing_class`."""

from collections.abc import Callable, Sequence
from functools import cache

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.messages import listed, msg, nmsg, sentences
from lobby.classroom.access import pupils_of, teaches
from lobby.classroom.lessons import tables
from lobby.classroom.pupils import sharing
from lobby.classroom.pupils.class_list import NO_HISTORY
from lobby.classroom.pupils.nicknames import nickname
from lobby.classroom.pupils.rude_names import is_rude
from lobby.classroom.pupils.sharing import MOST_ON_A_DEVICE
from lobby.classroom.rosters import MAX_PUPILS
from lobby.models import Classroom, Pupil, Seat
from lobby.models.classes import PRESENT, Naming, Phase
from lobby.models.prepared import prepared
from lobby.refusals import Refusal
from lobby.text import clean_name, clean_text, name_key
from lobby.web.fields import Fields, number, switch, text

_UNCLAIMED = Q(owner="", removed=False, joined_at__isnull=False)
_TO_PICK = {
    "closed": Q(released=True),
    "open": _UNCLAIMED,
    "listed": _UNCLAIMED | Q(list_line__isnull=False),
}


def join(classroom: Classroom, visitor: str, fields: Fields) -> None:
    """Joining again keeps the same name, unless `another` asks for one more on this device."""
    mine = classroom.claimed_by(visitor)
    typed = clean_text(text(fields, "name"))
    if mine and all(pupil.removed for pupil in mine):
        raise Refusal("forbidden", msg("Your teacher has taken you out of this lesson."))
    if mine and (not switch(fields, "another") or _is_second_tap(mine, typed, fields)):
        return
    if why_not := why_no_partner(mine):
        raise why_not
    if teaches(classroom, visitor):
        raise Refusal("forbidden", msg("This is the teacher's device. Pupils join on their own."))
    if classroom.phase == Phase.ENDED:
        raise Refusal(
            "forbidden", msg("This lesson has ended. Wait for your teacher to open the next.")
        )
    pupil = (_pupil_called if classroom.joining else _released_pupil)(classroom, typed)
    if pupil.owner or pupil.removed:
        raise _name_taken(classroom, pupil, visitor)
    returning = pupil.joined_at is not None
    if not returning and len(_present(classroom.pk)) >= MAX_PUPILS:
        raise Refusal(
            "full",
            nmsg(
                "This class is full: it holds %(count)s pupil.",
                "This class is full: it holds %(count)s pupils.",
                MAX_PUPILS,
            ),
        )
    pupil.owner, pupil.released, pupil.used_at = visitor, False, timezone.now()
    pupil.device_place = max((partner.device_place + 1 for partner in mine), default=0)
    pupil.joined_at = pupil.joined_at or pupil.used_at
    pupil.save()
    if returning and classroom.phase == Phase.PLAYING:
        tables.follow(classroom, pupil)
    if mine:
        sharing.gather(classroom, pupil)
    tables.seat_arrivals(classroom)


def why_no_partner(claimed: Sequence[Pupil]) -> Refusal | None:
    """Why a device with these names may have no more."""
    if any(pupil.removed for pupil in claimed):
        # Or else whoever was removed could come straight back under another name.
        return Refusal("forbidden", msg("Ask your teacher before you add anyone to this device."))
    if len(claimed) >= MOST_ON_A_DEVICE:
        return Refusal(
            "full",
            nmsg(
                "This device is full: %(count)s can share it at most.",
                "This device is full: %(count)s can share it at most.",
                MOST_ON_A_DEVICE,
            ),
        )
    return None


def names_to_pick(classroom: Classroom) -> QuerySet[Pupil]:
    """The list, if pupils pick from it, and any seat that is waiting for a new device.

    Claimed names stay on the list, so that it does not shift under a child's finger.
    While joining is closed, only those whom the teacher is moving to a new device.
    """
    return classroom.pupils.filter(_TO_PICK[_picking(classroom)]).order_by("name_key")


def names_on_show(classroom: Classroom) -> list[tuple[str, bool]]:
    """Each of `names_to_pick`, and whether it is taken."""
    rows = _name_reader(_picking(classroom))(classroom.pk)
    return [(name, bool(owner) or removed) for name, owner, removed in rows]


def _picking(classroom: Classroom) -> str:
    if not classroom.joining:
        return "closed"
    return "listed" if classroom.naming == Naming.LISTED else "open"


def step_back(classroom: Classroom, visitor: str, fields: Fields) -> None:
    """Give back a name that was picked or typed by mistake, before it has played this lesson.

    On a shared device it is the one in `name`, or else the last to be added.
    """
    mine, key = pupils_of(classroom, visitor), name_key(text(fields, "name"))
    pupil = next((each for each in reversed(mine) if not key or each.name_key == key), None)
    if pupil is None:
        return
    if pupil not in may_step_back(classroom, mine):
        raise Refusal("started", msg("Ask your teacher to change your name."))
    tables.unseat(classroom, pupil)
    if pupil.list_line is None and classroom.pupils.filter(NO_HISTORY).contains(pupil):
        pupil.delete()
        return
    pupil.owner, pupil.joined_at, pupil.planned_table = "", None, None
    pupil.save()
    tables.follow(classroom, pupil)


def may_step_back(classroom: Classroom, device: Sequence[Pupil]) -> list[Pupil]:
    """Which of a device's pupils may. Its first nickname stays, or it would be drawn for ever."""
    free = device[1:] if classroom.naming == Naming.GENERATED else device
    if not free or not classroom.joining:
        return []
    played = _have_played([pupil.pk for pupil in free], classroom.lesson)
    return [pupil for pupil in free if not pupil.removed and pupil.pk not in played]


def _is_second_tap(mine: list[Pupil], typed: str, fields: Fields) -> bool:
    """The form says how many the device had when it was drawn, since a nickname has no name yet."""
    had = number(fields, "had")
    return had is not None and had < len(mine) and (not typed or bool(_matches(mine, typed)))


def _name_taken(classroom: Classroom, pupil: Pupil, visitor: str) -> Refusal:
    if pupil.owner == visitor:
        problem = msg("%(name)s is already on this device.", name=pupil.name)
        advice = msg("Tap your partner's name.")
    else:
        problem = msg("Someone here is already called %(name)s.", name=pupil.name)
        advice = msg("If that is you, ask your teacher.")
    if classroom.naming != Naming.LISTED:
        advice = msg("Add the first letter of your last name.")
    return Refusal("name_taken", sentences(problem, advice))


def _pupil_called(classroom: Classroom, typed: str) -> Pupil:
    """The pupil whom this name means, who is not yet saved if the name is new."""
    key = name_key(typed)
    if classroom.naming == Naming.GENERATED:
        if key and (known := names_to_pick(classroom).filter(name_key=key).first()):
            return known
        return _new_pupil(classroom, nickname(classroom.pupils.values_list("name", flat=True)))
    candidates = _candidates(classroom, typed)
    matches = _matches(candidates, typed)
    if classroom.naming == Naming.LISTED:
        matches = [pupil for pupil in matches if pupil.list_line is not None or pupil.joined_at]
        if not matches:
            raise Refusal("invalid", msg("That name is not on the class list. Pick yours from it."))
    # Namesakes whom the teacher has not told apart have nothing to choose by.
    if len(matches) > 1 and any(pupil.renamed for pupil in matches):
        raise _which_one(matches)
    if matches:
        return min(matches, key=lambda pupil: bool(pupil.owner))
    name = clean_name(typed)
    if is_rude(name):
        raise Refusal("invalid", msg("That name cannot be used here. Please use your first name."))
    alike = [pupil for pupil in candidates if _is_short_for(name, pupil)]
    if any(not pupil.owner and not pupil.removed for pupil in alike) or len(alike) > 1:
        raise _which_one(alike)
    return _new_pupil(classroom, name)


def _candidates(classroom: Classroom, typed: str) -> list[Pupil]:
    """The few whom this name might mean: it is theirs, or its first word is in one of theirs."""
    key, word, names = name_key(typed), next(iter(_words(typed)), ""), _names(classroom.pk)
    ids = [pk for pk, short, _ in names if short == key] or [
        pk for pk, short, full in names if word in short or (full and word in name_key(full))
    ]
    return list(classroom.pupils.filter(pk__in=ids)) if ids else []


def _released_pupil(classroom: Classroom, typed: str) -> Pupil:
    if matches := _matches(list(names_to_pick(classroom)), typed):
        return matches[0]
    raise Refusal("forbidden", msg("Joining is closed. Ask your teacher to open it."))


def _matches(pupils: list[Pupil], typed: str) -> list[Pupil]:
    """Those with this short name, or else with it but for a full stop, or as their full name."""
    key, words = name_key(typed), _words(typed)
    return (
        [pupil for pupil in pupils if pupil.name_key == key]
        or [pupil for pupil in pupils if words and _words(pupil.name) == words]
        or [pupil for pupil in pupils if key and name_key(pupil.full_name) == key]
    )


def _is_short_for(typed: str, pupil: Pupil) -> bool:
    """As "Maya" and "Maya P" are for Maya Patel, but "May" is not."""
    *whole, last = _words(typed) or [""]
    for name in (pupil.name, pupil.full_name):
        words = _words(name)
        if len(words) > len(whole) and words[: len(whole)] == whole:
            word = words[len(whole)]
            if word == last or (whole and last.isalpha() and word.startswith(last)):
                return True
    return False


def _words(name: str) -> list[str]:
    return [name_key(word) for word in name.replace(".", " ").split()]


def _which_one(alike: list[Pupil]) -> Refusal:
    names = sorted(pupil.name for pupil in alike if not pupil.owner and not pupil.removed)
    if not names:
        return Refusal("name_taken", msg("Others here have that name. Add more of your last name."))
    message = msg(
        "Are you %(names)s? If not, add more of your last name.", names=listed(names, "or")
    )
    return Refusal("name_taken", message, names=names)


def _new_pupil(classroom: Classroom, name: str) -> Pupil:
    return Pupil(classroom=classroom, name=name, name_key=name_key(name))


@prepared
def _names(class_id: int) -> QuerySet[Pupil, tuple[int, str, str]]:
    return Pupil.objects.filter(classroom=class_id).values_list("pk", "name_key", "full_name")


@prepared
def _present(class_id: int) -> QuerySet[Pupil, int]:
    return Pupil.objects.filter(PRESENT, classroom=class_id).values_list("pk", flat=True)


@cache
def _name_reader(picking: str) -> Callable[[int], list[tuple[str, str, bool]]]:
    def names(class_id: int) -> QuerySet[Pupil, tuple[str, str, bool]]:
        pupils = Pupil.objects.filter(_TO_PICK[picking], classroom=class_id)
        return pupils.order_by("name_key").values_list("name", "owner", "removed")

    return prepared(names)


@prepared
def _have_played(pupil_ids: list[int], lesson: int) -> QuerySet[Seat, int | None]:
    seats = Seat.objects.filter(player__pupil__in=pupil_ids, game__room__round__lesson=lesson)
    return seats.values_list("player__pupil", flat=True)
