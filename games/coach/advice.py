"""What the coach says about a position: the value of each move, and a hint in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from games.coach.solver_tables import Floats
from games.messages import Figure, Message, Value, msg, nmsg, pmsg
from games.moves import Move
from games.words import points_in_words

# Values that agree to this many digits differ only by rounding.
DIGITS = 12
_TINY = 1e-300


@dataclass(frozen=True)
class Unit:
    """What a value measures. Moves that are within `close` of each other are equally good."""

    name: str
    close: float
    # If it is a chance and not points: its words, with a gap left open for `percent`.
    chance: Message | None = None

    @property
    def is_chance(self) -> bool:
        return self.chance is not None

    def in_words(self, value: float) -> Message:
        if self.chance:
            return self.chance.filled(percent=Figure(100 * value, 1))
        if value >= 100:
            return points_in_words(round(value))
        # Translators: the number always has a decimal, as in 3.5 or 12.0.
        return pmsg("decimal", "%(number)s points", number=Figure(value, 1))


class Valued(NamedTuple):
    move: Move
    value: float


@dataclass(frozen=True)
class Advice:
    """Every choice that the mover has, best first."""

    unit: Unit
    exact: bool
    moves: tuple[Valued, ...]

    @classmethod
    def ranked(cls, unit: Unit, moves: Iterable[Valued], *, exact: bool) -> "Advice":
        """Moves of equal value stay in the order given."""
        rounded = (Valued(move, float(f"{value:.{DIGITS}g}")) for move, value in moves)
        return cls(unit, exact, tuple(sorted(rounded, key=lambda valued: -valued.value)))

    @property
    def best(self) -> Valued:
        return self.moves[0]

    def as_json(self) -> dict[str, Any]:
        moves = [{**move.as_json(), "value": value} for move, value in self.moves]
        return {"unit": self.unit.name, "exact": self.exact, "moves": moves}


class Outcome(NamedTuple):
    """One side of the die, and what it would leave. `points` is None while that is hidden."""

    face: int
    # What it adds, or None if it loses the hand.
    adds: int | None
    points: int | None


@dataclass(frozen=True)
class Working:
    """What one more throw is worth, side by side with stopping. Maths mode leaves totals None."""

    outcomes: tuple[Outcome, ...]
    # The points for stopping now, the sum of the outcomes' points, and their mean.
    hand: int | None
    total: int | None
    worth: Fraction | None
    # The same in sentences, one for each step.
    lines: tuple[Message, ...]


@dataclass(frozen=True)
class Hint:
    """The best move and the odds behind it, in a child's words."""

    move: Move
    reasons: tuple[Message, ...]
    exact: bool = True
    # Said in place of the move's own words, where those would tell too much.
    order: Message | None = None
    working: Working | None = None


def against_all(duels: Floats) -> Floats:
    """An estimate of the chance to beat every rival, from a row of chances against each alone.

    The odds against add up, which for one rival is exact.
    """
    odds_against = (1 - duels) / duels.clip(min=_TINY)
    chance: Floats = 1 / (1 + odds_against.sum(axis=0))
    return chance


def odds_in_words(chance: float) -> Message:
    """Such as "1 chance in 3" or "about 28 chances in 100"."""
    simple = Fraction(chance).limit_denominator(36)
    if abs(simple - chance) < 1e-9:
        if simple.denominator == 1:
            return msg("every chance") if simple else msg("no chance")
        return chances_in(simple.numerator, simple.denominator)
    if chance < 0.005:
        return msg("less than 1 chance in 100")
    if chance > 0.995:
        return msg("more than 99 chances in 100")
    rough = round(chance * 100)
    return nmsg("about %(count)s chance in 100", "about %(count)s chances in 100", rough)


def chances_in(ways: int, total: int) -> Message:
    # Translators: this and its kin fill every %(odds)s. Put that after a colon if it must inflect.
    return nmsg(
        "%(count)s chance in %(total)s", "%(count)s chances in %(total)s", ways, total=total
    )


def percent(number: Value) -> Message:
    return msg("%(percent)s%%", percent=number)
