from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.state import MAX_PLAYERS
from lobby.classroom.background import end_forgotten_lessons, end_rounds_on_time
from lobby.models import Classroom, Game, Player, Room, Round
from tests.support.lessons import assembled, hosted, joined, playing, seating
from tests.support.playing import BANK, roll, rolls
from tests.support.rooms import script

pytestmark = pytest.mark.django_db

WIN = rolls(9, 8, 7)


def minutes_pass(minutes):
    span = timedelta(minutes=minutes)
    Round.objects.update(ends_at=F("ends_at") - span)
    Classroom.objects.update(paused_at=F("paused_at") - span)
    end_rounds_on_time()


@pytest.mark.slow
def test_start_deals_even_tables_and_sends_each_pupil_to_theirs():
    teacher, pupils = playing(10)
    assert [len(table) for table in seating(teacher)] == [4, 3, 3]
    for pupil in pupils:
        state = pupil.state()
        assert state["phase"] == "playing"
        assert state["players"][state["you"]] == pupil.class_state()["name"]
        assert pupil.get().url == f"/r/{pupil.code}/"


def test_a_round_needs_two_pupils():
    teacher, _ = assembled(1)
    assert teacher.tell("start")["error"] == "illegal"


def test_a_double_click_starts_one_round():
    teacher, _ = assembled()
    teacher.tell("start", round=1)
    assert teacher.tell("start", round=1)["error"] == "stale"
    assert Round.objects.count() == 1


def test_a_finished_table_plays_again_by_itself_until_the_round_ends():
    teacher, (first, _, elsewhere, _) = playing(4, table_size=2, target=20)
    script(first.code, WIN)
    elsewhere.code = first.code
    assert elsewhere.do("start")["error"] == "forbidden"
    assert first.do("start")["phase"] == "playing"
    assert teacher.tell("end-round")["phase"] == "waiting"
    assert first.do("start")["error"] == "forbidden"
    assert first.class_state()["table"] is None
    assert sorted(Game.objects.values_list("outcome", flat=True)) == ["finished", *["stopped"] * 2]


def test_pause_stops_moves_and_clocks_and_every_screen_says_so():
    teacher, (first, _) = playing(clock=10)
    late = joined(teacher, "Wren")
    assert teacher.tell("pause")["paused"] is True
    assert first.move("roll")["error"] == "paused"
    assert Room.objects.get().deadline is None
    screens = first.page(), late.get().text, teacher.get().text, teacher.get("projector/").text
    assert all("Paused" in screen for screen in screens)
    teacher.tell("seat-latecomers")
    assert teacher.tell("resume")["paused"] is False
    assert Room.objects.get().deadline > timezone.now()
    assert first.move("roll")["seq"] == 1


def test_the_timer_ends_the_round_and_a_pause_holds_it():
    teacher, _ = playing(minutes=5)
    minutes_pass(4)
    teacher.tell("pause")
    minutes_pass(30)
    teacher.tell("resume")
    minutes_pass(0.5)
    assert teacher.class_state()["phase"] == "playing"
    minutes_pass(0.6)
    assert teacher.class_state()["phase"] == "waiting"
    assert teacher.state()["phase"] == "over"


def test_a_timer_can_be_set_and_taken_off_in_mid_round():
    teacher, _ = playing()
    teacher.tell("timer", minutes=1)
    teacher.tell("timer", minutes=0)
    minutes_pass(2)
    assert teacher.tell("timer", minutes=1)["phase"] == "playing"
    minutes_pass(2)
    assert teacher.class_state()["phase"] == "waiting"


def test_by_standing_the_winners_meet():
    teacher, pupils = playing(4, table_size=2, target=20)
    script(pupils[0].code, WIN)
    script(pupils[2].code, rolls(3), BANK, WIN)
    teacher.tell("start", order="standing")
    assert seating(teacher)[0] == {pupils[n].class_state()["name"] for n in (0, 3)}


def test_the_teacher_moves_pupils_before_a_round():
    teacher, pupils = assembled(5)
    teacher.tell("plan")
    for pupil, table in zip(pupils, (1, 1, 1, 2, 3), strict=True):
        assert "error" not in teacher.tell("move", pupil=pupil.pupil, table=table)
    assert teacher.tell("move", pupil=pupils[0].pupil, table=5)["error"] == "invalid"
    joined(teacher, "Wren")
    assert "Tables for round 1" in teacher.get().text
    teacher.tell("start")
    assert seating(teacher) == [{"Maya", "Leo", "Ida"}, {"Omar", "Wren"}, {"Zoe", "Easy Bot"}]


def test_no_plan_puts_nine_at_a_table():
    teacher, pupils = assembled(9)
    errors = [teacher.tell("move", pupil=pupil.pupil, table=1).get("error") for pupil in pupils]
    assert errors == [None] * 8 + ["full"]


def test_bots_fill_short_tables_if_asked():
    teacher, _ = assembled(2)
    teacher.tell("start", bots="on")
    assert seating(teacher) == [{"Maya", "Leo", "Easy Bot", "Easy Bot 2"}]


def test_one_latecomer_joins_a_finished_table_and_two_get_their_own():
    teacher, pupils = playing(4, table_size=2, target=20)
    script(pupils[2].code, WIN)
    wren = joined(teacher, "Wren")
    assert wren.class_state()["table"] is None
    teacher.tell("seat-latecomers")
    assert wren.sit().code == pupils[2].code
    assert "Wren" in wren.do("start")["players"]
    joined(teacher, "Theo"), joined(teacher, "Luca")
    teacher.tell("seat-latecomers")
    assert seating(teacher)[2] == {"Theo", "Luca"}


def test_a_pupil_called_like_a_bot_still_gets_a_seat():
    teacher, _ = assembled(2, table_size=3)
    teacher.tell("start", bots="on")
    joined(teacher, "Easy Bot")
    teacher.tell("seat-latecomers")
    assert len(seating(teacher)[0]) == 4


def test_an_ended_lesson_takes_only_open():
    teacher, _ = playing()
    teacher.tell("pause")
    state = teacher.tell("end")
    assert (state["phase"], state["paused"]) == ("ended", False)
    assert [teacher.tell(action)["error"] for action in ("start", "pause")] == ["illegal"] * 2
    state = teacher.tell("open")
    assert (state["phase"], state["tables"], teacher.classroom.lesson) == ("waiting", [], 2)


def test_a_table_that_was_closed_breaks_no_page():
    teacher, (first, _) = playing()
    Room.objects.update(closed=True)
    assert first.get().status_code == 200
    for page in ("", "projector/", "report/", f"pupils/{first.pupil}/"):
        assert teacher.get(page).status_code == 200
    assert teacher.tell("end")["phase"] == "ended"


def test_a_forgotten_lesson_ends_but_not_a_busy_one_or_one_made_ready_in_advance():
    forgotten, busy, ready = playing()[0], playing()[0], hosted()
    yesterday = timezone.now() - timedelta(hours=7)
    Classroom.objects.update(used_at=yesterday)
    Room.objects.filter(code=forgotten.code).update(used_at=yesterday)
    end_forgotten_lessons()
    phases = [teacher.class_state()["phase"] for teacher in (forgotten, busy, ready)]
    assert phases == ["ended", "playing", "waiting"]


def test_a_lesson_ends_even_if_one_table_cannot_be_read():
    teacher, pupils = playing(4, table_size=2)
    Game.objects.filter(room__code=pupils[0].code).update(name="no such game")
    assert teacher.tell("end")["phase"] == "ended"
    assert not Player.objects.exclude(owner="").exists()


@pytest.mark.parametrize("sum_open", [False, True])
def test_a_clock_added_in_a_pause_starts_unless_a_sum_is_open(sum_open):
    teacher, (first, _) = playing(maths="on")
    script(first.code, roll(7))
    if sum_open:
        assert first.move("bank")["error"] == "wrong_answer"
    teacher.tell("pause")
    teacher.tell("settings", maths="on", clock=30)
    teacher.tell("resume")
    assert (first.state()["deadline"] is None) == sum_open


def test_a_plan_with_too_many_at_one_table_starts_nothing():
    teacher, _ = assembled(MAX_PLAYERS + 1)
    teacher.tell("plan")
    teacher.classroom.pupils.update(planned_table=1)
    assert teacher.tell("start")["error"] == "full"
    assert teacher.classroom.last_round() is None
