"""Logs that are safe to pass on: no names, private links or secrets."""

import copy
import logging
import re

KEY_OR_SEED = r"(?<![\w-])(?:[A-Za-z0-9_-]{43}|[0-9a-f]{64})(?![\w-])"
LOGIN_IN_ADDRESS = r"(?<=://)[^/\s]+(?=@)"
ROW_QUOTED_BY_POSTGRESQL = r"(?<=^DETAIL:  ).*"
PRIVATE = re.compile(f"{KEY_OR_SEED}|{LOGIN_IN_ADDRESS}|{ROW_QUOTED_BY_POSTGRESQL}", re.MULTILINE)
UNAVAILABLE = 503


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if request := getattr(record, "request", None):
            # Django would quote the path, which may be a private link. Its pattern says enough.
            match = getattr(request, "resolver_match", None)
            record = copy.copy(record)
            record.msg = "Status %s at /%s"
            record.args = (getattr(record, "status_code", "?"), match.route if match else "...")
        return PRIVATE.sub("[hidden]", super().format(record))


class NoEchoes(logging.Filter):
    """Lets one warning through once a minute. An outage would write it many times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._minute = 0
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING and getattr(record, "status_code", 0) != UNAVAILABLE:
            return True
        if (minute := int(record.created // 60)) != self._minute:
            self._minute, self._said = minute, set()
        words = str(record.msg) if hasattr(record, "request") else record.getMessage()
        is_new = words not in self._said
        self._said.add(words)
        return is_new
