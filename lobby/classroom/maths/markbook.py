"""A pupil's answers are kept, for the teacher's reports and to choose what they practise."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from lobby.classroom.practice import recording
from lobby.models import Attempt, Classroom, Player, Pupil, Round
from lobby.models.maths import OpenSums
from lobby.models.prepared import prepared
from lobby.rooms.markbook import Answer, Learner, Markbook, Terms, keep_open, sums_move
from lobby.rooms.table import Table

# A sum that took longer was left open while the pupil did something else.
LONGEST_SECONDS = 60


class PupilMarkbook(Markbook):
    at_home = False

    def learners(self, table: Table, players: Collection[Player]) -> list[Learner]:
        # By the players' rows as they are stored: merging two pupils need not change the room.
        pupil_ids = dict(_pupil_ids([player.pk for player in players]))
        by_id = {pupil.pk: pupil for pupil in _pupils(list(pupil_ids.values()))}
        pupils = {player: by_id[pupil] for player, pupil in pupil_ids.items() if pupil in by_id}
        learners = [Learner(player, pupils[player.pk]) for player in players if player.pk in pupils]
        by_pupil = {pupils[each.player.pk].pk: each for each in learners}
        for pupil_id, terms, right in _tries(
            table.running()[0].pk, sums_move(table), by_pupil.keys()
        ):
            by_pupil[pupil_id].tries[tuple(terms)].append(right)
        return learners

    def lock(self, table: Table) -> None:
        """So that an answer sent twice is one first try. No move or choice takes this lock."""
        _lock_round(table.room.round_id or 0)

    def asked(self, table: Table, learner: Learner, terms: Terms) -> None:
        timed = Learner(learner.player)
        timed.tries[terms] = []
        keep_open(table, [timed])

    def record(self, table: Table, answers: Sequence[Answer]) -> None:
        game, _ = table.running()
        marked = [(each, each.learner.pupil) for each in answers if each.learner.pupil]
        Attempt.objects.bulk_create(
            Attempt(
                pupil=pupil,
                game=game,
                move_number=sums_move(table),
                terms=list(answer.terms),
                answer=answer.given,
                right=answer.right,
                number=answer.number,
            )
            for answer, pupil in marked
        )
        if first := [(answer, pupil) for answer, pupil in marked if answer.number == 1]:
            (lesson,) = _lesson(first[0][1].classroom_id)
            tries = [
                recording.FirstTry.at_terms(
                    pupil.pk,
                    lesson,
                    answer.terms,
                    answer.right,
                    seconds=_seconds(table, answer),
                    home=self.at_home,
                )
                for answer, pupil in first
            ]
            recording.record(tries)


def _seconds(table: Table, answer: Answer) -> float | None:
    """From the asking to the first try. A throw's sums share their time with a choice."""
    if table.choosing:
        return None
    opened = OpenSums.objects.filter(player=answer.learner.player)
    asked = opened.filter(seq=table.room.seq).first()
    opened.delete()
    if asked is None or [list(answer.terms), []] not in asked.tries:
        return None
    seconds = (timezone.now() - asked.at).total_seconds()
    return seconds if 0 <= seconds <= LONGEST_SECONDS else None


@prepared
def _pupil_ids(player_ids: list[int]) -> QuerySet[Player, tuple[int, Any]]:
    return Player.objects.filter(pk__in=player_ids, pupil__isnull=False).values_list("pk", "pupil")


@prepared
def _pupils(ids: list[int]) -> QuerySet[Pupil]:
    return Pupil.objects.filter(pk__in=ids)


@prepared
def _tries(
    game_id: int, move_number: int, pupil_ids: Collection[int]
) -> QuerySet[Attempt, tuple[int, Any, bool]]:
    made = Attempt.objects.filter(game=game_id, move_number=move_number, pupil__in=pupil_ids)
    return made.values_list("pupil", "terms", "right")


@prepared
def _lock_round(round_id: int) -> QuerySet[Round, tuple[int]]:
    return Round.objects.select_for_update(no_key=True).filter(pk=round_id).values_list("pk")


@prepared
def _lesson(class_id: int) -> QuerySet[Classroom, int]:
    return Classroom.objects.filter(pk=class_id).values_list("lesson", flat=True)
