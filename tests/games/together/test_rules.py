import json
import random

import pytest

from games import GAMES, BadRecord, BadRules, IllegalMove, Move, NotYourTurn, read_record, replay
from games.match import RECENT_STEPS, Match
from games.polydi.rules import MINUS, PLUS, SYMBOL
from games.record_files import replay_file
from tests.support.playing import go_on, join, leave, play, random_record, throw
from tests.support.together import GAME, crowd_game, together

ALL = (0, 1, 2)


def test_those_who_lock_in_keep_the_hand_and_a_plus_takes_it_from_the_rest():
    state = together(throw(7), throw(5), throw(SYMBOL, [0]), throw(PLUS, [1]))
    assert (state.scores, state.round, state.standing, state.hand) == ((12, 32, 0), 2, ALL, 0)


def test_a_sign_on_an_empty_hand_counts_for_nothing():
    state = together(throw(PLUS), throw(MINUS), throw(4), throw(locked=ALL), rounds=1)
    assert (state.scores, state.over, state.winners) == ((4, 4, 4), True, ALL)
    assert together(throw(4), throw(locked=ALL), throw(MINUS), hard_minus=True).scores == (4, 4, 4)


@pytest.mark.parametrize(
    ("face", "hard", "scores"),
    [(MINUS, False, (11, 9, 9)), (MINUS, True, (11, 0, 0)), (PLUS, True, (11, 9, 9))],
)
def test_only_a_hard_minus_takes_the_scores_of_those_standing(face, hard, scores):
    moves = throw(9), throw(locked=ALL), throw(2), throw(face, [0])
    assert together(*moves, hard_minus=hard).scores == scores


def test_a_latecomer_stands_at_once():
    match = play("together", throw(6), join(2), throw(3), throw(locked=ALL))
    assert match.state.scores == match.best_turns == (9, 9, 9)


def test_the_round_ends_when_the_last_one_standing_leaves():
    state = together(throw(6), throw(3, [0, 1]), leave(2), throw(5), throw(PLUS, [0]), rounds=2)
    assert (state.over, state.scores, state.winners) == (True, (11, 6, 0), (0,))


def test_the_last_player_left_wins():
    state = together(throw(6), throw(3, [0]), leave(0), leave(2))
    assert (state.winners, state.standing, GAME.to_act(state)) == ((1,), (), ())


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([throw(4), throw(3, ALL)], "throws 0 dice"),
        ([throw(4), throw(locked=[0])], "throws 1 die"),
        ([throw(4, [0])], "hand is empty"),
        ([throw(4), throw(3, [0]), throw(2, [0])], "Seat 0 is not standing"),
        ([throw(4), leave(1), throw(2, [1])], "Seat 1 is not standing"),
        ([throw(4), throw(3, [3])], "Seat 3 is not standing"),
        ([throw(4), throw(3, [0, 0])], "twice"),
        ([throw(13)], "1 to 12"),
        ([Move(0, "throw", dice=(3,))], "has no seat"),
        ([throw(4), Move(0, "bank")], "no such move"),
        ([join(2)], "next free seat, 3"),
        ([join(4)], "next free seat, 3"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        together(*moves)


def test_it_seats_two_to_two_hundred():
    for players in (1, 201):
        with pytest.raises(BadRules, match="2 to 200"):
            GAME.start(players)
    full = together(join(199), players=199)
    assert not GAME.may_join(full)
    with pytest.raises(IllegalMove, match="full"):
        GAME.apply(full, GAME.join_move(full))


def test_those_standing_choose_once_the_hand_has_points():
    start, state = together(), together(throw(4), throw(3, [0]), leave(3), players=4)
    assert GAME.to_act(start) == ()
    assert (GAME.to_act(state), state.turn, GAME.turn(state)) == ((1, 2), 1, None)
    GAME.check_choice(state, Move(1, "bank"))
    GAME.check_choice(state, Move(2, "stay"))
    for position, choice, error, cause in [
        (start, Move(0, "bank"), IllegalMove, "empty"),
        (state, Move(0, "stay"), NotYourTurn, "sitting"),
        (state, Move(3, "stay"), IllegalMove, "not in the game"),
        (state, Move(1, "roll"), IllegalMove, "stay or to lock in"),
        (state, Move(1, "stay", box="ones"), IllegalMove, "takes no box"),
        (state.won_by(), Move(1, "stay"), IllegalMove, "over"),
    ]:
        with pytest.raises(error, match=cause):
            GAME.check_choice(position, choice)


def test_whoever_has_not_chosen_locks_in():
    state = together(throw(4), throw(3, [0]), players=4)
    assert GAME.simultaneous.throw(state, {0: "bank", 1: "stay", 2: "bank"}).locked == (2, 3)
    assert GAME.simultaneous.throw(together(), {0: "bank"}) == throw()
    assert GAME.legal_moves(state) == [throw(), throw(locked=[1, 2, 3])]
    assert GAME.legal_moves(together()) == [throw()]


def test_a_loop_over_the_legal_moves_finishes_it():
    record = random_record("together", random.Random(0), players=3)
    assert replay(read_record(json.dumps(record.as_json()))).winners
    assert list(GAMES)[-1] == "together"


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (1, 3), (2, 6), (3, 30), (4, 195)])
def test_a_game_with_latecomers_and_leavers_saves_and_replays(seed, players):
    record, matches = crowd_game(seed, players, hard_minus=seed % 2 == 1)
    for match in matches:
        assert Match.load(GAME, json.loads(json.dumps(match.save(), sort_keys=True))) == match
        assert len(match.best_turns) == len(match.state.scores)
        assert match.state.turn == next(iter(match.state.standing), None)
    assert read_record(json.dumps(record.as_json())) == record
    assert (record.starters, replay(record)) == (players, matches[-1].state)


def test_a_best_turn_is_a_best_round():
    match = play("together", throw(9), throw(2, [0]), throw(locked=[1]), throw(4), throw(9, [1]))
    assert go_on(match, throw(locked=[0])).best_turns == (13, 11)


def test_the_story_stays_short_however_many_join():
    match = play("together", [join(seat) for seat in range(2, 200)])
    assert (len(match.turns[-1].steps), match.moves_made) == (RECENT_STEPS, 198)
    assert str(match.last_step.account.text) == "%(name)s joined the game."


RECORD = {"format": 2, "game": "together", "players": ["A", "B", "C", "D"], "moves": []}
JOINS = [{"seat": seat, "action": "join"} for seat in (2, 3, 4)]


@pytest.mark.parametrize(
    ("change", "number", "cause"),
    [
        ({"format": 1}, None, '"format": 2'),
        ({"players": ["A"] * 201}, None, "2 to 200"),
        ({"moves": JOINS}, 2, "not in the list"),
        ({"moves": JOINS[:1]}, 0, "next free seat"),
        ({"moves": [JOINS[0], {"action": "throw", "locked": "all"}, JOINS[1]]}, 1, "locked"),
        ({"moves": [{"action": "join"}]}, 0, "needs its seat"),
    ],
)
def test_a_bad_record_is_blamed_on_its_first_bad_move(change, number, cause):
    with pytest.raises(BadRecord, match=cause) as bad:
        replay(read_record(json.dumps(RECORD | change)))
    assert bad.value.move == number


def test_replay_never_names_a_turn(tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(RECORD))
    (line,) = replay_file(tmp_path / "game.json")
    assert (line["over"], line["turn"]) == (False, None)


def test_only_a_throw_has_no_seat_and_reads_locked():
    assert throw(5, [0]).as_json() == {"action": "throw", "locked": [0], "dice": [5]}
    assert Move.read({"seat": 0, "action": "bank", "locked": "yes"}) == Move(0, "bank")
