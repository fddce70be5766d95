"""What Dicezee's board shows: five dice and everyone's score card."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.dicezee import rules
from games.dicezee.rules import DICE, THROWS, Dicezee
from games.dicezee.scoring import BONUS, BONUS_AT, BOXES, FIXED, LABELS, UPPER, Card, upper_total
from games.messages import Text, msg, nmsg, pmsg, sentences
from games.view import ANY_OTHER, Button, Die, Pick, unthrown

_NEEDS = {
    "full_house": msg("3 and 2 alike: %(points)s"),
    "small_straight": msg("4 in a row: %(points)s"),
    "large_straight": msg("5 in a row: %(points)s"),
    "dicezee": msg("5 alike: %(points)s"),
}
# Which dice are kept makes no difference to the button, so all add the same letter to the key.
_KEPT = "k"


class Box(NamedTuple):
    name: str
    label: Text
    note: Text
    # The face that an upper box counts.
    face: int | None


class Cell(NamedTuple):
    """One seat's box: filled, open, or on offer for the dice on the table."""

    moving: bool
    written: int | None = None
    offer: Box | None = None
    # What the offer is worth; None while the pupil has to work that out.
    worth: int | None = None


class Row(NamedTuple):
    box: Box
    cells: tuple[Cell, ...]


class Bonus(NamedTuple):
    """One seat's way to the upper bonus."""

    moving: bool
    total: int
    words: Text


class Board(NamedTuple):
    throw: int
    status: Text
    throws_left: int
    round: Text
    dice: tuple[Die, ...]
    upper: tuple[Row, ...]
    bonuses: tuple[Bonus, ...]
    lower: tuple[Row, ...]
    # Empty unless the rules give points for extra Dicezees.
    extras: tuple[Cell, ...]
    totals: tuple[Cell, ...]
    joker: Text
    buttons: tuple[Button, ...]
    picks: tuple[Pick, ...]
    # What a screen reader hears after each move, besides the move itself.
    spoken: Text
    bonus: int = BONUS
    bonus_at: int = BONUS_AT


def _box(name: str) -> Box:
    if name in UPPER:
        return Box(name, LABELS[name], "", UPPER.index(name) + 1)
    note = _NEEDS[name].filled(points=FIXED[name]) if name in FIXED else msg("Add all dice")
    return Box(name, LABELS[name], note, None)


_CARD = tuple(map(_box, BOXES))


def board(state: Dicezee, maths: bool) -> Board:
    left = THROWS - state.throws
    rolled = not state.over and state.throws > 0
    columns = [_column(card, seat == state.turn) for seat, card in enumerate(state.cards)]
    if rolled:
        columns[state.mover] = _with_offers(columns[state.mover], state, maths)
    rows = tuple(map(Row, _CARD, zip(*columns, strict=True)))
    joker = _joker(state) if rolled else ""
    return Board(
        throw=state.throws,
        status=nmsg("%(count)s throw left", "%(count)s throws left", left)
        if left
        else msg("Pick a box"),
        throws_left=left,
        round="" if state.over else _round(state.cards[state.mover]),
        dice=_dice(state, may_keep=rolled and left > 0),
        upper=rows[: len(UPPER)],
        bonuses=tuple(_bonus(card, seat == state.turn) for seat, card in enumerate(state.cards)),
        lower=rows[len(UPPER) :],
        extras=() if state.rules.extra_dicezee == "none" else _cells(state.extras, state.turn),
        totals=_cells(state.scores, state.turn),
        joker=joker,
        buttons=_buttons(state.throws),
        picks=_picks() if rolled and left else (),
        spoken=_spoken(left, joker) if rolled else "",
    )


@lru_cache(maxsize=2048)
def _column(card: Card, moving: bool) -> tuple[Cell, ...]:
    return tuple(Cell(moving, written) for written in card)


def _cells(points: tuple[int, ...], mover: int | None) -> tuple[Cell, ...]:
    return tuple(Cell(seat == mover, each) for seat, each in enumerate(points))


def _with_offers(column: tuple[Cell, ...], state: Dicezee, maths: bool) -> tuple[Cell, ...]:
    allowed = rules.allowed_boxes(state)
    return tuple(
        Cell(True, offer=box, worth=None if maths else rules.box_value(state, box.name))
        if box.name in allowed
        else cell
        for box, cell in zip(_CARD, column, strict=True)
    )


def _round(card: Card) -> Text:
    number = len(BOXES) - card.count(None) + 1
    return msg("Round %(number)s of %(all)s", number=number, all=len(BOXES))


@lru_cache(maxsize=2048)
def _bonus(card: Card, moving: bool) -> Bonus:
    total = upper_total(card)
    if total >= BONUS_AT:
        return Bonus(moving, total, msg("Got %(points)s!", points=BONUS))
    if None not in card[: len(UPPER)]:
        return Bonus(moving, total, pmsg("the bonus", "Missed"))
    # Translators: The points still needed for the bonus. Very short.
    return Bonus(moving, total, nmsg("%(count)s to go", "%(count)s to go", BONUS_AT - total))


def _dice(state: Dicezee, *, may_keep: bool) -> tuple[Die, ...]:
    tag, pick = (msg("Keep?"), _KEPT) if may_keep else ("", "")
    return tuple(
        Die(place, face, "plain" if state.throws else "dull", tag, pick, place in state.kept)
        for place, face in enumerate(state.dice)
    ) or unthrown(DICE)


def _joker(state: Dicezee) -> Text:
    if not rules.is_joker(state):
        return ""
    extra = rules.extra_for(state)
    return msg("Joker! %(points)s", points=f"+{extra}") if extra else msg("Joker!")


def _spoken(left: int, joker: Text) -> Text:
    throws = nmsg("%(count)s throw left.", "%(count)s throws left.", left)
    return sentences(throws if left else msg("No throws left. Pick a box."), joker)


def _roll(dice: int) -> Text:
    return nmsg("Roll %(count)s die", "Roll %(count)s dice", dice)


@cache
def _buttons(throws: int) -> tuple[Button, ...]:
    if throws == 0:
        score = Button("score", msg("Pick a box"), msg("roll first"), "b", ready=False)
        return score, Button("roll", _roll(DICE), key="r", main=True)
    score = Button("score", msg("Write it in"), msg("pick a box first"), "b", main=throws == THROWS)
    if throws == THROWS:
        return score, Button(
            "roll", pmsg("button", "Roll"), msg("no throws left"), "r", ready=False
        )
    return score, Button("roll", msg("Roll again"), msg("all but the kept dice"), "r", main=True)


@cache
def _picks() -> tuple[Pick, ...]:
    rolls = (
        Pick(
            _KEPT * kept,
            _roll(DICE - kept),
            nmsg("and keep %(count)s", "and keep %(count)s", kept)
            if kept
            else msg("and keep none"),
        )
        for kept in range(DICE)
    )
    return (*rolls, Pick(ANY_OTHER, pmsg("button", "Roll"), msg("let a die go first"), ready=False))
