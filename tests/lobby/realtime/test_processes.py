"""Races, restarts and several processes, on real servers."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Visitor, play_to_the_end, started_room
from tests.support.server import Server
from tests.support.services import Postgres, Redis

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pair():
    """Two processes on one PostgreSQL and one Redis."""
    with Postgres() as postgres, Redis() as redis:
        env = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "DICEHALL_SECRET_KEY": "one key for both",
        }
        with Server(env=env) as one, Server(env=env) as two:
            yield one, two
            one.assert_clean_log()
            two.assert_clean_log()


@pytest.fixture(params=["sqlite", "postgres"])
def urls(request):
    if request.param == "sqlite":
        return [request.getfixturevalue("server").url] * 2
    return [process.url for process in request.getfixturevalue("pair")]


def at_once(job, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(job, items))


def test_twelve_clicks_at_once_are_one_roll(urls):
    ann, _ = started_room(urls[0], "dicezee")
    tabs = [ann.at(urls[n % 2]) for n in range(12)]
    answers = at_once(lambda tab: tab.do("move", seq=0, action="roll"), tabs)
    assert sorted(answer.get("error", "") for answer in answers) == [""] + ["stale"] * 11
    assert len(ann.record()["moves"]) == 1


def test_a_class_form_sent_many_times_at_once_makes_one_class(urls):
    teacher = Visitor(urls[0])
    tabs = [teacher.at(urls[n % 2]) for n in range(4)]
    for _ in range(5):
        drawn = re.search(r'name="drawn" value="(.+?)"', teacher.http.get("/classes/").text)[1]
        answers = at_once(lambda tab, drawn=drawn: tab.post("/classes/", drawn=drawn), tabs)
        assert len({answer["code"] for answer in answers}) == 1


def test_people_joining_at_one_instant_get_different_seats(urls):
    code = Visitor(urls[0]).make_room()["code"]
    guests = [(Visitor(urls[n % 2]), f"Guest {n}") for n in range(10)]
    answers = at_once(lambda guest: guest[0].join(code, guest[1]), guests)
    assert sorted(answer["you"] for answer in answers if "you" in answer) == list(range(1, 8))
    assert [answer["error"] for answer in answers if "error" in answer] == ["full"] * 3


def test_two_processes_share_a_game_and_its_presence(pair):
    ann, bo = started_room(pair[0].url, target=20)
    bo = bo.at(pair[1].url)
    with bo.socket() as far:
        with ann.socket() as near:
            seen = [far.state()["seq"]]
            far.next("presence", lambda message: message["here"] == [0, 1])
            near.send(type="react", reaction="luck")
            assert far.next("reaction")["seat"] == 0
            last = play_to_the_end([ann, bo])
            while seen[-1] < last["seq"]:
                seen.append(far.state()["seq"])
        assert seen == list(range(last["seq"] + 1))
        assert far.next("presence", lambda message: message["away"])["away"] == [0]


def test_after_kill_9_a_game_goes_on_from_its_last_move():
    with Server() as server:
        ann, bo = started_room(server.url, "dicezee")
        before = ann.move("roll")
        server.kill()
        server.start()
        assert ann.state() == before
        assert ann.move("score", box="chance")["scores"] == [sum(before["last"]["dice"]), 0]
        assert bo.move("roll")["seq"] == 3
