"""The server's side of the solver tables: it loads them, and has another process build them."""

import json
import logging
import threading
import time
from pathlib import Path
from typing import Any

from django.conf import settings

from games.coach.strategy import strategy_of
from games.coach.tables import Recipe, Shelf, SolverTable
from games.engine import Game
from games.options import Rules
from lobby.coach import builder
from lobby.coach.apart import cause_of, run_apart

logger = logging.getLogger(__name__)

MAX_LOADED = 32
# A request that finds the queue full is dropped. Whoever still needs that table asks again.
MAX_WAITING = 8
REST_AFTER_FAILURE_SECONDS = 30

_lock = threading.Lock()
_loaded: dict[Path, SolverTable] = {}
_waiting: list[tuple[Game[Any], Rules]] = []


def shelf() -> Shelf:
    return Shelf(settings.DATA_DIR / "tables")


def prepare(game: Game[Any], rules: Rules) -> None:
    """Have the table for these rules built if it is missing. Returns at once."""
    with _lock:
        if (game, rules) in _waiting or len(_waiting) >= MAX_WAITING:
            return
        _waiting.append((game, rules))
        if len(_waiting) == 1:
            threading.Thread(target=_work_through_queue, name="tables", daemon=True).start()


def ready(game: Game[Any], rules: Rules) -> SolverTable | None:
    """The table for these rules. If there is none yet, it is asked for."""
    table = _load(_recipe(game, rules))
    if table is None:
        prepare(game, rules)
    return table


def percent_built(game: Game[Any], rules: Rules) -> int:
    return builder.read_progress(shelf(), _recipe(game, rules))


def _recipe(game: Game[Any], rules: Rules) -> Recipe:
    return strategy_of(game).recipe(rules)


def _load(recipe: Recipe) -> SolverTable | None:
    path = shelf().path(recipe)
    table = _loaded.get(path) or shelf().load(recipe)
    if table is not None:
        with _lock:
            _loaded.pop(path, None)
            _loaded[path] = table
            if len(_loaded) > MAX_LOADED:
                del _loaded[next(iter(_loaded))]
    return table


def _work_through_queue() -> None:
    while True:
        game, rules = _waiting[0]
        try:
            if _load(_recipe(game, rules)) is None:
                options = json.dumps(rules.spelled_out())
                run_apart(builder.__name__, str(shelf().folder), game.name, options)
        except Exception as fault:  # noqa: BLE001 - the queue must outlive any one build
            logger.warning("The %s table was not built: %s", game.name, cause_of(fault))
            time.sleep(REST_AFTER_FAILURE_SECONDS)
        with _lock:
            del _waiting[0]
            if not _waiting:
                return
