"""The server's side of the solver tables: it loads them, and has another process build them."""

import json
import logging
import threading
import time
from pathlib import Path
from subprocess import SubprocessError
from typing import Any

from django.conf import settings

from games.coach.bots import BotLevel
from games.coach.solver_tables import Recipe, SolverCache, SolverTable
from games.coach.strategy import strategy_of
from games.engine import Game
from games.messages import msg
from games.options import Rules
from lobby.coach import builder
from lobby.refusals import Refusal
from lobby.web.subprocesses import cause_of, run_in_subprocess

logger = logging.getLogger(__name__)

MAX_LOADED = 32
# A request that finds the queue full is dropped. Whoever still needs that table asks again.
MAX_WAITING = 8
REST_AFTER_FAILURE_SECONDS = 30

_lock = threading.Lock()
_loaded: dict[Path, SolverTable] = {}
_waiting: list[tuple[Game[Any], Rules]] = []
# The tables whose last build failed.
_failed: set[tuple[Game[Any], Rules]] = set()


def disk_cache() -> SolverCache:
    return SolverCache(settings.DATA_DIR / "tables")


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


def needed(game: Game[Any], rules: Rules) -> SolverTable | None:
    """As `ready`, for someone who is waiting: they are told if the table is not coming."""
    table = ready(game, rules)
    if table is None and (game, rules) in _failed:
        raise Refusal(
            "unavailable",
            msg("The coach could not work out the odds. The server’s log says why."),
        )
    return table


def for_bot(game: Game[Any], rules: Rules, level: str) -> SolverTable | None:
    """Never waits: until its table is built, the expert plays as the medium bot does."""
    return ready(game, rules) if level == BotLevel.EXPERT else None


def percent_built(game: Game[Any], rules: Rules) -> int:
    return builder.read_progress(disk_cache(), _recipe(game, rules))


def _recipe(game: Game[Any], rules: Rules) -> Recipe:
    return strategy_of(game).recipe(rules)


def _load(recipe: Recipe) -> SolverTable | None:
    table = _loaded.get(disk_cache().path(recipe)) or disk_cache().load(recipe)
    if table is not None:
        _keep(recipe, table)
    return table


def _keep(recipe: Recipe, table: SolverTable) -> None:
    path = disk_cache().path(recipe)
    with _lock:
        _loaded.pop(path, None)
        _loaded[path] = table
        if len(_loaded) > MAX_LOADED:
            del _loaded[next(iter(_loaded))]


def _build(game: Game[Any], rules: Rules) -> None:
    """In another process, or here if its table does not arrive: a full disk must not end hints."""
    recipe, folder = _recipe(game, rules), disk_cache().folder
    if _load(recipe):
        return
    try:
        run_in_subprocess(builder.__name__, str(folder), game.name, json.dumps(rules.spelled_out()))
        cause = f"It was saved in {folder}, but cannot be read back."
    except (OSError, SubprocessError) as fault:
        cause = cause_of(fault)
    if _load(recipe) is None:
        logger.warning("The %s table is built in the server, and not kept: %s", game.name, cause)
        _keep(recipe, recipe.build())


def _work_through_queue() -> None:
    while True:
        game, rules = _waiting[0]
        try:
            _build(game, rules)
            _failed.discard((game, rules))
        except Exception as fault:  # noqa: BLE001 - the queue must outlive any one build
            _failed.add((game, rules))
            logger.warning("The %s table was not built: %r", game.name, fault)
            time.sleep(REST_AFTER_FAILURE_SECONDS)
        with _lock:
            del _waiting[0]
            if not _waiting:
                return
