"""Counting a first try, whether at a quick sum or at the sum before a move."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, Self, TypeVar

from django.db import models, transaction
from django.db.models.functions import Greatest
from django.utils import timezone

from lobby.classroom.practice import spacing
from lobby.classroom.practice.skills import STEPS, Fact, classify
from lobby.models.classes import Pupil
from lobby.models.practice import RECENT_MARKS, FactTally, LessonTally, Practice, StepTally
from lobby.models.prepared import prepared

_Row = TypeVar("_Row", bound=models.Model)
# Enough for a steady median, and a bound on the row.
_TIMES_KEPT = 400


@dataclass(frozen=True)
class FirstTry:
    pupil_id: int
    lesson: int
    step: str
    fact: Fact | None
    right: bool
    seconds: float | None = None
    home: bool = False
    day: date = field(default_factory=timezone.localdate)

    @classmethod
    def at_terms(
        cls, pupil_id: int, lesson: int, terms: Sequence[int], right: bool, **more: Any
    ) -> Self:
        return cls(pupil_id, lesson, *classify(terms), right, **more)

    @property
    def skill(self) -> str:
        return STEPS[self.step].skill


def record(tries: Sequence[FirstTry]) -> None:
    """Count first tries at a game's own sums. Many pupils' tries share a few queries."""
    if not tries:
        return
    with transaction.atomic(savepoint=False):
        practices = lock_practices({each.pupil_id for each in tries})
        tally(tries, practices)
        # The game had their attention, so the time on their open quick sum means nothing.
        if timed := [pk for pk, practice in practices.items() if practice.shown_at]:
            Practice.objects.filter(pk__in=timed).update(shown_at=None)


def lock_practices(pupil_ids: set[int]) -> dict[int, Practice]:
    """By pupil id, made if need be. A pupil who has just been erased is left out."""
    found = {row.pk: row for row in _lock(pupil_ids)}
    if len(found) < len(pupil_ids):
        new = Pupil.objects.filter(pk__in=pupil_ids - found.keys()).order_by("pk")
        Practice.objects.bulk_create([Practice(pupil=one) for one in new], ignore_conflicts=True)
        found = {row.pk: row for row in _lock(pupil_ids)}
    return found


@prepared
def _lock(pupil_ids: Collection[int]) -> models.QuerySet[Practice]:
    return Practice.objects.select_for_update().filter(pk__in=pupil_ids).order_by("pk")


def tally(tries: Sequence[FirstTry], practices: dict[int, Practice]) -> None:
    """Add the tries to the tallies. The caller holds the lock on `practices`."""
    tries = [each for each in tries if each.pupil_id in practices]
    lessons = _rows(
        LessonTally,
        ("pupil_id", "lesson", "day", "home", "skill"),
        [(each.pupil_id, each.lesson, each.day, each.home, each.skill) for each in tries],
    )
    steps = _rows(StepTally, ("pupil_id", "step"), [(each.pupil_id, each.step) for each in tries])
    for each, lesson, step in zip(tries, lessons, steps, strict=True):
        lesson.sums, lesson.right = lesson.sums + 1, lesson.right + each.right
        if each.seconds is not None and lesson.tenths.count(" ") < _TIMES_KEPT:
            lesson.tenths = f"{lesson.tenths} {round(each.seconds * 10)}".lstrip()
        step.sums, step.right = step.sums + 1, step.right + each.right
        step.recent = f"{step.recent}{each.right:d}"[-RECENT_MARKS:]
    with_facts = [(each, each.fact.key) for each in tries if each.fact]
    facts = _rows(FactTally, ("pupil_id", "fact"), [(one.pupil_id, key) for one, key in with_facts])
    for (each, _), fact in zip(with_facts, facts, strict=True):
        practice = practices[each.pupil_id]
        slow = spacing.is_slow(each.seconds, each.skill, practice.pace)
        fact.skill = each.skill
        spacing.note_try(fact, right=each.right, slow=slow, asked=practice.asked)
    _save(LessonTally, lessons, "sums", "right", "tenths")
    _save(StepTally, steps, "sums", "right", "recent")
    _save(FactTally, facts, "sums", "right", "streak", "known", "due")


def merge_practice(pupil: Pupil, other: Pupil) -> None:
    """Add the tallies of `other`, who is about to be deleted, to those of `pupil`."""
    practices = lock_practices({pupil.pk, other.pk})
    for lesson, twin in _twins(LessonTally, ("lesson", "day", "home", "skill"), pupil, other):
        lesson.tenths = f"{lesson.tenths} {twin.tenths}".strip()
        lesson.save()
    for step, twin_step in _twins(StepTally, ("step",), pupil, other):
        step.recent = (twin_step.recent + step.recent)[-RECENT_MARKS:]
        step.save()
    # Each fact stays as many sums away as it was.
    shift = practices[pupil.pk].asked - practices[other.pk].asked
    moved = Greatest(models.F("due") + shift, 0)
    other.fact_tallies.filter(due__isnull=False).update(due=moved)
    for fact, twin_fact in _twins(FactTally, ("fact",), pupil, other):
        fact.streak, fact.known = min(fact.streak, twin_fact.streak), fact.known and twin_fact.known
        fact.due = min((due for due in (fact.due, twin_fact.due) if due is not None), default=None)
        fact.save()


def _twins(model: Any, columns: Sequence[str], pupil: Pupil, other: Pupil) -> list[tuple[Any, Any]]:
    """Hands over the rows that only `other` has. Gives the pairs left, with their counts added."""

    def by_key(owner: Pupil) -> dict[tuple[object, ...], Any]:
        return {_key(row, columns): row for row in model.objects.filter(pupil=owner)}

    kept, going = by_key(pupil), by_key(other)
    pairs = [(kept[key], going[key]) for key in kept.keys() & going.keys()]
    model.objects.filter(pk__in=[twin.pk for _, twin in pairs]).delete()
    model.objects.filter(pupil=other).update(pupil=pupil)
    for row, twin in pairs:
        row.sums, row.right = row.sums + twin.sums, row.right + twin.right
    return pairs


def _key(row: models.Model, columns: Sequence[str]) -> tuple[object, ...]:
    return tuple(getattr(row, column) for column in columns)


def _rows(model: type[_Row], columns: Sequence[str], keys: Sequence[tuple[Any, ...]]) -> list[_Row]:
    """The row for each key, stored or new, from one query. Equal keys get the same object."""
    if not keys:
        return []
    wanted = map(set, zip(*keys, strict=True))
    rows = {_key(row, columns): row for row in _finder(model, tuple(columns))(*wanted)}
    for key in set(keys) - rows.keys():
        rows[key] = model(**dict(zip(columns, key, strict=True)))
    return [rows[key] for key in keys]


@cache
def _finder(model: type[_Row], columns: tuple[str, ...]) -> Callable[..., list[_Row]]:
    """It takes, for each column, the values to look for."""
    lookups = [f"{column}__in" for column in columns]
    return prepared(
        lambda *values: model._default_manager.filter(**dict(zip(lookups, values, strict=True)))
    )


def _save(model: type[_Row], rows: Iterable[_Row], *columns: str) -> None:
    distinct = list({id(row): row for row in rows}.values())
    stored, new = [row for row in distinct if row.pk], [row for row in distinct if not row.pk]
    # An upsert is one plain statement, where `bulk_update` builds a CASE for every column.
    model._default_manager.bulk_create(
        stored, update_conflicts=True, unique_fields=["pk"], update_fields=columns
    )
    model._default_manager.bulk_create(new)
