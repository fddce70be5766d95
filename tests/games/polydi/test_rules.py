from functools import partial

import pytest

from games import IllegalMove, Move, NotYourTurn
from games.polydi.rules import MINUS, PLUS, SYMBOL
from tests.support.playing import BANK, BOOST, call, claim, go_on, leave, play, roll, rolls, wipe

polydi = partial(play, "polydi")
SIXTY_IN_HAND = [roll(SYMBOL), BOOST] * 3


def test_banking_adds_the_turns_numbers_and_passes_the_die():
    state = polydi(rolls(7, 2), BANK, roll(3), BANK, roll(1), BANK).state
    assert (state.scores, state.turn) == ((10, 3), 1)


def test_unbanked_points_are_not_in_the_score():
    state = polydi(rolls(7, 2)).state
    assert (state.scores, state.hand, state.turn) == ((0, 0), 9, 0)


def test_a_plus_loses_the_turn_and_keeps_the_score():
    state = polydi(roll(7), BANK, roll(PLUS), rolls(5, 4, PLUS)).state
    assert (state.scores, state.hand, state.turn) == ((7, 0), 0, 1)


def test_a_minus_loses_the_score_too():
    state = polydi(roll(7), BANK, roll(PLUS), rolls(5, MINUS)).state
    assert (state.scores, state.turn) == ((0, 0), 1)


def test_a_plus_loses_the_symbols_points():
    assert polydi(roll(SYMBOL), BOOST, roll(PLUS)).state.scores == (0, 0)


def test_a_safe_symbol_goes_straight_to_the_score():
    assert polydi(roll(SYMBOL), BOOST, roll(PLUS), safe_symbol=True).state.scores == (20, 0)


def test_a_minus_takes_even_a_safe_symbol():
    assert polydi(roll(SYMBOL), BOOST, roll(MINUS), safe_symbol=True).state.scores == (0, 0)


def test_a_wipe_takes_one_other_player_to_zero_and_the_turn_goes_on():
    state = polydi(roll(9), BANK, roll(8), BANK, rolls(3, SYMBOL), wipe(0), players=3).state
    assert (state.scores, state.hand, state.turn) == ((0, 8, 0), 3, 2)


def test_a_player_at_zero_may_be_wiped():
    assert not polydi(roll(SYMBOL), wipe(1)).state.choosing


def test_exactly_the_target_wins_without_banking():
    state = polydi(SIXTY_IN_HAND, rolls(9, 6)).state
    assert (state.over, state.turn, state.scores, state.winners) == (True, None, (75, 0), (0,))


def test_one_short_of_the_target_plays_on():
    assert not polydi(SIXTY_IN_HAND, rolls(9, 5), BANK).state.over


@pytest.mark.parametrize("safe", [False, True])
def test_a_boost_can_win_and_brings_the_turns_points_with_it(safe):
    state = polydi(rolls(3, SYMBOL), BOOST, target=23, safe_symbol=safe).state
    assert (state.scores, state.winners) == ((23, 0), (0,))


@pytest.mark.parametrize(
    ("moves", "options", "cause"),
    [
        ([BANK], {}, "Roll first"),
        ([roll(SYMBOL), roll(3)], {}, "choose what to do"),
        ([rolls(4, SYMBOL), BANK], {}, "choose what to do"),
        ([roll(SYMBOL), BOOST, BANK], {}, "must roll again"),
        ([rolls(4, SYMBOL), wipe(1), BANK], {}, "must roll again"),
        ([roll(SYMBOL), BOOST, BOOST], {}, "needs the Polydi symbol"),
        ([roll(4), wipe(1)], {}, "needs the Polydi symbol"),
        ([roll(SYMBOL), wipe(0)], {}, "another player"),
        ([roll(SYMBOL), wipe(2)], {}, "another player"),
        ([roll(SYMBOL), wipe(-1)], {}, "another player"),
        ([roll(SYMBOL), wipe(None)], {}, "another player"),
        ([roll(SYMBOL), wipe(1)], {"no_wipes": True}, "without wipes"),
        ([roll(SYMBOL), BOOST, Move(1, "roll", dice=(3,))], {"target": 20}, "game is over"),
        ([roll(4), roll(4, keep=[0])], {}, "nothing to keep"),
        ([roll(13)], {}, "1 to 12"),
        ([roll(0)], {}, "1 to 12"),
        ([roll(1, 2)], {}, "throws 1 die, not 2"),
        ([rolls(4, 4), claim("double")], {}, "Level 1 has no such bonus"),
        ([rolls(1, 2, 3), claim("one_two_three")], {"level": 2}, "no such bonus"),
        ([rolls(1, 2, 3), claim("run")], {"level": 3}, "no such bonus"),
        ([claim("double")], {"level": 2}, "Roll first"),
        ([rolls(4, 4, SYMBOL), BOOST, claim("double")], {"level": 2}, "must roll again"),
        ([rolls(4, 4), claim("triple"), claim("double")], {"level": 2}, "wrong claim"),
        ([rolls(4, 4), BANK, call("double")], {"level": 4}, "Level 5"),
        ([call("double")], {"level": 5}, "just after"),
        ([rolls(4, 4, PLUS), call("double")], {"level": 5}, "just after"),
        ([rolls(4, 4), BANK, roll(1), call("double")], {"level": 5}, "just after"),
        ([rolls(4, 4), BANK, call("run"), call("double")], {"level": 5}, "call once"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(moves, options, cause):
    match = polydi(*moves[:-1], **options)
    with pytest.raises(IllegalMove, match=cause):
        go_on(match, moves[-1])


class TestLevels:
    def test_a_double_counts_only_when_claimed(self):
        state = polydi(rolls(4, 4), claim("double"), BANK, rolls(4, 4), BANK, level=2).state
        assert state.scores == (18, 8)

    @pytest.mark.parametrize(
        ("faces", "earned"),
        [
            ((4, 4, 4), ["double", "triple"]),
            ((4, 4, 1, 4, 4), ["double", "double"]),
            ((4, 5, 4), []),
            ((2, 4, 9, 1, 7, 3), ["one_two_three"]),
            ((3, 2, 1, 3, 2, 1), ["one_two_three"]),
            ((1, 2, 3), ["one_two_three", "run"]),
            ((1, 2, 3, 1, 2, 3), ["one_two_three", "run", "run"]),
            ((3, 4, 5, 6), ["run", "run"]),
            ((6, 5, 4), []),
            ((8, 9, 1), []),
        ],
    )
    def test_what_a_turns_throws_earn(self, faces, earned):
        assert sorted(polydi(rolls(*faces), level=4).state.unclaimed) == earned

    def test_a_claimed_one_two_three_adds_ten(self):
        match = polydi(rolls(2, 4, 9, 1, 7, 8, 3, 4), claim("one_two_three"), BANK, level=3)
        assert match.state.scores == (48, 0)

    def test_a_triple_is_thirty_more_and_a_run_thirty_five(self):
        triple = [rolls(1, 1, 1), claim("triple"), claim("double"), BANK]
        assert polydi(triple, rolls(4, 5, 6), claim("run"), BANK, level=4).state.scores == (43, 50)

    def test_a_bonus_earned_twice_takes_two_claims_and_no_third(self):
        once = polydi(rolls(1, 1, 2, 2), claim("double"), level=2)
        twice = go_on(once, claim("double"))
        thrice = go_on(twice, claim("double"))
        assert [match.state.hand for match in (once, twice, thrice)] == [16, 26, 26]

    @pytest.mark.parametrize(("first", "then"), [((4,), (4,)), ((4, 5), (6,)), ((4,), (5, 6))])
    def test_a_symbol_breaks_a_row(self, first, then):
        assert polydi(rolls(*first, SYMBOL), wipe(1), rolls(*then), level=4).state.unclaimed == ()

    def test_a_symbol_does_not_break_one_two_three_or_lose_an_earned_bonus(self):
        match = polydi(rolls(1, 1, 2, SYMBOL), wipe(1), roll(3), level=4)
        assert match.state.unclaimed == ("double", "one_two_three")

    def test_symbols_in_a_row_earn_nothing(self):
        state = polydi([roll(SYMBOL), wipe(1)] * 4, roll(1), level=5).state
        assert (state.over, state.unclaimed) == (False, ())

    def test_a_row_does_not_carry_into_the_next_turn(self):
        assert polydi(rolls(4, 4), BANK, roll(4), claim("double"), level=2).state.hand == 4

    def test_a_claim_can_win(self):
        state = polydi(rolls(6, 6), claim("double"), level=2, target=20).state
        assert (state.scores, state.winners) == ((22, 0), (0,))

    def test_a_bank_may_follow_a_wrong_claim(self):
        state = polydi(roll(6), claim("double"), BANK, level=2).state
        assert (state.scores, state.turn) == ((6, 0), 1)

    def test_the_next_throw_allows_claims_again(self):
        match = polydi(rolls(6, 6), claim("triple"), roll(1), claim("double"), level=2)
        assert match.state.hand == 23

    def test_four_in_a_row_wins_at_once_without_unclaimed_bonuses(self):
        state = polydi(roll(PLUS), SIXTY_IN_HAND, roll(1), BANK, rolls(2, 2, 2, 2), level=2).state
        assert (state.scores, state.winners) == ((8, 61), (0,))

    def test_four_in_a_row_is_only_points_at_level_one(self):
        assert not polydi(rolls(2, 2, 2, 2)).state.over

    def test_a_called_miss_costs_its_worth_once_however_often_it_was_missed(self):
        state = polydi(rolls(9, 9, 8, 8), BANK, call("double"), level=5).state
        assert (state.scores, state.turn) == ((24, 0), 1)

    def test_a_called_miss_stops_at_zero(self):
        assert polydi(rolls(2, 3, 4), BANK, call("run"), level=5).state.scores == (0, 0)

    @pytest.mark.parametrize("bonus", ["double", "run"])
    def test_calling_a_claimed_or_unearned_bonus_changes_nothing(self, bonus):
        state = polydi(rolls(9, 9), claim("double"), BANK, call(bonus), level=5).state
        assert (state.scores, state.turn) == ((28, 0), 1)

    def test_only_the_next_player_may_call(self):
        with pytest.raises(NotYourTurn):
            polydi(rolls(9, 9), BANK, Move(2, "call", bonus="double"), players=3, level=5)


class TestLeaving:
    def test_a_leaver_keeps_the_score_and_loses_the_hand(self):
        state = polydi(roll(7), BANK, rolls(PLUS, PLUS, 9), leave(0), players=3).state
        assert (state.scores, state.hand, state.turn) == ((7, 0, 0), 0, 1)

    def test_leaving_with_the_symbol_up_does_not_pass_the_choice_on(self):
        match = polydi(roll(SYMBOL), leave(0), players=3)
        assert match.game.legal_moves(match.state) == [Move(1, "roll")]

    def test_a_leaver_cannot_be_wiped(self):
        with pytest.raises(IllegalMove, match="still in the game"):
            polydi(roll(SYMBOL), leave(1), wipe(1), players=3)

    def test_another_seat_leaving_does_not_disturb_the_turn(self):
        state = polydi(rolls(4, 4), leave(1), claim("double"), BANK, players=3, level=2).state
        assert (state.scores, state.turn) == ((18, 0, 0), 2)

    def test_a_call_cannot_lower_a_leavers_score(self):
        match = polydi(rolls(9, 9), BANK, leave(0), call("double"), players=3, level=5)
        assert match.state.scores == (18, 0, 0)

    def test_the_call_passes_on_when_the_next_player_leaves(self):
        match = polydi(rolls(9, 9), BANK, leave(1), call("double"), players=3, level=5)
        assert match.state.scores == (8, 0, 0)
