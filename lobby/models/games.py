"""Games and their moves. A game is its list of moves; the rest here can be rebuilt from them."""

import gc
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

import games
from games.options import Rules

BATCH = 200


class CorruptGame(ValueError):
    """A game's rows were changed behind the server's back, and cannot be read."""


@contextmanager
def decoding() -> Iterator[None]:
    """Around code that only decodes stored rows, which can hold anything."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError) as fault:
        raise CorruptGame(f"A stored game cannot be read ({type(fault).__name__}).") from fault


def new_public_id() -> str:
    return secrets.token_hex(12)


class Outcome(models.TextChoices):
    RUNNING = "running"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    STOPPED = "stopped"


class Game(models.Model):
    # The ID in addresses, which cannot be guessed.
    public_id = models.CharField("ID", max_length=24, unique=True, default=new_public_id)
    room = models.ForeignKey("Room", on_delete=models.PROTECT, related_name="games", db_index=False)
    name = models.CharField("game", max_length=32)
    # Every option is spelled out, so that a later change of default cannot change this game.
    rules = models.JSONField()
    # Secret while the game runs: whatever leaves the server takes `public_seed`.
    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.RUNNING)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    # Caches of the moves: `Match.save()`, the last move as in the record, how many there are,
    # and how often each face has been thrown.
    saved = models.JSONField(default=dict)
    last_move = models.JSONField(null=True, blank=True)
    move_count = models.PositiveIntegerField("moves", default=0)
    faces = models.JSONField(default=list)
    # Its dice and its result have been added to its game's Tally.
    tallied = models.BooleanField(default=False, db_default=False)

    class Meta:
        # Rows are wide, so the admin's filters and counts are answered from these alone.
        # None holds a column that a move writes.
        indexes = (
            models.Index(name="game_by_room", fields=["room", "id"]),
            models.Index(name="game_by_date", fields=["started_at", "name", "outcome"]),
            models.Index(name="game_by_name", fields=["name", "outcome", "started_at"]),
            models.Index(name="game_by_outcome", fields=["outcome", "started_at"]),
            models.Index(name="game_untallied", fields=["id"], condition=models.Q(tallied=False)),
        )

    def __str__(self) -> str:
        return f"Game {self.public_id}"

    @property
    def engine(self) -> games.Game[Any]:
        if self.name not in games.GAMES:
            raise CorruptGame("A stored game is of no kind that we know.")
        return games.GAMES[self.name]

    @property
    def parsed_rules(self) -> Rules:
        with decoding():
            return self.engine.rules(self.rules)

    @property
    def secret_seed(self) -> bytes:
        with decoding():
            return bytes.fromhex(self.seed)

    @property
    def running(self) -> bool:
        return self.outcome == Outcome.RUNNING

    @property
    def cut_short(self) -> bool:
        return self.outcome in (Outcome.ABANDONED, Outcome.STOPPED)

    @property
    def public_seed(self) -> bytes | None:
        return None if self.running else self.secret_seed

    @property
    def moved_at(self) -> datetime:
        """When the last move was made, or else when the game began."""
        return datetime.fromisoformat(self.last_move["at"]) if self.last_move else self.started_at

    def bot_seats(self) -> list[int]:
        return list(self.seats.exclude(player__bot_level="").values_list("number", flat=True))


def in_batches(rows: models.QuerySet[Game]) -> Iterator[Game]:
    """Oldest first, in constant memory. No cursor stays open, so a slow reader holds up nobody."""
    rows, after = rows.order_by("pk"), 0
    while batch := list(rows.filter(pk__gt=after)[:BATCH]):
        yield from batch
        after = batch[-1].pk
        gc.collect(1)  # prefetched rows point back at their games


class Seat(models.Model):
    """A player's place in one game. The result is filled in when the game ends."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "Player", on_delete=models.PROTECT, related_name="seats", db_index=False
    )
    score = models.IntegerField(default=0)
    # None for a game that ended before this was stored. `Match.best_turns` has it all the same.
    best_turn = models.IntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)
    # A win that reports and standings count: not a walkover, nor the work of a bot or the clock.
    earned = models.BooleanField(default=False, db_default=False)
    left = models.BooleanField(default=False)
    # From the review: moves chosen from several, and how many were best. `judging` is the
    # version of the review that counted them, and 0 until one has.
    decisions = models.PositiveIntegerField(default=0, db_default=0)
    best_decisions = models.PositiveIntegerField(default=0, db_default=0)
    judging = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        ordering = ("number",)
        indexes = (models.Index(name="seat_by_player", fields=["player", "game"]),)
        constraints = (
            models.UniqueConstraint(name="one_player_a_seat", fields=["game", "number"]),
        )

    def __str__(self) -> str:
        return f"Seat {self.number}"


class By(models.TextChoices):
    BOT = "bot"
    CLOCK = "clock"
    SKIP = "skip"


class Chooser(models.TextChoices):
    """Who made a seat's choice in a throw. A bot in its own seat counts as its person."""

    PERSON = "person"
    STAND_IN = "bot"
    NOBODY = "nobody"


class Move(models.Model):
    """Append-only: `lobby.rooms.game_store.append` adds one, and nothing changes or deletes one."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    turn_number = models.PositiveIntegerField()
    # None for a move that is everyone's, such as a throw for all who are standing.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    action = models.CharField(max_length=16)
    # `keep`, `box`, `target`, `bonus` or `locked`, as in the record.
    details = models.JSONField(default=dict)
    dice = models.JSONField(default=list)
    by = models.CharField(max_length=8, choices=By, blank=True)
    # For a throw, the seats that had a choice to make, listed under each `Chooser`.
    chosen_by = models.JSONField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(name="one_move_a_number", fields=["game", "number"]),
        )

    def __str__(self) -> str:
        return f"Move {self.number}"

    def as_json(self) -> dict[str, Any]:
        """This move as in the game record."""
        if not isinstance(self.details, dict):
            raise CorruptGame("A stored move's details cannot be read.")
        seat = {} if self.seat is None else {"seat": self.seat}
        written = {**seat, "action": self.action, **self.details}
        extras = {
            "dice": self.dice,
            "at": self.at.isoformat(timespec="milliseconds"),
            # A record knows only "bot" and "clock".
            "by": By.CLOCK.value if self.by == By.SKIP else self.by,
        }
        return written | {key: value for key, value in extras.items() if value}

    def chosen(self, *choosers: Chooser) -> set[int]:
        with decoding():
            return {seat for by in choosers for seat in (self.chosen_by or {}).get(by, ())}

    def for_engine(self) -> games.Move:
        with decoding():
            return games.Move.read(self.as_json())
