import pytest

from games import IllegalMove, Move
from tests.support.playing import BANK, go_on, leave, play, roll, rolls, score

YARDKLE = roll(2, 2, 3, 3, 4, 6)
TWO_ONES = roll(1, 1, 2, 3, 4, 6)
BANK_50 = [roll(5, 2, 3, 3, 4, 6), BANK]
BANK_1000 = [roll(1, 1, 1, 2, 4, 6), BANK]
BANK_3000 = [roll(2, 2, 2, 2, 2, 2), BANK]


def yardkle(*moves, players=2, **options):
    """A game after a roll-off that seat 0 wins."""
    return play("yardkle", rolls(6, *[1] * (players - 1)), *moves, players=players, **options)


class TestRollOff:
    def test_the_highest_starts_and_play_passes_in_seat_order(self):
        match = play("yardkle", rolls(2, 5, 1), players=3)
        assert (match.state.turn, match.state.scores) == (1, (0, 0, 0))
        assert [go_on(match, [YARDKLE] * turns).state.turn for turns in (1, 2)] == [2, 0]

    def test_only_the_tied_players_roll_again(self):
        match = play("yardkle", rolls(5, 2, 5, 1), players=3)
        assert match.state.turn == 2
        assert go_on(match, roll(3), BANK_50).state.scores == (0, 0, 50)

    def test_a_tie_can_repeat_among_fewer(self):
        match = play("yardkle", rolls(5, 5, 5), rolls(1, 3, 3), rolls(2, 1), BANK_50, players=3)
        assert match.state.scores == (0, 50, 0)

    @pytest.mark.parametrize("move", [BANK, TWO_ONES, roll(5, keep=[0])])
    def test_it_takes_only_a_roll_of_one_die(self, move):
        with pytest.raises(IllegalMove):
            play("yardkle", roll(1), move)

    @pytest.mark.parametrize(
        ("moves", "starter"),
        [
            pytest.param([roll(6), leave(0), rolls(1, 2)], 2, id="the highest so far"),
            pytest.param([leave(0), rolls(2, 1)], 1, id="the mover"),
            pytest.param([roll(2), leave(2), roll(3)], 1, id="one still to roll"),
            pytest.param([rolls(2, 3), leave(2)], 1, id="the last to roll"),
            pytest.param([rolls(3, 3), leave(2), rolls(2, 1)], 0, id="leaving a tie behind"),
            pytest.param([rolls(5, 2, 5), leave(0)], 2, id="one of two tied"),
            pytest.param([rolls(5, 2, 5, 1), leave(2)], 0, id="the other of two tied"),
            pytest.param([rolls(5, 2, 5, 1), leave(1), roll(2)], 2, id="one already out"),
        ],
    )
    def test_a_leaver_drops_out(self, moves, starter):
        state = play("yardkle", moves, BANK_50, players=3).state
        assert (state.starter, state.scores[starter]) == (starter, 50)


def test_a_bank_adds_the_turns_points_and_the_best_of_the_last_throw():
    state = yardkle(TWO_ONES, roll(3, 3, 3, 5, 2, keep=[1]), BANK).state
    assert (state.scores, state.turn) == ((450, 0), 1)


def test_dice_of_different_throws_do_not_combine():
    assert yardkle(TWO_ONES, roll(1, 2, 3, 4, keep=[0, 1]), BANK).state.scores == (300, 0)


def test_four_of_a_kind_with_a_pair_then_all_six_again():
    match = yardkle(roll(4, 3, 3, 3, 4, 3), roll(5, 2, 3, 3, 4, 6, keep=range(6)), BANK)
    assert match.state.scores == (3050, 0)


def test_all_six_set_aside_over_several_throws_may_be_rolled_again_or_banked():
    match = yardkle(TWO_ONES, roll(4, 4, 4, 5, keep=[0, 1]))
    assert go_on(match, BANK).state.scores == (650, 0)
    assert go_on(match, roll(1, 2, 2, 3, 4, 6, keep=range(4)), BANK).state.scores == (750, 0)


def test_a_yardkle_loses_the_turns_points_and_keeps_the_score():
    state = yardkle(BANK_50, YARDKLE, TWO_ONES, roll(2, 3, 4, 6, keep=[0, 1])).state
    assert (state.scores, state.hand, state.turn) == ((50, 0), 0, 1)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([BANK], "Roll first"),
        ([BANK_50, BANK], "Roll first"),
        ([BANK_50, roll(1, 1, 1, 1, 1, keep=[0])], "Roll first"),
        ([TWO_ONES, TWO_ONES], "at least one"),
        ([TWO_ONES, roll(1, 1, 1, 1, keep=[0, 2])], "must score"),
        ([roll(2, 2, 2, 2, 4, 6), roll(1, 5, keep=range(4))], "must score"),
        ([roll(2, 2, 3, 3, 4, 4), roll(1, 5, keep=range(4))], "must score"),
        ([TWO_ONES, roll(1, 1, 1, 1, keep=[0, 0])], "kept twice"),
        ([TWO_ONES, roll(1, 1, 1, 1, keep=[0, 1]), roll(1, 1, 1, keep=[4])], "0 to 3"),
        ([TWO_ONES, roll(1, 1, 1, 1, keep=[0])], "throws 5 dice, not 4"),
        ([TWO_ONES, Move(0, "bank", keep=(0,))], "takes no keep"),
        ([TWO_ONES, score("ones")], "no such move"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(moves, cause):
    match = yardkle(*moves[:-1])
    with pytest.raises(IllegalMove, match=cause):
        go_on(match, moves[-1])


class TestThreeInARow:
    def test_they_cost_1000_below_zero_too_and_count_one_players_own_turns(self):
        assert yardkle([YARDKLE] * 4).state.scores == (0, 0)
        assert yardkle([YARDKLE] * 5).state.scores == (-1000, 0)

    def test_the_penalty_resets_the_count(self):
        assert yardkle([YARDKLE] * 10).state.scores == (-1000, -1000)
        assert yardkle([YARDKLE] * 11).state.scores == (-2000, -1000)

    def test_a_bank_resets_the_count(self):
        assert yardkle([YARDKLE] * 4, BANK_50, [YARDKLE] * 4).state.scores == (50, -1000)

    def test_a_scoring_throw_that_is_not_banked_does_not(self):
        match = yardkle([YARDKLE] * 4, TWO_ONES, roll(2, 3, 4, 6, keep=[0, 1]))
        assert match.state.scores == (-1000, 0)

    @pytest.mark.parametrize("penalty", [0, 250])
    def test_the_penalty_is_an_option(self, penalty):
        assert yardkle([YARDKLE] * 5, streak_penalty=penalty).state.scores == (-penalty, 0)


class TestOptions:
    def test_a_first_bank_below_the_opening_is_refused(self):
        with pytest.raises(IllegalMove, match="at least 250"):
            yardkle(BANK_1000, TWO_ONES, BANK, opening=250)

    def test_exactly_the_opening_is_enough_and_later_banks_are_free(self):
        opens = [TWO_ONES, roll(5, 2, 3, 4, keep=[0, 1]), BANK]
        assert yardkle(opens, YARDKLE, BANK_50, opening=250).state.scores == (300, 0)

    def test_a_player_who_falls_back_to_zero_need_not_open_again(self):
        assert yardkle(BANK_1000, [YARDKLE] * 7, BANK_50, opening=500).state.scores[0] == 50

    def test_the_clock_rolls_on_while_it_may_not_bank(self):
        match = yardkle(TWO_ONES, opening=500)
        assert match.game.safe_move(match.state) == Move(0, "roll", keep=(0, 1))

    def test_with_multiples_four_alike_can_be_kept(self):
        match = yardkle(roll(2, 2, 2, 2, 4, 6), roll(1, 3, keep=range(4)), BANK, multiples=True)
        assert match.state.scores == (1100, 0)


class TestFinalRound:
    def test_each_other_player_has_one_turn_and_passing_the_leader_adds_none(self):
        match = yardkle(YARDKLE, BANK_1000, BANK_3000, players=3, target=1000)
        assert match.state.turn == 0
        state = go_on(match, YARDKLE).state
        assert (state.over, state.scores, state.winners) == (True, (0, 1000, 3000), (2,))

    def test_unbanked_points_do_not_open_it(self):
        lost = [roll(1, 1, 1, 2, 4, 6), roll(2, 3, 4, keep=range(3))]
        assert not yardkle(lost, YARDKLE, target=1000).state.over

    def test_by_default_it_opens_at_10000(self):
        match = yardkle([BANK_3000, BANK_50] * 3)
        assert not go_on(match, BANK_50, BANK_50).state.over
        assert go_on(match, BANK_1000, BANK_50).state.winners == (0,)

    def test_equal_scores_share_the_win(self):
        assert yardkle(BANK_1000, BANK_1000, target=1000).state.winners == (0, 1)

    def test_it_goes_on_when_its_opener_leaves_who_cannot_win(self):
        state = yardkle(BANK_1000, leave(0), BANK_50, YARDKLE, players=3, target=1000).state
        assert (state.scores, state.winners) == ((1000, 50, 0), (1,))

    @pytest.mark.parametrize(
        "moves",
        [
            pytest.param([leave(2), BANK_50], id="before that turn"),
            pytest.param([BANK_50, roll(1, 1, 1, 1, 1, 1), leave(2)], id="during it"),
            pytest.param([BANK_3000, leave(1), YARDKLE], id="after taking the lead"),
        ],
    )
    def test_it_waits_for_no_leaver(self, moves):
        assert yardkle(BANK_1000, moves, players=3, target=1000).state.winners == (0,)


def test_an_earlier_seat_leaving_does_not_move_the_turn():
    match = yardkle(YARDKLE, YARDKLE, roll(3, 3, 3, 2, 4, 6), leave(0), BANK, YARDKLE, players=4)
    assert (match.state.scores, match.state.turn) == ((0, 0, 300, 0), 1)


def test_a_leavers_dice_and_points_do_not_pass_to_the_next_player():
    match = yardkle(TWO_ONES, roll(1, 2, 3, 4, keep=[0, 1]), leave(0), BANK_50, players=3)
    assert match.state.scores == (0, 50, 0)
