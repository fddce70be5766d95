"""Several pupils on one device."""

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lobby.classroom.state import Snapshot
from lobby.models import Attempt, Player, Pupil
from tests.support.lessons import Member, assembled, hosted, joined, playing, rows, seating
from tests.support.playing import BANK, rolls
from tests.support.rooms import script

pytestmark = pytest.mark.django_db


def add(device, name="", **fields):
    return device.tell("join", name=name, another="on", **fields)


def shared(teacher, first, *partners):
    device = joined(teacher, first)
    for name in partners:
        assert "error" not in (state := add(device, name)), state
    return device


def id_of(name):
    return Pupil.objects.get(name=name).pk


def table_of(teacher, name):
    return next(names for names in seating(teacher) if name in names)


@pytest.mark.parametrize("naming", ["typed", "listed", "generated"])
@pytest.mark.slow
def test_four_can_share_a_device_and_the_first_gives_it_its_name(naming):
    teacher, names = hosted(naming=naming), ["Zoe", "Ana", "Mei", "Ben", "Ida"]
    if naming == "listed":
        teacher.tell("roster", names="\n".join(sorted(names)), pick="on")
    device = shared(teacher, *names[:4])
    state = device.class_state()
    assert state["names"] == teacher.class_state()["pupils"]
    assert (len(state["names"]), state["name"]) == (4, state["names"][0])
    assert naming == "generated" or state["names"] == names[:4]
    assert add(device, "Ida")["error"] == "full"
    assert device.tell("join", name="Ida") == state
    assert Snapshot.load(teacher.classroom).message_for(device.visitor)["state"] == state


def test_a_double_tap_adds_one_partner_but_a_second_name_is_not_dropped():
    device = joined(hosted(naming="generated"), "")
    assert [len(add(device, had=1)["names"]) for _ in range(2)] == [2, 2]
    device = joined(hosted(), "Maya")
    assert [add(device, "Leo", had=1)["names"] for _ in range(2)] == [["Maya", "Leo"]] * 2
    assert add(device, "Ida", had=1)["names"] == ["Maya", "Leo", "Ida"]
    assert add(device, "Leo", had=3)["error"] == "name_taken"


def test_a_partner_obeys_the_rules_of_joining():
    teacher, (maya, _) = assembled()
    assert add(maya, "Leo")["error"] == "name_taken"
    assert add(maya, "Sh1thead")["error"] == "invalid"
    assert add(teacher, "Ida")["error"] == "forbidden"
    assert add(Member(teacher.class_code), "Ida")["names"] == ["Ida"]
    teacher.tell("joining", open="off")
    assert add(maya, "Zoe")["error"] == "forbidden"
    teacher.tell("release", pupil=id_of("Maya"))
    assert add(Member(teacher.class_code), "Maya")["names"] == ["Maya"]


@pytest.mark.parametrize("order", ["planned", "shuffled", "standing"])
@pytest.mark.slow
def test_a_device_is_dealt_to_one_table_even_a_small_one(order):
    teacher, _ = assembled(3, table_size=2)
    shared(teacher, "Ana", "Ben", "Mei")
    shared(teacher, "Sam", "Tess")
    for _ in range(2):
        teacher.tell("start", order=order)
        assert table_of(teacher, "Ana") == {"Ana", "Ben", "Mei"}
        assert table_of(teacher, "Sam") >= {"Sam", "Tess"}
        assert sum(map(len, seating(teacher))) == 8


def test_a_plan_takes_in_a_new_partner_and_moves_a_device_whole():
    teacher, pupils = assembled(4, table_size=2)
    teacher.tell("plan")
    add(pupils[0], "Ana")
    assert (
        Pupil.objects.get(name="Ana").planned_table == Pupil.objects.get(name="Maya").planned_table
    )
    teacher.tell("move", pupil=id_of("Ana"), table=3)
    assert "share a device, and move together" in teacher.get().text
    teacher.tell("start")
    assert seating(teacher)[2] == {"Maya", "Ana"}


def test_in_mid_round_a_partner_joins_the_next_game_and_moves_with_the_device():
    teacher, (device, *_) = playing(4, table_size=2)
    first = device.class_state()["name"]
    assert add(device, "Ana")["table"] == device.code
    assert "plays next game" in device.get("?partner").text
    assert {first, "Ana"} < seating(teacher)[0]
    teacher.tell("move", pupil=id_of("Ana"), table=2)
    assert {first, "Ana"} < seating(teacher)[1]
    teacher.tell("move", pupil=id_of(first), table=3)
    assert seating(teacher)[2] == {first, "Ana"}
    assert device.sit().state()["yours"] == [0, 1]


def test_latecomers_who_share_are_seated_together():
    teacher, _ = playing(table_size=2)
    shared(teacher, "Ana", "Ben", "Mei")
    teacher.tell("seat-latecomers")
    assert seating(teacher)[1] == {"Ana", "Ben", "Mei"}


def test_a_partner_who_finds_the_table_full_waits_and_is_never_seated_apart():
    teacher, (device, other, *_) = playing(8, table_size=8)
    assert add(device, "Ravi")["table"] == device.code
    assert "plays next round" in device.get("?partner").text
    assert teacher.tell("seat-latecomers")["error"] == "full"
    assert teacher.tell("move", pupil=id_of("Ravi"), table=1)["error"] == "full"
    teacher.tell("remove", pupil=other.pupil)
    teacher.tell("seat-latecomers")
    assert ["Ravi" in names for names in seating(teacher)] == [True]


def test_a_pupil_whose_device_failed_comes_to_a_friends_table():
    teacher, (stranded, *_, friend) = playing(4, table_size=2)
    names = [friend.class_state()["name"], stranded.class_state()["name"]]
    teacher.tell("release", pupil=stranded.pupil)
    assert add(friend, names[1])["names"] == names
    assert [names[1] in table for table in seating(teacher)] == [False, True]


def test_each_childs_sums_and_results_are_their_own():
    teacher = hosted(maths="on")
    device = shared(teacher, "Maya", "Leo", "Ida")
    teacher.tell("start")
    typing, eased, excused = device.sit().state()["players"]
    teacher.tell("sums", pupil=id_of(eased), sums="chosen")
    teacher.tell("sums", pupil=id_of(excused), sums="off")
    assert device.class_state()["sums_of"] == {typing: "typed", eased: "chosen", excused: "off"}
    for name, choices in ((typing, 0), (eased, 3)):
        script(device.code, rolls(8, 5))
        assert device.get("board.json").status_code != 200
        assert len(device.move("roll", answer=12)["choices"] or ()) == choices
        assert Attempt.objects.latest("pk").pupil.name == name
        script(device.code, BANK)
    script(device.code, rolls(9, 5))
    assert "14" in device.get("board.json").json()["html"]
    assert "error" not in device.move("bank")
    teacher.tell("end-round")
    report = rows(teacher)
    assert [report[name]["Sums"] for name in (typing, eased, excused)] == ["1", "1", "0"]
    shown = {pupil.name: each.games[0].score for pupil, each in device.get().context["everyone"]}
    assert shown == {typing: 13, eased: 13, excused: 14}


@pytest.mark.slow
def test_the_teacher_sees_who_shares_and_parts_them_without_ending_their_game():
    teacher = hosted()
    device = shared(teacher, "Maya", "Leo")
    assert "Sharing" in teacher.get().text
    assert "Part from this device" in teacher.get(f"pupils/{id_of('Maya')}/").text
    teacher.tell("start")
    teacher.tell("joining", open="off")
    teacher.tell("release", pupil=id_of("Maya"))
    maya = joined(teacher, "Maya")
    assert device.class_state()["names"] == ["Leo"]
    assert sorted(maya.sit().state()["yours"] + device.sit().state()["yours"]) == [0, 1]
    assert maya.state()["phase"] == "playing"
    assert "Sharing" not in teacher.get().text


def test_removing_one_leaves_the_others_playing_and_gives_no_way_back_in():
    teacher, _ = assembled(1)
    device = shared(teacher, "Ana", "Ben")
    teacher.tell("start")
    teacher.tell("remove", pupil=id_of("Ana"))
    state = device.class_state()
    assert (state["names"], state["removed"]) == (["Ben"], False)
    assert device.get().url == f"/r/{state['table']}/"
    assert add(device, "Anna")["error"] == "forbidden"
    teacher.tell("readmit", pupil=id_of("Ana"))
    assert table_of(teacher, "Ben") == {"Maya", "Ana", "Ben"}
    teacher.tell("remove", pupil=id_of("Ana"))
    teacher.tell("release", pupil=id_of("Ana"))
    assert add(device, "Ana")["error"] == "name_taken"
    assert add(device, "Mei")["names"] == ["Ben", "Mei"]


def test_one_name_steps_back_however_often_it_is_tapped():
    teacher, _ = assembled(1)
    device = shared(teacher, "Ana", "Ben", "Mei")
    assert [device.tell("step-back", name="Ana")["names"] for _ in range(2)] == [["Ben", "Mei"]] * 2
    assert device.tell("step-back")["names"] == ["Ben"]
    teacher.tell("start")
    add(device, "Oops")
    assert device.tell("step-back", name="Ben")["error"] == "started"
    assert device.tell("step-back", name="Oops")["names"] == ["Ben"]
    assert seating(teacher) == [{"Maya", "Ben"}]
    assert not Player.objects.filter(name="Oops").exists()


def test_a_partners_nickname_can_be_given_back_but_not_the_first():
    device = shared(hosted(naming="generated"), "", "")
    first = device.class_state()["name"]
    assert device.tell("step-back", name=first)["error"] == "started"
    assert device.tell("step-back")["names"] == [first]


@pytest.mark.slow
def test_erasing_or_merging_one_leaves_the_device_at_one_table():
    teacher, (twice, *_, device) = playing(4, table_size=2)
    first, name = device.class_state()["name"], twice.class_state()["name"]
    add(device, "Again")
    teacher.tell("release", pupil=twice.pupil)
    teacher.tell("merge", pupil=id_of("Again"), into=id_of(name))
    assert device.class_state()["names"] == [first, name]
    assert [name in table for table in seating(teacher)] == [False, True]
    teacher.tell("erase", pupil=id_of(first))
    state = device.class_state()
    assert (state["names"], state["table"]) == ([name], device.code)


def test_where_the_class_plays_at_one_table_a_partner_stands_at_once():
    teacher, (maya, _) = assembled(game="together")
    teacher.tell("start")
    add(maya, "Ana")
    state = maya.sit().state()
    assert [state["players"][seat] for seat in state["yours"]] == ["Maya", "Ana"]
    assert teacher.tell("move", pupil=id_of("Ana"), table=2)["error"] == "illegal"
    assert "error" not in teacher.tell("merge", pupil=id_of("Ana"), into=id_of("Maya"))
    assert maya.class_state()["names"] == ["Maya"]
    assert maya.state()["standing"] == [0, 1]


def test_not_you_and_the_lessons_end_free_every_name():
    teacher = hosted()
    device = shared(teacher, "Maya", "Leo")
    teacher.tell("start")
    device.client.post("/not-you/")
    assert "names" not in device.class_state()
    device = shared(teacher, "Leo", "Maya")
    assert device.class_state()["names"] == ["Leo", "Maya"]
    assert device.sit().state()["yours"] == [0, 1]
    teacher.tell("end")
    teacher.tell("open")
    assert device.tell("join", name="Maya")["names"] == ["Maya"]


def test_everyone_at_a_device_is_here_when_it_is():
    teacher = hosted()
    device = shared(teacher, "Maya", "Leo")
    Pupil.objects.update(used_at=timezone.now().replace(year=2020))
    assert len(teacher.get().context["away"]) == 2
    device.get()
    assert teacher.get().context["away"] == set()


def test_without_a_script_a_refused_partner_keeps_the_page_and_the_typing():
    teacher, (maya, _) = playing()
    form = {"another": "on", "had": "1", "name": "Sh1thead"}
    page = maya.client.post(f"/c/{teacher.class_code}/join/", form).text
    assert 'value="Sh1thead"' in page
    assert "cannot be used here" in page
    assert "http-equiv" not in page


@pytest.mark.parametrize("naming", ["typed", "listed", "generated"])
@pytest.mark.slow
def test_joining_costs_no_more_queries_or_rows_in_a_large_class(naming):
    def cost(count):
        teacher, loaded = hosted(naming=naming), []
        classroom, here = teacher.classroom, {"joined_at": timezone.now()}
        Pupil.objects.bulk_create(
            Pupil(classroom=classroom, name=f"P{n}", name_key=f"p{n}", owner=n, list_line=n, **here)
            for n in range(count)
        )
        if naming == "listed":
            classroom.pupils.create(name="Maya", name_key="maya", list_line=count)
        pupil = Member(teacher.class_code)

        def note(instance, **signal):
            loaded.append(instance)

        post_init.connect(note, Pupil)
        with CaptureQueriesContext(connection) as queries:
            pupil.get()
            assert "name" in pupil.tell("join", name="Maya")
            assert "You’re in" in pupil.get().text
        post_init.disconnect(note, Pupil)
        return len(queries), len(loaded)

    assert cost(2) == cost(150)
