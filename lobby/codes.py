"""The six characters that open a room or a class."""

import secrets
import unicodedata
from typing import Literal

from django.db.models import QuerySet

from games.messages import msg
from lobby.models import Classroom, Room
from lobby.models.prepared import prepared
from lobby.models.rooms import CODE_LENGTH
from lobby.refusals import Refusal

# No look-alikes (0 O D Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels, so no rude words.
ALPHABET = "3479CFHJKMNPRTWXY"


def new_code() -> str:
    """A code that no room or class has: one box on the home page takes both."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if not _uses_of(code):
            return code


@prepared
def _uses_of(code: str) -> QuerySet[Room, tuple[str]]:
    classes = Classroom.objects.filter(code=code).values_list("code")
    return Room.objects.filter(code=code).values_list("code").union(classes)


def read_code(typed: str) -> str:
    """A code as it is stored, from any letter case or spacing. It may still be unknown."""
    # An Arabic or Japanese keyboard types its own digits, and wide letters.
    narrow = unicodedata.normalize("NFKC", typed)
    plain = "".join(str(unicodedata.decimal(each, each)) for each in narrow)
    code = "".join(plain.replace("-", " ").split()).upper()
    if len(code) != CODE_LENGTH or not (code.isascii() and code.isalnum()):
        raise Refusal("not_found", msg("A code has six letters and numbers. Check it again."))
    return code


def unknown_code(code: str, kind: Literal["room", "class", "either"] = "room") -> Refusal:
    unknown = {
        "room": msg("No room has the code %(code)s. Check it and try again.", code=code),
        "class": msg("No class has the code %(code)s. Check it and try again.", code=code),
        "either": msg("No room or class has the code %(code)s. Check it and try again.", code=code),
    }
    return Refusal("not_found", unknown[kind])
