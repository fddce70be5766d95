"""Signing in and out, and a class's teachers.

The two routes that wait for the provider are alone under /staff/. The server gives each part of
the site its own share of threads, so a provider that hangs holds up nothing else.
"""

import json
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from games.messages import msg
from lobby.classroom.access import require_teacher, signed_in, teaches
from lobby.classroom.changes import changing_class
from lobby.classroom.staff import members
from lobby.classroom.views.answering import answer, for_teacher
from lobby.models import Classroom
from lobby.refusals import Refusal
from lobby.web import limits
from lobby.web.answers import asks_first, refusable, wants_json
from lobby.web.fields import Fields, switch, text
from lobby.web.visitors import fingerprint, new_token, start_afresh, visitor_of

COOKIE, COOKIE_PATH, COOKIE_SECONDS = "dicehall_sign_in", "/staff/", 600
SIGN_INS = limits.Limit("sign-ins", 30, 600, msg("Too many sign-ins have been tried from here."))

View = Callable[[HttpRequest], HttpResponse]


def _sign_in_step(view: View) -> View:
    @wraps(view)
    def step(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Refusal(
                "not_found", msg("This site has no staff sign-in. Teachers need no account.")
            )
        try:
            limits.spend(SIGN_INS, request)
            return view(request)
        except Refusal as refusal:
            if wants_json(request):
                raise
            context = {"refusal": refusal}
            return render(request, "classroom/not_signed_in.html", context, status=refusal.status)

    return never_cache(require_GET(refusable(step)))


@_sign_in_step
def sign_in(request: HttpRequest) -> HttpResponse:
    """Reached by a link: the content policy lets no form lead to another site. Stores nothing."""
    from lobby.classroom.staff import provider

    url, attempt = provider.begin(_callback_address(request))
    response = redirect(url)
    response.set_signed_cookie(
        COOKIE,
        json.dumps([attempt, "teach" if "link" in request.GET else "host-class"]),
        salt=visitor_of(request),
        max_age=COOKIE_SECONDS,
        path=COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@_sign_in_step
def callback(request: HttpRequest) -> HttpResponse:
    from lobby.classroom.staff import provider

    visitor = visitor_of(request)
    if "error" in request.GET:
        message = msg("The sign-in was cancelled, or your school’s sign-in service refused it.")
        raise Refusal("forbidden", message)
    kept = request.get_signed_cookie(COOKIE, None, salt=visitor, max_age=COOKIE_SECONDS)
    code = text(request.GET, "code")
    if not (kept and code):
        raise provider.stale_answer()
    attempt, then = json.loads(kept)
    if not constant_time_compare(text(request.GET, "state"), attempt["state"]):
        raise provider.stale_answer()
    identity, token = provider.finish(_callback_address(request), code, attempt), new_token()
    members.sign_in(visitor, fingerprint(token), identity)
    start_afresh(request, token)
    response = redirect(then)
    response.delete_cookie(COOKIE, path=COOKIE_PATH)
    return response


@never_cache
@require_POST
@refusable
def sign_out(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if switch(request.POST, "everywhere") and (member := signed_in(visitor)):
        members.sign_out_everywhere(member)
    members.sign_out(visitor)
    if wants_json(request):
        return JsonResponse({"signed_in": False})
    return redirect(f"{reverse('host-class')}?signed-out")


@require_POST
@for_teacher
@asks_first
def change_teachers(
    request: HttpRequest, classroom: Classroom, action: Callable[[Classroom, str, Fields], None]
) -> HttpResponse:
    visitor = visitor_of(request)
    with changing_class(classroom.code) as locked:
        require_teacher(locked, visitor)  # again: two teachers may be removing each other
        action(locked, visitor, request.POST)
    if teaches(classroom, visitor) or wants_json(request):
        return answer(request, classroom, "settings/#teachers")
    return redirect("host-class")


def _callback_address(request: HttpRequest) -> str:
    path = reverse("sign-in-callback")
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
