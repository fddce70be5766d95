import json

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from games import read_record, replay
from lobby.history.verifying import verify
from lobby.models import Classroom, Game, Player, Pupil
from tests.support.history import (
    act,
    class_at_play,
    downloaded,
    play_on,
    spreadsheet,
    stored_game,
    tables_holding,
)
from tests.support.rooms import started

pytestmark = pytest.mark.django_db


def logged():
    return [(entry.object_repr, entry.change_message) for entry in LogEntry.objects.order_by("pk")]


def all_verify():
    return Game.objects.exists() and not any(map(verify, Game.objects.all()))


def test_verify_names_the_first_move_that_differs(head):
    good, bad = stored_game(), stored_game()
    bad.moves.filter(number=7).update(seat=5)
    page = act(head, "verify", good, bad).text
    assert "1 of 2 games failed" in page
    assert "Move 8 (number 7 in the record) differs" in page
    assert dict(logged())[str(good)] == "Verified. It matches."
    assert "Move 8" in dict(logged())[str(bad)]


def test_a_whole_search_is_exported_as_csv(head, monkeypatch):
    monkeypatch.setattr("lobby.models.games.BATCH", 2)
    games = [stored_game("polydi", names=("@Ann", "Zoë")) for _ in range(3)]
    stored_game(names=("Cy", "Di"), moves=0)
    fields = {"action": "export_csv", "select_across": 1, "_selected_action": 1, "index": 0}
    rows = spreadsheet(head.post("/admin/lobby/game/?q=zoë", fields))
    assert [row["Game ID"] for row in rows] == [game.public_id for game in games]
    assert rows[0]["Players"] == "'@Ann | Zoë"
    assert rows[0]["Scores"] == " | ".join(str(seat.score) for seat in games[0].seats.all())
    assert logged() == [("3 games", "Exported as CSV.")]


def test_each_exported_line_is_a_record_that_replays(head):
    over, running, damaged = stored_game(), stored_game(moves=3), stored_game(moves=3)
    damaged.moves.update(details=[1])
    lines = downloaded(act(head, "export_jsonl", over, running, damaged)).splitlines()
    assert read_record(lines[0]).seed.hex() == over.seed
    assert replay(read_record(lines[0])).over
    assert read_record(lines[1]).seed is None
    assert json.loads(lines[2]).keys() == {"id", "room", "at", "error"}


def test_a_deed_asks_first(head):
    game = stored_game(moves=2)
    assert "End the game?" in act(head, "end", game, confirmed="").text
    assert Game.objects.get().running
    assert logged() == []


def test_a_stuck_game_is_ended_and_its_room_plays_on(head):
    ann, _ = started()
    stuck = Game.objects.get()
    act(head, "end", stuck)
    assert (ann.state()["phase"], ann.state()["winners"]) == ("over", [])
    assert ann.do("start")["phase"] == "playing"
    assert "does not apply" in act(head, "end", stuck).text
    assert ann.state()["phase"] == "playing"
    assert logged() == [(str(stuck), "Ended with no winner.")]
    assert all_verify()


def test_a_closed_room_no_longer_opens_but_its_game_does(head):
    ann, _ = started()
    game = Game.objects.get()
    act(head, "close", game.room)
    assert ann.state()["error"] == "not_found"
    assert ann.client.get(f"/g/{game.public_id}/record.json").json()["ended"] == "stopped"
    assert logged() == [(str(game.room), "Closed.")]


def test_a_teacher_gets_a_new_link_that_is_stored_nowhere(head):
    classroom, *_ = class_at_play()
    ((_, path),) = act(head, "new_link", classroom).context["links"]
    assert tables_holding(path.split("/")[-2]) == set()
    teacher = Client()
    teacher.post(path)
    assert set(teacher.get(f"/c/{classroom.code}/state.json").json()["pupils"]) == {"Maya", "Leo"}
    assert logged() == [(str(classroom), "New teacher’s link made.")]


def test_an_erased_players_name_is_in_no_table(head):
    game = stored_game("polydi", names=("Zebedee", "Bo"))
    act(head, "verify", game)
    head.get("/admin/lobby/player/?q=Zebedee")
    assert tables_holding("Zebedee") == {"lobby_player"}
    player = Player.objects.get(name="Zebedee")
    assert "Zebedee" not in act(head, "erase", player).text
    assert tables_holding("Zebedee") == set()
    assert logged()[-1] == (str(player), "Name erased.")
    assert all_verify()


def test_erasing_one_player_spares_others_of_that_name(head):
    first, second = stored_game(moves=1), stored_game(moves=1)
    act(head, "erase", first.seats.first().player)
    assert [seat.player.name for seat in first.seats.all()] == ["Anonymous 1", "Bo"]
    assert [seat.player.name for seat in second.seats.all()] == ["Ann", "Bo"]


def test_too_many_at_once_are_refused(head, monkeypatch):
    monkeypatch.setattr("lobby.admin.actions.MOST_AT_ONCE", 1)
    stored_game(moves=0)
    page = act(head, "erase", Player.objects.first(), select_across=1).text
    assert "Nothing was changed" in page
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bo"}


@pytest.mark.parametrize("kind", [Pupil, Player])
@pytest.mark.slow
def test_an_erased_pupils_name_is_in_no_table(head, kind):
    classroom, teacher, _, game = class_at_play(names=("Zebedee", "Leo", "Ida"))
    play_on(game.room.code, moves=4)
    teacher.post(f"/c/{classroom.code}/end-round/")
    teacher.post(f"/c/{classroom.code}/start/")
    assert Player.objects.filter(name="Zebedee").count() == 2
    act(head, "erase", kind.objects.filter(name="Zebedee").first())
    assert tables_holding("Zebedee") == set()
    assert tables_holding("Leo") >= {"lobby_player", "lobby_pupil"}
    assert len(logged()) == 1
    assert all_verify()


def test_a_deleted_class_keeps_its_games_without_names(head):
    classroom, _, _, game = class_at_play(names=("Zebedee", "Quentin"), title="Sycamore")
    play_on(game.room.code, moves=4)
    act(head, "delete_class", classroom)
    assert not Classroom.objects.exists()
    assert not any(map(tables_holding, ("Zebedee", "Quentin", "Sycamore")))
    assert logged() == [(str(classroom), "Deleted. Its games are kept without names.")]
    assert all_verify()
