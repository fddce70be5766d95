import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from games import Move, Record
from games.coach.bots import BotLevel, choose_for
from games.coach.review import Part, review
from games.coach.strategy import advice_for, hint_for, strategy_of
from games.polydi.rules import PLUS, SYMBOL
from tests.support.playing import join, leave, throw
from tests.support.tables import table_for
from tests.support.together import GAME, crowd_game, together

GAINS = (*range(1, 10), 20)


def table_of(state):
    return table_for("together", hard_minus=state.rules.hard_minus)


def advice(hand, score=0, **options):
    state = replace(GAME.start(2, options), faces=(1,) * hand, scores=(0, score))
    return advice_for(GAME, state, 1, table_of(state))


def test_perfect_play_has_the_known_values():
    assert advice(0, rounds=1).best.value == pytest.approx(16.5036, abs=5e-5)
    assert advice(0, rounds=20).best.value == pytest.approx(20 * 16.5036, abs=1e-3)
    assert advice(0, rounds=5, hard_minus=True).best.value == pytest.approx(59.9636, abs=5e-5)


def test_perfect_play_locks_in_at_33_or_in_a_hard_last_round_by_the_score():
    for hand in range(1, 90):
        for score in (0, 10, 40, 900):
            assert (advice(hand, score).best.move.action == "stay") == (hand < 33)
            last = advice(hand, score, rounds=1, hard_minus=True)
            assert (last.best.move.action == "stay") == (2 * hand + score < 65)


def test_the_tables_limits_change_no_value():
    """Against plain recursion, with no limit on the score and a far larger one on the hand."""

    @cache
    def start(rounds, score):
        return sum(standing(rounds - 1, score, gain) for gain in GAINS) / 10 if rounds else score

    def staying(rounds, score, hand):
        growing = sum(standing(rounds, score, hand + gain) for gain in GAINS)
        return (growing + start(rounds, score) + start(rounds, 0)) / 12

    @cache
    def standing(rounds, score, hand):
        banking = start(rounds, score + hand)
        return max(banking, staying(rounds, score, hand)) if hand < 80 else banking

    for score, hand in [(0, 5), (30, 70), (250, 9), (300, 3)]:
        values = {m.action: v for m, v in advice(hand, score, rounds=3, hard_minus=True).moves}
        expected = {"bank": start(2, score + hand), "stay": staying(2, score, hand)}
        assert values == pytest.approx(expected)
    for rounds in range(1, 21):
        assert advice(50, rounds=rounds, hard_minus=True).best.move.action == "bank"
    assert advice(1, 200, rounds=20, hard_minus=True).best.move.action == "bank"


def test_a_hint_shows_its_working_and_in_maths_mode_no_total():
    state = together(throw(SYMBOL), throw(9), throw(8))
    hint = hint_for(GAME, state, 2, table_of(state), False)
    working = hint.working
    assert hint.move == Move(2, "bank")
    assert "1 chance in 6" in str(working.lines[0])
    assert working.worth == Fraction(sum(each.points for each in working.outcomes), 12) == 36.25
    assert str(working.lines[-1]) == "That is less than the 37 you get if you lock in."
    hidden = hint_for(GAME, state, 2, table_of(state), True)
    assert {int(n) for n in re.findall(r"\d+", repr(hidden)) if int(n) > 20} == {65}
    assert strategy_of(GAME).by_seat.working(together(), False) is None


@pytest.mark.parametrize("hard_minus", [False, True])
def test_better_bots_can_expect_more(hard_minus):
    opening = GAME.start(2, {"rounds": 2, "hard_minus": hard_minus})
    table = table_of(opening)

    @cache
    def start(level, played, score):
        return score if played == 2 else sum(standing(level, played, score, g) for g in GAINS) / 10

    @cache
    def standing(level, played, score, hand):
        state = replace(opening, turn_number=played, scores=(0, score), faces=(1,) * hand)
        choice = choose_for(GAME, state, 1, level, table)
        GAME.check_choice(state, choice)
        if choice.action == "bank":
            return start(level, played + 1, score + hand)
        losing = (start(level, played + 1, kept) for kept in (score, 0 if hard_minus else score))
        return (sum(standing(level, played, score, hand + g) for g in GAINS) + sum(losing)) / 12

    easy, medium, expert = (start(level, 0, 0) for level in BotLevel)
    assert easy < medium < expert == pytest.approx(advice_for(GAME, opening, 1, table).best.value)


def test_the_review_parts_luck_from_choices_for_each_seat():
    moves = (throw(5), join(3), leave(2), throw(PLUS, [0, 3]))
    record = Record(GAME, GAME.rules({"rounds": 1}), tuple("ABCD"), moves)
    result = review(record, table_for("together"), excused_choices={(3, 3)})
    timid, unlucky, leaver, absent = result.seats
    at_five = advice(5, rounds=1).best.value
    assert [(seat.decisions, seat.best) for seat in result.seats] == [
        (1, 0),
        (1, 1),
        (0, 0),
        (0, 0),
    ]
    assert timid.parts[Part.CHOICES] == pytest.approx(5 - at_five) == absent.parts[Part.OTHER]
    assert timid.slips[0].better == Move(0, "stay")
    assert unlucky.parts[Part.LUCK] == pytest.approx(-16.5036, abs=1e-4)
    assert absent.parts[Part.START] == pytest.approx(at_five) == -leaver.parts[Part.OTHER]
    assert absent.parts[Part.LUCK] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("players", "hard_minus"), [(3, True), (197, False)])
def test_the_reviews_parts_add_up_to_every_score(players, hard_minus):
    record, matches = crowd_game(1, players, hard_minus=hard_minus)
    end = matches[-1].state
    result = review(record, table_of(end))
    assert [sum(seat.parts.values()) for seat in result.seats] == pytest.approx(
        end.scores, abs=1e-6
    )
    assert {len(moment.outlook) for moment in result.swing} == {len(end.scores)}
