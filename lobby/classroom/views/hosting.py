"""Making a class, its settings, its private link and deleting it."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import GAMES, Game
from games.messages import msg
from games.options import Choice, Flag, Option
from games.state import MAX_PLAYERS, MIN_PLAYERS
from lobby.classroom import deletion
from lobby.classroom.access import classes_of, posts_of, signed_in, taught_class, teaching_devices
from lobby.classroom.changes import changing_class
from lobby.classroom.lessons import setup
from lobby.classroom.staff import members, owners
from lobby.classroom.views.answering import answer, for_teacher, page
from lobby.models import Classroom, Teacher
from lobby.models.classes import NAMINGS, Naming
from lobby.refusals import Refusal
from lobby.rooms.setup import clock_choices
from lobby.web import limits
from lobby.web.address import other_addresses, share_address
from lobby.web.answers import refusable, wants_json
from lobby.web.fields import Fields, text
from lobby.web.visitors import fingerprint, visitor_of

# The house rules that a teacher should not have to look for.
UP_FRONT = ("target", "no_wipes", "rounds")
TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
LINK_COOKIE, NEW_LINK_COOKIE, LINK_COOKIE_SECONDS = "dicehall_link", "dicehall_new_link", 600
_SETTINGS = ("title", "table_size", "naming", "clock", "maths", "hints", "reactions", "language")

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@page_or_form
@refusable
def host(request: HttpRequest) -> HttpResponse:
    visitor, refusal = visitor_of(request), None
    like_code = text(request.POST or request.GET, "like")
    like = taught_class(request, like_code) if like_code else None
    if request.method == "POST":
        try:
            limits.spend(limits.CLASSES, request)
            classroom = setup.make_class(visitor, request.POST, like)
        except Refusal as refused:
            refusal = refused
        else:
            return _saved(request, classroom, "list/" if classroom.naming == Naming.LISTED else "")
    blank, who = setup.unsaved_class(like), _who(request)
    browsers_own = [post.classroom for post in posts_of(visitor, "classroom", member=None)]
    return page(
        request,
        "host",
        blank,
        refusal,
        classes=classes_of(visitor),
        unclaimed=browsers_own if who["member"] else [],
        like=like,
        drawn=setup.stamp(timezone.now()),
        needs_passphrase=bool(setup.passphrase()),
        **who,
        **_form(blank, request.POST),
    )


@page_or_form
@for_teacher
def class_settings(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    visitor, refusal = visitor_of(request), None
    if request.method == "POST":
        try:
            with changing_class(classroom.code) as locked:
                setup.change_settings(locked, request.POST)
                owners.name_browser(locked, visitor, request.POST)
        except Refusal as refused:
            refusal = refused
        else:
            return _saved(request, classroom)
    posts = list(classroom.teachers.select_related("member").order_by("-is_owner", "pk"))
    staff = {post.member for post in posts}
    return page(
        request,
        "settings",
        classroom,
        refusal,
        devices=len(teaching_devices(classroom)),
        staff_posts=[post for post in posts if post.member],
        unclaimed=any(post.visitor == visitor for post in posts),
        owners_say=owners.has_owners_say(classroom, visitor),
        colleagues=[each for each in owners.active_staff() if each not in staff],
        **_who(request, classroom),
        **_form(classroom, request.POST),
    )


@page_or_form
@for_teacher
def private_link(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """A POST makes the link and a GET shows it, so that reloading the page makes no other."""
    site = share_address(request).url
    if request.method == "POST":
        made = deletion.new_teacher_link(classroom)
        if wants_json(request):
            return JsonResponse({"link": site + made})
        here = f"{classroom.get_absolute_url()}link/"
        return _carry(redirect(here), NEW_LINK_COOKIE, made.split("/")[-2], here)
    token, link = request.COOKIES.get(NEW_LINK_COOKIE, ""), None
    if token and fingerprint(token) == classroom.link:
        link = site + reverse("teacher-link", args=[token])
    return page(request, "private_link", classroom, link=link)


@require_POST
@for_teacher
def sign_out_others(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """Co-teachers who sign in are people, not devices of the sender's, so they stay."""
    visitor = visitor_of(request)
    if member := signed_in(visitor):
        members.sign_out_everywhere(member, but=visitor)
    with changing_class(classroom.code) as locked:
        owners.remove(locked, locked.teachers.filter(member=None).exclude(visitor=visitor))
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
            raise _dead_link()
    if request.method == "POST":
        with changing_class(classroom.code) as locked:
            if locked.link != classroom.link:  # it was stopped while this waited for the lock
                raise _dead_link()
            owners.add_teacher(locked, visitor_of(request), request.POST)
        response = answer(request, classroom)
        response.delete_cookie(LINK_COOKIE, path=landing)
        return response
    if not token:
        return page(request, "follow_link", classroom, None, **_who(request))
    return _carry(redirect(landing), LINK_COOKIE, token, landing)


@page_or_form
def delete(request: HttpRequest, code: str) -> HttpResponse:
    """The second of two taps finds no class, and ends where the first did."""
    response = _delete(request, code=code)
    # Whoever has guessed too many codes must not learn here which ones are in use.
    if "sure" not in request.POST or response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return response
    if Classroom.objects.filter(code=code.upper()).exists():
        return response
    return redirect(f"{reverse('host-class')}?deleted")


@for_teacher
def _delete(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    owners.require_owner(classroom, visitor_of(request))
    if request.method != "POST":
        return page(request, "delete", classroom)
    deletion.delete_class(classroom)
    return JsonResponse({"deleted": True}) if wants_json(request) else redirect("host-class")


@require_safe
def cannot_connect(request: HttpRequest) -> HttpResponse:
    context = {"address": share_address(request), "others": other_addresses(request)}
    return render(request, "classroom/cannot_connect.html", context)


def _dead_link() -> Refusal:
    return Refusal("not_found", msg("This link no longer works. Ask for a new one."))


def _who(request: HttpRequest, classroom: Classroom | None = None) -> dict[str, object]:
    """Who is signed in, or else the name that this browser gave in this class or its last."""
    visitor = visitor_of(request)
    named = (classroom.teachers if classroom else Teacher.objects).filter(visitor=visitor)
    name = named.exclude(name="").values_list("name", flat=True).last() or ""
    return {
        "member": signed_in(visitor),
        "teacher_name": request.POST.get("teacher", name),
    }


def _saved(request: HttpRequest, classroom: Classroom, back_to: str = "") -> HttpResponse:
    """The next page is told which other games had a rule that could not be saved."""
    unsaved = [name for name, game in GAMES.items() if setup.bad_options(game, request.POST)]
    return answer(
        request, classroom, f"{back_to}?unsaved={','.join(unsaved)}" if unsaved else back_to
    )


def _carry(response: HttpResponse, cookie: str, secret: str, path: str) -> HttpResponse:
    """Take a link's secret to the next page without putting it in the address bar."""
    response.set_cookie(
        cookie,
        secret,
        max_age=LINK_COOKIE_SECONDS,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _form(classroom: Classroom, typed: Fields) -> dict[str, object]:
    """What `classroom/class_form.html` needs. A refused form comes back as it was typed."""
    stored = {name: getattr(classroom, name) or "" for name in _SETTINGS}
    values = typed or stored | {"game": classroom.game_name}
    return {
        "values": {name: text(values, name) for name in (*_SETTINGS, "game")},
        "games": [_rule_fields(game, classroom, typed) for game in GAMES.values()],
        "sizes": TABLE_SIZES,
        "clocks": clock_choices(classroom.clock),
        "namings": NAMINGS.items(),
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
    return {
        "game": game,
        "flags": flags,
        "up_front": up_front,
        "more": fields.values(),
        "more_is_open": any(name in fields for name in setup.bad_options(game, typed)),
    }


def _as_typed(option: Option, typed: Fields, name: str) -> object:
    given = text(typed, name)
    if isinstance(option, Choice):
        return {str(value): value for value, _ in option.choices}.get(given)
    return given == "on" if isinstance(option, Flag) else given
