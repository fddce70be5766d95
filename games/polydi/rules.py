"""Polydi 2000: throw one twelve-sided die as often as you dare, and lock the points in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from games import options
from games.messages import Text, msg
from games.moves import Move
from games.options import Choice, Flag, Number
from games.polydi import bonuses
from games.polydi.bonuses import BONUSES
from games.state import State

PLUS, MINUS, SYMBOL = 10, 11, 12
BOOST = 20
CALLING_LEVEL = 5


@dataclass(frozen=True)
class Rules(options.Rules):
    target: Annotated[
        int, Number(msg("Points to win"), msg("The first player to get this many wins."), 20, 100)
    ] = 75
    safe_symbol: Annotated[
        bool,
        Flag(
            msg("Safe symbol"),
            msg("The symbol's 20 points go straight to your score, safe from a plus."),
        ),
    ] = False
    no_wipes: Annotated[
        bool,
        Flag(msg("No wipes"), msg("The symbol only gives 20 points, so nobody can be picked on.")),
    ] = False
    level: Annotated[
        int,
        Choice(
            msg("Level"),
            msg("Levels 2 to 5 add bonuses. A bonus only counts if you spot it and claim it."),
            (
                (1, msg("1, no bonuses")),
                (2, msg("2, doubles and triples")),
                (3, msg("3, also 1-2-3")),
                (4, msg("4, also runs")),
                (5, msg("5, also calling missed bonuses")),
            ),
        ),
    ] = 1


@dataclass(frozen=True, kw_only=True)
class Polydi(State):
    rules: Rules
    # The last face thrown by anyone.
    face: int | None = None
    throws: tuple[int, ...] = ()
    # This turn's points as the player adds them: the total at the last roll, then each gain since.
    points: tuple[int, ...] = ()
    # The symbol is up, and the mover must boost or wipe.
    choosing: bool = False
    unclaimed: tuple[str, ...] = ()
    claimed_wrongly: bool = False
    # At Level 5: who has just banked and may be called, and the bonuses that they missed.
    banker: int | None = None
    missed: tuple[str, ...] = ()

    @property
    def hand(self) -> int:
        """This turn's points, which a plus or a minus would lose."""
        return sum(self.points)

    @property
    def may_bank(self) -> bool:
        return bool(self.throws) and self.throws[-1] != SYMBOL


def set_up(rules: Rules, players: int) -> Polydi:
    return Polydi(rules=rules, scores=(0,) * players)


def candidates(state: Polydi) -> Iterator[Move]:
    seat = state.mover
    yield from (Move(seat, action) for action in ("roll", "bank", "boost"))
    yield from (Move(seat, "wipe", target=other) for other in state.playing)
    for bonus in bonuses.of_level(state.rules.level):
        yield Move(seat, "claim", bonus=bonus)
        yield Move(seat, "call", bonus=bonus)


def objection(state: Polydi, move: Move) -> Text | None:
    if move.action in ("boost", "wipe"):
        return _choice_objection(state, move)
    if move.action not in ("roll", "bank", "claim", "call"):
        return msg("Polydi has no such move.")
    if move.keep:
        return msg("Polydi has one die, so there is nothing to keep.")
    if state.choosing:
        return msg("You threw the Polydi symbol, so choose what to do with it first.")
    if move.action in ("bank", "claim") and not state.may_bank:
        return (
            msg("You must roll again after the Polydi symbol.")
            if state.throws
            else msg("Roll first.")
        )
    if move.action in ("claim", "call"):
        return _bonus_objection(state, move)
    return None


def _choice_objection(state: Polydi, move: Move) -> Text | None:
    if not state.choosing:
        return msg("That needs the Polydi symbol.")
    if move.action == "wipe" and state.rules.no_wipes:
        return msg("This game is played without wipes.")
    if move.action == "wipe" and move.target not in state.seats_after(move.mover):
        return msg("Pick another player who is still in the game to wipe.")
    return None


def _bonus_objection(state: Polydi, move: Move) -> Text | None:
    if move.bonus not in bonuses.of_level(state.rules.level):
        return msg("Level %(level)s has no such bonus.", level=state.rules.level)
    if move.action == "claim" and state.claimed_wrongly:
        return msg("After a wrong claim you must roll before you claim again.")
    if move.action == "call" and state.banker is None:
        return msg("You can call once, at Level 5, just after another player has locked in.")
    return None


def dice_needed(state: Polydi, move: Move) -> int:
    return 1 if move.action == "roll" else 0


def advance(state: Polydi, move: Move) -> Polydi:
    match move:
        case Move(action="roll", dice=(face,)):
            return _roll(state, face)
        case Move(action="boost"):
            return _boost(replace(state, choosing=False))
        case Move(action="wipe", target=int(target)):
            return replace(state, choosing=False).with_score(target, 0)
        case Move(action="claim", bonus=str(bonus)):
            return _claim(state, bonus)
        case Move(action="call", bonus=str(bonus)):
            return _call(state, bonus)
        case _:
            return _bank(state)


def _roll(state: Polydi, face: int) -> Polydi:
    throws = (*state.throws, face)
    state = replace(
        state,
        face=face,
        throws=throws,
        points=(state.hand,) if state.hand else (),
        claimed_wrongly=False,
        banker=None,
        missed=(),
    )
    if face == PLUS:
        return _next_turn(state)
    if face == MINUS:
        return _next_turn(state.with_score(state.mover, 0))
    if face == SYMBOL:
        return replace(state, choosing=True)
    level = state.rules.level
    unclaimed = state.unclaimed + bonuses.earned_by(throws, level)
    state = replace(state, points=(*state.points, face), unclaimed=unclaimed)
    return _win(state) if bonuses.four_in_a_row(throws, level) else _win_at_target(state)


def _boost(state: Polydi) -> Polydi:
    if state.rules.safe_symbol:
        return _win_at_target(state.with_score(state.mover, state.scores[state.mover] + BOOST))
    return _win_at_target(replace(state, points=(*state.points, BOOST)))


def _claim(state: Polydi, bonus: str) -> Polydi:
    if bonus not in state.unclaimed:
        return replace(state, claimed_wrongly=True)
    unclaimed = list(state.unclaimed)
    unclaimed.remove(bonus)
    points = (*state.points, BONUSES[bonus].worth)
    return _win_at_target(replace(state, points=points, unclaimed=tuple(unclaimed)))


def _call(state: Polydi, bonus: str) -> Polydi:
    if state.banker is not None and bonus in state.missed:
        score = max(0, state.scores[state.banker] - BONUSES[bonus].worth)
        state = state.with_score(state.banker, score)
    return replace(state, banker=None, missed=())


def _bank(state: Polydi) -> Polydi:
    banked = _next_turn(_locked_in(state))
    if state.rules.level < CALLING_LEVEL:
        return banked
    return replace(banked, banker=state.mover, missed=state.unclaimed)


def _locked_in(state: Polydi) -> Polydi:
    score = state.scores[state.mover] + state.hand
    return replace(state.with_score(state.mover, score), points=())


def _win_at_target(state: Polydi) -> Polydi:
    return _win(state) if state.scores[state.mover] + state.hand >= state.rules.target else state


def _win(state: Polydi) -> Polydi:
    return _locked_in(state).won_by(state.mover)


def _next_turn(state: Polydi) -> Polydi:
    fresh = replace(
        state, throws=(), points=(), choosing=False, unclaimed=(), claimed_wrongly=False
    )
    return fresh.passed_to(state.seats_after(state.mover)[0])


def go_on_without(state: Polydi, seat: int) -> Polydi:
    if seat == state.banker:
        # A leaver keeps the score shown, so no call can lower it.
        return replace(state, missed=())
    return _next_turn(state) if seat == state.turn else state


def safe_move(state: Polydi) -> Move:
    if state.choosing:
        return Move(state.mover, "boost")
    return Move(state.mover, "bank" if state.may_bank else "roll")
