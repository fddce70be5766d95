"""A class that plays Polydi Together: its one table, the projector, and playing on paper."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lobby.classroom.changes import changing_class
from lobby.classroom.lessons import rounds
from lobby.history.verifying import verify
from lobby.models import Game, Pupil, Seat
from lobby.models.rooms import Ballot
from lobby.play.throws import throw_where_due
from tests.support.lessons import assembled, hosted, joined, playing
from tests.support.stage import thrown

pytestmark = pytest.mark.django_db


def together(count=3, **fields):
    return playing(count, game="together", **fields)


def wall(teacher, query=""):
    return teacher.get(f"projector/{query}").text


def names_under(page, shelf):
    found = re.search(rf'id="{shelf}">(.*?)</section>', page, re.DOTALL)
    return set(re.findall("<bdi>(.*?)</bdi>", found[1])) if found else set()


def name_of(pupil):
    return pupil.class_state()["name"]


def test_two_hundred_pupils_get_one_table_in_a_few_queries():
    teacher = hosted(game="together", table_size=4)
    Pupil.objects.bulk_create(
        Pupil(
            classroom=teacher.classroom,
            name=f"Pupil {n}",
            name_key=f"pupil {n}",
            owner=f"device {n}",
            joined_at=timezone.now(),
        )
        for n in range(200)
    )
    with CaptureQueriesContext(connection) as queries, changing_class(teacher.class_code) as locked:
        rounds.start_round(locked, {})
    assert len(queries) < 50
    (teacher.code,) = teacher.class_state()["tables"]
    assert len(teacher.state()["standing"]) == 200
    assert len(names_under(wall(teacher), "standing")) == 200


def test_a_latecomer_stands_at_once_even_in_a_pause():
    teacher, _ = together()
    thrown(teacher.code, 7)
    teacher.tell("pause")
    late = joined(teacher, "Wren").sit()
    assert late.code == teacher.code
    assert (late.state()["you"], late.state()["standing"]) == (3, [0, 1, 2, 3])
    assert teacher.tell("throw", seq=late.state()["seq"])["error"] == "paused"
    teacher.tell("resume")
    assert late.move("stay")["chosen"] == 1


def test_a_removed_pupil_leaves_the_wall_and_comes_back_with_a_new_seat():
    teacher, (gone, *_) = together()
    pupil, name = gone.pupil, name_of(gone)
    teacher.tell("remove", pupil=pupil)
    assert f"<bdi>{name}</bdi>" not in wall(teacher)
    teacher.tell("readmit", pupil=pupil)
    thrown(teacher.code, 7)
    assert "error" not in gone.move("stay")
    teacher.tell("rename", pupil=pupil, name="Wren")
    assert teacher.state()["standing"] == [1, 2, 3]
    assert teacher.state()["players"][3] == "Wren"
    assert wall(teacher).count("<bdi>Wren</bdi>") == 1


def test_a_choice_moves_with_its_pupil_to_a_new_device():
    teacher, (first, *_) = together()
    thrown(teacher.code, 7)
    first.move("stay")
    name = name_of(first)
    teacher.tell("release", pupil=first.pupil)
    assert joined(teacher, name).sit().state()["you"] == 0
    teacher.tell("throw", seq=1)
    assert teacher.state()["last"]["locked"] == [1, 2]


def test_a_child_who_joined_twice_keeps_the_seat_with_the_points():
    teacher, (first, *_) = together()
    thrown(teacher.code, 7)
    thrown(teacher.code, 2, locked=[0])
    again = joined(teacher, "Captain").sit()
    assert "error" not in teacher.tell("merge", pupil=again.pupil, into=first.pupil)
    state = again.state()
    assert (state["you"], state["scores"][0], state["standing"]) == (0, 7, [1, 2])


def test_the_teachers_screens_count_choices_and_are_the_same_whatever_was_chosen():
    teacher, (first, *_) = together()
    thrown(teacher.code, 7)
    stamp, seen = teacher.get("teacher/poll.json").text, []
    for action in ("stay", "bank"):
        first.move(action)
        pages = wall(teacher) + teacher.get().text
        seen.append(re.sub(r'csrfmiddlewaretoken" value="\w+|"stamp": "\w+', "", pages))
    assert seen[0] == seen[1]
    assert "<b>1</b> of 3 has chosen" in seen[0]
    assert teacher.get("teacher/poll.json").text != stamp


def test_the_wall_shows_who_sat_down_and_then_who_was_caught():
    teacher, pupils = together()
    first, *rest = map(name_of, pupils)
    thrown(teacher.code, 7)
    thrown(teacher.code, 5, locked=[0])
    page = wall(teacher)
    assert (names_under(page, "sitting"), names_under(page, "standing")) == ({first}, {*rest})
    assert "1 just locked in 7" in page
    thrown(teacher.code, 10)
    page = wall(teacher)
    assert "<b>2</b> caught" in page
    assert names_under(page, "standing") == {*rest}


def test_the_leaders_own_up_to_a_tie_and_never_include_the_last():
    teacher, _ = together(6)
    thrown(teacher.code, 7)
    assert "stage-leaders" not in wall(teacher)
    thrown(teacher.code, 5, locked=range(5))
    leaders = re.findall(r'<li value="(\d+)">', wall(teacher))
    assert leaders == ["1"] * 3
    assert "and 2 more with as many" in wall(teacher)


def test_an_equals_score_does_not_give_away_a_leaders_sum():
    teacher, _ = together(4, maths="on")
    thrown(teacher.code, 3)
    thrown(teacher.code, 4, locked=[0])
    thrown(teacher.code, 10, locked=[1])
    thrown(teacher.code, 4)
    thrown(teacher.code, 1, locked=[0])
    assert teacher.state()["scores"] == [7, 7, 0, 0]
    assert re.findall(r"</bdi><b>(.)</b>", wall(teacher)) == ["?", "?"]


def test_only_the_teacher_throws_and_a_double_press_throws_once():
    teacher, (pupil, *_) = together()
    assert pupil.tell("throw", seq=0)["error"] == "forbidden"
    assert "error" not in teacher.tell("throw", seq=0)
    assert teacher.tell("throw", seq=0)["error"] == "stale"
    assert teacher.state()["move_count"] == 1


def test_a_refusal_on_the_projector_never_puts_the_dashboard_on_the_wall():
    teacher, _ = together()
    form = {"seq": 9, "from": "projector"}
    refused = teacher.client.post(f"/c/{teacher.class_code}/throw/", form)
    assert refused.status_code == 409
    assert 'id="stage"' in refused.text


def test_a_game_of_turns_has_no_throw_for_the_teacher_and_no_paper():
    teacher, _ = playing()
    assert teacher.tell("throw", seq=0)["error"] == "illegal"
    assert teacher.tell("start", paper="on")["error"] == "invalid"


def test_the_throw_comes_by_itself_only_if_the_teacher_asks():
    teacher, pupils = together()
    thrown(teacher.code, 7)
    for pupil in pupils:
        pupil.move("stay")

    def moves_after_a_wait():
        Ballot.objects.exclude(due=None).update(due=timezone.now())
        throw_where_due()
        return teacher.state()["move_count"]

    assert moves_after_a_wait() == 1
    teacher.tell("auto-throw", auto_throw="on")
    assert moves_after_a_wait() == 2


def test_the_total_and_the_odds_are_shown_on_request_and_for_one_throw():
    teacher, _ = together(maths="on")
    thrown(teacher.code, 9, 12)
    page = wall(teacher)
    throw = re.search('data-throw="(.*?)"', page)[1]
    assert 'id="total" dir="ltr">9 + 20 = ?<' in page
    assert "(10 × the hand + 65) ÷ 12" in wall(teacher, f"?odds={throw}")
    assert "9\xa0+\xa020\xa0=\xa065" in teacher.get(f"projector/?odds={throw}").text
    query = f"?total={throw}&odds={throw}"
    assert 'id="total" dir="ltr">29<' in wall(teacher, query)
    assert "(10 × 29 + 65) ÷ 12, about 29.6" in wall(teacher, query)
    joined(teacher, "Wren")
    assert 'id="total" dir="ltr">29<' in wall(teacher, query)
    thrown(teacher.code, 4)
    assert 'id="total" dir="ltr">29 + 4 = ?<' in wall(teacher, query)
    assert 'id="odds"' not in wall(teacher, query)


def test_the_last_throw_stays_on_the_wall_and_only_the_teacher_starts_again():
    teacher, (pupil, *_) = together(rounds=1)
    thrown(teacher.code, 7)
    thrown(teacher.code, 11, locked=[0])
    assert "Minus! The hand is lost" in wall(teacher)
    assert "Who won?" in wall(teacher)
    assert pupil.do("start")["error"] == "forbidden"
    teacher.tell("end-round")
    assert 'id="stage"' not in wall(teacher)
    teacher.tell("start")
    assert pupil.sit().state()["standing"] == [0, 1, 2]


def test_on_paper_the_dice_can_be_checked_and_no_pupil_gets_a_result():
    teacher, _ = assembled(1, game="together", rounds=2, clock=10, auto_throw="on")
    (teacher.code,) = teacher.tell("start", paper="on")["tables"]
    assert joined(teacher, "Wren").class_state()["table"] is None
    assert teacher.state()["deadline"] is None
    assert teacher.tell("throw", seq=0, all_sat="on")["error"] == "illegal"
    while (state := teacher.state())["phase"] == "playing":
        all_sat = state["round"] == 2 and "Sit down" in wall(teacher)
        assert "error" not in teacher.tell("throw", seq=state["seq"], all_sat=all_sat)
        assert teacher.tell("throw", seq=state["seq"])["error"] == "stale"
    game = Game.objects.get()
    assert [move.details for move in game.moves.filter(turn_number=0) if move.details] == []
    assert state["last"].get("dice") is None
    assert verify(game) is None
    assert not Seat.objects.filter(player__pupil__isnull=False).exists()
    teacher.tell("end-round")
    assert "Paper cards" not in wall(teacher) + teacher.get("report/").text
