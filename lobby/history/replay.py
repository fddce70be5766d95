"""The replay: a game's board after any move, and its log, a page at a time."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.match import Match
from games.messages import Text, msg
from lobby.history.story import Story
from lobby.history.verifying import verify
from lobby.models import Game
from lobby.models.rooms import on_device
from lobby.play.board import render_board
from lobby.refusals import Refusal
from lobby.rooms.finding import find_game, may_review, may_see_names, names_for
from lobby.templatetags.tokens import members_tokens
from lobby.templatetags.words import step_in_words
from lobby.web.answers import refusable
from lobby.web.fields import number, switch
from lobby.web.visitors import visitor_of


@require_safe
@refusable
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = find_game(game_id)
    story = Story(stored, names_for(stored, request))
    notice: Text
    try:
        shown, notice = _shown(story, _asked_move(request)), ""
    except Refusal as refusal:
        shown, notice = story.length, refusal.message
    context = {
        "game": stored.engine,
        "stored": stored,
        "rules": story.start.state.rules,
        "board": _board(story, story.match_after(shown)),
        **_log(story, shown),
        "previous": max(shown - 1, 0),
        "next": min(shown + 1, story.length),
        "notice": notice,
        "mismatch": None if stored.running and story.is_whole else verify(stored),
        "names_hidden": not may_see_names(stored, request),
        "has_a_seat": has_a_seat(request, stored),
        "may_review": may_review(request),
    }
    return render(request, "history/replay.html", context)


@require_safe
@refusable
def frame(request: HttpRequest, game_id: str) -> HttpResponse:
    """What the page's script needs to show another move, and with `log` its page of the log."""
    stored, asked = find_game(game_id), _asked_move(request)
    story = Story(stored, names_for(stored, request), stored.move_count if asked is None else asked)
    shown = _shown(story, asked)
    match = story.match_after(shown)
    said = (
        step_in_words(match.last_step, story.names) if match.last_step else msg("The game begins.")
    )
    answer = {"html": _board(story, match), "said": str(said)}
    if switch(request.GET, "log"):
        answer["log"] = render_to_string("history/replay_log.html", _log(story, shown))
    return JsonResponse(answer)


def _asked_move(request: HttpRequest) -> int | None:
    return number(request.GET, "move", msg("The move"))


def _shown(story: Story, asked: int | None) -> int:
    if asked is not None and not 0 <= asked <= story.length:
        raise Refusal(
            "not_found",
            msg(
                "There is no move %(asked)s. The last is move %(last)s.",
                asked=str(asked),
                last=str(story.length),
            ),
        )
    return story.length if asked is None else asked


def _log(story: Story, shown: int) -> dict[str, Any]:
    listed = story.page_of(shown)
    return {
        "story": story,
        "shown": shown,
        "listed": listed,
        "turns": story.turns(listed),
        "sides": story.game.engine.sides,
    }


def _board(story: Story, match: Match) -> SafeString:
    game = story.game
    board = render_board(
        match,
        story.names,
        game_id=game.public_id,
        bots=game.bot_seats(),
        maths=game.running and game.room.maths,
        still=True,
    )
    return members_tokens(board, game.public_id) if game.room.kept else board


def has_a_seat(request: HttpRequest, game: Game) -> bool:
    """Only its players are shown the way back: a game's link must not give away its room's code."""
    room = game.room
    return not room.closed and room.players.filter(on_device(visitor_of(request))).exists()
