"""Rooms and the people in them. Change them only inside `lobby.rooms.changes.changing`."""

from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.coach.bots import BotLevel
from lobby.models.prepared import prepared
from lobby.text import NAME_KEY_LENGTH, NAME_LENGTH

CODE_LENGTH = 6
FINGERPRINT_LENGTH = 64
TITLE_LENGTH = 60
# Each of eight shapes in each of eight colours.
TOKEN_CHOICES = 64
BOT_LEVELS = {level.value: level.capitalize() for level in BotLevel}
# The players of a room's current game or its next, without all who have come and gone.
AT_TABLE = Q(place__isnull=False) | Q(seat__isnull=False)


def on_device(visitor: str, path: str = "") -> Q:
    """The players whom this visitor plays. `path` leads to them, as in "player__"."""
    return Q(**{f"{path}owner": visitor}) | Q(**{f"{path}second_owner": visitor})


class Room(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    host = models.ForeignKey(
        "Player", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    # Set for a table of a class, which has a teacher and no host.
    round = models.ForeignKey(
        "Round", null=True, blank=True, on_delete=models.SET_NULL, related_name="tables"
    )
    # Set for a pupil's own game against a bot at home.
    pupil = models.ForeignKey(
        "Pupil", null=True, blank=True, on_delete=models.SET_NULL, related_name="home_rooms"
    )
    # The running game, or the last one.
    current_game = models.ForeignKey(
        "Game", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    # A kept room is for its members alone: the people who have a place in it.
    kept = models.BooleanField(default=False, db_default=False)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True, default="", db_default="")
    # Rises when a `Knock` comes or goes, so that members' pages follow.
    door_version = models.PositiveIntegerField(default=0, db_default=0)

    # Rises with every stored change.
    version = models.PositiveBigIntegerField(default=1)
    # Moves made here, over all games.
    seq = models.PositiveBigIntegerField(default=0)
    # Where all choose at once, the `seq` since which they have been choosing for the next throw.
    throw_seq = models.PositiveBigIntegerField(default=0, db_default=0)

    # The game and rules for next time.
    game_name = models.CharField("game", max_length=32)
    rules = models.JSONField()
    clock = models.PositiveIntegerField("seconds a move", default=0)
    # Played over days: nobody is away, and the clock, if any, is for a whole turn.
    over_days = models.BooleanField(default=False, db_default=False)
    bot_pace = models.CharField(max_length=8, default="steady", db_default="steady")
    hints = models.BooleanField(default=False)
    reactions = models.BooleanField(default=True)
    maths = models.BooleanField(default=False)

    # When the clock or a bot moves next.
    deadline = models.DateTimeField(null=True, blank=True)
    # Since when a person has had this move, leaving out time that the server did not see.
    waiting_since = models.DateTimeField(null=True, blank=True)
    # The `seq` at which the mover last opened a sum. See `sum_open`.
    sum_seq = models.PositiveBigIntegerField(null=True, blank=True)
    # Everyone has been gone so long that clock and bots have stopped.
    asleep = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # The code no longer opens it. Its games stay.
    closed = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    # When a person last acted here. Clocks, bots, housekeeping and admins leave it alone.
    used_at = models.DateTimeField("last used", default=timezone.now)

    class Meta:
        indexes = (
            models.Index(
                name="room_deadline", fields=["deadline"], condition=Q(deadline__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return f"Room {self.code}"

    @property
    def sum_open(self) -> bool:
        """Whether the mover is doing a sum, for which the clock waits. Any move closes it."""
        return self.maths and self.sum_seq == self.seq

    @cached_property
    def class_code(self) -> str:
        """Of the class that this is a table of, or ""."""
        return next(iter(_class_code(self.pk)), None) or ""

    @property
    def table_number(self) -> int:
        """Which of its round's tables this is, from 1."""
        return len(_tables_up_to(self.round_id or 0, self.pk))


class Player(models.Model):
    """One name in one room."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.CharField(max_length=NAME_KEY_LENGTH)
    # The fingerprint of the visitor who plays this seat. Empty for a bot, or when nobody does.
    owner = models.CharField(max_length=FINGERPRINT_LENGTH, blank=True, db_index=True)
    # A member of a kept room may also play from the device that they had before that one.
    second_owner = models.CharField(
        max_length=FINGERPRINT_LENGTH, blank=True, default="", db_default="", db_index=True
    )
    bot_level = models.CharField(max_length=8, choices=BOT_LEVELS, blank=True)
    pupil = models.ForeignKey(
        "Pupil", null=True, blank=True, on_delete=models.SET_NULL, related_name="players"
    )

    # The order round the table, for those who have not left the room.
    place = models.PositiveIntegerField(null=True, blank=True)
    # A member who keeps their place, but is not seated in coming games.
    sitting_out = models.BooleanField(default=False, db_default=False)
    # A member's shape and colour, numbered as seats' are. Other players go by their seat.
    token = models.PositiveSmallIntegerField(null=True, blank=True)
    # The seat in the room's current game. It repeats that game's Seat, to save each move a query.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    wins = models.PositiveIntegerField(default=0)
    # A bot plays this seat until its owner is back.
    stand_in = models.BooleanField(default=False)
    # The host took them out, and they have not joined again.
    removed = models.BooleanField(default=False, db_default=False)

    # The fingerprint of the one-time link that moves this seat to another device.
    link = models.CharField(max_length=FINGERPRINT_LENGTH, blank=True)
    link_expires = models.DateTimeField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(name="player_link", fields=["link"]),
            models.Index(name="player_by_name", fields=["name"]),
            models.Index(name="player_at_table", fields=["room"], condition=AT_TABLE),
        )
        constraints = (
            models.UniqueConstraint(
                name="one_name_a_room",
                fields=["room", "name_key"],
                condition=Q(place__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"Player {self.pk}"

    @property
    def devices(self) -> tuple[str, ...]:
        """The visitors who play this seat, newest first."""
        return tuple(filter(None, (self.owner, self.second_owner)))

    def is_on(self, visitor: str | None) -> bool:
        return bool(visitor) and visitor in (self.owner, self.second_owner)

    @property
    def played_by(self) -> str:
        """The level of the bot that plays this seat, or "" if a person does."""
        return BotLevel.MEDIUM.value if self.stand_in else self.bot_level


class Ballot(models.Model):
    """The choices for a running game's next throw. They are secret, so the admin has no view."""

    room = models.OneToOneField(Room, on_delete=models.CASCADE, related_name="+")
    # The room's, when these choices were made.
    throw_seq = models.PositiveBigIntegerField()
    # Rises with every write, as the room's version does not.
    revision = models.PositiveBigIntegerField(default=0)
    # By seat.
    actions = models.JSONField(default=dict)
    # The throw does not come by itself before `earliest`. At `due` the server sees if it should.
    earliest = models.DateTimeField()
    due = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Ballot {self.pk}"


class Presence(models.Model):
    """A visitor has a room open. It runs out by itself, since a process may die without a word."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+", db_index=False)
    visitor = models.CharField(max_length=FINGERPRINT_LENGTH)
    # The process that holds the visitor's sockets, or "http".
    source = models.CharField(max_length=32, db_index=True)
    until = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_presence", fields=["room", "visitor", "source"]),
        )

    def __str__(self) -> str:
        return f"Presence {self.pk}"


@prepared
def _tables_up_to(round_id: int, room_id: int) -> models.QuerySet[Room, tuple[int]]:
    return Room.objects.filter(round=round_id, closed=False, pk__lte=room_id).values_list("pk")


@prepared
def _class_code(room_id: int) -> models.QuerySet[Room, str | None]:
    return Room.objects.filter(pk=room_id).values_list("round__classroom__code", flat=True)
