"""Reading a request, whatever its sender says about encodings."""

import re
from typing import IO, Any

from django.core.handlers.asgi import ASGIRequest
from django.utils.http import parse_header_parameters


class Utf8Request(ASGIRequest):
    """Our pages and our protocol are UTF-8, and bytes that are not become U+FFFD.

    Django would use any codec that `Content-Type` names, and some raise or give lone surrogates.
    """

    def __init__(self, scope: dict[str, Any], body_file: IO[bytes]) -> None:
        query = scope.get("query_string", b"").decode(errors="replace")
        # The admin's lists pass their query to the database, and PostgreSQL cannot take a NUL.
        query = re.sub(r"%00|\x00", "%EF%BF%BD", query)
        super().__init__({**scope, "query_string": query}, body_file)

    def _set_content_type_params(self, meta: dict[str, Any]) -> None:
        try:
            kind, parameters = parse_header_parameters(meta.get("CONTENT_TYPE", ""))
        except (LookupError, ValueError):
            kind, parameters = "", {}
        self.content_type, self.content_params = kind, parameters
