"""A prepared query must answer as its queryset would. These also notice if Django changes."""

from datetime import timedelta

import pytest
from django.db.models import Q
from django.utils import timezone

from lobby.models import Classroom, Pupil
from lobby.models.prepared import prepared

pytestmark = pytest.mark.django_db


@pytest.fixture
def classroom():
    made = Classroom.objects.create(code="CFHJKM", title="Owls", rules={"polydi": {"target": 50}})
    for days, name in enumerate(["Ann", "Bo", "100% O'Cy"]):
        made.pupils.create(name=name, used_at=timezone.now() - timedelta(days=days))
    return made


def test_rows_are_whole_stored_models_with_values_of_their_own_types(classroom):
    (found,) = prepared(lambda code: Classroom.objects.filter(code=code))("CFHJKM")
    stored = Classroom.objects.get()
    for field in Classroom._meta.concrete_fields:
        ours, theirs = getattr(found, field.attname), getattr(stored, field.attname)
        assert (ours, type(ours)) == (theirs, type(theirs))
    assert not found._state.adding


def test_arguments_find_their_places_among_fixed_values_and_lists(classroom):
    def query(before, names, class_id):
        named = Pupil.objects.filter(classroom=class_id, removed=False, name__in=names)
        old = named.filter(Q(used_at__lt=before) | Q(owner="nobody"))
        return old.order_by("-pk").values_list("used_at", "name", "removed")

    fetch, noon = prepared(query), timezone.now() - timedelta(hours=12)
    for names, count in [([], 0), (["Bo"], 1), ({"Ann", "Bo", "100% O'Cy"}, 2), (["Ann"], 0)]:
        rows = fetch(noon, names, classroom.pk)
        assert rows == list(query(noon, names, classroom.pk))
        assert len(rows) == count


def test_the_query_is_built_once_and_its_answer_is_never_kept(classroom):
    built = []

    @prepared
    def names(class_id):
        built.append(class_id)
        return (
            Pupil.objects.filter(classroom=class_id).order_by("pk").values_list("name", flat=True)
        )

    assert names(classroom.pk) == ["Ann", "Bo", "100% O'Cy"]
    classroom.pupils.exclude(name="Bo").delete()
    assert (names(classroom.pk), names(classroom.pk + 1), len(built)) == (["Bo"], [], 1)


def test_related_rows_are_refused():
    with pytest.raises(TypeError, match="select_related"):
        prepared(lambda: Pupil.objects.select_related("classroom"))()
