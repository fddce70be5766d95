"""Pages that change which device holds a seat: seat links, and "Not you?"."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from lobby.classroom import gate
from lobby.rooms import joining
from lobby.rooms.views import answer
from lobby.rooms.visits import visit
from lobby.web import limits
from lobby.web.address import share_address
from lobby.web.answers import refusable, wants_json
from lobby.web.qr import qr_svg
from lobby.web.visitors import start_afresh, visitor_of


@never_cache
@require_POST
@refusable
def make_link(request: HttpRequest, code: str) -> HttpResponse:
    room = visit(request, code).room
    player, token = joining.make_seat_link(code, visitor_of(request), request.POST)
    link = share_address(request).url + reverse("seat", args=[token])
    if wants_json(request):
        return JsonResponse({"link": link})
    context = {"player": player, "link": link, "qr": qr_svg(link), "minutes": joining.LINK_MINUTES}
    return render(request, "rooms/seat_link.html", context | {"room": room})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@refusable
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, so that a chat app's preview cannot."""
    with limits.counting_wrong_codes(request):
        if request.method == "POST":
            return answer(request, joining.redeem_seat_link(token, visitor_of(request)))
        return render(request, "rooms/take_seat.html", {"player": joining.linked_player(token)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@refusable
def not_you(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "rooms/not_you.html")
    visitor = visitor_of(request)
    gate.forget(visitor)
    joining.give_up_seats(visitor)
    start_afresh(request)
    return redirect("home")
