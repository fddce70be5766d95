import time
from dataclasses import replace

import pytest
from django.core.files import locks

from games import GAMES
from games.coach.bots import choose
from games.polydi.strategy import STRATEGY
from lobby.coach import builder, solver_cache
from lobby.refusals import Refusal
from tests.support.playing import play, rolls
from tests.support.tables import recipe_for, table_for

pytestmark = pytest.mark.slow

POLYDI = GAMES["polydi"]
RULES = POLYDI.rules({"target": 30})
RECIPE = recipe_for("polydi", target=30)


def eventually(answer):
    give_up = time.monotonic() + 60
    while not (found := answer()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found


@pytest.fixture(autouse=True)
def empty_data_folder(settings, tmp_path):
    eventually(lambda: not solver_cache._waiting)
    settings.DATA_DIR = tmp_path
    yield
    eventually(lambda: not solver_cache._waiting)


@pytest.fixture
def another_builder():
    """Holds the folder's lock until it is closed, as a builder of another server would."""
    solver_cache.disk_cache().folder.mkdir()
    with (solver_cache.disk_cache().folder / "lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        yield lock


def test_a_damaged_table_is_rebuilt_by_another_process(monkeypatch):
    monkeypatch.setattr(type(RECIPE), "build", lambda *_: pytest.fail("Built in the server."))
    solver_cache.disk_cache().folder.mkdir()
    solver_cache.disk_cache().path(RECIPE).write_bytes(b"damaged")
    assert solver_cache.ready(POLYDI, RULES) is None
    assert eventually(lambda: solver_cache.ready(POLYDI, RULES))["starts"].shape == (30, 30)


def test_the_expert_plays_by_rule_of_thumb_until_its_table_is_built(another_builder):
    state = play("polydi", rolls(9, 9), target=30).state
    perfect = STRATEGY.expert(state, table_for("polydi", target=30))

    def experts_move():
        return choose(POLYDI, state, "expert", solver_cache.for_bot(POLYDI, state.rules, "expert"))

    assert experts_move() == STRATEGY.medium(state) != perfect
    another_builder.close()
    eventually(lambda: experts_move() == perfect)


def test_only_so_many_builds_wait_and_none_runs_beside_another(another_builder, monkeypatch):
    monkeypatch.setattr(solver_cache, "MAX_WAITING", 2)
    for target in (20, 20, 21, 22, 23):
        solver_cache.prepare(POLYDI, POLYDI.rules({"target": target}))
    time.sleep(1)
    assert not list(solver_cache.disk_cache().folder.glob("*.npz"))
    another_builder.close()
    eventually(lambda: not solver_cache._waiting)
    wanted = {
        solver_cache.disk_cache().path(recipe_for("polydi", target=target)) for target in (20, 21)
    }
    assert set(solver_cache.disk_cache().folder.glob("*.npz")) == wanted


def test_a_build_shows_its_progress_for_its_own_table_only():
    seen, arrays = [], table_for("polydi", target=30).arrays

    def solve(progress):
        progress(0.4)
        seen.extend(
            solver_cache.percent_built(POLYDI, each) for each in (RULES, POLYDI.printed_rules)
        )
        return arrays

    builder.build(solver_cache.disk_cache(), replace(RECIPE, solve=solve))
    assert seen == [40, 0]


def test_a_table_that_cannot_be_saved_still_arrives(caplog):
    solver_cache.disk_cache().folder.write_text("a file, not a folder")
    assert eventually(lambda: solver_cache.needed(POLYDI, RULES))["starts"].shape == (30, 30)
    assert "cannot be written" in caplog.text


def test_a_table_that_cannot_be_loaded_still_arrives(monkeypatch, caplog):
    def unreadable(file):
        raise ValueError("This numpy cannot read it.")

    monkeypatch.setattr("numpy.load", unreadable)
    assert eventually(lambda: solver_cache.needed(POLYDI, RULES))["starts"].shape == (30, 30)
    assert "cannot be read back" in caplog.text


def test_whoever_waits_for_a_table_that_cannot_be_built_is_told(monkeypatch, caplog):
    def too_big(recipe):
        raise MemoryError

    solver_cache.disk_cache().folder.write_text("a file, not a folder")
    monkeypatch.setattr(solver_cache, "REST_AFTER_FAILURE_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(type(RECIPE), "build", too_big)
        with pytest.raises(Refusal, match="could not work out the odds"):
            eventually(lambda: solver_cache.needed(POLYDI, RULES))
    assert "MemoryError" in caplog.text
    eventually(lambda: solver_cache.ready(POLYDI, RULES))
    assert solver_cache.needed(POLYDI, RULES)
