"""A stored game told from its first move, as far as its moves still replay."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import prefetch_related_objects

from games.match import Match, Step
from lobby.history.damage import DAMAGE, damaged
from lobby.models import Game
from lobby.rooms.records import matches_of
from lobby.templatetags.words import with_other


@dataclass(frozen=True)
class Entry:
    """One move of the log. People count moves from 1, so `number` is how many have been made."""

    number: int
    at: datetime
    step: Step
    # Only those that this move threw; its account may show kept dice too.
    dice: list[int]
    name: str
    text: str
    note: str
    score: int


@dataclass
class LoggedTurn:
    number: int
    seat: int
    name: str
    gain: int = 0
    score: int = 0
    entries: list[Entry] = field(default_factory=list)


class Story:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self.names = game, names
        # The match before the first move, and after each.
        self.matches: list[Match] = []
        with suppress(*DAMAGE):
            prefetch_related_objects([game], "moves")
            self.matches.extend(matches_of(game))
        if not self.matches:
            raise damaged()

    @property
    def length(self) -> int:
        return len(self.matches) - 1

    @property
    def is_whole(self) -> bool:
        return self.length >= max(self.game.move_count, len(self.game.moves.all()))

    def match_after(self, moves: int) -> Match:
        ends_here = self.game.cut_short and self.is_whole and moves == self.length
        return self.matches[moves].cut_short() if ends_here else self.matches[moves]

    def turns(self) -> list[LoggedTurn]:
        turns: dict[int, LoggedTurn] = {}
        for match, entry in zip(self.matches[1:], self._entries(), strict=True):
            turn = match.turns[-1]
            logged = turns.setdefault(
                turn.number, LoggedTurn(len(turns) + 1, turn.seat, self.names[turn.seat])
            )
            logged.gain, logged.score = turn.gain, match.state.scores[turn.seat]
            logged.entries.append(entry)
        return list(turns.values())

    def _entries(self) -> Iterator[Entry]:
        for match, move in zip(self.matches[1:], self.game.moves.all(), strict=False):
            step = match.turns[-1].steps[-1]
            yield Entry(
                number=match.moves_made,
                at=move.at,
                step=step,
                dice=move.dice,
                name=self.names[step.seat],
                text=with_other(step.account.text, step, self.names),
                note=with_other(step.account.note, step, self.names),
                score=match.state.scores[step.seat],
            )
