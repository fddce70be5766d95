"""Running totals over all games, so that the overview need not read every one."""

from django.db import models


class Tally(models.Model):
    """The sum of one game's `tallied` Game rows."""

    name = models.CharField("game", max_length=32, unique=True)
    # How often each face has been thrown.
    faces = models.JSONField(default=list)
    # For each number of players, the wins of whoever went first, second and so on.
    wins = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Tally {self.name}"
