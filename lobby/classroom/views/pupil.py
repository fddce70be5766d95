"""The routes that anyone with the code may try."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from lobby.classroom.access import admit, teaches
from lobby.classroom.changes import changing_class, read_class
from lobby.classroom.experiments import views as experiments
from lobby.classroom.maths import no_sums
from lobby.classroom.pupils import joining
from lobby.classroom.pupils.presence import note_request
from lobby.classroom.reports.results import Results, make_report
from lobby.classroom.state import Device
from lobby.classroom.subscriptions import ClassSubscription
from lobby.classroom.views.answering import answer, page
from lobby.classroom.views.redirects import leave_a_trail
from lobby.classroom.views.teacher import dashboard_page
from lobby.models import Classroom, Pupil
from lobby.models.classes import Naming, Phase, Sums
from lobby.realtime.polling import poll_response, read_poll
from lobby.refusals import Refusal
from lobby.rooms.changes import read_table
from lobby.web.answers import refusable, wants_json
from lobby.web.fields import Fields
from lobby.web.visitors import visitor_of


@never_cache
@ensure_csrf_cookie
@require_safe
@refusable
def front(request: HttpRequest, code: str) -> HttpResponse:
    """The dashboard for the teacher, their table for a seated pupil, and for others the way in."""
    classroom = _visit(request, code)
    return answer(request, classroom) if wants_json(request) else _front_page(request, classroom)


@never_cache
@require_safe
@refusable
def poll(request: HttpRequest, code: str) -> HttpResponse:
    subscription = ClassSubscription(_visit(request, code))
    return poll_response(subscription, visitor_of(request), read_poll(request)[1])


@never_cache
@require_safe
@refusable
def board_without_sums(request: HttpRequest, code: str) -> HttpResponse:
    visitor = visitor_of(request)
    return JsonResponse(no_sums.own_board(admit(request, code, visitor), visitor))


@require_POST
@refusable
def change(
    request: HttpRequest, code: str, action: Callable[[Classroom, str, Fields], None]
) -> HttpResponse:
    visitor = visitor_of(request)
    admit(request, code, visitor)
    try:
        with changing_class(code) as classroom:
            action(classroom, visitor, request.POST)
    except Refusal as refusal:
        if wants_json(request):
            raise
        return _front_page(request, read_class(code), refusal)
    # In mid-round the partners' page says when a newcomer gets to play.
    stays = "had" in request.POST and classroom.phase == Phase.PLAYING
    return leave_a_trail(answer(request, classroom, "?partner" if stays else ""), classroom)


def _visit(request: HttpRequest, code: str) -> Classroom:
    visitor = visitor_of(request)
    classroom = admit(request, code, visitor)
    note_request(classroom, visitor)
    return classroom


def _front_page(
    request: HttpRequest, classroom: Classroom, refusal: Refusal | None = None
) -> HttpResponse:
    visitor = visitor_of(request)
    if teaches(classroom, visitor):
        return dashboard_page(request, classroom, refusal)
    device = Device.load(classroom, visitor)
    if not device.pupils:
        return _join_page(request, classroom, device, refusal)
    if not device.pupils[0].removed and ("partner" in request.GET or "had" in request.POST):
        return _partner_page(request, classroom, device, refusal)
    if device.table:
        return leave_a_trail(redirect("room", device.table), classroom)
    if not device.pupils[0].removed and (experiment := classroom.experiments.current()):
        return experiments.pupil_page(request, experiment, device.message(classroom), refusal)
    return _waiting_page(request, classroom, device, refusal)


def _join_page(
    request: HttpRequest, classroom: Classroom, device: Device, refusal: Refusal | None
) -> HttpResponse:
    message = device.message(classroom)
    names = joining.names_on_show(classroom)
    # Reloading would drop a half-typed name, or scroll a long list away from a finger.
    typing = classroom.joining and (classroom.naming != Naming.LISTED or bool(names))
    return page(request, "join", classroom, refusal, names=names, typing=typing, message=message)


def _partner_page(
    request: HttpRequest, classroom: Classroom, device: Device, refusal: Refusal | None
) -> HttpResponse:
    message = device.message(classroom)
    claimed = classroom.claimed_by(visitor_of(request))
    return page(
        request,
        "pupil_partner",
        classroom,
        refusal,
        device=device,
        sharers=_sharers(device),
        had=len(claimed),
        why_not=joining.why_no_partner(claimed),
        may_step_back=joining.may_step_back(classroom, device.pupils),
        names=joining.names_on_show(classroom),
        typing=True,
        message=message,
    )


def _sharers(device: Device) -> list[tuple[Pupil, str]]:
    """Each pupil, and what they must wait for before they play: a game, a round or nothing."""
    if device.table is None:
        return [(pupil, "") for pupil in device.pupils]
    table = read_table(device.table)
    waits = {player.pupil_id: "" if table.is_playing(player) else "game" for player in table.lineup}
    return [(pupil, waits.get(pupil.pk, "round")) for pupil in device.pupils]


def _waiting_page(
    request: HttpRequest, classroom: Classroom, device: Device, refusal: Refusal | None
) -> HttpResponse:
    message = device.message(classroom)
    begun = classroom.last_round() is not None
    results = [
        make_report(classroom, classroom.lesson, pupil, decisions=False).pupils[pupil]
        if begun
        else Results()
        for pupil in device.pupils
    ]
    return page(
        request,
        "waiting",
        classroom,
        refusal,
        pupil=device.pupils[0],
        everyone=list(zip(device.pupils, results, strict=True)),
        practising=classroom.maths
        and not classroom.paused
        and any(pupil.sums != Sums.OFF for pupil in device.pupils),
        played=any(each.games for each in results),
        game=classroom.engine,
        rules=classroom.rules_for(classroom.engine),
        may_step_back=joining.may_step_back(classroom, device.pupils),
        message=message,
    )
