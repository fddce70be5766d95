import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lobby.models import Pupil
from tests.support.lessons import hosted, joined, playing

pytestmark = pytest.mark.django_db

EXPORT = "Last name;First name;Email\r\nMüller;Zoë;zm@school.example\r\nSmith;Mary Jane;\r\n"
NAMES = ["Zoë Müller", "Mary Jane Smith"]


def upload(data, name="list.csv"):
    return SimpleUploadedFile(name, data)


def test_an_upload_replaces_the_list_and_keeps_only_names():
    teacher = hosted()
    teacher.tell("roster", names="Old Name")
    assert teacher.tell("roster", file=upload(EXPORT.encode("cp1252")))["roster"] == NAMES
    assert Pupil.objects.count() == 2
    assert "school.example" not in str(list(Pupil.objects.values()))


def test_a_preview_shows_what_was_read_and_stores_nothing():
    teacher = hosted()
    form = {"file": upload(EXPORT.encode()), "preview": "on"}
    page = teacher.client.post(f"/c/{teacher.class_code}/roster/", form).text
    assert "We read 2 names" in page
    assert teacher.class_state()["roster"] == []


def test_saving_the_stored_list_again_changes_nothing():
    teacher = hosted()
    teacher.tell("roster", file=upload(EXPORT.encode()))
    before = list(Pupil.objects.order_by("pk").values_list("pk", "name", "full_name"))
    teacher.tell("roster", names=teacher.get("list/").context["text"])
    assert list(Pupil.objects.order_by("pk").values_list("pk", "name", "full_name")) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Ann Lee\n" * 140_000, "1 MB"),
        (b"Ann Lee\n" * 201, "200"),
        (b"PK\x03\x04 not a workbook", ""),
        (b"", ""),
    ],
    ids=["too big", "too many", "damaged", "empty"],
)
def test_a_bad_file_leaves_the_old_list(data, cause):
    teacher = hosted()
    teacher.tell("roster", names="Old Name")
    answer = teacher.tell("roster", file=upload(data))
    assert answer["error"] == "invalid"
    assert cause in answer["message"]
    assert teacher.class_state()["roster"] == ["Old Name"]


def test_a_new_list_in_mid_round_keeps_seats_and_results():
    teacher, pupils = playing()
    maya, leo = sorted(pupils, key=lambda pupil: pupil.pupil)
    teacher.tell("roster", names="Maya Patel")
    assert Pupil.objects.get(full_name="Maya Patel").pk == maya.pupil
    teacher.tell("roster", names="Maya Patel\nMaya Jones")
    assert sorted(leo.state()["players"]) == ["Leo", "Maya P."]


def test_someone_dropped_from_the_list_gives_up_their_short_name():
    teacher = hosted()
    teacher.tell("roster", names="Sam Olsen")
    dropped = joined(teacher, "Sam")
    teacher.tell("roster", names="Sam Adams")
    assert dropped.class_state()["name"] == "Sam 2"
    assert joined(teacher, "Sam").pupil == Pupil.objects.get(full_name="Sam Adams").pk


def test_clearing_the_list_goes_back_to_typed_names():
    teacher = hosted()
    teacher.tell("roster", names="Sam Olsen", pick="on")
    assert teacher.tell("roster", clear="on")["roster"] == []
    assert joined(teacher, "Wren")
