"""One request, two kinds of answer: a page for a browser, JSON for a program."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from lobby.refusals import Refusal

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

DATABASE_FAULTS = (OperationalError, InterfaceError)


def wants_json(request: HttpRequest) -> bool:
    return "application/json" in request.headers.get("Accept", "") or request.path.endswith(".json")


def refuse(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    """The refusal as JSON, or on a page of its own."""
    status = status or refusal.status
    if wants_json(request):
        return JsonResponse(refusal.as_json(), status=status)
    return render(request, "refused.html", {"refusal": refusal}, status=status)


def refusable(view: View[P]) -> View[P]:
    """Answer a view's refusals in plain words."""

    @wraps(view)
    def answering(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return refuse(request, refusal)

    return answering


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_found", "There is no page at this address."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The server could not read that request: its form or its address is not valid."
    return refuse(request, Refusal("invalid", message))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "That form came without its safety token (CSRF). "
        "Allow cookies for this site, reload the page and try again."
    )
    return refuse(request, Refusal("forbidden", message))


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on the server. Your games are saved. Please try again."
    return refuse(request, Refusal("unavailable", message), status=500)
