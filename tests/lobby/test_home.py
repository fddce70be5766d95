import pytest
from django.test import Client

from lobby.models import Player, Room
from lobby.web import limits
from lobby.web.visitors import COOKIE
from tests.support.rooms import Person, gathered, started

pytestmark = pytest.mark.django_db


def test_the_first_page_sets_the_cookies_and_the_database_keeps_only_a_hash():
    ann = Person()
    ann.make_room()
    cookie = ann.client.cookies[COOKIE]
    assert "csrftoken" in ann.client.cookies
    assert (cookie["httponly"], cookie["max-age"]) == (True, 365 * 24 * 3600)
    assert cookie.value not in str(list(Player.objects.values()))


def test_the_maker_of_a_room_has_seat_0_and_sees_every_option():
    state = Person().make_room("Ann", "polydi", target="40", no_wipes="on", level="3", clock="30")
    assert state["rules"] == {"target": 40, "safe_symbol": False, "no_wipes": True, "level": 3}
    assert (state["phase"], state["players"], state["you"]) == ("waiting", ["Ann"], 0)
    assert (state["turn"], state["scores"], state["winners"]) == (None, [], [])
    assert (state["game_id"], state["commitment"], state["last"]) == (None, None, None)
    assert state["clock"] == 30
    assert len(state["code"]) == 6
    assert not set(state["code"]) & set("0O1IL2Z5S8B")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "Type a name"),
        ({"game": "chess"}, "Pick a game"),
        ({"target": "19"}, "20 to 100"),
        ({"target": "lots"}, "whole number"),
        ({"target": "9" * 5000}, "whole number"),
        ({"level": "6"}, "one of 1, 2, 3, 4, 5"),
        ({"no_wipes": "maybe"}, "on or off"),
        ({"clock": "9"}, "10 to 300"),
        ({"clock": "301"}, "10 to 300"),
        ({"preset": "slow"}, "no such preset"),
        ({"mode": "x"}, "mode"),
    ],
)
def test_a_bad_form_names_the_cause_and_makes_no_room(fields, cause):
    ann = Person()
    answer = ann.make_room(**fields)
    assert (ann.status, answer["error"]) == (400, "invalid")
    assert cause in answer["message"]
    assert not Room.objects.exists()


def test_a_refused_browser_gets_its_form_back_as_it_was_typed():
    response = Client().post("/rooms/", {"name": "<" * 30, "game": "yardkle"})
    assert response.status_code == 400
    assert "too long" in response.text
    assert f'value="{"&lt;" * 30}"' in response.text
    assert 'value="yardkle" form="start" checked' in " ".join(response.text.split())


def test_a_form_without_its_csrf_token_is_refused():
    client = Client(enforce_csrf_checks=True, headers={"Accept": "application/json"})
    response = client.post("/rooms/", {"name": "Ann", "game": "polydi"})
    assert (response.status_code, response.json()["error"]) == (403, "forbidden")


def test_sharing_a_device_takes_one_tap():
    state = Person().make_room("", mode="here")
    assert (state["players"], state["yours"]) == (["Player 1", "Player 2"], [0, 1])


def test_playing_the_computer_takes_one_tap_and_no_name():
    ann = Person()
    state = ann.make_room("", mode="computer")
    assert ann.client.get("/").context["name"] == ""
    assert (state["phase"], state["players"]) == ("playing", ["Player 1", "Medium Bot"])


def test_the_code_box_takes_any_case_and_spacing():
    code = gathered()[0].code
    response = Client().get("/join/", {"code": f" {code[:3].lower()} {code[3:]}"})
    assert response.url == f"/r/{code}/"


@pytest.mark.parametrize(
    ("typed", "cause"), [("AAAAAA", "has the code AAAAAA"), ("AB", "six"), ("AAAAA\x00", "six")]
)
def test_an_unknown_code_says_so(typed, cause):
    response = Client().get("/join/", {"code": typed})
    assert response.status_code == 404
    assert cause in response.text


def test_guessing_codes_is_limited_but_a_player_keeps_their_own_room(settings):
    settings.RATE_LIMITS = True
    ann, _ = gathered()
    other = gathered()[0].code
    for _ in range(limits.WRONG_CODES.per_browser):
        assert ann.client.get("/r/AAAAAA/state.json").status_code == 404
    assert ann.client.get(f"/r/{other}/state.json").status_code == 429
    assert ann.state()["you"] == 0


def test_the_home_page_lists_only_this_browsers_rooms_and_games():
    ann, bo = started()
    game_id = bo.move("leave")["game_id"]
    page = ann.client.get("/").text
    assert f"/r/{ann.code}/" in page
    assert f"/g/{game_id}/" in page
    assert f"/r/{ann.code}/" not in bo.client.get("/").text
    assert game_id not in Client().get("/").text
