"""Exact chances, each with the counting behind it in words that a child can follow."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb

from games.dicezee.rules import DICE as DICEZEE_DICE
from games.messages import (
    Figure,
    Language,
    Message,
    listed,
    msg,
    nmsg,
    sentences,
)
from games.yardkle import scoring

SIDES = 6
FACES = range(1, SIDES + 1)


@dataclass(frozen=True)
class Cell:
    """One equally likely outcome in a picture of them all: a face, or a total of two."""

    value: int
    counts: bool


@dataclass(frozen=True)
class Counting:
    """`ways` of `out_of` equally likely outcomes make the event happen."""

    ways: int
    out_of: int
    steps: tuple[Message, ...]
    # Where there are few enough to draw: one die's faces, or the totals of two dice by row.
    faces: tuple[Cell, ...] = ()
    grid: tuple[tuple[Cell, ...], ...] = ()

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, self.out_of)

    @property
    def in_words(self) -> Message:
        """In the terms that predictions are made in, unless it is too rare for those."""
        in_hundred = 100 * self.chance
        if in_hundred < 1:
            return msg("About 1 in %(number)s", number=round(1 / self.chance))
        return msg("About %(number)s in 100", number=round(in_hundred))


@dataclass(frozen=True, slots=True)
class _Equation(Message):
    """Numbers as the reader writes them, in a `layout` that always runs from left to right."""

    layout: str
    numbers: tuple[int, ...]

    def said_in(self, language: Language) -> str:
        written = self.layout.format(*map(language.number, self.numbers))
        # Broken across two right-to-left lines, its halves would swap places.
        return language.quoted(written.replace(" ", "\xa0"))


def one_die(sides: int, wanted: Sequence[int], how_many: Message) -> Counting:
    return Counting(
        len(wanted),
        sides,
        (
            nmsg(
                "The die has %(count)s face, and each is just as likely as the others.",
                "The die has %(count)s faces, and each is just as likely as the others.",
                sides,
            ),
            how_many,
        ),
        faces=tuple(Cell(face, face in wanted) for face in range(1, sides + 1)),
    )


def two_dice(total: int) -> Counting:
    pairs = [f"{a}\xa0+\xa0{b}" for a, b in product(FACES, FACES) if a + b == total]
    return Counting(
        len(pairs),
        SIDES**2,
        (
            msg(
                "Each die has 6 faces, so two dice can land in %(sum)s ways.", sum=_power(SIDES, 2)
            ),
            nmsg(
                "%(count)s way makes %(total)s: %(sums)s.",
                "%(count)s ways make %(total)s: %(sums)s.",
                len(pairs),
                total=total,
                sums=listed(pairs, "comma"),
            ),
        ),
        grid=tuple(tuple(Cell(a + b, a + b == total) for b in FACES) for a in FACES),
    )


def yardkle(dice: int) -> Counting:
    """Takes away from all the throws those that score, one reason at a time."""
    blanks = [face for face in FACES if face not in scoring.SINGLES]
    throws = [Counter(throw) for throw in product(blanks, repeat=dice)]
    steps = [
        _ways_to_land(dice),
        msg(
            "A 1 or a 5 scores, so only 2, 3, 4 and 6 will do: %(sum)s ways.",
            sum=_power(len(blanks), dice),
        ),
    ]
    reasons: dict[Message, Callable[[Counter[int]], object]] = {
        msg(
            "%(ways)s of those have three or more dice the same, which scores too: "
            "%(sum)s ways are left."
        ): lambda throw: max(throw.values()) >= 3,
        msg(
            "%(ways)s of those have three pairs, which scores too: %(sum)s ways are left."
        ): lambda throw: scoring.set_of_six(throw.elements()),
    }
    for reason, scores in reasons.items():
        had, throws = len(throws), [throw for throw in throws if not scores(throw)]
        if gone := had - len(throws):
            left = _Equation("{} − {} = {}", (had, gone, len(throws)))
            steps.append(reason.filled(ways=gone, sum=left))
    return Counting(len(throws), SIDES**dice, tuple(steps))


def dicezee_at_once() -> Counting:
    return Counting(
        SIDES,
        SIDES**DICEZEE_DICE,
        (
            _ways_to_land(DICEZEE_DICE),
            msg("6 of them are a Dicezee: all 1s, all 2s, all 3s, all 4s, all 5s or all 6s."),
        ),
    )


def dicezee_in_three() -> Counting:
    """Splits the tries by how many dice match after the first throw.

    A throw of fewer than five dice is counted as if the kept dice were thrown too and ignored, so
    that every try is one of the same number of equally likely outcomes.
    """
    throws = SIDES**DICEZEE_DICE
    first, ways = _after_a_throw(0), 0
    lines: list[Message] = []
    for alike in sorted(first, reverse=True):
        finish = sum(
            Fraction(count, throws) * Fraction(_after_a_throw(then)[DICEZEE_DICE], throws)
            for then, count in _after_a_throw(alike).items()
        )
        ways += int(first[alike] * finish * throws**2)
        about = round(first[alike] * finish)
        if alike == DICEZEE_DICE:
            lines.append(msg("%(ways)s are a Dicezee already.", ways=first[alike]))
        else:
            start = (
                msg("%(ways)s have %(number)s dice the same.", ways=first[alike], number=alike)
                if alike > 1
                else msg("%(ways)s have no dice the same.", ways=first[alike])
            )
            end = msg(
                "Two more throws finish %(percent)s%% of those: about %(ways)s.",
                percent=Figure(100 * float(finish), 1),
                ways=about,
            )
            lines.append(sentences(start, end))
    chance = Fraction(ways, throws**3)
    steps = (
        msg("The first throw can land in %(sum)s ways.", sum=_power(SIDES, DICEZEE_DICE)),
        *lines,
        msg(
            "Add them up: about %(ways)s out of %(total)s.",
            ways=round(chance * throws),
            total=throws,
        ),
    )
    return Counting(chance.numerator, chance.denominator, steps)


def _after_a_throw(kept: int) -> Counter[int]:
    """With so many matching dice kept: of 7,776 throws, how many leave each number matching."""
    counts: Counter[int] = Counter()
    for shape, ways in _shares(DICEZEE_DICE - kept, SIDES):
        counts[max(shape[0] + kept, *shape)] += ways * SIDES**kept
    return counts


def _shares(dice: int, faces: int) -> list[tuple[tuple[int, ...], int]]:
    """Each way to share dice between faces, with the number of throws that give it."""
    if faces == 1:
        return [((dice,), 1)]
    return [
        ((here, *rest), comb(dice, here) * ways)
        for here in range(dice + 1)
        for rest, ways in _shares(dice - here, faces - 1)
    ]


def _ways_to_land(dice: int) -> Message:
    # Translators: here and below, %(sum)s is a product, which may come to any number.
    return nmsg(
        "%(count)s die can land in %(sum)s ways.",
        "%(count)s dice can land in %(sum)s ways.",
        dice,
        sum=_power(SIDES, dice),
    )


def _power(base: int, times: int) -> Message:
    product_of = f"{' × '.join([str(base)] * times)} = " if times > 1 else ""
    return _Equation(product_of + "{}", (base**times,))
