"""Which language a request is answered in."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.messages import ENGLISH, msg
from lobby.codes import read_code
from lobby.languages.headers import of_the_browser, offered
from lobby.languages.speaking import speaking
from lobby.models import Classroom, Room
from lobby.models.prepared import prepared
from lobby.refusals import Refusal
from lobby.web.answers import DATABASE_FAULTS, refusable
from lobby.web.visitors import CLASS_COOKIE, COOKIE_SECONDS

_WITH_A_CODE = re.compile(r"(?:/ws)?/([cr])/([^/]+)/")
_IN_ENGLISH = ("/admin/", "/healthz")


def language_of(request: HttpRequest, classroom: Classroom | None = None) -> str:
    """Give the class only where the address does not say which it is."""
    return (
        chosen(request)
        or offered(classroom.language if classroom else _of_its_class(request))
        or of_the_browser(request.headers.get("Accept-Language", ""))
        or str(settings.SITE_LANGUAGE)
    )


def is_always_english(request: HttpRequest) -> bool:
    return request.path.startswith(_IN_ENGLISH)


def chosen(request: HttpRequest) -> str | None:
    return offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def language_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        code = ENGLISH.code if is_always_english(request) else language_of(request)
        with speaking(code):
            response = get_response(request)
        response.headers.setdefault("Content-Language", code)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


@require_safe
@never_cache
@refusable
def switch(request: HttpRequest) -> HttpResponse:
    """A GET, so that it needs no token and a page that has been open for a week can still do it."""
    code = offered(request.GET.get("language", ""))
    if code is None:
        raise Refusal("invalid", msg("This site does not have that language."))
    back = request.GET.get("next", "/")
    safe = url_has_allowed_host_and_scheme(back, None) and urlsplit(back).path.startswith("/")
    response = redirect(back if safe and back.isprintable() else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


def _of_its_class(request: HttpRequest) -> str:
    """The class in the address, or on a page such as the rules, the one that this pupil is in."""
    found = _WITH_A_CODE.match(request.path)
    section, typed = found.groups() if found else ("c", request.COOKIES.get(CLASS_COOKIE))
    if not typed:
        return ""
    try:
        code = read_code(typed)
        class_code = code if section == "c" else _class_of_room(code)
        return next(iter(_language_of_class(class_code)), "") if class_code else ""
    except (Refusal, Room.DoesNotExist, *DATABASE_FAULTS):
        return ""  # the view says what is wrong


@lru_cache(maxsize=4096)
def _class_of_room(code: str) -> str | None:
    """It never changes, so a friends' room costs one query in all."""
    codes = Room.objects.values_list("round__classroom__code", "pupil__classroom__code")
    return next(filter(None, codes.get(code=code)), None)


@prepared
def _language_of_class(code: str) -> QuerySet[Classroom, str]:
    return Classroom.objects.filter(code=code).values_list("language", flat=True)
