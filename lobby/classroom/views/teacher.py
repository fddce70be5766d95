"""Running a lesson: the dashboard, the projector and the teacher's buttons."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from games import GAMES
from games.messages import listed
from lobby.classroom.changes import changing_class, read_class
from lobby.classroom.experiments import views as experiments
from lobby.classroom.lessons import dashboard, helping, placing, stage, tables
from lobby.classroom.lessons.dashboard_version import teacher_message
from lobby.classroom.lessons.standings import standings, top_few
from lobby.classroom.pupils.presence import gone_quiet
from lobby.classroom.reports.dice_chart import chart_of
from lobby.classroom.reports.ending import ending_of
from lobby.classroom.reports.results import games_of
from lobby.classroom.subscriptions import DashboardSubscription
from lobby.classroom.views.answering import answer, for_teacher, page
from lobby.classroom.views.hosting import TABLE_SIZES
from lobby.models import Classroom
from lobby.models.classes import Phase, by_device
from lobby.realtime.polling import poll_response, read_poll
from lobby.refusals import Refusal
from lobby.web.address import share_address
from lobby.web.answers import asks_first, wants_json
from lobby.web.fields import Fields, as_number, text
from lobby.web.qr import qr_svg
from lobby.web.visitors import visitor_of

TIMERS = (3, 5, 10, 15, 20, 30)
# How many letters fit on the wall at each size of name in class-projector.css, largest first.
WALL_HOLDS = (135, 235, 530, 750, 1150, 1750, 2650, 3350)
# The same on the shelves in class-stage.css.
STAGE_HOLDS = (70, 150, 290, 480, 800, 1300, 2200, 2900)
# What a name's tile adds to its width, in letters.
TILE_LETTERS = 3


def dashboard_page(
    request: HttpRequest, classroom: Classroom, refusal: Refusal | None = None
) -> HttpResponse:
    shared = _shared(request, classroom)
    playing, pupils = tables.running_round(classroom), list(classroom.present())
    seats, plan = tables.seats_in(playing), placing.plan_of(pupils)
    quiet = set() if playing else set(gone_quiet(classroom))
    in_need = dashboard.in_need(classroom, pupils)
    return page(
        request,
        "dashboard",
        classroom,
        refusal,
        pupils=pupils,
        devices=by_device(pupils),
        in_need=in_need,
        cards=dashboard.table_cards(classroom, playing, in_need) if playing else [],
        stage=stage.stage_of(playing, {}),
        latecomers=[p for p in pupils if playing and not playing.on_paper and p.pk not in seats],
        away={pupil for pupil in pupils if pupil.pk in quiet},
        plan=plan,
        unplanned=[pupil for pupil in pupils if pupil.planned_table is None],
        new_table=max(plan, default=0) + 1,
        removed=classroom.pupils.filter(removed=True),
        absent=classroom.pupils.filter(joined_at=None, list_line__isnull=False).order_by(
            "name_key"
        ),
        has_list=classroom.pupils.exclude(list_line=None).exists(),
        games=GAMES.values(),
        house_rules=listed(classroom.rules_for(classroom.engine).house_rules(), "comma"),
        sizes=TABLE_SIZES,
        timers=sorted({*TIMERS, classroom.minutes} - {0}),
        **shared,
    )


@require_safe
@for_teacher
def projector(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return _projector_page(request, classroom)


def _projector_page(
    request: HttpRequest, classroom: Classroom, refusal: Refusal | None = None
) -> HttpResponse:
    here = f"{classroom.get_absolute_url()}projector/"
    shared, last = _shared(request, classroom), classroom.last_round()
    if "invite" not in request.GET and (experiment := classroom.experiments.current()):
        return experiments.projector(request, experiment, shared)
    game = last.engine if last else classroom.engine
    inviting = last is None or "invite" in request.GET
    if not inviting and (on := stage.stage_of(tables.running_round(classroom), request.GET)):
        letters = sum(len(tile.name) + TILE_LETTERS for tile in (*on.standing, *on.sitting))
        shared |= {
            "crowd": bisect_left(STAGE_HOLDS, letters),
            "own_path": f"{here}?{request.GET.urlencode()}".rstrip("?"),
        }
        return page(request, "projector", classroom, refusal, game=game, stage=on, **shared)
    pupils = list(classroom.present())
    return page(
        request,
        "projector",
        classroom,
        refusal,
        game=game,
        here=len(pupils),
        arrivals=pupils,
        crowd=bisect_left(WALL_HOLDS, sum(len(pupil.name) + TILE_LETTERS for pupil in pupils)),
        top=top_few(standings(classroom)),
        chart=chart_of(games_of(classroom, classroom.lesson), game.sides),
        ending=None if inviting and classroom.phase != Phase.ENDED else ending_of(classroom),
        inviting=inviting,
        own_path=here + ("?invite" if "invite" in request.GET else ""),
        **shared,
    )


@require_safe
@for_teacher
def poll(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return poll_response(
        DashboardSubscription(classroom), visitor_of(request), read_poll(request)[1]
    )


@require_POST
@for_teacher
@asks_first
def change(
    request: HttpRequest, classroom: Classroom, action: Callable[[Classroom, Fields], None]
) -> HttpResponse:
    """Any action that is one change to the class."""

    def locked() -> None:
        with changing_class(classroom.code) as changed:
            action(changed, request.POST)

    return _attempt(request, classroom, locked)


@require_POST
@for_teacher
def help_table(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    visitor = visitor_of(request)
    return _attempt(
        request, classroom, lambda: helping.help_table(classroom, visitor, request.POST)
    )


@require_POST
@for_teacher
def throw(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    visitor = visitor_of(request)
    return _attempt(request, classroom, lambda: stage.throw(classroom, visitor, request.POST))


def _attempt(
    request: HttpRequest, classroom: Classroom, action: Callable[[], None]
) -> HttpResponse:
    try:
        action()
    except Refusal as refusal:
        if wants_json(request):
            raise
        # The dashboard shows who is struggling, so it must never come up on the wall.
        if text(request.POST, "from") == "projector":
            return _projector_page(request, read_class(classroom.code), refusal)
        return dashboard_page(request, read_class(classroom.code), refusal)
    pupil = as_number(text(request.POST, "pupil"))
    pages = {
        "projector": "projector/",
        "plan": "?still#plan",
        "pupil": f"pupils/{pupil}/" if type(pupil) is int else "",
    }
    return answer(request, classroom, pages.get(text(request.POST, "from"), ""))


def _shared(request: HttpRequest, classroom: Classroom) -> dict[str, Any]:
    # The stamp is taken first, so that whatever happens during the drawing causes another.
    message, last = teacher_message(classroom), classroom.last_round()
    address = share_address(request)
    return {
        "message": message,
        "round": last,
        "next_round": last.number + 1 if last else 1,
        "seconds_left": dashboard.seconds_left(classroom, last),
        "address": address,
        # A browser adds the scheme by itself, and a child has less to type.
        "short_address": address.url.partition("://")[2],
        "qr": lambda: qr_svg(address.url + classroom.get_absolute_url()),
    }
