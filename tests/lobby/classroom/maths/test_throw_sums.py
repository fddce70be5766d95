"""The sums that follow a throw of Polydi Together."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.models import Attempt, Pupil, Room
from lobby.play.maths import consumers, throw_sums
from lobby.rooms.changes import read_table
from tests.support.lessons import assembled, joined, playing, rows
from tests.support.stage import thrown

pytestmark = pytest.mark.django_db


def adding(count=3, **fields):
    """The hand is 9 + 20 + 20 and then 8, and seat 0 has just added 49 to its 7."""
    teacher, pupils = playing(count, game="together", maths="on", **fields)
    thrown(teacher.code, 7)
    thrown(teacher.code, 10, locked=[0])
    thrown(teacher.code, 9, 12, 12)
    thrown(teacher.code, 8, locked=[0])
    return teacher, pupils


def answer(pupil, value, name="hand", **fields):
    return pupil.do("sums", **{"throw": 6, "sum": name, "answer": value, **fields})


def open_sums(reply):
    return [(each["sum"], each["terms"]) for each in reply["sums"] if each["open"]]


def test_everyone_adds_the_hand_and_those_who_locked_in_their_score():
    _, (sitting, standing, _) = adding()
    assert open_sums(standing.do("sums")) == [("hand", [49, 8])]
    assert open_sums(sitting.do("sums")) == [("score", [7, 49]), ("hand", [49, 8])]
    assert open_sums(answer(sitting, 56, "score")) == [("hand", [49, 8])]
    done = answer(sitting, 57)
    assert done["correct"] is True
    assert "7 + 49 = 56" in done["html"]
    assert "49 + 8 = 57" in done["html"]


def test_nothing_shows_a_total_before_it_is_answered():
    teacher, (sitting, *_) = adding()
    messages = sitting.client.get(f"/r/{sitting.code}/poll.json").json()["messages"]
    drawn = [each.get(key, "") for each in messages for key in ("html", "said")]
    pages = [sitting.page(), teacher.get("projector/").text, answer(sitting, 3, "score")["html"]]
    words = re.sub(r"<[^>]*>", " ", " ".join([*drawn, *pages]))
    assert "49 + 8" in words
    assert not re.search(r"\b5[67]\b", words)
    assert not re.search(r"[ \[]57[,\]}]", json.dumps([each.get("state") for each in messages]))


def test_misses_bring_help_and_only_the_first_try_counts_in_the_report():
    teacher, (_, wrong, right) = adding()
    assert "Hop along the line" in answer(wrong, 56)["html"]
    assert "49 + 8 makes 57" in answer(wrong, 58)["html"]
    assert answer(wrong, 57)["correct"] is True
    assert [answer(right, 57)["correct"] for _ in "12"] == [True, None]
    assert "2 have added it up" in teacher.get("projector/").text
    tries = list(Attempt.objects.order_by("pk").values_list("number", "right"))
    assert tries == [(1, False), (2, False), (3, True), (1, True)]
    report = rows(teacher)
    counts = [report[pupil.class_state()["name"]] for pupil in (wrong, right)]
    assert [(row["Sums"], row["Right at first try"]) for row in counts] == [("1", "0"), ("1", "1")]


def test_a_sum_changes_no_room_and_an_unanswered_one_costs_nothing():
    teacher, (_, pupil, _) = adding(clock=30)
    before = Room.objects.values("version", "deadline").get()
    answer(pupil, 1)
    assert Room.objects.values("version", "deadline").get() == before
    assert "error" not in pupil.move("bank")
    teacher.tell("throw", seq=6)
    assert teacher.state()["scores"] == [56, 57, 57]
    assert Attempt.objects.count() == 1


def test_a_sum_outlasts_an_arrival_but_not_the_next_throw():
    teacher, (_, pupil, slow) = adding()
    joined(teacher, "Wren")
    assert answer(pupil, 57)["correct"] is True
    thrown(teacher.code, 1)
    late = answer(slow, 57)
    assert (late["correct"], open_sums(late)) == (None, [("hand", [57, 1])])
    assert Attempt.objects.count() == 1


def test_eased_pupils_pick_from_three_and_those_with_no_sums_see_the_totals():
    teacher, (_, eased, excused) = adding()
    teacher.tell("sums", pupil=eased.pupil, sums="chosen")
    teacher.tell("sums", pupil=excused.pupil, sums="off")
    choices = eased.do("sums")["sums"][0]["choices"]
    assert len(choices) == 3
    assert 57 in choices
    assert "49 + 8 = 57" in excused.do("sums")["html"]
    assert answer(excused, 57)["correct"] is None


def test_on_a_shared_device_each_child_answers_before_any_total_shows():
    teacher, (device, _) = assembled(2, game="together", maths="on")
    device.tell("join", name="Wren", another="on")
    teacher.tell("start")
    thrown(device.sit().code, 9, 8)
    first, second = device.state()["yours"]
    assert answer(device, 17, throw=2)["error"] == "invalid"
    assert "17" not in answer(device, 17, throw=2, seat=second)["html"]
    assert "9 + 8 = 17" in answer(device, 17, throw=2, seat=first)["html"]
    assert {each.pupil.name for each in Attempt.objects.all()} == {"Maya", "Wren"}


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"seat": 2}, "forbidden"),
        ({"answer": ""}, "invalid"),
        ({"answer": "lots"}, "invalid"),
        ({"answer": 2**40}, "invalid"),
        ({"throw": ""}, "invalid"),
        ({"sum": "nothing"}, "invalid"),
    ],
)
@pytest.mark.slow
def test_a_bad_answer_is_refused_and_not_stored(fields, error):
    _, (_, pupil, _) = adding()
    assert answer(pupil, 57, **fields)["error"] == error
    assert not Attempt.objects.exists()


def test_a_pause_stops_the_sums_too():
    teacher, (_, pupil, _) = adding()
    teacher.tell("pause")
    assert answer(pupil, 57)["error"] == "paused"


def test_without_javascript_the_sum_has_a_page():
    _, (_, pupil, _) = adding()
    path = f"/r/{pupil.code}/sums/"
    assert f'href="{path}"' in pupil.page()
    form = dict(
        re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', pupil.client.get(path).text)
    )
    assert "49 + 8 = 57" in pupil.client.post(path, {**form, "answer": 57}).text


@pytest.mark.slow
def test_a_crowds_answers_take_as_few_queries_as_one():
    teacher, _ = adding(12)
    table, fields = read_table(teacher.code), {"throw": 6, "sum": "hand", "answer": 57}
    crowd = [throw_sums.SumRequest(table, pupil.owner, fields) for pupil in Pupil.objects.all()]
    with CaptureQueriesContext(connection) as for_one:
        throw_sums.serve(crowd[:1])
    with CaptureQueriesContext(connection) as for_the_rest:
        throw_sums.serve(crowd[1:])
    assert len(for_the_rest) == len(for_one)
    assert Attempt.objects.filter(right=True, number=1).count() == 12


def test_a_crowds_answers_take_the_write_lock_a_few_at_a_time(monkeypatch):
    teacher, _ = adding(4)
    table, fields = read_table(teacher.code), {"throw": 6, "sum": "hand", "answer": 57}
    crowd = [throw_sums.SumRequest(table, pupil.owner, fields) for pupil in Pupil.objects.all()]
    monkeypatch.setattr(consumers, "_waiting", crowd)
    monkeypatch.setattr(consumers, "LARGEST_BATCH", 3)
    stored = []
    for request in crowd:
        consumers._serve(request)
        stored.append(Attempt.objects.count())
    assert stored == [3, 3, 3, 4]
    assert [request.reply["correct"] for request in crowd] == [True] * 4
