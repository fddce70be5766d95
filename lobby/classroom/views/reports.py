"""After the lesson: reports, and things to print."""

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import select_template
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import GAMES
from games.messages import msg
from lobby.classroom.progress.downloads import progress_rows, trend_rows
from lobby.classroom.progress.summaries import class_progress
from lobby.classroom.reports.dice_chart import chart_of
from lobby.classroom.reports.downloads import spreadsheet_rows
from lobby.classroom.reports.results import games_of, make_report
from lobby.classroom.views.answering import for_teacher, page
from lobby.models import Classroom, LessonTally
from lobby.refusals import Refusal
from lobby.rooms.setup import read_game
from lobby.web.answers import refusable
from lobby.web.fields import number, switch
from lobby.web.spreadsheets import csv_response
from lobby.web.workbooks import workbook_response

DEFAULT_CARD = "classroom/cards/running_total.html"


@require_safe
@for_teacher
def report(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    lesson = _lesson(request, classroom)
    made = make_report(classroom, lesson)
    if switch(request.GET, "each"):
        return page(request, "report_each", classroom, report=made, lesson=lesson)
    games = games_of(classroom, lesson)
    charts = (chart_of(games, sides) for sides in sorted({game.sides for game in GAMES.values()}))
    return page(
        request,
        "report",
        classroom,
        report=made,
        total=made.whole_class,
        lesson=lesson,
        lessons=_lessons(classroom),
        charts=[chart for chart in charts if chart.thrown],
    )


@require_safe
@for_teacher
def spreadsheet(request: HttpRequest, classroom: Classroom) -> HttpResponseBase:
    rows = spreadsheet_rows(make_report(classroom, _lesson(request, classroom)))
    return csv_response(f"dicehall-{classroom.code}-{timezone.localdate()}.csv", rows)


@require_safe
@for_teacher
def workbook(request: HttpRequest, classroom: Classroom) -> HttpResponseBase:
    """Trends are of all the lessons, so one lesson's workbook has none."""
    lesson, progress = _lesson(request, classroom), class_progress(classroom)
    sheets = {
        "Report": spreadsheet_rows(make_report(classroom, lesson)),
        "Progress": progress_rows(progress, lesson),
    }
    if lesson is None:
        sheets["Trends"] = trend_rows(progress)
    return workbook_response(f"dicehall-{classroom.code}-{timezone.localdate()}.xlsx", sheets)


@require_safe
@for_teacher
def printables(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return page(request, "printables", classroom, games=GAMES.values())


@require_safe
@refusable
def score_card(request: HttpRequest, game_name: str) -> HttpResponse:
    game = read_game({"game": game_name})
    card = select_template([f"boards/{game.name}/score_card.html", DEFAULT_CARD])
    return render(request, "classroom/score_card.html", {"game": game, "card": card})


def _lessons(classroom: Classroom) -> list[dict[str, object]]:
    """Each with its day. A lesson may have had quick sums and no round."""
    tallies = LessonTally.objects.filter(pupil__classroom=classroom, home=False)
    days = dict(tallies.values_list("lesson").annotate(Min("day")))
    for lesson, began in classroom.rounds.values_list("lesson").annotate(Min("started_at")):
        days[lesson] = timezone.localdate(began)
    return [{"lesson": lesson, "on": days[lesson]} for lesson in sorted(days)]


def _lesson(request: HttpRequest, classroom: Classroom) -> int | None:
    lesson = number(request.GET, "lesson")
    if lesson is not None and not 1 <= lesson <= classroom.lesson:
        raise Refusal(
            "not_found", msg("This class has had no lesson %(number)s.", number=str(lesson))
        )
    return lesson
