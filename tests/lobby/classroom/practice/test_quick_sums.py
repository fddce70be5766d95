import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.classroom import deletion
from lobby.classroom.practice.recording import FirstTry, record
from lobby.classroom.practice.skills import SKILLS, Fact, facts_of
from lobby.models import Pupil
from lobby.models.practice import FactTally, LessonTally, Practice, StepTally
from tests.support.lessons import Member, assembled, playing
from tests.support.playing import BANK, roll, rolls
from tests.support.practice import Clock, fact_in, reply_to
from tests.support.rooms import script

pytestmark = pytest.mark.django_db


@pytest.fixture
def teacher_and_pupils():
    return assembled(maths="on")


@pytest.fixture
def teacher(teacher_and_pupils):
    return teacher_and_pupils[0]


@pytest.fixture
def maya(teacher_and_pupils):
    return teacher_and_pupils[1][0]


def totals():
    return list(LessonTally.objects.values_list("sums", "right", "tenths"))


def run_of(pupil, count, **fields):
    replies = [pupil.tell("practice", **fields)]
    while len(replies) < count:
        replies.append(reply_to(pupil, replies[-1], **fields))
    return replies


def test_a_sum_stays_until_it_is_right_and_only_its_first_try_counts(maya, monkeypatch):
    clock = Clock(monkeypatch)
    asked = maya.tell("practice")
    assert (asked.keys(), asked["correct"]) == ({"correct", "sum"}, None)
    assert asked["sum"].keys() == {"id", "skill", "a", "op", "b"}
    assert maya.tell("practice") == asked
    clock.pass_seconds(4.2)
    assert reply_to(maya, asked, right=False) == asked | {"correct": False}
    following = reply_to(maya, asked)
    assert following["correct"] is True
    assert following["sum"]["id"] != asked["sum"]["id"]
    assert reply_to(maya, asked) == following | {"correct": None}
    assert totals() == [(1, 0, "42")]


@pytest.mark.parametrize(("asks_again", "tenths"), [(False, ""), (True, "30")])
def test_a_sum_left_open_for_minutes_is_not_slow(maya, monkeypatch, asks_again, tenths):
    clock, asked = Clock(monkeypatch), maya.tell("practice")
    clock.pass_seconds(180)
    if asks_again:
        maya.tell("practice")
    clock.pass_seconds(3)
    reply_to(maya, asked)
    assert totals() == [(1, 1, tenths)]
    assert FactTally.objects.get().known


@pytest.mark.parametrize(
    ("fields", "cause"), [({"id": "1-1", "answer": "7a"}, "whole number"), ({"answer": 7}, "id")]
)
def test_a_bad_answer_is_explained_and_not_counted(maya, fields, cause):
    asked = maya.tell("practice")
    assert cause in maya.tell("practice", **fields)["message"]
    assert (maya.status, maya.tell("practice"), totals()) == (400, asked, [])


def test_only_a_pupil_with_sums_in_a_lesson_in_maths_mode_gets_them(teacher, maya):
    assert teacher.tell("practice")["error"] == "forbidden"
    assert Member(teacher.class_code).tell("practice")["error"] == "forbidden"
    assert maya.tell("practice", name="Leo")["error"] == "forbidden"
    assert assembled()[1][0].tell("practice")["error"] == "forbidden"
    teacher.tell("start")
    teacher.tell("pause")
    assert maya.tell("practice")["error"] == "paused"
    teacher.tell("resume")
    for action, fields in (("sums", {"sums": "off"}), ("sums", {"sums": "typed"}), ("remove", {})):
        teacher.tell(action, pupil=maya.pupil, **fields)
        assert ("sum" in maya.tell("practice")) == (fields.get("sums") == "typed")


def test_a_pupil_who_picks_from_three_always_has_the_answer_among_them(teacher, maya):
    teacher.tell("sums", pupil=maya.pupil, sums="chosen")
    teacher.tell("skills", skill=list(SKILLS))
    for reply in run_of(maya, 12, html="on"):
        assert fact_in(reply).answer in reply["choices"]
        assert len(set(reply["choices"])) == reply["html"].count("practice-choice") == 3


def test_partners_have_their_own_sums(maya):
    maya.tell("join", another="on", name="Wren")
    hers, wrens = maya.tell("practice"), maya.tell("practice", name="wren")
    assert reply_to(maya, hers, name="Wren") == wrens
    assert reply_to(maya, wrens, name="Wren")["correct"]
    assert maya.tell("practice", name="Maya") == hers
    assert LessonTally.objects.get().pupil.name == "Wren"


def test_the_teacher_picks_skills_for_the_class_or_quietly_for_one(teacher_and_pupils):
    teacher, (maya, leo) = teacher_and_pupils
    before = [(pupil.tell("practice"), pupil.class_state())[1] for pupil in (maya, leo)]
    teacher.tell("skills", skill=["times", "hundreds"])
    teacher.tell("skills", skill="subtract_20", name="maya")
    assert {each["sum"]["skill"] for each in run_of(leo, 12)} == {"times", "hundreds"}
    assert {each["sum"]["skill"] for each in run_of(maya, 6)} == {"subtract_20"}
    assert [maya.class_state(), leo.class_state()] == before
    assert "Taking away within 20" in teacher.get("skills/").text.split("for one pupil")[1]
    teacher.tell("skills", pupil=maya.pupil)
    assert maya.tell("practice")["sum"]["skill"] in ("times", "hundreds")


def test_a_bad_choice_of_skills_changes_nothing(teacher, maya):
    teacher.tell("skills", skill="times")
    assert "add_20" in teacher.tell("skills", skill=["hundreds", "algebra"])["message"]
    assert "No pupil" in teacher.tell("skills", skill="hundreds", name="Nobody")["message"]
    assert maya.tell("skills", skill="hundreds")["error"] == "forbidden"
    assert teacher.classroom.skills == "times"


@pytest.mark.parametrize(
    ("game", "moves", "skill", "fact"),
    [
        ("polydi", [rolls(8, 9), BANK], "subtract_100", Fact(75, "-", 17)),
        ("dicezee", [roll(6, 6, 6, 1, 2)], "times", Fact(3, "*", 6)),
        (
            "yardkle",
            [rolls(6, 2), roll(6, 6, 6, 2, 3, 4), BANK, roll(5, 5, 5, 5, 2, 3), BANK],
            "hundreds",
            Fact(600, "+", 600),
        ),
    ],
)
@pytest.mark.slow
def test_sums_come_from_the_game_where_they_can(game, moves, skill, fact):
    teacher, (pupil, _) = playing(game=game, maths="on")
    teacher.tell("skills", skill=skill)
    script(pupil.code, moves)
    replies = [each for each in run_of(pupil, 12, html="on") if "Quick sum" not in each["html"]]
    assert fact in map(fact_in, replies)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_miss_brings_a_picture_and_a_second_the_answer(teacher, maya, skill):
    teacher.tell("skills", skill=skill)
    asked = maya.tell("practice", html="on")
    first, second = (reply_to(maya, asked, right=False, html="on")["html"] for _ in range(2))
    assert ["practice-picture" in html for html in (asked["html"], first)] == [False, True]
    assert ["The answer is" in html for html in (first, second)] == [False, True]


def test_without_a_script_the_sums_are_a_page_that_gives_way_to_the_turn():
    _, (mover, waiter) = playing(maths="on")
    path = f"/c/{waiter.class_code}/practice/"
    assert ['class="practice-plain"' in each.page() for each in (mover, waiter)] == [False, True]

    def answered(**fields):
        asked = waiter.tell("practice")
        fields = {"id": asked["sum"]["id"], "answer": fact_in(asked).answer, **fields}
        return waiter.client.post(path, fields)

    assert "That’s right!" in answered().text
    refused = answered(answer="ten")
    assert (refused.status_code, "practice-answer" in refused.text) == (400, True)
    script(mover.code, rolls(8), BANK)
    assert answered().url == f"/c/{waiter.class_code}/"


def test_an_answer_touches_no_class_or_room_and_costs_no_more_after_a_year():
    teacher, (pupil, _) = playing(maths="on")
    facts = [fact for step in facts_of("add_100").values() for fact in step][::4]
    record([FirstTry(pupil.pupil, n % 40, f.step, f, n % 9 > 0) for n, f in enumerate(facts)])
    versions = teacher.classroom.version, pupil.state()["version"]
    asked = pupil.tell("practice")
    for _ in range(12):
        with CaptureQueriesContext(connection) as queries:
            asked = reply_to(pupil, asked)
        assert len(queries) <= 24
    assert (teacher.classroom.version, pupil.state()["version"]) == versions


def test_merging_adds_up_two_records_and_erasure_leaves_nothing(teacher_and_pupils):
    teacher, (maya, leo) = teacher_and_pupils
    kept, fact = maya.pupil, Fact(8, "+", 5)
    run_of(leo, 1)
    record(
        [
            FirstTry(kept, 1, fact.step, fact, right=True, seconds=2),
            FirstTry(leo.pupil, 1, fact.step, fact, right=False, seconds=3),
            FirstTry.at_terms(leo.pupil, 1, [6, 6, 6], right=True),
        ]
    )
    teacher.tell("skills", skill="add_20", name="Leo")
    teacher.tell("merge", pupil=leo.pupil, into=kept)
    assert sorted(totals()) == [(1, 1, ""), (2, 1, "20 30")]
    assert dict(FactTally.objects.values_list("fact", "known")) == {"8+5": False, "6*3": True}
    assert "8+5" in [fact_in(reply).key for reply in run_of(leo, 10)]
    assert Pupil.objects.get().skills == "add_20"
    deletion.erase_pupil(Pupil.objects.get())
    assert not any(kind.objects.exists() for kind in (Practice, LessonTally, StepTally, FactTally))


def test_deleting_a_class_deletes_its_practice(teacher, maya):
    run_of(maya, 3)
    teacher.tell("delete")
    assert not any(kind.objects.exists() for kind in (Practice, LessonTally, StepTally, FactTally))
