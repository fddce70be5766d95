"""A review as a page shows it: a chart, a sum for each player, and the costliest decisions."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from games.coach.advice import Unit, percent
from games.coach.review import Part, Review, SeatReview, Slip
from games.coach.strategy import strategy_of
from games.engine import Game
from games.messages import Message, Text, listed, msg, nmsg, sentences
from games.moves import Move
from games.state import MAX_PLAYERS, State
from lobby.coach.charts import Axis, Chart, counting_to, line_chart
from lobby.templatetags.words import points
from lobby.text import isolated

LABELS = {
    Part.LUCK: msg("Luck"),
    Part.CHOICES: msg("Own choices"),
    Part.RIVALS: msg("Others’ choices"),
    Part.OTHER: msg("Clock or leaving"),
    Part.UNPLAYED: msg("Not played"),
}
LEADERS = 4
ALWAYS_SHOWN = (Part.LUCK, Part.CHOICES)


class Row(NamedTuple):
    """`left` and `width` place its bar, in percent, with 0 in the middle."""

    label: Message
    amount: Text
    left: float
    width: float
    gain: bool


@dataclass(frozen=True)
class Ledger:
    seat: int
    name: str
    start: Text
    rows: list[Row]
    result_label: Message
    result: Text
    decisions: int
    best: int


@dataclass(frozen=True)
class CostlyMove:
    seat: int
    name: str
    number: int
    position: Message
    played: Message
    better: Message
    cost: Message


@dataclass(frozen=True)
class Report:
    title: Message
    verdict: Text
    in_chances: bool
    # Some turns are judged by a chance, though the figures are points.
    for_the_lead: bool
    exact: bool
    chart: Chart
    ledgers: list[Ledger]
    lessons: list[CostlyMove]
    # How many of a crowd are left out.
    unlisted: int
    # Those of the reader's own seats.
    own_ledgers: list[Ledger]


def report(
    game: Game[Any],
    review: Review,
    names: Sequence[str],
    people: Container[int],
    own: Sequence[int] = (),
) -> Report:
    """Only the seats in `people` have their costly moves listed. `own` are the reader's."""
    shown = _seats_shown(review, own)
    unit, slips = review.unit, review.costliest([seat for seat in shown if seat in people])
    amounts = {seat: whole_parts(review.seats[seat], unit) for seat in shown}
    widest = max(1, *(abs(parts[part]) for parts in amounts.values() for part in LABELS))
    labels = LABELS | ({Part.OTHER: msg("Not choosing")} if game.simultaneous else {})
    ledgers = [
        Ledger(
            number,
            names[number],
            _figure(parts[Part.START], unit),
            [
                _row(labels[p], parts[p], widest, unit)
                for p in LABELS
                if parts[p] or p in ALWAYS_SHOWN
            ],
            _result_label(review, number),
            _figure(sum(parts.values()), unit),
            review.seats[number].decisions,
            review.seats[number].best,
        )
        for number, parts in amounts.items()
    ]
    strategy = strategy_of(game)
    lessons = [_costly_move(game, slip, names) for slip in slips]
    chart = _swing(strategy.chart_title, review, ledgers, slips)
    return Report(
        strategy.chart_title,
        verdict(review, names),
        unit.is_chance,
        strategy.judge is not None,
        review.exact,
        chart,
        ledgers,
        lessons,
        unlisted=len(review.seats) - len(shown),
        own_ledgers=[ledger for ledger in ledgers if ledger.seat in own],
    )


def _seats_shown(review: Review, own: Sequence[int]) -> list[int]:
    """Everyone, or of a crowd the reader's own seats and those in front."""
    scores = review.end.scores
    if len(scores) <= MAX_PLAYERS:
        return list(range(len(scores)))
    leaders = sorted(review.end.playing, key=lambda seat: -scores[seat])[:LEADERS]
    return list(dict.fromkeys([*own, *leaders]))[:MAX_PLAYERS]


def verdict(review: Review, names: Sequence[str]) -> Text:
    """What did most to put the winner ahead of the runner-up. A game cut short has neither."""
    end, named = review.end, [isolated(name) for name in names]
    if not end.winners:
        return ""
    if len(end.winners) > MAX_PLAYERS:
        return nmsg(
            "%(count)s player shared the win.",
            "%(count)s players shared the win.",
            len(end.winners),
        )
    if len(end.winners) > 1:
        return msg("%(names)s shared the win.", names=listed(named[seat] for seat in end.winners))
    (winner,) = end.winners
    beaten = sorted(end.seats_after(winner), key=lambda seat: -end.scores[seat])
    if not beaten:
        return msg("%(name)s won because everyone else left.", name=named[winner])
    for seat in beaten:
        if (number := review.seats[seat].missed_win) is not None:
            return msg(
                "What put %(name)s ahead of %(other)s was a choice: "
                "%(other)s could have won with move %(number)s.",
                name=named[winner],
                other=named[seat],
                number=number + 1,
            )
    cause = _main_cause(review, winner, beaten[0])
    return cause.filled(name=named[winner], other=named[beaten[0]]) if cause else ""


def _main_cause(review: Review, winner: int, runner_up: int) -> Message | None:
    """With gaps for the winner's `name` and the runner-up's, `other`."""
    first, second = review.seats[winner], review.seats[runner_up]
    edge = {part: first.parts[part] - second.parts[part] for part in Part}
    between_them = first.gifts[runner_up] - second.gifts[winner]
    causes = [
        (edge[Part.LUCK], msg("What put %(name)s ahead of %(other)s was mostly luck.")),
        (
            edge[Part.CHOICES] + between_them,
            msg("What put %(name)s ahead of %(other)s was mostly better choices."),
        ),
        (
            edge[Part.RIVALS] - between_them,
            msg("What put %(name)s ahead of %(other)s was mostly the other players’ choices."),
        ),
        (
            edge[Part.START] if first.turns > second.turns else 0,
            msg("What put %(name)s ahead of %(other)s was mostly having one more turn."),
        ),
    ]
    size, cause = max(causes, key=lambda each: each[0])
    return cause if size > max(edge[Part.OTHER], 0) else None


def _result_label(review: Review, seat: int) -> Message:
    if seat in review.end.left:
        return msg("Left the game")
    if review.end.over:
        return msg("Result")
    return msg("When it stopped")


def whole_parts(seat: SeatReview, unit: Unit) -> dict[Part, int]:
    """In whole points or percent. Luck takes up the rounding, so that they still add up."""
    parts = {part: round(amount * _scale(unit)) for part, amount in seat.parts.items()}
    parts[Part.LUCK] += round(seat.result * _scale(unit)) - sum(parts.values())
    return parts


def move_in_words(game: Game[Any], state: State, move: Move, names: Sequence[str]) -> Message:
    words = strategy_of(game).move_in_words(state, move)
    return words if move.target is None else words.filled(other=isolated(names[move.target]))


def _scale(unit: Unit) -> int:
    return 100 if unit.is_chance else 1


def _figure(amount: float, unit: Unit, plus: str = "") -> Text:
    number = plus + points(round(amount))
    return percent(number) if unit.is_chance else number


def _row(label: Message, amount: int, widest: int, unit: Unit) -> Row:
    width = round(50 * abs(amount) / widest, 1)
    signed = _figure(amount, unit, "+" if amount > 0 else "")
    return Row(label, signed, 50 if amount > 0 else round(50 - width, 1), width, amount >= 0)


def _costly_move(game: Game[Any], slip: Slip, names: Sequence[str]) -> CostlyMove:
    seat = slip.played.mover
    return CostlyMove(
        seat,
        names[seat],
        slip.number,
        strategy_of(game).position_in_words(slip.state),
        move_in_words(game, slip.state, slip.played, names),
        move_in_words(game, slip.state, slip.better, names),
        slip.unit.in_words(slip.cost),
    )


def _swing(title: Message, review: Review, ledgers: list[Ledger], slips: list[Slip]) -> Chart:
    unit = review.unit
    outlooks = {at: [value * _scale(unit) for value in values] for at, values in review.swing}
    lines = [[(at, values[each.seat]) for at, values in outlooks.items()] for each in ledgers]
    up = Axis(0, 100, 25) if unit.is_chance else Axis.around(y for line in lines for _, y in line)
    stories = (
        msg(
            "%(name)s went from %(start)s to %(end)s, and was highest at %(top)s.",
            name=isolated(each.name),
            start=_figure(line[0][1], unit),
            end=_figure(line[-1][1], unit),
            top=_figure(max(y for _, y in line), unit),
        )
        for each, line in zip(ledgers, lines, strict=True)
    )
    chart = line_chart(
        sentences(msg("%(title)s, move by move.", title=title), *stories),
        msg("Moves"),
        (counting_to(max(outlooks)), up),
        lambda value: _figure(value, unit),
        lines,
        marks=[(slip.number, outlooks[slip.number][slip.played.mover]) for slip in slips],
    )
    own_tokens = zip(chart.lines, ledgers, strict=True)
    return replace(chart, lines=[line._replace(seat=each.seat) for line, each in own_tokens])
