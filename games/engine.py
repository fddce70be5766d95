"""What a game must offer, and the checks that every move passes on its way to one."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from games.dice import Cup
from games.messages import Text, msg, nmsg
from games.moments import Moment
from games.moves import DETAIL_OF, THROW, IllegalMove, Move, NotYourTurn
from games.options import BadRules, Option, Preset, Rules
from games.state import MAX_PLAYERS, MIN_PLAYERS, State
from games.words import MoveDescription, Sum

S = TypeVar("S", bound=State)

LEAVE = "leave"
JOIN = "join"


class SeatView(Protocol):
    def without_seat(self) -> Hashable:
        """Equal for all seats whose screens differ only in whose they are."""


@dataclass(frozen=True)
class Simultaneous(Generic[S]):
    """The extra functions of a game in which several seats choose at once.

    A choice has the form of a move, but changes no state. One `throw` carries them all out.
    """

    # Every action that a seat can choose.
    actions: tuple[str, ...]
    # The seats that are still in this round, and those of them that have a choice to make now.
    standing: Callable[[S], tuple[int, ...]]
    choosers: Callable[[S], tuple[int, ...]]
    # Why a seat that is standing may not make this choice, or None.
    objection: Callable[[S, Move], Text | None]
    # From the action that each seat chose, the throw without its dice. A chooser with no action
    # takes the safe one, and any other seat's action is ignored.
    throw: Callable[[S, Mapping[int, str]], Move]
    # The reverse: every chooser's choice in a throw that is made in this state.
    choices_in: Callable[[S, Move], Iterable[Move]]
    # What maths mode asks a seat about the last throw, by a name for each kind of sum.
    sums: Callable[[S, int], Mapping[str, Sum]]
    # What one seat's own screen needs. It holds the answer to none of the sums named.
    seat_view: Callable[[S, int, Container[str]], SeatView]


@dataclass(frozen=True, eq=False)
class Game(Generic[S]):
    """One game's pure functions. They never see `leave` or `join`, which are handled here."""

    name: str
    title: str
    blurb: Text
    sides: int
    state_type: type[S]
    # The first preset is the printed rules.
    presets: tuple[Preset, ...]

    # From rules and a number of players, the state before the first move.
    set_up: Callable[[Any, int], S]
    # Every move worth considering; `objection` sorts out the legal ones.
    candidates: Callable[[S], Iterable[Move]]
    # Why a move is not allowed, in words for the player, or None.
    objection: Callable[[S, Move], Text | None]
    dice_needed: Callable[[S, Move], int]
    # The state after a legal move that has its dice.
    advance: Callable[[S, Move], S]
    # Play goes on without a seat that is now in `left`. Two or more are still playing.
    go_on_without: Callable[[S, int], S]
    # What the clock plays for someone: it risks nothing that it need not.
    safe_move: Callable[[S], Move]
    sum_behind: Callable[[S, Move], Sum | None]
    # From the states before and after a move, that move in words.
    account: Callable[[S, Move, S], MoveDescription]
    # What the board's template needs. With the flag (maths mode) it holds no sum's answer.
    view: Callable[[S, bool], object]

    min_players: int = MIN_PLAYERS
    # Counts every seat, those of latecomers and leavers too.
    max_players: int = MAX_PLAYERS
    record_format: int = 1
    # None if the players take turns.
    simultaneous: Simultaneous[S] | None = None
    # The state with one more seat. None if nobody may join once the game has begun.
    admit: Callable[[S], S] | None = None
    # From the states before and after a move, what the table should make a show of.
    moments: Callable[[S, Move, S], Iterable[Moment]] = lambda before, move, after: ()
    # Who is in front, or None while the scores are level or not fit to be compared.
    leader: Callable[[S], int | None] = lambda state: state.leader
    # From the last state and its one winner's best turn, a sentence on how the game was won.
    how_won: Callable[[S, int], Text] = lambda state, best_turn: ""

    @property
    def printed_rules(self) -> Rules:
        return self.presets[0].rules

    @property
    def options(self) -> Mapping[str, Option]:
        return self.printed_rules.options()

    def rules(self, options: Mapping[str, object] | None = None) -> Rules:
        return self.printed_rules.read(options or {})

    def start(self, players: int, options: Mapping[str, object] | None = None) -> S:
        if not self.min_players <= players <= self.max_players:
            raise BadRules(
                nmsg(
                    "A game takes %(fewest)s to %(count)s player.",
                    "A game takes %(fewest)s to %(count)s players.",
                    self.max_players,
                    fewest=self.min_players,
                )
            )
        return self.set_up(self.rules(options), players)

    def turn(self, state: S) -> int | None:
        """Whose turn it is. Where all choose at once it is nobody's, whatever `State.turn` is."""
        return None if self.simultaneous else state.turn

    def to_act(self, state: S) -> tuple[int, ...]:
        """The seats that the game is waiting for."""
        if self.simultaneous:
            return self.simultaneous.choosers(state)
        return () if state.over else (state.mover,)

    def may_join(self, state: S) -> bool:
        return self.admit is not None and not state.over and len(state.scores) < self.max_players

    def join_move(self, state: S) -> Move:
        return Move(len(state.scores), JOIN)

    def check_choice(self, state: S, choice: Move) -> None:
        """Raise `IllegalMove`, naming the cause, unless a seat may choose this for the throw."""
        if self.simultaneous is None:
            raise IllegalMove(msg("This game is played in turns."))
        if state.over:
            raise IllegalMove(msg("The game is over."))
        _check_seated(state, choice)
        if choice.seat not in self.simultaneous.standing(state):
            raise NotYourTurn(msg("You are sitting down until the next round."))
        _check_details(choice)
        if objection := self.simultaneous.objection(state, choice):
            raise IllegalMove(objection)

    def legal_moves(self, state: S) -> list[Move]:
        """Everything that the mover may do but `leave`, which any seat may do at any time.

        Where all choose at once, only the throws in which all choose alike.
        """
        if state.over:
            return []
        return [move for move in self.candidates(state) if self.objection(state, move) is None]

    def check(self, state: S, move: Move) -> None:
        """Raise `IllegalMove`, naming the cause, unless the rules allow this move."""
        if state.over:
            raise IllegalMove(msg("The game is over."))
        if move.action == LEAVE:
            _check_seated(state, move)
        elif self._is_join(move):
            self._check_latecomer(state, move)
        elif self.simultaneous:
            _check_seatless(move)
        elif move.seat != state.turn:
            raise NotYourTurn(msg("It is not your turn."))
        _check_details(move)
        if self._is_play(move) and (objection := self.objection(state, move)):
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
                nmsg(
                    "This move throws %(count)s die, not %(given)s.",
                    "This move throws %(count)s dice, not %(given)s.",
                    dice,
                    given=len(move.dice),
                )
            )
        if not all(1 <= face <= self.sides for face in move.dice):
            raise IllegalMove(msg("A die shows 1 to %(sides)s.", sides=self.sides))
        if self.admit and move.action == JOIN:
            return self.admit(state)
        if move.action != LEAVE:
            return self.advance(state, move)
        state = replace(state, left=tuple(sorted((*state.left, move.mover))))
        if len(state.playing) == 1:
            return state.won_by(*state.playing)
        return self.go_on_without(state, move.mover)

    def describe(self, before: S, move: Move, after: S) -> MoveDescription:
        if move.action == LEAVE:
            return MoveDescription(msg("%(name)s left the game."))
        if self._is_join(move):
            return MoveDescription(msg("%(name)s joined the game."))
        return self.account(before, move, after)

    def moments_of(self, before: S, move: Move, after: S) -> tuple[Moment, ...]:
        """None for the last move, whose moment is the ending."""
        staged = self._is_play(move) and not after.over
        return tuple(self.moments(before, move, after)) if staged else ()

    def _dice_needed(self, state: S, move: Move) -> int:
        return self.dice_needed(state, move) if self._is_play(move) else 0

    def _is_join(self, move: Move) -> bool:
        return move.action == JOIN and self.admit is not None

    def _is_play(self, move: Move) -> bool:
        """Whether the move is one for the game's own functions."""
        return move.action != LEAVE and not self._is_join(move)

    def _check_latecomer(self, state: S, move: Move) -> None:
        if not self.may_join(state):
            raise IllegalMove(
                nmsg(
                    "The game is full: it has %(count)s seat.",
                    "The game is full: it has %(count)s seats.",
                    self.max_players,
                )
            )
        if move.seat != len(state.scores):
            raise IllegalMove(
                msg("A latecomer takes the next free seat, %(seat)s.", seat=len(state.scores))
            )


def _check_seated(state: State, move: Move) -> None:
    if move.seat not in range(len(state.scores)) or move.seat in state.left:
        raise IllegalMove(msg("That seat is not in the game."))


def _check_seatless(move: Move) -> None:
    if move.action != THROW:
        raise IllegalMove(
            msg("This game has no such move: a throw carries out everyone's choices.")
        )
    if move.seat is not None:
        raise IllegalMove(msg("A throw is for everyone, so it has no seat."))


def _check_details(move: Move) -> None:
    if extra := move.details().keys() - {DETAIL_OF.get(move.action)}:
        raise IllegalMove(msg("That move takes no %(field)s.", field=min(extra)))
