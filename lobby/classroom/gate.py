"""What a room asks when it is a table of a class."""

from lobby.models import Classroom, Room


def is_teacher(room: Room, visitor: str) -> bool:
    return False


def admits(room: Room, visitor: str) -> bool:
    return is_teacher(room, visitor)


def may_play_again(room: Room, visitor: str) -> bool:
    return False


def forget(visitor: str) -> None:
    """Someone pressed "Not you?" on this visitor's device."""


def classes_of(visitor: str) -> list[Classroom]:
    """The classes that this visitor teaches, for the home page."""
    return []
