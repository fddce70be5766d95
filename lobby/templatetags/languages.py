"""What a page needs to say which language it is in, and to offer the others."""

from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.messages import ENGLISH, reader
from lobby.languages.catalogues import script_words
from lobby.languages.choosing import is_always_english
from lobby.languages.speaking import locale_of

register = template.Library()


class Offered(NamedTuple):
    code: str
    # In the language itself.
    name: str
    direction: str


@register.simple_tag
def page_language() -> Offered:
    return _offered(reader.get().code)


@register.simple_tag
def languages() -> list[Offered]:
    return [_offered(code) for code in settings.LANGUAGE_CODES]


@register.inclusion_tag("languages/switch.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, Any]:
    back, held = "/", False
    if request := context.get("request"):
        held = request.META.get("QUERY_STRING") == "still=language"
        if request.method == "GET":
            back = request.path if held else request.get_full_path()
        else:
            # The answer to a form cannot be asked for again, but the page that it was on can.
            back = urlsplit(request.headers.get("Referer", "").replace("[", "")).path or back
    # With no script, a room's or a class's page reloads itself, which would shut the list.
    reloads = context.get("reloading") or context.get("still") is False
    return {
        "current": page_language(),
        "languages": [] if request and is_always_english(request) else languages(),
        "back": back,
        "held": held,
        "hold": f"{urlsplit(back).path}?still=language" if reloads else "",
    }


@register.simple_tag
def words_for_scripts() -> SafeString:
    return _words_for_scripts(reader.get().code)


@cache
def _words_for_scripts(code: str) -> SafeString:
    return SafeString() if code == ENGLISH.code else json_script(script_words(code), "words")


@cache
def _offered(code: str) -> Offered:
    locale = locale_of(code)
    known = str(locale).replace("_", "-").lower() == code
    name = (known and locale.display_name) or code
    return Offered(code, name[0].upper() + name[1:], locale.text_direction)
