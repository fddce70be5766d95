"""What Polydi's board shows. It never reads `unclaimed` or `missed`: spotting those is the game."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from games.messages import Text, msg, pmsg
from games.polydi import bonuses, track
from games.polydi.bonuses import BONUSES
from games.polydi.rules import BOOST, Polydi, Rules
from games.view import Button, open_sum, spoken_sum

THROWS_SHOWN = 8

# Translators: under a number of points, those thrown in this turn and not yet locked in.
_IN_HAND = msg("in hand")
_LOCK_IN = msg("Lock in")
_ROLL, _ROLL_AGAIN = pmsg("button", "Roll"), msg("Roll again")
_CALL_PROMPT = msg("Did the last player miss a bonus? Call it!")
_CLAIM_PROMPT = msg("Spot a bonus? Claim it!")
_WAIT_PROMPT = msg("Roll before you claim again.")


class Risk(NamedTuple):
    """The striped part of the mover's lane, from the score to where locking in would put it."""

    lane: track.Lane
    length: float
    end: track.Spot

    @property
    def ends_clear_of_token(self) -> bool:
        """Whether the number at its end can be read."""
        token = self.lane.token
        return hypot(self.end.x - token.x, self.end.y - token.y) > 22


class Board(NamedTuple):
    throw: int
    status: Text
    rules: Rules
    markings: track.Markings
    lanes: tuple[track.Lane, ...]
    face: int
    throws: tuple[int, ...] = ()
    risk: Risk | None = None
    locked: int = 0
    hand: str = ""
    hand_words: Text = ""
    to_go: str = ""
    buttons: tuple[Button, ...] = ()
    # Every bonus of the level, to claim or to call.
    bonus_prompt: Text = ""
    bonuses: tuple[Button, ...] = ()
    wipes: tuple[int, ...] = ()
    # What a screen reader hears after each move, besides the move itself.
    spoken: Text = ""
    # There is one die, so none to pick.
    picks: tuple[()] = ()

    @property
    def lane_beds(self) -> tuple[tuple[float, float], ...]:
        """The radius and width of each lane, empty."""
        return tuple((lane.radius, lane.width) for lane in self.lanes)


def board(state: Polydi, maths: bool) -> Board:
    rules = state.rules
    lanes = track.lanes(state.scores, rules.target, state.turn)
    shown = Board(
        throw=len(state.throws),
        status=_status(rules.level, rules.target),
        rules=rules,
        markings=track.markings(rules.target),
        lanes=lanes,
        face=state.face or 0,
    )
    if state.over:
        return shown
    score = state.scores[state.mover]
    adding = maths and len(state.points) > 1
    may_wipe = state.choosing and not rules.no_wipes
    return shown._replace(
        throws=state.throws[-THROWS_SHOWN:],
        risk=None if maths else _risk(state, lanes[state.mover]),
        locked=score,
        hand="?" if adding else str(state.hand),
        hand_words=open_sum(state.points) if adding else _IN_HAND,
        to_go="?" if maths and state.points else str(rules.target - score - state.hand),
        buttons=(_boost(state),) if state.choosing else (_bank(state, maths), _roll(state, adding)),
        bonus_prompt=_bonus_prompt(state),
        bonuses=() if may_wipe else _bonuses(state),
        wipes=state.seats_after(state.mover) if may_wipe else (),
        spoken=_spoken(state, adding),
    )


@lru_cache(maxsize=256)
def _status(level: int, target: int) -> Text:
    if level > 1:
        return msg("Level %(level)s", level=level)
    return msg("Race to %(target)s", target=target)


def _spoken(state: Polydi, adding: bool) -> Text:
    if adding:
        return msg("In hand: %(sum)s.", sum=spoken_sum(state.points))
    return msg("%(points)s in hand.", points=state.hand) if state.hand else ""


def _risk(state: Polydi, lane: track.Lane) -> Risk | None:
    if not state.hand:
        return None
    target, total = state.rules.target, state.scores[state.mover] + state.hand
    return Risk(lane, track.length(total, target), track.spot(total, target, lane.radius))


def _boost(state: Polydi) -> Button:
    where = (
        msg("straight to your score, then roll again")
        if state.rules.safe_symbol
        else msg("into your hand, then roll again")
    )
    return Button("boost", msg("Take %(points)s", points=BOOST), where, "t", main=True)


def _bank(state: Polydi, maths: bool) -> Button:
    score = state.scores[state.mover]
    if not state.may_bank:
        return Button("bank", _LOCK_IN, msg("roll first"), "b", ready=False)
    if maths:
        return Button("bank", _LOCK_IN, open_sum((score, *state.points)), "b")
    label = msg("Lock in %(points)s", points=state.hand)
    # Translators: the small line of the button "Lock in 12", with the score that it would give.
    return Button("bank", label, msg("and have %(score)s", score=score + state.hand), "b")


def _roll(state: Polydi, adding: bool) -> Button:
    at_risk = msg("%(points)s at risk", points=state.hand) if state.hand else ""
    note = open_sum(state.points) if adding else at_risk
    return Button("roll", _ROLL_AGAIN if state.throws else _ROLL, note, "r", main=True)


def _bonuses(state: Polydi) -> tuple[Button, ...]:
    calling = state.banker is not None
    action, sign = ("call", "−") if calling else ("claim", "+")
    ready = calling or (state.may_bank and not state.claimed_wrongly)
    return tuple(
        Button(action, BONUSES[name].label, f"{sign}{BONUSES[name].worth}", "", name, ready=ready)
        for name in bonuses.of_level(state.rules.level)
    )


def _bonus_prompt(state: Polydi) -> Text:
    if state.banker is not None:
        return _CALL_PROMPT
    return _WAIT_PROMPT if state.claimed_wrongly else _CLAIM_PROMPT
