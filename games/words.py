"""What a game says about a move, and small helpers for saying it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from games.messages import Message, Text, english, listed, msg, nmsg

# Translators: dice that show one number, as in "Kept two 5s". Short, and fit for any sentence.
_ALIKE = (
    msg("a %(face)s"),
    msg("two %(face)ss"),
    msg("three %(face)ss"),
    msg("four %(face)ss"),
    msg("five %(face)ss"),
    msg("six %(face)ss"),
)


class MoveDescription(NamedTuple):
    """A move in whole sentences. It holds no names, so that it can be stored and a name erased.

    The gap `name` is left open for the player who moved, and `other` for seat `other`. It
    never gives away a sum still to be done.
    """

    text: Text
    note: Text = ""
    dice: tuple[int, ...] = ()
    kept: tuple[int, ...] = ()
    other: int | None = None
    tone: Literal["plain", "good", "bad"] = "plain"
    # In place of a `text` that leaves out the faces, for someone who cannot see the dice.
    aloud: Text = ""

    @property
    def names_other(self) -> bool:
        return "%(other)s" in english(self.text) + english(self.note)


@dataclass(frozen=True)
class Sum:
    """The adding behind a move, which a pupil does in maths mode."""

    question: Text
    terms: tuple[int, ...]

    @property
    def answer(self) -> int:
        return sum(self.terms)


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 point" or "1,500 points", for what is only ever in English."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def fill(text: Text, **names: str) -> Text:
    """With the names that its gaps were left open for."""
    return text if isinstance(text, str) else text.filled(**names)


def points_in_words(count: int) -> Message:
    return nmsg("%(count)s point", "%(count)s points", count)


def faces_in_words(faces: Iterable[int]) -> Message:
    """Such as "three 2s and a 5", of six-sided dice."""
    return _sorted_faces_in_words(tuple(sorted(faces)))


@cache
def _sorted_faces_in_words(faces: tuple[int, ...]) -> Message:
    groups = Counter(faces).most_common()
    return listed(_ALIKE[count - 1].filled(face=face) for face, count in groups)


def thrown(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
