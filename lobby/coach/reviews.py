"""The review of a stored game. A game that is over never changes, so it is worked out once."""

from django.core.cache.backends.locmem import LocMemCache

from games import BadRecord
from games.coach.review import Review, review
from games.messages import msg
from lobby.coach import solver_cache
from lobby.coach.job_slots import Busy, JobSlot
from lobby.models import Game
from lobby.models.games import By, Chooser, CorruptGame
from lobby.refusals import Refusal
from lobby.rooms.records import record_of

_slot = JobSlot()
_reviews = LocMemCache("reviews", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}})


def known_review(game: Game) -> Review | None:
    known: Review | None = _reviews.get(game.public_id)
    return known


def review_of(game: Game) -> Review | None:
    """None means "ask again soon": the table is being built, or the queue is long."""
    if known := known_review(game):
        return known
    table = solver_cache.needed(game.engine, game.parsed_rules)
    if table is None:
        return None
    try:
        with _slot.turn() as pause:
            # Everyone at a table asks at the same moment.
            if known := known_review(game):
                return known
            record, unmade = record_of(game, with_seed=False), _excused_choices(game)
            worked_out = review(record, table, _excused(game), pause, excused_choices=unmade)
            _reviews.set(game.public_id, worked_out)
            return worked_out
    except Busy:
        return None
    except (CorruptGame, BadRecord):
        message = msg("This game is not stored as it was played, so it has no review.")
        raise Refusal("invalid", message) from None


def _excused(game: Game) -> set[int]:
    """The moves that the clock, or a bot standing in, made for someone."""
    for_others = (
        game.moves.exclude(by="").exclude(seat=None).exclude(by=By.BOT, seat__in=game.bot_seats())
    )
    return set(for_others.values_list("number", flat=True))


def _excused_choices(game: Game) -> set[tuple[int, int]]:
    """Each throw's number with each seat that made no choice for it, or whose stand-in did."""
    return {
        (throw.number, seat)
        for throw in game.moves.filter(seat=None)
        for seat in throw.chosen(Chooser.NOBODY, Chooser.STAND_IN)
    }
