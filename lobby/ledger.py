"""The erasures that people asked for, kept outside the database so that a restore cannot undo them.

A line holds no name. It knows a row by its id and the microsecond at which it was made, since a
restored database gives the same ids to other people. It knows a teacher by a fingerprint, and also
keeps who was shut out, whom a restore must not let back in.
"""

import json
import logging
import os
import secrets
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from lobby.models import Classroom, Erasure, HomeCard, Knock, Player, Pupil, Room

logger = logging.getLogger(__name__)

# Of a room, only its name is erased.
Erasable = Classroom | HomeCard | Knock | Player | Pupil | Room


class Line(NamedTuple):
    key: str
    kind: str
    rows: list[tuple[int, datetime]]
    # A member of staff's issuer and subject, or a browser's fingerprint.
    who: list[str]


def path() -> Path:
    return Path(settings.DATA_DIR) / "erasures.jsonl"


def made_at(row: Erasable) -> datetime:
    match row:
        case HomeCard():
            return row.made_at
        case Knock():
            return row.asked_at
        case Player():
            return row.joined_at
        case Pupil():
            return row.created_at or row.classroom.created_at
    return row.created_at


def identities(row: Erasable) -> list[list[int | str]]:
    absorbed = row.absorbed if isinstance(row, Pupil) else []
    return [[row.pk, made_at(row).isoformat()], *absorbed]


def record(*rows: Erasable) -> None:
    """Call this in the transaction that erases rows of one kind, once nothing can refuse it."""
    if rows:
        known_as = [identity for row in rows for identity in identities(row)]
        append(str(rows[0]._meta.model_name), rows=known_as)


def append(kind: str, *, rows: Sequence[list[int | str]] = (), who: Sequence[str] = ()) -> None:
    """Add a line about some rows or about a teacher, and note that this database has done it."""
    key = Erasure.objects.create(key=secrets.token_hex(16)).key
    at = timezone.now().isoformat(timespec="seconds")
    line = {"at": at, "kind": kind, "rows": rows, "key": key} | ({"who": who} if who else {})
    try:
        with path().open("a+b") as file:
            # A power cut may have left half a line, which must not spoil this one.
            file.seek(max(0, file.tell() - 1))
            start = "" if file.read(1) in (b"", b"\n") else "\n"
            file.write(f"{start}{json.dumps(line)}\n".encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as fault:
        logger.error("An erasure is not in %s, so a restore would undo it: %s", path(), fault)


def not_carried_out() -> Iterator[Line]:
    """The lines that this database has not heard of."""
    if not path().exists():
        return
    done = set(Erasure.objects.values_list("key", flat=True))
    for number, text in enumerate(path().read_bytes().splitlines(), 1):
        if not text.strip():
            continue
        try:
            written = json.loads(text)
            rows = [(int(pk), datetime.fromisoformat(at)) for pk, at in written["rows"]]
            who = list(map(str, written.get("who", [])))
            line = Line(str(written["key"]), str(written["kind"]), rows, who)
        except (ValueError, TypeError, KeyError):
            logger.warning("Line %d of %s cannot be read, and is skipped.", number, path())
        else:
            if line.key not in done:
                yield line
