"""With no script to stop it, a second tap asks again for what the first has already done."""

import pytest

from lobby.models import Pupil
from tests.support.lessons import Member, assembled

pytestmark = pytest.mark.django_db


def tapped_twice(teacher, page, **fields):
    path = f"/c/{teacher.class_code}/{page}/"
    return [teacher.client.post(path, fields, follow=True) for _ in range(2)]


def test_erasing_a_pupil_twice_ends_on_the_lesson_page():
    teacher, (maya, _) = assembled()
    for page in tapped_twice(teacher, "erase", pupil=maya.pupil):
        assert (page.status_code, 'id="erased"' in page.text) == (200, True)
    assert teacher.class_state()["pupils"] == ["Leo"]


def test_another_class_s_pupil_is_not_taken_for_an_erased_one():
    (teacher, _), (_, (stranger, _)) = assembled(), assembled()
    assert tapped_twice(teacher, "erase", pupil=stranger.pupil)[0].status_code == 400
    assert Pupil.objects.count() == 4


def test_joining_two_pupils_twice_ends_on_the_page_of_the_one_that_is_left():
    teacher, (maya, leo) = assembled()
    kept = leo.pupil
    for page in tapped_twice(teacher, "merge", pupil=maya.pupil, into=kept):
        assert (page.status_code, page.context["pupil"].pk) == (200, kept)


def test_deleting_a_class_twice_says_that_it_is_deleted_and_a_refusal_does_not():
    teacher, _ = assembled()
    stranger = Member(teacher.class_code)
    assert tapped_twice(stranger, "delete", sure="on")[0].status_code == 403
    for page in tapped_twice(teacher, "delete", sure="on"):
        assert "The class is deleted." in page.text
