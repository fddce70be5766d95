"""A puzzle's page: an ended game's board before a costly decision, with its buttons live.

A try is a GET, since it changes nothing.
"""

from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import Move
from lobby.coach import puzzles, solver_cache
from lobby.coach.views import page_or_part, review_for
from lobby.history.replay import has_a_seat
from lobby.play.board import render_board, render_own
from lobby.refusals import Refusal
from lobby.rooms.finding import find_game, names_for
from lobby.rooms.records import matches_of
from lobby.rooms.requests import message_from_form, read_request
from lobby.web.answers import refusable
from lobby.web.fields import number


@never_cache
@require_safe
@refusable
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = find_game(game_id)
    names, game, rules = names_for(stored, request), stored.engine, stored.parsed_rules
    review = review_for(request, stored)
    solved = solver_cache.needed(game, rules)
    context: dict[str, Any] = {"game": game, "game_id": game_id, "rules": rules}
    if review is None or solved is None:
        context["percent"] = solver_cache.percent_built(game, rules)
        return page_or_part(request, "review", context)

    asked = request.GET
    puzzle = puzzles.find_puzzle(review, number(asked, "seat"), number(asked, "at"))
    seat, status = puzzle.slip.played.mover, 200
    try:
        if "action" in asked or "answer" in asked:
            tried = _tried(request, seat) if "action" in asked else None
            context["solution"] = puzzles.solution(game, puzzle.slip, tried, solved, names)
    except Refusal as refusal:
        context["refusal"], status = refusal, refusal.status
    match = next(islice(matches_of(stored), puzzle.slip.number, None))
    still = "solution" in context
    context |= {
        "puzzle": puzzle,
        "seat": seat,
        "name": names[seat],
        "board": render_board(match, names, game_id=game_id, bots=stored.bot_seats(), still=still),
        "room": stored.room if has_a_seat(request, stored) else None,
    }
    if game.simultaneous and not still:
        context["own"] = render_own(match, {seat: names[seat]}, {seat: ""}, maths=False)
    return render(request, "coach/puzzle.html", context, status=status)


def _tried(request: HttpRequest, seat: int) -> Move:
    return read_request(message_from_form(request.GET) | {"seq": 0}, seat).move
