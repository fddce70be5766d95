from functools import partial

import pytest

from games import IllegalMove
from games.dicezee.scoring import BOXES, LOWER, UPPER
from tests.support.playing import BANK, go_on, leave, play, roll, score

dicezee = partial(play, "dicezee")
POOR = (1, 2, 2, 4, 6)
FIVE_FOURS = (4, 4, 4, 4, 4)


def turn(dice, box):
    return [roll(*dice), score(box)]


def rounds(*turns, players=2):
    """Every player has each of these turns."""
    return [turn(dice, box) * players for dice, box in turns]


def three_of_each_face():
    return [((face,) * 3 + (face % 6 + 1,) * 2, box) for face, box in enumerate(UPPER, 1)]


def poor_rounds(boxes, players=2):
    return rounds(*((POOR, box) for box in boxes), players=players)


def open_to_mover(match):
    return [move.box for move in match.game.legal_moves(match.state) if move.box]


def test_scoring_a_box_passes_the_dice():
    state = dicezee(turn((3, 3, 3, 5, 6), "three_kind")).state
    assert (state.scores, state.turn, state.throws) == ((20, 0), 1, 0)


def test_kept_dice_stay_in_place_and_may_be_thrown_later():
    second = dicezee(roll(6, 1, 6, 2, 6), roll(3, 3, keep=[0, 2, 4]))
    third = go_on(second, roll(3, 3, 5, keep=[3, 1]))
    assert second.state.dice == (6, 3, 6, 3, 6)
    assert third.state.dice == (3, 3, 3, 3, 5)
    assert go_on(third, score("threes")).state.scores == (12, 0)


def test_any_open_box_may_be_chosen_even_for_nothing():
    match = dicezee(turn((2, 3, 4, 5, 6), "ones"), turn(POOR, "ones"), roll(*POOR))
    assert match.state.scores == (0, 1)
    assert open_to_mover(match) == list(BOXES[1:])


def test_exactly_63_earns_the_bonus():
    assert dicezee(rounds(*three_of_each_face())).state.scores == (98, 98)


def test_62_does_not():
    turns = [((1, 1, 2, 3, 4), "ones"), *three_of_each_face()[1:]]
    assert dicezee(rounds(*turns)).state.scores == (62, 62)


def test_the_bonus_counts_as_soon_as_it_is_earned_and_only_once():
    early = dicezee(rounds(((6,) * 5, "sixes"), ((5,) * 5, "fives"), (FIVE_FOURS, "fours")))
    assert early.state.scores == (110, 110)
    assert go_on(early, turn(POOR, "ones")).state.scores == (111, 110)


def test_equal_totals_share_the_win():
    state = dicezee(rounds(*three_of_each_face()), poor_rounds(LOWER)).state
    assert (state.over, state.scores, state.winners) == (True, (113, 113), (0, 1))


def test_the_last_seat_has_its_thirteenth_turn_and_the_highest_total_wins():
    match = dicezee(poor_rounds(BOXES[:-1]), turn(POOR, "chance"))
    assert match.state.turn == 1
    assert go_on(match, turn(FIVE_FOURS, "chance")).state.winners == (1,)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([score("chance")], "all five dice first"),
        ([turn(POOR, "ones"), score("chance")], "all five dice first"),
        ([turn(POOR, "ones"), roll(1, 2, 3, 4, keep=[0])], "all five dice first"),
        ([roll(*POOR)] * 4, "three throws"),
        ([roll(*POOR), roll(keep=range(5))], "keeping all five"),
        ([roll(*POOR), roll(1, 2, 3, keep=[1, 1])], "kept twice"),
        ([roll(*POOR), roll(1, 2, 3, 4, keep=[5])], "no such die"),
        ([roll(*POOR), roll(1, 2, 3, 4, keep=[-1])], "no such die"),
        ([roll(*POOR), roll(*POOR, keep=[0])], "throws 4 dice, not 5"),
        ([roll(1, 2, 3, 4, 7)], "1 to 6"),
        ([roll(*POOR), score("sevens")], "one of the boxes"),
        ([roll(*POOR), score(None)], "one of the boxes"),
        ([poor_rounds(["dicezee"]), roll(*POOR), score("dicezee")], "already filled"),
        ([roll(*POOR), BANK], "no such move"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(moves, cause):
    match = dicezee(*moves[:-1])
    with pytest.raises(IllegalMove, match=cause):
        go_on(match, moves[-1])


class TestJokers:
    def five_fours_again(self, rule, filled=(), first=FIVE_FOURS):
        opening = rounds((first, "dicezee"))
        return dicezee(opening, poor_rounds(filled), roll(*FIVE_FOURS), extra_dicezee=rule)

    def gain(self, match, box):
        return go_on(match, score(box)).state.scores[0] - match.state.scores[0]

    def test_by_default_a_second_five_alike_earns_nothing_extra(self):
        match = self.five_fours_again("none", ["fours"])
        assert [self.gain(match, box) for box in ("full_house", "chance")] == [0, 20]

    @pytest.mark.parametrize("rule", ["forced_joker", "free_joker"])
    def test_five_alike_is_no_joker_while_the_dicezee_box_is_open(self, rule):
        match = dicezee(poor_rounds(["fours"]), roll(*FIVE_FOURS), extra_dicezee=rule)
        assert [self.gain(match, box) for box in ("full_house", "ones", "dicezee")] == [0, 0, 50]

    def test_a_forced_joker_goes_in_its_own_box_first(self):
        match = self.five_fours_again("forced_joker")
        assert (open_to_mover(match), self.gain(match, "fours")) == (["fours"], 120)
        with pytest.raises(IllegalMove, match="must go in Fours"):
            go_on(match, score("large_straight"))

    def test_then_in_any_lower_box_in_full(self):
        match = self.five_fours_again("forced_joker", ["fours"])
        assert {box: self.gain(match, box) for box in open_to_mover(match)} == {
            "three_kind": 120,
            "four_kind": 120,
            "full_house": 125,
            "small_straight": 130,
            "large_straight": 140,
            "chance": 120,
        }
        with pytest.raises(IllegalMove, match="a lower box"):
            go_on(match, score("ones"))

    def test_then_as_nothing_in_an_upper_box(self):
        match = self.five_fours_again("forced_joker", {"fours", *LOWER} - {"dicezee"})
        assert open_to_mover(match) == ["ones", "twos", "threes", "fives", "sixes"]
        assert self.gain(match, "sixes") == 100

    def test_a_forced_joker_may_still_be_thrown_again(self):
        match = go_on(self.five_fours_again("forced_joker"), roll(1, keep=range(4)))
        assert self.gain(match, "four_kind") == 17

    @pytest.mark.parametrize("rule", ["forced_joker", "free_joker"])
    def test_after_a_scratched_dicezee_it_is_a_joker_without_the_100(self, rule):
        match = self.five_fours_again(rule, ["fours"], first=POOR)
        assert self.gain(match, "large_straight") == 40

    def test_a_free_joker_goes_anywhere_and_counts_in_full_once_its_own_box_is_filled(self):
        assert self.gain(self.five_fours_again("free_joker"), "large_straight") == 100
        assert self.gain(self.five_fours_again("free_joker", ["fours"]), "large_straight") == 140
        assert self.gain(self.five_fours_again("free_joker", ["fours"]), "ones") == 100

    def test_each_extra_dicezee_earns_its_100_and_none_counts_towards_the_bonus(self):
        turns = [(FIVE_FOURS, box) for box in ("dicezee", "fours", "chance")]
        match = dicezee(rounds(*turns), turn(POOR, "ones"), extra_dicezee="forced_joker")
        assert match.state.scores == (291, 290)


class TestLeaving:
    def test_the_next_player_starts_afresh(self):
        state = dicezee(roll(*POOR), roll(1, keep=range(4)), leave(0), players=3).state
        assert (state.turn, state.throws, state.kept) == (1, 0, ())

    def test_a_leader_who_leaves_keeps_the_score_and_cannot_win(self):
        match = dicezee(turn(FIVE_FOURS, "dicezee"), leave(0), poor_rounds(BOXES), players=3)
        assert (match.state.scores, match.state.winners) == ((50, 30, 30), (1, 2))

    def test_leaving_on_the_very_last_turn_ends_the_game(self):
        match = dicezee(poor_rounds(BOXES[:-1], 3), poor_rounds(["chance"]), players=3)
        assert go_on(match, leave(2)).state.winners == (0, 1)

    def test_the_game_ends_early_when_the_last_seat_has_left(self):
        match = dicezee(poor_rounds(BOXES[:-1], 3), leave(2), poor_rounds(["chance"]), players=3)
        assert match.state.winners == (0, 1)
