"""/healthz, for load balancers and container engines."""

import redis
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.web.limits import redis_client


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_answers()}
    if settings.REDIS_URL:
        parts["redis"] = redis_answers()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


def redis_answers() -> bool:
    try:
        return bool(redis_client(settings.REDIS_URL).ping())
    except redis.RedisError:
        return False
