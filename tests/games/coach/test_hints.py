import random
import re

import pytest

from games import GAMES
from games.coach.advice import odds_in_words
from games.coach.strategy import strategy_of
from tests.support.playing import BANK, play, random_moves, roll, rolls
from tests.support.tables import advice_for, table_for


def hint_for(match, maths=False):
    strategy = strategy_of(match.game)
    hint = strategy.hint(match.state, table_for(match.game.name), maths)
    return hint, " ".join((strategy.move_in_words(match.state, hint.move), *hint.reasons))


def test_a_polydi_hint_says_what_a_roll_risks():
    _, words = hint_for(play("polydi", rolls(9, 5)))
    assert words.startswith("Roll again A roll has 2 chances in 12 to lose these 14 points.")


def test_a_yardkle_hint_gives_the_odds_of_the_next_throw():
    _, words = hint_for(play("yardkle", roll(6), roll(1), roll(1, 1, 1, 5, 5, 2)))
    assert words.startswith("Bank Rolling 3 dice has 5 chances in 18 to lose 1,000 points.")


def test_a_dicezee_hint_gives_the_odds_of_what_it_hopes_for():
    _, words = hint_for(play("dicezee", roll(1, 1, 1, 1, 2), roll(2, 3, 4, 5, 5)))
    assert "Keep a 2, a 3, a 4 and a 5 You have 1 chance in 3 to get a Large straight" in words
    _, words = hint_for(play("dicezee", roll(6, 6, 6, 6, 1)))
    assert "Keep four 6s You have 11 chances in 36 to get another 6" in words


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_is_the_best_move_in_every_position(name):
    for match, _, _ in random_moves(play(name, players=3), random.Random(4), bytes(32)):
        assert hint_for(match)[0].move == advice_for(name, match.state).best.move


@pytest.mark.parametrize(
    "match",
    [
        play("polydi", rolls(9, 8), BANK, rolls(1), BANK, rolls(7, 6)),
        play("yardkle", rolls(6, 1), roll(1, 2, 3, 4, 6, 6), roll(4, 4, 4, 2, 3, keep=[0])),
        play("dicezee", *[roll(6, 6, 6, 5, 4)] * 3),
    ],
)
def test_in_maths_mode_a_hint_gives_away_no_answer(match):
    sums = (
        match.game.sum_behind(match.state, move) for move in match.game.legal_moves(match.state)
    )
    answers = {str(each.answer) for each in sums if each and len(each.terms) > 1}
    assert answers & set(re.findall(r"\d+", hint_for(match)[1]))
    assert not answers & set(re.findall(r"\d+", hint_for(match, maths=True)[1]))


@pytest.mark.parametrize(
    ("with_bonus", "without"),
    [([rolls(4, 4, 9)], [rolls(3, 5, 9)]), ([rolls(4, 4), BANK], [rolls(3, 5), BANK])],
)
def test_a_hint_is_the_same_whether_or_not_there_is_a_bonus_to_spot(with_bonus, without):
    first, second = (play("polydi", *moves, level=5) for moves in (with_bonus, without))
    assert first.state.unclaimed + first.state.missed == ("double",)
    assert hint_for(first) == hint_for(second)


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (4 / 9, "4 chances in 9"),
        (0.0231, "about 2 chances in 100"),
        (0.001, "less than 1 chance in 100"),
        (0.999, "more than 99 chances in 100"),
        (1, "every chance"),
    ],
)
def test_odds_are_put_in_plain_words(chance, words):
    assert odds_in_words(chance) == words
