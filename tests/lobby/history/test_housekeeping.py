import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from lobby.history import background, housekeeping, tallies
from lobby.history.overview import overview
from lobby.history.verifying import verify
from lobby.models import Classroom, Game, Player, Presence, Pupil, Room, Uptime
from lobby.rooms.erasure import erase_players
from lobby.web import uptime
from tests.support.history import class_at_play, stored_game, tables_holding
from tests.support.rooms import gathered, started
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db

CLOCKS = {
    Room: "used_at",
    Player: "joined_at",
    Game: "started_at",
    Presence: "until",
    Classroom: "used_at",
    Pupil: "used_at",
}


def ago(**span):
    return timezone.now() - timedelta(**span)


def leave_everything_for(days):
    for model, field in CLOCKS.items():
        model.objects.update(**{field: ago(days=days)})


def keep_house():
    for chore in housekeeping.CHORES:
        assert 0 in (chore() for _ in range(10)), f"{chore.__name__} never ends"


def test_an_empty_room_expires_with_its_names():
    (zebedee,) = gathered(names=("Zebedee",))
    leave_everything_for(6)
    keep_house()
    assert Room.objects.exists()
    leave_everything_for(8)
    keep_house()
    assert zebedee.state()["error"] == "not_found"
    assert tables_holding("Zebedee") == set()


def test_a_game_left_for_long_closes_as_abandoned():
    started()
    leave_everything_for(29)
    keep_house()
    assert Game.objects.get().running
    leave_everything_for(31)
    keep_house()
    game = Game.objects.get()
    assert (game.outcome, game.room.closed, verify(game)) == ("abandoned", True, None)
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bo"}


def test_a_room_that_someone_has_open_stays():
    gathered()
    leave_everything_for(40)
    Presence.objects.create(room=Room.objects.get(), visitor="x", source="y", until=ago(hours=-1))
    keep_house()
    assert not Room.objects.get().closed


def test_names_go_after_the_retention_period_and_games_stay(settings):
    settings.RETENTION_DAYS = 100
    stored_game("polydi", names=("Zebedee", "Bo"))
    class_at_play(names=("Quentin", "Leo"), title="Sycamore")
    names = ("Zebedee", "Quentin", "Sycamore")
    leave_everything_for(99)
    keep_house()
    assert all(map(tables_holding, names))
    leave_everything_for(101)
    keep_house()
    assert not any(map(tables_holding, names))
    assert [verify(game) for game in Game.objects.all()] == [None, None]


def test_a_name_that_is_still_in_use_stays():
    stored_game(moves=1)
    gathered(names=("Cy",))
    Player.objects.update(joined_at=ago(days=400))
    Room.objects.exclude(current_game=None).update(closed=True)
    keep_house()
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bo", "Cy"}


def test_a_pupil_who_stopped_coming_goes_without_prolonging_the_class():
    class_at_play(names=("Quentin", "Leo"))
    leave_everything_for(200)
    Pupil.objects.filter(name="Quentin").update(used_at=ago(days=400))
    keep_house()
    assert tables_holding("Quentin") == set()
    assert Pupil.objects.get().name == "Leo"
    assert Classroom.objects.get().used_at < ago(days=199)


def test_a_name_lasts_from_its_last_move_and_not_its_games_start():
    stored_game(moves=1)
    leave_everything_for(370)
    Room.objects.update(used_at=ago(days=345))
    keep_house()
    assert {player.name for player in Player.objects.all()} == {"Ann", "Bo"}


def test_erasing_one_name_is_no_use_of_the_room():
    started()
    leave_everything_for(29)
    erase_players(Player.objects.filter(name="Bo"))
    assert overview().live == 0
    assert Room.objects.get().used_at < ago(days=28)


def test_a_pupil_who_still_comes_keeps_the_results_of_old_lessons():
    class_at_play(names=("Quentin", "Leo"))
    leave_everything_for(400)
    for model in (Classroom, Pupil):
        model.objects.update(used_at=ago(days=1))
    keep_house()
    assert Pupil.objects.get(name="Quentin").players.get().name == "Quentin"


def test_after_a_very_long_gap_what_expired_in_it_is_backed_up_and_waits(caplog):
    class_at_play(title="Long gone")
    leave_everything_for(800)
    Classroom.objects.create(code="333333", title="Just made", used_at=ago(days=400))
    Uptime.objects.create(pk=1, seen_at=ago(days=400))
    uptime.stamp()
    backups = []
    for _ in range(2):
        housekeeping.back_up_after_a_gap(lambda: backups.append(Classroom.objects.count()))
        keep_house()
    assert (backups, Classroom.objects.get().title) == ([2], "Just made")
    assert "kept for 7 more days" in caplog.text
    Uptime.objects.update(gap_ended=ago(days=8))
    keep_house()
    assert not Classroom.objects.exists()


def test_a_laptop_that_is_opened_once_a_week_keeps_to_retention():
    class_at_play()
    leave_everything_for(366)
    Uptime.objects.create(pk=1, seen_at=ago(days=7))
    uptime.stamp()
    keep_house()
    assert not Classroom.objects.exists()


def test_old_visits_and_failed_logins_are_forgotten(client):
    ann, _ = gathered()
    ann.page()
    client.post("/admin/login/", {"username": "head", "password": "wrong"})
    keep_house()
    assert Presence.objects.exists()
    assert tables_holding("127.0.0.1") == {"axes_accessattempt"}
    leave_everything_for(2)
    AccessAttempt.objects.update(attempt_time=ago(minutes=16))
    keep_house()
    assert not Presence.objects.exists()
    assert tables_holding("127.0.0.1") == set()


def test_a_damaged_game_holds_up_no_other_room():
    damaged, sound = stored_game(moves=1), stored_game(moves=1)
    Game.objects.filter(pk=damaged.pk).update(name="no such game")
    leave_everything_for(400)
    keep_house()
    assert not Room.objects.filter(closed=False).exists()
    assert Game.objects.get(pk=sound.pk).outcome == "abandoned"
    assert not Player.objects.filter(name="Ann").exists()


@pytest.mark.django_db(transaction=True)
def test_several_processes_can_keep_house_at_once(monkeypatch, caplog):
    monkeypatch.setattr(background, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(tallies, "BATCH", 2)
    for _ in range(6):
        stored_game(moves=3)
    class_at_play()
    leave_everything_for(400)
    with ThreadPoolExecutor(3) as processes:
        list(processes.map(asyncio.run, [background.do_chores() for _ in range(3)]))
    assert {record.levelname for record in caplog.records} == {"INFO"}
    assert caplog.messages.count("Classes deleted: 1") == 1
    assert {game.outcome for game in Game.objects.all()} == {"abandoned"}
    assert not Classroom.objects.exists()
    assert not Game.objects.filter(tallied=False).exists()
    thrown = sum(sum(game.faces) for game in Game.objects.all())
    assert sum(sum(tally.faces) for tally in tallies.totals()) == thrown


def test_the_privacy_page_states_the_periods_in_force(client, settings):
    settings.RETENTION_DAYS = 90
    page = client.get("/privacy/").text
    assert all(words in page for words in ("90 days", "7 days", "30 days", "backup"))


def test_the_privacy_page_names_every_cookie_and_stored_item(client, settings):
    def found(pattern, *globs):
        files = (file for glob in globs for file in ROOT.glob(glob))
        return {name for file in files for name in re.findall(pattern, file.read_text("utf-8"))}

    constants = found(r"(?m)^\w*COOKIE\b.* = (.*)", "lobby/**/*.py")
    cookies = set(re.findall(r'"(\w+)(?:{})?"', " ".join(constants)))
    stored = found(
        r'(?:recall\(|remember\(|data-switch=)["`](\w+(?:-\w+)*)',
        "static/js/*.js",
        "templates/**/*.html",
    )
    stored |= found(r'"dicehall:(\w+)"', "static/js/*.js")
    assert {"dicehall", "dicehall_link", "dicehall_new_link"} <= cookies
    assert {"sound", "tips"} <= stored
    djangos = {settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME, "messages"}
    djangos.add(settings.LANGUAGE_COOKIE_NAME)
    named = re.findall(r"<code>([\w-]+)…?</code>", client.get("/privacy/").text)
    assert set(named) == cookies | stored | djangos
