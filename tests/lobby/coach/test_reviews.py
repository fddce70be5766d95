import re
from dataclasses import replace

import pytest

from lobby.coach import reviews, solver_cache, views
from lobby.coach.quality import Quality, decision_quality
from lobby.models import Game, Move, Player
from tests.support.playing import BANK, TURN_GAMES, leave, rolls
from tests.support.rooms import script, started
from tests.support.tables import shelve, store_game

pytestmark = pytest.mark.django_db
SHORT = {"polydi": {"target": 30}, "dicezee": {}, "yardkle": {"target": 2000}}


def review_page(person):
    return person.client.get(f"/g/{person.state()['game_id']}/review/")


@pytest.fixture
def ann():
    """Ann has locked in a single point and Bo has rolled on, rightly, before leaving."""
    shelve("polydi")
    ann, _ = started(names=("<i>Ann", "Bo"))
    script(ann.code, rolls(1), BANK, rolls(2, 3), leave(1))
    return ann


@pytest.mark.parametrize("name", TURN_GAMES)
@pytest.mark.slow
def test_the_figures_on_the_page_add_up_to_each_result(name):
    shelve(name, **SHORT[name])
    ann, _ = store_game(name, **SHORT[name])
    page, state = review_page(ann).text, ann.state()
    _, *ledgers = page.split('<table class="ledger-sum">')
    for seat, ledger in zip(range(2), ledgers, strict=True):
        shown = re.findall(r'ledger-amount">([^<%]+)', ledger)
        *parts, result = (int(each.replace("−", "-").replace(",", "")) for each in shown)
        assert sum(parts) == result
        assert result in (state["scores"][seat], 100 * (seat in state["winners"]))
    assert page.count('class="chart-line') == 2
    assert 1 <= page.count("?move=") <= 3


def test_a_costly_decision_links_to_its_position_and_gives_the_better_move(ann):
    page = review_page(ann).text
    assert re.findall(r"\?move=(\d+)", page) == ["1"]
    assert "Played: Lock in" in page
    assert "Better: Roll again" in page
    assert "&lt;i&gt;Ann" in page
    assert "<i>" not in page
    assert decision_quality(Game.objects.get()) == {0: Quality(1, 0), 1: Quality(1, 1)}


@pytest.mark.parametrize("by", ["clock", "bot"])
def test_a_move_made_for_a_player_is_not_held_against_them(ann, by):
    Move.objects.filter(action="bank").update(by=by)
    assert "Nothing to fix" in review_page(ann).text
    assert decision_quality(Game.objects.get())[0] == Quality(0, 0)


def test_a_bots_own_moves_are_counted_but_not_picked_over(ann):
    Player.objects.filter(seat=0).update(bot_level="easy")
    Move.objects.filter(seat=0).update(by="bot")
    assert "Nothing to fix" in review_page(ann).text
    assert decision_quality(Game.objects.get())[0] == Quality(1, 0)


def test_a_running_or_unknown_game_has_no_review(client):
    assert "when the game is over" in review_page(started()[0]).text
    assert decision_quality(Game.objects.get()) == {}
    assert client.get("/g/nothing/review/").status_code == 404


def test_a_game_that_was_stopped_is_reviewed_as_it_stood():
    shelve("polydi")
    ann, _ = started()
    ann.do("stop")
    page = review_page(ann).text
    assert "When it stopped" in page
    assert "nobody won" in page


def test_a_game_that_no_longer_replays_has_no_review(ann):
    Move.objects.filter(number=2).update(dice=[])
    assert "not stored as it was played" in review_page(ann).text
    assert decision_quality(Game.objects.get()) == {}


def test_a_game_whose_rules_cannot_be_read_says_that_it_is_damaged(ann):
    path = f"/g/{ann.state()['game_id']}/review/"
    Game.objects.update(rules={"target": "far"})
    assert "has been damaged" in ann.client.get(path).text
    assert decision_quality(Game.objects.get()) == {}


def test_without_its_table_a_review_asks_for_it_and_shows_progress(monkeypatch):
    asked = []
    monkeypatch.setattr(solver_cache, "prepare", lambda game, rules: asked.append(rules.target))
    ann, _ = started(target=98)
    script(ann.code, leave(1))
    response = review_page(ann)
    assert response.status_code == 202
    assert "<progress" in response.text
    assert decision_quality(Game.objects.get()) is None
    assert asked == [98, 98]


def test_only_reviews_that_must_be_worked_out_count_towards_the_limit(ann, monkeypatch):
    monkeypatch.setattr(views, "REVIEWS", replace(views.REVIEWS, per_browser=1))
    assert [review_page(ann).status_code for _ in range(2)] == [200, 200]
    reviews._reviews.clear()
    assert review_page(ann).status_code == 429


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([rolls(10), rolls(9, 9, 9)], "mostly luck"),
        ([rolls(9, 9), BANK, rolls(9, 9), BANK, rolls(9)], "mostly better choices"),
        ([rolls(9), leave(0)], None),
    ],
)
def test_the_verdict_names_what_decided_the_game(moves, cause):
    shelve("polydi", target=20)
    ann, _ = started(target=20)
    script(ann.code, *moves)
    assert re.findall(r"mostly [a-z ]+", review_page(ann).text) == ([cause] if cause else [])
