from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.models import Game, Move, Room
from lobby.play import deadlines
from lobby.play.deadlines import meet_deadline, meet_deadlines
from lobby.rooms.changes import changing
from lobby.rooms.clock import set_paused
from tests.support.playing import roll
from tests.support.rooms import Person, go_away, let_time_pass, script, started

pytestmark = pytest.mark.django_db


def run_out(code, seconds=10):
    """Let time pass on a server that has been up all along."""
    let_time_pass(code, seconds)
    meet_deadline(code)


def seconds_left():
    return (Room.objects.get().deadline - timezone.now()).total_seconds()


def test_when_the_clock_runs_out_the_server_makes_the_safe_move():
    ann, _ = started(clock=300)
    script(ann.code, roll(7))
    run_out(ann.code, 200)
    assert ann.state()["seq"] == 1
    run_out(ann.code, 100)
    state = ann.state()
    assert (state["last"]["action"], state["last"]["by"]) == ("bank", "clock")
    assert (state["scores"], round(seconds_left(), -2)) == ([7, 0], 300)


def test_a_click_while_the_clock_is_making_its_move_is_the_only_move(monkeypatch):
    ann, _ = started(clock=10)
    choose = deadlines._choose
    monkeypatch.setattr(deadlines, "_choose", lambda table: (ann.move("roll"), choose(table))[1])
    run_out(ann.code)
    assert list(Move.objects.values_list("by", flat=True)) == [""]


def test_only_the_movers_own_move_gives_them_more_time():
    ann, _, cy = started(names=("Ann", "Bo", "Cy"), clock=60)
    before = ann.state()["deadline"]
    Person(ann.code).do("join", name="Di", next="on")
    assert cy.move("leave")["deadline"] == before
    assert ann.move("roll")["deadline"] > before


def test_a_game_that_nobody_attends_sleeps_until_someone_returns():
    ann, bo = started(clock=10)
    run_out(ann.code, 4 * 60)
    run_out(ann.code, 2 * 60)
    assert (Move.objects.count(), Room.objects.get().deadline) == (1, None)
    assert bo.state()["deadline"] > timezone.now().isoformat()


def test_no_clock_runs_in_a_pause_or_after_the_end():
    ann, _ = started(clock=10)
    for paused in (True, False):
        with changing(ann.code) as table:
            set_paused(table, paused)
        assert (ann.state()["deadline"] is None) == paused
    assert ann.do("stop")["deadline"] is None


def bot_to_move():
    ann = Person()
    ann.make_room(mode="computer")
    script(ann.code, roll(10))
    return ann


def test_a_bot_moves_after_a_pause_even_across_a_restart():
    ann = bot_to_move()
    assert Room.objects.get().deadline > Move.objects.get().at + timedelta(seconds=1)
    let_time_pass(ann.code, 60)
    meet_deadlines()
    assert (ann.state()["last"]["seat"], ann.state()["last"]["by"]) == (1, "bot")


def test_a_broken_bot_plays_the_safe_move(monkeypatch, caplog):
    ann = bot_to_move()
    monkeypatch.setattr(deadlines, "choose", lambda *position: 1 / 0)
    run_out(ann.code)
    assert ann.state()["last"]["by"] == "bot"
    assert "A bot failed" in caplog.text


def test_a_broken_room_does_not_hold_up_the_others(caplog):
    broken, sound = bot_to_move(), bot_to_move()
    Game.objects.filter(room__code=broken.code).update(name="no such game")
    let_time_pass(broken.code, 60)
    let_time_pass(sound.code, 30)
    meet_deadlines()
    meet_deadlines()
    assert sound.state()["last"]["by"] == "bot"
    assert caplog.text.count("could not be met") == 1


def test_a_bot_stands_in_for_an_absent_player_until_they_return():
    ann, bo = started("dicezee")
    ann.move("roll")
    ann.move("score", box="chance")
    bo.state()
    assert "is here" in ann.do("stand-in", player=bo.player)["message"]
    go_away(bo)
    ann.do("stand-in", player=bo.player)
    run_out(ann.code, 2)
    assert bo.state()["last"]["by"] == "bot"
    run_out(ann.code, 2)
    assert (ann.state()["seq"], Room.objects.get().deadline) == (3, None)
