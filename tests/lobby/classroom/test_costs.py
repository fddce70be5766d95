"""What a crowd of pupils costs the server, counted in queries and not timed."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.test.utils import CaptureQueriesContext

from lobby.realtime.hub import Hub
from tests.support.classes import FIRST_NAMES
from tests.support.lessons import Member, assembled, playing

pytestmark = pytest.mark.django_db


@pytest.fixture
def costing(monkeypatch):
    """Allows so many queries, and no SELECT that the ORM has to build afresh."""
    built, as_sql = [], SQLCompiler.as_sql

    def counted(compiler, *args, **kwargs):
        built.append(compiler.query.model)
        return as_sql(compiler, *args, **kwargs)

    monkeypatch.setattr(SQLCompiler, "as_sql", counted)
    # As in `serve`, where a request only notes its visitor.
    monkeypatch.setattr(Hub, "running", True)
    monkeypatch.setattr("lobby.rooms.presence._unstored", {})
    monkeypatch.setattr("lobby.classroom.pupils.presence._unstored", set())

    @contextmanager
    def at_most(queries):
        built.clear()
        with CaptureQueriesContext(connection) as made:
            yield
        assert built == []
        assert len(made) <= queries

    return at_most


def test_the_way_into_a_class_takes_a_few_prepared_queries(costing):
    teacher, (first, _) = assembled()
    pupil = Member(teacher.class_code)
    pupil.get(), first.get()
    with costing(8):
        assert 'name="name"' in pupil.get().text
    with costing(12):
        joining = pupil.client.post(f"/c/{teacher.class_code}/join/", {"name": "Zed"})
        assert joining.status_code == 302
    with costing(10):
        assert "Zed" in pupil.get().text


def test_a_tables_page_takes_a_few_prepared_queries(costing):
    _, (pupil, _) = playing()
    pupil.page(), pupil.page()
    with costing(16):
        assert "Table 1" in pupil.page()


def test_a_larger_table_takes_no_more_queries_to_start():
    counts = []
    for size in (2, 6):
        teacher, _ = assembled(size, table_size=size)
        with CaptureQueriesContext(connection) as made:
            assert len(teacher.tell("start")["tables"]) == 1
        counts.append(len(made))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("begin", [assembled, playing])
def test_more_pupils_cost_the_dashboard_no_more_queries(begin):
    counts = []
    for size in (2, 6):
        teacher, _ = begin(size, table_size=2)
        with CaptureQueriesContext(connection) as made:
            assert FIRST_NAMES[size - 1] in teacher.get().text
        counts.append(len(made))
    assert counts[0] == counts[1]
