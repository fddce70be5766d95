"""A teacher's class, which lasts from lesson to lesson.

Change one only inside `lobby.classroom.changes.changing_class`.
"""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils import timezone

import games
from games.messages import english, msg
from games.options import Rules
from lobby.models.prepared import prepared
from lobby.models.rooms import CODE_LENGTH, FINGERPRINT_LENGTH, Room
from lobby.text import NAME_KEY_LENGTH, NAME_LENGTH

TITLE_LENGTH = 60
FULL_NAME_LENGTH = 120
SKILLS_LENGTH = 120
# The pupils who are in the lesson.
PRESENT = models.Q(joined_at__isnull=False, removed=False)


class Phase(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    ENDED = "ended"


NAMINGS = {
    "typed": msg("Type a name"),
    "generated": msg("Get a nickname"),
    "listed": msg("Pick from my list"),
}
SUMS = {
    "typed": msg("Types the answer"),
    "chosen": msg("Picks from three"),
    "off": msg("No sums"),
}


class Naming(models.TextChoices):
    TYPED = "typed", english(NAMINGS["typed"])
    GENERATED = "generated", english(NAMINGS["generated"])
    LISTED = "listed", english(NAMINGS["listed"])


class Sums(models.TextChoices):
    """What maths mode asks of one pupil."""

    TYPED = "typed", english(SUMS["typed"])
    CHOSEN = "chosen", english(SUMS["chosen"])
    OFF = "off", english(SUMS["off"])


class Classroom(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    title = models.CharField(max_length=TITLE_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
    # When a teacher or pupil last changed it. Timers, housekeeping and admins leave it alone.
    used_at = models.DateTimeField("last used", default=timezone.now)
    # Rises with every stored change to the class or its pupils, but not with moves.
    version = models.PositiveBigIntegerField(default=1)
    # The fingerprint of the teacher's private link.
    link = models.CharField(max_length=FINGERPRINT_LENGTH, blank=True, db_index=True)

    lesson = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.WAITING)
    paused_at = models.DateTimeField(null=True, blank=True)
    joining = models.BooleanField("open for joining", default=True)
    # For pupils who have not chosen one. Empty follows each browser.
    language = models.CharField(max_length=12, blank=True, default="", db_default="")
    naming = models.CharField(max_length=10, choices=Naming, default=Naming.TYPED)

    # For the next round. `rules` is by game, so that each keeps its own when the game changes.
    game_name = models.CharField("game", max_length=32, default=next(iter(games.GAMES)))
    rules = models.JSONField(default=dict, blank=True)
    table_size = models.PositiveSmallIntegerField(default=4)
    minutes = models.PositiveSmallIntegerField("minutes a round", default=0)

    # For the next round alone: how it is dealt (empty follows the plan), and whether bots fill it.
    order = models.CharField(max_length=8, blank=True, default="", db_default="")
    bots = models.BooleanField(default=False, db_default=False)
    # For every table, from the moment they are set.
    clock = models.PositiveSmallIntegerField("seconds a move", default=0)
    maths = models.BooleanField(default=False)
    # The keys of the skills that quick sums practise, with spaces between. Empty follows the game.
    skills = models.CharField(max_length=SKILLS_LENGTH, blank=True, default="", db_default="")
    auto_throw = models.BooleanField("throws by itself", default=False, db_default=False)
    hints = models.BooleanField(default=False)
    reactions = models.BooleanField(default=False)

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return f"Class {self.code}"

    def get_absolute_url(self) -> str:
        return f"/c/{self.code}/"

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def engine(self) -> games.Game[Any]:
        return games.GAMES[self.game_name]

    def rules_for(self, game: games.Game[Any]) -> Rules:
        return game.rules(self.rules.get(game.name))

    def present(self) -> "models.QuerySet[Pupil]":
        """The pupils in this lesson, in the order that they came."""
        return self.pupils.filter(PRESENT).order_by("joined_at")

    def claimed_by(self, visitor: str) -> "list[Pupil]":
        """Everyone at this visitor's device, even if they have been removed."""
        pupils = _claimed(self.pk, visitor)
        for pupil in pupils:
            pupil.classroom = self
        return pupils

    def devices(self) -> "list[list[Pupil]]":
        return by_device(self.present())

    def last_round(self) -> "Round | None":
        """This lesson's running round, or the one before."""
        last = next(iter(_last_round(self.pk, self.lesson)), None)
        if last:
            last.classroom = self
        return last


class Pupil(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="pupils")
    # What other pupils see.
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.CharField(max_length=NAME_KEY_LENGTH)
    # The teacher chose `name`, so a new class list keeps it.
    renamed = models.BooleanField(default=False, db_default=False)
    # As on the class list, for the teacher.
    full_name = models.CharField(max_length=FULL_NAME_LENGTH, blank=True)
    # The line on the class list, for those who are on it.
    list_line = models.PositiveSmallIntegerField(null=True, blank=True)
    sums = models.CharField(max_length=8, choices=Sums, default=Sums.TYPED)
    # As the class's `skills`, which it replaces for this pupil unless it is empty.
    skills = models.CharField(max_length=SKILLS_LENGTH, blank=True, default="", db_default="")
    # When the pupil last had the class open, or was on a new class list.
    used_at = models.DateTimeField("last seen", default=timezone.now)
    # With the id, it tells this pupil from any other in any backup. None in release 1's rows.
    created_at = models.DateTimeField(default=timezone.now, null=True)
    # The records that were merged into this one, as the erasure ledger knows them.
    absorbed = models.JSONField(default=list, blank=True, db_default=[])

    # The rest is cleared when a lesson ends.
    # The fingerprint of the visitor who has claimed this name for the lesson. Pupils who share a
    # device have the same one.
    owner = models.CharField(max_length=FINGERPRINT_LENGTH, blank=True, db_index=True)
    # Their order on that device, from 0. It may have gaps.
    device_place = models.PositiveIntegerField(default=0, db_default=0)
    joined_at = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False)
    # The teacher has freed the name, so a new device may claim it even while joining is closed.
    released = models.BooleanField(default=False, db_default=False)
    # Where the teacher has put this pupil for the next round.
    planned_table = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Pupil {self.pk}"

    @property
    def known_as(self) -> str:
        """The name for the teacher's eyes."""
        return self.full_name or self.name


def by_device(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    """Those who share a device, together. A pupil who has none is alone."""
    devices: dict[str | int, list[Pupil]] = {}
    for pupil in pupils:
        devices.setdefault(pupil.owner or pupil.pk, []).append(pupil)
    return [sorted(device, key=lambda pupil: pupil.device_place) for device in devices.values()]


class Round(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="rounds")
    lesson = models.PositiveIntegerField(default=1)
    # From 1 in each lesson.
    number = models.PositiveIntegerField(default=1)
    game_name = models.CharField("game", max_length=32, default=next(iter(games.GAMES)))
    rules = models.JSONField(default=dict, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    # When the timer ends the round. A pause pushes it back.
    ends_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Played on the projector alone: pupils keep score on cards, and none of them has a seat.
    on_paper = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"Round {self.pk}"

    @property
    def engine(self) -> games.Game[Any]:
        return games.GAMES[self.game_name]

    def table_codes(self) -> list[str]:
        """Table 1's code, then table 2's, and so on."""
        return _table_codes(self.pk)


class Attempt(models.Model):
    """One answer to one sum in maths mode. It stands beside the moves, not in the record."""

    pupil = models.ForeignKey(Pupil, on_delete=models.CASCADE, related_name="attempts")
    game = models.ForeignKey("Game", on_delete=models.CASCADE, related_name="attempts")
    move_number = models.PositiveIntegerField()
    terms = models.JSONField()
    answer = models.IntegerField()
    right = models.BooleanField(default=False)
    # 1 for the first try at this sum.
    number = models.PositiveSmallIntegerField(default=1)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt {self.pk}"


@prepared
def _claimed(class_id: int, visitor: str) -> models.QuerySet[Pupil]:
    return Pupil.objects.filter(classroom=class_id, owner=visitor)


@prepared
def _last_round(class_id: int, lesson: int) -> models.QuerySet[Round]:
    return Round.objects.filter(classroom=class_id, lesson=lesson).order_by("-pk")[:1]


@prepared
def _table_codes(round_id: int) -> models.QuerySet[Room, str]:
    tables = Room.objects.filter(round=round_id, closed=False)
    return tables.order_by("pk").values_list("code", flat=True)
