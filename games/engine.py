"""What a game must offer, and the checks that every move passes on its way to one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from games.dice import Cup
from games.moves import DETAIL_OF, IllegalMove, Move, NotYourTurn
from games.options import BadRules, Option, Preset, Rules
from games.state import MAX_PLAYERS, MIN_PLAYERS, State
from games.words import Account, Sum, counted

S = TypeVar("S", bound=State)

LEAVE = "leave"


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    """One game's pure functions. They see only the mover's moves: `leave` is handled here."""

    name: str
    title: str
    blurb: str
    sides: int
    state_type: type[S]
    # The first preset is the printed rules.
    presets: tuple[Preset, ...]

    # From rules and a number of players, the state before the first move.
    set_up: Callable[[Any, int], S]
    # Every move worth considering; `objection` sorts out the legal ones.
    candidates: Callable[[S], Iterable[Move]]
    # Why a move is not allowed, in words for the player, or None.
    objection: Callable[[S, Move], str | None]
    dice_needed: Callable[[S, Move], int]
    # The state after a legal move that has its dice.
    advance: Callable[[S, Move], S]
    # Play goes on without a seat that is now in `left`. Two or more are still playing.
    go_on_without: Callable[[S, int], S]
    # What the clock plays for someone: it risks nothing that it need not.
    safe_move: Callable[[S], Move]
    sum_behind: Callable[[S, Move], Sum | None]
    # From the states before and after a move, that move in words.
    account: Callable[[S, Move, S], Account]
    # What the board's template needs. With the flag (maths mode) it holds no sum's answer.
    view: Callable[[S, bool], object]

    @property
    def printed_rules(self) -> Rules:
        return self.presets[0].rules

    @property
    def options(self) -> Mapping[str, Option]:
        return self.printed_rules.options()

    def rules(self, options: Mapping[str, object] | None = None) -> Rules:
        return self.printed_rules.read(options or {})

    def start(self, players: int, options: Mapping[str, object] | None = None) -> S:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise BadRules(f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
        return self.set_up(self.rules(options), players)

    def legal_moves(self, state: S) -> list[Move]:
        """Everything that the mover may do but `leave`, which any seat may do at any time."""
        if state.over:
            return []
        return [move for move in self.candidates(state) if self.objection(state, move) is None]

    def check(self, state: S, move: Move) -> None:
        """Raise `IllegalMove`, naming the cause, unless the rules allow this move."""
        if state.over:
            raise IllegalMove("The game is over.")
        if move.action != LEAVE and move.seat != state.turn:
            raise NotYourTurn("It is not your turn.")
        if move.seat not in state.playing:
            raise IllegalMove("That seat is not in the game.")
        if extra := move.details().keys() - {DETAIL_OF.get(move.action)}:
            raise IllegalMove(f"That move takes no {min(extra)}.")
        if move.action != LEAVE and (objection := self.objection(state, move)):
            raise IllegalMove(objection)

    def with_dice(self, state: S, move: Move, cup: Cup) -> Move:
        """A legal move, with the dice that it throws from this cup."""
        self.check(state, move)
        dice = self._dice_needed(state, move)
        return replace(move, dice=cup(dice, self.sides) if dice else ())

    def apply(self, state: S, move: Move) -> S:
        """The state after a move that has its dice."""
        self.check(state, move)
        dice = self._dice_needed(state, move)
        if len(move.dice) != dice:
            raise IllegalMove(
                f"This move throws {counted(dice, 'die', 'dice')}, not {len(move.dice)}."
            )
        if not all(1 <= face <= self.sides for face in move.dice):
            raise IllegalMove(f"A die shows 1 to {self.sides}.")
        if move.action != LEAVE:
            return self.advance(state, move)
        state = replace(state, left=tuple(sorted((*state.left, move.seat))))
        if len(state.playing) == 1:
            return state.won_by(*state.playing)
        return self.go_on_without(state, move.seat)

    def describe(self, before: S, move: Move, after: S) -> Account:
        if move.action == LEAVE:
            return Account("left the game")
        return self.account(before, move, after)

    def _dice_needed(self, state: S, move: Move) -> int:
        return 0 if move.action == LEAVE else self.dice_needed(state, move)
