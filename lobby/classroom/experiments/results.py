"""An experiment's results: each pupil's own, the class's predictions, and the spreadsheets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.db.models import Max, Sum

from games.messages import Figure, Text
from games.probability.events import in_words
from lobby.coach.experiments import Latest, share_in_words
from lobby.coach.job_slots import resting
from lobby.models import Experiment, Pupil

# Predictions are drawn in columns this wide, so that none is one child's exact number.
COLUMN = 5
BATCHES_A_QUERY = 500


@dataclass(frozen=True)
class Share:
    """One pupil's part in an experiment."""

    pupil: Pupil
    prediction: int | None
    tries: int
    hits: int
    left: int
    last_batch: int | None

    @property
    def frequency(self) -> Text:
        return share_in_words(self.hits / self.tries) if self.tries else ""


def shares_of(experiment: Experiment, pupils: Iterable[Pupil]) -> list[Share]:
    pupils = list(pupils)
    predictions = experiment.predictions.filter(pupil__in=pupils)
    guesses = dict(predictions.values_list("pupil", "in_hundred"))
    batches = experiment.batches.filter(pupil__in=pupils).values_list("pupil")
    thrown = {row[0]: row[1:] for row in batches.annotate(Sum("tries"), Sum("hits"), Max("pk"))}
    shares = []
    for pupil in pupils:
        tries, hits, last = thrown.get(pupil.pk, (0, 0, None))
        left = max(0, experiment.allowance - tries)
        shares.append(Share(pupil, guesses.get(pupil.pk), tries, hits, left, last))
    return shares


def latest(experiment: Experiment, batch_id: int | None) -> Latest | None:
    batch = experiment.batches.filter(pk=batch_id).first() if batch_id else None
    if batch is None:
        return None
    return Latest.of(experiment.event, bytes(batch.seed), batch.tries, batch.hits)


def predictions_of(experiment: Experiment) -> dict[str, Any] | None:
    """For the projector: how the predictions are spread, with no names."""
    guesses = list(experiment.predictions.values_list("in_hundred", flat=True))
    if not guesses:
        return None
    exact = 100 * float(experiment.event.counting.chance)
    counts = Counter(min(guess, 99) // COLUMN * COLUMN for guess in guesses)
    tallest, middle = max(counts.values()), median(guesses)
    return {
        "count": len(guesses),
        "middle": Figure(middle, 1 if middle % 1 else 0),
        "exact": round(exact, 2),
        "ticks": range(0, 101, 20),
        "columns": [
            {
                "low": low,
                "high": low + COLUMN - (low + COLUMN < 100),
                "middle": low + COLUMN / 2,
                "count": count,
                "top": round(100 - 100 * count / tallest, 1),
                "height": round(100 * count / tallest, 1),
                "holds_answer": low <= round(exact) < low + COLUMN,
            }
            for low, count in sorted(counts.items())
        ],
    }


def throw_rows(experiment: Experiment) -> Iterator[list[object]]:
    """Every try, in the order that it was pooled."""
    event = experiment.event
    throws = ["Dice"] if event.throws == 1 else [f"Throw {n + 1}" for n in range(event.throws)]
    yield ["Try", "Name", *throws, "Happened", "Times so far", "Relative frequency", "Exact chance"]
    names = {pupil.pk: pupil.known_as for pupil in experiment.classroom.pupils.all()}
    exact, number, hits, after = round(float(event.counting.chance), 6), 0, 0, 0
    batches = experiment.batches.order_by("pk")
    while some := list(batches.filter(pk__gt=after)[:BATCHES_A_QUERY]):
        after = some[-1].pk
        tries = (
            (names.get(batch.pupil_id or 0, ""), each)
            for batch in some
            for each in event.tries(bytes(batch.seed), batch.tries)
        )
        for name, each in resting(tries):
            number, hits = number + 1, hits + each.happened
            dice = [in_words(faces) for faces in each.throws]
            dice += [""] * (event.throws - len(dice))
            yield [number, name, *dice, int(each.happened), hits, round(hits / number, 6), exact]


def pupil_rows(experiment: Experiment) -> Iterator[list[object]]:
    yield ["Name", "Prediction in 100", "Tries", "Times it happened", "Relative frequency"]
    for share in shares_of(experiment, experiment.classroom.pupils.order_by("name_key")):
        if share.tries or share.prediction is not None:
            frequency = round(share.hits / share.tries, 6) if share.tries else None
            yield [share.pupil.known_as, share.prediction, share.tries, share.hits, frequency]
