"""The mover's chance to win from any Polydi position, by solving the rest of the turn.

The solver's table says what the end of the turn is worth. With two players at Level 1 that makes
every value exact. More rivals are weighed one against one, and later bonuses by their averages.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from games.coach.advice import against_all
from games.coach.solver_tables import SolverTable
from games.moves import Move
from games.polydi import bonuses, rules
from games.polydi.bonuses import BONUSES, HIGHEST_NUMBER
from games.polydi.rules import BOOST, SYMBOL, Polydi, Rules
from games.polydi.solver import SIDES

NUMBERS = range(1, HIGHEST_NUMBER + 1)
# Past the target every total is a win. This many are enough for any one throw.
_WINS = [1.0] * (HIGHEST_NUMBER + sum(bonus.worth for bonus in BONUSES.values()))


class Turn(NamedTuple):
    """The chance on each choice, by score plus turn points."""

    bank: list[float]
    roll: list[float]
    symbol: list[float]


def is_exact(state: Polydi) -> bool:
    return len(state.playing) == 2 and state.rules.level == 1


def of_move(state: Polydi, move: Move, table: SolverTable) -> float:
    if move.action == "roll":
        return _on_rolling(state, table)
    if move.action == "bank":
        return _on_banking(state, table)
    return of_position(rules.advance(state, move), table)


def of_position(state: Polydi, table: SolverTable) -> float:
    """The chance of a mover who plays well from here. A game that is over was just won."""
    if state.over:
        return 1.0
    seat = state.mover
    if state.choosing:
        choices = [move for move in rules.candidates(state) if not rules.objection(state, move)]
        return max(of_move(state, move, table) for move in choices)
    if state.missed:
        return of_move(state, Move(seat, "call", bonus=dearest(state.missed)), table)
    if not state.may_bank:
        return _on_rolling(state, table)
    if state.unclaimed and not state.claimed_wrongly:
        return of_move(state, Move(seat, "claim", bonus=state.unclaimed[0]), table)
    return max(_on_rolling(state, table), _on_banking(state, table))


def of_all_seats(state: Polydi, table: SolverTable) -> tuple[float, ...]:
    seats = range(len(state.scores))
    if state.over:
        return tuple(float(seat in state.winners) for seat in seats)
    mine = state.scores[state.mover]
    duels = {seat: table["starts"][state.scores[seat], mine] for seat in _rivals(state)}
    odds = {seat: float(chance / (1 - chance)) for seat, chance in duels.items()}
    chance = of_position(state, table)
    share = (1 - chance) / sum(odds.values())
    return tuple(chance if seat == state.mover else odds.get(seat, 0) * share for seat in seats)


def dearest(names: tuple[str, ...]) -> str:
    return max(names, key=lambda name: BONUSES[name].worth)


def _rivals(state: Polydi) -> tuple[int, ...]:
    return state.seats_after(state.mover)


def _on_banking(state: Polydi, table: SolverTable) -> float:
    total = state.scores[state.mover] + state.hand
    if state.unclaimed and state.rules.level == rules.CALLING_LEVEL:
        total = max(0, total - BONUSES[dearest(state.unclaimed)].worth)
    return _turn_of(state, table).bank[total]


def _on_rolling(state: Polydi, table: SolverTable) -> float:
    turn, level = _turn_of(state, table), state.rules.level
    score, target = state.scores[state.mover], state.rules.target
    total = score + state.hand
    if level == 1:
        return turn.roll[total]
    # The next throw's bonuses are known, and those earned already can still be claimed after it.
    total += _worth(state.unclaimed)
    chances = turn.bank[score] + turn.bank[0] + (turn.symbol[total] if total < target else 1)
    for gain in _gains(state.throws, level):
        reached = target if gain is None else total + gain
        chances += 1 if reached >= target else max(turn.bank[reached], turn.roll[reached])
    return chances / SIDES


@lru_cache(maxsize=64)
def _gains(throws: tuple[int, ...], level: int) -> tuple[int | None, ...]:
    """What each number would now bring with its bonuses, or None if it would win at once."""
    return tuple(
        None
        if bonuses.four_in_a_row(row, level)
        else row[-1] + _worth(bonuses.earned_by(row, level))
        for row in ((*throws, number) for number in NUMBERS)
    )


def _worth(names: tuple[str, ...]) -> int:
    return sum(BONUSES[name].worth for name in names)


def _turn_of(state: Polydi, table: SolverTable) -> Turn:
    rivals = tuple(sorted(state.scores[seat] for seat in _rivals(state)))
    return _turn(table, state.rules, state.scores[state.mover], rivals)


@lru_cache(maxsize=1024)
def _turn(table: SolverTable, house: Rules, score: int, rivals: tuple[int, ...]) -> Turn:
    """Looks ahead to one wipe, of the leader: against a single rival a second gains nothing."""
    target = house.target
    bank = _banking(table, rivals)
    # Several rivals make an estimate anyway, so a second symbol then counts as a plain boost.
    later = house if len(rivals) == 1 else replace(house, no_wipes=True, safe_symbol=False)
    wipe = [0.0] * target
    if rivals[-1] and not house.no_wipes:
        wipe = _turn(table, replace(later, no_wipes=True), score, (0, *rivals[:-1])).roll
    roll, choice, symbol = ([0.0] * target + _WINS for _ in range(3))
    boost = roll
    if house.safe_symbol and score + BOOST < target:
        boost = _turn(table, later, score + BOOST, rivals).roll
    on_plus_or_minus = bank[score] + bank[0]
    extras = _bonus_odds(house.level)
    # For each total, the sum of `choice` over the nine totals that a number can lead to.
    ahead = [float(HIGHEST_NUMBER)] * len(choice)
    for total in range(target - 1, score - 1, -1):
        ahead[total] = ahead[total + 1] + choice[total + 1] - choice[total + 1 + HIGHEST_NUMBER]
        boosted, wiped = boost[total + BOOST], wipe[total]
        symbol[total] = max(wiped, boosted)
        chances = on_plus_or_minus + symbol[total]
        for extra, chance in extras:
            chances += chance * ahead[total + extra]
        rolled = roll[total] = chances / SIDES
        choice[total] = max(bank[total], rolled)
    return Turn(bank, roll, symbol)


@lru_cache(maxsize=256)
def _banking(table: SolverTable, rivals: tuple[int, ...]) -> list[float]:
    chances: list[float] = against_all(1 - table["starts"][list(rivals)]).tolist()
    return chances


@cache
def _bonus_odds(level: int) -> tuple[tuple[int, float], ...]:
    """The bonus points that a turn's third throw may bring if it is a number, with their odds."""
    if level == 1:
        return ((0, 1.0),)
    earlier = (*NUMBERS, SYMBOL)
    turns = list(product(earlier, earlier, NUMBERS))
    counts = Counter(_worth(bonuses.earned_by(throws, level)) for throws in turns)
    return tuple((extra, count / len(turns)) for extra, count in counts.items())
