"""Deleting a class or a pupil, and replacing a class's private link."""

from django.urls import reverse

from lobby import ledger
from lobby.classroom.changes import changing_class
from lobby.classroom.home import games as home_games
from lobby.classroom.lessons import tables
from lobby.models import Classroom, Player, Pupil, Room
from lobby.rooms import bulk
from lobby.rooms.erasure import erase_players
from lobby.sqlite import scrub_on_commit
from lobby.web.visitors import fingerprint, new_token


def delete_class(classroom: Classroom, *, asked: bool = True) -> None:
    """Its pupils, their attempts and their names go. Its games stay, with no names.

    It is one short transaction, so a crash leaves the whole class or none of it. If a person
    `asked`, it stays deleted after a restore. Retention needs no such note, and must not leave one:
    its clock may have been wrong.
    """
    with changing_class(classroom.code, by_person=False) as locked:
        bulk.close_rooms(Room.objects.filter(round__classroom=locked))
        home_games.close_rooms(list(locked.pupils.all()))
        erase_players(Player.objects.filter(room__round__classroom=locked))
        erase_players(Player.objects.filter(room__pupil__classroom=locked))
        if asked:
            ledger.record(locked)
        locked.delete()
        scrub_on_commit()


def erase_pupil(pupil: Pupil, *, asked: bool = True) -> None:
    """The pupil, their attempts and their name go. Their games stay."""
    with changing_class(pupil.classroom.code, by_person=False) as classroom:
        tables.unseat(classroom, pupil)
        home_games.close_rooms([pupil])
        erase_players(Player.objects.filter(pupil=pupil))
        if stored := classroom.pupils.filter(pk=pupil.pk).first():
            if asked:
                ledger.record(stored)
            stored.delete()
        scrub_on_commit()


def new_teacher_link(classroom: Classroom) -> str:
    """The path of a link that makes any browser this class's teacher. The old one stops working."""
    token = new_token()
    with changing_class(classroom.code, by_person=False) as locked:
        locked.link = fingerprint(token)
    return reverse("teacher-link", args=[token])
