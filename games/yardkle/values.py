"""What a Yardkle move is worth: in points, in the chance to take the lead, or to win."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.coach.advice import against_all
from games.coach.solver_tables import Floats, Indexes, SolverTable
from games.moves import Move
from games.yardkle import rules
from games.yardkle.rules import DICE, STREAK, Rules, Yardkle
from games.yardkle.solver import LONGEST_CHASE, LONGEST_RACE
from games.yardkle.throws import STEP, all_throws, steps_for

# In steps: how far past the target, or past the leader, the expert thinks of going.
_OVERSHOOT = 80
_FURTHEST = 400


class Contest(NamedTuple):
    """All that the chance to win depends on in the course of one turn."""

    score: int
    penalty: int
    opening: int
    # Each rival's score, and whether that rival has another turn.
    rivals: tuple[tuple[int, bool], ...]
    final_round: bool


def choices(state: Yardkle) -> list[Move]:
    """The legal moves: the bank first, then one for each set of faces, those worth most first."""
    seat = state.mover
    if not state.live:
        return [Move(seat, "roll")]
    keeps = state.keeps()
    distinct = {state.faces(keep): keep for keep in reversed(keeps)}.values()
    rolls = [Move(seat, "roll", keep) for keep in sorted(distinct, key=lambda k: -keeps[k])]
    bank = Move(seat, "bank")
    return rolls if rules.objection(state, bank) else [bank, *rolls]


def stake(state: Yardkle, move: Move) -> int:
    """The turn's points once this move has set its dice aside."""
    return state.hand + (
        state.best if move.action == "bank" else state.worth(state.faces(move.keep))
    )


def penalty(state: Yardkle) -> int:
    """What a Yardkle would now take off the mover's score."""
    return state.rules.streak_penalty if state.streaks[state.mover] == STREAK - 1 else 0


def yardkle_chance(state: Yardkle, move: Move, table: SolverTable) -> float:
    return float(table["odds"][0, rules.dice_needed(state, move) - 1])


def points(state: Yardkle, move: Move, table: SolverTable) -> float:
    """Exact: the points that this turn can expect to add to the score."""
    if state.contenders:
        return 0.0
    hand = stake(state, move)
    if move.action == "bank":
        return hand
    column = rules.dice_needed(state, move) - 1
    roll = table["points"][int(_opening(state) > 0), int(penalty(state) > 0)]
    if hand // STEP < len(roll):
        return float(roll[hand // STEP, column])
    yardkle, gain = table["odds"][:, column]
    return float((1 - yardkle) * hand + gain - yardkle * penalty(state))


def behind_by(state: Yardkle) -> int:
    top = max(state.scores[seat] for seat in state.seats_after(state.mover))
    return top - state.scores[state.mover]


def lead_chance(state: Yardkle, move: Move, table: SolverTable) -> float:
    """Exact: the chance to end this turn ahead of everyone else."""
    return _chance_to_gain(behind_by(state) + 1, state, move, table)


def catch_up_chance(state: Yardkle, move: Move, table: SolverTable) -> float:
    """Exact: the chance to end this turn ahead or level, as a tie shares the win."""
    return _chance_to_gain(behind_by(state), state, move, table)


def _chance_to_gain(goal: int, state: Yardkle, move: Move, table: SolverTable) -> float:
    hand = stake(state, move)
    if move.action == "bank":
        return float(hand >= goal)
    if goal + penalty(state) <= 0:
        return 1.0
    needed = steps_for(max(goal, _opening(state)) - hand)
    return float(table["chase"][_within(needed), rules.dice_needed(state, move) - 1])


def win_chance(state: Yardkle, move: Move, table: SolverTable) -> float:
    """An estimate: the turn is solved exactly, but against the race's idea of what follows."""
    seat, last_turns = state.mover, state.last_turns
    rivals = tuple(
        (state.scores[rival], last_turns is None or rival in last_turns)
        for rival in state.seats_after(seat)
    )
    contest = Contest(
        state.scores[seat], penalty(state), _opening(state), rivals, last_turns is not None
    )
    banked, roll = _to_win(table, state.rules, contest)
    hand = stake(state, move) // STEP
    if hand >= len(roll):
        return lead_chance(state, move, table)
    if move.action == "bank":
        return float(banked[hand])
    return float(roll[hand, rules.dice_needed(state, move) - 1])


@lru_cache(maxsize=64)
def _to_win(table: SolverTable, house: Rules, contest: Contest) -> tuple[Floats, Floats]:
    throws = all_throws(house.multiples)
    goal = max(house.target, *(score for score, _ in contest.rivals))
    rows = steps_for(goal - contest.score) + _OVERSHOOT
    if rows > _FURTHEST:
        return np.zeros(0), np.zeros((0, DICE))
    gains = np.append(np.arange(rows + throws.most) * STEP, -contest.penalty)
    chances = _after_turn(table, house, contest, contest.score + gains)
    banked, lost = chances[:-1], float(chances[-1])
    banked[: steps_for(contest.opening)] = -np.inf
    return banked, throws.rolling(banked, lost)


def _after_turn(table: SolverTable, house: Rules, contest: Contest, scores: Floats) -> Floats:
    """The chance to win on ending the turn with each of these scores."""
    unbeaten = np.ones(len(scores))
    for theirs, plays_again in contest.rivals:
        lead = scores - theirs
        unbeaten *= (1 + np.sign(lead)) / 2
        if plays_again:
            needed = (lead // STEP + 1).clip(0, LONGEST_CHASE).astype(int)
            unbeaten *= 1 - table["chase"][needed, DICE - 1]
    if contest.final_round:
        return unbeaten
    theirs_to_go = _to_go(house, np.array([[score] for score, _ in contest.rivals]))
    racing = against_all(1 - table["race"][theirs_to_go, _to_go(house, scores)])
    return np.where(scores >= house.target, unbeaten, racing)


def _to_go(house: Rules, scores: Floats) -> Indexes:
    return np.ceil((house.target - scores) / STEP).clip(1, LONGEST_RACE).astype(np.intp)


def _within(steps: int) -> int:
    return min(max(steps, 0), LONGEST_CHASE)


def _opening(state: Yardkle) -> int:
    return 0 if state.opened[state.mover] else state.rules.opening
