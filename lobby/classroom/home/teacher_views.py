"""The teacher's side of home practice: who has a card, printing new ones, and revoking them."""

import re
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.messages import msg
from lobby.classroom.changes import changing_class
from lobby.classroom.home import cards
from lobby.classroom.pupils.actions import named_pupil
from lobby.classroom.reports.results import told_apart
from lobby.classroom.views.answering import answer, for_teacher, page
from lobby.models import Classroom, HomeCard, LessonTally, Pupil
from lobby.refusals import Refusal
from lobby.text import name_key
from lobby.web.address import share_address
from lobby.web.answers import asks_first
from lobby.web.fields import switch, text
from lobby.web.qr import qr_svg
from lobby.web.visitors import new_token

PRINTING_COOKIE = "dicehall_cards"
# Long enough to clear a paper jam.
PRINTING_SECONDS = 60 * 60
_PRINTING = re.compile(r"[A-Za-z0-9_-]{43}")


@require_safe
@for_teacher
def overview(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return _overview(request, classroom)


@require_POST
@asks_first
@for_teacher
def make(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """For one `pupil`, in place of any card that they have, or else for all who have none."""
    printing = text(request.POST, "printing") or new_token()
    try:
        if not _PRINTING.fullmatch(printing):
            raise Refusal("invalid", msg("That form is damaged. Reload the page and try again."))
        with changing_class(classroom.code) as locked:
            if "pupil" in request.POST:
                cards.make_cards([named_pupil(locked, request.POST)], printing)
            elif without := list(locked.pupils.filter(cards=None)):
                cards.make_cards(without, printing)
            elif not cards.printed(_pupils(locked), printing):
                raise Refusal("illegal", msg("There is no pupil without a card."))
    except Refusal as refusal:
        return _overview(request, classroom, refusal)
    response = answer(request, classroom, "home/cards/")
    response.set_cookie(
        PRINTING_COOKIE,
        printing,
        max_age=PRINTING_SECONDS,
        path=f"{classroom.get_absolute_url()}home/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_safe
@for_teacher
def sheet(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    site = share_address(request).url
    links = [
        (pupil, secret, site + reverse("home-card", args=[secret]))
        for pupil, secret in _just_made(request, _pupils(classroom)).items()
    ]
    return page(
        request,
        "home/cards",
        classroom,
        cards=[(pupil, secret, link, qr_svg(link)) for pupil, secret, link in links],
        **_address(request),
    )


@require_POST
@asks_first
@for_teacher
def revoke(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """One `pupil`'s card, or `all`."""
    try:
        with changing_class(classroom.code) as locked:
            everyone = switch(request.POST, "all")
            cards.revoke(_pupils(locked) if everyone else [named_pupil(locked, request.POST)])
    except Refusal as refusal:
        return _overview(request, classroom, refusal)
    return answer(request, classroom, "home/")


def _overview(
    request: HttpRequest, classroom: Classroom, refusal: Refusal | None = None
) -> HttpResponse:
    pupils = _pupils(classroom)
    held = (
        HomeCard.objects.filter(pupil__classroom=classroom)
        .values("pupil")
        .annotate(made=Max("made_at"), used=Max("used_at"), opened=Count("devices"))
    )
    card_of = {row["pupil"]: row for row in held}
    at_home = LessonTally.objects.filter(pupil__classroom=classroom, home=True)
    sums = dict(at_home.values("pupil").annotate(done=Sum("sums")).values_list("pupil", "done"))
    return page(
        request,
        "home/overview",
        classroom,
        refusal,
        rows=[
            (pupil, name, card_of.get(pupil.pk), sums.get(pupil.pk, 0))
            for pupil, name in told_apart(pupils).items()
        ],
        with_cards=len(card_of),
        without=len(pupils) - len(card_of),
        just_made=len(_just_made(request, pupils)),
        printing=new_token(),
        **_address(request),
    )


def _address(request: HttpRequest) -> dict[str, Any]:
    return {"site": share_address(request).url, "is_public": bool(settings.PUBLIC_URL)}


def _just_made(request: HttpRequest, pupils: list[Pupil]) -> dict[Pupil, str]:
    return cards.printed(pupils, request.COOKIES.get(PRINTING_COOKIE, ""))


def _pupils(classroom: Classroom) -> list[Pupil]:
    return sorted(classroom.pupils.all(), key=lambda pupil: name_key(pupil.known_as))
