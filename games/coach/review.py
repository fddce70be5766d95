"""A game looked at afterwards: how it swung, and how much of each result was luck.

Every move changes each seat's outlook. What the mover gave up by not choosing the best move is
put down to the decision, and the rest to the dice, so the parts add up to the result.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import pairwise
from typing import Any, NamedTuple

from games.coach.advice import Advice, Unit
from games.coach.solver_tables import SolverTable
from games.coach.strategy import Strategy, strategy_of
from games.engine import JOIN, LEAVE, Game
from games.moves import Move
from games.record import Record, states
from games.state import State

COSTLIEST = 3
SWING_POINTS = 160


class Part(Enum):
    START = "start"
    LUCK = "luck"
    CHOICES = "choices"
    RIVALS = "rivals"
    # Moves made for the player, and anyone's leaving.
    OTHER = "other"
    # In a game that was cut short, the points that the outlook still counted on.
    UNPLAYED = "unplayed"


@dataclass(frozen=True)
class Slip:
    """A decision that had a better one. `number` is how many moves were made before it."""

    number: int
    state: State
    played: Move
    better: Move
    cost: float
    unit: Unit

    @property
    def weight(self) -> float:
        """Compares costs in different units."""
        return self.cost / self.unit.close

    @property
    def as_good_as_best(self) -> bool:
        return self.cost <= self.unit.close


@dataclass
class SeatReview:
    parts: dict[Part, float]
    result: float = 0
    decisions: int = 0
    best: int = 0
    slips: tuple[Slip, ...] = ()
    # Where the outlook does not look past a turn, how many turns `Part.START` adds up.
    turns: int = 0
    # `Part.RIVALS`, by the seat that gave it away.
    gifts: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    # The number of the last move at which the player passed up winning there and then.
    missed_win: int | None = None


class SwingPoint(NamedTuple):
    moves_made: int
    outlook: tuple[float, ...]


@dataclass(frozen=True)
class Review:
    unit: Unit
    exact: bool
    seats: tuple[SeatReview, ...]
    swing: tuple[SwingPoint, ...]
    # After the last move. It is not over if the game was cut short.
    end: State

    def costliest(self, seats: Container[int]) -> list[Slip]:
        slips = [slip for n, seat in enumerate(self.seats) if n in seats for slip in seat.slips]
        return list(_costliest(slips))


def review(
    record: Record,
    table: SolverTable,
    excused: Container[int] = (),
    pause: Callable[[], None] = lambda: None,
    excused_choices: Container[tuple[int, int]] = (),
) -> Review:
    """`excused` numbers the moves that were made for a player. `pause` is called between moves.

    A throw holds many seats' choices, whoever called it, so those are excused one by one: by the
    number of the throw and the seat.
    """
    game, strategy = record.game, strategy_of(record.game)
    end = next(states(record))
    outlooks, turn_ends, exact = [strategy.outlook(end, table)], [0], True
    start = list(outlooks[0])
    seats = [_starting_at(value) for value in start]
    for number, (before, end) in enumerate(pairwise(states(record))):
        move = record.moves[number]
        outlooks.append(strategy.outlook(end, table))
        unexplained = [new - old for old, new in zip(*outlooks[-2:], strict=False)]
        for played, advice in _decisions(game, before, move, table):
            exact = exact and advice.exact
            slip = _weigh(strategy, advice, number, before, played)
            unmade = (
                (number, played.mover) in excused_choices
                if game.simultaneous
                else number in excused
            )
            if len(advice.moves) > 1 and not unmade:
                _judge(game, seats[played.mover], slip)
            par = strategy.par(before, table)
            seats[played.mover].turns += par != 0
            for seat, part, amount in _causes(strategy, slip, par, outlooks[-2], unmade):
                seats[seat].parts[part] += amount
                unexplained[seat] -= amount
                if part is Part.RIVALS:
                    seats[seat].gifts[played.mover] += amount
        for summary, amount in zip(seats, unexplained, strict=True):
            summary.parts[Part.OTHER if move.action in (LEAVE, JOIN) else Part.LUCK] += amount
        if move.action == JOIN:
            start.append(outlooks[-1][move.mover])
            seats.append(_starting_at(start[-1]))
        if end.turn != before.turn or move.seat is None:
            turn_ends.append(number + 1)
        pause()
    for summary, outlook, score in zip(seats, outlooks[-1], end.scores, strict=True):
        summary.result = outlook if strategy.unit.is_chance else score
        summary.parts[Part.UNPLAYED] = summary.result - outlook
    shown = {*turn_ends[:: len(turn_ends) // SWING_POINTS + 1], len(record.moves)}
    shown |= {slip.number for summary in seats for slip in summary.slips}
    # Until they join, latecomers are shown at the outlook that they will start with.
    swing = tuple(SwingPoint(n, (*outlooks[n], *start[len(outlooks[n]) :])) for n in sorted(shown))
    return Review(strategy.unit, exact, tuple(seats), swing, end)


def _starting_at(outlook: float) -> SeatReview:
    return SeatReview(dict.fromkeys(Part, 0.0) | {Part.START: outlook})


def _decisions(
    game: Game[Any], state: State, move: Move, table: SolverTable
) -> Iterator[tuple[Move, Advice]]:
    """What each seat decided in a move, with the advice that it is held to."""
    for choice in choices_in(game, state, move):
        yield choice, _held_to(strategy_of(game), state, choice.mover, table)


def choices_in(game: Game[Any], state: State, move: Move) -> list[Move]:
    """The move itself or, of a throw for everyone, each seat's part in it."""
    if move.action in (LEAVE, JOIN):
        return []
    return list(game.simultaneous.choices_in(state, move)) if game.simultaneous else [move]


def weigh(game: Game[Any], state: State, choice: Move, table: SolverTable) -> Slip | None:
    """One seat's legal choice beside the best, as a review judges it. None if it was forced."""
    strategy = strategy_of(game)
    advice = _held_to(strategy, state, choice.mover, table)
    return _weigh(strategy, advice, 0, state, choice) if len(advice.moves) > 1 else None


def _held_to(strategy: Strategy[Any], state: State, seat: int, table: SolverTable) -> Advice:
    if strategy.by_seat:
        return strategy.by_seat.advise(state, seat, table)
    return (strategy.judge or strategy.advise)(state, table)


def _weigh(strategy: Strategy[Any], advice: Advice, number: int, state: State, move: Move) -> Slip:
    def choice(move: Move) -> object:
        return replace(move, keep=strategy.kept(state, move), dice=())

    played = choice(move)
    value = next(value for option, value in advice.moves if choice(option) == played)
    return Slip(number, state, move, advice.best.move, advice.best.value - value, advice.unit)


def _judge(game: Game[Any], seat: SeatReview, slip: Slip) -> None:
    seat.decisions += 1
    if slip.as_good_as_best:
        seat.best += 1
        return
    seat.slips = _costliest([*seat.slips, slip])
    certain = not game.simultaneous and not game.dice_needed(slip.state, slip.better)
    if certain and slip.better.seat in game.apply(slip.state, slip.better).winners:
        seat.missed_win = slip.number


def _causes(
    strategy: Strategy[Any], slip: Slip, par: float, outlook: tuple[float, ...], excused: bool
) -> Iterator[tuple[int, Part, float]]:
    """What a move did to each seat, apart from its dice."""
    mover = slip.played.mover
    cost = slip.cost * (1 if slip.unit is strategy.unit else strategy.at_stake(slip.state))
    yield mover, Part.START, par
    yield mover, Part.OTHER if excused else Part.CHOICES, -cost
    if strategy.unit.is_chance:
        # A chance that one player throws away goes to the others.
        rivals = slip.state.seats_after(mover)
        theirs = sum(outlook[seat] for seat in rivals)
        for seat in rivals:
            share = outlook[seat] / theirs if theirs > 0 else 1 / len(rivals)
            yield seat, Part.RIVALS, cost * share


def _costliest(slips: list[Slip]) -> tuple[Slip, ...]:
    return tuple(sorted(slips, key=lambda slip: -slip.weight)[:COSTLIEST])
