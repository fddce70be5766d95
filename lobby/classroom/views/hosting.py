"""Making a class, its settings, its private link and deleting it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import GAMES, Game
from games.options import Choice, Flag, Option
from games.state import MAX_PLAYERS, MIN_PLAYERS
from lobby.classroom import gate, keeping, setup
from lobby.classroom.changes import changing_class
from lobby.classroom.views.answering import answer, for_teacher, page
from lobby.models import Classroom
from lobby.models.classes import Naming
from lobby.refusals import Refusal
from lobby.rooms.setup import clock_choices
from lobby.web import limits
from lobby.web.address import share_address
from lobby.web.answers import refusable, wants_json
from lobby.web.fields import Fields, text
from lobby.web.visitors import fingerprint, visitor_of

# The house rules that a teacher should not have to look for.
UP_FRONT = ("target", "no_wipes")
TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
LINK_COOKIE, LINK_COOKIE_SECONDS = "dicehall_link", 600
_SETTINGS = ("title", "table_size", "naming", "clock", "maths", "hints", "reactions")

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@page_or_form
@refusable
def host(request: HttpRequest) -> HttpResponse:
    visitor, refusal = visitor_of(request), None
    if request.method == "POST":
        try:
            limits.spend(limits.CLASSES, request)
            classroom = setup.make_class(visitor, request.POST)
        except Refusal as refused:
            refusal = refused
        else:
            return answer(request, classroom, "list/" if classroom.naming == Naming.LISTED else "")
    blank = Classroom()
    return page(
        request,
        "host",
        blank,
        refusal,
        classes=gate.classes_of(visitor),
        needs_passphrase=bool(settings.CLASS_PASSPHRASE),
        **_form(blank, request.POST),
    )


@page_or_form
@for_teacher
def class_settings(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        try:
            with changing_class(classroom.code) as locked:
                setup.change_settings(locked, request.POST)
        except Refusal as refused:
            refusal = refused
        else:
            return answer(request, classroom)
    form = _form(classroom, request.POST)
    return page(request, "settings", classroom, refusal, devices=classroom.teachers.count(), **form)


@require_POST
@for_teacher
def make_link(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    link = share_address(request).url + keeping.new_teacher_link(classroom)
    if wants_json(request):
        return JsonResponse({"link": link})
    return page(request, "private_link", classroom, link=link)


@require_POST
@for_teacher
def sign_out_others(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    with changing_class(classroom.code) as locked:
        locked.teachers.exclude(visitor=visitor_of(request)).delete()
        locked.link = ""
    return answer(request, classroom, "settings/")


@never_cache
@page_or_form
@refusable
def follow_link(request: HttpRequest, token: str = "") -> HttpResponse:
    """A GET only moves the token from the address bar to a cookie; it takes a POST to use it."""
    limits.check(limits.WRONG_CODES, request)
    secret, landing = token or request.COOKIES.get(LINK_COOKIE, ""), reverse("teach")
    with limits.counting_wrong_codes(request):
        classroom = Classroom.objects.filter(link=fingerprint(secret)).first()
        if classroom is None:
            raise Refusal("not_found", "This link no longer works. Ask for a new one.")
    if request.method == "POST":
        with changing_class(classroom.code) as locked:
            locked.teachers.get_or_create(visitor=visitor_of(request))
        response = answer(request, classroom)
        response.delete_cookie(LINK_COOKIE, path=landing)
        return response
    if not token:
        return page(request, "follow_link", classroom)
    response = redirect(landing)
    response.set_cookie(
        LINK_COOKIE,
        token,
        max_age=LINK_COOKIE_SECONDS,
        path=landing,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@page_or_form
@for_teacher
def delete(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.method != "POST":
        return page(request, "delete", classroom)
    keeping.delete_class(classroom)
    return JsonResponse({"deleted": True}) if wants_json(request) else redirect("host-class")


@require_safe
def cannot_connect(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/cannot_connect.html", {"address": share_address(request)})


def _form(classroom: Classroom, typed: Fields) -> dict[str, object]:
    """What `classroom/class_form.html` needs. A refused form comes back as it was typed."""
    stored = {name: getattr(classroom, name) or "" for name in _SETTINGS}
    values = typed or stored | {"game": classroom.game_name}
    return {
        "values": {name: text(values, name) for name in (*_SETTINGS, "game")},
        "games": [_rule_fields(game, classroom, typed) for game in GAMES.values()],
        "sizes": TABLE_SIZES,
        "clocks": clock_choices(classroom.clock),
        "namings": Naming.choices,
    }


def _rule_fields(game: Game[Any], classroom: Classroom, typed: Fields) -> dict[str, object]:
    """One game's part of the form, as `rooms/options.html` takes it."""
    rules = classroom.rules_for(game)
    fields, flags = {}, []
    for short_name, option in game.options.items():
        name = setup.option_field(game, short_name)
        value = _as_typed(option, typed, name) if typed else getattr(rules, short_name)
        fields[short_name] = {"name": name, "option": option, "value": value}
        if isinstance(option, Flag):
            flags.append(name)
    up_front = [fields.pop(name) for name in UP_FRONT if name in fields]
    return {"game": game, "flags": flags, "up_front": up_front, "more": fields.values()}


def _as_typed(option: Option, typed: Fields, name: str) -> object:
    given = text(typed, name)
    if isinstance(option, Choice):
        return {str(value): value for value, _ in option.choices}.get(given)
    return given == "on" if isinstance(option, Flag) else given
