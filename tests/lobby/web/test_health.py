import pytest

from tests.support.services import free_port

pytestmark = pytest.mark.django_db


def test_healthz_is_200_when_the_database_answers(client):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (200, {"database": True})


def test_healthz_names_the_part_that_is_down(client, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (503, {"database": True, "redis": False})
