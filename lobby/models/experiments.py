"""A class's probability experiments.

The teacher's steps go through `changing_class`. Predictions and throws lock only the experiment,
and leave the class's version alone, so that no pupil's tap is news to any other pupil.
"""

from django.db import models
from django.utils import timezone

from games.probability.events import EVENTS, Event
from games.probability.tally import Tally
from lobby.models.classes import Classroom, Pupil
from lobby.models.prepared import prepared


class Step(models.TextChoices):
    PREDICTING = "predicting"
    THROWING = "throwing"
    REVEALED = "revealed"
    CLOSED = "closed"


class ExperimentManager(models.Manager["Experiment"]):
    """For one class, as `classroom.experiments`."""

    instance: models.Model

    def current(self) -> "Experiment | None":
        return next(iter(_open_experiments(self.instance.pk)), None)

    def close(self) -> None:
        self.exclude(step=Step.CLOSED).update(step=Step.CLOSED)

    def stamp(self) -> object:
        """Changes when every pupil's page should."""
        return [(one.pk, one.step, one.allowance) for one in _open_experiments(self.instance.pk)]

    def progress(self) -> object:
        """Changes when the teacher's screens should."""
        return [(one.pk, one.version) for one in _open_experiments(self.instance.pk)]


class Experiment(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="experiments")
    event_key = models.CharField("event", max_length=32)
    step = models.CharField(max_length=10, choices=Step, default=Step.PREDICTING)
    allowance = models.PositiveIntegerField("tries for each pupil")
    started_at = models.DateTimeField(default=timezone.now)
    # Rises with each prediction and throw.
    version = models.PositiveIntegerField(default=1)
    # Everyone's tries, pooled.
    tries = models.PositiveIntegerField(default=0)
    hits = models.PositiveIntegerField(default=0)
    trail = models.JSONField(default=list)

    objects = ExperimentManager()

    def __str__(self) -> str:
        return f"Experiment {self.pk}"

    @property
    def event(self) -> Event:
        return EVENTS[self.event_key]

    @property
    def tally(self) -> Tally:
        return Tally(self.tries, self.hits, tuple(self.trail))


class Prediction(models.Model):
    experiment = models.ForeignKey(Experiment, on_delete=models.CASCADE, related_name="predictions")
    pupil = models.ForeignKey(Pupil, on_delete=models.CASCADE, related_name="predictions")
    in_hundred = models.PositiveSmallIntegerField("times in 100 tries")

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_prediction", fields=["experiment", "pupil"]),
        )

    def __str__(self) -> str:
        return f"Prediction {self.pk}"


class Batch(models.Model):
    """The tries of one tap. Their dice follow from the seed, so 10,000 take no more room than 1."""

    experiment = models.ForeignKey(Experiment, on_delete=models.CASCADE, related_name="batches")
    # None for the teacher's, and for a pupil who has been erased.
    pupil = models.ForeignKey(Pupil, on_delete=models.SET_NULL, null=True, related_name="batches")
    seed = models.BinaryField()
    tries = models.PositiveIntegerField()
    hits = models.PositiveIntegerField()

    class Meta:
        indexes = (models.Index(name="batches_of_a_pupil", fields=["experiment", "pupil"]),)

    def __str__(self) -> str:
        return f"Batch {self.pk}"


@prepared
def _open_experiments(class_id: int) -> models.QuerySet[Experiment]:
    return Experiment.objects.filter(classroom=class_id).exclude(step=Step.CLOSED).order_by("pk")
