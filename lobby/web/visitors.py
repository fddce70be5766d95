"""Who is asking. Nobody has an account: a cookie holds a random token, and we keep its hash."""

import hashlib
import re
import secrets
from collections.abc import Callable, Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "dicehall"
# Holds a pupil's class code, so that a table's address alone never gives that away.
CLASS_COOKIE = "dicehall_class"
COOKIE_SECONDS = 365 * 24 * 60 * 60
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    """A secret for a cookie or a private link."""
    return secrets.token_urlsafe(32)


def fingerprint(token: str) -> str:
    """What the database keeps of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def visitor_from(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(COOKIE, "")
    return fingerprint(token) if _TOKEN.fullmatch(token) else None


def visitor_of(request: HttpRequest) -> str:
    """The fingerprint that stands for this browser."""
    return fingerprint(request.COOKIES[COOKIE])


def start_afresh(request: HttpRequest, token: str = "") -> None:
    """Make this browser a new visitor, from this request on."""
    request.COOKIES[COOKIE] = token or new_token()


def renew_cookie(request: HttpRequest, response: HttpResponse) -> None:
    response.set_cookie(
        COOKIE,
        request.COOKIES[COOKIE],
        max_age=COOKIE_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def visitor_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        brought = request.COOKIES.get(COOKIE)
        if visitor_from(request.COOKIES) is None:
            start_afresh(request)
        response = get_response(request)
        # The home page renews the year. Were every answer to, a slow one could undo "Not you?".
        if request.COOKIES[COOKIE] != brought or request.path == "/":
            renew_cookie(request, response)
        return response

    return middleware
