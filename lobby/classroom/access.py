"""Who may open a class, and who runs it."""

from django.http import HttpRequest

from lobby.classroom.changes import read_class
from lobby.models import Classroom, Pupil
from lobby.refusals import Refusal
from lobby.web import limits
from lobby.web.visitors import visitor_of


def teaches(classroom: Classroom, visitor: str | None) -> bool:
    return classroom.teachers.filter(visitor=visitor or "").exists()


def pupil_of(classroom: Classroom, visitor: str | None) -> Pupil | None:
    """The name that this visitor has claimed for the lesson, even if it has been removed."""
    return classroom.pupils.filter(owner=visitor).first() if visitor else None


def require_teacher(classroom: Classroom, visitor: str | None) -> None:
    if not teaches(classroom, visitor):
        raise Refusal("forbidden", "Only this class's teacher can do that.")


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
