"""The board as HTML. It depends on no viewer, so one rendering serves a whole room."""

from bisect import bisect_left
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games import GAMES
from games.match import Match, Step, Turn
from games.messages import Language, Text, listed, reader, sentences
from games.moments import Moment
from games.state import MAX_PLAYERS
from games.words import MoveDescription, fill
from lobby.play.reactions import REACTIONS
from lobby.templatetags.art import token
from lobby.templatetags.parts import render_quickly
from lobby.templatetags.words import as_name, step_in_words, who_played, with_names

# The templates get a blank for each seat's name, so that all rooms share their remembered parts.
_BLANKS = tuple(f"\0{seat}\0" for seat in range(max(g.max_players for g in GAMES.values())))
_MARKED_BLANKS = tuple(map(as_name, _BLANKS))
# With more seats than this, a board names only those in front.
CROWD = MAX_PLAYERS
_REACTIONS = tuple((name, *looks) for name, looks in REACTIONS.items())


class Player(NamedTuple):
    seat: int
    name: str
    score: int
    moving: bool
    bot: bool
    left: bool


class Standing(NamedTuple):
    player: Player
    # Equal scores share a place. Leavers have none.
    place: int | None
    best_turn: int
    won: bool


class Line(NamedTuple):
    """A move in one language's words."""

    # None for a throw that is everyone's.
    seat: int | None
    text: SafeString
    # The text, after a word on who played if the player did not.
    said: SafeString
    note: str
    # Plain text, for someone who cannot see the dice.
    aloud: str
    tone: str
    by: str
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    # The log draws a throw in place of its words, but a note about another player still shows.
    show_note: bool


class LoggedTurn(NamedTuple):
    number: int
    seat: int | None
    gain: int
    lines: tuple[Line, ...]

    @property
    def headline(self) -> Line:
        """The mover's latest move, whoever else has left since."""
        own = (line for line in reversed(self.lines) if line.seat == self.seat)
        return next(own, self.lines[-1])

    @property
    def details(self) -> list[Line]:
        """Every throw, and whatever else the headline does not say."""
        headline = self.headline
        return [
            line._replace(show_note=False) if line is headline else line
            for line in self.lines
            if line.dice or line is not headline
        ]


def render_board(
    match: Match,
    names: Sequence[str],
    *,
    game_id: str,
    bots: Collection[int] = (),
    maths: bool = False,
    still: bool = False,
) -> SafeString:
    """`maths` hides the answer to every sum that a move needs; `still` leaves out the controls."""
    state, game, last = match.state, match.game, match.last_step
    turn, language = game.turn(state), reader.get()
    players = _players(state.scores, turn, tuple(bots), state.left)
    view: Any = game.view(state, maths)
    values = {
        "game": game.name,
        "sides": game.sides,
        "game_id": game_id,
        "view": view,
        "attributes": _attributes(match, view.throw, still),
        "crowd": len(players) > CROWD,
        "players": players,
        "names": _BLANKS[: len(players)],
        "mover": None if turn is None else players[turn],
        "playing": not state.over,
        # The seat that gets controls.
        "seat": None if still else turn,
        "still": still,
        "reactions": () if still else _REACTIONS,
        "last": last and _line(language, last.seat, last.by, last.account),
        "thrown": bool(last and last.account.dice),
        "moments": () if still else tuple(map(_with_blanks, match.moments)),
        "log": [_logged(language, turn) for turn in reversed(match.turns)],
        **(_ending(match, players) if state.over else {}),
    }
    html = render_quickly(f"boards/{game.name}.html", values)
    return SafeString(_filled(html, [*map(escape, names)]))


@lru_cache(maxsize=1024)
def _players(
    scores: tuple[int, ...], turn: int | None, bots: tuple[int, ...], left: tuple[int, ...]
) -> tuple[Player, ...]:
    return tuple(
        Player(seat, _BLANKS[seat], score, seat == turn, seat in bots, seat in left)
        for seat, score in enumerate(scores)
    )


def last_move_in_words(step: Step, names: Sequence[str]) -> str:
    """As `step_in_words`, but remembered for all rooms."""
    return _filled(_in_words(reader.get(), step.seat, step.by, step.account), names)


@lru_cache(maxsize=2048)
def _in_words(language: Language, seat: int | None, by: str, account: MoveDescription) -> str:
    return str(step_in_words(Step(0, seat, "", by, account), _BLANKS))


def _attributes(match: Match, throw: int | str, still: bool) -> SafeString:
    """Those of the board's outermost element."""
    state, seats = match.state, len(match.state.scores)
    classes = f"board board-{match.game.name} {'is-over' if state.over else 'is-playing'}"
    classes += (" is-crowded" if seats > 4 else "") + (" is-still" if still else "")
    return SafeString(
        f'class="{classes}" data-players="{seats}" data-throw="{state.turn_number}.{throw}"'
    )


def render_own(
    match: Match, names: Mapping[int, str], choices: Mapping[int, str], *, maths: bool
) -> SafeString:
    """Where all choose at once, the screens of the seats in `names`, which one device plays."""
    state, game = match.state, match.game
    together = game.simultaneous
    assert together is not None
    screens = []
    for seat, name in names.items():
        hidden = together.sums(state, seat) if maths else ()
        screen = together.seat_view(state, seat, hidden).without_seat()
        fillings = (escape(name), str(seat), token(seat))
        screens.append(
            _filled(_own_screen(reader.get(), game.name, screen, choices[seat]), fillings)
        )
    return SafeString("".join(screens))


@lru_cache(maxsize=1024)
def _own_screen(language: Language, game: str, screen: Hashable, choice: str) -> str:
    """With blanks for whose it is, so that everyone with the same score shares one rendering."""
    blanks = dict(zip(("name", "seat", "seat_token"), _BLANKS, strict=False))
    values = {"screen": screen, "choice": choice, **blanks}
    return render_quickly(f"boards/{game}/own.html", values).strip()


def _filled(html: str, fillings: Sequence[str]) -> str:
    pieces = html.split("\0")
    pieces[1::2] = map(fillings.__getitem__, map(int, pieces[1::2]))
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _logged(language: Language, turn: Turn) -> LoggedTurn:
    # Only a round shows its number. Without one, equal turns are drawn once.
    number = turn.number if turn.seat is None else 0
    lines = [_line(language, step.seat, step.by, step.account) for step in turn.steps]
    return LoggedTurn(number, turn.seat, turn.gain, tuple(lines))


@lru_cache(maxsize=8192)
def _line(language: Language, seat: int | None, by: str, account: MoveDescription) -> Line:
    def said(words: Text) -> str:
        return str(with_names(words, _BLANKS, seat, account.other))

    def marked_up(words: Text) -> SafeString:
        if seat is None:
            return SafeString(escape(said(words)))
        html = escape(said(fill(words, name=_BLANKS[seat])))
        return SafeString(html.replace(_BLANKS[seat], _MARKED_BLANKS[seat]))

    text, who = marked_up(account.text), who_played(seat, by)
    return Line(
        seat,
        text,
        marked_up(sentences(who, account.text)) if who else text,
        said(account.note) if account.note else "",
        said(sentences(account.aloud or account.text, account.note)),
        account.tone,
        by,
        account.dice,
        account.kept,
        show_note=account.other is not None,
    )


@lru_cache(maxsize=1024)
def _with_blanks(moment: Moment) -> Moment:
    return moment._replace(words=with_names(moment.words, _BLANKS, moment.seat, moment.other))


def _ending(match: Match, players: Sequence[Player]) -> dict[str, object]:
    winners = match.state.winners

    def rank(player: Player) -> tuple[bool, bool, int]:
        # A winner need not have the top score: the others may have left, or lost to a lucky row.
        return player.left, player.seat not in winners, -player.score

    ranks = sorted(map(rank, players))

    def standing(player: Player) -> Standing:
        place = None if player.left else 1 + bisect_left(ranks, rank(player))
        return Standing(player, place, match.best_turns[player.seat], player.seat in winners)

    throws = [step.account.dice for turn in match.turns for step in turn.steps if step.account.dice]
    if match.game.simultaneous and match.last_step and not match.last_step.account.dice:
        throws = []  # the game ended with no throw
    return {
        "winners": [players[seat] for seat in winners[:CROWD]],
        "winner_names": SafeString(
            listed(f"<bdi>{_BLANKS[seat]}</bdi>" for seat in winners[:CROWD])
        ),
        "how_won": match.how_won,
        "winner_count": len(winners),
        "standings": [standing(player) for player in sorted(players, key=rank)[:CROWD]],
        "unlisted": max(0, len(players) - CROWD),
        "last_throw": throws[-1] if throws else (),
    }
