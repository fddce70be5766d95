"""Who may open a class, and who runs it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.messages import msg, sentences
from lobby.classroom.changes import changing_class, read_class
from lobby.models import Classroom, Pupil, SignIn, StaffMember, Teacher
from lobby.models.classes import Phase
from lobby.models.prepared import prepared
from lobby.refusals import Refusal
from lobby.text import name_key
from lobby.web import limits
from lobby.web.fields import Fields, text
from lobby.web.visitors import visitor_of


class Claim(NamedTuple):
    """What a pupil's state is made from. A whole class of these is far quicker to load."""

    pk: int
    name: str
    sums: str
    removed: bool
    device_place: int


_P = TypeVar("_P", Pupil, Claim)


def posts_of(visitor: str | None, *related: str, **where: object) -> list[Teacher]:
    """The rows by which this browser teaches: its own, and those of whoever is signed in on it."""
    if not visitor or not _any_post(visitor):
        return []
    mine = Q(visitor=visitor)
    if settings.OIDC_ISSUER:
        mine |= Q(member__in=SignIn.objects.filter(visitor=visitor).values("member"))
    rows = Teacher.objects.filter(mine, **where).select_related("member", *related)
    return [row for row in rows if row.may_teach]


@prepared
def _any_post(visitor: str) -> QuerySet[Teacher, tuple[int]]:
    """Most who are asked about are pupils, and this is all that it takes to tell."""
    signed_in = SignIn.objects.filter(visitor=visitor).values("member")
    return Teacher.objects.filter(Q(visitor=visitor) | Q(member__in=signed_in)).values_list("pk")[
        :1
    ]


def teaches(classroom: Classroom, visitor: str | None) -> bool:
    return bool(posts_of(visitor, classroom=classroom))


def teaching_devices(classroom: Classroom) -> frozenset[str]:
    """Every browser that can run this class now."""
    rows = _teachers(classroom.pk)
    devices = {row.visitor for row in rows if row.visitor}
    if member_ids := [row.member_id for row in rows if row.member_id]:
        staff = [one for one in StaffMember.objects.filter(pk__in=member_ids) if one.may_teach]
        devices.update(SignIn.objects.filter(member__in=staff).values_list("visitor", flat=True))
    return frozenset(devices)


@prepared
def _teachers(class_id: int) -> QuerySet[Teacher]:
    return Teacher.objects.filter(classroom=class_id)


def signed_in(visitor: str) -> StaffMember | None:
    """The member of staff at this browser, if they may teach."""
    if not settings.OIDC_ISSUER:
        return None
    member = StaffMember.objects.filter(sign_ins__visitor=visitor).first()
    return member if member and member.may_teach else None


def pupils_of(classroom: Classroom, visitor: str | None) -> list[Pupil]:
    """The names that this visitor has claimed for the lesson, as `at_device` gives them."""
    return at_device(classroom.claimed_by(visitor)) if visitor else []


def at_device(claimed: Iterable[_P]) -> list[_P]:
    """A device's pupils, in the order added. Those removed count only if nobody else is left."""
    pupils = sorted(claimed, key=lambda pupil: pupil.device_place)
    return [pupil for pupil in pupils if not pupil.removed] or pupils


def pupil_of(classroom: Classroom, visitor: str | None) -> Pupil | None:
    return next(iter(pupils_of(classroom, visitor)), None)


def acting_pupil(classroom: Classroom, visitor: str | None, fields: Fields) -> Pupil:
    """The pupil on this device whom the field `name` picks, or else the first."""
    pupils, key = pupils_of(classroom, visitor), name_key(text(fields, "name"))
    if not pupils:
        raise Refusal("forbidden", msg("Join the class first."))
    pupil = next((pupil for pupil in pupils if not key or pupil.name_key == key), None)
    if pupil is None:
        raise Refusal("forbidden", msg("That name is not on this device."))
    if pupil.removed:
        raise Refusal("forbidden", msg("Your teacher has taken you out of this lesson."))
    return pupil


def require_teacher(classroom: Classroom, visitor: str | None) -> None:
    if teaches(classroom, visitor):
        return
    message = msg("Only this class's teacher can do that.")
    where = msg("Teachers sign in at “Host a class”.") if settings.OIDC_ISSUER else ""
    raise Refusal("forbidden", sentences(message, where))


def admit(request: HttpRequest, code: str, visitor: str | None) -> Classroom:
    """The class. Anyone with its code may knock, but nobody may go on guessing codes."""
    with limits.counting_wrong_codes(request):
        classroom = read_class(code)
    try:
        limits.check(limits.WRONG_CODES, request)
    except Refusal:
        if not (pupil_of(classroom, visitor) or teaches(classroom, visitor)):
            raise
    return classroom


def taught_class(request: HttpRequest, code: str) -> Classroom:
    """The class, for its teacher alone."""
    visitor = visitor_of(request)
    classroom = admit(request, code, visitor)
    require_teacher(classroom, visitor)
    return classroom


def taught_classes(request: HttpRequest) -> list[Classroom]:
    return classes_of(visitor_of(request))


def forget(visitor: str) -> None:
    """Someone pressed "Not you?" on this visitor's device."""
    SignIn.objects.filter(visitor=visitor).delete()
    claimed = Pupil.objects.filter(owner=visitor).values_list("classroom__code", flat=True)
    for code in {*claimed, *(classroom.code for classroom in classes_of(visitor))}:
        with changing_class(code) as classroom:
            classroom.teachers.filter(visitor=visitor).delete()
            mine = classroom.pupils.filter(owner=visitor)
            # In mid-round the seat waits for its pupil, on this device or another.
            if classroom.phase != Phase.PLAYING:
                mine.filter(removed=False).update(joined_at=None, planned_table=None)
            mine.update(owner="")


def classes_of(visitor: str) -> list[Classroom]:
    """The classes that this visitor teaches, the last used first."""
    classes = {post.classroom for post in posts_of(visitor, "classroom")}
    return sorted(classes, key=lambda classroom: classroom.used_at, reverse=True)
