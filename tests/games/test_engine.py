"""What holds in every game of turns: scripted where it can be, and over seeded random games."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from games import GAMES, BadRules, IllegalMove, Move, NotYourTurn, cup, read_record, replay
from games.dicezee.scoring import BOXES
from games.match import Match
from games.polydi.bonuses import BONUSES
from tests.support.playing import (
    TURN_GAMES,
    leave,
    play,
    random_moves,
    random_options,
    random_record,
)

GAMES_EACH = 20
SEED = bytes(32)


@pytest.fixture(params=TURN_GAMES)
def game(request):
    return GAMES[request.param]


@cache
def positions(game):
    """(match before, move, match after) through whole games under random options."""
    found = []
    for number in range(GAMES_EACH):
        rng = random.Random(number)
        match = Match.start(game, 2 + number % 7, random_options(game.name, rng))
        found += random_moves(match, rng, rng.randbytes(32), leaving=number % 3 * 0.02)
    return found


def sample(game, size):
    return [before.state for before, _, _ in random.Random(0).sample(positions(game), size)]


def conceivable_moves(seat):
    details = [{}, {"keep": (0, 0)}, {"keep": (-1,)}, {"box": "x"}, {"bonus": "x"}]
    details += [{"target": target} for target in range(-1, 9)]
    details += [{"box": box} for box in BOXES] + [{"bonus": bonus} for bonus in BONUSES]
    actions = ("roll", "bank", "score", "boost", "wipe", "claim", "call", "pass")
    yield from (Move(seat, action, **detail) for action in actions for detail in details)
    for size in range(1, 8):
        yield from (Move(seat, "roll", keep) for keep in combinations(range(7), size))


def allowed(game, state, move):
    try:
        game.apply(state, game.with_dice(state, move, cup(SEED, 0)))
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("players", [1, 9])
def test_a_game_takes_two_to_eight(game, players):
    with pytest.raises(BadRules, match="2 to 8"):
        game.start(players)


@pytest.mark.parametrize("seat", [0, 1])
def test_when_one_player_is_left_that_player_wins(game, seat):
    match = play(game.name, leave(seat))
    assert (match.state.over, match.state.winners) == (True, (1 - seat,))
    assert str(match.last_step.account.text) == "%(name)s left the game."


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([leave(1), leave(1)], "not in the game"),
        ([leave(3)], "not in the game"),
        ([leave(-1)], "not in the game"),
        ([leave(0), leave(1), leave(2)], "game is over"),
        ([Move(1, "leave", dice=(3,))], "throws 0 dice"),
        ([Move(1, "leave", target=0)], "takes no target"),
    ],
)
def test_a_bad_leave_is_refused(game, moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        play(game.name, moves, players=3)


@pytest.mark.slow
def test_every_legal_move_applies_and_every_other_is_refused(game):
    for state in sample(game, 100):
        legal = game.legal_moves(state)
        assert len(set(legal)) == len(legal) > 0
        assert {m for m in conceivable_moves(state.turn) if allowed(game, state, m)} == set(legal)


def test_no_other_seat_may_make_the_movers_move(game):
    for before, move, _ in positions(game):
        if move.action != "leave":
            with pytest.raises(NotYourTurn):
                game.apply(before.state, replace(move, seat=move.seat + 1))


def test_anyone_may_leave_anywhere_and_no_score_changes(game):
    for state in sample(game, 200):
        for seat in state.playing:
            after = game.apply(state, leave(seat))
            assert after.scores == state.scores
            assert seat not in (after.turn, *after.winners)
            assert after.winners if after.over else game.legal_moves(after)


def test_a_leaver_never_moves_scores_or_wins_again(game):
    for before, _, after in positions(game):
        for seat in after.state.left:
            assert after.state.scores[seat] == before.state.scores[seat]
            assert seat not in (after.state.turn, *after.state.winners)


def test_every_game_ends_with_winners_and_then_has_no_moves(game):
    endings = [after.state for _, _, after in positions(game) if after.state.over]
    assert len(endings) == GAMES_EACH
    assert all(state.winners and game.legal_moves(state) == [] for state in endings)


def test_safe_moves_are_legal_and_soon_end_the_turn(game):
    for index, start in enumerate(sample(game, 200)):
        state = start
        for number in range(20):
            move = game.safe_move(state)
            assert move in game.legal_moves(state)
            state = game.apply(state, game.with_dice(state, move, cup(SEED, 20 * index + number)))
            if state.over or state.turn_number != start.turn_number:
                break
        else:
            pytest.fail(f"The turn goes on after 20 safe moves from {start}")


def test_a_saved_match_comes_back_the_same_through_json(game):
    for _, _, match in positions(game)[::7]:
        # Sorted, because PostgreSQL reorders keys.
        assert Match.load(game, json.loads(json.dumps(match.save(), sort_keys=True))) == match


def test_a_written_record_replays_to_the_same_state(game):
    for number in range(5):
        rng = random.Random(number)
        options = random_options(game.name, rng)
        record = random_record(game.name, rng, players=3, leaving=0.01, **options)
        read = read_record(json.dumps(record.as_json()))
        assert read == record
        assert replay(read) == play(game.name, record.moves, players=3, **options).state


def test_an_account_that_mentions_another_player_says_which(game):
    for _, _, after in positions(game):
        account = after.last_step.account
        assert account.text
        assert not account.names_other or account.other is not None


def test_the_sum_behind_a_bank_is_the_new_score():
    for game in (GAMES["polydi"], GAMES["yardkle"]):
        for before, move, after in positions(game):
            if move.action == "bank":
                assert game.sum_behind(before.state, move).answer == after.state.scores[move.seat]


@pytest.mark.slow
def test_nothing_gives_away_a_bonus_that_can_still_be_claimed_or_called():
    """The account and the moves on offer are just as if the bonus had not been earned."""
    game, secrets = GAMES["polydi"], 0
    for number in range(150):
        rng = random.Random(number)
        match = Match.start(game, 2, {"level": 2 + number % 4})
        for before, move, after in random_moves(match, rng, rng.randbytes(32)):
            if after.state.over or not (after.state.unclaimed or after.state.missed):
                continue
            secrets += 1
            blank = replace(after.state, unclaimed=(), missed=())
            unaware = replace(before.state, unclaimed=())
            assert after.last_step.account == game.describe(unaware, move, blank)
            assert game.legal_moves(after.state) == game.legal_moves(blank)
    assert secrets > 100


def test_a_game_of_turns_waits_for_one_seat_and_takes_no_latecomer_throw_or_choice(game):
    state = game.start(2)
    assert (game.to_act(state), game.turn(state)) == ((0,), 0)
    assert not game.may_join(state)
    for move in (Move(2, "join"), Move(0, "join"), Move(None, "throw", dice=(1,))):
        with pytest.raises(IllegalMove):
            game.apply(state, move)
    with pytest.raises(IllegalMove, match="in turns"):
        game.check_choice(state, Move(0, "stay"))
