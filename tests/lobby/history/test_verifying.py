import pytest
from django.core.management import CommandError, call_command

from games import GAMES, cup
from lobby.history.verifying import verify
from lobby.models import Game, Move
from lobby.models.games import Outcome
from lobby.rooms import game_store, seating
from lobby.rooms.changes import changing
from tests.support.history import play_on, stored_game

pytestmark = pytest.mark.django_db


def verdict(game):
    return verify(Game.objects.get(pk=game.pk))


def change_a_die(game):
    move = game.moves.filter(action="roll")[3]
    move.dice[0] = move.dice[0] % 6 + 1
    move.save()
    return move.number


@pytest.mark.parametrize("name", GAMES)
def test_a_game_verifies_while_it_runs_and_when_it_is_over(name):
    game = stored_game(name, moves=3)
    assert verify(game) is None
    assert verify(play_on(game.room.code)) is None


def test_games_that_were_left_or_cut_short_verify():
    game = stored_game(names=("Ann", "Bo", "Cy"), moves=5)
    with changing(game.room.code) as table:
        seating.unseat(table, table.seated[1])
        game_store.cut_short(table, Outcome.ABANDONED)
    assert verdict(game) is None


def test_moves_made_during_the_check_are_no_mismatch():
    as_read = stored_game(moves=4)
    play_on(as_read.room.code, moves=2)
    assert verify(as_read) is None


def test_a_changed_die_is_caught_at_its_move():
    game = stored_game()
    number = change_a_die(game)
    assert verdict(game).move == number
    assert f"number {number} in the record" in str(verdict(game))


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 7},
        {"action": "cheat"},
        {"turn_number": 99},
        {"details": ["not", "an", "object"]},
        {"details": {"keep": "all"}},
        {"dice": "666"},
        {"number": 5000},
    ],
)
def test_any_other_change_to_a_move_is_caught_at_that_move(change):
    game = stored_game()
    game.moves.filter(number=6).update(**change)
    assert verdict(game).move == 6


def test_the_first_of_two_faults_is_named():
    game = stored_game()
    number = change_a_die(game)
    game.moves.filter(number=40).delete()
    assert verdict(game).move == number


def test_a_lost_last_move_is_caught():
    game = stored_game()
    game.moves.last().delete()
    assert verdict(game).move == game.move_count - 1


def test_a_move_added_to_a_running_game_is_caught_without_telling_the_coming_dice():
    game = stored_game(moves=0)
    due = cup(bytes.fromhex(game.seed), 0)(5, 6)
    forged = {"game": game, "number": 0, "turn_number": 0, "seat": 0, "action": "roll"}
    Move.objects.create(**forged, dice=[face % 6 + 1 for face in due])
    assert verdict(game).move == 0
    assert not any(letter.isdigit() for letter in str(verdict(game).reason))
    game.moves.update(dice=due)
    assert str(verdict(game).reason) == "It was added afterwards."


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": "00" * 32}, "does not match the commitment"),
        ({"commitment": "00" * 32}, "does not match the commitment"),
        ({"outcome": "stopped"}, "its moves finish it"),
        ({"faces": [1] * 6}, "count of its dice"),
        ({"seed": "nonsense"}, "cannot be read"),
        ({"rules": {"unheard_of": 1}}, "cannot be read"),
        ({"name": "chess"}, "cannot be read"),
        ({"saved": []}, "cannot be read"),
    ],
)
def test_a_change_to_the_game_is_caught(change, words):
    game = stored_game()
    Game.objects.filter(pk=game.pk).update(**change)
    assert words in str(verdict(game))


def test_a_changed_result_or_position_is_caught():
    over, running = stored_game(), stored_game(moves=9)
    over.seats.filter(number=1).update(score=9999)
    running.saved["state"]["scores"][0] += 50
    running.save()
    assert "result of player 2" in str(verdict(over))
    assert "stored position" in str(verdict(running))


def test_the_command_checks_every_game_and_fails_on_a_mismatch(capsys, monkeypatch):
    monkeypatch.setattr("lobby.models.games.BATCH", 2)
    *_, last = [stored_game(moves=12) for _ in range(3)]
    call_command("verify")
    printed = capsys.readouterr()
    assert "3 games checked" in printed.out
    assert "3/3" in printed.err
    number = change_a_die(last)
    with pytest.raises(CommandError, match="1 of 3 games") as failure:
        call_command("verify")
    assert failure.value.returncode == 1
    assert f"{last.public_id}: Move {number + 1} " in capsys.readouterr().out
