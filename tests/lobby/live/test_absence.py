import pytest

from lobby.live.attendance import Attendance, note_sockets
from lobby.models import Room
from tests.support.rooms import Person, gathered, go_away, let_time_pass

pytestmark = pytest.mark.django_db


def presence(person):
    return person.client.get(f"/r/{person.code}/poll.json").json()["messages"][-1]


def test_presence_says_who_is_here_away_and_watching():
    ann, bo = gathered()
    ann.do("bots", level="easy")
    bo.state()
    go_away(bo)
    watcher = Person(ann.code)
    assert presence(watcher) == {"type": "presence", "here": [0, 2], "away": [1], "watching": 1}


def test_a_sockets_lease_runs_out_if_its_process_dies():
    (ann,) = gathered(names=["Ann"])
    room = Room.objects.get()
    go_away(ann)
    note_sockets({(room.pk, ann.visitor)}, set())
    assert Attendance.of(room).is_here(ann.visitor)
    let_time_pass(ann.code, 30)
    assert not Attendance.of(room).is_here(ann.visitor)


def test_a_short_absence_keeps_the_hosts_powers():
    ann, bo = gathered()
    go_away(ann, minutes=1)
    assert bo.do("start")["error"] == "forbidden"
    assert ann.do("start")["phase"] == "playing"


def test_a_host_who_stays_away_is_followed_by_the_next_player_who_is_here():
    ann, bo, cy = gathered(names=("Ann", "Bo", "Cy"))
    go_away(ann, minutes=3)
    go_away(bo)
    assert cy.do("start")["phase"] == "playing"
    assert ann.do("stop")["error"] == "forbidden"


def test_a_host_who_is_first_back_is_still_the_host():
    ann, bo = gathered()
    let_time_pass(ann.code, 3600)
    ann.state()
    assert bo.do("start")["error"] == "forbidden"
