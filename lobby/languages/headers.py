"""Matching a browser's headers to our languages, with no database. The server itself uses this."""

from django.conf import settings
from django.http import parse_cookie
from django.utils.translation.trans_real import parse_accept_lang_header


def offered(code: str) -> str | None:
    """Our language for a code such as "de-AT"."""
    code = code.lower()
    return next((c for c in (code, code.partition("-")[0]) if c in settings.LANGUAGE_CODES), None)


def of_the_browser(accepted: str) -> str | None:
    wanted = parse_accept_lang_header(accepted)
    return next(filter(None, (offered(code) for code, weight in wanted if weight)), None)


def language_in_headers(cookies: str, accepted: str) -> str:
    """For a request that is refused before Django has it."""
    cookie = parse_cookie(cookies).get(settings.LANGUAGE_COOKIE_NAME, "")
    return offered(cookie) or of_the_browser(accepted) or str(settings.SITE_LANGUAGE)
