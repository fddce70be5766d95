"""A plain answer from every page while the database is down or full, the admin's included."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from lobby.refusals import unavailable
from lobby.web.answers import DATABASE_FAULTS, refuse

logger = logging.getLogger(__name__)


@dataclass
class OutageMiddleware:
    get_response: Callable[[HttpRequest], HttpResponse]

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if not isinstance(fault, DATABASE_FAULTS):
            return None
        logger.warning("The database failed a request: %s", type(fault).__name__)
        return refuse(request, unavailable())
