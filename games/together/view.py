"""What Polydi Together shows: a board for the whole room, and a screen for each seat.

Both are made from the state alone, which holds no choice, so neither can give one away.
"""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from games.messages import Text, msg, nmsg
from games.state import MAX_PLAYERS
from games.together import words
from games.together.rules import BANK, STAY, Rules, Together
from games.together.words import HAND, SCORE, News
from games.view import Button, open_sum, spoken_sum
from games.words import MoveDescription

LEADERS = 4


class Hand(NamedTuple):
    faces: tuple[int, ...]
    # None while it is a sum to be done, and `sum` is then such as "12 + 7 = ?".
    total: int | None
    sum: Text = ""


class Seat(NamedTuple):
    seat: int
    # None while it is a sum to be done, and `sum` is then that sum.
    score: int | None
    sum: Text
    # Equal scores share a rank, from 1. Leavers have none.
    rank: int | None
    standing: bool
    # What it has locked in during this round.
    banked: int
    left: bool


class LastThrow(NamedTuple):
    """Stays until the next throw, also when it ended its round."""

    round: int
    # 0 if everyone locked in, so that no die was thrown.
    face: int
    # The hand before the die: what `sat_down` took, and what `lost` did not get.
    faces: tuple[int, ...]
    hand: int
    sat_down: tuple[int, ...]
    lost: tuple[int, ...]
    ended_round: bool
    account: MoveDescription


class Board(NamedTuple):
    status: Text
    rules: Rules
    round: int
    hand: Hand
    last: LastThrow | None
    standing: tuple[int, ...]
    # In seat order.
    seats: tuple[Seat, ...]
    buttons: tuple[Button, ...]
    # What a screen reader hears after each move, besides the move itself.
    spoken: Text
    # There is one die, so none to pick.
    picks: tuple[()] = ()

    @property
    def throw(self) -> str:
        """Differs from one throw to the next."""
        return f"{self.last.round}.{len(self.last.faces)}.{self.face}" if self.last else ""

    @property
    def face(self) -> int:
        return self.last.face if self.last else 0

    @property
    def hand_lost(self) -> bool:
        return bool(self.last and self.last.lost)

    @property
    def ranking(self) -> list[Seat]:
        """Best first, without those who left."""
        return sorted((seat for seat in self.seats if seat.rank), key=lambda seat: seat.rank or 0)

    @property
    def on_show(self) -> list[Seat]:
        """Everyone at a table of the usual size, and of a crowd only those in front."""
        return [*self.seats] if len(self.seats) <= MAX_PLAYERS else self.ranking[:LEADERS]


class Screen(NamedTuple):
    status: Text
    hand: Hand
    face: int
    own: Seat
    news: News
    buttons: tuple[Button, ...]

    def without_seat(self) -> "Screen":
        return self._replace(own=self.own._replace(seat=0, rank=None, banked=0))


def board(state: Together, maths: bool) -> Board:
    hand = _hand(state, maths)
    ranks: dict[int, int] = {}
    for rank, score in enumerate(sorted(_rivals(state), reverse=True), start=1):
        ranks.setdefault(score, rank)
    standing, left = set(state.standing), set(state.left)
    return Board(
        status=_status(state.round, state.rules.rounds),
        rules=state.rules,
        round=state.round,
        hand=hand,
        last=_last_throw(state),
        standing=state.standing,
        seats=tuple(
            _seat(state, seat, None if seat in left else ranks[score], seat in standing, maths)
            for seat, score in enumerate(state.scores)
        ),
        buttons=_buttons(hand.total, ready=bool(state.faces)),
        spoken=_spoken(state, hand),
    )


def screen(state: Together, seat: int, hidden: Container[str]) -> Screen:
    """`hidden` names the sums that this player has still to do."""
    hand, standing, mine = _hand(state, HAND in hidden), seat in state.standing, state.scores[seat]
    rank = None if seat in state.left else 1 + len([s for s in _rivals(state) if s > mine])
    return Screen(
        status=_status(state.round, state.rules.rounds),
        hand=hand,
        face=(state.last and state.last.face) or 0,
        own=_seat(state, seat, rank, standing, SCORE in hidden),
        news=words.news(state, seat),
        buttons=_buttons(hand.total, ready=standing and bool(state.faces)),
    )


def _rivals(state: Together) -> tuple[int, ...]:
    """The scores that a rank is counted among."""
    return tuple(state.scores[seat] for seat in state.playing) if state.left else state.scores


@lru_cache(maxsize=256)
def _status(number: int, rounds: int) -> Text:
    return msg("Round %(round)s of %(rounds)s", round=number, rounds=rounds)


def _hand(state: Together, hide: bool) -> Hand:
    if hide and (asked := words.hand_sum(state)):
        return Hand(state.faces, None, open_sum(asked.terms))
    return Hand(state.faces, state.hand)


def _seat(state: Together, seat: int, rank: int | None, standing: bool, hide: bool) -> Seat:
    asked = words.score_sum(state, seat) if hide and rank else None
    score, question = (None, open_sum(asked.terms)) if asked else (state.scores[seat], "")
    return Seat(seat, score, question, rank, standing, state.banked[seat], left=rank is None)


def _last_throw(state: Together) -> LastThrow | None:
    if (throw := state.last) is None:
        return None
    return LastThrow(
        round=throw.round,
        face=throw.face or 0,
        faces=throw.faces,
        hand=throw.hand,
        sat_down=throw.locked,
        lost=throw.stayed if throw.lost_the_hand else (),
        ended_round=throw.lost_the_hand or throw.face is None,
        account=words.throw_in_words(state, throw),
    )


@lru_cache(maxsize=1024)
def _buttons(hand: int | None, ready: bool) -> tuple[Button, ...]:
    """Neither is the main one: the page must not lean on the choice."""
    kept = msg("keep %(points)s", points=hand) if ready and hand else msg("keep the hand")
    return (
        # Translators: a button: stay standing for one more throw.
        Button(STAY, msg("Stay"), msg("go for more"), "r", ready=ready),
        Button(BANK, msg("Lock in"), kept, "b", ready=ready),
    )


def _spoken(state: Together, hand: Hand) -> Text:
    if state.over and not state.faces:
        return ""
    if not state.faces:
        return msg("Round %(round)s of %(rounds)s.", round=state.round, rounds=state.rules.rounds)
    asked = words.hand_sum(state) if hand.sum else None
    total = spoken_sum(asked.terms) if asked else state.hand
    return nmsg(
        "In the hand: %(total)s. %(count)s standing.",
        "In the hand: %(total)s. %(count)s standing.",
        len(state.standing),
        total=total,
    )
