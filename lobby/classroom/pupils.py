"""What a teacher does about one pupil. All run inside `changing_class`."""

from lobby.classroom import tables
from lobby.classroom.setup import read_choice
from lobby.models import Classroom, Pupil
from lobby.models.classes import Sums
from lobby.refusals import Refusal
from lobby.text import clean_name, name_key
from lobby.web.fields import Fields, number, text


def named_pupil(classroom: Classroom, fields: Fields) -> Pupil:
    pupil = classroom.pupils.filter(pk=number(fields, "pupil", "The pupil") or 0).first()
    if pupil is None:
        raise Refusal("invalid", "That pupil is not in this class any more.")
    return pupil


def present_pupil(classroom: Classroom, fields: Fields) -> Pupil:
    pupil = named_pupil(classroom, fields)
    if pupil.joined_at is None or pupil.removed:
        raise Refusal("illegal", f"{pupil.name} is not in this lesson.")
    return pupil


def rename(classroom: Classroom, fields: Fields) -> None:
    pupil, name = named_pupil(classroom, fields), clean_name(text(fields, "name"))
    if classroom.pupils.filter(name_key=name_key(name)).exclude(pk=pupil.pk).exists():
        raise Refusal("name_taken", f"Another pupil in this class is already called {name}.")
    pupil.name, pupil.name_key = name, name_key(name)
    pupil.save(update_fields=["name", "name_key"])
    tables.follow(classroom, pupil)


def remove(classroom: Classroom, fields: Fields) -> None:
    """The pupil keeps their claim, so that their device cannot simply join again."""
    pupil = present_pupil(classroom, fields)
    tables.unseat(classroom, pupil)
    pupil.removed, pupil.planned_table = True, None
    pupil.save(update_fields=["removed", "planned_table"])
    tables.follow(classroom, pupil)


def readmit(classroom: Classroom, fields: Fields) -> None:
    pupil = named_pupil(classroom, fields)
    pupil.removed = False
    pupil.save(update_fields=["removed"])


def release(classroom: Classroom, fields: Fields) -> None:
    """Free a name and its seat for a new device to claim, which takes joining being open."""
    pupil = present_pupil(classroom, fields)
    pupil.owner = ""
    pupil.save(update_fields=["owner"])
    tables.follow(classroom, pupil)
    classroom.joining = True


def set_sums(classroom: Classroom, fields: Fields) -> None:
    pupil = named_pupil(classroom, fields)
    pupil.sums = read_choice(fields, "sums", Sums.values, pupil.sums)
    pupil.save(update_fields=["sums"])
