from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.history import tallies
from lobby.history.overview import ChiSquare, chi_square, overview, start_of
from lobby.models import Game, Room
from lobby.models.games import Outcome
from lobby.rooms import game_store
from lobby.rooms.changes import changing
from tests.support.history import stored_game
from tests.support.playing import BANK, roll, rolls
from tests.support.rooms import script, started


def figures_of(name):
    return next(each for each in overview().games if each.game.name == name)


@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [
        (11.070, 5, 0.05),
        (20.515, 5, 0.001),
        (19.675, 11, 0.05),
        (3.053, 11, 0.99),
        (5.991, 2, 0.05),
    ],
)
def test_the_chance_agrees_with_printed_chi_square_tables(statistic, freedom, chance):
    assert ChiSquare(statistic, freedom).chance == pytest.approx(chance, rel=1e-3)


def test_even_loaded_and_scarce_dice_are_told_apart():
    assert chi_square([5, 8, 9, 8, 10, 20]) == ChiSquare(pytest.approx(13.4), 5)
    assert chi_square([10] * 6).chance == 1
    assert chi_square([10**6] * 5 + [10**7]).chance == 0
    assert chi_square([4] * 6) is None
    assert chi_square([]) is None


def test_an_empty_site_has_an_overview(head):
    assert "Too few dice" in head.get("/admin/").text


def test_games_are_counted_by_local_day(db, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    midnight = start_of(timezone.localdate())
    for began in (midnight, midnight, midnight - timedelta(seconds=1)):
        Game.objects.filter(pk=stored_game(moves=0).pk).update(started_at=began)
    assert [day.count for day in overview().days] == [0] * 26 + [1, 2]


def test_live_and_finished_games_are_counted(db):
    stored_game("polydi")
    _, quiet, stopped = (stored_game(moves=1) for _ in range(3))
    Room.objects.filter(pk=quiet.room_id).update(used_at=timezone.now() - timedelta(hours=1))
    with changing(stopped.room.code) as table:
        game_store.cut_short(table, Outcome.STOPPED)
    figures = overview()
    assert (figures.live, figures.outcomes["running"], figures.total) == (1, 2, 4)
    assert figures.finished_share == 50


def test_rolling_up_changes_no_figure(head):
    games = [stored_game(), stored_game()]
    stored_game(moves=3)
    dice = [face for game in games for move in game.moves.all() for face in move.dice]
    before = figures_of("dicezee").tally
    assert before.faces == [dice.count(face) for face in range(1, 7)]
    assert [tallies.roll_up(), tallies.roll_up()] == [2, 0]
    after = figures_of("dicezee").tally
    assert (after.faces, after.wins) == (before.faces, before.wins)
    page = head.get("/admin/").text
    assert "3 games, 100% get finished" in page
    assert f"percentage of {len(dice)} dice" in page
    assert "5 degrees of freedom" in page


def test_wins_count_from_whoever_went_first_and_not_when_someone_left(db):
    ann, _ = started("yardkle", target=1000)
    script(ann.code, rolls(2, 6), roll(1, 2, 3, 4, 5, 6), BANK, roll(2, 2, 3, 3, 4, 6))
    assert ann.state()["winners"] == [1]
    _, quitter = started("yardkle")
    quitter.move("leave")
    (wins,) = figures_of("yardkle").wins_by_seat
    assert (wins.players, wins.games, wins.shares) == (2, 1, [100, 0])


def test_a_cache_in_another_format_is_not_believed(db):
    game = stored_game()
    true = figures_of("dicezee").tally.wins
    misleading = {**game.saved["state"], "starter": 1, "winners": [0, 1, 1]}
    Game.objects.update(saved={"format": 0, "state": misleading})
    assert tallies.roll_up() == 1
    assert figures_of("dicezee").tally.wins == true != {}
