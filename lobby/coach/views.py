"""The coach's pages: a hint, its word on a move, a game's review and a player's own bests."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.coach.review import Review
from games.coach.strategy import hint_for, strategy_of
from games.messages import msg
from lobby.coach import last_move, progress, quality, reviews, solver_cache
from lobby.coach.report import move_in_words, report
from lobby.models import Game
from lobby.models.rooms import on_device
from lobby.refusals import Refusal
from lobby.rooms.ballots import read_choices
from lobby.rooms.bots import read_pace
from lobby.rooms.changes import changing
from lobby.rooms.finding import find_game, names_for
from lobby.rooms.policy import policy_of, require_host
from lobby.rooms.visits import visit
from lobby.web import limits
from lobby.web.answers import refusable, wants_json
from lobby.web.visitors import visitor_of

REVIEWS = limits.Limit("reviews", 300, 3000, msg("Too many reviews have been asked for from here."))
# The status of an answer that is not ready yet, and the seconds until a page asks again.
NOT_YET, REFRESH_SECONDS = 202, 2


def page_or_part(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """With `percent` in the context, the answer shows progress and asks to be fetched again."""
    whole, waiting = "part" not in request.GET, "percent" in context
    template = f"coach/{name}_{'page' if whole else 'part'}.html"
    response = render(request, template, context | {"waiting": waiting})
    if waiting:
        response.status_code = NOT_YET
        response["Refresh"] = REFRESH_SECONDS
    return response


@never_cache
@require_safe
@refusable
def hint(request: HttpRequest, code: str) -> HttpResponse:
    table = visit(request, code)
    if not table.room.hints:
        raise Refusal("forbidden", msg("Hints are off in this room."))
    game, state = table.engine, table.running()[1].state
    seats = [seat for seat in table.seats_of(visitor_of(request)) if seat in game.to_act(state)]
    if not seats:
        raise Refusal(
            "not_your_turn",
            msg("A hint is only for someone with a choice to make.")
            if table.choosing
            else msg("A hint is only for the player whose turn it is."),
        )
    # On a shared device, for the first who has still to choose.
    made = read_choices(table).of(table)
    seat = min(seats, key=made.__contains__)
    context: dict[str, Any] = {"game": game, "code": table.room.code}
    if solved := solver_cache.needed(game, state.rules):
        given = hint_for(game, state, seat, solved, table.room.maths)
        order = given.order or move_in_words(game, state, given.move, table.names)
        context |= {"hint": given, "order": order}
        context["name"] = table.names[seat] if len(seats) > 1 else ""
    else:
        context["percent"] = solver_cache.percent_built(game, state.rules)
    return page_or_part(request, "hint", context)


@never_cache
@require_safe
@refusable
def coach(request: HttpRequest, code: str) -> HttpResponse:
    table = visit(request, code)
    seat = last_move.coached_seat(table, visitor_of(request))
    if seat is None:
        raise Refusal(
            "forbidden", msg("Coach mode is only for playing alone against the computer.")
        )
    game = table.engine
    context: dict[str, Any] = {"game": game, "code": table.room.code}
    if solved := solver_cache.needed(game, table.rules):
        context["verdict"] = last_move.verdict(table, seat, solved)
    else:
        context["percent"] = solver_cache.percent_built(game, table.rules)
    return page_or_part(request, "last_move", context)


@require_POST
@refusable
def pace(request: HttpRequest, code: str) -> HttpResponse:
    visit(request, code)
    with changing(code) as table:
        require_host(table, visitor_of(request))
        table.room.bot_pace = read_pace(request.POST)
        table.note_use()
    if wants_json(request):
        return JsonResponse({"pace": table.room.bot_pace})
    return redirect("room", table.room.code)


@never_cache
@require_safe
@refusable
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    context: dict[str, Any] = {"game": game.engine, "game_id": game_id, "cut_short": game.cut_short}
    brief = request.GET.get("part") == "brief"
    if worked_out := review_for(request, game):
        quality.want(game.seats.filter(judging__lt=quality.JUDGING).values_list("game", flat=True))
        names = names_for(game, request)
        people = set(range(len(names))) - set(game.bot_seats())
        held = game.seats.filter(on_device(visitor_of(request), "player__"))
        own = [seat.number for seat in held]
        # Beside the result, a player's puzzles are their own.
        with_puzzles = own if brief and own else people
        context["report"] = report(game.engine, worked_out, names, with_puzzles, own)
        context["has_own_page"] = not policy_of(game.room).private
        context["has_lab"] = strategy_of(game.engine).experiment is not None
    else:
        context["percent"] = solver_cache.percent_built(game.engine, game.parsed_rules)
    return page_or_part(request, "brief_review" if brief else "review", context)


@never_cache
@require_safe
@refusable
def own_page(request: HttpRequest) -> HttpResponse:
    found = progress.progress_of(visitor_of(request))
    quality.want(game_id for each in found for game_id in each.unjudged)
    return render(request, "coach/own_page.html", {"progress": found})


def review_for(request: HttpRequest, game: Game) -> Review | None:
    """As `review_of`, at the asker's cost if it has still to be worked out."""
    if game.running:
        raise Refusal("illegal", msg("The review comes when the game is over."))
    if reviews.known_review(game) is None:
        limits.spend(REVIEWS, request)
    return reviews.review_of(game)
