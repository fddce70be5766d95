"""What Yardkle's board shows: the roll-off, the throw, the dice set aside and what is at stake."""

from functools import cache
from typing import NamedTuple

from games.messages import Text, msg, nmsg, pmsg
from games.moves import Move
from games.view import ANY_OTHER, Button, Die, Pick, open_sum, unthrown
from games.yardkle import rules, scoring
from games.yardkle.rules import DICE, STREAK, Yardkle
from games.yardkle.words import kept_in_words, penalty_in_words

GROUPS_SHOWN = 4
_BANK = pmsg("button", "Bank")
Faces = tuple[int, ...]


class Starter(NamedTuple):
    """One seat in the roll-off."""

    seat: int
    die: Die
    is_next: bool


class Group(NamedTuple):
    faces: Faces
    worth: int


class Aside(NamedTuple):
    hand: int
    groups: tuple[Group, ...]
    # The points of the groups too far back to show.
    earlier: int
    note: Text


class Streak(NamedTuple):
    words: Text
    note: Text
    strikes: tuple[bool, ...]


class Board(NamedTuple):
    throw: int
    status: Text = ""
    final_round: bool = False
    starters: tuple[Starter, ...] = ()
    dice: tuple[Die, ...] = ()
    live: bool = False
    yardkle: bool = False
    aside: Aside | None = None
    streak: Streak | None = None
    buttons: tuple[Button, ...] = ()
    picks: tuple[Pick, ...] = ()
    # What a screen reader hears after each move, besides the move itself.
    spoken: Text = ""


def board(state: Yardkle, maths: bool) -> Board:
    throw = len(state.aside) + state.live
    if state.over:
        return Board(throw)
    # With nothing to add it to, the throw's worth is itself the answer.
    secret = maths and not (state.scores[state.mover] or state.hand)
    starters = _starters(state) if _before_first_throw(state) else ()
    return Board(
        throw=throw,
        status=_status(state),
        final_round=state.last_turns is not None,
        starters=starters,
        dice=() if starters else _dice(state, secret),
        live=state.live,
        yardkle=not starters and bool(state.dice) and not state.best,
        aside=_aside(state),
        streak=_streak(state),
        buttons=(_bank(state, maths, secret), _roll(state)),
        picks=_picks(state, maths, secret) if state.live else (),
        spoken=nmsg("%(count)s set aside.", "%(count)s set aside.", state.hand)
        if state.hand
        else "",
    )


def _before_first_throw(state: Yardkle) -> bool:
    """The roll-off stays on the table until its winner throws."""
    played = state.live or any(state.opened) or any(state.streaks) or any(state.scores)
    return len(state.dice) <= 1 and not played


def _starters(state: Yardkle) -> tuple[Starter, ...]:
    still_in = state.contenders or (state.mover,)

    def die(seat: int) -> Die:
        face = state.roll_off[seat]
        if seat not in still_in:
            return Die(seat, face, "dull")
        return Die(seat, face, "plain" if state.contenders else "scoring")

    # After a tie, only those who roll again have a die.
    seats = (seat for seat in state.playing if seat in still_in or state.roll_off[seat])
    to_roll = state.mover if state.contenders else None
    return tuple(Starter(seat, die(seat), seat == to_roll) for seat in seats)


def _status(state: Yardkle) -> Text:
    if state.contenders:
        return msg("Highest starts")
    if state.last_turns is None:
        return msg("Race to %(points)s", points=state.rules.target)
    best = max(state.scores[seat] for seat in state.seats_after(state.mover))
    return msg("Beat %(points)s", points=best)


@cache
def _keeps(faces: Faces, multiples: bool) -> dict[Faces, int]:
    """The faces that may be kept from a sorted throw, with their worth."""
    keeps = scoring.keeps(faces, multiples=multiples)
    return {tuple(faces[place] for place in keep): worth for keep, worth in keeps.items()}


def _keeps_now(state: Yardkle) -> dict[Faces, int]:
    return _keeps(tuple(sorted(state.dice)), state.rules.multiples)


def _dice(state: Yardkle, secret: bool) -> tuple[Die, ...]:
    if not state.live:
        return tuple(Die(*placed, "dull") for placed in enumerate(state.dice)) or unthrown(DICE)
    scoring_faces = {face for faces in _keeps_now(state) for face in faces}

    def die(place: int, face: int) -> Die:
        if face not in scoring_faces:
            return Die(place, face, "dull", msg("No score"))
        alone = state.dice.count(face) < 3 and not scoring.set_of_six(state.dice)
        tag = msg("Scores %(points)s", points=scoring.SINGLES[face]) if alone else msg("In a set")
        return Die(
            place,
            face,
            "scoring",
            pmsg("this die does", "Scores") if secret else tag,
            pick=str(face),
        )

    return tuple(die(*placed) for placed in enumerate(state.dice))


def _aside(state: Yardkle) -> Aside:
    groups = tuple(Group(faces, state.worth(faces)) for faces in state.aside[-GROUPS_SHOWN:])
    earlier = state.hand - sum(group.worth for group in groups)
    note: Text = ""
    if groups and len(state.dice) == DICE:
        note = msg("All six scored, so all six came back.")
    elif state.rules.opening and not state.opened[state.mover]:
        note = msg("A first bank must be at least %(points)s.", points=state.rules.opening)
    return Aside(state.hand, groups, earlier, note)


def _streak(state: Yardkle) -> Streak:
    count, penalty = state.streaks[state.mover], state.rules.streak_penalty
    return Streak(
        nmsg("%(count)s Yardkle in a row", "%(count)s Yardkles in a row", count),
        penalty_in_words(penalty),
        tuple(strike < count for strike in range(STREAK)),
    )


def _bank(state: Yardkle, maths: bool, secret: bool) -> Button:
    if not state.live:
        return Button("bank", _BANK, msg("roll first"), "b", ready=False)
    if rules.objection(state, Move(state.mover, "bank")):
        return Button(
            "bank", _BANK, msg("needs %(points)s", points=state.rules.opening), "b", ready=False
        )
    score, hand, best = state.scores[state.mover], state.hand, state.best
    if secret:
        return Button("bank", _BANK, msg("how many points?"), "b")
    if maths:
        return Button("bank", _BANK, open_sum((score, hand, best) if hand else (score, best)), "b")
    # Translators: Under the Bank button: the points set aside, and those of this throw.
    both = msg("%(aside)s aside + %(points)s", aside=hand, points=best)
    note = both if hand else msg("all that this throw scores")
    return Button("bank", msg("Bank %(points)s", points=hand + best), note, "b")


def _roll_dice(dice: int) -> Text:
    return nmsg("Roll %(count)s die", "Roll %(count)s dice", dice)


def _roll(state: Yardkle) -> Button:
    if state.contenders:
        return Button("roll", _roll_dice(1), msg("to see who starts"), "r", main=True)
    if state.live:
        return Button("roll", msg("Roll the rest"), msg("keep some dice first"), "r", main=True)
    return Button("roll", _roll_dice(DICE), key="r", main=True)


def _picks(state: Yardkle, maths: bool, secret: bool) -> tuple[Pick, ...]:
    def pick(faces: Faces, worth: int) -> Pick:
        rest = len(state.dice) - len(faces)
        label = _roll_dice(rest) if rest else msg("Roll all 6")
        adding = maths and state.hand
        note = (
            open_sum((state.hand, worth))
            if adding
            else msg("%(points)s at risk", points=state.hand + worth)
        )
        key = "".join(map(str, faces))
        if secret:
            return Pick(key, label, msg("and risk these"), words=_in_words(faces), worth="?")
        return Pick(
            key, label, note, words=_in_words(faces), worth=msg("+%(points)s", points=worth)
        )

    return (
        Pick("", msg("Roll the rest"), msg("keep some dice first"), ready=False),
        *(pick(*keep) for keep in _keeps_now(state).items()),
        Pick(
            ANY_OTHER,
            msg("Roll the rest"),
            msg("kept dice must score"),
            False,
            msg("only part of a set"),
        ),
    )


_in_words = cache(kept_in_words)
