"""How to play Polydi Together: advice, bots and hints, each for one seat."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from games.coach.advice import Advice, Hint, Outcome, Unit, Valued, Working, chances_in
from games.coach.solver_tables import Recipe, SolverTable
from games.coach.strategy import SeatStrategy, Strategy
from games.messages import Figure, Message, msg, pmsg
from games.moves import Move
from games.together import rules, solver
from games.together.rules import ADDS, BANK, SIDES, STAY, Rules, Together

FINAL_TOTAL = Unit("final_total", close=0.3)
EASY_BANKS_AT = 8
MEDIUM_BANKS_AT = 18
LOSING_FACES = SIDES - len(ADDS)
GAINS = sum(ADDS.values())


def recipe(house: Rules) -> Recipe:
    solve = partial(solver.solve, house.hard_minus)
    return Recipe("together", (house.hard_minus,), (rules, solver), solve)


def _plan(state: Together, table: SolverTable) -> solver.Plan:
    return solver.plan(table, state.rules.hard_minus, state.rules.rounds - state.round)


def advise(state: Together, seat: int, table: SolverTable) -> Advice:
    """With an empty hand, all that a seat can do is stay."""
    plan, score, hand = _plan(state, table), state.scores[seat], state.hand
    banking = [Valued(Move(seat, BANK), plan.sitting(score + hand))] if hand else []
    staying = Valued(Move(seat, STAY), plan.staying(score, hand))
    return Advice.ranked(FINAL_TOTAL, [*banking, staying], exact=True)


def outlook(state: Together, table: SolverTable) -> tuple[float, ...]:
    if state.over:
        return state.scores
    plan, hand, standing, left = _plan(state, table), state.hand, {*state.standing}, {*state.left}

    def of_seat(seat: int, score: int) -> float:
        if seat in left:
            return score
        return plan.standing(score, hand) if seat in standing else plan.sitting(score)

    return tuple(of_seat(seat, score) for seat, score in enumerate(state.scores))


def easy(state: Together, seat: int) -> Move:
    return Move(seat, BANK if state.hand >= EASY_BANKS_AT else STAY)


def medium(state: Together, seat: int) -> Move:
    """Counts half of a score that a hard minus would take as part of the hand."""
    at_risk = state.hand + (state.scores[seat] / 2 if state.rules.hard_minus else 0)
    return Move(seat, BANK if at_risk >= MEDIUM_BANKS_AT else STAY)


def expert(state: Together, seat: int, table: SolverTable) -> Move:
    return advise(state, seat, table).best.move


def _all_play(state: Together, bot: Callable[[Together, int], Move]) -> Move:
    choices = {seat: bot(state, seat).action for seat in rules.choosers(state)}
    return rules.throw_for(state, choices)


def working(state: Together, maths: bool) -> Working | None:
    """Of the hand alone, which is the same for everyone, and of one more throw."""
    if not state.faces:
        return None
    hand = None if maths else state.hand
    outcomes = tuple(
        Outcome(face, ADDS[face], None if hand is None else hand + ADDS[face])
        if face in ADDS
        else Outcome(face, None, 0)
        for face in range(1, SIDES + 1)
    )
    lose = Fraction(LOSING_FACES, SIDES)
    total = None if hand is None else len(ADDS) * hand + GAINS
    gains = f"{' + '.join(map(str, ADDS.values()))} = {GAINS}"
    lines = [
        msg(
            "%(number)s of the %(sides)s sides lose the hand. That is %(odds)s.",
            number=LOSING_FACES,
            sides=SIDES,
            odds=chances_in(lose.numerator, lose.denominator),
        ),
        msg(
            "The other %(number)s keep it, and add %(sum)s between them.",
            number=len(ADDS),
            sum=gains,
        ),
        *_worth_in_words(state.hand, total),
    ]
    if state.rules.hard_minus:
        lines.append(
            msg("A minus takes your score too, so the more you have, the less it pays to stay.")
        )
    worth = None if total is None else Fraction(total, SIDES)
    return Working(outcomes, hand, total, worth, tuple(lines))


def _worth_in_words(hand: int, total: int | None) -> tuple[Message, Message]:
    if total is None:
        return (
            msg(
                "So one more throw is worth (%(number)s × the hand + %(gains)s) ÷ %(sides)s.",
                number=len(ADDS),
                gains=GAINS,
                sides=SIDES,
            ),
            msg("Is that more than the hand, or less?"),
        )
    return (
        msg(
            "So one more throw is worth %(sum)s, about %(points)s.",
            sum=f"({len(ADDS)} × {hand} + {GAINS}) ÷ {SIDES}",
            points=Figure(total / SIDES, 1),
        ),
        msg("That is more than the %(hand)s you get if you lock in.", hand=hand)
        if total > SIDES * hand
        else msg("That is less than the %(hand)s you get if you lock in.", hand=hand),
    )


def hint(state: Together, seat: int, table: SolverTable, maths: bool) -> Hint:
    best, *others = advise(state, seat, table).moves
    if not others:
        return Hint(best.move, (msg("The hand is empty, so there is nothing to lose yet."),))
    odds, stays = chances_in(LOSING_FACES, SIDES), best.move.action == STAY
    reasons = [
        msg("A throw has %(odds)s to lose the hand.", odds=odds)
        if maths
        else msg(
            "A throw has %(odds)s to lose the %(hand)s in the hand.", odds=odds, hand=state.hand
        )
    ]
    if state.rules.hard_minus and state.scores[seat]:
        reasons.append(msg("A minus takes your score too."))
    if maths:
        reasons.append(
            msg("What it can add is enough to be worth that risk.")
            if stays
            else msg("What it can add is not enough to be worth that risk.")
        )
    else:
        places = 1 if best.value - others[0].value >= 0.1 else 2
        first, second = Figure(best.value, places), Figure(others[0].value, places)
        reasons += [
            msg("This way you end on about %(points)s, on average.", points=first),
            msg("If you lock in, it is about %(points)s.", points=second)
            if stays
            else msg("If you stay, it is about %(points)s.", points=second),
        ]
    return Hint(best.move, tuple(reasons), working=working(state, maths))


def move_in_words(state: Together, move: Move) -> Message:
    return {STAY: msg("Stay"), BANK: msg("Lock in")}.get(
        move.action, pmsg("button: throw the die", "Throw")
    )


def position_in_words(state: Together) -> Message:
    return msg(
        "%(hand)s in the hand, in round %(round)s of %(rounds)s",
        hand=state.hand,
        round=state.round,
        rounds=state.rules.rounds,
    )


STRATEGY = Strategy[Together](
    recipe=recipe,
    advise=lambda state, table: advise(state, state.mover, table),
    easy=partial(_all_play, bot=easy),
    medium=partial(_all_play, bot=medium),
    expert=lambda state, table: _all_play(state, partial(expert, table=table)),
    hint=lambda state, table, maths: hint(state, state.mover, table, maths),
    move_in_words=move_in_words,
    position_in_words=position_in_words,
    outlook=outlook,
    unit=FINAL_TOTAL,
    chart_title=msg("Where each score was heading"),
    by_seat=SeatStrategy(advise, easy, medium, expert, hint, working),
)
