import re

import pytest

from lobby.models import Classroom
from tests.support.lessons import Member, hosted, playing, seating
from tests.support.playing import rolls
from tests.support.rooms import script

pytestmark = pytest.mark.django_db


def test_a_new_class_is_open_and_its_maker_is_the_teacher():
    teacher = hosted()
    state = teacher.class_state()
    assert (state["phase"], state["paused"], state["joining"]) == ("waiting", False, True)
    assert (state["pupils"], state["roster"], state["tables"]) == ([], [], [])
    assert "Class 4B" in teacher.client.get("/").text
    assert "Class 4B" not in Member().client.get("/classes/").text.replace('"Class 4B"', "")


def test_the_choices_reach_the_tables_and_reactions_start_off():
    teacher, _ = playing(target=30, no_wipes="on", clock=20, maths="on")
    room = teacher.classroom.last_round().tables.get()
    assert (room.rules["target"], room.rules["no_wipes"]) == (30, True)
    assert (room.clock, room.maths, room.hints, room.reactions) == (20, True, False, False)
    assert room.host is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"table_size": 1}, "from 2 to 8"),
        ({"table_size": 9}, "from 2 to 8"),
        ({"table_size": "four"}, "whole number"),
        ({"game": "chess"}, "Pick a game"),
        ({"target": 5}, "target"),
        ({"polydi-target": "x"}, "target"),
        ({"clock": 3}, "clock"),
        ({"title": "x" * 61}, "too long"),
        ({"naming": "any"}, "typed, generated, listed"),
        ({"language": "klingon"}, "must be one of: en"),
        ({"minutes": 999}, "0 to 120"),
    ],
)
def test_a_bad_choice_is_named_and_makes_no_class(fields, cause):
    answer = Member().post("/classes/", **{"game": "polydi", **fields})
    assert answer["error"] == "invalid"
    assert cause in answer["message"]
    assert not Classroom.objects.exists()


def test_a_refused_form_comes_back_as_it_was_typed():
    form = {"title": "<b>4B", "game": "polydi", "polydi-target": 5, "polydi-no_wipes": "on"}
    response = Member().client.post("/classes/", form)
    assert response.status_code == 400
    assert 'value="&lt;b&gt;4B"' in response.text
    assert re.search(r'name="polydi-no_wipes"\s+checked', response.text)


def test_a_passphrase_is_needed_when_the_site_has_one(settings):
    settings.CLASS_PASSPHRASE = "staff room"
    assert Member().post("/classes/", passphrase="staffroom")["error"] == "forbidden"
    assert hosted(passphrase="staff room").class_code


def test_one_browser_cannot_make_endless_classes():
    teacher = Member()
    errors = [teacher.post("/classes/").get("error") for _ in range(31)]
    assert errors == [None] * 30 + ["rate_limited"]


def test_maths_and_hints_change_at_once_and_the_game_with_the_next_round():
    teacher, _ = playing()
    teacher.tell("settings", game="yardkle", maths="on", hints="on")
    room = teacher.classroom.last_round().tables.get()
    assert (room.maths, room.hints, room.game_name) == (True, True, "polydi")
    teacher.code = teacher.tell("start")["tables"][0]
    assert teacher.state()["game"] == "yardkle"


def test_each_game_keeps_its_own_rules():
    teacher, _ = playing(no_wipes="on", **{"yardkle-target": 2000})
    teacher.code = teacher.tell("start", game="yardkle")["tables"][0]
    assert teacher.state()["rules"]["target"] == 2000
    teacher.code = teacher.tell("start", game="polydi")["tables"][0]
    assert teacher.state()["rules"]["no_wipes"] is True


def test_a_bad_rule_of_another_game_blocks_nothing_and_the_teacher_is_told():
    teacher = hosted(**{"polydi-target": 50})
    form = {"title": "5C", "game": "yardkle", "polydi-target": "5", "polydi-no_wipes": "on"}
    page = teacher.client.post(f"/c/{teacher.class_code}/settings/", form, follow=True)
    classroom = teacher.classroom
    assert (classroom.title, classroom.game_name) == ("5C", "yardkle")
    assert (classroom.rules["polydi"]["target"], classroom.rules["polydi"]["no_wipes"]) == (
        50,
        True,
    )
    assert "except for a rule of Polydi" in page.text


@pytest.mark.slow
def test_the_projector_s_start_deals_as_the_lesson_page_chose():
    teacher, pupils = playing(8, table_size=2, target=20)
    for pupil in pupils[::2]:
        script(pupil.code, rolls(9, 8, 7))
    winners = {pupil.class_state()["name"] for pupil in pupils[::2]}
    teacher.tell("end-round")
    teacher.tell("next-round", order="standing", table_size=5)
    teacher.tell("next-round", bots="true")
    teacher.tell("start", round=2, **{"from": "projector"})
    assert seating(teacher)[0] == winners | {"Easy Bot"}
    teacher.tell("start")
    assert [len(table) for table in seating(teacher)] == [4, 4]


def test_a_class_has_a_language_until_a_form_empties_it(settings):
    settings.LANGUAGE_CODES = ["en", "uk"]
    teacher = hosted(language="uk")
    code, path = teacher.classroom.code, teacher.classroom.get_absolute_url()

    def pupils_language():
        page = Member().client.get(path, headers={"Accept-Language": "en"}).text
        return re.search(r'<html lang="(\w+)"', page)[1]

    assert pupils_language() == "uk"
    for form in (f"{path}settings/", f"/classes/?like={code}"):
        assert re.search(r'value="uk" lang="uk"\s+selected', teacher.client.get(form).text)
    assert teacher.post("/classes/", like=code)["code"] != code
    assert Classroom.objects.filter(language="uk").count() == 2
    teacher.post(f"{path}settings/", title="Class 5")
    assert pupils_language() == "uk"
    teacher.post(f"{path}settings/", language="")
    assert pupils_language() == "en"


def test_a_form_that_is_sent_twice_makes_one_class_and_a_fresh_form_another(client):
    def form(**fields):
        drawn = re.search(r'name="drawn" value="(.+?)"', client.get("/classes/").text)[1]
        return {"title": "Class 4B", "game": "polydi", "drawn": drawn, **fields}

    first = form()
    made = client.post("/classes/", first).url
    assert client.post("/classes/", first).url == made
    assert client.post("/classes/", {**first, "game": "yardkle"}).url != made
    assert client.post("/classes/", form()).url != made
    assert Member().client.post("/classes/", first).url != made
    assert Classroom.objects.count() == 4


@pytest.mark.parametrize("chosen", [{}, {"hints": "on"}, {"clock": 20}, {"language": "en"}])
def test_the_form_folds_its_extras_away_unless_one_is_in_use(chosen):
    teacher = hosted(**chosen)
    page = teacher.client.get("/classes/", {"like": teacher.class_code}).text
    assert bool(re.search(r'class-more" open', page)) == bool(chosen)
