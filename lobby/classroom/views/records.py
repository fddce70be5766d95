"""The teacher's page about one pupil: their names, joining two records, and erasing one."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from lobby.classroom import deletion
from lobby.classroom.changes import changing_class
from lobby.classroom.lessons import placing, tables
from lobby.classroom.pupils import actions, merging, sharing
from lobby.classroom.reports.results import make_report, told_apart
from lobby.classroom.views.answering import answer, for_teacher, page
from lobby.classroom.views.hosting import page_or_form
from lobby.models import Classroom, Pupil
from lobby.models.classes import SUMS
from lobby.refusals import Refusal
from lobby.text import name_key
from lobby.web.answers import wants_json
from lobby.web.fields import number


@page_or_form
@for_teacher
def one_pupil(request: HttpRequest, classroom: Classroom, pupil_id: str) -> HttpResponse:
    """Their results, and everything that the teacher can do about them. A POST renames them."""
    pupil = actions.named_pupil(classroom, {"pupil": pupil_id})
    if request.method != "POST":
        return _pupil_page(request, classroom, pupil)
    try:
        with changing_class(classroom.code) as locked:
            before = locked.pupils.count()
            actions.rename(locked, {**request.POST.dict(), "pupil": pupil.pk})
            done = "joined" if locked.pupils.count() < before else "saved"
    except Refusal as refusal:
        return _pupil_page(request, classroom, pupil, refusal)
    return answer(request, classroom, f"pupils/{pupil.pk}/?{done}")


@page_or_form
@for_teacher
def merge(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """A GET says what would happen, since it cannot be undone."""
    posted, refusal = request.method == "POST", None
    if _is_second_tap(request):
        kept = actions.named_pupil(classroom, request.POST, "into")
        return answer(request, classroom, f"pupils/{kept.pk}/")
    pupil, into = actions.pair_to_merge(classroom, request.POST if posted else request.GET)
    if posted:
        try:
            with changing_class(classroom.code) as locked:
                actions.merge(locked, request.POST)
        except Refusal as refused:
            refusal = refused
        else:
            return answer(request, classroom, f"pupils/{into.pk}/?joined")
    return page(
        request,
        "merge",
        classroom,
        refusal,
        pupil=pupil,
        into=into,
        both=[
            (each, make_report(classroom, only=each, decisions=False).pupils[each])
            for each in (pupil, into)
        ],
        doubt=merging.doubt(pupil, into),
        shared=merging.shared_games(pupil, into).count(),
        plays_on=merging.in_charge(into, pupil) if pupil.owner and into.owner else None,
    )


@require_POST
@for_teacher
def erase_pupil(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if not _is_second_tap(request):
        deletion.erase_pupil(actions.named_pupil(classroom, request.POST))
    return answer(request, classroom, "?erased")


def _is_second_tap(request: HttpRequest) -> bool:
    """A browser's form about a pupil who is already gone ends where the first tap did."""
    if wants_json(request) or not (pk := number(request.POST, "pupil")):
        return False
    return not Pupil.objects.filter(pk=pk).exists()


def _pupil_page(
    request: HttpRequest, classroom: Classroom, pupil: Pupil, refusal: Refusal | None = None
) -> HttpResponse:
    playing = tables.running_round(classroom)
    if playing:
        codes, code = playing.table_codes(), tables.seats_in(playing).get(pupil.pk)
        table_count, at = len(codes), codes.index(code) + 1 if code in codes else None
    else:
        table_count = max(placing.plan_of(list(classroom.present())), default=0)
        at = pupil.planned_table
    others = told_apart(list(classroom.pupils.all()))
    return page(
        request,
        "pupil",
        classroom,
        refusal,
        pupil=pupil,
        heading=others.pop(pupil, pupil.known_as),
        others=sorted(others.items(), key=lambda other: name_key(other[1])),
        names={"name": pupil.name, "full_name": pupil.full_name} | request.POST.dict(),
        results=make_report(classroom, only=pupil).pupils[pupil],
        claimable=not pupil.owner and (pupil.released or classroom.joining),
        partners=sharing.partners_of(classroom, pupil),
        one_table=bool((playing or classroom).engine.simultaneous),
        sums=SUMS.items(),
        tables=range(1, table_count + 1),
        new_table=table_count + 1,
        at_table=at,
    )
