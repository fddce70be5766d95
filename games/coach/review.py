"""A game looked at afterwards: how it swung, and how much of each result was luck.

Every move changes each seat's outlook. What the mover gave up by not choosing the best move is
put down to the decision, and the rest to the dice, so the parts add up to the result.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise
from typing import Any, NamedTuple

from games.coach.advice import Advice, Unit
from games.coach.strategy import Strategy, strategy_of
from games.coach.tables import SolverTable
from games.engine import LEAVE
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
    # A turn played for another unit than the review's, such as the lead instead of points.
    CHASE = "chase"
    # Moves made for the player, and anyone's leaving.
    OTHER = "other"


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


@dataclass
class SeatReview:
    parts: dict[Part, float]
    result: float = 0
    decisions: int = 0
    best: int = 0
    slips: tuple[Slip, ...] = ()


class Moment(NamedTuple):
    moves_made: int
    outlook: tuple[float, ...]


@dataclass(frozen=True)
class Review:
    unit: Unit
    exact: bool
    seats: tuple[SeatReview, ...]
    swing: tuple[Moment, ...]

    def costliest(self, seats: Container[int]) -> list[Slip]:
        slips = [slip for n, seat in enumerate(self.seats) if n in seats for slip in seat.slips]
        return list(_costliest(slips))


def review(
    record: Record,
    table: SolverTable,
    excused: Container[int] = (),
    pause: Callable[[], None] = lambda: None,
) -> Review:
    """`excused` numbers the moves that were made for a player. `pause` is called between moves."""
    strategy = strategy_of(record.game)
    start = strategy.outlook(next(states(record)), table)
    seats = tuple(SeatReview(dict.fromkeys(Part, 0.0) | {Part.START: value}) for value in start)
    outlooks, turn_ends, exact = [start], [0], True
    for number, (before, after) in enumerate(pairwise(states(record))):
        move, rest = record.moves[number], Part.OTHER
        outlooks.append(strategy.outlook(after, table))
        unexplained = [new - old for old, new in zip(*outlooks[-2:], strict=True)]
        if move.action != LEAVE:
            advice = strategy.advise(before, table)
            exact = exact and advice.exact
            slip = _weigh(strategy, advice, number, before, move)
            if len(advice.moves) > 1 and number not in excused:
                _judge(seats[move.seat], slip)
            rest = Part.CHASE
            if advice.unit is strategy.unit:
                par, rest = strategy.par(before, table), Part.LUCK
                for seat, part, amount in _causes(slip, par, outlooks[-2], number in excused):
                    seats[seat].parts[part] += amount
                    unexplained[seat] -= amount
        for summary, amount in zip(seats, unexplained, strict=True):
            summary.parts[rest] += amount
        if after.turn != before.turn:
            turn_ends.append(number + 1)
        pause()
    for summary, result in zip(seats, outlooks[-1], strict=True):
        summary.result = result
    shown = {*turn_ends[:: len(turn_ends) // SWING_POINTS + 1], len(record.moves)}
    shown |= {slip.number for summary in seats for slip in summary.slips}
    return Review(strategy.unit, exact, seats, tuple(Moment(n, outlooks[n]) for n in sorted(shown)))


def _weigh(strategy: Strategy[Any], advice: Advice, number: int, state: State, move: Move) -> Slip:
    def choice(move: Move) -> object:
        return replace(move, keep=strategy.kept(state, move), dice=())

    played = choice(move)
    value = next(value for option, value in advice.moves if choice(option) == played)
    return Slip(number, state, move, advice.best.move, advice.best.value - value, advice.unit)


def _judge(seat: SeatReview, slip: Slip) -> None:
    seat.decisions += 1
    if slip.cost <= slip.unit.close:
        seat.best += 1
    else:
        seat.slips = _costliest([*seat.slips, slip])


def _causes(
    slip: Slip, par: float, outlook: tuple[float, ...], excused: bool
) -> Iterator[tuple[int, Part, float]]:
    """What a move did to each seat, apart from its dice."""
    mover = slip.played.seat
    yield mover, Part.START, par
    yield mover, Part.OTHER if excused else Part.CHOICES, -slip.cost
    if slip.unit.is_chance:
        # A chance that one player throws away goes to the others.
        rivals = slip.state.seats_after(mover)
        theirs = sum(outlook[seat] for seat in rivals)
        for seat in rivals:
            share = outlook[seat] / theirs if theirs > 0 else 1 / len(rivals)
            yield seat, Part.RIVALS, slip.cost * share


def _costliest(slips: list[Slip]) -> tuple[Slip, ...]:
    return tuple(sorted(slips, key=lambda slip: -slip.weight)[:COSTLIEST])
