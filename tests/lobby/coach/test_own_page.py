import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lobby.coach import quality
from lobby.coach.progress import Played, progress_of, trend
from lobby.models import Game, Player, Room, Seat
from lobby.rooms.erasure import erase_players
from tests.support.history import class_at_play, play_on
from tests.support.playing import BANK, rolls
from tests.support.rooms import Person, script, started
from tests.support.tables import shelve

pytestmark = pytest.mark.django_db


def page(person):
    return person.client.get("/me/").text


def figures(person):
    return dict(re.findall(r'<dt>([^<]+)</dt><dd class="figure">([^<]+)', page(person)))


def add_games(person, bests):
    """Games of 20 choices, each in a room of its own, with so many of the choices the best."""
    start = Room.objects.count()
    rooms = Room.objects.bulk_create(
        Room(code=f"{start + n:06}", game_name="polydi", rules={}) for n in range(len(bests))
    )
    players = Player.objects.bulk_create(Player(room=room, owner=person.visitor) for room in rooms)
    games = Game.objects.bulk_create(
        Game(room=room, name="polydi", rules={}, outcome="finished") for room in rooms
    )
    counts = {"number": 0, "score": 40, "decisions": 20, "judging": quality.JUDGING}
    Seat.objects.bulk_create(
        Seat(game=game, player=player, best_decisions=best, **counts)
        for game, player, best in zip(games, players, bests, strict=True)
    )


@pytest.fixture
def ann():
    shelve("polydi", target=20)
    ann, _ = started(target=20)
    script(ann.code, rolls(1), BANK, rolls(10), rolls(9, 9, 9))
    return ann


def test_a_finished_game_gives_bests_at_once_and_its_choices_once_judged(ann):
    assert figures(ann) == {"Games": "1", "Wins": "1", "Best score": "28", "Best turn": "27"}
    assert "still looking at 1" in page(ann)
    quality.judge_wanted()
    assert "the best move 2 times out of 3" in page(ann)
    assert "too soon to say" in page(ann)
    assert figures(Person()) == {}


def test_it_is_gone_after_erasure(ann):
    erase_players(Player.objects.filter(owner=ann.visitor))
    assert figures(ann) == {}


def test_it_is_gone_after_not_you(ann):
    ann.client.post("/not-you/")
    assert figures(ann) == {}


def test_games_on_a_shared_device_and_in_class_are_left_out():
    sharer = Person()
    sharer.make_room(mode="here", target=20)
    sharer.do("start")
    _, _, (pupil, _), game = class_at_play(target=20)
    for person, code in ((sharer, sharer.code), (pupil, game.room.code)):
        assert play_on(code).outcome == "finished"
        assert figures(person) == {}


@pytest.mark.parametrize(
    ("bests", "words"),
    [
        ([5] * 4 + [20] * 5, "too soon to say"),
        ([10] * 5 + [18] * 5, "You are choosing better!"),
        ([18] * 5 + [10] * 5, "less often lately"),
        ([14] * 5 + [15] * 5, "could be chance"),
        # One wild game is no trend, though its choices alone would make one.
        ([0, 16, 16, 16, 16] + [17] * 5, "could be chance"),
    ],
)
def test_it_claims_only_a_change_that_the_games_show(bests, words):
    ann = Person()
    add_games(ann, bests)
    assert words in page(ann)


def test_a_player_who_never_changes_is_seldom_told_that_they_have():
    rng = random.Random(1)

    def game():
        form = rng.uniform(0.5, 0.9)
        return Played(0, "", 20, sum(rng.random() < form for _ in range(20)), judged=True)

    changes = [trend([game() for _ in range(10)]).change for _ in range(400)]
    assert changes.count("unclear") >= 376


@pytest.mark.slow
def test_a_thousand_games_take_the_queries_and_the_chart_of_twenty():
    def cost():
        with CaptureQueriesContext(connection) as queries:
            bars = page(ann).count("<rect width=")
        return len(queries), bars

    ann = Person()
    add_games(ann, [10] * 20)
    at_first = cost()
    add_games(ann, [19] * 980)
    assert cost() == at_first
    (progress,) = progress_of(ann.visitor)
    assert (progress.games, progress.trend) == (1000, ("better", 10, 50, 95))


@pytest.mark.slow
def test_other_peoples_games_add_nothing_to_the_work():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")

    def steps():
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 100)
        progress_of(ann.visitor)
        connection.connection.set_progress_handler(None, 100)
        return len(taken)

    ann = Person()
    add_games(ann, [10] * 20)
    alone = steps()
    add_games(Person(), [10] * 500)
    assert 0 < steps() <= alone * 1.2
