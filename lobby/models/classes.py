"""A teacher's class, which lasts from lesson to lesson."""

from django.db import models
from django.utils import timezone

from lobby.models.rooms import CODE_LENGTH, FINGERPRINT_LENGTH
from lobby.text import NAME_KEY_LENGTH, NAME_LENGTH


class Classroom(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    title = models.CharField(max_length=60)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return f"Class {self.code}"


class Pupil(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="pupils")
    # What other pupils see.
    name = models.CharField(max_length=NAME_LENGTH)
    name_key = models.CharField(max_length=NAME_KEY_LENGTH)
    # As on the class list, for the teacher.
    full_name = models.CharField(max_length=120, blank=True)
    # The fingerprint of the visitor who has claimed this name for the lesson.
    owner = models.CharField(max_length=FINGERPRINT_LENGTH, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Pupil {self.pk}"


class Round(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="rounds")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Attempt(models.Model):
    """One answer to one sum in maths mode. It stands beside the moves, not in the record."""

    pupil = models.ForeignKey(Pupil, on_delete=models.CASCADE, related_name="attempts")
    game = models.ForeignKey("Game", on_delete=models.CASCADE, related_name="attempts")
    move_number = models.PositiveIntegerField()
    terms = models.JSONField()
    answer = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
